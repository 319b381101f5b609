//! The search for a box against a box or a circle, and for two segments or capsules.
//!
//! A box is its own reflection through its centre. Of two opposite faces, only the one toward the
//! other centre can be the shallowest, and a box's reach along an axis is a sum, not a search.

use core::hint::select_unpredictable;

use super::face::{Depth, Face, Rough, Side};
use super::search::{NEAR, Pair, Query, margin};
use crate::math::round::top_bit;
use crate::math::{Fx, Steps};
use crate::shape::{Core, Spare, View};

/// Leaves a pair to `otherwise` if it has a box with no area, is far apart, or ties in a rare way.
#[inline(always)]
pub fn solve<Q: Query>(
    a: View<'_>,
    b: View<'_>,
    otherwise: impl FnOnce() -> Q::Answer,
) -> Q::Answer {
    let mut spares = Default::default();
    let Some(pair) = symmetric_pair((a, b), &mut spares) else { return otherwise() };
    if !(pair.b.twice_center - pair.a.twice_center).is_inside(2 * NEAR) {
        return Q::IF_APART.unwrap_or_else(otherwise);
    }
    match (a, b) {
        (View::Round(_), _) => against_a_point::<Q>(&pair, Side::B, otherwise),
        (_, View::Round(_)) => against_a_point::<Q>(&pair, Side::A, otherwise),
        _ => against_a_box::<Q>(&pair, (a, b), otherwise),
    }
}

#[inline(always)]
fn symmetric_pair<'a>(
    (a, b): (View<'a>, View<'a>),
    [for_a, for_b]: &'a mut [Spare; 2],
) -> Option<Pair<'a>> {
    Some(Pair { a: a.symmetric_core(for_a)?, b: b.symmetric_core(for_b)? })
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

    /// Scaling by the box's size and by the whole scene's, which are known before the overlap is,
    /// keeps that work off the critical path. An overlap is under `2^(own + scene + 1)`.
    #[inline(always)]
    fn rough(&self, own_bits: u32, scene_bits: u32) -> Rough {
        let depth = Depth { overlap: self.overlap, length_squared: self.edge.dot(self.edge) };
        depth.rough(63 - own_bits - scene_bits, 64 - 2 * own_bits)
    }

    /// Its face toward the other core, where it is the box's first slab or its second. The other core's first two
    /// edges are `others`.
    #[inline(always)]
    fn face(&self, owner: Side, index: usize, others: [Steps; 2]) -> Face {
        let opposite = self.inward > 0;
        let edge = self.edge.negated_if(opposite);
        let [f, g] = [edge.cross(others[0]), edge.cross(others[1])];
        // The deepest corner is reached by taking each edge that leads deeper. An edge that is
        // level counts so that the corner is where the level face starts.
        let (takes_f, takes_g) = (f + i64::from(g > 0) > 0, g + i64::from(f < 0) > 0);
        let deepest = 2 * usize::from(takes_g) + usize::from(takes_f != takes_g);
        Face::new(owner, edge, self.overlap, index + 2 * usize::from(opposite), deepest)
    }
}

#[inline(always)]
fn edges(core: &Core<'_>) -> [Steps; 2] {
    [core.edge(0), core.edge(1)]
}

/// A box's edges are shorter than 2 to the power of this, and so is its reach.
#[inline(always)]
fn size_bits([e, f]: [Steps; 2]) -> u32 {
    top_bit((e.dot(e) | f.dot(f)).cast_unsigned()) / 2 + 1
}

/// Half of `twice_offset` is shorter than 2 to the power of this, which is at most 32.
#[inline(always)]
fn offset_bits(twice_offset: Steps) -> u32 {
    top_bit(twice_offset.taxicab().cast_unsigned())
}

/// The shallower of two numbered depths, and whether that is certain.
#[inline(always)]
fn play(first: (Rough, usize), second: (Rough, usize)) -> ((Rough, usize), bool) {
    let (wins, is_certain) = first.0.is_below(second.0);
    (select_unpredictable(wins, first, second), is_certain)
}

