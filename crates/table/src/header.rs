use bincode::Options;
use retrotable_model::Piece;
use retrotable_text::Parts;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::Fault;

pub const FORMAT_VERSION: u32 = 1;

/// The high bit and the line end catch transfers that treat the file as text.
const MAGIC: [u8; 8] = *b"\x89RTAB\r\n\x1a";
/// The magic, the version and the metadata's length.
const PREFIX: usize = 16;
const CHECKSUM: usize = 8;
const MAX_METADATA: usize = 4 << 20;

/// The metadata. Its fields, their order and the order of the variants are part of the format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub puzzle: Parts,
    pub key_scheme: KeyScheme,
    /// Boards at each distance; in a pattern table, entries.
    pub histogram: Vec<u64>,
    pub entries: u64,
    pub code_bits: u8,
    pub layout: Layout,
}

/// A better encoding would be a new variant, and files with this one would still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyScheme {
    DictionaryRank,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    Sorted { symmetries: Vec<Vec<u8>>, bucket_bits: u8, entry_bits: u8 },
    Dense,
    Pattern { pieces: Vec<Piece> },
}

/// The header's checksum, which seeds those of the arrays, and the offset where the arrays begin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seal {
    pub seed: u64,
    pub end: u64,
}

fn bincode() -> impl Options {
    bincode::options().with_fixint_encoding().with_little_endian().reject_trailing_bytes()
}

impl Header {
    pub(crate) fn write(&self, sink: &mut dyn crate::Sink) -> std::io::Result<Seal> {
        let metadata = bincode().serialize(self).expect("plain data serializes");
        let mut bytes =
            [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &(metadata.len() as u32).to_le_bytes(), &metadata].concat();
        let seed = XxHash3_64::oneshot(&bytes);
        bytes.extend(seed.to_le_bytes());
        sink.write_all(&bytes)?;
        Ok(Seal { seed, end: bytes.len() as u64 })
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<(Self, Seal), Fault> {
        let cut_short = || Fault::content("it ends inside its header");
        if !bytes.starts_with(&MAGIC) {
            return Err(if MAGIC.starts_with(bytes) { cut_short() } else { Fault::NotATable });
        }
        let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
        let (version, length) = word(8).zip(word(12)).ok_or_else(cut_short)?;
        if version > FORMAT_VERSION {
            return Err(Fault::Newer { found: version });
        }
        let end = PREFIX + (length as usize).min(MAX_METADATA);
        let stored = bytes.get(end..).and_then(<[u8]>::first_chunk::<CHECKSUM>).ok_or_else(cut_short)?;
        let seed = XxHash3_64::oneshot(&bytes[..end]);
        if seed.to_le_bytes() != *stored || version == 0 {
            return Err(Fault::Checksum { offset: 0 });
        }
        let header =
            bincode().deserialize(&bytes[PREFIX..end]).map_err(|_| Fault::content("its header cannot be read"))?;
        Ok((header, Seal { seed, end: (end + CHECKSUM) as u64 }))
    }
}
