//! The cells that a moving box passes over.

use core::ops::Range;

use crate::math::round::{limit, low, quotient};
use crate::{Frac, Fx};

/// A map and a moving box, along one axis. Lengths are in steps from the start of the map.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    cell: i64,
    cells: u16,
    min: i64,
    max: i64,
    by: i64,
}

impl Span {
    pub fn new((origin, cell, cells): (Fx, Fx, u16), [min, max]: [Fx; 2], by: Fx) -> Self {
        // A side at the edge of the world may really be beyond it.
        let min = if min == Fx::MIN { -1 << 34 } else { min.steps() - origin.steps() };
        let max = if max == Fx::MAX { 1 << 34 } else { max.steps() - origin.steps() };
        Self { cell: cell.steps(), cells, min, max, by: by.steps() }
    }

    /// The cells that the box touches while it has moved by between these amounts.
    fn cells(self, [one, other]: [i64; 2]) -> Range<u32> {
        let lines_up_to = |place: i64| if place < 0 { 0 } else { quotient(place, self.cell) + 1 };
        let index = |n: i64| low(limit(n, 0, self.cells.into()).cast_unsigned());
        index(lines_up_to(self.min + one.min(other) - 1) - 1)
            ..index(lines_up_to(self.max + one.max(other)))
    }

    /// The least and the most that the box has moved by while it touches a cell.
    fn moves_over(self, index: u32) -> [i64; 2] {
        let start = i64::from(index) * self.cell;
        [start - self.max, start + self.cell - self.min]
            .map(|moved| limit(moved, self.by.min(0), self.by.max(0)))
    }
}

/// Calls `visit` with each cell on the path, a strip at a time across the longer part of the move.
/// It stops at a strip that is later than the time that `visit` last returned.
pub fn follow([x, y]: [Span; 2], mut visit: impl FnMut([u16; 2]) -> Option<Frac>) {
    let is_steep = y.by.abs() > x.by.abs();
    let (long, short) = if is_steep { (y, x) } else { (x, y) };
    let (mut strips, mut until) = (long.cells([0, long.by]), Frac::ONE);
    while let Some(strip) = if long.by < 0 { strips.next_back() } else { strips.next() } {
        let moves = long.moves_over(strip);
        // A time is rounded down, by up to two steps of the longest move.
        if moves[0].abs().min(moves[1].abs()) > until.of(long.by.abs()) + 3 {
            return;
        }
        // 2^31 steps times 2^31. The box and the cells have whole steps for sides, so dropping a
        // fraction of one from how far it gets loses no cell.
        for across in short.cells(moves.map(|moved| quotient(moved * short.by, long.by))) {
            let cell = if is_steep { [across, strip] } else { [strip, across] };
            until = visit(cell.map(|index| (index & 0xffff) as u16)).unwrap_or(until);
        }
    }
}
