//! What retrotable needs of the machine. No other library of the project starts a thread, opens a file or reads the
//! time but through here, so all of them run where there are none, as in a browser.
//!
//! | Feature | Without it |
//! |---|---|
//! | `threads` | All work runs on the calling thread |
//! | `files` | There is no cache, tables are built in memory, and opening a file fails |
//! | `clock` | Time is counted in work done |

#[cfg(target_endian = "big")]
compile_error!("retrotable's vector code and tables are little-endian, and this target is not");

mod buffer;
pub mod clock;
pub mod cpu;
pub mod files;
pub mod memory;
pub mod threads;

pub use buffer::Buffer;
