//! Safe calls into Box2D's geometry, as its own narrow phase makes them.
//!
//! Every pointer passed is a reference to a value that outlives the call, and all-zero bits are
//! valid for each of these plain structs.

use std::ptr::null_mut;

use boxdd_sys::ffi::{
    b2Capsule, b2Circle, b2CollideCapsuleAndCircle, b2CollideCapsules, b2CollideCircles,
    b2CollidePolygonAndCapsule, b2CollidePolygonAndCircle, b2CollidePolygons, b2ComputeHull,
    b2ComputePolygonAABB, b2DistanceInput, b2DistanceOutput, b2LocalManifold, b2MakePolygon,
    b2MakeProxy, b2PointInCapsule, b2PointInCircle, b2PointInPolygon, b2Polygon, b2Rot,
    b2ShapeDistance, b2ShapeProxy, b2Transform, b2TransformPolygon, b2Vec2,
};
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vector};

fn vector(v: Vector) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

pub fn from_vector(v: b2Vec2) -> Vector {
    Vector::new(v.x, v.y)
}

fn transform(pose: &Pose) -> b2Transform {
    b2Transform {
        p: vector(pose.translation),
        q: b2Rot { c: pose.rotation.re, s: pose.rotation.im },
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygon(b2Polygon),
}

impl Shape {
    pub fn new(corners: &[Vector], radius: f32) -> Self {
        match corners.iter().copied().map(vector).collect::<Vec<_>>()[..] {
            [center] => Self::Circle(b2Circle { center, radius }),
            [center1, center2] => Self::Capsule(b2Capsule { center1, center2, radius }),
            ref points => {
                let hull =
                    unsafe { b2ComputeHull(points.as_ptr(), points.len().try_into().unwrap()) };
                Self::Polygon(unsafe { b2MakePolygon(&raw const hull, radius) })
            }
        }
    }

    pub fn proxy(&self) -> b2ShapeProxy {
        let make = |points: &[b2Vec2], count, radius| unsafe {
            b2MakeProxy(points.as_ptr(), count, radius)
        };
        match self {
            Self::Circle(circle) => make(&[circle.center], 1, circle.radius),
            Self::Capsule(capsule) => make(&[capsule.center1, capsule.center2], 2, capsule.radius),
            Self::Polygon(polygon) => make(&polygon.vertices, polygon.count, polygon.radius),
        }
    }

    /// The manifold in the frame of one of the two shapes, and whether that is the second.
    #[inline]
    pub fn collide(&self, pose: &Pose, other: &Self, other_pose: &Pose) -> (b2LocalManifold, bool) {
        use Shape::{Capsule, Circle, Polygon};
        let forward = || transform(&pose.inv_mul(other_pose));
        let backward = || transform(&other_pose.inv_mul(pose));
        unsafe {
            match (self, other) {
                (Circle(a), Circle(b)) => (b2CollideCircles(a, b, forward()), false),
                (Capsule(a), Circle(b)) => (b2CollideCapsuleAndCircle(a, b, forward()), false),
                (Capsule(a), Capsule(b)) => (b2CollideCapsules(a, b, forward()), false),
                (Polygon(a), Circle(b)) => (b2CollidePolygonAndCircle(a, b, forward()), false),
                (Polygon(a), Capsule(b)) => (b2CollidePolygonAndCapsule(a, b, forward()), false),
                (Polygon(a), Polygon(b)) => (b2CollidePolygons(a, b, forward()), false),
                (Circle(a), Capsule(b)) => (b2CollideCapsuleAndCircle(b, a, backward()), true),
                (Circle(a), Polygon(b)) => (b2CollidePolygonAndCircle(b, a, backward()), true),
                (Capsule(a), Polygon(b)) => (b2CollidePolygonAndCapsule(b, a, backward()), true),
            }
        }
    }

    #[inline]
    pub fn contains(&self, pose: &Pose, point: Vector) -> bool {
        let local = vector(pose.inverse_transform_point(point));
        match self {
            Self::Circle(circle) => unsafe { b2PointInCircle(circle, local) },
            Self::Capsule(capsule) => unsafe { b2PointInCapsule(capsule, local) },
            Self::Polygon(polygon) => unsafe { b2PointInPolygon(polygon, local) },
        }
    }

    pub fn polygon(&self) -> b2Polygon {
        let Self::Polygon(polygon) = self else { panic!("not a polygon") };
        *polygon
    }
}

#[derive(Clone, Copy)]
pub struct Body {
    pub shape: Shape,
    pub pose: Pose,
}

/// How deep a manifold is. Box2D also reports points that are nearly touching.
#[inline]
pub fn depth(manifold: &b2LocalManifold) -> f32 {
    let [first, second] = manifold.points.map(|point| -point.separation);
    match manifold.pointCount {
        0 => 0.0,
        1 => first,
        _ => first.max(second),
    }
}

#[inline]
pub fn distance(a: &(b2ShapeProxy, Pose), b: &(b2ShapeProxy, Pose)) -> b2DistanceOutput {
    let transform = transform(&a.1.inv_mul(&b.1));
    let input = b2DistanceInput { proxyA: a.0, proxyB: b.0, transform, useRadii: true };
    unsafe { b2ShapeDistance(&raw const input, &mut std::mem::zeroed(), null_mut(), 0) }
}

#[inline]
pub fn place(polygon: &b2Polygon, pose: &Pose) -> b2Polygon {
    unsafe { b2TransformPolygon(transform(pose), polygon) }
}

#[inline]
pub fn bounds(polygon: &b2Polygon, pose: &Pose) -> Aabb {
    let bounds = unsafe { b2ComputePolygonAABB(polygon, transform(pose)) };
    Aabb::new(from_vector(bounds.lowerBound), from_vector(bounds.upperBound))
}
