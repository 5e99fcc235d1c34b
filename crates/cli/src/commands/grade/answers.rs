//! Where the text of each board's answer comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use encoding_rs_io::DecodeReaderBytesBuilder;
use retrotable::{Batch, Error, Result};

/// The longest answer, in bytes.
const MAX_LINE: u64 = 1 << 22;

pub enum Answers {
    /// One for all boards.
    Same(String),
    File(Mutex<Lines>),
    /// Each record's `moves`.
    Field,
}

pub struct Lines {
    path: PathBuf,
    reader: Box<dyn BufRead + Send>,
    boards: u64,
    answers: u64,
}

impl Answers {
    pub fn new(moves: Option<String>, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(moves.map_or(Self::Field, Self::Same)) };
        let file = File::open(path).map_err(|cause| Error::File { action: "read", path: path.into(), cause })?;
        let reader = Box::new(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file)));
        Ok(Self::File(Mutex::new(Lines { path: path.into(), reader, boards: 0, answers: 0 })))
    }

    /// From a file, it must be asked for each board in turn.
    pub fn next<'a>(&'a self, batch: &'a Batch, index: usize) -> Result<Cow<'a, str>> {
        match self {
            Self::Same(moves) => Ok(moves.into()),
            Self::File(lines) => Ok(lines.lock().expect("no panic").answer(batch.id(index))?.into()),
            Self::Field => batch
                .moves(index)
                .map(Cow::from)
                .ok_or_else(|| Error::Input(io::Error::other("it has no `moves` field, so give --moves or --answers"))),
        }
    }

    /// After the last board: how the number of answers is wrong, if it is. Empty lines at the end do not count.
    pub fn mismatch(&self) -> Result<Option<String>> {
        let Self::File(lines) = self else { return Ok(None) };
        let mut lines = lines.lock().expect("no panic");
        while let Some(line) = lines.line()? {
            lines.answers += u64::from(!line.is_empty());
        }
        let Lines { boards, answers, .. } = *lines;
        Ok((boards != answers)
            .then(|| format!("--answers: the number of answers is {answers}, and of boards {boards}")))
    }
}

impl Lines {
    /// Without the board's id, which `solve` writes first. Past the end of the file, it is no moves.
    fn answer(&mut self, id: Option<&str>) -> Result<String> {
        let line = self.line()?;
        self.boards += 1;
        self.answers += u64::from(line.is_some());
        let line = line.unwrap_or_default();
        let after_id = id.and_then(|id| line.strip_prefix(id)).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        Ok(after_id.unwrap_or(&line).into())
    }

    fn line(&mut self) -> Result<Option<String>> {
        let failed = |cause| Error::File { action: "read", path: self.path.clone(), cause };
        let mut line = Vec::new();
        let length = (&mut self.reader).take(MAX_LINE).read_until(b'\n', &mut line).map_err(failed)?;
        if length as u64 == MAX_LINE {
            return Err(failed(io::Error::other(format!("a line is longer than {MAX_LINE} bytes"))));
        }
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().into()))
    }
}
