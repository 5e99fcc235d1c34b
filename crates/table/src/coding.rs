use retrotable_model::Model;

/// How distances are stored. On a bipartite graph the key tells the lowest bit, so that is left out.
#[derive(Clone, Copy, Debug)]
pub struct Coding {
    shift: u32,
}

impl Coding {
    /// Leaves nothing out.
    pub const WHOLE: Self = Self { shift: 0 };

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

/// What a compact table keeps of a distance. Neighbours differ by at most one move, so it tells which are closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Residues {
    /// Half the distance modulo 2, where the board itself tells whether it is solvable and whether its distance is odd.
    Halves,
    /// The distance modulo 3.
    Thirds,
}

impl Residues {
    /// The smaller of the two that a puzzle allows.
    pub fn of(model: &Model) -> Self {
        let has_parity = model.has_odd_distance(model.goal().pieces()).is_some();
        if has_parity && model.knows_solvable_boards() { Self::Halves } else { Self::Thirds }
    }

    /// The width of a code.
    pub fn bits(self) -> u8 {
        match self {
            Self::Halves => 1,
            Self::Thirds => 2,
        }
    }

    /// The code of a board at this distance.
    #[inline(always)]
    pub fn code(self, distance: u16) -> u32 {
        match self {
            Self::Halves => u32::from(distance) / 2 % 2,
            Self::Thirds => u32::from(distance) % 3,
        }
    }

    /// The greatest distance up to `farthest` that has this code. `is_odd` only counts for halves.
    pub fn greatest_distance(self, code: u32, is_odd: bool, farthest: u16) -> Option<u16> {
        const PERIOD: usize = 4;
        let has_parity = |distance: u16| self == Self::Thirds || is_odd == (distance % 2 == 1);
        (0..=farthest).rev().take(PERIOD).find(|&distance| self.code(distance) == code && has_parity(distance))
    }

    /// The distance that has this code, and is one move from a board at the distance `before`.
    #[inline(always)]
    pub fn distance_after(self, before: u16, code: u32) -> u16 {
        let farther = before.wrapping_add(1);
        let is_farther = u16::from(self.code(farther) == code);
        match self {
            Self::Halves => before.wrapping_add(2 * is_farther).wrapping_sub(1),
            Self::Thirds => before.wrapping_add(2 * is_farther + u16::from(self.code(before) == code)).wrapping_sub(1),
        }
    }
}
