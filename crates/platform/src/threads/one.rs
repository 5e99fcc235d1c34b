//! The same names without the feature `threads`: everything runs on the calling thread.

#![allow(missing_docs, reason = "documented with the feature")]

use std::io;
use std::sync::mpsc;
use std::time::Duration;

pub const EXIST: bool = false;

pub fn available() -> usize {
    1
}

pub fn in_pool<T: Send>(_: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    Ok(work())
}

pub fn pool_size() -> usize {
    1
}

pub fn on_each(work: impl Fn() + Sync) {
    work();
}

pub fn with_helpers(_: usize, work: impl Fn() + Sync) {
    work();
}

pub fn map<Item: Send, Scratch, T: Send>(
    items: Vec<Item>,
    scratch: impl Fn() -> Scratch + Send + Sync,
    work: impl Fn(&mut Scratch, Item) -> T + Send + Sync,
) -> Vec<T> {
    super::map_if(false, items, scratch, work)
}

pub fn process_id() -> u32 {
    1
}

pub fn detach(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    work();
    Ok(())
}

pub fn watched<Message: Send, T: Send>(
    _: Duration,
    work: impl FnOnce(&(dyn Fn(Message) + Sync)) -> T + Send,
    mut watch: impl FnMut(Option<Message>),
) -> io::Result<T> {
    let (sender, messages) = mpsc::channel();
    let outcome = work(&|message| _ = sender.send(message));
    for message in messages.try_iter() {
        watch(Some(message));
    }
    Ok(outcome)
}
