//! The search for cores of up to eight corners, with one face in each lane of a vector.
//!
//! Overlaps are exact. Depths are compared roughly, and only to rule out faces that are surely
//! worse than some other; the exact rule chooses among the rest, nearly always a single face.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, i64x8, u64x8};

use super::face::{Face, Side};
use super::search::{Found, Goal, Pair, summit};
use crate::math::round::{low, narrow};
use crate::math::{Steps, Vec2};
use crate::shape::Core;

const LANES: usize = 8;

/// `None` if the pair or the processor is not one that this handles. The origins must be near.
#[inline]
pub fn search(level: Level, pair: &Pair<'_>, goal: Goal) -> Option<Found> {
    let most = pair.a.corners.len().max(pair.b.corners.len());
    if !(2..=LANES).contains(&most) || !has_wide_multiply(level) {
        return None;
    }
    dispatch!(level, simd => in_lanes(simd, pair, goal))
}

#[inline]
fn has_wide_multiply(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !level.is_fallback();
}

#[inline(always)]
fn in_lanes<S: Simd>(simd: S, pair: &Pair<'_>, goal: Goal) -> Option<Found> {
    let (a, b) = (Ring::new(simd, &pair.a), Ring::new(simd, &pair.b));
    let offset = Steps::between(pair.a.origin, pair.b.origin);
    let overlaps = [a.overlaps(&b, offset), b.overlaps(&a, -offset)];
    let real = a.real() | b.real() << LANES;

    if goal.stops_when_apart() {
        let radius = i64x8::splat(simd, pair.radius().steps());
        if real & at_most(0, [overlaps[0] + a.margins(radius), overlaps[1] + b.margins(radius)])
            != 0
        {
            return Some(Found::Apart);
        }
    }
    if goal.stops_when_overlapping() && real & at_most(0, overlaps) == 0 {
        return Some(Found::Overlapping);
    }

    let lengths = [a.lengths_squared(), b.lengths_squared()];
    let mut faces = real & contenders(overlaps, lengths);
    let mut best: Option<Face> = None;
    while faces != 0 {
        let lane = faces.trailing_zeros() as usize;
        let (side, i) = (lane / LANES % 2, lane % LANES);
        let owner = if side == 0 { Side::A } else { Side::B };
        let [own, other] = owner.order([&a, &b]);
        let edge = own.edge(i);
        let face = Face::new(owner, edge, overlaps[side][i], i, other.furthest_left(edge));
        best = Some(match best {
            Some(best) => best.shallower(face),
            None => face,
        });
        faces &= faces - 1;
    }
    best.map(Found::Nearest)
}

/// A bit for each of the sixteen lanes that is at most `limit`.
#[inline(always)]
fn at_most<S: Simd>(limit: i64, [a, b]: [i64x8<S>; 2]) -> u64 {
    a.simd_le(limit).to_bitmask() | b.simd_le(limit).to_bitmask() << LANES
}

/// The product of the signed low halves of each lane.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the high halves are to be ignored")]
fn mul<S: Simd>(a: i64x8<S>, b: i64x8<S>) -> i64x8<S> {
    i64x8::from_fn(
        a.simd,
        #[inline(always)]
        |i| i64::from(a[i] as i32) * i64::from(b[i] as i32),
    )
}

/// Eight vectors, in the low halves of the lanes.
#[derive(Clone, Copy)]
struct Vectors<S: Simd> {
    x: i64x8<S>,
    y: i64x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn splat(simd: S, v: Steps) -> Self {
        Self { x: i64x8::splat(simd, v.x), y: i64x8::splat(simd, v.y) }
    }

    /// From `x, y, x, y, …`. Every target that gets here is little-endian.
    #[inline(always)]
    fn interleaved(v: i32x16<S>) -> Self {
        let pairs = v.bitcast::<u64x8<S>>();
        Self { x: pairs.bitcast(), y: (pairs >> 32).bitcast() }
    }

    #[inline(always)]
    fn cross(self, other: Self) -> i64x8<S> {
        mul(self.x, other.y) - mul(self.y, other.x)
    }
}

/// A core's corners and edges. Spare lanes repeat the first corner, so their edges are zero.
struct Ring<S: Simd> {
    corners: i32x16<S>,
    edges: i32x16<S>,
    faces: usize,
}

impl<S: Simd> Ring<S> {
    #[inline(always)]
    fn new(simd: S, core: &Core<'_>) -> Self {
        let corners = match core.padded.first_chunk::<LANES>() {
            Some(all) => Self::load(simd, all),
            None => match core.padded.first_chunk::<4>() {
                Some(all) if core.corners.len() <= 4 => Self::load(simd, all),
                _ => Self::load(simd, core.corners),
            },
        };
        let next = i32x16::from_fn(
            simd,
            #[inline(always)]
            |i| corners[(i + 2) % 16],
        );
        Self { corners, edges: next - corners, faces: core.faces() }
    }

    #[inline(always)]
    fn load(simd: S, corners: &[Vec2]) -> i32x16<S> {
        let first = corners.first().copied().unwrap_or_default();
        i32x16::from_fn(
            simd,
            #[inline(always)]
            |i| corners.get(i / 2).unwrap_or(&first).to_bits()[i % 2],
        )
    }

