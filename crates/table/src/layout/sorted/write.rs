use std::io;

use retrotable_keys::encoding::Key;

use super::shape::SortedShape;
use crate::array::ArrayWriter;
use crate::header::Header;
use crate::packer::Packer;
use crate::sink::Sink;

/// Writes a sorted table.
pub struct SortedWriter<'a> {
    sink: &'a mut dyn Sink,
    shape: SortedShape,
    pub(super) directory: ArrayWriter,
    entries: ArrayWriter,
    written: u64,
}

impl<'a> SortedWriter<'a> {
    /// Writes the header, which must state this shape.
    pub fn new(header: &Header, shape: SortedShape, sink: &'a mut dyn Sink) -> io::Result<Self> {
        let seal = header.write(sink)?;
        let extents = shape.extents(seal).ok_or(io::ErrorKind::FileTooLarge)?;
        let [mut directory, entries] = extents.map(ArrayWriter::new);
        directory.packer.extend([(0, shape.offset_bits())].into_iter());
        Ok(Self { sink, shape, directory, entries, written: 0 })
    }

    /// Adds the next buckets: how many entries each has, and those entries.
    pub fn write<K: Key>(&mut self, buckets: &[u32], entries: &[K]) -> io::Result<()> {
        let bits = self.shape.entry_bits;
        self.directory.packer.extend(buckets.iter().map(|&length| {
            self.written += u64::from(length);
            (self.written, self.shape.offset_bits())
        }));
        if bits <= Packer::MAX_BITS {
            self.entries.packer.extend(entries.iter().map(|entry| (entry.wide() as u64, bits)));
        } else {
            for entry in entries {
                self.entries.packer.bytes.extend_from_slice(&entry.wide().to_le_bytes()[..bits as usize / 8]);
            }
        }
        self.directory.flush(self.sink)?;
        self.entries.flush(self.sink)
    }

    /// Ends the file.
    ///
    /// # Panics
    /// If the buckets or entries were not as many as the shape says.
    pub fn finish(self) -> io::Result<()> {
        self.directory.finish(self.sink)?;
        self.entries.finish(self.sink)
    }
}
