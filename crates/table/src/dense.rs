//! The dense and pattern layouts: the key is the position, and only a code is stored.

use std::io;

use retrotable_model::Model;

use crate::array::{ArrayWriter, Extent};
use crate::{Header, Sink};

/// How distances are stored. On a bipartite graph the key tells the lowest bit, so that is left out.
#[derive(Clone, Copy, Debug)]
pub struct Coding {
    shift: u32,
}

impl Coding {
    pub fn of(model: &Model) -> Self {
        Self { shift: model.is_bipartite().into() }
    }

    /// The code in a sorted table.
    #[inline(always)]
    pub fn code(self, distance: u16) -> u32 {
        u32::from(distance) >> self.shift
    }

    /// The code in a dense or pattern table, where 0 stands for a key that cannot be reached.
    #[inline(always)]
    pub fn dense_code(self, distance: u16) -> u32 {
        self.code(distance) + 1
    }

    #[inline(always)]
    pub fn distance(self, code: u32, odd: bool) -> u16 {
        (code << self.shift) as u16 | u16::from(odd)
    }

    /// A code of 0 gives a distance larger than any that a table of ordinary depth holds.
    #[inline(always)]
    pub fn dense_distance(self, code: u32, odd: bool) -> u16 {
        self.distance(code.wrapping_sub(1), odd)
    }

    /// The bits that codes up to `code` need: at least one.
    pub fn bits(code: u32) -> u32 {
        (code | 1).ilog2() + 1
    }
}

/// Writes a dense or a pattern table.
pub struct DenseWriter<'a> {
    sink: &'a mut dyn Sink,
    codes: ArrayWriter,
}

impl<'a> DenseWriter<'a> {
    pub fn new(header: &Header, sink: &'a mut dyn Sink) -> io::Result<Self> {
        let seal = header.write(sink)?;
        let extent = Extent::new(seal.seed, seal.end, header.entries, header.code_bits.into());
        Ok(Self { sink, codes: ArrayWriter::new(extent.ok_or(io::ErrorKind::FileTooLarge)?) })
    }

    /// Adds the next codes, already packed.
    pub fn write(&mut self, packed: &[u8]) -> io::Result<()> {
        self.codes.packer.bytes.extend_from_slice(packed);
        self.codes.flush(self.sink)
    }

    pub fn finish(self) -> io::Result<()> {
        self.codes.finish(self.sink)
    }
}
