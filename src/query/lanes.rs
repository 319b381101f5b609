//! The search for cores of up to eight corners, with one face in each lane of a vector.
//!
//! Overlaps are exact. Depths are compared roughly, and only to rule out faces that are surely
//! worse than some other; the exact rule chooses among the rest, nearly always a single face.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, i64x8, u64x8};

use super::face::{Face, Side};
use super::motion::entry::{self, Entry};
use super::ring::{nearest_outside, summit};
use super::search::{Pair, Query};
use crate::math::round::low;
use crate::math::{Fx, Steps, Vec2};
use crate::shape::Core;

const LANES: usize = 8;

/// The processor's instruction set, if it has a vector multiply that beats the walk.
#[inline(always)]
pub fn level() -> Option<Level> {
    let level = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx2().map(|_| level);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return (!level.is_fallback()).then_some(level);
}

#[inline(always)]
pub fn fit(Pair { a, b }: &Pair<'_>) -> bool {
    (2..=LANES).contains(&a.count.max(b.count))
}

/// The origins must be near, and the pair must [`fit`].
// Inlined, it has each codegen unit that calls it compile every instruction set's routines again.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn solve<Q: Query>(level: Level, pair: &Pair<'_>) -> Q::Answer {
    if pair.a.count == 1 || pair.b.count == 1 {
        let owner = core::hint::select_unpredictable(pair.b.count == 1, Side::A, Side::B);
        dispatch!(level, simd => against_a_point::<_, Q>(simd, pair, owner))
    } else {
        dispatch!(level, simd => against_faces::<_, Q>(simd, pair))
    }
}

#[inline(always)]
fn against_faces<S: Simd, Q: Query>(simd: S, pair: &Pair<'_>) -> Q::Answer {
    let (a, b) = (Ring::new(simd, &pair.a), Ring::new(simd, &pair.b));
    let offset = Steps::between(pair.a.origin, pair.b.origin);
    let overlaps = [a.overlaps(&pair.b, offset), b.overlaps(&pair.a, -offset)];
    let real = a.real() | b.real() << LANES;

    if let Some(apart) = Q::IF_APART {
        let radius = pair.radius();
        if real & at_most(0, [overlaps[0] + a.margins(radius), overlaps[1] + b.margins(radius)])
            != 0
        {
            return apart;
        }
    }
    if let Some(overlapping) = Q::IF_OVERLAPPING
        && real & at_most(0, overlaps) == 0
    {
        return overlapping;
    }

    let faces = real & contenders(overlaps, [a.lengths_squared(), b.lengths_squared()]);
    pair.finish::<Q>(choose(
        faces,
        #[inline(always)]
        |lane| face(&[a, b], &overlaps, lane),
        Face::shallower,
    ))
}

/// The face in one of the sixteen lanes.
#[inline(always)]
fn face<S: Simd>(rings: &[Ring<S>; 2], overlaps: &[i64x8<S>; 2], lane: usize) -> Face {
    let (side, i) = (lane / LANES % 2, lane % LANES);
    let edge = rings[side].edge(i);
    Face::new(
        [Side::A, Side::B][side],
        edge,
        overlaps[side][i],
        i,
        rings[1 - side].furthest_left(edge),
    )
}

/// As [`entry::by_walking`], for a motion that fits 32 bits.
#[inline(always)]
pub fn entry(level: Level, pair: &Pair<'_>, motion: Steps) -> Entry {
    dispatch!(level, simd => last_face_crossed(simd, pair, motion))
}

#[inline(always)]
fn last_face_crossed<S: Simd>(simd: S, pair: &Pair<'_>, motion: Steps) -> Entry {
    let (a, b) = (Ring::new(simd, &pair.a), Ring::new(simd, &pair.b));
    let offset = Steps::between(pair.a.origin, pair.b.origin);
    let overlaps = [a.overlaps(&pair.b, offset), b.overlaps(&pair.a, -offset)];
    let moving = Vectors::splat(simd, motion.narrow());
    let rates =
        [moving.cross(Vectors::interleaved(a.edges)), Vectors::interleaved(b.edges).cross(moving)];

    let parting = (a.real() | b.real() << LANES) & at_most(0, overlaps);
    let ahead = parting & !at_most(0, rates);
    if parting & !ahead & (at_most(-1, overlaps) | at_most(-1, rates)) != 0 {
        return Entry::Behind;
    } else if ahead == 0 {
        return Entry::Inside;
    }
    // The latest `gap / rate` is the least `rate / gap`. Faces with no gap can win only together.
    let gaps = [(-overlaps[0]).max(0), (-overlaps[1]).max(0)];
    let rates = [rates[0].max(0), rates[1].max(0)];
    let shifts = (excess(rates), excess(gaps));
    let faces = ahead
        & might_be_least([
            Fractions { over: cut(rates[0], shifts.0), under: cut(gaps[0], shifts.1) },
            Fractions { over: cut(rates[1], shifts.0), under: cut(gaps[1], shifts.1) },
        ]);
    Entry::Face(choose(
        faces,
        #[inline(always)]
        |lane| face(&[a, b], &overlaps, lane),
        |p, q| entry::later(p, q, motion),
    ))
}

