//! The corners of a hull, and the search for the furthest in some direction.

#[cfg(feature = "std")]
use fearless_simd::{Level, i32x8, prelude::*};

use crate::math::round::ones;
use crate::math::{Steps3, Wide3};
#[cfg(feature = "std")]
use crate::shape::MAX_CORNERS;

#[cfg(feature = "std")]
const LANES: usize = 8;

const DOUBT: i32 = 18 << 14;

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
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn extent(&self) -> [Steps3; 2] {
        let each = |pick: fn(i32, i32) -> i32| {
            let best = |column: &[i32]| column.iter().copied().reduce(pick).unwrap_or(0).into();
            Steps3::from_array(self.columns.map(best))
        };
        [each(i32::min), each(i32::max)]
    }

    /// The first corner that is furthest along `way`, exactly.
    #[inline(always)]
    pub fn furthest(&self, way: Wide3) -> usize {
        let contenders = ones(self.contenders(way.cut_to(14).narrow().to_bits())).map(usize::from);
        let further = |best: usize, next: usize| {
            let is_further = way.sign_of_dot(self.corner(next) - self.corner(best)).is_gt();
            core::hint::select_unpredictable(is_further, next, best)
        };
        contenders.reduce(further).unwrap_or(0)
    }

    /// A bit for each corner that might be the furthest along a direction of 14 bits.
    ///
    /// With the corners cut to 15 bits, a height fits a word. Each of its three terms is off by
    /// less than 2^14 + 2^15, and so two heights are in doubt only if they are within [`DOUBT`].
    #[inline(always)]
    fn contenders(&self, way: [i32; 3]) -> u64 {
        let shift = self.bits.saturating_sub(15);
        #[cfg(feature = "std")]
        if self.columns[0].len() >= LANES {
            return fearless_simd::dispatch!(Level::new(), simd => self.in_lanes(simd, way, shift));
        }
        self.one_by_one(way, shift)
    }

    #[inline]
    fn one_by_one(&self, [dx, dy, dz]: [i32; 3], shift: u32) -> u64 {
        let [x, y, z] = self.columns;
        let corners = x.iter().zip(y).zip(z).take(self.count);
        let heights =
            corners.map(|((x, y), z)| (x >> shift) * dx + (y >> shift) * dy + (z >> shift) * dz);
        let least = heights.clone().max().unwrap_or(0) - DOUBT;
        heights.rfold(0, |bits, height| bits << 1 | u64::from(height >= least))
    }

    /// There must be room for a whole block of corners. The last may overlap the one before.
    #[cfg(feature = "std")]
    #[inline(always)]
    fn in_lanes<S: Simd>(&self, simd: S, way: [i32; 3], shift: u32) -> u64 {
        let last = self.columns[0].len().saturating_sub(LANES);
        let mut heights = [i32x8::splat(simd, i32::MIN); MAX_CORNERS / LANES];
        let (blocks, mut most) = (self.count.div_ceil(LANES), heights[0]);
        for (block, heights) in heights.iter_mut().enumerate().take(blocks) {
            *heights = i32x8::splat(simd, 0);
            for (column, way) in self.columns.iter().zip(way) {
                let words = column.get((block * LANES).min(last)..).and_then(<[i32]>::first_chunk);
                *heights += (i32x8::from_slice(simd, words.unwrap_or(&[0; LANES])) >> shift) * way;
            }
            most = most.max(*heights);
        }
        let (bar, mut bits) = (most.reduce_max() - DOUBT, 0);
        for (block, heights) in heights.iter().enumerate().take(blocks) {
            bits |= heights.simd_ge(bar).to_bitmask() << (block * LANES).min(last);
        }
        bits & (u64::MAX >> (64 - self.count))
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(2000))]

        #[test]
        fn every_instruction_set_keeps_the_same_contenders(
            corners in prop::collection::vec(prop::array::uniform3(-4..=4), 8..=64),
            (scale, spare, way) in (0..27_u32, 0..8_usize, prop::array::uniform3(-16383..=16383)),
        ) {
            let count = corners.len() - spare;
            let column = |d: usize| -> std::vec::Vec<i32> {
                (0..corners.len()).map(|i| corners[if i < count { i } else { 0 }][d] << scale).collect()
            };
            let [x, y, z] = [0, 1, 2].map(column);
            let cloud = Cloud { columns: [&x, &y, &z], count, bits: scale + 3 };
            let shift = cloud.bits.saturating_sub(15);
            for level in crate::simd_levels() {
                let found = fearless_simd::dispatch!(level, simd => cloud.in_lanes(simd, way, shift));
                prop_assert_eq!(found, cloud.one_by_one(way, shift));
            }
        }
    }
}
