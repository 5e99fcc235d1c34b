use retrotable::{Batch, Distance, Notation, Pace, Puzzle, Start};

use crate::answering::{aimed, each_board};
use crate::args::{BoardArgs, MoveArgs};
use crate::printer::Printer;
use crate::record::Format;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  retrotable hint eight --board 283104765")]
pub struct Hint {
    #[command(flatten)]
    notation: MoveArgs,
    #[command(flatten)]
    input: BoardArgs,
}

impl Hint {
    pub fn run(self) -> anyhow::Result<()> {
        let (solver, notation) = self.notation.apply(self.input.puzzle.open()?)?;
        let printer = self.input.printer(&solver, "move,cell,distance");
        let writer = Writer { notation, printer: printer.clone(), puzzle: solver.puzzle().clone() };
        let pace = solver.pace(None)?;
        self.input.stream(&solver.clone(), &printer, pace, move |batch, out| {
            if batch.goals().is_some() {
                return each_board(batch, pace == Pace::Slow, out, |index, out| {
                    let (solver, board) = aimed(&solver, batch, index)?;
                    writer.write(batch, index, &solver.hints(&board)?, out);
                    Ok(())
                });
            }
            solver.hints_as_found(&batch.boards, |index, hints| {
                writer.write(batch, index, hints, out);
                if pace == Pace::Slow { out.send() } else { Ok(()) }
            })
        })
    }
}

struct Writer {
    notation: Notation,
    printer: Printer,
    puzzle: Puzzle,
}

impl Writer {
    fn write(&self, batch: &Batch, index: usize, hints: &[retrotable::Hint], out: &mut Vec<u8>) {
        if hints.is_empty() {
            self.no_move(batch, index, out);
        } else if self.printer.format == Format::Plain {
            self.one_line(batch, index, hints, out);
        } else {
            self.line_each(batch, index, hints, out);
        }
    }

    fn one_line(&self, batch: &Batch, index: usize, hints: &[retrotable::Hint], out: &mut Vec<u8>) {
        let start = Start::in_batch(&batch.boards, index);
        let mut record = self.printer.record(batch, index, out);
        for hint in hints {
            let Distance::Moves(moves) = hint.distance else { break };
            record.moves("hint", &self.notation, start, [hint.step]);
            record.append(":");
            record.append(itoa::Buffer::new().format(moves));
        }
        if hints[0].distance == Distance::Unsolvable {
            record.text("hint", &self.printer.unsolvable(batch, index));
        }
    }

    fn line_each(&self, batch: &Batch, index: usize, hints: &[retrotable::Hint], out: &mut Vec<u8>) {
        let start = Start::in_batch(&batch.boards, index);
        for hint in hints {
            let mut record = self.printer.record(batch, index, out);
            record.moves("move", &self.notation, start, [hint.step]);
            record.number("cell", self.puzzle.turn_names().is_empty().then_some(hint.cell.0));
            record.distance(hint.distance);
        }
    }

    /// A board with no legal move is a goal, or will never be.
    fn no_move(&self, batch: &Batch, index: usize, out: &mut Vec<u8>) {
        let pieces = batch.boards.pieces(index);
        let is_goal = batch.goals().map_or_else(|| self.puzzle.is_goal(pieces), |goals| goals.pieces(index) == pieces);
        let mut record = self.printer.record(batch, index, out);
        if self.printer.format != Format::Plain {
            record.number("move", None::<u8>);
            record.number("cell", None::<u8>);
            record.distance(if is_goal { Distance::Moves(0) } else { Distance::Unsolvable });
        } else if is_goal {
            let stuck = if self.puzzle.blanks() == 1 { "the blank cannot move" } else { "there is no move" };
            record.text("hint", &format!("solved: this is the goal, and {stuck}"));
        } else {
            record.text("hint", &self.printer.unsolvable(batch, index));
        }
    }
}
