//! The fixtures are files of format 1, of the 2x3 sliding puzzle. They must open for good: never regenerate them.

use retrotable::{Boards, Distance, Fault, Layout, QueryError, Remedy, Table, TableError};

use crate::fixtures::{COMPACT, PATTERNS, WIDER};
use crate::naive::{Naive, SLIDE, arrangements, grid};
use crate::reseal::reseal;
use crate::{expected, parse_all};

const FIXTURES: [(Layout, &[u8]); 3] = [
    (Layout::Sorted, include_bytes!("../fixtures/sorted-1.rtab")),
    (Layout::Dense, include_bytes!("../fixtures/dense-1.rtab")),
    (Layout::Pattern, include_bytes!("../fixtures/pattern-1.rtab")),
];

fn open(bytes: &[u8]) -> Result<Table, TableError> {
    Table::from_bytes("t.rtab", bytes.to_vec())
}

fn every_board(table: &Table) -> Boards {
    let puzzle = table.puzzle();
    let mut labels = puzzle.text(puzzle.goal().pieces()).into_bytes();
    labels.sort_unstable();
    parse_all(puzzle, arrangements(&labels))
}

fn files_of_every_format() -> impl Iterator<Item = &'static [u8]> {
    FIXTURES.into_iter().map(|(_, bytes)| bytes).chain(files_of_format_2())
}

fn files_of_format_2() -> impl Iterator<Item = &'static [u8]> {
    WIDER.map(|(bytes, ..)| bytes).into_iter().chain(COMPACT.map(|(bytes, _)| bytes)).chain(PATTERNS)
}

fn flipped(bytes: &[u8], at: usize, bit: usize) -> Vec<u8> {
    [&bytes[..at], &[bytes[at] ^ 1 << bit], &bytes[at + 1..]].concat()
}

#[test]
fn files_of_format_1_open_whole() {
    let naive = Naive::search("123450", b'0', grid(2, 3, &SLIDE), u16::MAX);
    for (layout, bytes) in FIXTURES {
        let table = open(bytes).unwrap();
        assert_eq!(table.layout(), layout);
        table.verify().unwrap();
        if layout == Layout::Pattern {
            // It follows every piece, so its bounds are the distances.
            assert_eq!(table.histogram(), naive.histogram());
        } else {
            let boards = arrangements(b"012345");
            let wanted = boards.iter().map(|board| expected(naive.distance(board), table.depth()));
            assert!(table.distances(&every_board(&table)).unwrap().into_iter().eq(wanted));
        }
    }
}

#[test]
fn every_truncation_and_extension_is_refused_on_opening() {
    for bytes in files_of_every_format() {
        assert!((0..bytes.len()).all(|length| open(&bytes[..length]).is_err()));
        assert!(open(&[bytes, &[0]].concat()).is_err());
    }
}

#[test]
fn every_flipped_bit_is_found_before_it_is_used() {
    for bytes in files_of_every_format() {
        let boards = every_board(&open(bytes).unwrap());
        for (at, bit) in (0..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
            let error = match open(&flipped(bytes, at, bit)) {
                Ok(table) => {
                    assert!(matches!(table.distances(&boards), Err(QueryError::Table(_) | QueryError::PatternTable)));
                    table.check().unwrap_err()
                }
                Err(error) => error,
            };
            assert!(error.to_string().starts_with("t.rtab: "), "{error}");
            assert!(matches!(error.remedy(), Some(Remedy::Rebuild | Remedy::Upgrade)), "{error}");
        }
    }
}

#[test]
fn damage_far_into_a_large_table_spoils_no_answer() {
    for built_in in retrotable_data::ALL {
        let good = open(built_in.table).unwrap();
        let boards = good.sample(0..=15, 3000, 1).unwrap();
        let wanted = good.distances(&boards).unwrap();
        for at in (1..40).map(|step| built_in.table.len() / 40 * step) {
            let table = open(&flipped(built_in.table, at, 0)).unwrap();
            let answers: Vec<Option<Distance>> =
                (0..boards.len()).map(|at| table.distance(&boards.board(at)).ok()).collect();
            assert!(answers.iter().zip(&wanted).all(|(answer, wanted)| answer.is_none_or(|answer| answer == *wanted)));
            assert!(answers.iter().any(Option::is_some) && table.check().is_err());
        }
    }
}

#[test]
fn verify_refuses_wrong_answers_that_have_the_right_checksums() {
    for (layout, bytes) in FIXTURES {
        let good = open(bytes).unwrap();
        let mut refused = 0;
        let boards = every_board(&good);
        let header = 24 + usize::from(bytes[12]) + 256 * usize::from(bytes[13]);
        for (at, bit) in (header..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
            let mut forged = flipped(bytes, at, bit);
            reseal(&mut forged).unwrap();
            let table = open(&forged).unwrap();
            table.check().unwrap();
            if table.verify().is_err() {
                refused += 1;
            } else if layout != Layout::Pattern {
                assert_eq!(table.distances(&boards).unwrap(), good.distances(&boards).unwrap());
            }
        }
        assert!(refused >= 4 * good.entries(), "{layout}: {refused}");
    }
}

#[test]
fn forged_codes_never_make_a_walk_endless_and_fail_the_proof() {
    for (bytes, _) in COMPACT {
        let good = open(bytes).unwrap();
        let boards = every_board(&good);
        let header = 24 + usize::from(bytes[12]) + 256 * usize::from(bytes[13]);
        let codes = header..bytes.len() - 64 - 8;
        let mut errors = 0;
        let one_bit = codes.clone().flat_map(|at| (0..8).map(move |bit| flipped(bytes, at, bit)));
        let one_byte = |byte| [&bytes[..header], &vec![byte; codes.len()], &bytes[codes.end..]].concat();
        for mut forged in one_bit.chain((0..=u8::MAX).map(one_byte)) {
            reseal(&mut forged).unwrap();
            let table = open(&forged).unwrap();
            assert!(table.verify().is_err());
            errors += usize::from(table.solutions(&boards).is_err());
        }
        assert!(errors > 0);
    }
}

#[test]
fn a_forged_header_of_format_2_never_panics() {
    for bytes in files_of_format_2() {
        let mut refused = 0;
        for (at, bit) in (24..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
            let mut forged = flipped(bytes, at, bit);
            reseal(&mut forged);
            let Ok(table) = open(&forged) else {
                refused += 1;
                continue;
            };
            let solved = table.solutions(table.puzzle().goal().as_batch());
            let holds_answers = table.layout() != Layout::Pattern;
            assert!(table.verify().is_err() || !holds_answers || solved.unwrap().distances() == [Distance::Moves(0)]);
        }
        assert!(refused > 0);
    }
}

#[test]
fn a_newer_format_says_so() {
    let error = open(&flipped(FIXTURES[0].1, 8, 1)).unwrap_err();
    assert!(matches!(error, TableError::Bad { fault: Fault::Newer { found: 3 }, .. }));
    assert_eq!(error.remedy(), Some(Remedy::Upgrade));
}
