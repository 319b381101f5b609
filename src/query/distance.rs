//! How far apart two shapes are, and where.

use super::compound::geometry::{Geometry, HowFar, WhereNearest};
use super::face::Face;
use super::features::{Feature, Features};
use super::rounding::Bodies;
use super::search::{Pair, Query};
use super::upright::Upright;
use crate::math::round::signed_like;
use crate::math::{Dir2, Fx, Steps, Vec2};
use crate::space::Vector;

/// Where shapes `a` and `b`, which do not overlap, come nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ClosestPoints<V: Vector = Vec2> {
    /// Out of `b`, toward `a`, even when they touch.
    pub normal: V::Direction,
    /// What [`distance`] gives.
    pub distance: Fx,
    /// On the surface of `a`. Between parallel faces, it is in the middle of where they face.
    pub on_a: V,
    /// On the surface of `b`, opposite `on_a`.
    pub on_b: V,
}

/// The distance between two shapes' surfaces, rounded up: zero only if they touch or overlap.
///
/// ```
/// use fixcollide::{Circle, distance, fx, vec2};
///
/// let tower = Circle::new(vec2!(0, 0), fx!(2))?;
/// assert_eq!(distance(&vec2!(30, 40), &tower), fx!(48));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline(always)]
#[must_use]
pub fn distance<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>) -> Fx {
    Fx::saturating(a.ask(b, HowFar).max(0))
}

/// Where two shapes come nearest. It is `None` exactly when they overlap.
///
/// ```
/// use fixcollide::{Circle, Segment, closest_points, fx, vec2};
///
/// let wall = Segment::new(vec2!(0, -10), vec2!(0, 10))?;
/// let near = closest_points(&Circle::new(vec2!(5, 3), fx!(1))?, &wall).unwrap();
/// assert_eq!((near.distance, near.on_a, near.on_b), (fx!(4), vec2!(4, 3), vec2!(0, 3)));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline(always)]
#[must_use]
pub fn closest_points<V: Vector>(
    a: &impl Geometry<V>,
    b: &impl Geometry<V>,
) -> Option<ClosestPoints<V>> {
    a.ask(b, WhereNearest)
}

/// In steps, and not positive if the shapes touch or overlap.
pub(super) struct Distance;

impl Query for Distance {
    type Answer = i64;
    const IF_APART: Option<i64> = None;
    const IF_OVERLAPPING: Option<i64> = Some(0);
    const UPRIGHT: Option<fn(&Upright) -> Self::Answer> = Some(Upright::distance);

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn corner_to_corner(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> i64 {
        (on_a - on_b).length() - bodies.radius()
    }

    #[inline(always)]
    fn corner_to_face(pair: &Pair<'_>, face: &Face, _: Steps) -> i64 {
        face.depth.length().divide_up(-face.depth.overlap) - pair.radius().steps()
    }

    #[inline(always)]
    fn aligned(pair: &Pair<'_>, features: &Features) -> i64 {
        Self::corner_to_face(pair, &features.face, Steps::default())
    }
}

impl Query for ClosestPoints {
    type Answer = Option<Self>;
    const IF_APART: Option<Self::Answer> = None;
    const IF_OVERLAPPING: Option<Self::Answer> = Some(None);

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn corner_to_corner(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> Option<Self> {
        let apart = on_a - on_b;
        if apart.is_under(bodies.radius()) {
            return None;
        }
        let (length, normal) = (apart.length(), apart.direction());
        Some(Self::new(bodies, normal, length, [on_a * 4, on_b * 4]))
    }

    #[inline(always)]
    fn corner_to_face(pair: &Pair<'_>, face: &Face, corner: Steps) -> Option<Self> {
        let ([start, _], edge) = (pair.start_and_deepest(face), face.edge);
        // The tangent is the normal turned left, so it runs against a face of `a`.
        let aside = 2 * (corner - start).dot(edge) - face.depth.length_squared;
        let on_face = (start * 2 + edge, face.owner.pick(-aside, aside));
        Self::across(pair, face, face.owner.order([on_face, (corner * 2, 0)]))
    }

    #[inline(always)]
    fn aligned(pair: &Pair<'_>, features: &Features) -> Option<Self> {
        let [from, to] = features.span();
        let place =
            |Feature { ends, along }| (ends[0] + ends[1], (from - along[0]) + (to - along[1]));
        Self::across(pair, &features.face, [place(features.a), place(features.b)])
    }
}

impl ClosestPoints {
    /// For cores that are nearest across a face. Each core's nearest point is given as the middle
    /// of its feature, doubled, and twice the offset from there, dotted with the face's tangent.
    /// Measuring from the middle keeps the error small however far off the other core is.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn across(pair: &Pair<'_>, face: &Face, [a, b]: [(Steps, i64); 2]) -> Option<Self> {
        let bodies = Bodies::of(pair);
        if !face.depth.separates(bodies.radius()) {
            return None;
        }
        let length = face.depth.length();
        let normal = face.unit_normal(length);
        let half_steps = [a.1, b.1].map(|aside| signed_like(length.divide_up(aside.abs()), aside));
        let on_a = a.0 * 2 + normal.perp().times(2 * half_steps[0]);
        let on_b = b.0 * 2 + normal.perp().times(2 * half_steps[1]);
        Some(Self::new(&bodies, normal, length.divide_up(-face.depth.overlap), [on_a, on_b]))
    }

    /// Moves the cores' nearest points, in quarter steps, out to the surfaces.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn new(bodies: &Bodies, normal: Dir2, cores_apart: i64, [a, b]: [Steps; 2]) -> Self {
        let [center_a, center_b] = bodies.twice_centers;
        let swapped = Bodies { twice_centers: [center_b, center_a], ..*bodies };
        Self {
            normal,
            distance: Fx::saturating(cores_apart - bodies.radius()),
            on_a: bodies.round(a - normal.times(4 * bodies.radii[0])),
            on_b: swapped.round(b + normal.times(4 * bodies.radii[1])),
        }
    }
}
