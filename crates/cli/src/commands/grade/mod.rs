mod answers;
mod report;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::bail;
use retrotable::{Answer, Batch, Notation, Pace, Solver, Verdict};

use self::answers::Answers;
use self::report::Report;
use crate::answering::{aimed, each_board};
use crate::args::{BoardArgs, NotationArgs};
use crate::failure::{Rejected, Usage, timeouts};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable grade eight --board 283104765 --moves ULRLDR
  retrotable grade 3x3 test.in --answers test.out --strict")]
pub struct Grade {
    /// The player's moves for every board, written as `solve` writes them
    #[arg(long)]
    moves: Option<String>,
    /// A file with a line for each board: its moves, `unsolvable` or -1
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    answers: Option<PathBuf>,
    /// Exit with 3 unless every answer is legal and shortest
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    input: BoardArgs,
}

struct Grader {
    solver: Solver,
    notation: Notation,
    answers: Answers,
    report: Report,
    not_right: AtomicU64,
    too_hard: AtomicU64,
}

impl Grade {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.input.puzzle.open()?;
        let notation = self.notation.for_puzzle(&solver)?;
        if let Some(moves) = &self.moves {
            // Whether the moves can be read does not depend on the board.
            Answer::read(&notation, &solver.puzzle().goal(), moves).map_err(retrotable::Error::from)?;
        }
        let report = Report::new(&self.input, &solver, self.moves.is_none() || self.strict);
        let printer = report.printer.clone();
        let may_search = solver.pace(None)? == Pace::Slow;
        // At a slow pace each board comes once and in order, as a line of the file and a count of faults need.
        let pace = if may_search || self.strict || self.answers.is_some() { Pace::Slow } else { Pace::Quick };
        let answers = Answers::new(self.moves, self.answers.as_deref())?;
        let grader = Arc::new(Grader { solver, notation, answers, report, not_right: 0.into(), too_hard: 0.into() });

        let shared = grader.clone();
        self.input.stream(&grader.solver, &printer, pace, move |batch, out| {
            each_board(batch, may_search, out, |index, out| shared.grade(batch, index, out))
        })?;
        grader.conclude(self.strict)
    }
}

impl Grader {
    fn grade(&self, batch: &Batch, index: usize, out: &mut Vec<u8>) -> retrotable::Result<()> {
        let text = self.answers.next(batch, index)?;
        let answer = match Answer::read(&self.notation, &batch.boards.board(index), &text) {
            Ok(answer) => answer,
            Err(cause) => {
                self.not_right.fetch_add(1, Relaxed);
                self.report.unreadable(batch, index, &cause, out);
                return Ok(());
            }
        };
        let (solver, board) = aimed(&self.solver, batch, index)?;
        let judgement = solver.judge(&board, &answer)?;
        if judgement.verdict != Verdict::Right {
            self.not_right.fetch_add(1, Relaxed);
        }
        if judgement.grade.is_err() {
            self.too_hard.fetch_add(1, Relaxed);
        }
        self.report.judged(batch, index, &answer, &judgement, out);
        Ok(())
    }

    fn conclude(&self, is_strict: bool) -> anyhow::Result<()> {
        let mismatch = self.answers.mismatch();
        if !is_strict {
            if let Some(mismatch) = mismatch {
                bail!(Usage(mismatch));
            }
            return timeouts(self.too_hard.load(Relaxed));
        }
        match (mismatch, self.not_right.load(Relaxed)) {
            (Some(mismatch), _) => bail!(Rejected(mismatch)),
            (None, 0) => Ok(()),
            (None, 1) => bail!(Rejected("1 answer is not shown to be right".into())),
            (None, count) => bail!(Rejected(format!("{count} answers are not shown to be right"))),
        }
    }
}
