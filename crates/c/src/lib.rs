//! The library for C, and for whatever calls C. `tests/header.rs` makes `include/retrotable.h` from these files.

mod answers;
mod memory;
mod opening;
mod rules;
mod status;
