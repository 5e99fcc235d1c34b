//! A judgement as a line of output.

use retrotable::{Answer, Batch, Distance, Grade, Judgement, MoveError, Solver, Verdict};

use crate::args::BoardArgs;
use crate::printer::Printer;
use crate::record::{Format, Record};

const COLUMNS: &str = "distance,legal,solves,played,remaining,wasted,first_mistake,first_illegal,verdict";

pub struct Report {
    pub printer: Printer,
    has_verdicts: bool,
}

impl Report {
    pub fn new(input: &BoardArgs, solver: &Solver, has_verdicts: bool) -> Self {
        let columns = if has_verdicts { COLUMNS } else { COLUMNS.trim_end_matches(",verdict") };
        Self { printer: input.printer(solver, columns), has_verdicts }
    }

    pub fn judged(&self, batch: &Batch, index: usize, answer: &Answer, judgement: &Judgement, out: &mut Vec<u8>) {
        let mut record = self.printer.record(batch, index, out);
        if self.printer.format == Format::Plain {
            let unsolvable = || format!("the board is {}", self.printer.unsolvable(batch, index));
            let words = match answer {
                Answer::Moves(_) => of_moves(judgement, unsolvable),
                Answer::Unsolvable | Answer::MinusOne => of_claim(judgement),
            };
            return record.text("grade", &words);
        }
        let grade = judgement.grade.ok();
        match grade {
            Some(grade) => record.distance(grade.start),
            None => record.timeout(),
        }
        record.flag("legal", judgement.illegal.is_none());
        record.flag("solves", judgement.solves);
        write_counts(judgement.played, grade, judgement.illegal, &mut record);
        if self.has_verdicts {
            record.text("verdict", judgement.verdict.name());
        }
        if let Err(bound) = judgement.grade {
            record.bound(bound);
        }
    }

    pub fn unreadable(&self, batch: &Batch, index: usize, cause: &MoveError, out: &mut Vec<u8>) {
        let mut record = self.printer.record(batch, index, out);
        if self.printer.format == Format::Plain {
            return record.text("grade", &format!("unreadable; {cause}"));
        }
        if self.printer.format == Format::Jsonl {
            record.text("status", "unreadable");
        }
        record.number("distance", None::<u8>);
        record.flag("legal", false);
        record.flag("solves", false);
        write_counts(0, None, None, &mut record);
        record.text("verdict", "unreadable");
    }
}

fn write_counts(played: usize, grade: Option<Grade>, illegal: Option<usize>, record: &mut Record) {
    record.number("played", Some(played));
    record.number("remaining", grade.and_then(|grade| grade.end.moves()));
    record.number("wasted", grade.map(|grade| grade.wasted));
    record.number("first_mistake", grade.and_then(|grade| grade.first_mistake).map(|index| index + 1));
    record.number("first_illegal", illegal.map(|index| index + 1));
}

fn of_claim(judgement: &Judgement) -> String {
    match (judgement.verdict, judgement.grade.map(|grade| grade.start)) {
        (_, Ok(Distance::Moves(moves))) => format!("false claim; it can be solved, shortest {moves}"),
        (_, Ok(Distance::Beyond)) => "true claim; there is no solution within the depth".into(),
        (_, Ok(Distance::Unsolvable)) => "true claim; there is no solution".into(),
        (Verdict::FalseClaim, Err(bound)) => format!("false claim; it can be solved, shortest at least {bound}"),
        (_, Err(bound)) => format!("timeout: at least {bound} moves"),
    }
}

fn of_moves(judgement: &Judgement, unsolvable: impl Fn() -> String) -> String {
    let legality = judgement.illegal.map_or("legal".into(), |index| format!("move {} is illegal", index + 1));
    let grade = match judgement.grade {
        Ok(grade) => grade,
        Err(bound) => {
            let outcome = if judgement.solves { "solved" } else { "not solved" };
            return format!("{legality}; {outcome}; {} played; timeout: at least {bound} moves", judgement.played);
        }
    };
    let Some((shortest, left)) = grade.start.moves().zip(grade.end.moves()) else {
        return format!("{legality}; {}", unsolvable());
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
