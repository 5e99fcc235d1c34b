use retrotable_platform::threads;
use retrotable_table::Fault;

use crate::stop::GoOn;

/// The work is cut into about this many shares, each with a histogram of its own.
const SHARES: usize = 256;

pub type Histogram = Vec<u64>;

/// Shares a proof among threads.
#[derive(Clone, Copy)]
pub struct Tally<'a> {
    /// The length of a histogram.
    pub layers: usize,
    pub go_on: GoOn<'a>,
}

impl Tally<'_> {
    /// Runs `check` on every item, and adds up the histograms that it fills. If stopped, it leaves items out.
    pub fn run<Scratch: Default + Send>(
        self,
        items: Vec<usize>,
        check: impl Fn(usize, &mut Scratch, &mut Histogram) -> Result<(), Fault> + Sync,
    ) -> Result<Histogram, Fault> {
        let shares = items.chunks(items.len().div_ceil(SHARES).max(1)).collect();
        let counted = threads::map(shares, Scratch::default, |scratch, share: &[usize]| {
            let mut histogram = vec![0; self.layers];
            for &item in share.iter().take_while(|_| self.go_on.ask().is_ok()) {
                check(item, scratch, &mut histogram)?;
            }
            Ok::<_, Fault>(histogram)
        });
        let mut total = vec![0; self.layers];
        for histogram in counted {
            for (sum, count) in total.iter_mut().zip(histogram?) {
                *sum += count;
            }
        }
        Ok(total)
    }
}
