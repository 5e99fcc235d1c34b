//! The caller's memory. A pointer is only used through one of these types, which only C can make, and which stand for
//! the contract at the top of the header. What is left to get right is each length.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use retrotable_binding::Failure;

use crate::status::{Refusal, Result, Status};

/// Items to read.
#[repr(transparent)]
pub struct In<T>(*const T);

/// Room to write items, which may hold anything so far.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// Text that ends with a zero.
#[repr(transparent)]
pub struct Text(*const c_char);

/// Whether there are any items.
fn check<T>(start: *const T, count: usize) -> Result<bool> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::input("a count is larger than any memory").into());
    }
    if count > 0 && (start.is_null() || !start.is_aligned()) {
        return Err(Failure::input("a pointer is null, or not aligned").into());
    }
    Ok(count > 0)
}

fn check_room(capacity: usize, needed: usize) -> Result<()> {
    if needed <= capacity {
        return Ok(());
    }
    let message = format!("the capacity is {capacity}, and the answer needs {needed}");
    Err(Refusal { status: Status::NoRoom, message })
}

impl<T> In<T> {
    /// `count` must be what the header says of this parameter.
    pub fn items(&self, count: usize) -> Result<&[T]> {
        if !check(self.0, count)? {
            return Ok(&[]);
        }
        // SAFETY: by the contract, so many items are there, and stay as they are during the call.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

impl<T> Out<T> {
    /// `count` must be what the header says of this parameter. Nothing may be read of the caller's from here on, since
    /// the two may overlap.
    pub fn room(&mut self, count: usize) -> Result<&mut [MaybeUninit<T>]> {
        if !check(self.0, count)? {
            return Ok(&mut []);
        }
        // SAFETY: by the contract, there is room for so many items, and no other thread uses it during the call.
        Ok(unsafe { std::slice::from_raw_parts_mut(self.0.cast(), count) })
    }

    pub fn set(mut self, value: T) -> Result<()> {
        self.room(1)?[0].write(value);
        Ok(())
    }

    pub fn fill(mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        for (place, item) in self.room(items.len())?.iter_mut().zip(items) {
            place.write(item);
        }
        Ok(())
    }

    /// Writes each list into a row of `capacity` items.
    pub fn fill_rows<Row: Iterator<Item = T>>(
        mut self,
        capacity: usize,
        rows: impl ExactSizeIterator<Item = Row>,
    ) -> Result<()> {
        let room = self.room(rows.len().saturating_mul(capacity))?;
        let mut longest = 0;
        for (index, row) in rows.enumerate() {
            let places = &mut room[index * capacity..][..capacity];
            for (at, item) in row.enumerate() {
                longest = longest.max(at + 1);
                if let Some(place) = places.get_mut(at) {
                    place.write(item);
                }
            }
        }
        check_room(capacity, longest)
    }
}

impl Out<c_char> {
    /// Writes text with a zero after it, or else empty text. `length` gets its bytes, unless it is null.
    pub fn fill_text(mut self, capacity: usize, length: Out<usize>, text: &str) -> Result<()> {
        if !length.0.is_null() {
            length.set(text.len())?;
        }
        let whole = if text.len() < capacity { text } else { "" };
        for (place, byte) in self.room(capacity)?.iter_mut().zip(whole.bytes().chain([0])) {
            place.write(byte as c_char);
        }
        check_room(capacity, text.len() + 1)
    }
}

impl Text {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn optional(&self) -> Result<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: by the contract, it ends with a zero, and stays as it is during the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        Ok(Some(text.to_str().map_err(|_| Failure::input("the text is not UTF-8"))?))
    }

    pub fn needed(&self) -> Result<&str> {
        Ok(self.optional()?.ok_or_else(|| Failure::input("the text is null"))?)
    }
}
