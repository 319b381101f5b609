//! The cells that a moving box passes over.
//!
//! Lengths here are in cells, with 16 bits after the point. They are not exact, so the box is
//! grown by more than their error: a cell too many costs only time.

use crate::math::round::{limit, low, narrow_wide, nearest, quotient, top_bit};
use crate::{Frac, Fx};

const CELL: i64 = 1 << 16;
/// Further than any move: the world is at most 2^28 cells wide.
const BEYOND: i64 = CELL << 29;

/// One axis of a map.
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    origin: Fx,
    cells: u16,
    /// The cells in 2^32 steps.
    scale: i64,
}

impl Ruler {
    pub const fn new(origin: Fx, cell: Fx, cells: u16) -> Self {
        Self { origin, cells, scale: quotient(CELL << 32, cell.steps()) }
    }

    /// Up to 2^32 steps, off by under 2 in the last place.
    #[inline]
    fn measure(self, steps: i64) -> i64 {
        narrow_wide((i128::from(steps) * i128::from(self.scale)) >> 32)
    }

    /// A side is grown by its own error and by that of the move.
    #[inline]
    pub fn span(self, [min, max]: [Fx; 2], by: Fx) -> Span {
        let place = |side: Fx| self.measure(side.steps() - self.origin.steps());
        Span {
            // A side at the edge of the world may really be beyond it.
            min: if min == Fx::MIN { -BEYOND } else { place(min) - 4 },
            max: if max == Fx::MAX { BEYOND } else { place(max) + 4 },
            by: self.measure(by.steps()),
            ruler: self,
        }
    }
}

/// A moving box along one axis, from the start of the map.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    min: i64,
    max: i64,
    by: i64,
    ruler: Ruler,
}

impl Span {
    /// The first and the last cell that the box touches during its move.
    #[inline]
    fn ends(self) -> Option<[i64; 2]> {
        let first = ((self.min + self.by.min(0)) >> 16).max(0);
        let last = ((self.max + self.by.max(0)) >> 16).min(i64::from(self.ruler.cells) - 1);
        (first <= last).then_some([first, last])
    }

    /// The cell that it comes to first, and how far it has gone when it comes to it.
    #[inline]
    fn start(self, [first, last]: [i64; 2]) -> (i64, i64) {
        let ways = [(first, first * CELL - self.max), (last, self.min - (last + 1) * CELL)];
        core::hint::select_unpredictable(self.by < 0, ways[1], ways[0])
    }

    /// No less than it goes by a time that was rounded down, by up to two steps of the longest
    /// move. The last 4 cover the errors of the two measures and of the product.
    #[inline]
    fn gone_by(self, time: Frac) -> i64 {
        let share = i64::from(time.to_bits() >> 14) + 1;
        ((share * self.by.abs()) >> 16) + self.ruler.measure(3) + 4
    }
}

/// What the box covers of the first strip, which it comes to when it has `gone` so far, and how
/// much further across it is in each of the others.
#[inline]
fn band(long: Span, short: Span, gone: i64) -> ([i64; 2], i64) {
    if long.by.abs() < CELL {
        return ([-BEYOND, BEYOND], 0);
    }
    // At most 1, as Q30. From the top 32 bits of the move, it is off by under 3 in the last place.
    let cut = top_bit(long.by.unsigned_abs()).saturating_sub(31);
    let slope = quotient(short.by >> cut << 30, long.by.abs() >> cut);
    let past = gone + CELL + long.max - long.min;
    let [early, late] =
        [gone, past].map(|length| narrow_wide((i128::from(length) * i128::from(slope)) >> 30));
    // The error of the slope, and of rounding each product down.
    let doubt = (gone.abs().max(past.abs()) >> 28) + 2;
    let sides = [short.min + early.min(late) - doubt, short.max + early.max(late) + doubt];
    (sides, nearest(slope, 14))
}

/// Calls `visit` with each cell on the path that is not empty, and some others, a strip at a time
/// across the longer part of the move. It stops at a strip that is later than a time that
/// `visit` has returned.
#[inline]
pub fn follow(
    [x, y]: [Span; 2],
    is_empty: impl Fn([u16; 2]) -> bool,
    mut visit: impl FnMut([u16; 2]) -> Option<Frac>,
) {
    let is_steep = y.by.abs() > x.by.abs();
    let (long, short) = if is_steep { (y, x) } else { (x, y) };
    let (Some(ends), Some([lowest, highest])) = (long.ends(), short.ends()) else { return };
    let (mut strip, mut gone) = long.start(ends);
    let (mut sides, slope) = band(long, short, gone);
    let (step, mut reach) = ((long.by >> 63) | 1, gone + (ends[1] - ends[0]) * CELL);
    while gone <= reach {
        let [first, last] = sides.map(|side| limit(side >> 16, lowest, highest));
        let cell = |across: i64| {
            let cell = if is_steep { [across, strip] } else { [strip, across] };
            cell.map(|index| (low(index.cast_unsigned()) & 0xffff) as u16)
        };
        // How many cells a narrow band covers is hard to predict, but its width is not. Reading as
        // many as it might cover, some of them twice, passes an empty strip with no misprediction.
        let is_empty = |across| is_empty(cell(across));
        let is_passed = match (sides[1] - sides[0]) >> 16 {
            0 => is_empty(first) & is_empty(last),
            1 => is_empty(first) & is_empty((first + last) >> 1) & is_empty(last),
            _ => false,
        };
        if !is_passed {
            for across in first..=last {
                if let Some(until) = visit(cell(across)) {
                    reach = reach.min(long.gone_by(until));
                }
            }
        }
        (strip, gone) = (strip + step, gone + CELL);
        // The band widens by as much as the slope may be off.
        sides = [sides[0] + slope - 1, sides[1] + slope + 1];
    }
}
