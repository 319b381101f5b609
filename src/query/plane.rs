//! Where each public query goes for 2D shapes.

use super::distance::Distance;
use super::overlap::Overlap;
use super::search::solve;
use super::{Axis, ClosestPoints, Contact, Projection, Sweep, axes, motion};
use crate::math::{Dir2, Fx, Vec2};
use crate::shape::{Aabb, Bounds, Convex, View};
use crate::space::Kernel;

#[derive(Clone, Copy, Debug)]
pub struct Plane;

impl Kernel<Vec2> for Plane {
    type View<'a> = View<'a>;

    const UP: Dir2 = Dir2::Y;
    const WORLD: Bounds = Bounds::ordered(Vec2::splat(Fx::MIN), Vec2::splat(Fx::MAX));

    #[inline(always)]
    fn bounds(shape: View<'_>) -> Bounds {
        shape.bounds()
    }

    #[inline(always)]
    fn as_round(shape: View<'_>) -> Option<(Vec2, Fx)> {
        if let View::Round(circle) = shape {
            Some((circle.center(), circle.radius()))
        } else {
            None
        }
    }

    #[inline(always)]
    fn is_within(point: Vec2, other: Vec2, range: Fx) -> bool {
        point.is_within(other, range)
    }

    #[inline(always)]
    fn reaches(shape: &impl Convex, part: Bounds) -> bool {
        Self::distance(&Aabb::clipped(part), shape) <= 0
    }

    #[inline(always)]
    fn overlaps(a: &impl Convex, b: &impl Convex) -> bool {
        solve::<Overlap>(a, b)
    }

    #[inline(always)]
    fn contact(a: &impl Convex, b: &impl Convex) -> Option<Contact> {
        solve::<Contact>(a, b)
    }

    #[inline(always)]
    fn distance(a: &impl Convex, b: &impl Convex) -> i64 {
        solve::<Distance>(a, b)
    }

    #[inline(always)]
    fn closest_points(a: &impl Convex, b: &impl Convex) -> Option<ClosestPoints> {
        solve::<ClosestPoints>(a, b)
    }

    #[inline(always)]
    fn project(shape: View<'_>, axis: Dir2) -> Projection {
        axes::shadow(shape, axis)
    }

    fn axes<'a>(a: Self::View<'a>, b: Self::View<'a>) -> impl Iterator<Item = Axis> + 'a {
        axes::in_turn(a, b)
    }

    #[inline(always)]
    fn cast(a: View<'_>, b: View<'_>, moves: [Vec2; 2], is_ray: bool) -> Sweep {
        motion::cast_shapes(a, b, moves, is_ray)
    }
}
