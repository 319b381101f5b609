//! Where a body is, and which way it faces.

use super::{Angle, Rot2, Steps, Vec2, operator};

/// What is the same in any number of dimensions.
macro_rules! pose {
    ($(#[$doc:meta])* $Vec:ident, $Rot:ident, $Steps:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct Pose {
            /// Where the body's origin is.
            pub position: $Vec,
            /// How the body is turned about its origin.
            pub rotation: $Rot,
        }

        impl Pose {
            /// The pose that changes nothing.
            pub const IDENTITY: Self = Self::from_position($Vec::ZERO);

            /// At `position`, not turned.
            #[inline]
            #[must_use]
            pub const fn from_position(position: $Vec) -> Self {
                Self { position, rotation: $Rot::IDENTITY }
            }

            /// Where a point of the body is in the world.
            #[inline]
            #[must_use]
            pub const fn to_world(self, local: $Vec) -> $Vec {
                self.rotation.turn($Steps::of(local)).from(self.position).position()
            }

            /// Where a point of the world is on the body.
            #[inline]
            #[must_use]
            pub const fn to_local(self, world: $Vec) -> $Vec {
                self.rotation.inverse().turn($Steps::between(self.position, world)).position()
            }

            /// The pose that undoes this one.
            #[inline]
            #[must_use]
            pub const fn inverse(self) -> Self {
                Self { position: self.to_local($Vec::ZERO), rotation: self.rotation.inverse() }
            }
        }

        operator!(Pose * Pose, |parent, child| Pose {
            position: parent.to_world(child.position),
            rotation: parent.rotation * child.rotation,
        });
    };
}

pose! {
    /// A rotation about the origin, followed by a move to `position`.
    ///
    /// ```
    /// use fixcollide::{Angle, Pose, vec2};
    ///
    /// let tank = Pose::new(vec2!(10, 0), Angle::QUARTER);
    /// let muzzle = tank.to_world(vec2!(2, 0));
    /// assert_eq!(muzzle, vec2!(10, 2));
    /// assert_eq!(tank.to_local(muzzle), vec2!(2, 0));
    /// ```
    Vec2, Rot2, Steps
}

impl Pose {
    /// At `position`, turned by `angle`.
    #[inline]
    #[must_use]
    pub const fn new(position: Vec2, angle: Angle) -> Self {
        Self { position, rotation: Rot2::from_angle(angle) }
    }
}

pub mod spatial {
    use crate::math::{Rot3, Steps3, Vec3, operator};

    pose! {
        /// A rotation about the origin, followed by a move to `position`.
        ///
        /// ```
        /// use fixcollide::dim3::{Dir3, Pose, Rot3};
        /// use fixcollide::{Angle, vec3};
        ///
        /// let tank = Pose::new(vec3!(10, 0, 0), Rot3::from_axis_angle(Dir3::Y, Angle::QUARTER));
        /// assert_eq!(tank.to_world(vec3!(2, 1, 0)), vec3!(10, 1, -2));
        /// ```
        Vec3, Rot3, Steps3
    }

    impl Pose {
        /// At `position`, turned by `rotation`.
        #[inline]
        #[must_use]
        pub const fn new(position: Vec3, rotation: Rot3) -> Self {
            Self { position, rotation }
        }
    }
}
