//! The library's advice, in terms of the command's options.

use retrotable::{Advice, ReadAdvice, Remedy};

pub fn in_words(advice: &Advice) -> String {
    let words = match advice {
        Advice::Read(advice) => return about_reading(advice),
        Advice::Table(Remedy::Upgrade) => "upgrade retrotable, or rebuild the table with `retrotable build --force`",
        Advice::Table(Remedy::Use64Bits) => "use a 64-bit build of retrotable",
        Advice::Table(Remedy::Rebuild) => "copy it again, or rebuild it with `retrotable build --force`",
        Advice::Table(Remedy::RenameOver) => "to replace a table, rename another over it, and do not write into it",
        Advice::Force => "use --force to replace it",
        Advice::MoreTime => {
            "raise --time-limit to go on, or get a solution that may not be shortest with `solve --quick`"
        }
        Advice::MoreMemoryOrDepth => "raise --memory, or build a table that stops at a --depth",
        Advice::Compact => "a table built with --compact has the same boards and would fit; or raise --memory",
        Advice::Complete => "build it with --complete",
        Advice::LessMemory => "a lower --memory keeps within what there is",
        _ => "see --help",
    };
    words.into()
}

fn about_reading(advice: &ReadAdvice) -> String {
    let words = match advice {
        ReadAdvice::Ids => "if each line starts with an id, add --ids",
        ReadAdvice::QuotedIds => "put an id in double quotes and add --ids, or put a space after a comment's `#`",
        ReadAdvice::LabelIsBlank(_) => "if it is the blank, say so with --blank",
        ReadAdvice::WordIsBlank(word) => return format!("if `{word}` is the blank, say so with --blank"),
        ReadAdvice::EmptyFieldIsBlank => "if an empty field is the blank, add --blank \"\"",
        ReadAdvice::SpaceIsBlank => "if a space is the blank, add --blank \" \"",
        ReadAdvice::Header => "if this line is a header, add --header",
        ReadAdvice::HeaderOrNot { line, is_below_text } => {
            let first = if *is_below_text { "remove the lines above it and " } else { "" };
            return format!("if line {line} is a header, {first}add --header, and if it is not, --no-header");
        }
        ReadAdvice::HeaderOrRow => "add --header to skip it, or --no-header if it is a row",
        ReadAdvice::LabelNotation => "for the pieces that move, add --notation label",
        ReadAdvice::CellNotation => "for the numbers of cells, add --notation cell",
        ReadAdvice::LabelOrCellNotation => {
            "add --notation label for the pieces that move, or --notation cell for their cells"
        }
        _ => "see --help",
    };
    words.into()
}
