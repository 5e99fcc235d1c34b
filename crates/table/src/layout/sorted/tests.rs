#![cfg(target_pointer_width = "64")]

use std::io::Cursor;

use retrotable_keys::encoding::KeySpace;
use retrotable_text::Puzzle;

use super::directory::Directory;
use crate::array::{Array, Checks};
use crate::{Header, KeyScheme, Layout, Scrambler, SortedShape, SortedWriter};

/// Writes and reads only the directory of a table with four buckets. Returns the width of its integers.
fn round_trip(lengths: [u32; 4]) -> u32 {
    let puzzle = Puzzle::sliding(4, 4).unwrap();
    let entries = lengths.into_iter().map(u64::from).sum();
    let scrambler = Scrambler::new(&KeySpace::plain(&puzzle).unwrap());
    let shape = SortedShape { scrambler, entries, bucket_bits: 2, code_bits: 6, entry_bits: 48 };
    let header = Header {
        puzzle: puzzle.parts().clone(),
        key_scheme: KeyScheme::DictionaryRank,
        histogram: vec![1],
        entries,
        code_bits: 6,
        layout: Layout::Sorted { symmetries: vec![(0..16).collect()], bucket_bits: 2, entry_bits: 48 },
    };
    let mut sink = Cursor::new(Vec::new());
    let mut writer = SortedWriter::new(&header, shape, &mut sink).unwrap();
    writer.write::<u64>(&lengths, &[]).unwrap();
    let offsets = writer.directory;
    offsets.finish(&mut sink).unwrap();

    let file = sink.into_inner();
    let (_, seal) = Header::read(&file).unwrap();
    let [extent, _] = shape.extents(seal).unwrap();
    extent.check_ends_file(file.len() as u64).unwrap();
    let checks = Checks::new(extent).unwrap();
    let directory = Directory { offsets: Array::new(&checks, &file), entries };
    let mut start = 0;
    for (index, length) in lengths.into_iter().enumerate() {
        let end = start + length as usize;
        assert_eq!(directory.bucket(index), Ok(start..end));
        start = end;
    }
    shape.offset_bits()
}

#[test]
fn a_directory_has_48_bits_from_2_to_the_32_entries_on() {
    assert_eq!(round_trip([u32::MAX - 7, 0, 3, 4]), 32);
    assert_eq!(round_trip([u32::MAX - 7, 0, 4, 4]), 48);
    assert_eq!(round_trip([u32::MAX, 7, u32::MAX, u32::MAX]), 48);
}
