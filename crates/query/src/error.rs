use retrotable_table::Fault;
use retrotable_text::printable;

/// A table that cannot be used. The message names it and the fault; [`remedy`](Self::remedy) says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file could not be opened.
    #[error("cannot open {}: {cause}", printable(.table))]
    Io {
        /// The table's path.
        table: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file is damaged, newer than this release, or no table.
    #[error("{}: {fault}", printable(.table))]
    Bad {
        /// The table's path or name.
        table: String,
        /// What is wrong with it.
        fault: Fault,
    },
    /// Another program wrote into the file while it was open.
    #[error("{}: it was changed while in use", printable(.table))]
    Changed {
        /// The table's path.
        table: String,
    },
}

impl TableError {
    /// The table's path or name.
    pub fn table(&self) -> &str {
        match self {
            Self::Io { table, .. } | Self::Bad { table, .. } | Self::Changed { table } => table,
        }
    }

    /// What would help, where the fault tells.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Io { .. } => None,
            Self::Bad { fault: Fault::Newer { .. }, .. } => Some(Remedy::Upgrade),
            Self::Bad { fault: Fault::TooLarge, .. } => Some(Remedy::Use64Bits),
            Self::Bad { .. } => Some(Remedy::Rebuild),
            Self::Changed { .. } => Some(Remedy::RenameOver),
        }
    }
}

/// What a user can do about a [`TableError`]. Each front end words it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Upgrade retrotable, or build the table again with this release.
    Upgrade,
    /// Use a 64-bit program.
    Use64Bits,
    /// Copy the table again, or build it again.
    Rebuild,
    /// Replace a table by renaming another over it, not by writing into it.
    RenameOver,
}

/// A question that a table could not answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum QueryError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the board belongs to another puzzle")]
    OtherPuzzle,
    #[error("a pattern table only holds lower bounds that guide a search; name the puzzle instead")]
    PatternTable,
    #[error("the table stops at depth {depth}, so it does not hold the boards at distance {distance}")]
    PastDepth { distance: u16, depth: u16 },
    #[error("asked for {wanted} distinct boards, but only {available} exist")]
    TooFewBoards { wanted: usize, available: u128 },
    #[error("no board lies that far from the goal: the farthest need {farthest} moves")]
    PastFarthest { farthest: u16 },
    #[error("a sample of this puzzle has at most {limit} boards")]
    SampleTooLarge { limit: usize },
    #[error("this puzzle is too large for tables, so its boards can only be drawn up to distance {farthest}")]
    TooFarToSample { farthest: u16 },
    #[error("this puzzle is too large for tables, and has over {limit} solved boards to draw from")]
    TooManyGoals { limit: usize },
    #[error(
        "no theorem tells which of this puzzle's boards are solvable, so they can only be drawn at distances that a table holds"
    )]
    UnknownSolvable,
    #[error("asked for {wanted} distinct boards, but only {available} of those have exactly one shortest solution")]
    TooFewUnique { wanted: usize, available: usize },
    #[error("asked for {wanted} distinct boards, but walks of {moves} moves gave only {found}, again and again")]
    TooFewWalks { wanted: usize, found: usize, moves: u32 },
    #[error("asked for {wanted} distinct boards, but only {found} of many random ones could be proven unsolvable")]
    TooFewUnsolvable { wanted: usize, found: usize },
    #[error("every board of this puzzle is solvable")]
    AllSolvable,
    #[error("this puzzle is too large for a complete table, so its greatest distance is unknown; give the distances")]
    UnknownFarthest,
    #[error("unsolvable boards have no distances to spread over, and no solutions to be unique")]
    UnsolvableLevels,
    #[error("walks cannot be spread over distances, since they may end at any distance up to their length")]
    SpreadWalks,
    #[error("a walk has at most {limit} moves")]
    WalkTooLong { limit: u32 },
    #[error("the range of distances is empty; the lower one goes first")]
    NoDistances,
    #[error("interrupted")]
    Interrupted,
}
