use std::fmt::Write;

use bytesize::ByteSize;
use indicatif::HumanCount;
use retrotable::{Layout, Puzzle, Solver, Table, printable};
use retrotable_render::GOALS_SHOWN;
use serde_json::json;

use crate::args::{DepthArgs, PuzzleArgs};
use crate::output::print;
use crate::picture::{self, Frame};
use crate::record::make_json_printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  retrotable info knights\n  retrotable info deep.rtab --format json")]
pub struct Info {
    /// How to write it
    #[arg(long, value_enum, default_value = "plain", ignore_case = true)]
    format: InfoFormat,
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InfoFormat {
    Plain,
    #[value(alias = "jsonl")]
    Json,
    /// The histogram alone
    Csv,
}

impl Info {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.depth.apply(self.puzzle.open()?);
        let table = solver.table()?;
        let histogram = table.as_ref().map(|_| solver.histogram()).transpose()?;
        let found = table.as_deref().zip(histogram.as_deref());
        let text = match self.format {
            InfoFormat::Plain => plain(&solver, found)?,
            InfoFormat::Json => make_json_printable(&json(&solver, found).to_string()) + "\n",
            InfoFormat::Csv => csv(&solver.histogram()?),
        };
        Ok(print(text)?)
    }
}

fn csv(histogram: &[u64]) -> String {
    let mut text = String::from("distance,boards\n");
    for (distance, boards) in histogram.iter().enumerate() {
        text += &format!("{distance},{boards}\n");
    }
    text
}

fn json(solver: &Solver, found: Option<(&Table, &[u64])>) -> serde_json::Value {
    let puzzle = solver.puzzle();
    let (table, histogram) = found.unzip();
    let mut facts = json!({
        "puzzle": puzzle.name(),
        "goal": puzzle.text(puzzle.goal().pieces()),
        "depth": solver.depth(),
        "solvable": solvable_boards(puzzle, table).and_then(|boards| u64::try_from(boards).ok()),
        "states": histogram.map(|histogram| histogram.iter().sum::<u64>()),
        "histogram": histogram,
        "table": table.map(Table::name),
        "layout": table.map(|table| table.layout().to_string()),
        "entries": table.map(Table::entries),
        "size": table.map(Table::bytes),
    });
    for (key, value) in retrotable_render::geometry(puzzle).as_object().into_iter().flatten() {
        facts[key] = value.clone();
    }
    facts
}

fn plain(solver: &Solver, found: Option<(&Table, &[u64])>) -> Result<String, std::fmt::Error> {
    let puzzle = solver.puzzle();
    let mut out = String::new();
    writeln!(out, "puzzle    {}", printable(puzzle.name()))?;
    write_goals(puzzle, &mut out)?;
    writeln!(out, "solvable  {}", solvable(puzzle, found.map(|(table, _)| table)))?;
    let is_pattern = found.is_some_and(|(table, _)| table.layout() == Layout::Pattern);
    match solver.depth() {
        _ if is_pattern => writeln!(out, "holds     lower bounds that guide a search, not distances")?,
        Some(depth) => writeln!(out, "depth     {depth}")?,
        None => writeln!(out, "depth     none: every answer is exact")?,
    }
    let Some((table, histogram)) = found else {
        return Ok(out + "table     none: it would be too large, so answers come from a search\n");
    };
    writeln!(out, "table     {}, {}", printable(table.name()), table.layout())?;
    writeln!(out, "size      {}, {} entries", ByteSize(table.bytes()).display().si(), HumanCount(table.entries()))?;
    if is_pattern {
        return Ok(out);
    }
    writeln!(out, "states    {}\n", HumanCount(histogram.iter().sum()))?;
    Ok(out + &picture::bars(histogram))
}

fn write_goals(puzzle: &Puzzle, out: &mut String) -> std::fmt::Result {
    let goals = puzzle.goal_patterns();
    for (index, goal) in goals.iter().take(GOALS_SHOWN).enumerate() {
        let mut heading = if index == 0 { "goal" } else { "or" };
        for line in picture::board_lines(puzzle, &Frame::still("", goal.clone())) {
            writeln!(out, "{:9}{}", std::mem::take(&mut heading), line.trim_end())?;
        }
    }
    if goals.len() > GOALS_SHOWN {
        writeln!(out, "or        {} more", goals.len() - GOALS_SHOWN)?;
    }
    Ok(())
}

/// By a theorem, or else by a table that holds them all.
fn solvable_boards(puzzle: &Puzzle, table: Option<&Table>) -> Option<u128> {
    let complete = table.filter(|table| table.depth().is_none() && table.layout() != Layout::Pattern);
    let counted = complete.map(|table| table.histogram().iter().sum::<u64>().into());
    puzzle.solvable_boards().or(counted)
}

fn solvable(puzzle: &Puzzle, table: Option<&Table>) -> String {
    match solvable_boards(puzzle, table) {
        Some(boards) => {
            let number =
                u64::try_from(boards).map_or_else(|_| boards.to_string(), |boards| HumanCount(boards).to_string());
            format!("{number} boards")
        }
        None if puzzle.knows_solvable_boards() => "2^128 or more boards".into(),
        None => "unknown: only a complete table would tell".into(),
    }
}
