//! Work on several threads.

mod turns;

std::cfg_select! {
    feature = "threads" => {
        mod many;
        pub use self::many::*;
    }
    _ => {
        mod one;
        pub use self::one::*;
    }
}

pub use self::turns::{Turn, Turns, in_order};

/// Like [`map`] if the work is worth sharing, and else on this thread.
pub fn map_if<Item: Send, Scratch, T: Send>(
    is_worth_sharing: bool,
    items: Vec<Item>,
    scratch: impl Fn() -> Scratch + Send + Sync,
    work: impl Fn(&mut Scratch, Item) -> T + Send + Sync,
) -> Vec<T> {
    if is_worth_sharing && EXIST {
        return map(items, scratch, work);
    }
    let mut scratch = scratch();
    items.into_iter().map(|item| work(&mut scratch, item)).collect()
}