/// Those of `a` and then of `b`, given their first two edges.
#[inline(always)]
fn slabs([e, f]: [[Steps; 2]; 2], offset: Steps) -> [Slab; 4] {
    let (area_a, area_b) = (e[0].cross(e[1]), f[0].cross(f[1]));
    let spans = [
        [e[0].cross(f[0]).abs(), e[0].cross(f[1]).abs()],
        [e[1].cross(f[0]).abs(), e[1].cross(f[1]).abs()],
    ];
    [
        Slab::new(e[0], offset, area_a + spans[0][0] + spans[0][1]),
        Slab::new(e[1], offset, area_a + spans[1][0] + spans[1][1]),
        Slab::new(f[0], -offset, area_b + spans[0][0] + spans[1][0]),
        Slab::new(f[1], -offset, area_b + spans[0][1] + spans[1][1]),
    ]
}

/// For two boxes with area that are near each other, the first two faces of `a` and of `b`: the
/// edge of each, and the overlaps along it and along its opposite.
#[inline(always)]
pub fn opposite_faces(a: View<'_>, b: View<'_>) -> Option<[(Steps, [i64; 2]); 4]> {
    let mut spares = Default::default();
    let Pair { a, b } = symmetric_pair((a, b), &mut spares)?;
    let offset = b.twice_center - a.twice_center;
    let both =
        |Slab { edge, inward, overlap }| (edge, [overlap + inward.max(0), overlap - inward.min(0)]);
    (a.count + b.count == 8 && offset.is_inside(2 * NEAR))
        .then(|| slabs([edges(&a), edges(&b)], offset).map(both))
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn against_a_box<Q: Query>(
    pair: &Pair<'_>,
    views: (View<'_>, View<'_>),
    otherwise: impl FnOnce() -> Q::Answer,
) -> Q::Answer {
    let offset = pair.b.twice_center - pair.a.twice_center;
    let [e, f] = [edges(&pair.a), edges(&pair.b)];
    let slabs = slabs([e, f], offset);
    let least = slabs[0].overlap.min(slabs[1].overlap).min(slabs[2].overlap.min(slabs[3].overlap));
    if let Some(early) = if least > 0 { Q::IF_OVERLAPPING } else { Q::IF_APART } {
        return early;
    }

    // A query that stops when they are apart is left with positive overlaps. Saying so spares the
    // comparisons their signs, and the scale the offset.
    let (known_bits, far) =
        if Q::IF_APART.is_some() { (i64::MAX, 0) } else { (-1, offset_bits(offset)) };
    let own_bits = [size_bits(e), size_bits(f)];
    let scene_bits = own_bits[0].max(own_bits[1]).max(far);
    let depth = |i: usize| {
        let slab = Slab { overlap: slabs[i].overlap & known_bits, ..slabs[i] };
        (slab.rough(own_bits[i / 2], scene_bits), i)
    };
    let (of_a, a_is_certain) = play(depth(0), depth(1));
    let (of_b, b_is_certain) = play(depth(2), depth(3));
    let ((_, best), is_certain) = play(of_a, of_b);
    // Corners are looked up by index from here on, so they must be in memory. With a second copy
    // for that, the first can stay in registers and a pair that is apart stores nothing.
    let mut spares = Default::default();
    let Some(pair) = symmetric_pair(views, &mut spares) else { return otherwise() };
    if a_is_certain & b_is_certain & is_certain && slabs[best % 4].inward != 0 {
        return pair.finish::<Q>(face(&slabs, best));
    }
    // Boxes that are turned alike always tie in the last round.
    core::hint::cold_path();
    if a_is_certain
        && b_is_certain
        && slabs[of_a.1 % 4].inward != 0
        && slabs[of_b.1 % 4].inward != 0
    {
        return pair.finish_rarely::<Q>(face(&slabs, of_a.1).shallower(face(&slabs, of_b.1)));
    }
    otherwise()
}

/// The nearer face of slab `i`, where `a` has the first two slabs and `b` the others.
#[inline(always)]
fn face(slabs: &[Slab; 4], i: usize) -> Face {
    let (slab, other) = (&slabs[i % 4], (i ^ 2) & 2);
    let owner = if other == 2 { Side::A } else { Side::B };
    slab.face(owner, i % 2, [slabs[other].edge, slabs[other + 1].edge])
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn against_a_point<Q: Query>(
    pair: &Pair<'_>,
    owner: Side,
    otherwise: impl FnOnce() -> Q::Answer,
) -> Q::Answer {
    let [own, point] = owner.order([&pair.a, &pair.b]);
    let offset = point.twice_center - own.twice_center;
    let [e, f] = edges(own);
    let difference = Parallelogram::new([e, f], offset, pair.radius());
    match difference.shallower::<Q>() {
        Ok((slab, is_first)) => {
            pair.finish::<Q>(slab.face(owner, (!is_first).into(), Default::default()))
        }
        Err(early) => early.unwrap_or_else(otherwise),
    }
}

/// For cores of two corners each.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn of_segments<Q: Query>(pair: &Pair<'_>, otherwise: impl FnOnce() -> Q::Answer) -> Q::Answer {
    let Pair { a, b } = pair;
    let offset = (b.world(0) + b.world(1)) - (a.world(0) + a.world(1));
    if !offset.is_inside(2 * NEAR) {
        return Q::IF_APART.unwrap_or_else(otherwise);
    }
    let (e, f) = (a.edge(0), b.edge(0));
    if e.cross(f) == 0 {
        return otherwise();
    }
    match Parallelogram::new([e, f.negated_if(e.cross(f) < 0)], offset, pair.radius())
        .shallower::<Q>()
    {
        Ok((slab, is_first)) => {
            let owner = select_unpredictable(is_first, Side::A, Side::B);
            let [own, other] = owner.order([e, f]);
            let is_back = own.cross(offset.negated_if(!is_first)) > 0;
            let edge = own.negated_if(is_back);
            let deepest = edge.cross(other) > 0;
            pair.finish::<Q>(Face::new(owner, edge, slab.overlap, is_back.into(), deepest.into()))
        }
        Err(early) => early.unwrap_or_else(otherwise),
    }
}

/// The difference of a box and a point, or of two segments that are not parallel.
pub struct Parallelogram {
    slabs: [Slab; 2],
    twice_offset: Steps,
    radius: Fx,
}

impl Parallelogram {
    /// `f` heads to the left of `e`.
    #[inline(always)]
    fn new([e, f]: [Steps; 2], twice_offset: Steps, radius: Fx) -> Self {
        let slabs =
            [Slab::new(e, twice_offset, e.cross(f)), Slab::new(f, twice_offset, e.cross(f))];
        Self { slabs, twice_offset, radius }
    }

    /// The slab that has the face of least overlap, and whether it is the first. Or else an early
    /// answer, or nothing where faces may tie.
    #[inline(always)]
    fn shallower<Q: Query>(&self) -> Result<(Slab, bool), Option<Q::Answer>> {
        if let Some(shortcut) = Q::PARALLELOGRAM {
            return Err(Some(shortcut(self)));
        }
        let [p, q] = self.slabs;
        let reach = |slab: Slab| slab.overlap + margin(slab.edge, self.radius);
        if Q::IF_APART.is_some() && reach(p).min(reach(q)) <= 0 {
            return Err(Q::IF_APART);
        }
        if Q::IF_OVERLAPPING.is_some() && p.overlap.min(q.overlap) > 0 {
            return Err(Q::IF_OVERLAPPING);
        }

        let own_bits = size_bits([p.edge, q.edge]);
        let scene_bits = own_bits.max(offset_bits(self.twice_offset));
        let (is_first, is_certain) =
            p.rough(own_bits, scene_bits).is_below(q.rough(own_bits, scene_bits));
        let best = select_unpredictable(is_first, p, q);
        if is_certain & (best.inward != 0) { Ok((best, is_first)) } else { Err(None) }
    }

    /// The nearest point is on one of the two faces toward the other centre. Trying both is quicker
    /// than choosing.
    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    pub fn overlaps(&self) -> bool {
        let ([p, q], radius) = (self.slabs, self.radius.steps());
        let is_inside = p.overlap.min(q.overlap) > 0;
        if radius == 0 {
            return is_inside;
        }
        // The faces, as they lead away from the corner that they share.
        let (e, f) = (p.edge.negated_if(q.inward < 0), q.edge.negated_if(p.inward > 0));
        let point = (self.twice_offset + e + f).map(|twice| twice >> 1);
        is_inside | reaches(point, e, p.overlap, radius) | reaches(point, f, q.overlap, radius)
    }
}

/// Whether `point` is less than `radius` from a face that leads from (0, 0) along `edge`.
#[cfg(not(target_os = "none"))]
#[inline(always)]
fn reaches(point: Steps, edge: Steps, overlap: i64, radius: i64) -> bool {
    let (along, length_squared) = (point.dot(edge), edge.dot(edge));
    let across = !Depth { overlap: -overlap.abs(), length_squared }.separates(radius);
    let from_end = select_unpredictable(along > 0, point - edge, point);
    from_end.is_under(radius) | (across & (along > 0) & (along < length_squared))
}
