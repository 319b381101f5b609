//! Rotations of the plane.

use super::round::nearest;
use super::{Angle, Dir2, Steps, Vec2, operator};

/// A rotation, ready to apply: an [`Angle`] whose sine and cosine are already worked out.
///
/// ```
/// use fixcollide::{Angle, Rot2, vec2};
///
/// let left = Rot2::from_angle(Angle::QUARTER);
/// assert_eq!(left * vec2!(2, 1), vec2!(-1, 2));
/// assert_eq!(left * left.inverse(), Rot2::IDENTITY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rot2(Dir2);

impl Rot2 {
    /// The rotation that changes nothing.
    pub const IDENTITY: Self = Self(Dir2::X);

    /// Counter-clockwise by `angle`.
    #[inline]
    #[must_use]
    pub const fn from_angle(angle: Angle) -> Self {
        Self(Dir2::from_angle(angle))
    }

    /// The rotation that takes +x to `direction`.
    #[inline]
    #[must_use]
    pub const fn from_direction(direction: Dir2) -> Self {
        Self(direction)
    }

    /// The angle turned through.
    #[inline]
    #[must_use]
    pub const fn angle(self) -> Angle {
        self.0.angle()
    }

    /// Where +x goes: the cosine and the sine.
    #[inline]
    #[must_use]
    pub const fn direction(self) -> Dir2 {
        self.0
    }

    /// The rotation that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        let Steps { x: cos, y: sin } = self.0.q30();
        Self(Dir2::raw(cos, -sin))
    }

    /// Rotates a vector of components under 2^32, to the nearest step.
    #[inline]
    pub(crate) const fn turn(self, v: Steps) -> Steps {
        let Steps { x: cos, y: sin } = self.0.q30();
        Steps::new(nearest(cos * v.x - sin * v.y, 30), nearest(sin * v.x + cos * v.y, 30))
    }
}

impl Default for Rot2 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

operator!(Rot2 * Rot2, |after, before| Rot2(after * before.0));
operator!(Rot2 * Vec2, |rotation, v| -> Vec2 { rotation.turn(Steps::of(v)).saturate() });
operator!(Rot2 * Dir2, |rotation, direction| -> Dir2 {
    Dir2::nearly(rotation.turn(direction.q30()))
});
