//! The search of `boxes` for small boxes, with one axis in each lane of two vectors.
//!
//! It takes over twice as many products, so it pays only where one instruction multiplies 64-bit
//! lanes, as with AVX-512.

use fearless_simd::i64x8;
use fearless_simd::prelude::*;

use super::boxes::{AXES, Boxes, contenders};
use crate::math::Steps3;

const LANES: usize = 8;

/// As [`Boxes::search`].
#[inline(always)]
pub fn search<S: Simd>(simd: S, boxes: &Boxes, is_ranked: bool) -> Option<usize> {
    simd.vectorize(
        #[inline(always)]
        || {
            let halves = [Axes::new(simd, boxes, 0), Axes::new(simd, boxes, LANES)];
            let ([real, parting], [more_real, more_parting]) = (halves[0].bits(), halves[1].bits());
            if parting | more_parting != 0 || real | more_real == 0 {
                return None;
            } else if !is_ranked {
                return Some(0);
            }
            let [first, second] = halves;
            let join =
                |p: i64x8<S>, q: i64x8<S>| -> [i64; 2 * LANES] { bytemuck::must_cast([*p, *q]) };
            let overlaps = join(first.overlaps, second.overlaps);
            let (x, y, z) =
                (join(first.x, second.x), join(first.y, second.y), join(first.z, second.z));
            let contenders = contenders::<i64, 16>(
                #[inline(always)]
                |n| (Steps3::new(x[n], y[n], z[n]), overlaps[n]),
            );
            Some(boxes.shallowest(contenders, |n| overlaps[n % 16].into()))
        },
    )
}

/// Eight axes, and twice the overlap along each times its length.
#[derive(Clone, Copy)]
struct Axes<S: Simd> {
    x: i64x8<S>,
    y: i64x8<S>,
    z: i64x8<S>,
    overlaps: i64x8<S>,
}

impl<S: Simd> Axes<S> {
    /// Those of [`AXES`] from `first` on. The spare lane crosses an edge with itself.
    #[inline(always)]
    fn new(simd: S, Boxes { edges, apart }: &Boxes, first: usize) -> Self {
        let lanes = |side: usize, d: usize| {
            i64x8::from_fn(
                simd,
                #[inline(always)]
                |i| edges[AXES.get(first + i).map_or(0, |axis| axis[side])].to_array()[d],
            )
        };
        let (ux, uy, uz) = (lanes(0, 0), lanes(0, 1), lanes(0, 2));
        let (vx, vy, vz) = (lanes(1, 0), lanes(1, 1), lanes(1, 2));
        let (x, y, z) = (uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
        let mut overlaps = -(x * apart.x + y * apart.y + z * apart.z).abs();
        for edge in edges {
            overlaps += (x * edge.x + y * edge.y + z * edge.z).abs();
        }
        Self { x, y, z, overlaps }
    }

    /// A bit for each axis that is not zero, and one for each of those that parts the boxes.
    #[inline(always)]
    fn bits(&self) -> [u64; 2] {
        let real = (self.x | self.y | self.z).simd_ne(0).to_bitmask();
        [real, real & self.overlaps.simd_le(0).to_bitmask()]
    }
}
