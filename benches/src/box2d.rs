//! Safe calls into Box2D's geometry, as its own narrow phase makes them.
//!
//! Every pointer passed is a reference to a value that outlives the call, and all-zero bits are
//! valid for each of these plain structs.

use std::ffi::c_void;
use std::ptr::null_mut;

use boxdd_sys::ffi::{
    b2AABB, b2BoxCastInput, b2Capsule, b2CastOutput, b2Circle, b2CollideCapsuleAndCircle,
    b2CollideCapsules, b2CollideCircles, b2CollidePolygonAndCapsule, b2CollidePolygonAndCircle,
    b2CollidePolygons, b2ComputeHull, b2ComputePolygonAABB, b2DistanceInput, b2DistanceOutput,
    b2DynamicTree, b2DynamicTree_BoxCast, b2DynamicTree_Create, b2DynamicTree_CreateProxy,
    b2DynamicTree_Destroy, b2DynamicTree_RayCast, b2DynamicTree_Rebuild, b2Hull, b2LocalManifold,
    b2MakePolygon, b2MakeProxy, b2PointInCapsule, b2PointInCircle, b2PointInPolygon, b2Polygon,
    b2RayCastCapsule, b2RayCastCircle, b2RayCastInput, b2RayCastPolygon, b2Rot, b2ShapeCast,
    b2ShapeCastPairInput, b2ShapeDistance, b2ShapeProxy, b2Sweep, b2TOIInput,
    b2TOIState_b2_toiStateSeparated, b2TimeOfImpact, b2Transform, b2TransformPolygon, b2Vec2,
};
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Rot2, Vector};

/// Of a polygon.
pub const MOST_CORNERS: usize = 8;

/// What its distances and casts take.
pub type Proxy = (b2ShapeProxy, Pose);

pub fn vector(v: Vector) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

pub fn from_vector(v: b2Vec2) -> Vector {
    Vector::new(v.x, v.y)
}

#[inline]
pub fn hull(points: &[b2Vec2]) -> b2Hull {
    unsafe { b2ComputeHull(points.as_ptr(), points.len().try_into().unwrap()) }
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
                let hull = hull(points);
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

    /// In the shape's own frame.
    #[inline]
    pub fn ray(&self, pose: &Pose, from: Vector, by: Vector) -> b2CastOutput {
        let (origin, translation) =
            (vector(pose.inverse_transform_point(from)), vector(pose.rotation.inverse() * by));
        let input = &b2RayCastInput { origin, translation, maxFraction: 1.0 };
        match self {
            Self::Circle(circle) => unsafe { b2RayCastCircle(circle, input) },
            Self::Capsule(capsule) => unsafe { b2RayCastCapsule(capsule, input) },
            Self::Polygon(polygon) => unsafe { b2RayCastPolygon(polygon, input) },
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
pub fn distance(a: &Proxy, b: &Proxy) -> b2DistanceOutput {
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

/// Sweeps `a`, in the frame of `b`.
#[inline]
pub fn sweep(a: &Proxy, by: Vector, b: &Proxy) -> b2CastOutput {
    let input = b2ShapeCastPairInput {
        proxyA: b.0,
        proxyB: a.0,
        transform: transform(&b.1.inv_mul(&a.1)),
        translationB: vector(b.1.rotation.inverse() * by),
        maxFraction: 1.0,
        canEncroach: false,
    };
    unsafe { b2ShapeCast(&raw const input) }
}

pub fn path(body: &Body, by: Vector, turn: f32) -> (b2ShapeProxy, b2Sweep) {
    let end = Pose::from_parts(body.pose.translation + by, Rot2::new(turn) * body.pose.rotation);
    let (start, end) = (transform(&body.pose), transform(&end));
    (
        body.shape.proxy(),
        b2Sweep {
            localCenter: vector(Vector::ZERO),
            c1: start.p,
            c2: end.p,
            q1: start.q,
            q2: end.q,
        },
    )
}

/// Whether the two meet.
#[inline]
pub fn time_of_impact(a: &(b2ShapeProxy, b2Sweep), b: &(b2ShapeProxy, b2Sweep)) -> bool {
    let input = b2TOIInput { proxyA: a.0, proxyB: b.0, sweepA: a.1, sweepB: b.1, maxFraction: 1.0 };
    unsafe { b2TimeOfImpact(&raw const input) }.state != b2TOIState_b2_toiStateSeparated
}

/// A dynamic tree, fully rebuilt.
pub struct Tree(b2DynamicTree);

fn aabb(bounds: Aabb) -> b2AABB {
    b2AABB { lowerBound: vector(bounds.mins), upperBound: vector(bounds.maxs) }
}

impl Tree {
    pub fn new(boxes: impl Iterator<Item = (usize, Aabb)>) -> Self {
        let mut tree = unsafe { b2DynamicTree_Create(16) };
        for (id, bounds) in boxes {
            unsafe { b2DynamicTree_CreateProxy(&raw mut tree, aabb(bounds), 1, id as u64) };
        }
        unsafe { b2DynamicTree_Rebuild(&raw mut tree, true) };
        Self(tree)
    }

    /// Calls `visit` with each leaf along the path and the time still of interest, which it may lower.
    pub fn cast<F: FnMut(u32, f32) -> Option<f32>>(
        &self,
        (from, by): (Vector, Vector),
        radius: f32,
        mut visit: F,
    ) {
        // The context is the `F` below, which outlives the cast.
        unsafe fn call<F: FnMut(u32, f32) -> Option<f32>>(
            id: u64,
            until: f32,
            context: *mut c_void,
        ) -> f32 {
            unsafe { (*context.cast::<F>())(id.try_into().unwrap(), until) }.unwrap_or(until)
        }
        unsafe extern "C" fn for_ray<F: FnMut(u32, f32) -> Option<f32>>(
            input: *const b2RayCastInput,
            _: i32,
            id: u64,
            context: *mut c_void,
        ) -> f32 {
            unsafe { call::<F>(id, (*input).maxFraction, context) }
        }
        unsafe extern "C" fn for_box<F: FnMut(u32, f32) -> Option<f32>>(
            input: *const b2BoxCastInput,
            _: i32,
            id: u64,
            context: *mut c_void,
        ) -> f32 {
            unsafe { call::<F>(id, (*input).maxFraction, context) }
        }
        let (tree, context, translation) = (&raw const self.0, (&raw mut visit).cast(), vector(by));
        if radius > 0.0 {
            let input = b2BoxCastInput {
                box_: aabb(crate::trees::square(from, radius)),
                translation,
                maxFraction: 1.0,
            };
            unsafe {
                b2DynamicTree_BoxCast(tree, &raw const input, 1, Some(for_box::<F>), context)
            };
        } else {
            let input = b2RayCastInput { origin: vector(from), translation, maxFraction: 1.0 };
            unsafe {
                b2DynamicTree_RayCast(tree, &raw const input, 1, Some(for_ray::<F>), context)
            };
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        unsafe { b2DynamicTree_Destroy(&raw mut self.0) }
    }
}
