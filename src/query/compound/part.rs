//! The shapes that can be placed without knowing their type.

use core::fmt::Debug;
use core::hash::Hash;

use crate::{
    Aabb, Capsule, Checksum, Circle, Convex, Fx, Obb, Polygon, Pose, Rot2, Segment, Shape, Vec2,
    Vector,
};

/// A shape that a [`Compound`](crate::Compound) or [`FrameData`](crate::FrameData) can be made of:
/// any but a bare point. It cannot be implemented outside this crate.
pub trait Part: Convex<Self::Vector> + Copy + Eq + Sync + Sealed {
    /// [`Vec2`] or [`Vec3`](crate::dim3::Vec3).
    type Vector: Vector;
    /// [`Pose`] or [`dim3::Pose`](crate::dim3::Pose).
    type Pose: Place<Self::Vector>;
    /// What placing it gives: the same type, but that an upright box becomes a `Shape`.
    type Placed: Part<Vector = Self::Vector> + From<Self>;

    #[doc(hidden)]
    fn posed(self, pose: Self::Pose) -> Self::Placed;
    #[doc(hidden)]
    #[must_use]
    fn shifted(self, offset: Self::Vector) -> Self;
    #[doc(hidden)]
    #[must_use]
    fn flipped(self) -> Self;
}

pub trait Sealed {}

macro_rules! parts {
    ($Vec:ty, $Pose:ty: $($part:ty $(where $N:ident)? => $placed:ty),*) => {$(
        impl$(<const $N: usize>)? Sealed for $part {}

        impl$(<const $N: usize>)? Part for $part {
            type Vector = $Vec;
            type Pose = $Pose;
            type Placed = $placed;

            #[inline]
            fn posed(self, pose: $Pose) -> $placed {
                self.at(pose)
            }

            #[inline]
            fn shifted(self, offset: $Vec) -> Self {
                self.moved(offset)
            }

            #[inline]
            fn flipped(self) -> Self {
                self.mirrored()
            }
        }
    )*};
}
pub(crate) use parts;

parts! {
    Vec2, Pose:
    Circle => Self,
    Segment => Self,
    Capsule => Self,
    Aabb => Shape,
    Obb => Self,
    Polygon<N> where N => Self,
    Shape<N> where N => Self
}

/// A pose in either dimension.
pub trait Place<V: Vector>: Copy + Debug + Eq + Hash + Checksum {
    /// A circle or a sphere.
    type Ball: Convex<V>;

    const IDENTITY: Self;

    fn ball(center: V, radius: Fx) -> Option<Self::Ball>;
    fn to_local(self, world: V) -> V;
    fn position(self) -> V;
    fn followed_by(self, outer: Self) -> Self;
    fn shifted(self, offset: V) -> Self;
    /// The pose that puts a mirrored shape at the mirror image of where this one puts the shape.
    fn flipped(self) -> Self;
}

macro_rules! place {
    ($Pose:ty, $Vec:ty, $Ball:ty, $flip:expr) => {
        impl Place<$Vec> for $Pose {
            type Ball = $Ball;

            const IDENTITY: Self = Self::IDENTITY;

            #[inline]
            fn ball(center: $Vec, radius: Fx) -> Option<$Ball> {
                <$Ball>::new(center, radius).ok()
            }

            #[inline]
            fn to_local(self, world: $Vec) -> $Vec {
                self.to_local(world)
            }

            #[inline]
            fn position(self) -> $Vec {
                self.position
            }

            fn followed_by(self, outer: Self) -> Self {
                // A product of rotations is rounded afresh, even when one of them does nothing.
                let rotation = match (self.rotation, outer.rotation) {
                    (only, none) | (none, only) if none == Self::IDENTITY.rotation => only,
                    (first, second) => second * first,
                };
                Self { position: outer.to_world(self.position), rotation }
            }

            fn shifted(self, offset: $Vec) -> Self {
                Self { position: Self::from_position(offset).to_world(self.position), ..self }
            }

            fn flipped(mut self) -> Self {
                self.position.x = -self.position.x;
                Self { rotation: $flip(self.rotation), ..self }
            }
        }
    };
}
pub(crate) use place;

place!(Pose, Vec2, Circle, Rot2::inverse);
