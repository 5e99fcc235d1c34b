//! How a call ends. No panic gets past here.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use retrotable_binding::{Failure, Kind};

/// How a call ended. Unless it is `RETROTABLE_STATUS_OK`, `retrotable_message` says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Status {
    /// It did what was asked.
    Ok = 0,
    /// A board, a move, a definition or a request is wrong, or a pointer is null.
    BadInput = 1,
    /// A table is missing, damaged, changed or too new.
    BadTable = 2,
    /// A search ran past the time limit.
    TimeLimit = 3,
    /// A buffer is too small. The lengths, counts and distances have been written, and tell what it takes.
    NoRoom = 4,
    /// Something else failed, such as a full disk.
    Failed = 5,
    /// There is a fault in retrotable itself. Close the solver.
    Panicked = 6,
}

pub struct Refusal {
    pub status: Status,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl<E: Into<Failure>> From<E> for Refusal {
    fn from(error: E) -> Self {
        let Failure { kind, message, .. } = error.into();
        let status = match kind {
            Kind::Input => Status::BadInput,
            Kind::Table => Status::BadTable,
            Kind::TimeLimit => Status::TimeLimit,
            Kind::Interrupted | Kind::Other => Status::Failed,
        };
        Self { status, message }
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why this thread's last call that failed did so. The text is good until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn call(work: impl FnOnce() -> Result<()>) -> Status {
    let refusal = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(refusal)) => refusal,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Refusal { status: Status::Panicked, message: format!("a fault in retrotable: {}", text.unwrap_or("?")) }
        }
    };
    // A thread that is ending has no message any more.
    let _ = MESSAGE.try_with(|message| message.replace(CString::new(refusal.message).unwrap_or_default()));
    refusal.status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(call(|| panic!("out of range")), Status::Panicked);
        assert_eq!(MESSAGE.take().to_str(), Ok("a fault in retrotable: out of range"));
    }
}
