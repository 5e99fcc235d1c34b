//! Finds each layer from the one before: which blocks to work on, and on which threads.

use std::io;

use fearless_simd::dispatch;
use retrotable_keys::blocks::BlockGraph;
use retrotable_platform::{Buffer, cpu, threads};
use retrotable_table::Residues;

use crate::boards::BoardStep;
use crate::codes::Codes;
use crate::error::{GoOn, SweepError};
use crate::folded::{self, Folded};
use crate::layer::{Layer, Starts, starts_of};
use crate::listing::Listing;
use crate::share::{Cutter, Dealer, Runs, WORTH_THREADS, union};
use crate::step::{Scratch, Step};
use crate::task::{Store, Task};

/// Listing and sorting the blocks that one leads to takes about as long as passing over this many.
const LISTING_COST: usize = 32;
/// A layer of fewer keys is done too soon to be interrupted.
const WORTH_ASKING: u64 = 1 << 22;
/// Goals that are added between questions whether to go on.
const GOALS_AT_ONCE: usize = 1 << 16;
/// With fewer keys, the memory that folding saves is not worth the time that it costs thin layers.
const WORTH_FOLDING: u64 = if cfg!(test) { 1 << 8 } else { 1 << 25 };

pub struct Search<'a> {
    graph: &'a BlockGraph,
    /// What finds the moves, if the graph has no links.
    board_step: Option<BoardStep<'a>>,
    /// Each run's blocks, with those that use the same shuffles together so that these stay in the cache.
    order: Vec<usize>,
    listing: Listing,
    state: State,
}

/// All that a layer writes to.
struct State {
    codes: Codes,
    runs: Runs,
    /// The distance of `next`.
    distance: usize,
    last: Layer,
    next: Layer,
    /// Whether only one of the layers has words: see [`folded`].
    is_folded: bool,
    plane_starts: Starts,
    planes: Vec<Buffer<u64>>,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a BlockGraph, board_step: Option<BoardStep<'a>>, codes: Codes) -> io::Result<Self> {
        let state = State::new(graph, codes)?;
        let mut order: Vec<usize> = (0..graph.blocks()).collect();
        for run in state.runs.iter() {
            order[run].sort_by_cached_key(|&block| graph.first_shuffle(block));
        }
        // A bipartite graph has larger layers, and memory to spare.
        let words = state.plane_starts[graph.blocks()];
        let listed = match codes {
            Codes::Distances(_) if graph.is_bipartite() => 20 * words,
            Codes::Distances(_) => 7 * words,
            Codes::Residues(_) => words / 8,
        };
        Ok(Self { graph, board_step, order, listing: Listing::new(graph.blocks(), listed), state })
    }

    /// Makes `goals` the first layer, and returns how many they are. They may repeat.
    pub fn start(&mut self, goals: impl Iterator<Item = u64>, go_on: GoOn) -> Result<u64, SweepError> {
        let first = &mut self.state.next;
        let mut blocks = Vec::new();
        let mut has_goal = vec![false; self.graph.blocks()];
        for (key, count) in goals.zip(1..) {
            let block = self.graph.block_of(key);
            let position = (key - self.graph.keys(block).start) as usize;
            first.words[first.starts[block] + position / 64] |= 1 << (position % 64);
            if let Some(board_step) = &self.board_step {
                board_step.see(key);
            }
            if !std::mem::replace(&mut has_goal[block], true) {
                blocks.push(block);
            }
            if count % GOALS_AT_ONCE == 0 {
                go_on()?;
            }
        }
        blocks.sort_unstable();
        let mut positions = Vec::new();
        for mut task in self.state.tasks(&blocks)? {
            for &block in task.candidates {
                let Store::Apart { layer, .. } = &mut task.store else { unreachable!("the first layer has words") };
                let mut goals = layer.block(block).to_vec();
                dispatch!(cpu::level(), simd => task.settle_bits(simd, block, &mut goals, &mut positions));
            }
        }
        self.state.next.tally(blocks);
        Ok(self.state.next.keys)
    }

    /// Finds the next layer, and returns its size.
    pub fn layer(&mut self, go_on: GoOn) -> Result<u64, SweepError> {
        let state = &mut self.state;
        state.distance += 1;
        std::mem::swap(&mut state.last, &mut state.next);
        let targets = match &mut self.board_step {
            Some(board_step) => Some(board_step.mark(&state.last, go_on)?),
            None => few_targets(self.graph, &state.last, &state.next),
        };
        // The layer before the last is replaced in all of its blocks.
        let targets = targets.map(|targets| union(targets, &state.next.occupied));
        if self.board_step.is_none() {
            self.listing.fill(&state.last, &state.runs)?;
        }

        let step = Step { graph: self.graph, lists: self.listing.lists(), is_odd: state.distance % 2 == 1 };
        let last_keys = state.last.keys;
        let tasks = state.tasks(targets.as_deref().unwrap_or(&self.order))?;
        let outcomes = threads::map_if(last_keys >= WORTH_THREADS, tasks, Scratch::default, |scratch, task| {
            if last_keys >= WORTH_ASKING {
                go_on()?;
            }
            dispatch!(cpu::level(), simd => match &self.board_step {
                Some(board_step) => board_step.settle(simd, task, &mut scratch.positions),
                None => step.run(simd, task, scratch),
            });
            Ok(())
        });
        outcomes.into_iter().collect::<Result<(), SweepError>>()?;

        match targets {
            Some(blocks) => state.next.tally(blocks),
            None => state.next.tally(0..self.graph.blocks()),
        }
        if state.is_folded {
            folded::exchange(&mut state.last, &mut state.next, &mut state.planes, &state.runs);
        }
        Ok(state.next.keys)
    }

    /// The planes and their starts, once every layer has been found.
    pub fn finish(mut self, go_on: GoOn) -> Result<(Starts, Vec<Buffer<u64>>), SweepError> {
        // Empty layers push the last two out into their codes.
        while self.state.is_folded && self.state.last.keys + self.state.next.keys > 0 {
            self.layer(go_on)?;
        }
        Ok((self.state.plane_starts, self.state.planes))
    }
}

