//! The search with one face in each lane of a vector.
//!
//! Overlaps are exact. Depths are compared roughly, and only to rule out faces that are surely
//! worse than some other; the exact rule chooses among the rest, nearly always a single face.
//!
//! A core of up to eight corners is one `block`, and `large` serves the others.

mod block;
mod large;
mod ranking;

use core::hint::select_unpredictable;

use block::{Block, LANES, fold, furthest_left};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use ranking::{Fractions, contenders, might_be_least};

use super::face::{Face, Side};
use super::motion::entry::{self, Entry};
use super::ring::nearest_outside;
use super::search::{Pair, Query};
use crate::math::Steps;
use crate::shape::Core;

/// The processor's instruction set, if it has a vector multiply that beats the walk.
#[inline(always)]
pub fn level() -> Option<Level> {
    let level = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx2().map(|_| level);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return (!level.is_fallback() && cfg!(target_endian = "little")).then_some(level);
}

/// Whether there is a face to search for, which two points lack, and whether the offset between any
/// two corners fits 32 bits. Each corner is within 2^29 steps of its origin.
#[inline(always)]
pub fn fit(Pair { a, b }: &Pair<'_>) -> bool {
    a.count.max(b.count) > 1 && Steps::between(a.origin, b.origin).is_inside(1 << 30)
}

#[inline(always)]
fn is_large(Pair { a, b }: &Pair<'_>) -> bool {
    a.count.max(b.count) > LANES
}

/// The pair must [`fit`].
// Inlined, it has each codegen unit that calls it compile every instruction set's routines again.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn solve<Q: Query>(level: Level, pair: &Pair<'_>) -> Q::Answer {
    if is_large(pair) {
        large::solve::<Q>(level, *pair)
    } else if pair.a.count == 1 || pair.b.count == 1 {
        let owner = select_unpredictable(pair.b.count == 1, Side::A, Side::B);
        dispatch!(level, simd => against_a_point::<_, Q>(simd, pair, owner))
    } else {
        dispatch!(level, simd => against_faces::<_, Q>(simd, pair))
    }
}

/// As [`entry::by_walking`], for a pair that [fits](fit) and a motion of under 2^31 steps along each
/// axis.
#[inline(always)]
pub fn entry(level: Level, pair: &Pair<'_>, motion: Steps) -> Entry {
    if is_large(pair) {
        large::entry(level, pair, motion)
    } else if pair.a.count == 1 {
        dispatch!(level, simd => entry_of_a_point(simd, pair, motion))
    } else {
        dispatch!(level, simd => Faces { pair, blocks: &small(simd, pair), of_a: 1 }.entry(motion))
    }
}

#[inline(always)]
fn entry_of_a_point<S: Simd>(simd: S, Pair { a, b }: &Pair<'_>, motion: Steps) -> Entry {
    let (block, _) = Block::whole(simd, b, a.world(0) - Steps::of(b.origin));
    last_crossed(
        &[block],
        0,
        motion,
        #[inline(always)]
        |lane| block.face_to_point(Side::B, lane),
    )
}

/// The faces of `a` and of `b`, where neither has over eight.
#[inline(always)]
fn small<S: Simd>(simd: S, Pair { a, b }: &Pair<'_>) -> [Block<S>; 2] {
    [against(simd, a, b), against(simd, b, a)]
}

#[inline(always)]
fn against<S: Simd>(simd: S, own: &Core<'_>, other: &Core<'_>) -> Block<S> {
    let (mut block, _) = Block::whole(simd, own, Steps::between(own.origin, other.origin));
    block.overlaps += match other.padded.first_chunk::<LANES>() {
        Some(all) => block.reach(all),
        None => block.reach(other.padded),
    };
    block
}

#[inline(always)]
fn against_faces<S: Simd, Q: Query>(simd: S, pair: &Pair<'_>) -> Q::Answer {
    let blocks = &small(simd, pair);
    match early::<S, Q>(pair, blocks) {
        Some(answer) => answer,
        None => pair.finish::<Q>(Faces { pair, blocks, of_a: 1 }.shallowest()),
    }
}

