use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};

use crate::BuildError;

/// Produces `count` items on all threads, each thread into its own scratch space, and consumes them in order.
pub fn in_order<Scratch: Default>(
    count: usize,
    produce: impl Fn(usize, &mut Scratch) -> Result<(), BuildError> + Sync,
    consume: impl FnMut(&Scratch) -> Result<(), BuildError> + Send,
) -> Result<(), BuildError> {
    let (next, turn_changed) = (AtomicUsize::new(0), Condvar::new());
    // Whose turn it is, or why it is nobody's.
    let state = Mutex::new((Ok(0), consume));
    let work = || {
        let mut scratch = Scratch::default();
        while let index = next.fetch_add(1, Relaxed)
            && index < count
        {
            // After a panic, the threads that wait for this item's turn must still be let go.
            let produced = catch_unwind(AssertUnwindSafe(|| produce(index, &mut scratch))).unwrap_or_else(|panic| {
                state.lock().expect("no panic").0 = Err(BuildError::Interrupted);
                turn_changed.notify_all();
                resume_unwind(panic)
            });
            let waiting = |(turn, _): &mut (Result<usize, _>, _)| turn.as_ref().is_ok_and(|&turn| turn != index);
            let mut state = turn_changed.wait_while(state.lock().expect("no panic"), waiting).expect("no panic");
            let (Ok(_), consume) = &mut *state else { return };
            state.0 = produced.and_then(|()| consume(&scratch)).map(|()| index + 1);
            drop(state);
            turn_changed.notify_all();
        }
    };
    if count > 1 {
        drop(rayon::broadcast(|_| work()))
    } else {
        work()
    }
    state.into_inner().expect("no panic").0.map(drop)
}
