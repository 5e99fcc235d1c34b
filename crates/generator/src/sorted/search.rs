//! The search's loop: one layer after another, moved to disk once they outgrow memory.

use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_keys::with_key;
use retrotable_model::{MAX_DISTANCE, symmetry};
use retrotable_table::{Scrambler, Sink};
use retrotable_text::Puzzle;

use super::expand::Children;
use super::merge::Merger;
use super::overflow::Overflow;
use super::run::{Run, RunWriter};
use super::work::WorkFolder;
use super::write::write_table;
use crate::error::BuildError;
use crate::growth::Growth;
use crate::resources::{Progress, Resources};

/// More children at once would be cut into pieces too small to gather quickly.
const MAX_CHILDREN: u64 = 1 << 25;
/// Layers move to disk by this size whatever the memory, so that a long build can be resumed.
const MAX_LAYER_MEMORY: u64 = 512 << 20;
/// The part of a build that is searching. The rest is writing the table.
const SEARCH_SHARE: f64 = 0.8;

/// Searches to the puzzle's depth, or until the table has `enough` entries.
pub fn build(puzzle: &Puzzle, enough: u64, resources: &Resources, sink: &mut dyn Sink) -> Result<(), BuildError> {
    let space = KeySpace::new(puzzle, symmetry::find(puzzle)).ok_or(BuildError::KeysTooWide)?;
    let encoding = Encoding::new(space);
    with_key!(encoding, K => Search::<K>::new(puzzle, &encoding, resources)?.run(enough, sink))
}

struct Search<'a, K> {
    puzzle: &'a Puzzle,
    encoding: &'a Encoding,
    scrambler: Scrambler,
    resources: &'a Resources<'a>,
    work: WorkFolder<'a>,
    layers: Vec<Run<K>>,
    growth: Growth,
    resumed: u16,
    entries: u64,
    boards: u64,
}

impl<'a, K: Key + Default> Search<'a, K> {
    fn new(puzzle: &'a Puzzle, encoding: &'a Encoding, resources: &'a Resources) -> Result<Self, BuildError> {
        let scrambler = Scrambler::new(encoding);
        let mut work = WorkFolder::new(resources.work, encoding);
        let layers = work.resume(puzzle.depth().unwrap_or(MAX_DISTANCE))?;
        let resumed = layers.len() as u16;
        let growth = Growth::of(encoding);
        let mut search = Self {
            puzzle,
            encoding,
            scrambler,
            resources,
            work,
            layers: Vec::new(),
            growth,
            resumed,
            entries: 0,
            boards: 0,
        };
        for layer in layers {
            search.add(layer);
        }
        Ok(search)
    }

    fn add(&mut self, layer: Run<K>) {
        let distance = self.layers.len() as u16;
        self.growth.record(layer.len());
        (self.resources.layer_found)(distance, layer.len());
        self.entries += layer.len();
        self.boards += layer.boards();
        self.layers.push(layer);
    }

    fn run(mut self, enough: u64, sink: &mut dyn Sink) -> Result<(), BuildError> {
        let mut children = Children::new(MAX_CHILDREN.min(keys_in::<K>(self.resources.limits.memory / 2)) as usize);
        if self.layers.is_empty() {
            let layer = self.goal_layer(&mut children)?;
            self.add(layer);
        }
        let mut depth = self.puzzle.depth();
        while Some(self.distance()) != depth && !self.has_every_board() {
            if self.entries >= enough {
                depth = Some(self.distance());
                break;
            }
            if self.distance() == MAX_DISTANCE {
                return Err(BuildError::TooDeep);
            }
            if let Err(refusal) = self.check_size() {
                self.work.remove()?;
                return Err(refusal);
            }
            let layer = self.next_layer(&mut children)?;
            if layer.len() == 0 {
                break;
            }
            self.add(layer);
        }
        drop(children);

        let report = |written: f64| self.resources.report(self.progress(SEARCH_SHARE + (1.0 - SEARCH_SHARE) * written));
        write_table(&self.puzzle.with_depth(depth), self.encoding, &self.layers, &report, sink)?;
        Ok(self.work.remove()?)
    }

    fn has_every_board(&self) -> bool {
        Some(self.boards.into()) == self.puzzle.most_solvable_boards()
    }

    fn distance(&self) -> u16 {
        (self.layers.len() - 1) as u16
    }

    fn check_size(&self) -> Result<(), BuildError> {
        let depth = self.puzzle.depth().unwrap_or(self.distance() + 1);
        self.resources.limits.check_size(self.growth.bytes_seen_from(self.distance(), depth))
    }

