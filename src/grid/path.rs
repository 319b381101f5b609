//! Finding entries in the order that a moving box reaches them, a few cells at a time.

use core::hint::select_unpredictable;

use super::entry::{Region, zip};
use super::lanes::with_lanes;
use super::measures::{Course, Measures, TICK};
use super::scope::{Reader, Scope};
use super::shortlist::{Bar, EMPTY_PLACES, Judge, Shortlist};
use crate::math::round::{limit, narrow, quotient, top_bit};

/// The edges of the world.
const LEAST: i64 = i32::MIN as i64;
const MOST: i64 = i32::MAX as i64;

/// A box that moves in a straight line for a tick.
///
/// An entry's rank is about when a slightly larger box meets it. At that time, a box that is larger
/// again surely does.
struct Path<const D: usize> {
    /// Of the first of those.
    courses: [Course; D],
    /// The least and the greatest side along each axis at which the second starts.
    sides: [[i64; 2]; D],
    /// The top bit of the greatest size of the box along an axis, and that of the move.
    size_shift: u32,
    length_shift: u32,
    /// Whether the judge may lower the bar, which makes it worth asking after each leg.
    may_stop: bool,
}

impl<const D: usize> Scope<'_, D> {
    /// Gives `judge` each entry that `start` meets as it moves by `by`, once, unless that is later
    /// than its bar, which falls only if it `may_stop`. It may be given others that are near.
    #[inline(never)]
    pub fn along(&self, start: &Region<D>, by: [i32; D], may_stop: bool, judge: Judge<'_>) {
        let path = &Path::new(start, by, may_stop, || self.reaches_the_edge());
        with_lanes!(lanes => self.follow(lanes, path, judge));
    }

    #[inline(always)]
    fn follow<L: Measures>(&self, lanes: L, path: &Path<D>, judge: Judge<'_>) {
        let mut places = EMPTY_PLACES;
        let mut list = Shortlist::new(lanes, &mut places, Bar::at(TICK), judge);
        let courses = path.courses;
        self.each_level(
            lanes,
            #[inline(always)]
            |reader| path.follow(lanes, &courses, &reader, &mut list),
        );
        list.settle();
    }
}

impl<const D: usize> Path<D> {
    #[inline(always)]
    fn new(start: &Region<D>, by: [i32; D], may_stop: bool, is_any_cut: impl Fn() -> bool) -> Self {
        /// Further than any move goes.
        const BEYOND: i64 = 1 << 34;
        let greatest = |sizes: [u32; D]| top_bit(sizes.into_iter().fold(0, u32::max).into());
        let (size_shift, length_shift) =
            (greatest(start.size()), greatest(by.map(i32::unsigned_abs)));
        let (mut courses, mut sides) = ([Course::default(); D], [[0; 2]; D]);
        for d in 0..D {
            let [mut min, mut max, moved] = [start.min[d], start.max[d], by[d]].map(i64::from);
            // A hit may be early by 4 steps, and by 2^-26 of the pair's size and motion: with the
            // greatest sizes, 36 steps. The rest covers the motion, and the estimates.
            let slack = 40 + ((min.abs() + max.abs() + moved.abs()) >> 20);
            // A side at the edge of the world may really be beyond it, so it stays there.
            let mut is_endless = false;
            if min - moved.abs() <= LEAST || max + moved.abs() >= MOST {
                core::hint::cold_path();
                min = if min == LEAST { -BEYOND } else { min };
                max = if max == MOST { BEYOND } else { max };
                is_endless = is_any_cut();
            }
            let (low, high, is_back) = (min - slack, max + slack, moved < 0);
            let (front, back) = select_unpredictable(is_back, (low, high), (high, low));
            // The same goes for an entry's far side, which the box then may never pass.
            let back = if is_endless { BEYOND * if is_back { 1 } else { -1 } } else { back };
            let by = by[d] | i32::from(by[d] == 0);
            courses[d] = Course { by, rate: quotient(1 << 60, by.into()), front, back };
            sides[d] = [low - slack, high + slack];
        }
        Self { courses, sides, size_shift, length_shift, may_stop }
    }

    /// All that the box covers between two times.
    #[inline(always)]
    fn covered(&self, from: i32, to: i32) -> Region<D> {
        let moves = self
            .courses
            .map(|it| [from, to].map(|time| (i64::from(it.by) * i64::from(time)) >> 30));
        let side = |at: i64| narrow(limit(at, LEAST, MOST));
        Region {
            min: zip(self.sides, moves, |[min, _], [early, late]| side(min + early.min(late))),
            max: zip(self.sides, moves, |[_, max], [early, late]| side(max + early.max(late))),
        }
    }

    /// Splits the tick into legs, and lists the entries of one level that are first met in each.
    #[inline(always)]
    fn follow<L: Measures>(
        &self,
        lanes: L,
        courses: &[Course; D],
        reader: &Reader<'_, L, D>,
        list: &mut Shortlist<'_, L>,
    ) {
        // A leg is four to eight cells long, or half that in space, where its rows grow as the square.
        // It is as long as the box if that is more.
        let cell_shift = reader.level.shifts.into_iter().fold(0, u32::max);
        let leg_shift = (cell_shift + if D > 2 { 1 } else { 2 }).max(self.size_shift);
        let short = TICK >> self.length_shift.saturating_sub(leg_shift).min(30);
        // Past this many legs, reading the rest of the level at once is quicker.
        let mut legs_left = reader.level.buckets() / 64;

        let (mut time, mut stride) = (-1, short);
        // Each round uses up a leg, or else is part of a doubling search across empty space, of
        // which there is at most one on the way in and one on the way out.
        while time < list.bar.rank {
            let (from, left) = (time.max(0), list.bar.rank - time.max(0));
            let end = from + if legs_left == 0 { left } else { left.min(stride) };
            match reader.cells_meeting(&self.covered(from, end)) {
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
                            let mut sides = [[lanes.splat(0); 2]; D];
                            for d in 0..D {
                                sides[d] = block.sides(d, courses[d].by);
                            }
                            let (ranks, is_met) = lanes.crossing(courses, sides);
                            list.push(ranks, block.ids(), flags & is_met, (time, end));
                        },
                    );
                    if end < list.bar.rank && self.may_stop {
                        list.settle();
                    }
                }
            }
            time = end;
        }
    }
}
