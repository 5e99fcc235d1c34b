use std::io::Write;
use std::ops::{Deref, DerefMut};

use crate::error::{Error, Result};

/// The text of a batch's answers. It is used as the `Vec<u8>` that it dereferences to.
pub struct Output<'a> {
    pub(super) text: &'a mut Vec<u8>,
    /// `None` while the batch is answered ahead of its turn.
    pub(super) writer: Option<&'a mut (dyn Write + Send)>,
}

impl Output<'_> {
    /// Writes out the text so far, so that it waits for no later answer and takes no memory. At a quick pace it may
    /// have to stay until the batch is done.
    pub fn send(&mut self) -> Result<()> {
        if let Some(writer) = &mut self.writer {
            let written = writer.write_all(self.text).and_then(|()| writer.flush());
            self.text.clear();
            written.map_err(Error::Output)?;
        }
        Ok(())
    }
}

impl Deref for Output<'_> {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        self.text
    }
}

impl DerefMut for Output<'_> {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        self.text
    }
}