/// One core is a single corner, which needs no search, and has no faces of its own.
#[inline(always)]
fn against_a_point<S: Simd, Q: Query>(simd: S, pair: &Pair<'_>, owner: Side) -> Q::Answer {
    let [own, point] = owner.order([&pair.a, &pair.b]);
    let point = Steps::between(own.origin, point.origin) + Steps::of(point.corner(0));
    let (block, offsets) = Block::whole(simd, own, point);
    if let Some(answer) = early::<S, Q>(pair, &[block]) {
        return answer;
    }

    let (outside, lengths) = (block.at_most(-1), block.lengths_squared());
    let faces = if outside == 0 {
        contenders(&[block])
    } else {
        let along = block.edges().dot(offsets);
        let (before, past) = (along.simd_lt(0).to_bitmask(), along.simd_gt(lengths).to_bitmask());
        1 << (nearest_outside(outside, before, past, own.count) % LANES)
    };
    pair.finish::<Q>(choose(
        faces,
        #[inline(always)]
        |lane| block.face_to_point(owner, lane),
        Face::shallower,
    ))
}

/// The answer, if it is enough to know that the shapes are apart or that their cores overlap.
#[inline(always)]
fn early<S: Simd, Q: Query>(pair: &Pair<'_>, blocks: &[Block<S>]) -> Option<Q::Answer> {
    let (mut parting, mut outside) = (0, 0);
    for block in blocks {
        parting |= block.parting(pair.radius());
        outside |= block.at_most(0);
    }
    if Q::IF_APART.is_some() && parting != 0 {
        return Q::IF_APART;
    }
    if outside == 0 { Q::IF_OVERLAPPING } else { None }
}

/// Every face of a pair, with its overlap.
struct Faces<'a, S: Simd> {
    pair: &'a Pair<'a>,
    blocks: &'a [Block<S>],
    /// How many of the blocks, which come first, belong to `a`.
    of_a: usize,
}

impl<S: Simd> Faces<'_, S> {
    #[inline(always)]
    fn face(&self, lane: usize) -> Face {
        // Arithmetic, where a choice would be compiled to a branch that is wrong half the time.
        let (block, side) = (&self.blocks[lane / LANES], (lane / LANES / self.of_a).min(1));
        let owner = [Side::A, Side::B][side];
        let (edge, count) = (block.edge(lane), owner.pick(self.pair.b.count, self.pair.a.count));
        let start = lane - side * self.of_a * LANES;
        let others = &self.blocks[(1 - side) * self.of_a..]
            [..owner.pick(self.blocks.len() - self.of_a, self.of_a)];
        let deepest = furthest_left(others, count, edge);
        Face::new(owner, edge, block.overlaps[lane % LANES], start, deepest)
    }

    #[inline(always)]
    fn shallowest(&self) -> Face {
        choose(
            contenders(self.blocks),
            #[inline(always)]
            |lane| self.face(lane),
            Face::shallower,
        )
    }

    #[inline(always)]
    fn entry(&self, motion: Steps) -> Entry {
        last_crossed(
            self.blocks,
            self.of_a,
            motion,
            #[inline(always)]
            |lane| self.face(lane),
        )
    }
}

/// The last face that the motion crosses, where the first `of_a` blocks belong to `a`.
#[inline(always)]
fn last_crossed<S: Simd>(
    blocks: &[Block<S>],
    of_a: usize,
    motion: Steps,
    face: impl Fn(usize) -> Face,
) -> Entry {
    let (ahead, behind) = fold(
        blocks,
        (0, 0),
        #[inline(always)]
        |(ahead, behind), k, block| {
            let (parting, rates) = (block.at_most(0), block.closing_rates(k < of_a, motion));
            let closing = rates.simd_gt(0).to_bitmask();
            let leaving = parting & !closing & (block.at_most(-1) | rates.simd_lt(0).to_bitmask());
            (ahead << LANES | u128::from(parting & closing), behind | leaving)
        },
    );
    if behind != 0 {
        return Entry::Behind;
    } else if ahead == 0 {
        return Entry::Inside;
    }
    // The latest `gap / rate` is the least `rate / gap`. Faces with no gap can win only together.
    let latest = might_be_least(
        blocks,
        #[inline(always)]
        |k, block| [block.closing_rates(k < of_a, motion).max(0), (-block.overlaps).max(0)],
        #[inline(always)]
        |[over, under]| Fractions { over, under },
    );
    Entry::Face(choose(ahead & latest, face, |p, q| entry::later(p, q, motion)))
}

/// The best of the faces in these lanes, of which there is at least one.
#[inline(always)]
fn choose(
    mut lanes: u128,
    face: impl Fn(usize) -> Face,
    better: impl Fn(Face, Face) -> Face,
) -> Face {
    let mut best = face(lanes.trailing_zeros() as usize);
    while lanes & lanes.wrapping_sub(1) != 0 {
        core::hint::cold_path();
        lanes &= lanes - 1;
        best = better(best, face(lanes.trailing_zeros() as usize));
    }
    best
}
