//! Failures as the package's exceptions.

use retrotable_binding::{Failure, Kind};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../dist/error.js")]
extern "C" {
    type RetrotableError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str, line: Option<f64>) -> RetrotableError;
}

pub struct Thrown(Failure);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Into<Failure>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(failure): Thrown) -> Self {
        let kind = match failure.kind {
            Kind::Input => "input",
            Kind::Table => "table",
            Kind::TimeLimit => "time_limit",
            Kind::Interrupted => "interrupted",
            Kind::Other => "other",
        };
        RetrotableError::new(kind, &failure.message, failure.line.map(|line| line as f64)).into()
    }
}
