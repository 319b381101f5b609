//! Trying the likeliest entries first, so that most of the rest need not be tried at all.

use super::build::{index, word};
use super::lanes::LANES;
use super::measures::Measures;

const BLOCKS: usize = 4;
const ROOM: usize = BLOCKS * LANES;

/// What an entry must be within to be of interest. A rank is a distance or a time.
#[derive(Clone, Copy)]
pub struct Bar {
    pub rank: i32,
    pub id: u32,
}

impl Bar {
    #[inline(always)]
    pub fn at(rank: i32) -> Self {
        Self { rank, id: u32::MAX }
    }

    /// For beating an answer. Nothing ranks below zero, so there only a lesser id can win.
    #[inline(always)]
    pub fn to_beat(rank: i32, id: u32) -> Self {
        Self { rank, id: if rank == 0 { id } else { u32::MAX } }
    }
}

/// Tries an id, and lowers the bar if it can.
pub type Judge<'a> = &'a mut dyn FnMut(u32, Bar) -> Bar;

/// The ranks and ids of a [`Shortlist`], apart so that the rest can stay in registers.
pub type Places = [[i32; ROOM]; 2];
pub const EMPTY_PLACES: Places = [[0; ROOM]; 2];

/// Entries that wait for the judge, each with the least rank that its bounds allow.
pub struct Shortlist<'a, L> {
    lanes: L,
    places: &'a mut Places,
    len: usize,
    pub bar: Bar,
    judge: Judge<'a>,
}

impl<'a, L: Measures> Shortlist<'a, L> {
    #[inline(always)]
    pub fn new(lanes: L, places: &'a mut Places, bar: Bar, judge: Judge<'a>) -> Self {
        Self { lanes, places, len: 0, bar, judge }
    }

    /// Whether any of these ids might win. In a pile that all rank zero, hardly any do.
    #[inline(always)]
    pub fn may_want(&self, ids: L::Words) -> bool {
        self.bar.id == u32::MAX || self.lanes.any(self.lanes.at_most_unsigned(ids, self.bar.id))
    }

    /// Adds the flagged entries whose ranks are over `after` and at most `until`.
    #[inline(always)]
    pub fn push(
        &mut self,
        ranks: L::Words,
        ids: L::Words,
        flags: L::Flags,
        (after, until): (i32, i32),
    ) {
        let (lanes, [held_ranks, held_ids]) = (self.lanes, &mut *self.places);
        let flags = flags
            & !lanes.at_most(ranks, lanes.splat(after))
            & lanes.at_most(ranks, lanes.splat(until.min(self.bar.rank)));
        if let Some(for_ranks) = held_ranks.get_mut(self.len..).and_then(<[_]>::first_chunk_mut)
            && let Some(for_ids) = held_ids.get_mut(self.len..).and_then(<[_]>::first_chunk_mut)
        {
            lanes.keep(ranks, flags, for_ranks);
            self.len += lanes.keep(ids, flags, for_ids);
        }
        if self.len > ROOM - LANES {
            core::hint::cold_path();
            self.settle();
        }
    }

    /// Empties the list. It gives the judge those that are still within the bar, least rank first.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn settle(&mut self) {
        // A key is half a rank, with its place in the low bits. So none is `i32::MAX`.
        const PLACE: i32 = (1 << ROOM.ilog2()) - 1;
        let (lanes, [ranks, ids]) = (self.lanes, &*self.places);
        let block =
            |words: &[i32; ROOM], n: usize| words.as_chunks().0.get(n).copied().unwrap_or_default();
        let mut keys = [lanes.splat(0); BLOCKS];
        for (n, keys) in keys.iter_mut().enumerate() {
            let places = lanes.count_from(word(n * LANES));
            let halves = lanes.load(block(ranks, n).map(|rank| (rank >> 1) & !PLACE));
            let is_held = !lanes.at_most(lanes.splat(word(self.len)), places);
            *keys = lanes.or_most(halves | places, is_held);
        }
        self.len = 0;
        for _ in 0..ROOM {
            if self.bar.id < u32::MAX {
                for (n, keys) in keys.iter_mut().enumerate() {
                    let may_win = lanes.at_most_unsigned(lanes.load(block(ids, n)), self.bar.id);
                    *keys = lanes.or_most(*keys, may_win);
                }
            }
            let [p, q, r, s] = keys;
            let least = lanes.least(lanes.lesser(lanes.lesser(p, q), lanes.lesser(r, s)));
            if least > ((self.bar.rank >> 1) | PLACE) {
                break;
            }
            self.bar = (self.judge)(ids[index(least) % ROOM].cast_unsigned(), self.bar);
            for keys in &mut keys {
                *keys = lanes.or_most(*keys, !lanes.at_most(*keys, lanes.splat(least)));
            }
        }
    }
}
