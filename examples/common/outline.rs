//! Any shape as corners and a radius, for drawing it or handing it to another library.

use fixcollide::{Fx, Shape, Vec2};

/// A box starts from its greatest corner.
pub fn corners_and_radius<const N: usize>(shape: &Shape<N>) -> (Vec<Vec2>, Fx) {
    match shape {
        Shape::Point(point) => (vec![*point], Fx::ZERO),
        Shape::Circle(circle) => (vec![circle.center()], circle.radius()),
        Shape::Segment(segment) => (segment.ends().into(), Fx::ZERO),
        Shape::Capsule(capsule) => (capsule.segment().ends().into(), capsule.radius()),
        Shape::Aabb(aabb) => {
            let (min, max) = (aabb.min(), aabb.max());
            (vec![max, Vec2::new(min.x, max.y), min, Vec2::new(max.x, min.y)], Fx::ZERO)
        }
        Shape::Obb(obb) => (obb.corners().into(), Fx::ZERO),
        Shape::Polygon(polygon) => (polygon.corners().collect(), polygon.radius()),
    }
}
