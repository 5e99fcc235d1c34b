//! Makes every second board the goal of the one before it.

use super::batch::Batch;
use crate::legend::Legend;

#[derive(Debug)]
pub(super) struct Pairing {
    /// Boards as they were read. Between pieces of text, at most one waits here for its goal.
    pub singles: Batch,
    spare: Batch,
}

impl Pairing {
    pub fn new(legend: &Legend) -> Self {
        Self { singles: Batch::new(legend), spare: Batch::new(legend) }
    }

    /// Moves the whole pairs to `out`.
    pub fn drain_into(&mut self, out: &mut Batch) {
        let count = self.singles.boards.len();
        // Records that name their goals are pairs already.
        if self.singles.goals().is_some() {
            out.extend_from(&self.singles, 0..count);
            self.singles.clear();
            return;
        }
        for goal in (1..count).step_by(2) {
            out.push_from(&self.singles, goal - 1);
            out.goals.push_from(&self.singles.boards, goal);
        }
        self.spare.clear();
        self.spare.extend_from(&self.singles, count - count % 2..count);
        std::mem::swap(&mut self.singles, &mut self.spare);
    }
}
