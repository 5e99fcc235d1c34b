//! Breadth-first search on boards as text. It shares nothing with the product.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

pub const SLIDE: [(i32, i32); 2] = [(0, 1), (1, 0)];
pub const KNIGHT: [(i32, i32); 2] = [(1, 2), (2, 1)];

pub struct Naive {
    edges: Vec<(usize, usize)>,
    blank: u8,
    pub distances: FxHashMap<Vec<u8>, u16>,
}

/// The pairs of cells of a grid that lie one of `steps` apart, in any direction.
pub fn grid(rows: i32, columns: i32, steps: &[(i32, i32)]) -> Vec<(usize, usize)> {
    let pairs = (0..rows * columns).flat_map(|b| (0..b).map(move |a| (a, b)));
    let apart = |&(a, b): &(i32, i32)| steps.contains(&(b / columns - a / columns, (b % columns - a % columns).abs()));
    pairs.filter(apart).map(|(a, b)| (a as usize, b as usize)).collect()
}

/// Every distinct arrangement of the bytes.
pub fn arrangements(pieces: &[u8]) -> Vec<Vec<u8>> {
    let mut all = vec![Vec::new()];
    for &piece in pieces {
        let insertions = |start: &Vec<u8>| {
            let after_equals = start.iter().rposition(|&other| other == piece).map_or(0, |at| at + 1);
            (after_equals..=start.len()).map(|at| [&start[..at], &[piece], &start[at..]].concat()).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(insertions).collect();
    }
    all
}

/// The distance of every board that is at most `depth` moves from a goal.
pub fn distances_from(
    goals: impl IntoIterator<Item = Vec<u8>>,
    depth: u16,
    neighbours: impl Fn(&[u8]) -> Vec<Vec<u8>>,
) -> FxHashMap<Vec<u8>, u16> {
    let mut queue: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
    let mut distances = FxHashMap::from_iter(queue.clone());
    while let Some((board, moves)) = queue.pop_front().filter(|(_, moves)| *moves < depth) {
        for next in neighbours(&board) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, moves + 1));
                moves + 1
            });
        }
    }
    distances
}

impl Naive {
    pub fn search(goal: &str, blank: u8, edges: Vec<(usize, usize)>, depth: u16) -> Self {
        let rules = Self { edges, blank, distances: FxHashMap::default() };
        let neighbours = |board: &[u8]| rules.moves(board).into_iter().map(|(_, next)| next).collect();
        Self { distances: distances_from([goal.into()], depth, neighbours), ..rules }
    }

    pub fn distance(&self, board: &[u8]) -> Option<u16> {
        self.distances.get(board).copied()
    }

    /// Each cell that the blank can move to, in order, with the board after that.
    pub fn moves(&self, board: &[u8]) -> Vec<(usize, Vec<u8>)> {
        let blank = board.iter().position(|&piece| piece == self.blank).unwrap();
        let moved = |&(a, b): &(usize, usize)| {
            let mut next = board.to_vec();
            next.swap(a, b);
            (a + b - blank, next)
        };
        let mut moves: Vec<_> = self.edges.iter().filter(|(a, b)| [a, b].contains(&&blank)).map(moved).collect();
        moves.sort();
        moves
    }

    /// Every shortest solution, in dictionary order.
    pub fn solutions(&self, board: &[u8]) -> Box<dyn Iterator<Item = Vec<usize>> + '_> {
        let Some(distance) = self.distance(board) else { return Box::new(std::iter::empty()) };
        if distance == 0 {
            return Box::new(std::iter::once(Vec::new()));
        }
        let closer = self.moves(board).into_iter().filter(move |(_, next)| self.distance(next) == Some(distance - 1));
        Box::new(closer.flat_map(|(cell, next)| self.solutions(&next).map(move |rest| [vec![cell], rest].concat())))
    }

    pub fn histogram(&self) -> Vec<u64> {
        let mut layers = vec![0; usize::from(*self.distances.values().max().unwrap()) + 1];
        self.distances.values().for_each(|&moves| layers[usize::from(moves)] += 1);
        layers
    }
}
