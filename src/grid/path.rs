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

    /// Whether the endless line of the motion takes the box over `bounds`, seen along each axis.
    #[inline(always)]
    pub fn may_meet(&self, bounds: &Region<D>) -> bool {
        // The moves at which the two meet are a box. In halves of a step, its middle and size:
        let start = &self.start;
        let axes: [[i128; 3]; D] = array::from_fn(|d| {
            let (low, high) = (
                i64::from(bounds.min[d]) - i64::from(start.max[d]),
                i64::from(bounds.max[d]) - i64::from(start.min[d]),
            );
            [(low + high).into(), (high - low).into(), self.by[d].into()]
        });
        let is_cut = |region: &Region<D>| !Region::WORLD.surrounds(region);
        let mut all = true;
        for (d, &[middle, size, by]) in axes.iter().enumerate() {
            for &[other_middle, other_size, other_by] in axes.iter().take(d) {
                all &= (middle * other_by - other_middle * by).abs()
                    <= size * other_by.abs() + other_size * by.abs();
            }
        }
        all | is_cut(start) | is_cut(bounds)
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
        // A leg is two to four cells long, or as long as the box if that is more.
        let cell_shift = level.shifts.into_iter().fold(0, u32::max);
        let size_shift = top_bit(self.start.size().into_iter().fold(0, u32::max).into());
        let length_shift =
            top_bit(self.by.into_iter().map(i32::unsigned_abs).fold(0, u32::max).into());
        let short = TICK >> length_shift.saturating_sub((cell_shift + 1).max(size_shift)).min(30);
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
