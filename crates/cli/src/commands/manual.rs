use std::path::PathBuf;

use anyhow::Result;
use retrotable::Error;

use crate::output::print;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  retrotable completions bash > ~/.local/share/bash-completion/completions/retrotable"
)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut interface: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "retrotable", &mut script);
        Ok(print(script)?)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  retrotable man | man -l -\n  retrotable man ~/.local/share/man/man1")]
pub struct Man {
    folder: Option<PathBuf>,
}

impl Man {
    pub fn run(self, interface: clap::Command) -> Result<()> {
        if let Some(path) = self.folder {
            let written = std::fs::create_dir_all(&path).and_then(|()| clap_mangen::generate_to(interface, &path));
            return Ok(written.map_err(|cause| Error::File { action: "write to", path, cause })?);
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(interface).render(&mut page)?;
        Ok(print(page)?)
    }
}
