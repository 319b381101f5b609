//! The search for a box against a box or a circle.
//!
//! A box is its own reflection through its centre. Of two opposite faces, only the one toward the
//! other centre can be the shallowest, and a box's reach along an axis is a sum, not a search.

use core::hint::select_unpredictable;

use super::face::{Depth, Face, Side};
use super::ring::summit;
use super::search::{NEAR, Pair, Query, margin};
use crate::math::Steps;
use crate::shape::{Core, Spare, View};

/// Leaves a pair to `otherwise` if it has a box with no area, is far apart, or ties in a rare way.
#[inline(always)]
pub fn solve<Q: Query>(
    a: View<'_>,
    b: View<'_>,
    otherwise: impl FnOnce() -> Q::Answer,
) -> Q::Answer {
    let [for_a, for_b]: &mut [Spare; 2] = &mut Default::default();
    let Some(core_a) = a.symmetric_core(for_a) else { return otherwise() };
    let Some(core_b) = b.symmetric_core(for_b) else { return otherwise() };
    let pair = Pair { a: core_a, b: core_b };
    if !(pair.b.twice_center - pair.a.twice_center).is_inside(2 * NEAR) {
        return Q::IF_APART.unwrap_or_else(otherwise);
    }
    match (a, b) {
        (View::Round(_), _) => against_a_point::<Q>(&pair, Side::B, otherwise),
        (_, View::Round(_)) => against_a_point::<Q>(&pair, Side::A, otherwise),
        _ => against_a_box::<Q>(&pair, otherwise),
    }
}

/// The space between two opposite faces of a box: the one along `edge`, and its negative.
#[derive(Clone, Copy)]
struct Slab {
    edge: Steps,
    /// Twice how far to the left of `edge` the other centre is from this one, times its length.
    inward: i64,
    overlap: i64,
}

impl Slab {
    /// `widths` is how wide the two cores are across it, summed, times the edge's length.
    #[inline(always)]
    fn new(edge: Steps, twice_offset: Steps, widths: i64) -> Self {
        let inward = edge.cross(twice_offset);
        // At most three terms of 2^60, less one of under 2^62.
        Self { edge, inward, overlap: (widths - inward.abs()) >> 1 }
    }

    #[inline(always)]
    fn depth(&self) -> Depth {
        Depth { overlap: self.overlap, length_squared: self.edge.dot(self.edge) }
    }

    /// Its face toward the other core, where it is the box's first slab or its second. The other core's first two
    /// edges are `others`.
    #[inline(always)]
    fn face(&self, owner: Side, index: usize, others: [Steps; 2]) -> Face {
        let opposite = self.inward > 0;
        let edge = self.edge.negated_if(opposite);
        let [f, g] = [edge.cross(others[0]), edge.cross(others[1])];
        let bit = |is_rising: bool, i: u32| u64::from(is_rising) << i;
        let deepest = summit(bit(f > 0, 0) | bit(g > 0, 1) | bit(f < 0, 2) | bit(g < 0, 3), 4);
        Face::new(owner, edge, self.overlap, index + 2 * usize::from(opposite), deepest % 4)
    }
}

#[inline(always)]
fn edges(core: &Core<'_>) -> [Steps; 2] {
    [core.edge(0), core.edge(1)]
}

/// The shallower of two numbered depths, and whether that is certain.
#[inline(always)]
fn play(first: (Depth, usize), second: (Depth, usize)) -> ((Depth, usize), bool) {
    let (wins, is_certain) = first.0.is_roughly_below(second.0);
    (select_unpredictable(wins, first, second), is_certain)
}

#[inline(always)]
fn against_a_box<Q: Query>(pair: &Pair<'_>, otherwise: impl FnOnce() -> Q::Answer) -> Q::Answer {
    let offset = pair.b.twice_center - pair.a.twice_center;
    let [e, f] = [edges(&pair.a), edges(&pair.b)];
    let (area_a, area_b) = (e[0].cross(e[1]), f[0].cross(f[1]));
    let spans = [
        [e[0].cross(f[0]).abs(), e[0].cross(f[1]).abs()],
        [e[1].cross(f[0]).abs(), e[1].cross(f[1]).abs()],
    ];
    let slabs = [
        Slab::new(e[0], offset, area_a + spans[0][0] + spans[0][1]),
        Slab::new(e[1], offset, area_a + spans[1][0] + spans[1][1]),
        Slab::new(f[0], -offset, area_b + spans[0][0] + spans[1][0]),
        Slab::new(f[1], -offset, area_b + spans[0][1] + spans[1][1]),
    ];
    let least = slabs[0].overlap.min(slabs[1].overlap).min(slabs[2].overlap.min(slabs[3].overlap));
    if let Some(early) = if least > 0 { Q::IF_OVERLAPPING } else { Q::IF_APART } {
        return early;
    }

    // Where every overlap is positive by now, saying so spares the comparisons their signs.
    let known_bits = if Q::IF_APART.is_some() { i64::MAX } else { -1 };
    let depth =
        |i: usize| (Depth { overlap: slabs[i].overlap & known_bits, ..slabs[i].depth() }, i);
    let (of_a, a_is_certain) = play(depth(0), depth(1));
    let (of_b, b_is_certain) = play(depth(2), depth(3));
    if !a_is_certain || !b_is_certain || slabs[of_a.1].inward == 0 || slabs[of_b.1].inward == 0 {
        return otherwise();
    }
    match play(of_a, of_b) {
        ((depth, best), true) => pair.finish::<Q>(Face { depth, ..face(&slabs, best) }),
        // Boxes that are turned alike always tie here.
        _ => pair.finish_rarely::<Q>(face(&slabs, of_a.1).shallower(face(&slabs, of_b.1))),
    }
}

/// The nearer face of slab `i`, where `a` has the first two slabs and `b` the others.
#[inline(always)]
fn face(slabs: &[Slab; 4], i: usize) -> Face {
    let (slab, other) = (&slabs[i % 4], (i ^ 2) & 2);
    let owner = if other == 2 { Side::A } else { Side::B };
    slab.face(owner, i % 2, [slabs[other].edge, slabs[other + 1].edge])
}

#[inline(always)]
fn against_a_point<Q: Query>(
    pair: &Pair<'_>,
    owner: Side,
    otherwise: impl FnOnce() -> Q::Answer,
) -> Q::Answer {
    let [own, point] = owner.order([&pair.a, &pair.b]);
    let offset = point.twice_center - own.twice_center;
    let [e, f] = edges(own);
    let slabs = [Slab::new(e, offset, e.cross(f)), Slab::new(f, offset, e.cross(f))];
    let reach = |slab: &Slab| slab.overlap + margin(slab.edge, point.radius);
    if let Some(apart) = Q::IF_APART
        && reach(&slabs[0]).min(reach(&slabs[1])) <= 0
    {
        return apart;
    }
    if let Some(overlapping) = Q::IF_OVERLAPPING
        && slabs[0].overlap.min(slabs[1].overlap) > 0
    {
        return overlapping;
    }

    let ((_, best), is_certain) = play((slabs[0].depth(), 0), (slabs[1].depth(), 1));
    let slab = &slabs[best % 2];
    if !is_certain || slab.inward == 0 {
        return otherwise();
    }
    pair.finish::<Q>(slab.face(owner, best, Default::default()))
}
