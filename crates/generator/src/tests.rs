use retrotable_text::Puzzle;

use crate::{BuildError, Limits, Plan, check};

const LIMITS: Limits = Limits { memory: 1 << 30, bytes: None };

#[test]
fn only_sorted_tables_limit_the_goals() {
    let text = "name = 'any'\npieces = 'abcdefghijkl'\ngoal = 'a???????????'\nswap = true\nmoves = 'slide'";
    let puzzle = Puzzle::from_toml(text).unwrap();
    assert!(check(&puzzle, &Plan::Complete, LIMITS).is_ok());
    assert!(matches!(check(&puzzle, &Plan::Depth(1), LIMITS), Err(BuildError::TooManyGoals)));
}

#[test]
fn a_huge_table_that_nothing_bounds_is_refused() {
    let text = "name = 'ring'\ngoal = 'abcdefghijklmnopq...'\nblank = '.'\nmoves = 'slide'\nwrap = 'rows'";
    let puzzle = Puzzle::from_toml(text).unwrap();
    assert!(matches!(check(&puzzle, &Plan::Complete, LIMITS), Err(BuildError::TooLittleMemory { .. })));
}
