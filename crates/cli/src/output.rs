//! Standard output and standard error.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use retrotable::Error;

static OUTLIVES_READER: AtomicBool = AtomicBool::new(false);

/// From now on a closed pipe does not end the run, because that has a file to write too.
pub fn outlive_reader() {
    OUTLIVES_READER.store(true, Relaxed);
}

/// Standard output.
pub struct Results;

impl Write for Results {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        match out.write_all(text).and_then(|()| out.flush()) {
            Err(error) if !(error.kind() == ErrorKind::BrokenPipe && OUTLIVES_READER.load(Relaxed)) => Err(error),
            _ => Ok(text.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn print(text: impl AsRef<[u8]>) -> Result<(), Error> {
    Results.write_all(text.as_ref()).map_err(Error::Output)
}

/// Tells the user something on standard error, if that can be written.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
