//! Following a moving box through a level, a few cells at a time.

use core::array;

use super::entry::Region;
use super::level::Level;
use crate::math::round::{limit, narrow, top_bit};

/// A whole tick, as Q30.
pub const TICK: u32 = 1 << 30;

/// A box that moves in a straight line for a tick.
#[derive(Clone, Copy, Debug)]
pub struct Path<const D: usize> {
    pub start: Region<D>,
    pub by: [i32; D],
}

impl<const D: usize> Path<D> {
    /// All that the box covers between two times.
    #[inline]
    pub fn covered(&self, from: u32, to: u32) -> Region<D> {
        let moves = self.by.map(|by| [from, to].map(|time| i64::from(by) * i64::from(time)));
        // A side at the edge of the world may really be beyond it, so it stays there.
        let shifted = |side: i32, edge: i32, by: i64| {
            if side == edge {
                edge
            } else {
                narrow(limit(i64::from(side) + by, i32::MIN.into(), i32::MAX.into()))
            }
        };
        let least = moves.map(|[early, late]| early.min(late) >> 30);
        let most = moves.map(|[early, late]| -(-early.max(late) >> 30));
        Region {
            min: array::from_fn(|d| shifted(self.start.min[d], i32::MIN, least[d])),
            max: array::from_fn(|d| shifted(self.start.max[d], i32::MAX, most[d])),
        }
    }

    /// Splits the tick into legs, and calls `visit` in order with what each covers and what the
    /// leg before it did. It returns the last time that is still of interest.
    ///
    /// The legs that meet any one box are consecutive, so an entry is new exactly if it does not
    /// meet the leg before.
    #[inline]
    pub fn follow(
        &self,
        level: &Level<D>,
        corners: &Region<D>,
        mut until: u32,
        mut visit: impl FnMut(Region<D>, Option<Region<D>>) -> u32,
    ) {
        // A leg is about four cells long, or as long as the box if that is more.
        let cell_shift = level.shifts.into_iter().fold(0, u32::max);
        let size_shift = top_bit(self.start.size().into_iter().fold(0, u32::max).into());
        let length_shift =
            top_bit(self.by.into_iter().map(i32::unsigned_abs).fold(0, u32::max).into());
        let short = TICK >> length_shift.saturating_sub((cell_shift + 2).max(size_shift)).min(30);
        // Past this many legs, reading the rest of the level at once is quicker.
        let mut legs_left = level.buckets() / 64;

        let (mut time, mut stride, mut before) = (0, short, None);
        // Each round uses up a leg, or else is part of a doubling search across empty space, of
        // which there is at most one on the way in and one on the way out.
        while time < TICK && time <= until {
            let end = if legs_left == 0 { TICK } else { TICK.min(time + stride) };
            let region = self.covered(time, end);
            if level.cells_meeting(&region, corners).is_none() {
                stride = TICK.min(2 * stride);
            } else if stride > short && legs_left > 0 {
                stride /= 2;
                continue;
            } else {
                until = visit(region, before);
                legs_left = legs_left.saturating_sub(1);
            }
            (time, before) = (end, Some(region));
        }
    }
}
