//! The header: an envelope that every format shares, around metadata whose shape is frozen for each format.
//!
//! The rest of the code sees only [`Header`], which is free to change. A new format is a module beside [`v1`], and a
//! line in each of the two functions here.

mod envelope;
mod facts;
mod v1;
mod v2;

use std::io;

use self::envelope::Envelope;
pub(crate) use self::envelope::Seal;
pub use self::facts::{Header, KeyScheme, Layout};
use crate::fault::Fault;
use crate::sink::Sink;

impl Header {
    /// Writes the lowest format that holds this header, so that as many releases as possible open the file.
    pub(crate) fn write(&self, sink: &mut dyn Sink) -> io::Result<Seal> {
        let lowest = v1::encode(self).map(|metadata| (v1::VERSION, metadata));
        let lowest = lowest.or_else(|| Some((v2::VERSION, v2::encode(self)?)));
        let (version, metadata) = lowest.ok_or(io::ErrorKind::Unsupported)?;
        Envelope { version, metadata: &metadata }.write(sink)
    }

    pub(crate) fn read(file: &[u8]) -> Result<(Self, Seal), Fault> {
        let (envelope, seal) = Envelope::read(file)?;
        let header = match envelope.version {
            v1::VERSION => v1::decode(envelope.metadata),
            v2::VERSION => v2::decode(envelope.metadata),
            _ => None,
        };
        let header = header.ok_or_else(|| Fault::content("its header cannot be read"))?;
        Ok((header, seal))
    }
}
