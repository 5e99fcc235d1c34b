//! Finds symmetries by giving one cell after another its image.

use super::group::{MAX_SYMMETRIES, closure, group_of};
use super::map::Symmetry;
use crate::graph::Graph;
use crate::model::Model;
use crate::piece::{BLANK, Cell, Piece};

/// How many partial maps the search tries before it settles for what it has.
const EFFORT: usize = 20_000;
/// What checking a whole map counts for, if it fails.
const CHECK_EFFORT: usize = 20;

/// A group of symmetries, the identity first.
pub fn find(model: &Model) -> Vec<Symmetry> {
    let mut search = Search::new(model);
    search.extend();
    group_of(model, search.group).expect("the search keeps a group")
}

struct Search<'a> {
    model: &'a Model,
    graph: &'a Graph,
    /// The goal, if there is only one.
    goal: Option<Vec<Piece>>,
    /// By cell: what its image must share with it. `None` for a cell that stays where it is.
    traits: Vec<Option<[usize; 3]>>,
    order: Vec<Cell>,
    /// The images of the first cells of `order`.
    images: Vec<Cell>,
    effort: usize,
    group: Vec<Vec<u8>>,
}

impl<'a> Search<'a> {
    fn new(model: &'a Model) -> Self {
        let graph = model.graph_of(BLANK);
        let goal = model.goal_boards().next().filter(|_| model.goal_count() == 1);
        let degree = |cell| graph.neighbours(cell).len();
        let alike = |cell: Cell| goal.as_ref().map_or(0, |goal| model.counts()[usize::from(goal[cell.index()])]);
        let colours = model.wider().map_or_else(Vec::new, |_| colours(model));
        let place = |cell: Cell| match model.one_blank() {
            Some(one_blank) => one_blank.homeward(cell).map(usize::from),
            None => Some(colours[cell.index()]),
        };
        let traits = graph.cells().map(|cell| Some([place(cell)?, degree(cell), alike(cell)])).collect();

        // Each cell comes soon after a neighbour, whose image pins its own.
        let places: Vec<(bool, Cell, Option<u8>)> = match model.one_blank() {
            Some(one_blank) => {
                let steps = graph.cells().map(|cell| one_blank.homeward(cell));
                steps.map(|steps| (steps.is_none(), Cell(0), steps)).collect()
            }
            None => {
                let parts = graph.parts();
                let steps = graph.steps_from(parts.iter().copied());
                graph.cells().map(|cell| (degree(cell) == 0, parts[cell.index()], steps[cell.index()])).collect()
            }
        };
        let mut order: Vec<Cell> = graph.cells().collect();
        order.sort_by_key(|cell| places[cell.index()]);
        let group = vec![Symmetry::identity(model).cells];
        Self { model, graph, goal, traits, order, images: Vec::new(), effort: EFFORT, group }
    }

    fn extend(&mut self) {
        let Some(&cell) = self.order.get(self.images.len()) else {
            return self.adopt();
        };
        for image in self.model.all_cells() {
            // A larger group is at least twice the size.
            if self.effort > 0 && 2 * self.group.len() <= MAX_SYMMETRIES && self.fits(cell, image) {
                self.effort -= 1;
                self.images.push(image);
                self.extend();
                self.images.pop();
            }
        }
    }

    fn fits(&self, cell: Cell, image: Cell) -> bool {
        let are_alike = |a: Cell, b: Cell| self.goal.as_ref().map(|goal| goal[a.index()] == goal[b.index()]);
        let relation = |a, b| (self.graph.joins(a, b), are_alike(a, b));
        let keeps_relation = |(&other, &its_image)| relation(cell, other) == relation(image, its_image);
        self.traits[cell.index()] == self.traits[image.index()]
            && (self.traits[cell.index()].is_some() || cell == image)
            && !self.images.contains(&image)
            && self.order.iter().zip(&self.images).all(keeps_relation)
    }

    fn adopt(&mut self) {
        let mut map = vec![0; self.order.len()];
        for (cell, image) in self.order.iter().zip(&self.images) {
            map[cell.index()] = image.0;
        }
        if Symmetry::new(self.model, map.clone()).is_none() {
            self.effort = self.effort.saturating_sub(CHECK_EFFORT);
        } else if let Some(group) = closure(&[&self.group[..], &[map]].concat()) {
            self.group = group;
        }
    }
}

/// A number for each cell that no symmetry changes. It tells cells apart by what the goals want on and around them,
/// which keeps the search short where pieces have many moves.
fn colours(model: &Model) -> Vec<usize> {
    const ROUNDS: usize = 4;
    let mut colours: Vec<usize> = model.all_cells().map(|cell| wanted(model, cell)).collect();
    for _ in 0..ROUNDS {
        let surroundings = |cell: Cell| {
            let mut around: Vec<usize> = model.neighbours(cell).iter().map(|other| colours[other.index()]).collect();
            around.sort_unstable();
            (colours[cell.index()], around)
        };
        let seen: Vec<_> = model.all_cells().map(surroundings).collect();
        let first_alike = |own| seen.iter().take_while(|&other| other != own).count();
        colours = seen.iter().map(first_alike).collect();
    }
    colours
}

/// A number that sums up what the goals want on a cell, as far as no renaming changes it.
fn wanted(model: &Model, cell: Cell) -> usize {
    let renames = model.goal_count() == 1;
    let patterns = model.wider().map_or(&[][..], |wider| wider.goals().patterns());
    let weight = |piece: Piece| if renames { usize::from(piece == BLANK) } else { usize::from(piece) + 1 };
    patterns.iter().filter_map(|pattern| pattern[cell.index()]).map(weight).sum()
}
