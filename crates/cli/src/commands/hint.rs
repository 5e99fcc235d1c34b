use retrotable::Distance;

use crate::args::{BoardArgs, Format, NotationArgs};
use crate::record::Printer;

/// Print every legal move with the distance after it, the best first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  retrotable hint eight --board 283104765")]
pub struct Hint {
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    input: BoardArgs,
}

impl Hint {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.input.puzzle.open()?;
        let printer = Printer::start(solver.puzzle(), self.input.format, self.input.ids, "move,cell,distance")?;
        let notation = self.notation.for_puzzle(&solver);
        self.input.stream(&solver.clone(), solver.pace(None)?, move |batch, out| {
            for (index, hints) in solver.all_hints(&batch.boards)?.iter().enumerate() {
                let write_move = |hint: &retrotable::Hint, out: &mut Vec<u8>| {
                    notation.write(batch.boards.blank(index), &[hint.cell], out)
                };
                if printer.format != Format::Plain {
                    for hint in hints {
                        let mut record = printer.record(batch, index, out);
                        record.word("move", |out| write_move(hint, out));
                        record.number("cell", Some(hint.cell.0));
                        record.distance(hint.distance);
                    }
                    continue;
                }
                let mut record = printer.record(batch, index, out);
                for hint in hints {
                    let Distance::Moves(moves) = hint.distance else { break };
                    record.word("hint", |out| {
                        write_move(hint, out);
                        out.push(b':');
                        out.extend_from_slice(itoa::Buffer::new().format(moves).as_bytes());
                    });
                }
                if hints.first().is_some_and(|best| best.distance == Distance::Unsolvable) {
                    record.text("hint", &printer.unsolvable());
                }
            }
            Ok(())
        })
    }
}