    /// A bit for each lane that holds a face.
    #[inline(always)]
    fn real(&self) -> u64 {
        (1 << self.faces) - 1
    }

    #[inline(always)]
    fn edge(&self, i: usize) -> Steps {
        Steps::new(self.edges[2 * i].into(), self.edges[2 * i + 1].into())
    }

    /// [`Face::overlap`] for each face, where the other origin is `offset` from this one.
    #[inline(always)]
    fn overlaps(&self, other: &Self, offset: Steps) -> i64x8<S> {
        let simd = self.edges.simd;
        let edges = Vectors::interleaved(self.edges);
        let mut reach = i64x8::splat(simd, i64::MIN);
        for j in 0..LANES {
            let corner = Steps::new(other.corners[2 * j].into(), other.corners[2 * j + 1].into());
            reach = reach.max(edges.cross(Vectors::splat(simd, corner)));
        }
        let offset = i32x16::from_fn(
            simd,
            #[inline(always)]
            |i| narrow([offset.x, offset.y][i % 2]),
        );
        reach + edges.cross(Vectors::interleaved(offset - self.corners))
    }

    /// [`margin`](super::search::margin) for each face.
    #[inline(always)]
    fn margins(&self, radius: i64x8<S>) -> i64x8<S> {
        let Vectors { x, y } = Vectors::interleaved(self.edges.abs());
        mul(x + y, radius)
    }

    #[inline(always)]
    fn lengths_squared(&self) -> i64x8<S> {
        let Vectors { x, y } = Vectors::interleaved(self.edges);
        mul(x, x) + mul(y, y)
    }

    #[inline(always)]
    fn furthest_left(&self, edge: Steps) -> usize {
        let rises = Vectors::splat(self.edges.simd, edge).cross(Vectors::interleaved(self.edges));
        summit(low(rises.simd_gt(0).to_bitmask()), self.faces.max(1))
    }
}

/// Fractions whose terms were cut to 30 bits, each losing less than 2.
#[derive(Clone, Copy)]
struct Fractions<S: Simd> {
    over: i64x8<S>,
    under: i64x8<S>,
}

impl<S: Simd> Fractions<S> {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        let wins = mul(self.over, other.under).simd_lt(mul(other.over, self.under));
        Self {
            over: wins.select(self.over, other.over),
            under: wins.select(self.under, other.under),
        }
    }

    /// Each lane against the one whose index differs in `bit`.
    #[inline(always)]
    fn play(self, bit: usize) -> Self {
        let simd = self.over.simd;
        self.lesser(Self {
            over: i64x8::from_fn(
                simd,
                #[inline(always)]
                |i| self.over[i ^ bit],
            ),
            under: i64x8::from_fn(
                simd,
                #[inline(always)]
                |i| self.under[i ^ bit],
            ),
        })
    }

    /// A bit for each lane that, for all that was cut off, might not be greater than `least`.
    #[inline(always)]
    fn might_equal(self, least: Self) -> u64 {
        mul(self.over, least.under).simd_le(mul(least.over + 2, self.under + 2)).to_bitmask()
    }
}

/// How far right to shift so that every lane fits 30 bits.
#[inline(always)]
fn excess<S: Simd>([a, b]: [i64x8<S>; 2]) -> u32 {
    34_u32.saturating_sub((a | b).reduce_max().leading_zeros())
}

/// A bit for each face that might be the shallowest.
#[inline(always)]
fn contenders<S: Simd>(overlaps: [i64x8<S>; 2], lengths: [i64x8<S>; 2]) -> u64 {
    // If the cores overlap, the least `overlap² / length²` wins. If they are apart, the greatest
    // among negative overlaps does, which is the least of the reciprocals.
    let apart = at_most(-1, overlaps) != 0;
    let sizes = if apart { [(-overlaps[0]).max(0), (-overlaps[1]).max(0)] } else { overlaps };
    let shifts = (excess(sizes), excess(lengths));
    let a = fractions(sizes[0], lengths[0], shifts, apart);
    let b = fractions(sizes[1], lengths[1], shifts, apart);
    let least = a.lesser(b).play(4).play(2).play(1);
    a.might_equal(least) | b.might_equal(least) << LANES
}

#[inline(always)]
fn fractions<S: Simd>(
    sizes: i64x8<S>,
    lengths: i64x8<S>,
    shifts: (u32, u32),
    apart: bool,
) -> Fractions<S> {
    let size = cut(sizes, shifts.0);
    let (square, length) = (cut(mul(size, size), 30), cut(lengths, shifts.1));
    let (over, under) = if apart { (length, square) } else { (square, length) };
    // 0/0, as in a spare lane, would never lose a comparison. One over zero always does.
    Fractions { over: under.simd_eq(0).select(over | 1, over), under }
}

/// Shifts lanes that are not negative. AVX2 has no signed shift this wide.
#[inline(always)]
fn cut<S: Simd>(lanes: i64x8<S>, bits: u32) -> i64x8<S> {
    (lanes.bitcast::<u64x8<S>>() >> bits).bitcast()
}
