//! The names of the files in a cache: `ID-depth-15.rtab`, and beside it `….rtab.lock` and `….rtab.work`.

use std::path::PathBuf;

use retrotable_generator::Plan;
use retrotable_model::Cell;

/// What follows the id in the name of the file that lists the sizes of a puzzle's layers.
pub(super) const LAYERS: &str = "layers.txt";

/// A file or folder that retrotable put in the cache.
pub(super) struct OwnFile {
    pub path: PathBuf,
    /// The file that it belongs to, which may be itself.
    pub entry: PathBuf,
    pub id: u128,
    /// `None` for a list of layers.
    pub plan: Option<Plan>,
}

impl OwnFile {
    pub fn recognise(path: PathBuf) -> Option<Self> {
        let entry = entry_name(path.file_name()?.to_str()?)?;
        let (id, rest) = entry.split_once('-').filter(|(id, _)| id.len() == 32)?;
        let id = u128::from_str_radix(id, 16).ok()?;
        let plan = if rest == LAYERS { None } else { Some(plan_of(rest)?) };
        Some(Self { entry: path.with_file_name(entry), id, plan, path })
    }

    pub fn is_table(&self) -> bool {
        self.plan.is_some() && self.path == self.entry
    }
}

fn entry_name(name: &str) -> Option<&str> {
    // On some file systems, a file that is being written is `.NAME.` and six random characters.
    if let Some(hidden) = name.strip_prefix('.') {
        return hidden.rsplit_once('.').filter(|(_, random)| random.len() == 6).map(|(entry, _)| entry);
    }
    name.strip_suffix(".lock").or(name.strip_suffix(".work")).or(Some(name))
}

/// What follows the id in a table's name.
pub(super) fn name_of(plan: &Plan) -> String {
    match plan {
        Plan::Depth(depth) => format!("depth-{depth}.rtab"),
        Plan::Entries(entries) => format!("entries-{entries}.rtab"),
        Plan::Complete => "complete-0.rtab".into(),
        Plan::Compact => "compact-0.rtab".into(),
        Plan::Pattern(pieces) => format!("pattern-{}.rtab", pieces.iter().map(|piece| 1u64 << piece).sum::<u64>()),
        Plan::Region(cells) => {
            let digits: String = cells.iter().map(|cell| format!("{:02x}", cell.0)).collect();
            format!("region-{digits}.rtab")
        }
    }
}

fn plan_of(name: &str) -> Option<Plan> {
    let (kind, number) = name.strip_suffix(".rtab")?.split_once('-')?;
    if kind == "region" {
        let cell = |at| u8::from_str_radix(number.get(at..at + 2)?, 16).ok().map(Cell);
        return (0..number.len()).step_by(2).map(cell).collect::<Option<_>>().map(Plan::Region);
    }
    let number: u64 = number.parse().ok()?;
    match kind {
        "depth" => number.try_into().ok().map(Plan::Depth),
        "entries" => Some(Plan::Entries(number)),
        "complete" => Some(Plan::Complete),
        "compact" => Some(Plan::Compact),
        "pattern" => Some(Plan::Pattern((0..64).filter(|piece| number >> piece & 1 == 1).collect())),
        _ => None,
    }
}
