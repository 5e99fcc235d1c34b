//! The methods of `Solver` with their docstrings, by topic.

mod batch;
mod board;
mod pictures;
mod sample;
mod tables;
