/// Numbers the masks of up to 32 bits that have a given number of ones, in increasing order, by two lookups.
#[derive(Debug)]
pub(crate) struct Combinations {
    low_bits: u32,
    /// By high half: how many masks have a smaller one.
    high: Vec<u32>,
    /// By low half: how many smaller halves have as many ones.
    low: Vec<u16>,
    ones: u32,
    count: u32,
    inverse: std::sync::OnceLock<Inverse>,
}

#[derive(Debug)]
struct Inverse {
    /// The high half of every `STEP`th mask.
    high: Vec<u16>,
    /// By number of ones: the low halves that have it, in order.
    low: Vec<Vec<u16>>,
}

const STEP: usize = 64;

impl Combinations {
    pub fn new(bits: usize, ones: usize) -> Self {
        let low_bits = bits.div_ceil(2) as u32;
        // By number of ones: how many low halves have it.
        let mut halves = [0u16; 33];
        let mut low = vec![0; 1 << low_bits];
        for (half, smaller) in low.iter_mut().enumerate() {
            let alike = &mut halves[half.count_ones() as usize];
            *smaller = *alike;
            *alike += 1;
        }

        let ones = ones as u32;
        let mut count = 0;
        let mut high = Vec::with_capacity((1 << (bits / 2)) + 1);
        for half in 0..1u32 << (bits / 2) {
            high.push(count);
            if let Some(low_ones) = ones.checked_sub(half.count_ones()) {
                count += u32::from(halves[low_ones as usize]);
            }
        }
        high.push(count);
        Self { low_bits, high, low, ones, count, inverse: Default::default() }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    pub fn rank(&self, mask: u32) -> u32 {
        self.high[(mask >> self.low_bits) as usize] + u32::from(self.low[mask as usize & (self.low.len() - 1)])
    }

    #[inline(always)]
    pub fn unrank(&self, rank: u32) -> u32 {
        let inverse = self.inverse.get_or_init(|| self.invert());
        let mut high = usize::from(inverse.high[rank as usize / STEP]);
        while self.high[high + 1] <= rank {
            high += 1;
        }
        let lows = &inverse.low[(self.ones - high.count_ones()) as usize];
        let low = lows[(rank - self.high[high]) as usize];
        (high as u32) << self.low_bits | u32::from(low)
    }

    #[cold]
    fn invert(&self) -> Inverse {
        let mut inverse = Inverse { high: Vec::new(), low: vec![Vec::new(); 33] };
        for (half, &end) in self.high[1..].iter().enumerate() {
            inverse.high.resize((end as usize).div_ceil(STEP), half as u16);
        }
        for half in 0..self.low.len() {
            inverse.low[half.count_ones() as usize].push(half as u16);
        }
        inverse
    }
}
