//! Any text gives the same boards and error in bulk as it does a byte at a time.

#![no_main]

use std::sync::LazyLock;

use retrotable_text::{Batch, BoardError, Puzzle, ReadOptions, Reader};

static PUZZLES: LazyLock<[Puzzle; 8]> = LazyLock::new(|| {
    ["12\n30", "110\n0*1", "#ab\nc*a", "1 2 3\n10 11 0", "é ab\n_ ab", "123\n804\n765", "12*\n3**", "ab\nca"].map(
        |goal| {
            let blank = goal.matches(['*', '_']).chain(goal.matches('0')).next();
            let blank = blank.map_or("swap = true".into(), |blank| format!("blank = '{blank}'"));
            Puzzle::from_toml(&format!("goal = '''{goal}'''\n{blank}\nmoves = 'slide'")).unwrap()
        },
    )
});

fn read(puzzle: &Puzzle, options: &ReadOptions, text: &[u8], size: usize) -> Option<(Batch, Result<(), BoardError>)> {
    let (mut reader, mut batch) = (Reader::new(puzzle, options).ok()?, Batch::new(puzzle));
    let read = text.chunks(size).try_for_each(|piece| reader.feed(piece, &mut batch));
    let read = read.and_then(|()| reader.finish(&mut batch));
    Some((batch, read))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[puzzle, flags, cut], text)) = data.split_first_chunk() else { return };
    let (puzzle, mut options) = (&PUZZLES[usize::from(puzzle) % PUZZLES.len()], ReadOptions::default());
    options.ids = flags & 1 == 1;
    options.blank = [" ", "", "-", "99"].get(usize::from(flags >> 1 & 7)).map(ToString::to_string);
    options.header = [true, false].get(usize::from(flags >> 4 & 3)).copied();
    // A repeated start gets the bulk path going.
    let (start, rest) = text.split_at(text.len().min(cut.into()));
    let text = [&start.repeat(14)[..], rest, &start.repeat(6)].concat();
    assert_eq!(read(puzzle, &options, &text, usize::MAX), read(puzzle, &options, &text, 1));
});
