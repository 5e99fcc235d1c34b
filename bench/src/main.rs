//! Times retrotable beside its peers, and prints the tables of `docs/performance.md`.
//!
//! Whatever is compared runs turn by turn in one process, and each side's median counts.

mod bindings;
mod builds;
mod compact;
mod forms;
mod interfaces;
mod lookups;
mod peers;
mod reading;
mod search;
mod solving;
mod timing;
mod wider;

use timing::Lab;

type Section = fn(&Lab);

const SECTIONS: [(&str, Section); 10] = [
    ("lookups", lookups::run),
    ("reading", reading::run),
    ("forms", forms::run),
    ("solving", solving::run),
    ("builds", builds::run),
    ("compact", compact::run),
    ("wider", wider::run),
    ("search", search::run),
    ("interfaces", interfaces::run),
    ("bindings", bindings::run),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names = SECTIONS.map(|(name, _)| name);
    assert!(wanted.iter().all(|name| names.contains(&name.as_str())), "the sections are {names:?}");
    let lab = Lab::new();
    for (name, run) in SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| w == name)) {
        println!("\n## {name}");
        run(&lab);
    }
}
