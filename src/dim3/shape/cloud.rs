//! The corners of a hull, and the search for the furthest in some direction.

use crate::math::{Steps3, Wide3};

/// Corners, as a column for each axis. After them comes the first again, as often as there is room.
#[derive(Clone, Copy, Debug)]
pub struct Cloud<'a> {
    pub columns: [&'a [i32]; 3],
    /// At least one.
    pub count: usize,
    /// Every component is under `2^bits`.
    pub bits: u32,
}

impl Cloud<'_> {
    #[inline(always)]
    pub fn corner(&self, i: usize) -> Steps3 {
        let [x, y, z] = self.columns;
        let read = |column: &[i32]| column.get(i).map_or(0, |&c| c.into());
        Steps3::new(read(x), read(y), read(z))
    }

    /// The least and the greatest of each component.
    #[inline(always)]
    pub fn extent(&self) -> [Steps3; 2] {
        let each = |pick: fn(i32, i32) -> i32| {
            let best = |column: &[i32]| column.iter().copied().reduce(pick).unwrap_or(0).into();
            Steps3::from_array(self.columns.map(best))
        };
        [each(i32::min), each(i32::max)]
    }

    /// The first corner that is furthest along `way`, exactly.
    #[inline]
    pub fn furthest(&self, way: Wide3) -> usize {
        let mut contenders = self.contenders(way);
        let mut best = contenders.trailing_zeros() as usize;
        while contenders & contenders.wrapping_sub(1) != 0 {
            contenders &= contenders - 1;
            let next = contenders.trailing_zeros() as usize;
            if way.sign_of_dot(self.corner(next) - self.corner(best)).is_gt() {
                best = next;
            }
        }
        best
    }

    /// A bit for each corner that might be the furthest.
    #[inline(always)]
    fn contenders(&self, way: Wide3) -> u64 {
        let way = way.cut_to(30);
        let height = |i| way.dot(self.corner(i));
        let least = (0..self.count).map(height).max().unwrap_or(0) - (6 << self.bits);
        (0..self.count).fold(0, |bits, i| bits | u64::from(height(i) >= least) << i)
    }
}