/// The blocks that the last layer leads to. `None` if it is quicker to try every block.
fn few_targets(graph: &BlockGraph, last: &Layer, before: &Layer) -> Option<Vec<usize>> {
    if last.occupied.len().max(before.occupied.len()) > graph.blocks() / LISTING_COST {
        return None;
    }
    // Every move can be taken back, so a block's sources are also its targets.
    let links = last.occupied.iter().flat_map(|&block| graph.sources(block));
    Some(links.map(|(target, _)| target).collect())
}

impl State {
    fn new(graph: &BlockGraph, codes: Codes) -> io::Result<Self> {
        let plane_starts = starts_of(graph, |_| true);
        let has_spare_code = matches!(codes, Codes::Residues(Residues::Thirds));
        let is_folded = has_spare_code && !graph.is_bipartite() && graph.key_count() >= WORTH_FOLDING;
        let layer = |is_odd: bool| {
            let starts = match graph.is_bipartite() {
                true => starts_of(graph, |block| graph.is_odd(block) == is_odd),
                false => plane_starts.clone(),
            };
            let words = if is_folded && is_odd { 0 } else { starts[graph.blocks()] };
            Buffer::zeroed(words).map(|words| Layer::new(starts, words))
        };
        let (last, next) = (layer(true)?, layer(false)?);
        let runs = Runs::new(&plane_starts);
        Ok(Self { codes, runs, distance: 0, last, next, is_folded, plane_starts, planes: Vec::new() })
    }

    /// A task for each run that has some of `blocks`.
    fn tasks<'a>(&'a mut self, blocks: &'a [usize]) -> io::Result<Vec<Task<'a>>> {
        let code = self.codes.of(self.distance as u16);
        let replaced_code = self.codes.of(self.distance.saturating_sub(2) as u16);
        while self.planes.len() < self.codes.bits(self.distance as u16) {
            self.planes.push(Buffer::zeroed(self.plane_starts[self.plane_starts.len() - 1])?);
        }
        let mut planes: Vec<_> = self.planes.iter_mut().map(|plane| Dealer::new(plane, &self.plane_starts)).collect();
        let mut layer = Dealer::new(&mut self.next.words, &self.next.starts);
        let mut sizes = Cutter::new(&mut self.next.sizes);
        let mut tasks = Vec::new();
        for (run, candidates) in self.runs.split(blocks) {
            let store = if self.is_folded && self.distance > 0 {
                Store::Folded(Folded { low: planes[0].deal(&run), high: planes[1].deal(&run), code: replaced_code })
            } else {
                let with_a_one = planes.iter_mut().enumerate().filter(|(bit, _)| code >> bit & 1 == 1);
                let planes = with_a_one.map(|(_, plane)| plane.deal(&run)).collect();
                Store::Apart { layer: layer.deal(&run), planes }
            };
            tasks.push(Task {
                first_block: run.start,
                candidates,
                last: self.last.view(),
                sizes: sizes.cut(run),
                store,
            });
        }
        Ok(tasks)
    }
}
