//! Finding a corner or a face of a core from one bit for each of its edges, without a branch.

use super::face::{Face, Side};
use super::search::Pair;
use crate::math::Steps;
use crate::shape::Core;

/// Each edge's bit, moved to the edge after it.
#[inline(always)]
fn of_previous(bits: u64, count: usize) -> u64 {
    (bits << 1 | bits >> (count - 1)) & u64::MAX >> (64 - count)
}

/// The corner that reaches furthest in some direction, given the edges that head that way: the
/// corner where those edges end.
#[inline(always)]
pub fn summit(rising: u64, count: usize) -> usize {
    // With no such edge, all 64 bits are clear and the first corner is as good as any.
    (of_previous(rising, count) & !rising).trailing_zeros() as usize % 64
}

/// A face that holds, or ends at, the point of a core that is nearest to a point outside it.
///
/// The bits say which faces the point is outside of, before the start of, and past the end of.
/// A face is not the one if the nearest point is further round, beyond the corner at either end.
#[inline(always)]
pub fn nearest_outside(outside: u64, before: u64, past: u64, count: usize) -> usize {
    let next_is_before = before >> 1 | (before & 1) << (count - 1);
    let further_round = (before & !of_previous(past, count)) | (past & !next_is_before);
    (outside & !further_round).trailing_zeros() as usize % 64
}

/// A bit for each edge that heads to the left of `way`.
#[inline(always)]
pub fn rising(core: &Core<'_>, way: Steps) -> u64 {
    let (mut bits, mut next) = (0, way.cross(Steps::of(core.corner(0))));
    for &corner in core.corners().iter().rev() {
        let here = way.cross(Steps::of(corner));
        (bits, next) = (bits << 1 | u64::from(next > here), here);
    }
    bits
}

/// Face `i` of one core. It costs a look at every corner of the other.
#[inline(always)]
pub fn face(pair: &Pair<'_>, owner: Side, i: usize) -> Face {
    let [own, other] = owner.order([&pair.a, &pair.b]);
    let edge = own.edge(i);
    let j = if other.count == 1 { 0 } else { summit(rising(other, edge), other.count) };
    Face::new(owner, edge, edge.cross(other.world(j) - own.world(i)), i, j)
}
