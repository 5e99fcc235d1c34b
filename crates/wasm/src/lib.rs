//! The WebAssembly under the npm package, in flat arrays of numbers. `js/src` gives it its types and defaults.
//!
//! It is built twice. A `Source` is a solver, or without the feature `solver` a table.

mod answers;
mod error;
mod rules;

std::cfg_select! {
    feature = "solver" => {
        mod solver;
        use retrotable::Solver as Inner;
    }
    _ => {
        mod table;
        use retrotable_query::Table as Inner;
    }
}

/// What answers questions about one puzzle.
#[wasm_bindgen::prelude::wasm_bindgen]
pub struct Source(Inner);
