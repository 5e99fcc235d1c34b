//! Which keys a definition may have, and which go together.

use super::entry::Entry;
use super::error::{DefinitionError, Result};

pub(super) const KEYS: [&str; 12] =
    ["name", "goal", "pieces", "blank", "moves", "edges", "wrap", "walls", "push", "swap", "turns", "depth"];

/// What people reach for that no puzzle here can have, by the starts of the keys that they try.
const LEFT_OUT: [(&[&str], &str); 3] = [
    (
        &["capture", "jump", "remove", "peg"],
        "captures are not supported, since every move must be one that can be undone",
    ),
    (&["direct", "one_way", "one-way", "oneway", "gravity", "irrevers"], "every move must be one that can be undone"),
    (&["block", "shape", "size", "rigid", "car", "vehicle"], "pieces larger than a cell are not supported"),
];

/// A key, one that it cannot stand with, and why.
const CLASHES: [(&str, &str, &str); 14] = [
    ("edges", "moves", "give `moves` or `edges`, not both"),
    ("blank", "turns", "turns move every piece, so there is no blank"),
    ("moves", "turns", "give `moves` or `[turns]`, not both"),
    ("edges", "turns", "give `edges` or `[turns]`, not both"),
    ("swap", "turns", "give `swap` or `[turns]`, not both; a turn can be a swap"),
    ("push", "turns", "turns move every piece, so there is no blank to push towards"),
    ("wrap", "turns", "this shapes `moves`, and turns name their own cells"),
    ("walls", "turns", "this shapes `moves`, and turns name their own cells"),
    ("swap", "blank", "`swap` stands in place of `blank`; give one of the two"),
    ("push", "swap", "a push needs a blank, and with `swap` there is none"),
    ("push", "wrap", "a line that wraps has no end to push from"),
    ("push", "edges", "a push needs straight lines, so give `moves` in place of `edges`"),
    ("wrap", "edges", "this shapes `moves`; with `edges`, list the pairs that wrap"),
    ("walls", "edges", "this shapes `moves`; with `edges`, leave the pairs out"),
];

/// The keys of one definition. A switch that is off counts as left out.
pub(super) struct Keys<'a>(Vec<Entry<'a>>);

impl<'a> Keys<'a> {
    pub fn new(entries: Vec<Entry<'a>>) -> Result<Self> {
        let mut keys = Self(Vec::new());
        for entry in entries {
            if !KEYS.contains(&entry.key) {
                return Err(unknown(entry));
            }
            if !["push", "swap"].contains(&entry.key) || entry.switch()? {
                keys.0.push(entry);
            }
        }
        for (key, other, why) in CLASHES {
            if let Some(entry) = keys.get(key).filter(|_| keys.has(other)) {
                return Err(entry.error(why));
            }
        }
        Ok(keys)
    }

    pub fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.0.iter().copied().find(|entry| entry.key == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// `otherwise` says what else would do.
    pub fn need(&self, key: &str, otherwise: &str) -> Result<Entry<'a>> {
        self.get(key).ok_or_else(|| DefinitionError::of_whole(format!("the key `{key}`{otherwise} is missing")))
    }
}

fn unknown(entry: Entry) -> DefinitionError {
    let key = entry.key.to_ascii_lowercase();
    match LEFT_OUT.iter().find(|(starts, _)| starts.iter().any(|start| key.starts_with(start))) {
        Some((_, why)) => entry.error(format!("unknown key; {why}")),
        None => entry.error(format!("unknown key; the keys are {}", KEYS.join(", "))),
    }
}
