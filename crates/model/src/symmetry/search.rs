//! Finds symmetries by giving one cell after another its image.

use super::group::{MAX_SYMMETRIES, closure, group_of};
use super::map::Symmetry;
use crate::model::Model;
use crate::piece::Cell;

/// How many partial maps the search tries before it settles for what it has.
const EFFORT: usize = 20_000;

/// A group of symmetries, the identity first.
pub fn find(model: &Model) -> Vec<Symmetry> {
    // Cells near the blank come first, so that each one's image is pinned by its neighbours'.
    let mut order: Vec<Cell> = model.all_cells().collect();
    order.sort_by_key(|&cell| model.one_blank().homeward(cell).map_or(u16::MAX, u16::from));
    let group = vec![Symmetry::identity(model).cells];
    let mut search = Search { model, order, images: Vec::new(), effort: EFFORT, group };
    search.extend();
    group_of(model, search.group).expect("the search keeps a group")
}

struct Search<'a> {
    model: &'a Model,
    order: Vec<Cell>,
    /// The images of the first cells of `order`.
    images: Vec<Cell>,
    effort: usize,
    group: Vec<Vec<u8>>,
}

impl Search<'_> {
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
        let one_blank = self.model.one_blank();
        let graph = one_blank.graph();
        let piece = |cell: Cell| one_blank.goal()[cell.index()];
        let alike = |cell| self.model.counts()[usize::from(piece(cell))];
        let traits = |cell| (one_blank.homeward(cell), graph.neighbours(cell).len(), alike(cell));
        let relation = |a, b| (graph.joins(a, b), piece(a) == piece(b));
        let keeps_relation = |(&other, &its_image)| relation(cell, other) == relation(image, its_image);
        traits(cell) == traits(image)
            && (one_blank.homeward(cell).is_some() || cell == image)
            && !self.images.contains(&image)
            && self.order.iter().zip(&self.images).all(keeps_relation)
    }

    fn adopt(&mut self) {
        let mut map = vec![0; self.order.len()];
        for (cell, image) in self.order.iter().zip(&self.images) {
            map[cell.index()] = image.0;
        }
        if let Some(group) = closure(&[&self.group[..], &[map]].concat()) {
            self.group = group;
        }
    }
}
