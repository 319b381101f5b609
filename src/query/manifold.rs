//! Up to two points of contact, for bodies that must rest without rocking.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::contact::{Contact, contact};
use super::face::Face;
use super::features::Features;
use super::rounding::{Bodies, Spot};
use super::search::{Pair, Query, solve};
use super::upright::Upright;
use crate::math::round::{narrow, nearest, quotient};
use crate::math::{Dir2, Fx, Steps, Vec2};
use crate::shape::{Convex, Core, View};

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ManifoldPoint {
    /// Between the two surfaces.
    pub point: Vec2,
    /// How far the surfaces overlap there, along the normal. It is at least one step.
    pub depth: Fx,
}

/// Where shape `a` overlaps shape `b`: one point, or the two ends of a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Manifold {
    /// The normal of the shapes' [`Contact`].
    pub normal: Dir2,
    /// The deepest point, whose depth is that of the shapes' [`Contact`].
    /// Of two that are as deep, it is the one with the lesser y, then the lesser x.
    pub first: ManifoldPoint,
    /// The other end, if the shapes overlap there too.
    pub second: Option<ManifoldPoint>,
}

impl Manifold {
    /// The one or two points, deepest first.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = ManifoldPoint> + Clone + use<> {
        core::iter::once(self.first).chain(self.second)
    }

    #[inline(always)]
    pub(super) fn single(Contact { normal, depth, point, .. }: Contact) -> Self {
        Self { normal, first: ManifoldPoint { point, depth }, second: None }
    }
}

/// Where `a` overlaps `b`, if it does.
///
/// ```
/// use fixcollide::{Aabb, manifold, vec2};
///
/// let ledge = Aabb::new(vec2!(-10, -1), vec2!(0, 0))?;
/// let plank = Aabb::new(vec2!(-3, -0.5), vec2!(4, 1))?;
/// let points: Vec<_> = manifold(&plank, &ledge).unwrap().points().map(|p| p.point).collect();
/// assert_eq!(points, [vec2!(-3, -0.25), vec2!(0, -0.25)]);
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
#[must_use]
pub fn manifold(a: &impl Convex, b: &impl Convex) -> Option<Manifold> {
    match (a.view(), b.view()) {
        (View::Round(_), _) | (_, View::Round(_)) => contact(a, b).map(Manifold::single),
        _ => solve::<Manifold>(a, b),
    }
}

impl Query for Manifold {
    type Answer = Option<Self>;
    const IF_APART: Option<Self::Answer> = Some(None);
    const IF_OVERLAPPING: Option<Self::Answer> = None;
    const UPRIGHT: Option<fn(&Upright) -> Self::Answer> = Some(Upright::manifold);

    #[inline(always)]
    fn corner_to_corner(bodies: &Bodies, corners: [Steps; 2]) -> Option<Self> {
        Some(Self::single(Contact::corner_to_corner(bodies, corners)?))
    }

    #[inline(always)]
    fn corner_to_face(pair: &Pair<'_>, face: &Face, corner: Steps) -> Option<Self> {
        let deepest = Contact::corner_to_face(pair, face, corner)?;
        Some(Self { second: second_point(pair, face, &deepest), ..Self::single(deepest) })
    }

    fn aligned(pair: &Pair<'_>, features: &Features) -> Option<Self> {
        let deepest = Contact::aligned(pair, features)?;
        let (mut manifold, [from, to]) = (Self::single(deepest), features.span());
        if from < to {
            let (Contact { normal, depth, .. }, bodies) = (deepest, Bodies::of(pair));
            let [p, q] = features.stretch().map(|end| bodies.point(normal, depth.steps(), end));
            let [first, second] = if (p.y, p.x) <= (q.y, q.x) { [p, q] } else { [q, p] };
            manifold.first.point = first;
            manifold.second = Some(ManifoldPoint { point: second, depth });
        } else if features.a.is_face() != features.b.is_face() {
            manifold.second = second_point(pair, &features.face, &deepest);
        }
        Some(manifold)
    }
}

/// Where a corner is opposite a face: follows that corner's flatter edge as far as the face goes.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn second_point(pair: &Pair<'_>, face: &Face, deepest: &Contact) -> Option<ManifoldPoint> {
    let [start, corner] = pair.start_and_deepest(face);
    let edge = flatter_edge(face.owner.pick(&pair.b, &pair.a), face.deepest, face.edge)?;

    // Lengths along the face, times the face's length: each at most 2^60.
    let (run, behind) = (edge.dot(face.edge), (corner - start).dot(face.edge));
    let room = select_unpredictable(run > 0, face.depth.length_squared - behind, behind);
    let step = shortened(edge, room, run.abs());

    let depth = deepest.depth.steps() - nearest(step.dot(deepest.normal.q30()).abs(), 30);
    let spot = Spot::opposite(face, corner + step);
    let point = Bodies::of(pair).point(deepest.normal, depth, spot);
    let second = ManifoldPoint { point, depth: Fx::from_bits(narrow(depth)) };
    select_unpredictable((depth > 0) & !step.is_zero(), Some(second), None)
}

/// Of the two edges that leave a corner, the one nearer to parallel with `tangent`.
/// Where they slope alike, to prefer one would favour a side, so there is none.
#[inline(always)]
fn flatter_edge(core: &Core<'_>, corner: usize, tangent: Steps) -> Option<Steps> {
    let (ahead, back) = (core.edge(corner), -core.edge(core.previous(corner)));
    let rise_by_run = |rising: Steps, running: Steps| {
        let (rise, run) = (tangent.cross(rising), tangent.dot(running));
        u128::from(rise.unsigned_abs()) * u128::from(run.unsigned_abs())
    };
    let order = rise_by_run(ahead, back).cmp(&rise_by_run(back, ahead));
    if order == Ordering::Equal {
        return (ahead == back && ahead.dot(tangent) != 0).then_some(ahead);
    }
    Some(select_unpredictable(order == Ordering::Less, ahead, back))
}

/// `edge * room / run`, or all of it if there is room, to within a step or two.
#[inline(always)]
fn shortened(edge: Steps, room: i64, run: i64) -> Steps {
    let excess = 32_u32.saturating_sub(run.leading_zeros());
    let share_q31 = quotient((room.min(run) >> excess) << 31, run >> excess);
    Steps::new(nearest(edge.x * share_q31, 31), nearest(edge.y * share_q31, 31))
}
