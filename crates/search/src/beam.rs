//! A breadth-first search that keeps only the most promising boards of each level. It may miss every solution.
//!
//! Ties go to the earlier move, so it visits the same boards on every run.

use retrotable_model::Move;
use retrotable_query::TableError;
use twox_hash::XxHash3_64;

use crate::bound::NO_LIMIT;
use crate::finish::Finish;
use crate::iteration::End;
use crate::nodes::{Link, Nodes};
use crate::trail::{Mark, Trail};
use crate::tree::{Buds, Tree};

/// Boards that are remembered for each one of a level, so as not to visit them again.
const REMEMBERED: usize = 4;
/// About the most that a beam holds. It is not the user's limit, so that every machine visits the same boards.
const MOST_BYTES: usize = 500_000_000;

pub struct Beam<'a> {
    tree: Tree<'a>,
    width: usize,
    /// The last level.
    nodes: Nodes,
    /// Where each of those stands in the trail.
    marks: Vec<Mark>,
    trail: Trail,
    /// Hashes of boards, each in the place that it picks. A later one replaces it.
    seen: Vec<u64>,
    buds: Buds,
    /// Scratch space: scores, and nodes that are new.
    scores: Vec<u32>,
    fresh: Vec<u32>,
}

impl<'a> Beam<'a> {
    /// `start` holds one node of `tree`. The beam is narrower than `width` if that would take too much memory.
    pub fn new(tree: &Tree<'a>, start: &Nodes, width: usize) -> Self {
        let bytes_a_board = 2 * start.bytes_each() + tree.bud_bytes() + 2 * REMEMBERED * size_of::<u64>();
        let width = width.min(MOST_BYTES / bytes_a_board);
        Self {
            tree: tree.without_ancestry(),
            width,
            nodes: start.clone(),
            marks: vec![Mark::START],
            trail: Trail::default(),
            seen: vec![0; (REMEMBERED * width).next_power_of_two()],
            buds: Buds::default(),
            scores: Vec::new(),
            fresh: Vec::new(),
        }
    }

    /// The boards of the last level.
    pub fn level(&self) -> &Nodes {
        &self.nodes
    }

    /// The moves that led to one of them.
    pub fn moves(&self, node: u32) -> Vec<Move> {
        self.trail.moves(self.marks[node as usize])
    }

    /// Goes on until it meets the finish, by a solution of `length` moves if that is given. `go_on` is told how many
    /// more boards were visited.
    pub fn run(
        &mut self,
        finish: Finish,
        length: Option<u16>,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<End, TableError> {
        let mut left = length.map(u32::from);
        while self.nodes.len() > 0 && left.is_none_or(|left| left > finish.radius().into()) {
            if !go_on(self.nodes.len() as u64) {
                return Ok(End::Stopped);
            }
            left = left.map(|left| left - 1);
            self.advance(left.unwrap_or(NO_LIMIT))?;
            if let Some(node) = finish.first_among(&self.nodes, 0..self.nodes.len())? {
                return Ok(End::Found(self.moves(node)));
            }
        }
        Ok(End::Exhausted)
    }

    /// Makes the next level, of boards whose bounds are at most `limit`.
    pub fn advance(&mut self, limit: u32) -> Result<(), TableError> {
        let parents = self.nodes.len();
        self.tree.bud(&self.nodes, 0..parents, limit, &mut self.buds)?;
        self.keep_best_buds();
        let children = self.tree.grow(&mut self.nodes, &self.buds);

        let mut marks = Vec::with_capacity(children.len());
        self.fresh.clear();
        for node in children.start as u32..children.end as u32 {
            let hash = XxHash3_64::oneshot(self.nodes.pieces(node));
            let place = hash % self.seen.len() as u64;
            if std::mem::replace(&mut self.seen[place as usize], hash) != hash {
                let Link { parent, step, .. } = self.nodes.links[node as usize];
                marks.push(self.trail.add(self.marks[parent as usize], step));
                self.fresh.push(node);
            }
        }
        self.nodes.keep(&self.fresh);
        self.marks = marks;
        self.trail.tidy(&mut self.marks);
        Ok(())
    }

    fn keep_best_buds(&mut self) {
        let Buds { candidates, kept, .. } = &mut self.buds;
        if kept.len() <= self.width {
            return;
        }
        self.scores.clear();
        self.scores.extend(kept.iter().map(|&place| candidates[place as usize].score));
        let (better, &mut worst, _) = self.scores.select_nth_unstable(self.width - 1);
        let mut ties = self.width - better.iter().filter(|&&score| score < worst).count();
        let mut end = 0;
        for at in 0..kept.len() {
            let place = kept[at];
            let score = candidates[place as usize].score;
            let takes_tie = (score == worst) & (ties > 0);
            ties -= usize::from(takes_tie);
            kept[end] = place;
            end += usize::from((score < worst) | takes_tie);
        }
        kept.truncate(end);
    }
}
