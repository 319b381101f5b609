//! Eight faces of a core, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, i64x8, u64x8};

use crate::math::round::low;
use crate::math::{Fx, Steps, Vec2};
use crate::query::face::{Face, Side};
use crate::query::ring::summit;
use crate::shape::Core;

pub const LANES: usize = 8;

/// The product of the signed low halves of each lane.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the high halves are to be ignored")]
pub fn mul<S: Simd>(a: i64x8<S>, b: i64x8<S>) -> i64x8<S> {
    i64x8::from_fn(
        a.simd,
        #[inline(always)]
        |i| i64::from(a[i] as i32) * i64::from(b[i] as i32),
    )
}

/// Eight vectors, in the low halves of the lanes.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    x: i64x8<S>,
    y: i64x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, v: Vec2) -> Self {
        let [x, y] = v.to_bits();
        Self { x: i32x16::splat(simd, x).bitcast(), y: i32x16::splat(simd, y).bitcast() }
    }

    /// From `x, y, x, y, …`. Every target that gets here is little-endian.
    #[inline(always)]
    pub fn interleaved(v: i32x16<S>) -> Self {
        let pairs = v.bitcast::<u64x8<S>>();
        Self { x: pairs.bitcast(), y: (pairs >> 32).bitcast() }
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> i64x8<S> {
        mul(self.x, other.y) - mul(self.y, other.x)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i64x8<S> {
        mul(self.x, other.x) + mul(self.y, other.y)
    }
}

/// Spare lanes repeat the core's first corner, so their edges and overlaps are zero.
#[derive(Clone, Copy)]
pub struct Block<S: Simd> {
    /// As `x, y, x, y, …`.
    edges: i32x16<S>,
    pub overlaps: i64x8<S>,
    /// A bit for each lane that holds a face.
    pub real: u64,
}

impl<S: Simd> Block<S> {
    /// The faces of a core of up to eight corners, against a point that is given relative to its
    /// origin, and the offset from each corner to that point.
    #[inline(always)]
    pub fn whole(simd: S, core: &Core<'_>, point: Steps) -> (Self, Vectors<S>) {
        let corners = match core.padded.first_chunk::<LANES>() {
            Some(all) => load(simd, all, all[0]),
            None => match core.padded.first_chunk::<4>() {
                Some(all) if core.count <= 4 => load(simd, all, all[0]),
                _ => load(simd, core.corners(), core.corner(0)),
            },
        };
        Self::new([corners; 2], core.faces(), point)
    }

    /// As [`Self::whole`], for the faces of any core from `start` on.
    #[inline(always)]
    pub fn part(simd: S, core: &Core<'_>, start: usize, point: Steps) -> Self {
        let (rest, first) = (core.padded.get(start..).unwrap_or_default(), core.corner(0));
        let corners = match rest.first_chunk::<LANES>() {
            Some(all) => load(simd, all, first),
            None => load(simd, rest, first),
        };
        let after = load(simd, &[], rest.get(LANES).copied().unwrap_or(first));
        Self::new([corners, after], (core.faces() - start).min(LANES), point).0
    }

    /// The last edge ends at the first corner of `after`.
    #[inline(always)]
    fn new([corners, after]: [i32x16<S>; 2], faces: usize, point: Steps) -> (Self, Vectors<S>) {
        let edges = corners.slide::<2>(after) - corners;
        let packed = u64::from(low(point.x.cast_unsigned())) | point.y.cast_unsigned() << 32;
        let offsets =
            Vectors::interleaved(u64x8::splat(edges.simd, packed).bitcast::<i32x16<S>>() - corners);
        let overlaps = Vectors::interleaved(edges).cross(offsets);
        (Self { edges, overlaps, real: (1 << faces) - 1 }, offsets)
    }

    #[inline(always)]
    pub fn edges(&self) -> Vectors<S> {
        Vectors::interleaved(self.edges)
    }

    #[inline(always)]
    pub fn edge(&self, lane: usize) -> Steps {
        let i = lane % LANES;
        Steps::new(self.edges[2 * i].into(), self.edges[2 * i + 1].into())
    }

    /// How far to the left of each edge `v` leads, times the edge's length.
    #[inline(always)]
    pub fn leftward(&self, v: Vec2) -> i64x8<S> {
        self.edges().cross(Vectors::splat(self.edges.simd, v))
    }

    /// [`closing_rate`](crate::query::motion::entry::closing_rate) for each face.
    #[inline(always)]
    pub fn closing_rates(&self, is_of_a: bool, motion: Steps) -> i64x8<S> {
        self.leftward(motion.negated_if(is_of_a).narrow())
    }

    /// The face in a lane, where the other core is a point.
    #[inline(always)]
    pub fn face_to_point(&self, owner: Side, lane: usize) -> Face {
        Face::new(owner, self.edge(lane), self.overlaps[lane % LANES], lane, 0)
    }

    /// How much further past each face than the point these corners reach, as offsets from it.
    #[inline(always)]
    pub fn reach(&self, corners: &[Vec2]) -> i64x8<S> {
        let mut reach = i64x8::splat(self.edges.simd, i64::MIN);
        for &corner in corners {
            reach = reach.max(self.leftward(corner));
        }
        reach
    }

    /// A bit for each face whose overlap is at most `limit`.
    #[inline(always)]
    pub fn at_most(&self, limit: i64) -> u64 {
        self.real & self.overlaps.simd_le(limit).to_bitmask()
    }

    /// A bit for each face that parts the shapes, for all of its
    /// [`margin`](crate::query::search::margin).
    #[inline(always)]
    pub fn parting(&self, radius: Fx) -> u64 {
        let Vectors { x, y } = Vectors::interleaved(self.edges.abs());
        let margins = mul(x + y, i64x8::splat(x.simd, radius.steps()));
        self.real & (self.overlaps + margins).simd_le(0).to_bitmask()
    }

    #[inline(always)]
    pub fn lengths_squared(&self) -> i64x8<S> {
        self.edges().dot(self.edges())
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, corners: &[Vec2], spare: Vec2) -> i32x16<S> {
    i32x16::from_fn(
        simd,
        #[inline(always)]
        |i| corners.get(i / 2).unwrap_or(&spare).to_bits()[i % 2],
    )
}

/// The corner that is furthest to the left of `edge`, of a core of `count` corners.
#[inline(always)]
pub fn furthest_left<S: Simd>(blocks: &[Block<S>], count: usize, edge: Steps) -> usize {
    let mut rising = 0;
    for block in blocks.iter().rev() {
        rising = rising << LANES | block.leftward(edge.narrow()).simd_lt(0).to_bitmask();
    }
    summit(rising, count)
}

/// Goes through numbered blocks from the last to the first. The compiler would not unroll a loop
/// over the usual two.
#[inline(always)]
pub fn fold<S: Simd, T>(
    blocks: &[Block<S>],
    mut so_far: T,
    step: impl Fn(T, usize, &Block<S>) -> T,
) -> T {
    if let [a, b] = blocks {
        return step(step(so_far, 1, b), 0, a);
    }
    for (k, block) in blocks.iter().enumerate().rev() {
        so_far = step(so_far, k, block);
    }
    so_far
}
