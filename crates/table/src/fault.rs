use crate::version::FORMAT_VERSION;

/// Why a table cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file does not start as a table does.
    #[error("this is not a table file, or its start is damaged")]
    NotATable,
    /// A later release wrote the file.
    #[error("it is in format {found}, which is newer than this release reads ({FORMAT_VERSION})")]
    Newer {
        /// The file's format version.
        found: u32,
    },
    /// The file is cut short, or runs on.
    #[error("it is damaged: it has {found} bytes, but should have {expected}")]
    Length {
        /// The bytes that its header calls for.
        expected: u64,
        /// The bytes that it has.
        found: u64,
    },
    /// Some bytes are not as they were written.
    #[error("it is damaged: the checksum of the bytes from {offset} on is wrong")]
    Checksum {
        /// Where their block starts.
        offset: usize,
    },
    /// Nothing is wrong with the file.
    #[error("it has more entries than a {}-bit program can address", usize::BITS)]
    TooLarge,
    /// The bytes are as they were written, but they are not a right table.
    #[error("it is damaged: {0}")]
    Content(String),
}

impl Fault {
    /// A [`Content`](Self::Content) fault.
    #[cold]
    pub fn content(what: impl Into<String>) -> Self {
        Self::Content(what.into())
    }

    pub(crate) fn inconsistent_header() -> Self {
        Self::content("its header is inconsistent")
    }
}
