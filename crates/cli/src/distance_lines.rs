//! One distance a line, as fast as a batch can be looked up.

use retrotable::Distance;

const TILE: usize = 256;
const LARGEST: u8 = 99;

/// By the distance plus one: its line, with the length in the last byte. It is looked up, never branched on, because
/// -1 comes at random.
const LINES: [[u8; 4]; 128] = {
    let mut lines = [*b"-1\n\x03"; 128];
    let mut moves = 0;
    while moves <= LARGEST {
        let tens = b'0' + moves / 10;
        let units = b'0' + moves % 10;
        lines[moves as usize + 1] = if moves < 10 { [units, b'\n', 0, 2] } else { [tens, units, b'\n', 3] };
        moves += 1;
    }
    lines
};

pub fn write(distances: &[Distance], out: &mut Vec<u8>) {
    for tile in distances.chunks(TILE) {
        let mut indices = [0; TILE];
        for (index, distance) in indices.iter_mut().zip(tile) {
            *index = (distance.or_minus_one() + 1) as u16;
        }
        if indices.into_iter().fold(0, u16::max) <= u16::from(LARGEST) + 1 {
            write_short(&indices, tile.len(), out);
            continue;
        }
        for distance in tile {
            out.extend_from_slice(itoa::Buffer::new().format(distance.or_minus_one()).as_bytes());
            out.push(b'\n');
        }
    }
}

#[inline]
fn write_short(indices: &[u16; TILE], count: usize, out: &mut Vec<u8>) {
    const ROOM: usize = 4 * TILE;
    let mut text = [0; ROOM + 4];
    let mut end = 0;
    // Loads that come before the stores need not wait to learn whether they overlap them.
    for eight in &indices.as_chunks::<8>().0[..count.div_ceil(8)] {
        for line in eight.map(|index| u32::from_le_bytes(LINES[usize::from(index) % LINES.len()])) {
            text[end % ROOM..][..4].copy_from_slice(&line.to_le_bytes());
            end += line as usize >> 24;
        }
    }
    // The last eight were filled up with -1.
    end -= "-1\n".len() * (count.next_multiple_of(8) - count);
    out.extend_from_slice(&text[..end]);
}
