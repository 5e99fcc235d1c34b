//! How moves are written.

use clap::{Args, ValueEnum};
use retrotable::{Notation, Solver};

#[derive(Clone, Copy, ValueEnum)]
enum NotationName {
    /// U D L R for the way the blank goes, as judges want it
    Blank,
    /// U D L R for the way the tile goes
    Tile,
    /// The cell that each piece comes from, numbered from 0 in reading order
    Cell,
    /// The label of each piece that moves, if there is one blank and the pieces all differ
    Label,
    /// FROM-TO in the numbers of cells, or the name of a turn
    Move,
}

#[derive(Args)]
pub struct NotationArgs {
    /// How moves are written. Puzzles whose pieces do not slide use `cell` in place of letters, and those with
    /// several blanks or none use `move`
    #[arg(long, value_enum, default_value = "blank", ignore_case = true)]
    notation: NotationName,
}

// The notation, and what else shapes the moves that are printed.
#[derive(Args)]
pub struct MoveArgs {
    #[command(flatten)]
    notation: NotationArgs,
    /// Write u d l r in lower case
    #[arg(long)]
    lowercase: bool,
    /// The order of directions that breaks ties, such as dlru
    #[arg(long, value_name = "ORDER")]
    prefer: Option<String>,
}

impl MoveArgs {
    pub fn apply(&self, mut solver: Solver) -> retrotable::Result<(Solver, Notation)> {
        let notation = self.notation.for_puzzle(&solver)?;
        if let Some(order) = &self.prefer {
            solver = solver.preferring(notation.order(order)?);
        }
        Ok((solver, if self.lowercase { notation.lowercase() } else { notation }))
    }
}

impl NotationArgs {
    pub fn for_puzzle(&self, solver: &Solver) -> retrotable::Result<Notation> {
        let puzzle = solver.puzzle();
        match self.notation {
            NotationName::Blank => Ok(Notation::blank(puzzle)),
            NotationName::Tile => Ok(Notation::tile(puzzle)),
            NotationName::Cell => Ok(Notation::cells(puzzle)),
            NotationName::Move => Ok(Notation::moves(puzzle)),
            NotationName::Label => Ok(Notation::label(puzzle)?),
        }
    }
}
