use retrotable_model::Model;

/// How distances are stored. On a bipartite graph the key tells the lowest bit, so that is left out.
#[derive(Clone, Copy, Debug)]
pub struct Coding {
    shift: u32,
}

impl Coding {
    /// The coding of a puzzle's tables.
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

    /// Whether codes leave out the lowest bit.
    #[inline(always)]
    pub(crate) fn omits_parity(self) -> bool {
        self.shift != 0
    }

    /// The distance that a sorted table's code stands for.
    #[inline(always)]
    pub(crate) fn distance(self, code: u32, odd: bool) -> u16 {
        (code << self.shift) as u16 | u16::from(odd)
    }

    /// A code of 0 gives a distance larger than any that a table of ordinary depth holds.
    #[inline(always)]
    pub(crate) fn dense_distance(self, code: u32, odd: bool) -> u16 {
        self.distance(code.wrapping_sub(1), odd)
    }

    /// The bits that codes up to `code` need: at least one.
    pub fn bits(code: u32) -> u32 {
        (code | 1).ilog2() + 1
    }
}
