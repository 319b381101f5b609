//! The corners of a hull, and the search for the furthest in some direction.

#[cfg(feature = "std")]
use fearless_simd::{Level, i32x8, prelude::*};

use crate::math::round::ones;
use crate::math::{Steps3, Wide3};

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

    /// The least and the greatest dot product of a corner with `axis`, which fits 32 bits.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn shadow(&self, axis: Steps3) -> [i64; 2] {
        #[cfg(feature = "std")]
        return fearless_simd::dispatch!(Level::new(), _ => self.shadow_in_any_lanes(axis));
        #[cfg(not(feature = "std"))]
        self.shadow_in_any_lanes(axis)
    }

    /// The compiler turns this loop into whatever vector instructions its caller has.
    #[inline(always)]
    fn shadow_in_any_lanes(&self, axis: Steps3) -> [i64; 2] {
        let ([x, y, z], axis) = (self.columns, Steps3::of(axis.narrow()));
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        for ((&x, &y), &z) in x.iter().zip(y).zip(z) {
            let height = Steps3::new(x.into(), y.into(), z.into()).dot(axis);
            (low, high) = (low.min(height), high.max(height));
        }
        [low, high]
    }

    /// The first corner that is furthest along `way`, exactly.
    #[inline(always)]
    pub fn furthest(&self, way: Wide3) -> Steps3 {
        let [contenders] = contenders([(self, way.roughly(14))]);
        self.best_of(contenders, way)
    }

    /// The furthest corner of `a` against `way`, and that of `b` along it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn facing([a, b]: [&Self; 2], way: Wide3) -> [Steps3; 2] {
        let rough = way.roughly(14);
        let [of_a, of_b] = contenders([(a, -rough), (b, rough)]);
        [a.best_of(of_a, -way), b.best_of(of_b, way)]
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn best_of(&self, contenders: u64, way: Wide3) -> Steps3 {
        if contenders & contenders.wrapping_sub(1) == 0 {
            return self.corner(contenders.trailing_zeros() as usize);
        }
        let Wide3([x, y, z]) = way;
        self.best_of_several(contenders, x, y, z)
    }

    /// Given as a whole, the way would be kept in memory by every caller.
    #[cold]
    #[inline(never)]
    fn best_of_several(&self, contenders: u64, x: i128, y: i128, z: i128) -> Steps3 {
        let way = Wide3([x, y, z]);
        let further = |best: Steps3, next: Steps3| {
            core::hint::select_unpredictable(way.sign_of_dot(next - best).is_gt(), next, best)
        };
        ones(contenders).map(|i| self.corner(i.into())).reduce(further).unwrap_or_default()
    }

    /// How far to shift a component so that it fits 15 bits.
    #[inline(always)]
    fn excess(&self) -> u32 {
        self.bits.saturating_sub(15)
    }

    #[inline]
    fn one_by_one(&self, way: Steps3) -> u64 {
        let ([x, y, z], [dx, dy, dz]) = (self.columns, way.narrow().to_bits());
        let corners = x.iter().zip(y).zip(z).take(self.count);
        let cut = |component: &i32| component >> self.excess();
        let heights = corners.map(|((x, y), z)| cut(x) * dx + cut(y) * dy + cut(z) * dz);
        let bar = heights.clone().max().unwrap_or(0) - DOUBT;
        heights.rfold(0, |bits, height| bits << 1 | u64::from(height >= bar))
    }

    /// There must be room for a whole block of corners. The last may overlap the one before.
    #[cfg(feature = "std")]
    #[inline(always)]
    fn in_lanes<S: Simd>(&self, simd: S, way: Steps3) -> u64 {
        // With a fixed number of blocks, the heights stay in registers.
        let bits = match self.count.div_ceil(LANES) {
            ..=2 => self.in_blocks::<S, 2>(simd, way),
            3..=4 => self.in_blocks::<S, 4>(simd, way),
            _ => self.in_blocks::<S, 8>(simd, way),
        };
        bits.unwrap_or(0) & (u64::MAX >> (64 - self.count))
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    fn in_blocks<S: Simd, const N: usize>(&self, simd: S, way: Steps3) -> Option<u64> {
        let room = self.columns[0].len();
        let (last, mut heights) = (room.checked_sub(LANES)?, [i32x8::splat(simd, 0); N]);
        let start = |block: usize| (block * LANES).min(last);
        for (column, way) in self.columns.iter().zip(way.narrow().to_bits()) {
            let column = column.get(..room)?;
            for (block, heights) in heights.iter_mut().enumerate() {
                let corners = column.get(start(block)..)?.first_chunk::<LANES>()?;
                *heights += (i32x8::from_slice(simd, corners) >> self.excess()) * way;
            }
        }
        let mut most = heights[0];
        for block in heights {
            most = most.max(block);
        }
        let (bar, mut bits) = (most.reduce_max() - DOUBT, 0);
        for (block, heights) in heights.iter().enumerate() {
            bits |= heights.simd_ge(bar).to_bitmask() << start(block);
        }
        Some(bits)
    }
}

/// For each cloud, a bit for each corner that might be the furthest along its direction of 14 bits.
///
/// With the corners cut to 15 bits, a height fits a word. Each of its three terms is off by less
/// than 2^14 + 2^15, and so two heights are in doubt only if they are within [`DOUBT`].
#[inline(always)]
fn contenders<const N: usize>(searches: [(&Cloud<'_>, Steps3); N]) -> [u64; N] {
    #[cfg(feature = "std")]
    if searches.iter().all(|(cloud, _)| cloud.columns[0].len() >= LANES) {
        return fearless_simd::dispatch!(Level::new(), simd => {
            let mut found = [0; N];
            for (bits, (cloud, way)) in found.iter_mut().zip(&searches) {
                *bits = cloud.in_lanes(simd, *way);
            }
            found
        });
    }
    searches.map(|(cloud, way)| cloud.one_by_one(way))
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
            (scale, spare, way) in (0..27_u32, 0..8_usize, prop::array::uniform3(-16384..=16384_i64)),
        ) {
            let count = corners.len() - spare;
            let column = |d: usize| -> std::vec::Vec<i32> {
                (0..corners.len()).map(|i| corners[if i < count { i } else { 0 }][d] << scale).collect()
            };
            let [x, y, z] = [0, 1, 2].map(column);
            let cloud = Cloud { columns: [&x, &y, &z], count, bits: scale + 3 };
            let way = Steps3::from_array(way);
            for level in crate::simd_levels() {
                let found = fearless_simd::dispatch!(level, simd => cloud.in_lanes(simd, way));
                prop_assert_eq!(found, cloud.one_by_one(way));
            }
        }
    }
}
