use bytesize::ByteSize;
use indicatif::HumanCount;
use retrotable::{Layout, Table, printable};

/// One line about a table.
pub fn summary(table: &Table) -> String {
    let found = HumanCount(table.histogram().iter().sum());
    let contents = match (table.layout(), table.depth()) {
        (Layout::Pattern, _) => match table.region() {
            Some(cells) => format!("{found} entries for {} cells", cells.len()),
            None => format!("{found} entries for {} pieces", table.pattern().map_or(0, <[_]>::len)),
        },
        (_, Some(depth)) => format!("{found} boards to depth {depth}"),
        (_, None) => format!("all {found} solvable boards"),
    };
    let name = table.puzzle().name();
    let size = ByteSize(table.bytes()).display().si();
    printable(&format!("{}: {name}, {}, {contents}, {size}", table.name(), table.layout())).into()
}
