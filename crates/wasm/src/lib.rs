//! The WebAssembly under the npm package, in flat arrays of numbers. `js/src` gives it its types and defaults.
//!
//! It is built twice. A `Source` is a solver, or without the feature `solver` a table.

mod answers;
mod error;
mod rules;
#[cfg(feature = "solver")]
mod solver;
#[cfg(not(feature = "solver"))]
mod table;

std::cfg_select! {
    feature = "solver" => {
        use retrotable::Solver as Inner;
    }
    _ => {
        use retrotable_query::Table as Inner;
    }
}

/// What answers questions about one puzzle.
#[wasm_bindgen::prelude::wasm_bindgen]
pub struct Source(Inner);
