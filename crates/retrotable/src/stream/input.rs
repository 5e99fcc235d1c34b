//! Cuts the input into numbered pieces.

use std::io::{self, ErrorKind, Read};

const PAGE: usize = 4096;

pub(super) struct Input {
    /// `None` once it has ended.
    text: Option<Box<dyn Read + Send>>,
    pieces: u64,
    pub bytes: u64,
}

pub(super) struct Piece<'a> {
    pub number: u64,
    /// How many bytes came before it.
    pub offset: u64,
    /// The last piece is empty, or an error.
    pub text: io::Result<&'a [u8]>,
}

/// A buffer for pieces of up to this many bytes.
pub(super) fn buffer(bytes: usize) -> Vec<u8> {
    vec![0; bytes + PAGE]
}

impl Input {
    pub fn new(text: impl Read + Send + 'static) -> Self {
        Self { text: Some(Box::new(text)), pieces: 0, bytes: 0 }
    }

    /// `None` after the last piece.
    pub fn next<'a>(&mut self, buffer: &'a mut [u8]) -> Option<Piece<'a>> {
        let source = self.text.as_mut()?;
        // AMD processors copy several times slower to an address that is just ahead of the source's within a page.
        let skew = (self.bytes as usize).wrapping_sub(buffer.as_ptr().addr() + PAGE / 2) % PAGE;
        let room = buffer.len() - PAGE;
        let buffer = &mut buffer[skew..][..room];
        let read = loop {
            match source.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        let length = *read.as_ref().unwrap_or(&0);
        let piece = Piece { number: self.pieces, offset: self.bytes, text: read.map(|_| &buffer[..length]) };
        self.pieces += 1;
        self.bytes += length as u64;
        if length == 0 {
            self.text = None;
        }
        Some(piece)
    }
}
