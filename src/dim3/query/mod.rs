//! Questions about two solids.
//!
//! Each is a question about the Minkowski difference of their cores, `b - a`, and the origin. A
//! search finds the corner, edge or face of the difference that is nearest, as an exact
//! [`gap::Gap`], and `answers` rounds that. Which search depends on the pair:
//!
//! | Pair | Search |
//! |---|---|
//! | upright boxes and points | `upright`: one axis at a time |
//! | two boxes | `boxes`: the separating axis theorem, with `lanes` for all axes at once |
//! | a box and a point | `gram`: an estimate with sure bounds; or `point`: a guess, checked exactly |
//! | any, from outside | `nearest`: Gilbert, Johnson and Keerthi's walk |
//! | any, from inside | `deepest`: an expanding polytope |
//!
//! All take their turns by exact signs, so none needs an epsilon. Only the choice between ways out
//! whose depths agree to one part in 2^28 is left to rounding.
//!
//! An edge of the difference is at most 2^31 steps long, so a face's normal is under 2^63.

mod answers;
mod axes;
mod boxes;
mod deepest;
mod gap;
mod gram;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod lanes;
mod motion;
mod nearest;
mod pair;
mod point;
mod simplex;
#[cfg(test)]
mod tests;
mod upright;
mod volume;
mod wireframe;

use answers::{Distance, Overlap};
use pair::Pair;

use super::shape::Core;
use crate::math::{Dir3, Fx, Vec3, Wide3};
use crate::query::{Axis, ClosestPoints, Contact, Projection, Sweep};
use crate::shape::{Bounds, Convex};
use crate::space::Kernel;

/// Where each public query goes for solids.
#[derive(Clone, Copy, Debug)]
pub struct Space;

impl Kernel<Vec3> for Space {
    type View<'a> = Core<'a>;

    const UP: Dir3 = Dir3::Y;
    const WORLD: Bounds<Vec3> = Bounds::ordered(Vec3::splat(Fx::MIN), Vec3::splat(Fx::MAX));

    #[inline(always)]
    fn bounds(shape: Core<'_>) -> Bounds<Vec3> {
        shape.bounds()
    }

    #[inline(always)]
    fn as_round(shape: Core<'_>) -> Option<(Vec3, Fx)> {
        shape.is_point().then(|| (shape.origin.narrow(), Fx::saturating(shape.radius)))
    }

    #[inline(always)]
    fn is_within(point: Vec3, other: Vec3, range: Fx) -> bool {
        point.is_within(other, range)
    }

    #[inline]
    fn reaches(shape: &impl Convex<Vec3>, part: Bounds<Vec3>) -> bool {
        Pair { a: Core::of_bounds(part), b: shape.view() }.solve::<Distance>() <= 0
    }

    #[inline(always)]
    fn overlaps(a: &impl Convex<Vec3>, b: &impl Convex<Vec3>) -> bool {
        Pair::of(a, b).solve::<Overlap>()
    }

    #[inline(always)]
    fn contact(a: &impl Convex<Vec3>, b: &impl Convex<Vec3>) -> Option<Contact<Vec3>> {
        Pair::of(a, b).solve::<Contact<Vec3>>()
    }

    #[inline(always)]
    fn distance(a: &impl Convex<Vec3>, b: &impl Convex<Vec3>) -> i64 {
        Pair::of(a, b).solve::<Distance>()
    }

    #[inline(always)]
    fn closest_points(a: &impl Convex<Vec3>, b: &impl Convex<Vec3>) -> Option<ClosestPoints<Vec3>> {
        Pair::of(a, b).solve::<ClosestPoints<Vec3>>()
    }

    #[inline(always)]
    fn project(shape: Core<'_>, axis: Dir3) -> Projection {
        Projection::around(shape.shadow(axis.q30()), shape.radius)
    }

    fn axes<'a>(a: Self::View<'a>, b: Self::View<'a>) -> impl Iterator<Item = Axis<Vec3>> + 'a {
        axes::in_turn(Pair { a, b })
    }

    #[inline(always)]
    fn cast(a: Core<'_>, b: Core<'_>, moves: [Vec3; 2], is_ray: bool) -> Sweep<Vec3> {
        motion::cast(&Pair { a, b }, moves, is_ray)
    }
}

/// A direction in which all of `a` is further than all of `b`, unless they touch or overlap.
pub(super) fn way_to(a: Core<'_>, b: Core<'_>) -> Option<Wide3> {
    nearest::search(&Pair { a, b }, nearest::Stop::default()).gap.map(gap::Gap::direction)
}