    fn progress(&self, fraction: f64) -> Progress {
        Progress { distance: self.distance(), boards: self.boards, fraction, resumed: self.resumed }
    }

    /// `None` while there is nothing to tell.
    fn search_progress(&self) -> Option<Progress> {
        if self.layers.is_empty() {
            return None;
        }
        // A build that may yet be refused has not begun, as far as anyone is told.
        if self.resources.limits.bytes.is_some() && !self.growth.is_telling(self.distance()) {
            return None;
        }
        let depth = self.puzzle.depth().unwrap_or(MAX_DISTANCE);
        let projected = self.growth.projected_entries(self.distance(), depth);
        Some(self.progress(SEARCH_SHARE * self.entries as f64 / projected))
    }

    fn report_search(&self) -> Result<(), BuildError> {
        report(self.resources, self.search_progress())
    }

    fn goal_layer(&mut self, children: &mut Children<K>) -> Result<Run<K>, BuildError> {
        let scrambler = self.scrambler;
        let count = self.puzzle.goal_count() as usize;
        let mut goals = self.encoding.goal_keys().map(|key| scrambler.scramble(key)).peekable();
        let mut overflow = Overflow::default();
        while goals.peek().is_some() {
            children.fill(&mut goals, count)?;
            if children.len() < count as u64 {
                overflow.take(children, &mut self.work, &|| Ok(()))?;
            }
        }
        self.merge_layer(children, &overflow)
    }

    fn next_layer(&mut self, children: &mut Children<K>) -> Result<Run<K>, BuildError> {
        self.report_search()?;
        let overflow = self.expand_last_layer(children)?;
        self.merge_layer(children, &overflow)
    }

    /// Leaves the last layer's children in `children` if they all fit, and otherwise returns them as runs on disk.
    fn expand_last_layer(&mut self, children: &mut Children<K>) -> Result<Overflow<K>, BuildError> {
        let last = usize::from(self.distance());
        let parents = self.layers[last].len();
        let at_once = children.parents_at_once(self.encoding);
        let mut overflow = Overflow::default();
        for start in (0..parents).step_by(at_once) {
            let end = parents.min(start + at_once as u64);
            children.expand(self.encoding, self.scrambler, &self.layers[last], start..end)?;
            if parents > at_once as u64 {
                self.spill()?;
                let progress = self.search_progress();
                overflow.take(children, &mut self.work, &|| report(self.resources, progress))?;
            }
        }
        Ok(overflow)
    }

    /// The layer of those keys that no earlier one has.
    fn merge_layer(&mut self, children: &Children<K>, overflow: &Overflow<K>) -> Result<Run<K>, BuildError> {
        let budget = keys_in::<K>(MAX_LAYER_MEMORY.min(self.resources.limits.memory / 4));
        let goes_to_disk = self.work.is_in_use() || self.entries + children.len() > budget;
        let writer = if goes_to_disk {
            self.spill()?;
            self.work.layer(self.layers.len())?
        } else {
            RunWriter::in_memory(children.len())?
        };
        let merger = Merger { children, runs: overflow.runs(), report: &|| self.report_search() };
        let layer = merger.write_layer(self.recent_layers(), self.encoding, self.scrambler, writer)?;
        self.work.remove_runs()?;
        Ok(layer)
    }

    /// The layers in which a child of the last layer may already lie.
    fn recent_layers(&self) -> &[Run<K>] {
        let start = self.layers.len().saturating_sub(2);
        // On a bipartite graph, no move stays within a layer.
        let end = self.layers.len().saturating_sub(self.encoding.model().is_bipartite().into());
        &self.layers[start..end]
    }

    /// Moves the layers to disk, where all later ones go too.
    fn spill(&mut self) -> Result<(), BuildError> {
        for (distance, layer) in self.layers.iter_mut().enumerate() {
            if let Some(keys) = layer.in_memory() {
                let mut writer = self.work.layer(distance)?;
                writer.write(keys)?;
                *layer = writer.finish(layer.boards())?;
            }
        }
        Ok(())
    }
}

fn report(resources: &Resources, progress: Option<Progress>) -> Result<(), BuildError> {
    progress.map_or(Ok(()), |progress| resources.report(progress))
}

/// How many keys fit this many bytes.
fn keys_in<K>(bytes: u64) -> u64 {
    bytes / size_of::<K>() as u64
}
