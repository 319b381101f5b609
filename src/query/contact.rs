//! How deeply two shapes overlap, and the way out.

use super::compound::geometry::{Geometry, HowDeep};
use super::face::Face;
use super::features::Features;
use super::rounding::{Bodies, Spot, outward};
use super::search::{Pair, Query};
use super::upright::Upright;
use crate::math::round::narrow;
use crate::math::{Dir2, Fx, Steps, Vec2};
use crate::space::Vector;

/// How shape `a` overlaps shape `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Contact<V: Vector = Vec2> {
    /// The shortest way out: out of `b`, toward `a`.
    pub normal: V::Direction,
    /// How far that is, rounded up. It is at least one step.
    pub depth: Fx,
    /// The minimum translation vector: `a` moved by it does not overlap `b`.
    pub push: V,
    /// Between the two surfaces, in the middle of where they face each other.
    pub point: V,
}

/// How `a` overlaps `b`, if it does. Touching is not overlapping.
///
/// Of two ways out that are exactly as deep, the more vertical wins, then +y, then +x, then +z.
///
/// With a [`Compound`](crate::Compound), the push clears every part. It is the shortest that a
/// bounded search finds, and the point is that of the two parts that overlap most deeply.
///
/// ```
/// use fixcollide::{Aabb, Circle, Dir2, contact, fx, overlaps, vec2};
///
/// let floor = Aabb::new(vec2!(-10, -1), vec2!(10, 0))?;
/// let ball = Circle::new(vec2!(3, 0.75), fx!(1))?;
/// let hit = contact(&ball, &floor).unwrap();
/// assert_eq!((hit.normal, hit.depth), (Dir2::Y, fx!(0.25)));
/// assert!(!overlaps(&ball.moved(hit.push), &floor));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline(always)]
#[must_use]
pub fn contact<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>) -> Option<Contact<V>> {
    a.ask(b, HowDeep)
}

impl Query for Contact {
    type Answer = Option<Self>;
    const IF_APART: Option<Self::Answer> = Some(None);
    const IF_OVERLAPPING: Option<Self::Answer> = None;
    const UPRIGHT: Option<fn(&Upright) -> Self::Answer> = Some(Upright::contact);

    #[inline(always)]
    fn corner_to_corner(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> Option<Self> {
        let apart = on_a - on_b;
        let length = apart.length_under(bodies.radius())?;
        let depth = bodies.radius() - length.floor();
        let normal = if apart.is_zero() {
            core::hint::cold_path();
            Dir2::Y
        } else {
            Dir2::along(apart, length)
        };
        Some(Self::new(bodies, normal, depth, Spot::between(on_a, on_b)))
    }

    #[inline(always)]
    fn corner_to_face(pair: &Pair<'_>, face: &Face, corner: Steps) -> Option<Self> {
        Self::across(&Bodies::of(pair), face, Spot::opposite(face, corner))
    }

    #[inline(always)]
    fn aligned(pair: &Pair<'_>, features: &Features) -> Option<Self> {
        Self::across(&Bodies::of(pair), &features.face, Spot::middle(features.stretch()))
    }
}

impl Contact {
    /// The depth is from 1 to 2^30 steps.
    #[inline(always)]
    pub(super) fn new(bodies: &Bodies, normal: Dir2, depth: i64, spot: Spot) -> Self {
        let point = bodies.point(normal, depth, spot);
        let (depth, [x, y]) = (Fx::from_bits(narrow(depth)), normal.to_bits());
        let push = |c: i32| outward(c, (c % (1 << 30) != 0).into(), depth);
        Self { normal, depth, push: Steps::new(push(x), push(y)).narrow(), point }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn across(bodies: &Bodies, face: &Face, spot: Spot) -> Option<Self> {
        let (normal, depth) = face.measure();
        let depth = depth + bodies.radius();
        if depth > 0 { Some(Self::new(bodies, normal, depth, spot)) } else { None }
    }
}
