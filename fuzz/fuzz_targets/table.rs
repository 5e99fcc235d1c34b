//! No file makes a table panic or hang, even with its checksums repaired.

#![no_main]

#[path = "../../crates/retrotable/tests/library/reseal.rs"]
mod reseal;

use retrotable_query::{Layout, Table, sample_solvable};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut file = data.to_vec();
    reseal::reseal(&mut file);
    let Ok(table) = Table::from_bytes("fuzzed", file) else { return };
    let count = table.puzzle().solvable_boards().map_or(20, |boards| boards.min(20) as usize);
    let goal = table.puzzle().goal();
    let boards = sample_solvable(table.puzzle(), count, 0).unwrap_or_else(|_| goal.as_batch().clone());
    let answers = || {
        let listed = table.scan(0..=u16::MAX).and_then(|mut batches| batches.try_for_each(|batch| batch.map(drop)));
        table.solutions(&boards).and(table.sample(0..=0, 1, 0)).and(listed)
    };
    // Lookups take another path once every block has been checked.
    let before = answers();
    let proof = table.verify();
    let after = answers();
    assert!(proof.is_err() || table.layout() == Layout::Pattern || (before.is_ok() && after.is_ok()));
});
