//! What surrounds the metadata: the magic, the version and the length before it, and a checksum after it.

use std::io;

use twox_hash::XxHash3_64;

use crate::fault::Fault;
use crate::sink::Sink;
use crate::version::FORMAT_VERSION;

/// The high bit and the line end catch transfers that treat the file as text.
const MAGIC: [u8; 8] = *b"\x89RTAB\r\n\x1a";
const VERSION_AT: usize = 8;
const LENGTH_AT: usize = 12;
const METADATA_AT: usize = 16;
const CHECKSUM_BYTES: usize = 8;
const MAX_METADATA: usize = 4 << 20;

/// The header's checksum, which seeds those of the arrays, and the offset where the arrays begin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seal {
    pub seed: u64,
    pub end: u64,
}

pub(super) struct Envelope<'a> {
    pub version: u32,
    pub metadata: &'a [u8],
}

impl<'a> Envelope<'a> {
    pub fn write(self, sink: &mut dyn Sink) -> io::Result<Seal> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(self.version.to_le_bytes());
        bytes.extend((self.metadata.len() as u32).to_le_bytes());
        bytes.extend(self.metadata);
        let seed = XxHash3_64::oneshot(&bytes);
        bytes.extend(seed.to_le_bytes());
        sink.write_all(&bytes)?;
        Ok(Seal { seed, end: bytes.len() as u64 })
    }

    pub fn read(file: &'a [u8]) -> Result<(Self, Seal), Fault> {
        if !file.starts_with(&MAGIC) && !MAGIC.starts_with(file) {
            return Err(Fault::NotATable);
        }
        let version = u32::from_le_bytes(field(file, VERSION_AT)?);
        let length = u32::from_le_bytes(field(file, LENGTH_AT)?);
        if version > FORMAT_VERSION {
            return Err(Fault::Newer { found: version });
        }
        let end = METADATA_AT + (length as usize).min(MAX_METADATA);
        let seed = u64::from_le_bytes(field(file, end)?);
        if seed != XxHash3_64::oneshot(&file[..end]) || version == 0 {
            return Err(Fault::Checksum { offset: 0 });
        }
        let envelope = Self { version, metadata: &file[METADATA_AT..end] };
        Ok((envelope, Seal { seed, end: (end + CHECKSUM_BYTES) as u64 }))
    }
}

fn field<const N: usize>(file: &[u8], offset: usize) -> Result<[u8; N], Fault> {
    let bytes = file.get(offset..).and_then(<[u8]>::first_chunk);
    bytes.copied().ok_or_else(|| Fault::content("it ends inside its header"))
}
