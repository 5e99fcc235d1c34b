//! The last layer's bitsets again, as positions. Several moves shuffle a block, and share its list.

use std::io;

use fearless_simd::dispatch;
use retrotable_platform::{Buffer, cpu, threads};

use crate::layer::{Keys, LIST_SLACK, Layer, list_bits};
use crate::share::{Cutter, Runs, WORTH_THREADS};

/// There is always room for this many positions.
const SHORT_LIST: usize = if cfg!(test) { 1 << 3 } else { 1 << 20 };

pub struct Listing {
    /// About the most positions that are listed.
    room: usize,
    positions: Buffer<u16>,
    /// How many of those have been used.
    most_used: usize,
    /// By block: where its list starts.
    starts: Vec<usize>,
    /// There was no room for the blocks from this one on.
    first_unlisted: usize,
}

/// A listing, for threads to read.
#[derive(Clone, Copy)]
pub struct Lists<'a> {
    positions: &'a [u16],
    starts: &'a [usize],
}

impl<'a> Lists<'a> {
    /// The positions of a block that is not thin, if there was room for them.
    #[inline(always)]
    pub fn get(self, block: usize, size: usize) -> Option<&'a [u16]> {
        Some(&self.positions[*self.starts.get(block)?..][..size])
    }
}

impl Listing {
    pub fn new(blocks: usize, room: usize) -> Self {
        let room = room.max(SHORT_LIST);
        Self { room, positions: Buffer::default(), most_used: 0, starts: vec![0; blocks], first_unlisted: 0 }
    }

    pub fn lists(&self) -> Lists<'_> {
        Lists { positions: &self.positions, starts: &self.starts[..self.first_unlisted] }
    }

    /// Lists a layer's blocks that are not thin, as far as there is room.
    pub fn fill(&mut self, layer: &Layer, runs: &Runs) -> io::Result<()> {
        let view = layer.view();
        let bitsets = |blocks: &'_ [usize]| -> Vec<(usize, &[u64])> {
            let bitset = |&block| if let Keys::Bits(words) = view.keys(block) { Some((block, words)) } else { None };
            blocks.iter().filter_map(bitset).collect()
        };
        let mut rooms = Vec::new();
        let mut total = 0;
        self.first_unlisted = self.starts.len();
        for (run, blocks) in runs.split(&layer.occupied) {
            if total >= self.room {
                self.first_unlisted = run.start;
                break;
            }
            let start = total;
            for (block, _) in bitsets(blocks) {
                self.starts[block] = total;
                total += view.size(block);
            }
            if total > start {
                total += LIST_SLACK;
                rooms.push((blocks, start..total));
            }
        }
        self.make_room(total)?;

        let mut positions = Cutter::new(&mut self.positions);
        let lists = rooms.into_iter().map(|(blocks, room)| (blocks, positions.cut(room))).collect();
        let list_run = |(): &mut (), (blocks, list): (&[usize], &mut [u16])| {
            dispatch!(cpu::level(), simd => {
                let mut end = 0;
                for (_, words) in bitsets(blocks) {
                    end += list_bits(simd, words, 0, &mut list[end..]);
                }
            })
        };
        threads::map_if(layer.keys >= WORTH_THREADS, lists, || (), list_run);
        Ok(())
    }

    fn make_room(&mut self, total: usize) -> io::Result<()> {
        // Pages that the large layers have touched are given back, since late layers may need another plane.
        let has_shrunk = self.most_used >= SHORT_LIST && total < self.most_used / 8;
        self.most_used = if has_shrunk { total } else { self.most_used.max(total) };
        if self.positions.len() < total || has_shrunk {
            // Room for any likely layer, since only the pages that are touched cost anything.
            self.positions = Buffer::zeroed(2 * total.max(self.room))?;
        }
        Ok(())
    }
}
