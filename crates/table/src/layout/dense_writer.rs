use std::io;

use crate::array::{ArrayWriter, Extent};
use crate::header::Header;
use crate::sink::Sink;

/// Writes a dense, a compact or a pattern table.
pub struct DenseWriter<'a> {
    sink: &'a mut dyn Sink,
    codes: ArrayWriter,
}

impl<'a> DenseWriter<'a> {
    /// Writes the header.
    pub fn new(header: &Header, sink: &'a mut dyn Sink) -> io::Result<Self> {
        let seal = header.write(sink)?;
        let extent = Extent::new(seal.seed, seal.end, header.entries, header.code_bits.into());
        let extent = extent.ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(Self { sink, codes: ArrayWriter::new(extent) })
    }

    /// Adds the next codes, already packed.
    pub fn write(&mut self, packed: &[u8]) -> io::Result<()> {
        self.codes.packer.bytes.extend_from_slice(packed);
        self.codes.flush(self.sink)
    }

    /// Ends the file.
    ///
    /// # Panics
    /// If the codes were not as many as the header says.
    pub fn finish(self) -> io::Result<()> {
        self.codes.finish(self.sink)
    }
}
