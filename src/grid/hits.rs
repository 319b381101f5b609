//! A queue between the scans for pairs and whatever takes the pairs.
//!
//! Most tests of a block against an entry find nothing. A scan notes each test in a few words, with
//! no branch, and writes over those that failed. The rest are turned into ids in one steady loop.

use super::build::{index, word};
use super::entry::Columns;
use super::lanes::{LANES, Lanes, with_lanes};
use super::table::{Scan, Table};

const ROOM: usize = if LANES > 1 { 64 } else { 4 };

/// The most pairs that are handed on at once.
pub const BATCH: usize = ROOM * LANES;

/// Takes batches of pairs of ids, the lesser first in each.
pub type Visitor<'a> = &'a mut dyn FnMut(&[(u32, u32)]);

/// Which entries of a block met a single entry.
#[derive(Clone, Copy)]
struct Hit {
    block: i32,
    single: i32,
    /// A bit for each lane.
    lanes: u32,
}

/// Where hits wait, and what becomes of them.
pub struct Queue<'a> {
    hits: [Hit; ROOM],
    pairs: [(u32, u32); BATCH],
    /// Layers count if there is a mask.
    mask: Option<u32>,
    visit: Visitor<'a>,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub fn new(mask: Option<u32>, visit: Visitor<'a>) -> Self {
        let hits = [Hit { block: 0, single: 0, lanes: 0 }; ROOM];
        Self { hits, pairs: [(0, 0); BATCH], mask, visit }
    }

    #[inline(never)]
    fn flush<const D: usize>(&mut self, len: usize, tables: [&Table<'_, D>; 2]) {
        let count = with_lanes!(lanes => self.make_pairs(lanes, len, tables));
        (self.visit)(count.and_then(|count| self.pairs.get(..count)).unwrap_or_default());
    }

    #[inline(always)]
    fn make_pairs<L: Lanes, const D: usize>(
        &mut self,
        lanes: L,
        len: usize,
        [blocks, singles]: [&Table<'_, D>; 2],
    ) -> Option<usize> {
        let (blocks, singles) = (Scan::new(blocks, lanes)?, singles.columns.evened()?);
        let (mask, mut count) = (self.mask, 0);
        for hit in self.hits.get(..len)? {
            let (block, single) =
                (blocks.block(index(hit.block))?, singles.entry(index(hit.single))?);
            let mut flags = lanes.flags_of(hit.lanes);
            if let Some(mask) = mask {
                flags = flags & accept(lanes, &block, [single.layers, single.mask], mask);
            }
            let (pairs, more) = lanes.pair_with(single.id, block.id, flags);
            *self.pairs.get_mut(count..)?.first_chunk_mut()? = pairs;
            count += more;
        }
        Some(count)
    }
}

/// Which of a block pair with an entry of these layers and this mask, where both are in `within`.
#[inline(always)]
pub fn accept<L: Lanes, const D: usize>(
    lanes: L,
    block: &Columns<L::Words, D>,
    [layers, mask]: [u32; 2],
    within: u32,
) -> L::Flags {
    let mask = if layers & within == 0 { 0 } else { mask };
    lanes.share_a_bit(block.layers, lanes.splat(mask.cast_signed()))
        & lanes.share_a_bit(block.mask, lanes.splat(layers.cast_signed()))
        & lanes.share_a_bit(block.layers, lanes.splat(within.cast_signed()))
}

/// One scan's use of the queue, apart from it so that its count can stay in a register.
pub struct Hits<'a, 'b, const D: usize> {
    queue: &'a mut Queue<'b>,
    len: usize,
    /// That of the blocks, and that of the single entries.
    tables: [&'a Table<'a, D>; 2],
}

impl<'a, 'b, const D: usize> Hits<'a, 'b, D> {
    #[inline(always)]
    pub fn new(queue: &'a mut Queue<'b>, tables: [&'a Table<'a, D>; 2]) -> Self {
        Self { queue, len: 0, tables }
    }

    /// Notes that entry `single` met those from `block` on that have a bit in `lanes`.
    #[inline(always)]
    pub fn push(&mut self, block: usize, lanes: u32, single: usize) {
        self.queue.hits[self.len % ROOM] = Hit { block: word(block), single: word(single), lanes };
        self.len += usize::from(lanes != 0);
        if self.len == ROOM {
            core::hint::cold_path();
            self.flush();
        }
    }

    #[inline(always)]
    pub fn flush(&mut self) {
        if self.len > 0 {
            self.queue.flush(core::mem::take(&mut self.len), self.tables);
        }
    }
}
