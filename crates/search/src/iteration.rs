//! One pass of the search, for solutions of one length.
//!
//! It goes depth first, but a batch of nodes at a time. Each level stays in dictionary order, so the first solution
//! that it meets is the first of all. A long pass is cut into subtrees by its first few moves, which threads take in order.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_model::Move;
use retrotable_platform::threads;
use retrotable_query::TableError;

use crate::finish::Finish;
use crate::nodes::Nodes;
use crate::tree::{Buds, Tree};

/// Boards between calls to ask whether to go on.
const TICK: u64 = 1 << 11;
/// Boards of the passes before that make a subtree worth its set-up.
const SUBTREE_BOARDS: u64 = 4000;
const SUBTREES_A_THREAD: usize = 256;
/// Larger batches hide the wait for memory better, but run further past the solution.
const LEAST_BATCH: u64 = 32;
const MOST_BATCH: u64 = 192;

pub enum End {
    /// The moves to the goal, or to the perimeter.
    Found(Vec<Move>),
    Exhausted,
    Stopped,
}

pub struct Iteration<'a> {
    pub tree: &'a Tree<'a>,
    pub finish: Finish<'a>,
    /// No shorter solution exists. It is more than the radius of the finish.
    pub bound: u16,
    pub first_path: bool,
    /// How many boards the passes before this one visited.
    pub visited: u64,
    /// The most threads to share it among.
    pub threads: usize,
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

/// Nodes that lie equally deep.
#[derive(Clone)]
struct Level {
    nodes: Range<usize>,
    depth: u16,
}

/// What the threads of a pass share.
struct Subtrees {
    next: AtomicUsize,
    /// Those from this one on no longer matter.
    cut: AtomicUsize,
    end: Mutex<Result<End, TableError>>,
}

impl Subtrees {
    fn matters(&self, subtree: usize) -> bool {
        subtree < self.cut.load(Relaxed)
    }

    /// Makes `end` the outcome, unless one with an earlier cut already is.
    fn conclude(&self, cut: usize, end: Result<End, TableError>) {
        let mut outcome = self.end.lock().expect("no panic");
        if cut < self.cut.fetch_min(cut, Relaxed) {
            *outcome = end;
        }
    }
}

impl Iteration<'_> {
    /// `nodes` holds the start, and afterwards does so again.
    pub fn run(&self, nodes: &mut Nodes, buds: &mut Buds) -> Result<End, TableError> {
        let wanted = (SUBTREES_A_THREAD * self.threads).min((self.visited / SUBTREE_BOARDS) as usize);
        let mut top = Level { nodes: 0..1, depth: 0 };
        while self.threads > 1 && (1..wanted).contains(&top.nodes.len()) && top.depth + 1 < self.length() {
            top = self.below(nodes, top, buds)?;
        }
        let end = match top.nodes.len() {
            0 | 1 => self.walk(nodes, top, buds, self.go_on),
            _ => self.share(nodes, top),
        };
        nodes.truncate(1);
        end
    }

    /// The moves to make before the goal or the perimeter must be reached.
    fn length(&self) -> u16 {
        self.bound - self.finish.radius()
    }

    /// Adds the children of some nodes that could lie on a solution.
    fn below(&self, nodes: &mut Nodes, parents: Level, buds: &mut Buds) -> Result<Level, TableError> {
        let depth = parents.depth + 1;
        self.tree.bud(nodes, parents.nodes, (self.bound - depth).into(), buds)?;
        Ok(Level { nodes: self.tree.grow(nodes, buds), depth })
    }

    /// Walks the subtree of each node of `top`.
    fn share(&self, shared: &Nodes, top: Level) -> Result<End, TableError> {
        let end = Ok(End::Exhausted).into();
        let subtrees = Subtrees { next: top.nodes.start.into(), cut: top.nodes.end.into(), end };
        threads::with_helpers(self.threads - 1, || {
            let mut nodes = shared.clone();
            let mut buds = Buds::default();
            while let subtree = subtrees.next.fetch_add(1, Relaxed)
                && subtrees.matters(subtree)
            {
                let root = Level { nodes: nodes.follow(shared, subtree as u32), ..top };
                let go_on = |visited| (self.go_on)(visited) && subtrees.matters(subtree);
                match self.walk(&mut nodes, root, &mut buds, &go_on) {
                    Ok(End::Exhausted) => {}
                    Ok(End::Stopped) if !subtrees.matters(subtree) => {}
                    // An earlier subtree may still hold a solution that comes first.
                    found @ Ok(End::Found(_)) if self.first_path => subtrees.conclude(subtree, found),
                    end => subtrees.conclude(0, end),
                }
            }
        });
        subtrees.end.into_inner().expect("no panic")
    }

    fn walk(
        &self,
        nodes: &mut Nodes,
        top: Level,
        buds: &mut Buds,
        go_on: &dyn Fn(u64) -> bool,
    ) -> Result<End, TableError> {
        let batch = (self.visited / 32).clamp(LEAST_BATCH, MOST_BATCH) as usize;
        let mut visited = 0;
        let mut levels = vec![top];
        let end = loop {
            let Some(Level { nodes: Range { start, end }, depth }) = levels.pop() else { break End::Exhausted };
            if visited >= TICK && !go_on(std::mem::take(&mut visited)) {
                break End::Stopped;
            }
            // A few that would be left over go with the others.
            let taken = if end - start > batch + batch / 2 { start + batch } else { end };
            if taken < end {
                levels.push(Level { nodes: taken..end, depth });
            }
            nodes.truncate(end);
            visited += (taken - start) as u64;
            let children = self.below(nodes, Level { nodes: start..taken, depth }, buds)?;
            if children.nodes.is_empty() {
                continue;
            }
            if children.depth < self.length() {
                levels.push(children);
            } else if let Some(node) = self.finish.first_among(nodes, children.nodes)? {
                break End::Found(nodes.moves(node));
            }
        };
        // What it has ended in stands, whatever the answer.
        go_on(visited);
        Ok(end)
    }
}
