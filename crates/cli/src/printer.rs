//! Starts each line of a command's output, and knows its columns.

use std::borrow::Cow;
use std::sync::{Arc, Once, OnceLock};

use retrotable::{Batch, Error, Piece, Puzzle, Result, printable};
use retrotable_render::GOALS_SHOWN;

use crate::output::{note, print};
use crate::record::{Format, Record};

/// Writes the records of one command.
#[derive(Clone)]
pub struct Printer {
    puzzle: Puzzle,
    pub format: Format,
    /// Those after the board.
    columns: &'static str,
    /// Whether CSV ends in a column for the bound of a board that ran out of time.
    has_bounds: bool,
    /// Whether an empty line follows each board's lines.
    has_groups: bool,
    /// Whether a board can go into CSV or JSON just as it is.
    tame_labels: bool,
    unsolvable: String,
    /// Set when the header goes out.
    given: Arc<OnceLock<Given>>,
    ids_by_default: bool,
}

/// What comes with the boards.
#[derive(Clone, Copy, PartialEq)]
struct Given {
    ids: bool,
    goals: bool,
}

impl Printer {
    /// `columns` are those after the board. The header waits until it is known what comes with the boards.
    pub fn new(puzzle: &Puzzle, format: Format, ids: bool, columns: &'static str) -> Self {
        let goal = puzzle.text(puzzle.goal().pieces());
        Self {
            puzzle: puzzle.clone(),
            format,
            columns,
            has_bounds: false,
            has_groups: false,
            tame_labels: goal.chars().all(|c| c.is_alphanumeric() || " *._".contains(c)),
            unsolvable: unsolvable(puzzle),
            given: Arc::default(),
            ids_by_default: ids,
        }
    }

    /// The same for boards that are not read, and so it prints the header at once.
    pub fn start(puzzle: &Puzzle, format: Format, columns: &'static str) -> Result<Self> {
        let printer = Self::new(puzzle, format, false, columns);
        printer.print_header()?;
        Ok(printer)
    }

    pub fn with_bounds(self, wanted: bool) -> Self {
        Self { has_bounds: wanted && self.format == Format::Csv, ..self }
    }

    pub fn with_groups(self, wanted: bool) -> Self {
        Self { has_groups: wanted && self.format == Format::Plain, ..self }
    }

    /// Ends the lines of one board.
    pub fn end_group(&self, out: &mut Vec<u8>) {
        if self.has_groups {
            out.push(b'\n');
        }
    }

    /// Prints the header, if no batch has brought it out.
    pub fn print_header(&self) -> Result<()> {
        let mut header = Vec::new();
        if self.given.get().is_none() {
            self.write_header(None, &mut header)?;
        }
        print(header)
    }

    /// Writes the header before the first batch, and refuses a later one that would need other columns.
    pub fn write_header(&self, batch: Option<&Batch>, out: &mut Vec<u8>) -> Result<()> {
        if self.format != Format::Csv {
            return Ok(());
        }
        let ids = batch.map_or(self.ids_by_default, |batch| batch.id(0).is_some());
        let given = Given { ids, goals: batch.is_some_and(|batch| batch.goals().is_some()) };
        let first = self.given.get_or_init(|| {
            let names =
                [("id", ids), ("board", true), ("goal", given.goals), (self.columns, true), ("bound", self.has_bounds)];
            let names: Vec<&str> =
                names.into_iter().filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect();
            out.extend_from_slice(names.join(",").as_bytes());
            out.push(b'\n');
            given
        });
        if *first != given {
            return Err(Error::Unsuitable("for CSV, all inputs must agree on having ids and goals".into()));
        }
        Ok(())
    }

    /// Starts the line for one board of a batch. Plain output leaves the board itself out.
    #[inline]
    pub fn record<'a>(&self, batch: &Batch, index: usize, out: &'a mut Vec<u8>) -> Record<'a> {
        let mut record = self.record_of(batch.id(index), batch.boards.pieces(index), out);
        if let Some(goals) = batch.goals() {
            self.write_board("goal", goals.pieces(index), &mut record);
        }
        record
    }

    #[inline]
    pub fn record_of<'a>(&self, id: Option<&str>, board: &[Piece], out: &'a mut Vec<u8>) -> Record<'a> {
        let mut record = Record::new(self.format, self.has_bounds, out);
        if let Some(id) = id {
            record.text("id", id);
        }
        self.write_board("board", board, &mut record);
        record
    }

    #[inline]
    fn write_board(&self, name: &str, board: &[Piece], record: &mut Record) {
        match self.format {
            Format::Plain => {}
            _ if self.tame_labels => record.word(name, |out| self.puzzle.write_printable(board, out)),
            _ => record.text(name, &self.puzzle.text(board)),
        }
    }

    /// The line for a board that ran out of time.
    pub fn write_timeout(&self, batch: &Batch, index: usize, bound: u16, out: &mut Vec<u8>) {
        let mut record = self.record(batch, index, out);
        match self.format {
            Format::Plain => record.text("status", &format!("timeout: at least {bound} moves")),
            Format::Csv | Format::Jsonl => {
                record.timeout();
                if self.format == Format::Csv {
                    record.append(&",".repeat(self.columns.matches(',').count()));
                }
                record.bound(bound);
            }
        }
    }

    /// What a person is told about a board with no solution.
    pub fn unsolvable(&self, batch: &Batch, index: usize) -> Cow<'_, str> {
        let Some(goals) = batch.goals() else {
            self.point_to_twin();
            return self.unsolvable.as_str().into();
        };
        no_way_to(&self.puzzle.text(goals.pieces(index))).into()
    }

    /// Each of the two 8-puzzles solves exactly the boards that the other cannot.
    fn point_to_twin(&self) {
        const TWINS: [(&str, &str); 2] = [("eight", "123804765"), ("3x3", "123456780")];
        static TOLD: Once = Once::new();
        TOLD.call_once(|| {
            let own = (self.puzzle.name(), &*self.puzzle.text(self.puzzle.goal().pieces()));
            if let Some(at) = TWINS.iter().position(|&twin| twin == own) {
                let (name, goal) = TWINS[1 - at];
                note(format_args!("Tip: `{name}`, whose goal is {goal}, solves the boards that `{}` cannot.", own.0));
            }
        });
    }
}

fn unsolvable(puzzle: &Puzzle) -> String {
    let patterns = puzzle.goal_patterns();
    let mut goals: Vec<String> = patterns.iter().take(GOALS_SHOWN).map(|goal| puzzle.pattern_text(goal)).collect();
    if patterns.len() > GOALS_SHOWN {
        goals.push(format!("{} more", patterns.len() - GOALS_SHOWN));
    }
    no_way_to(&goals.join(" or "))
}

fn no_way_to(goal: &str) -> String {
    format!("unsolvable: no moves lead to the goal {}", printable(goal))
}
