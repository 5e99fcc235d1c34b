//! What a solver and a table answer alike. One board is a batch of one.
//!
//! A list for each board travels in one array, in which each list follows its length.

use retrotable_binding::number_of;
use retrotable_query::Boards;
use wasm_bindgen::prelude::*;

use crate::Source;
use crate::error::Result;
use crate::rules::packed;

/// Boards that stay in the cache from one step to the next.
const TILE: usize = 1 << 11;

#[wasm_bindgen]
impl Source {
    /// A number for each board.
    pub fn distances(&self, codes: &[u8]) -> Result<Vec<i32>> {
        self.by_tiles(codes, |boards, numbers| {
            numbers.extend(self.0.distances(boards)?.into_iter().map(number_of));
            Ok(())
        })
    }

    /// Lists of moves, whose lengths are the distances. A negative length has no list.
    pub fn solutions(&self, codes: &[u8]) -> Result<Vec<i32>> {
        self.by_tiles(codes, |boards, numbers| {
            let solutions = self.0.solutions(boards)?;
            for (index, &distance) in solutions.distances().iter().enumerate() {
                numbers.push(number_of(distance));
                if let Some(moves) = solutions.moves(index) {
                    numbers.extend(moves.map(|step| packed(self.plain().move_of(step))));
                }
            }
            Ok(())
        })
    }

    /// Lists in which each move is followed by the distance after it.
    pub fn hints(&self, codes: &[u8]) -> Result<Vec<i32>> {
        self.by_tiles(codes, |boards, numbers| {
            for hints in self.0.all_hints(boards)? {
                numbers.push(2 * hints.len() as i32);
                for hint in hints.iter().map(|hint| self.plain().hint_of(hint)) {
                    numbers.extend([packed(hint.step), hint.distance]);
                }
            }
            Ok(())
        })
    }

    /// Lists of legal moves.
    pub fn moves(&self, codes: &[u8]) -> Result<Vec<i32>> {
        self.by_tiles(codes, |boards, numbers| {
            for index in 0..boards.len() {
                let moves = self.0.puzzle().moves(&boards.board(index));
                numbers.push(moves.len() as i32);
                numbers.extend(moves.into_iter().map(|step| packed(self.plain().move_of(step))));
            }
            Ok(())
        })
    }

    fn by_tiles(&self, codes: &[u8], answer: impl Fn(&Boards, &mut Vec<i32>) -> Result<()>) -> Result<Vec<i32>> {
        let cells = self.0.puzzle().cells();
        let mut boards = Boards::new(self.0.puzzle());
        let mut numbers = Vec::with_capacity(codes.len() / cells);
        for (index, tile) in codes.chunks(TILE * cells).enumerate() {
            self.plain().read_boards(tile, index * TILE, &mut boards)?;
            answer(&boards, &mut numbers)?;
        }
        Ok(numbers)
    }
}
