//! Boards past any table: the whole process on all threads.

use crate::timing::{Lab, heading, race, time};

pub fn run(lab: &Lab) {
    heading("100 random boards | First use | Later | `build --patterns large` | With large patterns");
    for name in ["4x4", "3x5"] {
        let solver = lab.open(name);
        lab.write("in", &solver, &solver.sample(100, 1).unwrap());
        let query = || lab.process(&format!("query {name} @in"));
        let first = query()();
        let [later] = race(3, [query()]);
        let build = lab.process(&format!("build {name} --patterns large"))();
        let [large] = race(3, [query()]);
        println!("| `{name}` | {} | {} | {} | {} |", time(first), time(later), time(build), time(large));
        lab.process("clear-cache")();
    }
}
