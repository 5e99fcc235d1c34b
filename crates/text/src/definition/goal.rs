//! The keys `goal`, `pieces` and `blank`, which give the grid, the labels and the goals.

use std::collections::BTreeSet;

use retrotable_model::Piece;
use retrotable_model::rules::{Goal, MAX_GOALS, RulesFlaw};

use super::drawing::Drawing;
use super::entry::Entry;
use super::error::Result;
use super::keys::Keys;
use crate::labels::{ANY, is_hole};
use crate::parts::{Parts, PartsFlaw, number_in};

/// The goals, and parts that have a grid and labels and nothing else yet.
pub(super) fn read(keys: &Keys) -> Result<(Parts, Vec<Goal>)> {
    let goal = keys.need("goal", "")?;
    let Some(pieces) = keys.get("pieces") else {
        if goal.items().is_some() {
            return Err(
                goal.error("a list of goals needs `pieces`, an arrangement that gives the shape and the pieces")
            );
        }
        let drawing = Drawing::read(goal)?;
        let parts = parts_of(keys, goal, &drawing)?;
        let goals = vec![goal_of(&drawing, &parts, None)];
        return Ok((parts, goals));
    };

    let arrangement = Drawing::read(pieces)?;
    if arrangement.labels().any(|label| label == ANY) {
        return Err(pieces.error("`?` stands for any piece in a goal, so it cannot be a label here"));
    }
    let entries: Vec<Entry> = goal.items().map_or(vec![goal], Vec::from_iter);
    if !(1..=MAX_GOALS).contains(&entries.len()) {
        return Err(goal.error(PartsFlaw::Rules(RulesFlaw::GoalCount)));
    }
    let patterns: Vec<Drawing> = entries.iter().map(|&entry| pattern(entry, &arrangement)).collect::<Result<_>>()?;
    // One whole goal numbers the pieces, as it does without `pieces`, so that both ways make the same puzzle.
    let first = &patterns[0];
    let is_whole = first.labels().all(|label| label != ANY);
    let is_sole = patterns.iter().all(|other| other.labels().eq(first.labels()));
    let parts = parts_of(keys, pieces, if is_whole && is_sole { first } else { &arrangement })?;
    let goals = patterns.iter().map(|pattern| goal_of(pattern, &parts, Some(ANY))).collect();
    Ok((parts, goals))
}

/// A goal that some arrangement of the pieces matches.
fn pattern<'a>(entry: Entry<'a>, arrangement: &Drawing) -> Result<Drawing<'a>> {
    let pattern = Drawing::read(entry)?;
    if pattern.shape() != arrangement.shape() {
        return Err(entry.error("must have the same rows and holes as `pieces`"));
    }
    for label in pattern.labels().filter(|&label| label != ANY).collect::<BTreeSet<_>>() {
        let count = |drawing: &Drawing| drawing.labels().filter(|&other| other == label).count();
        let wanted = count(&pattern);
        let held = count(arrangement);
        if wanted > held {
            return Err(entry.error(format!("wants {wanted} of `{label}`, but `pieces` has {held}")));
        }
    }
    Ok(pattern)
}

fn goal_of(drawing: &Drawing, parts: &Parts, any: Option<&str>) -> Goal {
    let piece = |label| parts.labels.iter().position(|known| known == label).map(|piece| piece as Piece);
    drawing.labels().map(|label| piece(label).filter(|_| Some(label) != any)).collect()
}

fn parts_of(keys: &Keys, source: Entry, drawing: &Drawing) -> Result<Parts> {
    let blank = blank_label(keys, source, drawing)?;
    // The blank is piece 0.
    let mut labels = vec![blank.as_str()];
    let mut grid = Vec::new();
    for row in &drawing.rows {
        grid.push(row.iter().map(|&label| (!is_hole(label)).then(|| number_in(&mut labels, label))).collect());
    }
    if labels.len() > usize::from(Piece::MAX) + 1 {
        return Err(source.error(PartsFlaw::TooManyKinds));
    }
    let parts = Parts::bare(labels.into_iter().map(String::from).collect(), grid);
    parts.check_grid().map_err(|flaw| source.error(flaw))?;
    Ok(parts)
}

/// Empty where swaps or turns stand in place of a blank.
fn blank_label(keys: &Keys, source: Entry, drawing: &Drawing) -> Result<String> {
    if keys.has("swap") || keys.has("turns") {
        return Ok(String::new());
    }
    let blank = keys.need("blank", " (or `swap = true`, or `[turns]`)")?;
    let label = match blank.integer() {
        Some(number) => number.to_string(),
        None => blank.string()?.to_owned(),
    };
    if is_hole(&label) {
        return Err(blank.error("`#` is a hole, so it cannot be the blank"));
    }
    if !drawing.labels().any(|found| found == label) {
        let place = if source.key == "goal" { "the goal" } else { "`pieces`" };
        return Err(blank.error(format!("{place} has no cell labelled `{label}`")));
    }
    if drawing.labels().all(|found| found == label) {
        return Err(source.error("has nothing but blanks"));
    }
    Ok(label)
}