/// One core is a single corner, which needs no search, and has no faces of its own.
#[inline(always)]
fn against_a_point<S: Simd, Q: Query>(simd: S, pair: &Pair<'_>, owner: Side) -> Q::Answer {
    let [own, point] = owner.order([&pair.a, &pair.b]);
    let ring = Ring::new(simd, own);
    let edges = Vectors::interleaved(ring.edges);
    let offsets =
        ring.offsets_to(Steps::between(own.origin, point.origin) + Steps::of(point.corner(0)));
    let (overlaps, real) = (edges.cross(offsets), ring.real());

    if let Some(apart) = Q::IF_APART
        && real & (overlaps + ring.margins(pair.radius())).simd_le(0).to_bitmask() != 0
    {
        return apart;
    }
    if let Some(overlapping) = Q::IF_OVERLAPPING
        && real & overlaps.simd_le(0).to_bitmask() == 0
    {
        return overlapping;
    }

    let (outside, lengths) = (overlaps.simd_lt(0).to_bitmask(), ring.lengths_squared());
    let faces = if outside == 0 {
        real & contenders([overlaps; 2], [lengths; 2])
    } else {
        let along = edges.dot(offsets);
        let (before, past) = (along.simd_lt(0).to_bitmask(), along.simd_gt(lengths).to_bitmask());
        1 << nearest_outside(outside, before, past, ring.faces)
    };
    pair.finish::<Q>(choose(
        faces,
        #[inline(always)]
        |lane| Face::new(owner, ring.edge(lane % LANES), overlaps[lane % LANES], lane, 0),
        Face::shallower,
    ))
}

/// The best of the faces in these lanes, of which there is at least one.
#[inline(always)]
fn choose(
    mut lanes: u64,
    face: impl Fn(usize) -> Face,
    better: impl Fn(Face, Face) -> Face,
) -> Face {
    let mut best = face(lanes.trailing_zeros() as usize);
    while lanes & lanes.wrapping_sub(1) != 0 {
        lanes &= lanes - 1;
        best = better(best, face(lanes.trailing_zeros() as usize));
    }
    best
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
    fn splat(simd: S, v: Vec2) -> Self {
        let [x, y] = v.to_bits();
        Self { x: i32x16::splat(simd, x).bitcast(), y: i32x16::splat(simd, y).bitcast() }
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

    #[inline(always)]
    fn dot(self, other: Self) -> i64x8<S> {
        mul(self.x, other.x) + mul(self.y, other.y)
    }
}

/// A core's corners and edges. Spare lanes repeat the first corner, so their edges are zero.
#[derive(Clone, Copy)]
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
                Some(all) if core.count <= 4 => Self::load(simd, all),
                _ => Self::load(simd, core.corners()),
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

    /// From each corner to a point that is given relative to the origin.
    #[inline(always)]
    fn offsets_to(&self, point: Steps) -> Vectors<S> {
        let packed = u64::from(low(point.x.cast_unsigned())) | point.y.cast_unsigned() << 32;
        Vectors::interleaved(
            u64x8::splat(self.edges.simd, packed).bitcast::<i32x16<S>>() - self.corners,
        )
    }

    /// The overlap along each face, where the other origin is `offset` from this one.
    #[inline(always)]
    fn overlaps(&self, other: &Core<'_>, offset: Steps) -> i64x8<S> {
        let (simd, edges) = (self.edges.simd, Vectors::interleaved(self.edges));
        let mut reach = i64x8::splat(simd, i64::MIN);
        match other.padded.first_chunk::<LANES>() {
            Some(all) => {
                for &corner in all {
                    reach = reach.max(edges.cross(Vectors::splat(simd, corner)));
                }
            }
            None => {
                for &corner in other.padded {
                    reach = reach.max(edges.cross(Vectors::splat(simd, corner)));
                }
            }
        }
        reach + edges.cross(self.offsets_to(offset))
    }

    /// [`margin`](super::search::margin) for each face.
    #[inline(always)]
    fn margins(&self, radius: Fx) -> i64x8<S> {
        let Vectors { x, y } = Vectors::interleaved(self.edges.abs());
        mul(x + y, i64x8::splat(x.simd, radius.steps()))
    }

    #[inline(always)]
    fn lengths_squared(&self) -> i64x8<S> {
        Vectors::interleaved(self.edges).dot(Vectors::interleaved(self.edges))
    }

    #[inline(always)]
    fn furthest_left(&self, edge: Steps) -> usize {
        let rises =
            Vectors::splat(self.edges.simd, edge.narrow()).cross(Vectors::interleaved(self.edges));
        summit(rises.simd_gt(0).to_bitmask(), self.faces.max(1))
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

    /// 0/0, as in a spare lane, would never lose a comparison. One over zero always does.
    #[inline(always)]
    fn decisive(self) -> Self {
        Self { over: self.under.simd_eq(0).select(self.over | 1, self.over), ..self }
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
    might_be_least([a, b])
}

#[inline(always)]
fn might_be_least<S: Simd>([a, b]: [Fractions<S>; 2]) -> u64 {
    let least = a.decisive().lesser(b.decisive()).play(4).play(2).play(1);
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
    Fractions { over, under }
}

/// Shifts lanes that are not negative. AVX2 has no signed shift this wide.
#[inline(always)]
fn cut<S: Simd>(lanes: i64x8<S>, bits: u32) -> i64x8<S> {
    (lanes.bitcast::<u64x8<S>>() >> bits).bitcast()
}
