//! The permutations that some turns make, by the Schreier-Sims algorithm in Knuth's form.
//!
//! Level `k` holds the permutations that keep the cells before `k` in place: one for each cell that they can take `k`
//! to. Every member of the group is one product of one from each level, so the group's order is the product of the
//! levels' sizes, and a permutation is a member if dividing by one from each level leaves the identity.

use crate::piece::Cell;
use crate::rules::inverse;

/// How many cells are permuted before the group counts as unknown: a tenth of a second or two.
/// Never lower it: a one-bit table opens only if its puzzle's solvability is known.
const EFFORT: usize = 400_000_000;

type Permutation = Vec<Cell>;

#[derive(Debug)]
pub(super) struct Group {
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    generators: Vec<Permutation>,
    /// By the image of the level's own cell: a member that takes it there, and that member's inverse.
    members: Vec<Option<[Permutation; 2]>>,
}

enum Task {
    /// The permutation must be a member from this level on.
    Include(usize, Permutation),
    /// It is one, and may take the level's cell somewhere new.
    Reach(usize, Permutation),
}

/// `outer` after `inner`.
fn product(outer: &[Cell], inner: &[Cell]) -> Permutation {
    inner.iter().map(|cell| outer[cell.index()]).collect()
}

impl Group {
    /// `None` if it takes too long.
    pub fn new(turns: &[Permutation], cells: usize) -> Option<Self> {
        let identity: Permutation = Cell::first(cells).collect();
        let mut levels = vec![Level { generators: Vec::new(), members: vec![None; cells] }; cells];
        for (cell, level) in levels.iter_mut().enumerate() {
            level.members[cell] = Some([identity.clone(), identity.clone()]);
        }
        let mut group = Self { levels };
        let mut tasks: Vec<Task> = turns.iter().map(|turn| Task::Include(0, turn.clone())).collect();
        let mut effort = EFFORT;
        while let Some(task) = tasks.pop() {
            effort = effort.checked_sub(cells * cells / 2)?;
            match task {
                Task::Include(depth, permutation) => group.include(depth, permutation, &mut tasks),
                Task::Reach(depth, permutation) => group.reach(depth, permutation, &mut tasks),
            }
        }
        Some(group)
    }

    fn include(&mut self, depth: usize, permutation: Permutation, tasks: &mut Vec<Task>) {
        if self.has_from(depth, permutation.clone()) {
            return;
        }
        let level = &mut self.levels[depth];
        for [member, _] in level.members.iter().flatten() {
            tasks.push(Task::Reach(depth, product(&permutation, member)));
        }
        level.generators.push(permutation);
    }

    fn reach(&mut self, depth: usize, permutation: Permutation, tasks: &mut Vec<Task>) {
        let level = &mut self.levels[depth];
        let slot = &mut level.members[permutation[depth].index()];
        if let Some([_, undo]) = slot {
            tasks.push(Task::Include(depth + 1, product(undo, &permutation)));
            return;
        }
        for generator in &level.generators {
            tasks.push(Task::Reach(depth, product(generator, &permutation)));
        }
        let undo = inverse(&permutation);
        *slot = Some([permutation, undo]);
    }

    pub fn has(&self, permutation: Permutation) -> bool {
        self.has_from(0, permutation)
    }

    fn has_from(&self, first: usize, mut permutation: Permutation) -> bool {
        for depth in first..self.levels.len() {
            let image = permutation[depth].index();
            let Some([_, undo]) = &self.levels[depth].members[image] else { return false };
            if image != depth {
                for cell in &mut permutation {
                    *cell = undo[cell.index()];
                }
            }
        }
        true
    }

    /// How many members there are, unless that is 2^128 or more.
    pub fn order(&self) -> Option<u128> {
        let size = |level: &Level| level.members.iter().flatten().count() as u128;
        self.levels.iter().map(size).try_fold(1u128, u128::checked_mul)
    }

    /// A uniformly random member.
    pub fn draw(&self, below: &mut impl FnMut(usize) -> usize) -> Permutation {
        let mut drawn: Permutation = Cell::first(self.levels.len()).collect();
        for level in &self.levels {
            let members: Vec<_> = level.members.iter().flatten().collect();
            let [member, _] = members[below(members.len())];
            drawn = product(&drawn, member);
        }
        drawn
    }
}
