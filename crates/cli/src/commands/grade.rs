use crate::args::{BoardArgs, NotationArgs};
use crate::record::{Format, Printer};

/// Judge a player's moves: are they legal, do they solve the board, and how many were wasted
#[derive(clap::Args)]
#[command(after_help = "Example:\n  retrotable grade eight --board 283104765 --moves ULRLDR")]
pub struct Grade {
    /// The player's moves, written as `solve` writes them
    #[arg(long)]
    moves: String,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    input: BoardArgs,
}

impl Grade {
    pub fn run(self) -> anyhow::Result<()> {
        const COLUMNS: &str = "distance,legal,solves,played,remaining,wasted,first_mistake,first_illegal";
        let solver = self.input.puzzle.open()?;
        let notation = self.notation.for_puzzle(&solver)?;
        // Whether the moves can be read does not depend on the board.
        notation.read_moves(&solver.puzzle().goal(), &self.moves).map_err(retrotable::Error::from)?;
        let printer = Printer::start(solver.puzzle(), self.input.format, self.input.ids, COLUMNS)?;
        self.input.stream_singly(&solver.clone(), move |batch, index, out| {
            let board = batch.boards.board(index);
            let grade = solver.grade_moves(&board, &notation.read_moves(&board, &self.moves)?)?;
            let mut record = printer.record(batch, index, out);
            if printer.format == Format::Plain {
                record.text("grade", &in_words(&grade, &printer));
                return Ok(());
            }
            record.distance(grade.start);
            record.flag("legal", grade.illegal.is_none());
            record.flag("solves", grade.solves());
            record.number("played", Some(grade.played));
            record.number("remaining", grade.end.moves());
            record.number("wasted", Some(grade.wasted));
            record.number("first_mistake", grade.first_mistake.map(|index| index + 1));
            record.number("first_illegal", grade.illegal.map(|index| index + 1));
            Ok(())
        })
    }
}

fn in_words(grade: &retrotable::Grade, printer: &Printer) -> String {
    let legality = grade.illegal.map_or("legal".into(), |index| format!("move {} is illegal", index + 1));
    let Some((shortest, left)) = grade.start.moves().zip(grade.end.moves()) else {
        return format!("{legality}; the board is {}", printer.unsolvable());
    };
    let outcome = match (left, grade.illegal) {
        (0, None) => "solved".into(),
        (0, Some(_)) => "at the goal before it".into(),
        _ => format!("not solved, {left} to go"),
    };
    let mistake = match (grade.first_mistake, grade.illegal) {
        (Some(index), _) => format!("; first mistake at move {}", index + 1),
        (None, None) => "; no mistakes".into(),
        (None, Some(_)) => String::new(),
    };
    format!("{legality}; {outcome}; {} played, shortest {shortest}, {} wasted{mistake}", grade.played, grade.wasted)
}
