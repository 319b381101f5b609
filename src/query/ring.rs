//! Finding a corner or a face of a core from one bit for each of its edges, without a branch.

use core::hint::select_unpredictable;

use super::face::{Face, Side};
use super::search::Pair;
use crate::math::Steps;
use crate::math::round::ones;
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
fn rising(core: &Core<'_>, way: Steps) -> u64 {
    let (mut bits, mut next) = (0, way.cross(Steps::of(core.corner(0))));
    for &corner in core.corners().iter().rev() {
        let here = way.cross(Steps::of(corner));
        (bits, next) = (bits << 1 | u64::from(next > here), here);
    }
    bits
}

/// The most corners that a core may have for [`facing`].
pub const FEW: usize = 8;

/// The faces that `motion` closes on, in the order of the walk.
#[inline(always)]
pub fn facing<'a>(pair: &'a Pair<'a>, motion: Steps) -> impl Iterator<Item = Face> + 'a {
    ones(rising(&pair.a, motion) | rising(&pair.b, -motion) << FEW).map(
        #[inline(always)]
        |bit| {
            let owner = select_unpredictable(usize::from(bit) < FEW, Side::A, Side::B);
            let ([own, other], i) = (owner.order([&pair.a, &pair.b]), usize::from(bit) % FEW);
            let edge = own.edge(i);
            let j = summit(rising(other, edge), other.count);
            Face::new(owner, edge, edge.cross(other.world(j) - own.world(i)), i, j)
        },
    )
}
