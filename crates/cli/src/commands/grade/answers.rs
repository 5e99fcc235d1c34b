//! Where the text of each board's answer comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;

use encoding_rs_io::DecodeReaderBytesBuilder;
use retrotable::{Batch, Error, Result};

pub enum Answers {
    /// One for all boards.
    Same(String),
    File(Mutex<Lines>),
    /// Each record's `moves`.
    Field,
}

pub struct Lines {
    /// With line feeds for line ends.
    text: String,
    /// Where the next line starts.
    next: usize,
    boards: usize,
    answers: usize,
}

impl Answers {
    pub fn new(moves: Option<String>, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(moves.map_or(Self::Field, Self::Same)) };
        let text = read(path).map_err(|cause| Error::File { action: "read", path: path.into(), cause })?;
        Ok(Self::File(Mutex::new(Lines { text, next: 0, boards: 0, answers: 0 })))
    }

    /// From a file, it must be asked for each board in turn.
    pub fn next<'a>(&'a self, batch: &'a Batch, index: usize) -> Result<Cow<'a, str>> {
        let no_field = || Error::Unsuitable("it has no `moves` field, so give --moves or --answers".into());
        match self {
            Self::Same(moves) => Ok(moves.into()),
            Self::File(lines) => Ok(lines.lock().expect("no panic").answer().into()),
            Self::Field => batch.moves(index).map(Cow::from).ok_or_else(no_field),
        }
    }

    /// After the last board: how the number of answers is wrong, if it is. Empty lines at the end do not count.
    pub fn mismatch(&self) -> Option<String> {
        let Self::File(lines) = self else { return None };
        let lines = lines.lock().expect("no panic");
        let answers = lines.answers + lines.text[lines.next..].trim_end().lines().count();
        let boards = lines.boards;
        (boards != answers).then(|| format!("--answers: the number of answers is {answers}, and of boards {boards}"))
    }
}

impl Lines {
    /// Past the end of the file, it is no moves.
    fn answer(&mut self) -> String {
        let line = self.text[self.next..].split_inclusive('\n').next().unwrap_or_default();
        self.next += line.len();
        self.boards += 1;
        self.answers += usize::from(!line.is_empty());
        line.trim().into()
    }
}

fn read(path: &Path) -> io::Result<String> {
    const MAX_BYTES: u64 = 1 << 30;
    let mut bytes = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    if decoded.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other("a file of answers can be at most 1 GiB long"));
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
