//! The byte shuffles that spread a sequence over a board.

/// A lane from which a precise shuffle reads zero.
pub(super) const NO_LANE: u8 = u8::MAX;

/// By the cell that a sequence of `length` pieces leaves out: the lane that each cell reads.
///
/// `lane_of` gives the lane of a position in the sequence. The cell left out and the padding read `empty`.
pub(super) fn cell_lanes<const LANES: usize>(
    length: usize,
    empty: u8,
    lane_of: impl Fn(usize) -> usize,
) -> Vec<[u8; LANES]> {
    let mut by_gap = vec![[empty; LANES]; length + 1];
    for (gap, lanes) in by_gap.iter_mut().enumerate() {
        for position in 0..length {
            let cell = position + usize::from(position >= gap);
            // A sequence that fills the vector has its gap after it, so its other shuffles are never used.
            if let Some(lane) = lanes.get_mut(cell) {
                *lane = lane_of(position) as u8;
            }
        }
    }
    by_gap
}
