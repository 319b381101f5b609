//! A valid solid of any kind from any numbers, for the property tests and the fuzzers.

use std::vec::Vec;

use fixcollide::dim3::{Aabb, Hull, Obb, Pose, Rot3, Sphere, Vec3};
use fixcollide::{Fx, MAX_REACH, ShapeError, vec3};

pub type Shape = fixcollide::dim3::Shape<12>;

pub const KINDS: u8 = 16;

/// Points that are flat get a lump one step thick, which makes a sliver of them.
fn with_volume(mut points: Vec<Vec3>) -> Vec<Vec3> {
    if Hull::<12>::from_slice(&points) == Err(ShapeError::NoVolume) {
        let base = points[0] / 2;
        let lump = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]];
        points.truncate(8);
        points.extend(lump.map(|step| base + Vec3::from_bits(step)));
    }
    points
}

/// A solid around (0, 0, 0), from 2 to 12 points and a radius that is not negative. What would be
/// too large is brought to the limit.
pub fn fitted(kind: u8, points: &[Vec3], radius: Fx, rotation: Rot3) -> Shape {
    let points: Vec<Vec3> = points.iter().map(|point| point.clamp_length(MAX_REACH)).collect();
    let (p, q, pose) = (points[0], points[1], Pose::new(Vec3::ZERO, rotation));
    let solid: Shape = match kind {
        0 => Vec3::ZERO.into(),
        1 | 2 => Sphere::new(Vec3::ZERO, radius.min(MAX_REACH)).unwrap().into(),
        3 | 4 => return Aabb::new(p.min(q), p.max(q)).unwrap().into(),
        5..=10 => Obb::new(Pose::IDENTITY, p.abs()).unwrap().into(),
        11 => Hull::<12>::from_slice(&with_volume(points)).unwrap().into(),
        _ => {
            let points = with_volume(points);
            Shape::Hull(Hull::new(std::array::from_fn(|i| points[i % points.len()])).unwrap())
        }
    };
    let placed = match kind {
        // Scaling what is already turned shears it.
        8 => solid.at(pose).at_scaled(Pose::IDENTITY, vec3!(1, -0.125, 0.5)),
        9 | 14 => solid.at_scaled(pose, vec3!(1, 0, 1)),
        10 => solid.at_scaled(pose, vec3!(1, 0, 0)),
        15 => solid.at(pose).at_scaled(Pose::IDENTITY, Vec3::new(Fx::ONE, p.x.signum(), Fx::ZERO)),
        _ => Ok(solid.at(pose)),
    };
    placed.unwrap()
}
