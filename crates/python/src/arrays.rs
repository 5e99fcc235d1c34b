//! NumPy's arrays, in and out.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::Value;
use crate::error::blame_input;

pub type Array<'py> = Bound<'py, PyUntypedArray>;
pub type Rows<'py, T = u8> = Bound<'py, PyArray2<T>>;
pub type Column<'py, T> = Bound<'py, PyArray1<T>>;
pub type Distances<'py> = Column<'py, i32>;

/// Runs an expression with `$codes` standing for the integers of an array, in place and whatever their type.
macro_rules! with_codes {
    ($array:expr, $codes:ident => $body:expr) => {
        with_codes!($array, $codes => $body; u8 i64 i32 i8 i16 u16 u32 u64)
    };
    ($array:expr, $codes:ident => $body:expr; $($integer:ty)*) => {
        $(if let Ok(array) = $array.cast::<numpy::PyArrayDyn<$integer>>() {
            let view = array.try_readonly()?;
            let $codes = view.as_slice()?;
            $body
        } else)* {
            let found = $array.dtype().str()?;
            let found = found.to_string_lossy();
            Err($crate::error::input_error(format!("codes are integers from 0 to 255, and these are {found}")))
        }
    };
}
pub(crate) use with_codes;

/// Comes before any use of the `numpy` crate, which panics if Ctrl-C stops it from loading NumPy.
fn load(py: Python) -> PyResult<()> {
    // No lock, which a fork during the import would leave taken.
    static LOADED: AtomicBool = AtomicBool::new(false);
    if !LOADED.load(Relaxed) {
        py.import("numpy")?;
        py.check_signals()?;
        // The crate's first use runs Python code, and now no Ctrl-C is due.
        numpy::dtype::<u8>(py);
        LOADED.store(true, Relaxed);
    }
    Ok(())
}

/// Whether the value is an array, or can turn itself into one.
pub fn is_array_like(value: &Value) -> PyResult<bool> {
    load(value.py())?;
    Ok(value.is_instance_of::<PyUntypedArray>() || value.hasattr("__array__")?)
}

/// The value as an array, with its mask if it has one.
pub fn array<'py>(value: &Value<'py>) -> PyResult<Array<'py>> {
    let py = value.py();
    load(py)?;
    if let Ok(array) = value.cast::<PyUntypedArray>() {
        return Ok(array.clone());
    }
    let converted = py.import("numpy")?.call_method1("asanyarray", (value,));
    Ok(converted.map_err(|error| blame_input(py, "this is no array of codes", error))?.cast_into()?)
}

/// An array whose integers lie in reading order.
pub fn contiguous(array: Array) -> PyResult<Array> {
    let is_native = array.dtype().is_native_byteorder() != Some(false);
    if array.is_c_contiguous() && array.is_aligned() && is_native {
        return Ok(array);
    }
    let dtype =
        if is_native { array.dtype().into_any() } else { array.dtype().call_method1("newbyteorder", ("=",))? };
    Ok(array.call_method1("astype", (dtype, "C"))?.cast_into()?)
}

/// If the value is a masked array, the place in reading order of the first item that is masked.
pub fn first_masked(value: &Value) -> PyResult<Option<usize>> {
    let py = value.py();
    load(py)?;
    if value.is_exact_instance_of::<PyUntypedArray>() {
        return Ok(None);
    }
    // Records are no codes anyway, and their masks are records too.
    if !value.cast::<PyUntypedArray>().is_ok_and(|array| !array.dtype().has_fields()) {
        return Ok(None);
    }
    let masked_arrays = py.import("numpy.ma")?;
    if !masked_arrays.call_method1("is_masked", (value,))?.is_truthy()? {
        return Ok(None);
    }
    masked_arrays.call_method1("getmaskarray", (value,))?.call_method0("argmax")?.extract().map(Some)
}

/// An array with an item for each board.
pub fn column<T: Element>(py: Python<'_>, items: Vec<T>) -> PyResult<Column<'_, T>> {
    load(py)?;
    Ok(PyArray1::from_vec(py, items))
}

/// An array with a row for each board.
pub fn rows<T: Element>(py: Python<'_>, shape: [usize; 2], items: Vec<T>) -> PyResult<Rows<'_, T>> {
    column(py, items)?.reshape(shape)
}

/// Rows of zeros. If there is no room for them, a `MemoryError`.
pub fn zeros<T: Element>(py: Python<'_>, shape: [usize; 2]) -> PyResult<Rows<'_, T>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    load(py)?;
    let zeros = ZEROS.import(py, "numpy", "zeros")?;
    Ok(zeros.call1((shape, numpy::dtype::<T>(py)))?.cast_into()?)
}
