//! Finding entries in the order that a moving box reaches them, a few cells at a time.

use core::array;
use core::num::NonZeroU64;

use super::entry::{Region, zip};
use super::lanes::with_lanes;
use super::measures::Measures;
use super::scope::{Block, Reader, SLACK, Scope};
use super::shortlist::{Bar, EMPTY_PLACES, Judge, Shortlist};
use crate::math::round::{narrow, top_bit};

/// A whole tick, as Q30.
const TICK: i32 = 1 << 30;

/// A box that moves in a straight line for a tick.
struct Path<const D: usize> {
    start: Region<D>,
    end: Region<D>,
    by: [i32; D],
    /// At most the time that a step takes along each axis, as Q62.
    rates: [u64; D],
}

impl<const D: usize> Scope<'_, D> {
    /// Gives `judge` each entry that `start` meets as it moves by `by`, once, unless that is later
    /// than its bar. It may be given others that are near.
    #[inline(never)]
    pub fn along(&self, start: &Region<D>, by: [i32; D], judge: Judge<'_>) {
        with_lanes!(lanes => self.follow(lanes, &Path::new(start, by), judge));
    }

    #[inline(always)]
    fn follow<L: Measures>(&self, lanes: L, path: &Path<D>, judge: Judge<'_>) {
        let mut places = EMPTY_PLACES;
        let mut list = Shortlist::new(lanes, &mut places, Bar::at(TICK), judge);
        self.each_level(
            lanes,
            #[inline(always)]
            |reader| path.follow(lanes, &reader, &mut list),
        );
        list.settle();
    }
}

impl<const D: usize> Path<D> {
    #[inline(always)]
    fn new(start: &Region<D>, by: [i32; D]) -> Self {
        // The slack covers the rounding of times and places too.
        let start = start.grown(SLACK);
        let rate = |by: i32| (1 << 62) / NonZeroU64::MIN.saturating_add(by.unsigned_abs().into());
        Self { start, end: shifted(&start, by), by, rates: by.map(rate) }
    }

    /// Where the box is at a time.
    #[inline(always)]
    fn at(&self, time: i32) -> Region<D> {
        shifted(&self.start, self.by.map(|by| narrow((i64::from(by) * i64::from(time)) >> 30)))
    }

    /// No more than the time between the box being at `end`, which is either end of the path, and
    /// its meeting each entry. The entries must meet the bounds of the path.
    #[inline(always)]
    fn time_from<L: Measures>(&self, lanes: L, end: &Region<D>, block: &Block<L, D>) -> L::Words {
        let (gaps, mut time) = (block.gaps(end), lanes.splat(0));
        for d in 0..D {
            time = lanes.greater(time, lanes.scaled(gaps[d % D], self.rates[d]));
        }
        time
    }

    /// Splits the tick into legs, and lists what each meets in one level.
    ///
    /// The legs that meet any one box are consecutive, so an entry is new exactly if it does not
    /// meet the leg before.
    #[inline(always)]
    fn follow<L: Measures>(&self, lanes: L, reader: &Reader<'_, L, D>, list: &mut Shortlist<'_, L>) {
        // A leg is four to eight cells long, or as long as the box if that is more.
        let cell_shift = reader.level.shifts.into_iter().fold(0, u32::max);
        let size_shift = top_bit(self.start.size().into_iter().fold(0, u32::max).into());
        let length_shift =
            top_bit(self.by.into_iter().map(i32::unsigned_abs).fold(0, u32::max).into());
        let short = TICK >> length_shift.saturating_sub((cell_shift + 2).max(size_shift)).min(30);
        // Past this many legs, reading the rest of the level at once is quicker.
        let mut legs_left = reader.level.buckets() / 64;

        let (mut time, mut stride, mut from, mut before) = (0, short, self.start, Region::NOWHERE);
        // Each round uses up a leg, or else is part of a doubling search across empty space, of
        // which there is at most one on the way in and one on the way out.
        while time <= list.bar.rank {
            let left = list.bar.rank - time;
            let end = time + if legs_left == 0 { left } else { left.min(stride) };
            let to = self.at(end);
            let leg =
                Region { min: zip(from.min, to.min, i32::min), max: zip(from.max, to.max, i32::max) };
            match reader.cells_meeting(&leg) {
                None => stride = stride.saturating_mul(2).min(TICK),
                Some(_) if stride > short && legs_left > 0 => {
                    stride /= 2;
                    continue;
                }
                Some(cells) => {
                    legs_left = legs_left.saturating_sub(1);
                    reader.read(
                        &cells,
                        #[inline(always)]
                        |block, flags| {
                            let flags = block.meeting(&leg, flags);
                            let is_old = block.meeting(&before, flags)
                                & lanes.at_most(lanes.splat(1), lanes.splat(time));
                            let enters = self.time_from(lanes, &self.start, &block);
                            let spare = self.time_from(lanes, &self.end, &block);
                            let is_met =
                                lanes.at_most(enters, lanes.excess(lanes.splat(TICK), spare));
                            list.push(enters, block.ids(), flags & !is_old & is_met);
                        },
                    );
                }
            }
            if end >= list.bar.rank {
                break;
            }
            list.settle();
            (time, from, before) = (end, to, leg);
        }
    }
}

/// A side at the edge of the world may really be beyond it, so it stays there.
#[inline(always)]
fn shifted<const D: usize>(region: &Region<D>, by: [i32; D]) -> Region<D> {
    let side = |at: i32, edge: i32, by: i32| if at == edge { edge } else { at.saturating_add(by) };
    Region {
        min: array::from_fn(|d| side(region.min[d % D], i32::MIN, by[d % D])),
        max: array::from_fn(|d| side(region.max[d % D], i32::MAX, by[d % D])),
    }
}
