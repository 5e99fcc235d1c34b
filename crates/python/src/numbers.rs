//! Arguments that are numbers. Whatever is wrong with one, the error is an `InputError` that names it.

use std::num::NonZero;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyRange, PyString};
use retrotable::{Pool, Puzzle};

use crate::error::{input_error, is_bad_value};
use crate::signals::for_each_item;
use crate::{Value, arrays};

/// `None` if the value is no whole number that a `T` holds.
fn try_whole<T: TryFrom<u64>>(value: &Value) -> PyResult<Option<T>> {
    if !value.is_instance_of::<PyInt>() && arrays::first_masked(value)?.is_some() {
        return Ok(None);
    }
    match value.extract::<u64>() {
        Ok(number) => Ok(T::try_from(number).ok()),
        Err(error) if is_bad_value(value.py(), &error) => Ok(None),
        Err(error) => Err(error),
    }
}

/// `T` is unsigned.
fn whole<T: TryFrom<u64>>(value: &Value, name: &str) -> PyResult<T> {
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    try_whole(value)?.ok_or_else(|| input_error(format!("{name} is a whole number from 0 to {most}")))
}

fn optional<T: TryFrom<u64>>(value: &Value, name: &str) -> PyResult<Option<T>> {
    if value.is_none() { Ok(None) } else { whole(value, name).map(Some) }
}

pub fn count(value: &Value) -> PyResult<usize> {
    whole(value, "count")
}

pub fn limit(value: &Value) -> PyResult<usize> {
    whole(value, "limit")
}

pub fn effort(value: &Value) -> PyResult<u16> {
    try_whole(value)?
        .filter(|&effort| effort > 0)
        .ok_or_else(|| input_error("effort is a whole number from 1 to 65535"))
}

pub fn seed(value: &Value) -> PyResult<Option<u64>> {
    optional(value, "seed")
}

pub fn walk(value: &Value) -> PyResult<Option<u32>> {
    optional(value, "walk")
}

pub fn depth(value: &Value) -> PyResult<Option<u16>> {
    optional(value, "depth")
}

pub fn memory(value: &Value) -> PyResult<Option<u64>> {
    optional(value, "memory")
}

/// 0 leaves the choice to the library.
pub fn threads(value: &Value) -> PyResult<Option<NonZero<usize>>> {
    Ok(optional(value, "threads")?.and_then(NonZero::new))
}

/// Moves, as the numbers of a `path`.
pub fn moves(puzzle: &Puzzle, moves: &Value) -> PyResult<Vec<u16>> {
    let (highest, expected) = match puzzle.blanks() {
        1 => (u8::MAX.into(), "the number of a cell, from 0"),
        _ => (u16::MAX, "a number, as `path` gives them"),
    };
    let mut numbers = Vec::new();
    for_each_item(moves, "moves", |index, item| {
        let number: Option<u16> = try_whole(item)?;
        let wrong = || input_error(format!("move {index}: a move is {expected}"));
        numbers.push(number.filter(|&number| number <= highest).ok_or_else(wrong)?);
        Ok(())
    })?;
    Ok(numbers)
}

fn bad_time_limit() -> PyErr {
    input_error("time_limit is a number of seconds")
}

pub fn seconds(value: &Value) -> PyResult<Option<f64>> {
    value.extract().map_err(|error| if is_bad_value(value.py(), &error) { bad_time_limit() } else { error })
}

/// 0 is no limit.
pub fn time_limit(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let limit = seconds.filter(|&seconds| seconds != 0.0).map(Duration::try_from_secs_f64);
    limit.transpose().map_err(|_| bad_time_limit())
}

/// A distance, the least and the most, or "max".
pub fn distances(value: &Value) -> PyResult<Option<Pool>> {
    let wrong = || {
        input_error(
            "distance is a whole number from 0 to 65535, 'max', or (low, high) with both included; high may be None",
        )
    };
    if value.is_none() {
        return Ok(None);
    }
    if let Ok(word) = value.cast::<PyString>() {
        return if word == "max" { Ok(Some(Pool::Farthest)) } else { Err(wrong()) };
    }
    if let Some(moves) = try_whole(value)? {
        return Ok(Some(Pool::Distances(moves..=moves)));
    }
    // A range leaves out its end, so it would not mean what it seems to.
    if value.is_instance_of::<PyRange>() {
        return Err(wrong());
    }
    let [low, high]: [Value; 2] =
        value.extract().map_err(|error| if is_bad_value(value.py(), &error) { wrong() } else { error })?;
    let low = try_whole(&low)?.ok_or_else(wrong)?;
    let high = if high.is_none() { u16::MAX } else { try_whole(&high)?.ok_or_else(wrong)? };
    Ok(Some(Pool::Distances(low..=high)))
}
