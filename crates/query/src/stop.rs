use crate::error::QueryError;

/// Lets the caller end slow work. It is asked often, from any thread, whether to go on.
#[derive(Clone, Copy)]
pub struct GoOn<'a>(pub &'a (dyn Fn() -> bool + Sync));

impl GoOn<'_> {
    /// Never stops the work.
    pub const ALWAYS: Self = Self(&|| true);

    /// An error if the work is to end.
    pub fn ask(self) -> Result<(), QueryError> {
        if (self.0)() { Ok(()) } else { Err(QueryError::Interrupted) }
    }

    /// Asks only once in many steps of a quick loop.
    #[inline]
    pub fn ask_at(self, step: usize) -> Result<(), QueryError> {
        const STEPS: usize = 1 << 14;
        if step % STEPS == STEPS - 1 { self.ask() } else { Ok(()) }
    }
}
