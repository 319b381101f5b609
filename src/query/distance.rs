//! How far apart two shapes are, and where.

use super::contact::Bodies;
use super::face::Face;
use super::features::{Feature, Features};
use super::search::{Goal, Pair, solve};
use super::upright::Upright;
use crate::math::round::signed_like;
use crate::math::{Dir2, Fx, Steps, Vec2};
use crate::shape::Convex;

/// Where shapes `a` and `b`, which do not overlap, come nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ClosestPoints {
    /// Out of `b`, toward `a`, even when they touch.
    pub normal: Dir2,
    /// What [`distance`] gives.
    pub distance: Fx,
    /// On the surface of `a`. Between parallel faces, it is in the middle of where they face.
    pub on_a: Vec2,
    /// On the surface of `b`, opposite `on_a`.
    pub on_b: Vec2,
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
#[inline]
#[must_use]
pub fn distance(a: &impl Convex, b: &impl Convex) -> Fx {
    let views = (a.view(), b.view());
    let steps = match Upright::pair(views) {
        Some(pair) => pair.gap().polar().0 - pair.bodies.radius(),
        None => solve(views, Goal::Distance, |_| 0, steps_apart),
    };
    Fx::saturating(steps.max(0))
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
#[inline]
#[must_use]
pub fn closest_points(a: &impl Convex, b: &impl Convex) -> Option<ClosestPoints> {
    let views = (a.view(), b.view());
    if let Some(pair) = Upright::pair(views)
        && let Some(centers) = pair.centers()
    {
        return around(&pair.bodies, centers);
    }
    solve(views, Goal::Distance, |_| None, of_face)
}

/// The distance, which is not positive if the radii touch or overlap.
#[inline(always)]
pub(super) fn steps_apart(pair: &Pair<'_>, face: Face) -> i64 {
    let features = Features::new(pair, face);
    let cores_apart = match features.nearest_corners() {
        Some([on_a, on_b]) => (on_a - on_b).polar().0,
        None => features.face.length().divide_up(-features.face.overlap),
    };
    cores_apart - pair.radius().steps()
}

#[inline(always)]
pub(super) fn of_face(pair: &Pair<'_>, face: Face) -> Option<ClosestPoints> {
    let (bodies, features) = (Bodies::of(pair), Features::new(pair, face));
    match features.nearest_corners() {
        Some(corners) => around(&bodies, corners),
        None => across(&bodies, &features),
    }
}

/// For cores that are nearest at these corners.
#[inline(always)]
fn around(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> Option<ClosestPoints> {
    let apart = on_a - on_b;
    (!apart.is_under(bodies.radius())).then(|| {
        let (length, normal) = apart.polar();
        surfaces(bodies, normal, length, [on_a * 4, on_b * 4])
    })
}

/// For cores that are nearest across a face.
#[inline]
fn across(bodies: &Bodies, features: &Features) -> Option<ClosestPoints> {
    let face = &features.face;
    if !face.separates(bodies.radius()) {
        return None;
    }
    let (length, [from, to]) = (face.length(), features.span());
    let normal = Dir2::exactly_along(face.normal(), length);
    // Measuring along a feature from its middle keeps the error small however far off the other is.
    let opposite = |Feature { ends, along }: Feature| {
        let aside = (from - along[0]) + (to - along[1]);
        let half_steps = signed_like(length.divide_up(aside.abs()), aside);
        (ends[0] + ends[1]) * 2 + normal.perp().times(2 * half_steps)
    };
    let on_cores = [opposite(features.a), opposite(features.b)];
    Some(surfaces(bodies, normal, length.divide_up(-face.overlap), on_cores))
}

/// Moves the cores' nearest points, in quarter steps, out to the surfaces.
#[inline(always)]
fn surfaces(bodies: &Bodies, normal: Dir2, apart: i64, [a, b]: [Steps; 2]) -> ClosestPoints {
    let [center_a, center_b] = bodies.twice_centers;
    let swapped = Bodies { twice_centers: [center_b, center_a], ..*bodies };
    ClosestPoints {
        normal,
        distance: Fx::saturating(apart - bodies.radius()),
        on_a: bodies.round(a - normal.times(4 * bodies.radii[0])),
        on_b: swapped.round(b + normal.times(4 * bodies.radii[1])),
    }
}
