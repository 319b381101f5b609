//! The same bodies in floats, and the code that a user would write where parry needs an allocator.

use fixcollide::Vec2;
use parry2d::math::{Pose, Rot2, Vector};
use parry2d::query::gjk::{VoronoiSimplex, directional_distance};
use parry2d::shape::{Ball, Cuboid, SupportMap};

use crate::Bodies;

pub struct Floats {
    pub pose: Pose,
    pub by: Vector,
    pub ball: Ball,
    pub cuboid: Cuboid,
    pub octagon: Octagon,
    min: Vector,
    max: Vector,
    /// In the world, each with the outward normal of the edge that starts at it.
    corners: [(Vector, Vector); 8],
}

/// In its own frame.
pub struct Octagon([Vector; 8]);

impl SupportMap for Octagon {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let further =
            |best: (f32, Vector), next: (f32, Vector)| if next.0 > best.0 { next } else { best };
        self.0.iter().map(|&corner| (corner.dot(direction), corner)).reduce(further).unwrap().1
    }
}

fn float(v: Vec2) -> Vector {
    v.to_f32().into()
}

impl Floats {
    pub fn new(Bodies { pose, by, circle, aabb, octagon, .. }: &Bodies) -> Self {
        let [re, im] = pose.rotation.direction().to_f32();
        let mut corners = octagon.corners();
        let corners: [Vec2; 8] = core::array::from_fn(|_| corners.next().unwrap());
        let normal = |i: usize| -corners[i].direction_to(corners[(i + 1) % 8]).unwrap().perp();
        Self {
            pose: Pose::from_parts(float(pose.position), Rot2 { re, im }),
            by: float(*by),
            ball: Ball::new(circle.radius().to_f32()),
            cuboid: Cuboid::new(float(aabb.size()) / 2.0),
            octagon: Octagon(corners.map(|corner| float(pose.to_local(corner)))),
            min: float(aabb.min()),
            max: float(aabb.max()),
            corners: core::array::from_fn(|i| (float(corners[i]), normal(i).to_f32().into())),
        }
    }

    /// The other's pose in this one's frame.
    pub fn to(&self, other: &Self) -> Pose {
        self.pose.inv_mul(&other.pose)
    }

    /// What parry's shape cast runs. The cast itself is built only with an allocator.
    pub fn cast<S: SupportMap>(&self, own: &S, other: &Self, theirs: &S) -> Option<impl Sized> {
        let approach = self.pose.rotation.inverse() * -self.by;
        directional_distance(&self.to(other), own, theirs, approach, &mut VoronoiSimplex::new())
            .filter(|hit| hit.0 <= 1.0)
    }
}

/// The normal, the depth and the point.
type Contact = (Vector, f32, Vector);

pub fn circles_overlap(a: &Floats, b: &Floats) -> bool {
    let reach = a.ball.radius + b.ball.radius;
    a.pose.translation.distance_squared(b.pose.translation) < reach * reach
}

pub fn circle_contact(a: &Floats, b: &Floats) -> Option<Contact> {
    let (apart, reach) = (a.pose.translation - b.pose.translation, a.ball.radius + b.ball.radius);
    (apart.length_squared() < reach * reach).then(|| {
        let length = apart.length();
        let normal = if length > 0.0 { apart * length.recip() } else { Vector::Y };
        (
            normal,
            reach - length,
            b.pose.translation + normal * (b.ball.radius - (reach - length) * 0.5),
        )
    })
}

pub fn aabb_contact(a: &Floats, b: &Floats) -> Option<Contact> {
    let (positive, negative) = (b.max - a.min, a.max - b.min);
    let overlap = positive.min(negative);
    (overlap.x > 0.0 && overlap.y > 0.0).then(|| {
        let (axis, depth, is_positive) = if overlap.x < overlap.y {
            (Vector::X, overlap.x, positive.x < negative.x)
        } else {
            (Vector::Y, overlap.y, positive.y < negative.y)
        };
        (if is_positive { axis } else { -axis }, depth, (a.min.max(b.min) + a.max.min(b.max)) * 0.5)
    })
}

/// The separating axis theorem, on normals that are ready for it.
pub fn polygon_contact(a: &Floats, b: &Floats) -> Option<Contact> {
    let mut best = (Vector::ZERO, f32::MAX, Vector::ZERO);
    for (own, other, is_a) in [(a, b, true), (b, a, false)] {
        for &(start, normal) in &own.corners {
            let lower = |best: (f32, Vector), next: (f32, Vector)| {
                if next.0 < best.0 { next } else { best }
            };
            let (height, corner) =
                other.corners.iter().map(|c| (c.0.dot(normal), c.0)).reduce(lower)?;
            let depth = start.dot(normal) - height;
            if depth <= 0.0 {
                return None;
            } else if depth < best.1 {
                best = (if is_a { -normal } else { normal }, depth, corner);
            }
        }
    }
    Some(best)
}
