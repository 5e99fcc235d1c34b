//! The library's advice, in terms of the package's keywords.

use retrotable::{Advice, ReadAdvice, Remedy};

pub fn in_words(advice: &Advice) -> String {
    let words = match advice {
        Advice::Read(advice) => return about_reading(advice),
        Advice::Table(Remedy::Upgrade) => "upgrade retrotable, or build the table again with force=True",
        Advice::Table(Remedy::Use64Bits) => "use a 64-bit Python",
        Advice::Table(Remedy::Rebuild) => "copy it again, or rebuild it with force=True",
        Advice::Table(Remedy::RenameOver) => "to replace a table, use os.replace, and do not write into it",
        Advice::Force => "pass force=True to replace it",
        Advice::MoreTime => "open the puzzle with a higher time_limit to go on, or settle for solve_quickly",
        Advice::MoreMemoryOrDepth => "open the puzzle with more memory, or build a table that stops at a depth",
        Advice::Compact => "a table built with compact=True has the same boards and would fit; or allow more memory",
        Advice::Complete => "build it with complete=True",
        Advice::LessMemory => "open the puzzle with less memory to keep within what there is",
        _ => "see the manual",
    };
    words.into()
}

fn about_reading(advice: &ReadAdvice) -> String {
    let as_blank = |what: &str, text: &str| format!("if {what} is the blank, parse it with blank={text:?}");
    let words = match advice {
        ReadAdvice::Ids => "if each line starts with an id, leave that out",
        ReadAdvice::QuotedIds => "leave out an id, or put a space after a comment's `#`",
        ReadAdvice::LabelIsBlank(text) | ReadAdvice::WordIsBlank(text) => return as_blank(&format!("`{text}`"), text),
        ReadAdvice::EmptyFieldIsBlank => return as_blank("an empty field", ""),
        ReadAdvice::SpaceIsBlank => return as_blank("a space", " "),
        ReadAdvice::Header => "if this line is a header, parse it with header=True",
        ReadAdvice::HeaderOrNot { line, is_below_text } => {
            let first = if *is_below_text { "remove the lines above it and " } else { "" };
            return format!("if line {line} is a header, {first}parse it with header=True, and else with header=False");
        }
        ReadAdvice::HeaderOrRow => "parse it with header=True to skip it, or with header=False if it is a row",
        ReadAdvice::LabelNotation => "for the pieces that move, pass notation='label'",
        ReadAdvice::CellNotation => "for the numbers of cells, pass notation='cell'",
        ReadAdvice::LabelOrCellNotation => "pass notation='label' for the pieces that move, or 'cell' for their cells",
        _ => "see the manual",
    };
    words.into()
}
