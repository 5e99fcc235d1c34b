//! Work that is done on any thread, and consumed in order.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// State that threads use one after another, in the order of their numbered items, until one of them ends the work.
pub struct Turns<State> {
    queue: Mutex<Queue<State>>,
    moved_on: Condvar,
    ended: Condvar,
}

struct Queue<State> {
    /// The item whose turn it is, unless the work has ended.
    due: Option<u64>,
    state: State,
}

/// One item's use of the state. When it is dropped, the next item is due.
pub struct Turn<'a, State> {
    turns: &'a Turns<State>,
    queue: MutexGuard<'a, Queue<State>>,
}

impl<State> Turns<State> {
    /// With item 0 due.
    pub fn new(state: State) -> Self {
        Self { queue: Mutex::new(Queue { due: Some(0), state }), moved_on: Condvar::new(), ended: Condvar::new() }
    }

    /// Waits for an item's turn. `None` if the work has ended.
    pub fn wait_for(&self, item: u64) -> Option<Turn<'_, State>> {
        let is_early = |queue: &mut Queue<State>| queue.due.is_some_and(|due| due != item);
        let queue = self.moved_on.wait_while(self.lock(), is_early).unwrap_or_else(PoisonError::into_inner);
        queue.due.is_some().then(|| Turn { turns: self, queue })
    }

    /// Waits until the work has ended, and then uses the state.
    pub fn after_the_end<T>(&self, conclude: impl FnOnce(&mut State) -> T) -> T {
        let is_running = |queue: &mut Queue<State>| queue.due.is_some();
        conclude(&mut self.ended.wait_while(self.lock(), is_running).unwrap_or_else(PoisonError::into_inner).state)
    }

    /// Runs one thread's share. If that panics, the work ends, so that no other thread waits for its turn.
    pub fn take_part(&self, share: impl FnOnce()) {
        struct Alarm<'a, State>(&'a Turns<State>);

        impl<State> Drop for Alarm<'_, State> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    Turn { turns: self.0, queue: self.0.lock() }.end();
                }
            }
        }

        let _alarm = Alarm(self);
        share();
    }

    fn lock(&self) -> MutexGuard<'_, Queue<State>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<State> Turn<'_, State> {
    /// The state.
    pub fn state(&mut self) -> &mut State {
        &mut self.queue.state
    }

    /// Ends the work: no later item gets a turn.
    pub fn end(mut self) {
        self.queue.due = None;
    }
}

impl<State> Drop for Turn<'_, State> {
    fn drop(&mut self) {
        self.queue.due = self.queue.due.filter(|_| !std::thread::panicking()).map(|due| due + 1);
        self.turns.moved_on.notify_all();
        if self.queue.due.is_none() {
            self.turns.ended.notify_all();
        }
    }
}

/// Produces `count` items on the pool's threads, each thread into its own scratch space, and consumes them in order.
/// The first error ends the work.
pub fn in_order<Scratch: Default, Error: Send>(
    count: usize,
    produce: impl Fn(usize, &mut Scratch) -> Result<(), Error> + Sync,
    consume: impl FnMut(&mut Scratch) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let next = AtomicU64::new(0);
    let turns = Turns::new((consume, Ok(())));
    let share = || {
        let mut scratch = Scratch::default();
        while let item = next.fetch_add(1, Relaxed)
            && item < count as u64
        {
            let produced = produce(item as usize, &mut scratch);
            let Some(mut turn) = turns.wait_for(item) else { return };
            let (consume, outcome) = turn.state();
            *outcome = produced.and_then(|()| consume(&mut scratch));
            if outcome.is_err() {
                return turn.end();
            }
        }
    };
    if count > 1 {
        super::on_each(|| turns.take_part(share));
    } else {
        share();
    }
    let (_, outcome) = turns.queue.into_inner().unwrap_or_else(PoisonError::into_inner).state;
    outcome
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::super::in_pool;
    use super::*;

    /// The items that were consumed. `produce` and `consume` may fail or panic.
    fn run(produce: fn(usize) -> Result<(), usize>, consume: fn(usize)) -> (Vec<usize>, Option<Result<(), usize>>) {
        let mut consumed = Vec::new();
        let produce = |item, scratch: &mut usize| produce(item).map(|()| *scratch = item);
        let consume = |item: &mut usize| {
            consume(*item);
            consumed.push(*item);
            Ok(())
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| in_pool(4, || in_order(100, produce, consume)).unwrap()));
        (consumed, outcome.ok())
    }

    #[test]
    fn items_are_consumed_in_order_up_to_the_first_error() {
        assert_eq!(run(|_| Ok(()), drop), ((0..100).collect(), Some(Ok(()))));
        assert_eq!(run(|item| if item < 40 { Ok(()) } else { Err(item) }, drop), ((0..40).collect(), Some(Err(40))));
    }

    #[test]
    fn a_panic_leaves_no_thread_waiting() {
        assert_eq!(run(|item| if item == 40 { panic!("in produce") } else { Ok(()) }, drop).1, None);
        assert_eq!(run(|_| Ok(()), |item| assert_ne!(item, 40)), ((0..40).collect(), None));
    }
}
