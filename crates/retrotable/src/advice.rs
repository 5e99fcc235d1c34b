use retrotable_query::Remedy;
use retrotable_text::ReadAdvice;

/// What a user can do about an [`Error`](crate::Error). Each front end words it in terms of its own options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Read boards or moves in another way.
    Read(ReadAdvice),
    /// Mend or replace a table.
    Table(Remedy),
    /// Set [`Build::force`](crate::Build::force).
    Force,
    /// Raise [`Options::time_limit`](crate::Options::time_limit).
    MoreTime,
    /// Raise [`Options::memory`](crate::Options::memory), or build a table that stops at a depth.
    MoreMemoryOrDepth,
    /// Build a [compact](crate::Extent::Compact) table.
    Compact,
    /// Build the [complete](crate::Extent::Complete) table.
    Complete,
    /// Lower [`Options::memory`](crate::Options::memory) to what the system grants.
    LessMemory,
}
