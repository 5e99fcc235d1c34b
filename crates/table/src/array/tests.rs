use std::io;

use retrotable_text::Puzzle;

use super::extent::{BLOCK, Extent, SLACK};
use crate::{Fault, Header, KeyScheme, Layout, Levels, Reader, TableFile};

/// A table whose last byte of codes is all ones. Only that block is sealed, so the rest takes no memory.
fn large_table(entries: u64, code_bits: u8) -> Result<TableFile, Fault> {
    let header = Header {
        puzzle: Puzzle::sliding(2, 2).unwrap().parts().clone(),
        key_scheme: KeyScheme::DictionaryRank,
        histogram: vec![1],
        entries,
        code_bits,
        layout: Layout::Pattern { pieces: vec![1] },
    };
    let mut front = io::Cursor::new(Vec::new());
    let seal = header.write(&mut front).unwrap();
    let extent = Extent::new(seal.seed, seal.end, entries, code_bits.into()).unwrap();
    let mut file = vec![0; extent.end() as usize];
    file[..seal.end as usize].copy_from_slice(front.get_ref());

    let (codes, checksums) = file[seal.end as usize..].split_at_mut(extent.bytes as usize);
    codes[codes.len() - SLACK - 1] = u8::MAX;
    let last = extent.blocks() - 1;
    checksums[8 * last..].copy_from_slice(&extent.checksum(last, &codes[last * BLOCK..]));
    TableFile::open(Box::new(file))
}

#[test]
fn codes_past_512_mib() {
    let entries = 1_000_000_000;
    let table = large_table(entries as u64, 5).unwrap();
    let Reader::Pattern(reader) = table.reader() else { panic!("another layout") };
    // A level is one less than its code.
    let mut levels = Vec::new();
    reader.levels().unpack(entries - 3..entries, &mut levels);
    assert_eq!(levels, [Levels::UNREACHED, 0b11100 - 1, 0b11111 - 1]);
}

#[test]
fn a_table_that_cannot_be_addressed_is_not_called_damaged() {
    let fault = large_table(1 << 32, 1).err();
    assert_eq!(fault, (usize::BITS == 32).then_some(Fault::TooLarge));
}
