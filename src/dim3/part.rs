//! Solids as the parts of a compound.

use super::{Aabb, Hull, Obb, Pose, Rot3, Shape, Sphere, Vec3};
use crate::math::Fx;
use crate::query::compound::part::{Part, Place, Sealed, parts, place};

parts! {
    Vec3, Pose:
    Sphere => Self,
    Aabb => Shape,
    Obb => Self,
    Hull<N> where N => Self,
    Shape<N> where N => Self
}

place!(Pose, Vec3, Sphere, flipped);

fn flipped(rotation: Rot3) -> Rot3 {
    let [x, y, z, w] = rotation.to_bits();
    Rot3::from_bits([x, -y, -z, w]).unwrap_or(rotation)
}
