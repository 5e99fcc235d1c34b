use std::io::{self, SeekFrom};

use super::extent::{BLOCK, Extent, SLACK};
use crate::packer::Packer;
use crate::sink::Sink;

/// Writes an array as its integers arrive.
#[derive(Debug)]
pub(crate) struct ArrayWriter {
    pub packer: Packer,
    extent: Extent,
    written: u64,
    checksums: Vec<u8>,
}

impl ArrayWriter {
    pub fn new(extent: Extent) -> Self {
        Self { packer: Packer::default(), extent, written: 0, checksums: Vec::new() }
    }

    /// Writes the whole blocks that have been packed, if they are enough to be worth a call.
    pub fn flush(&mut self, sink: &mut dyn Sink) -> io::Result<()> {
        let blocks = self.packer.bytes.len() / BLOCK;
        if blocks >= 32 { self.write(blocks * BLOCK, sink) } else { Ok(()) }
    }

    pub fn finish(mut self, sink: &mut dyn Sink) -> io::Result<()> {
        self.packer.align();
        self.packer.bytes.extend([0; SLACK]);
        self.write(self.packer.bytes.len(), sink)?;
        assert_eq!(self.written, self.extent.bytes, "an array is as long as its header says");
        sink.write_all(&self.checksums)
    }

    fn write(&mut self, length: usize, sink: &mut dyn Sink) -> io::Result<()> {
        let bytes = &self.packer.bytes[..length];
        for block in bytes.chunks(BLOCK) {
            self.checksums.extend(self.extent.checksum(self.checksums.len() / 8, block));
        }
        sink.seek(SeekFrom::Start(self.extent.start + self.written))?;
        sink.write_all(bytes)?;
        self.written += length as u64;
        self.packer.bytes.drain(..length);
        Ok(())
    }
}
