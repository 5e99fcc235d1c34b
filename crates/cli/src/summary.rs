use bytesize::ByteSize;
use indicatif::HumanCount;
use retrotable::{Table, printable};

/// One line about a table.
pub fn summary(table: &Table) -> String {
    let found = HumanCount(table.histogram().iter().sum());
    let contents = match (table.pattern(), table.depth()) {
        (Some(pieces), _) => format!("{found} entries for {} pieces", pieces.len()),
        (None, Some(depth)) => format!("{found} boards to depth {depth}"),
        (None, None) => format!("all {found} solvable boards"),
    };
    let name = table.puzzle().name();
    let size = ByteSize(table.bytes()).display().si();
    printable(&format!("{}: {name}, {}, {contents}, {size}", table.name(), table.layout())).into()
}
