//! The search where a core has over eight corners, and so several blocks of faces.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use heapless::Vec;

use super::block::{Block, LANES, furthest_left};
use super::{Faces, early, small};
use crate::math::{Steps, Vec2};
use crate::query::motion::entry::Entry;
use crate::query::search::{Pair, Query};
use crate::shape::{Core, MAX_CORNERS};

type Blocks<S> = Vec<Block<S>, { 2 * MAX_CORNERS / LANES }>;

/// Up to this many corners, trying them all is quicker than finding which to try.
const FEW: usize = 16;

#[inline(never)]
pub fn solve<Q: Query>(level: Level, pair: Pair<'_>) -> Q::Answer {
    dispatch!(level, simd => search::<_, Q>(simd, &pair))
}

#[inline(always)]
fn search<S: Simd, Q: Query>(simd: S, pair: &Pair<'_>) -> Q::Answer {
    if let Some(overlapping) = Q::IF_OVERLAPPING
        && octagons_overlap(simd, pair)
    {
        return overlapping;
    }
    let mut blocks = Blocks::new();
    measure(simd, pair, &mut blocks, Q::IF_APART.is_some());
    match early::<S, Q>(pair, &blocks) {
        Some(answer) => answer,
        None => pair.finish_rarely::<Q>(faces(pair, &blocks).shallowest()),
    }
}

#[inline(never)]
pub fn entry(level: Level, pair: &Pair<'_>, motion: Steps) -> Entry {
    dispatch!(level, simd => {
        let mut blocks = Blocks::new();
        measure(simd, pair, &mut blocks, false);
        faces(pair, &blocks).entry(motion)
    })
}

#[inline(always)]
fn faces<'a, S: Simd>(pair: &'a Pair<'a>, blocks: &'a [Block<S>]) -> Faces<'a, S> {
    Faces { pair, blocks, of_a: pair.a.count.div_ceil(LANES) }
}

/// Eight of a core's corners span most of it, and where those parts overlap, so do the cores.
#[inline(always)]
fn octagons_overlap<S: Simd>(simd: S, Pair { a, b }: &Pair<'_>) -> bool {
    let corners = [every_few(a), every_few(b)];
    let inner = |core: &Core<'_>, i: usize| {
        Core::new(core.origin, &corners[i], core.count.min(LANES), core.radius)
    };
    let [a, b] = small(simd, &Pair { a: inner(a, 0), b: inner(b, 1) });
    a.at_most(0) | b.at_most(0) == 0
}

/// Laid out as [`Core::padded`].
#[inline(always)]
fn every_few(core: &Core<'_>) -> [Vec2; LANES] {
    let mut corners = [core.corner(0); LANES];
    for (i, corner) in corners.iter_mut().enumerate() {
        *corner = *core.padded.get(i * core.count.max(LANES) / LANES).unwrap_or(corner);
    }
    corners
}

/// Fills in the faces of `a` and then of `b`. If it `may_stop`, it leaves off after a block that
/// parts the shapes.
#[inline(always)]
fn measure<S: Simd>(simd: S, pair: &Pair<'_>, blocks: &mut Blocks<S>, may_stop: bool) {
    let Pair { a, b } = pair;
    for (own, other) in [(a, b), (b, a)] {
        for k in 0..own.count.div_ceil(LANES) {
            let offset = Steps::between(own.origin, other.origin);
            _ = blocks.push(Block::part(simd, own, k * LANES, offset));
        }
    }
    let (mut own, mut others) = blocks.split_at_mut(a.count.div_ceil(LANES));
    for other in [b, a] {
        // The corners that are deepest past the first face of each block.
        let mut deepest = [0; MAX_CORNERS / LANES];
        if other.count > FEW {
            for (block, corner) in own.iter().zip(&mut deepest) {
                *corner = furthest_left(others, other.count, block.edge(0));
            }
        }
        for k in 0..own.len() {
            let next = if k + 1 < own.len() { k + 1 } else { 0 };
            let (corners, from, to) = (other.corners(), deepest[k], deepest[next]);
            // The deepest corners go round as the faces do, so a block needs only those up to the
            // next block's. After half a turn or more, those might be a whole lap on.
            let reach = if other.count <= FEW || own[k].edge(0).cross(own[next].edge(0)) <= 0 {
                own[k].reach(corners)
            } else if from <= to {
                own[k].reach(&corners[from..=to])
            } else {
                own[k].reach(&corners[from..]).max(own[k].reach(&corners[..=to]))
            };
            own[k].overlaps += reach;
            if may_stop && own[k].parting(pair.radius()) != 0 {
                return;
            }
        }
        (own, others) = (others, own);
    }
}
