use anyhow::Result;
use retrotable::{Cache, printable};

use crate::{note, print};

pub fn list() -> Result<()> {
    for name in retrotable::built_in_names() {
        retrotable::open(name)?.table()?.iter().try_for_each(|table| print(super::summary(table) + "\n"))?;
    }
    // Each table stays open until all are listed.
    #[cfg(unix)]
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    for entry in Cache::default().entries()? {
        let unusable = |_| format!("{}: unusable; it is rebuilt when needed", printable(&entry.path.to_string_lossy()));
        print(entry.table.as_ref().map_or_else(unusable, super::summary) + "\n")?;
    }
    Ok(())
}

pub fn clear() -> Result<()> {
    note(format_args!("Tables removed: {}.", Cache::default().clear()?));
    Ok(())
}
