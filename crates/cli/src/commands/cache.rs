use anyhow::Result;
use retrotable::{Cache, printable};

use crate::output::{note, print};
use crate::summary::summary;

pub fn list() -> Result<()> {
    for name in retrotable::built_in_names() {
        if let Some(table) = retrotable::open(name)?.table()? {
            print(summary(&table) + "\n")?;
        }
    }
    // Each table stays open until all are listed.
    #[cfg(unix)]
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    for entry in Cache::default().entries()? {
        let line = match &entry.table {
            Ok(table) => summary(table),
            Err(_) => format!("{}: unusable; it is rebuilt when needed", printable(&entry.path.to_string_lossy())),
        };
        print(line + "\n")?;
    }
    Ok(())
}

pub fn clear() -> Result<()> {
    note(format_args!("Tables removed: {}.", Cache::default().clear()?));
    Ok(())
}
