//! A valid shape of any kind from any numbers, for the property tests and the fuzzers.

use std::vec::Vec;

use fixcollide::{Aabb, Angle, Capsule, Circle, Fx, Obb, Polygon, Pose, Segment, Vec2};

pub type Shape = fixcollide::Shape<16>;

pub const KINDS: u8 = 10;

/// A shape around (0, 0), from 2 to 16 points and a radius that is not negative. One that would
/// be too large is shrunk toward the limit.
pub fn fitted(kind: u8, mut points: Vec<Vec2>, mut radius: Fx, angle: Angle) -> Shape {
    loop {
        let (p, q) = (points[0], points[1]);
        let built = match kind {
            0 => Ok(Vec2::ZERO.into()),
            1 => Circle::new(Vec2::ZERO, radius).map(Shape::from),
            2 => Segment::new(p, q).map(Shape::from),
            3 => Capsule::new(p, q, radius).map(Shape::from),
            4 => Aabb::new(p.min(q), p.max(q)).map(Shape::from),
            5 | 6 => Obb::new(Pose::IDENTITY, p.abs()).map(Shape::from),
            7 | 8 => Polygon::hull(&points).map(Shape::Polygon),
            _ => Polygon::hull(&points).and_then(|hull| hull.rounded(radius)).map(Shape::Polygon),
        };
        match built {
            Ok(aabb @ Shape::Aabb(_)) => return aabb,
            Ok(shape) => return shape.at(Pose::new(Vec2::ZERO, angle)),
            Err(_) => radius -= radius / 8,
        }
        for point in &mut points {
            *point -= *point / 8;
        }
    }
}
