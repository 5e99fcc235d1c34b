use retrotable_table::{Coding, Residues};

/// What is recorded of each key's distance. A key that is never reached has the code 0.
#[derive(Clone, Copy, Debug)]
pub enum Codes {
    /// All of it, as in a dense or pattern table.
    Distances(Coding),
    /// Enough to tell which moves lead closer, as in a compact table. The search then spares memory too.
    Residues(Residues),
}

impl Codes {
    pub(crate) fn of(self, distance: u16) -> u32 {
        match self {
            Self::Distances(coding) => coding.dense_code(distance),
            Self::Residues(residues) => residues.code(distance),
        }
    }

    /// The width of the codes up to this distance.
    pub(crate) fn bits(self, farthest: u16) -> usize {
        match self {
            Self::Distances(_) => Coding::bits(self.of(farthest)) as usize,
            Self::Residues(residues) => residues.bits().into(),
        }
    }
}
