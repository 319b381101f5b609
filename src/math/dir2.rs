//! Unit vectors.

use super::round::{low, narrow, nearest, signed_like};
use super::{Angle, Frac, Fx, RangeError, Root, Steps, Vec2, operator, trig};

/// A direction in the plane: a Q2.30 vector whose length is within 2^-28 of 1.
///
/// ```
/// use fixcollide::{Dir2, fx, vec2};
///
/// let aim = vec2!(3, 4).normalize().unwrap_or(Dir2::X);
/// assert_eq!(aim * fx!(10), vec2!(6, 8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Dir2 {
    x: Frac,
    y: Frac,
}

impl Dir2 {
    /// Along +x.
    pub const X: Self = Self::raw(1 << 30, 0);
    /// Along +y.
    pub const Y: Self = Self::raw(0, 1 << 30);
    /// Along -x.
    pub const NEG_X: Self = Self::raw(-1 << 30, 0);
    /// Along -y.
    pub const NEG_Y: Self = Self::raw(0, -1 << 30);

    /// The direction at `angle` from +x.
    #[inline]
    #[must_use]
    pub const fn from_angle(angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { x: cos, y: sin }
    }

    /// The direction whose [`to_bits`](Self::to_bits) these are.
    ///
    /// # Errors
    /// [`RangeError::NotADirection`] unless their length is within 2^-28 of 1.
    #[inline]
    pub const fn from_bits([x, y]: [i32; 2]) -> Result<Self, RangeError> {
        match Steps::new(x as i64, y as i64).length_squared() {
            Some(square) if square.abs_diff(1 << 60) < 1 << 33 => Ok(Self::raw(x as i64, y as i64)),
            _ => Err(RangeError::NotADirection),
        }
    }

    /// Each component times 2^30.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> [i32; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    /// The x component.
    #[inline]
    #[must_use]
    pub const fn x(self) -> Frac {
        self.x
    }

    /// The y component.
    #[inline]
    #[must_use]
    pub const fn y(self) -> Frac {
        self.y
    }

    /// The angle from +x.
    #[inline]
    #[must_use]
    pub const fn angle(self) -> Angle {
        Angle::from_bits(trig::atan2(self.y.to_bits(), self.x.to_bits()))
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    #[must_use]
    pub const fn perp(self) -> Self {
        let Steps { x, y } = self.q30();
        Self::raw(-y, x)
    }

    /// The cosine of the angle from `self` to `other`.
    #[inline]
    #[must_use]
    pub const fn dot(self, other: Self) -> Frac {
        Frac::from_bits(narrow(nearest(self.q30().dot(other.q30()), 30)))
    }

    /// The sine of the angle from `self` to `other`.
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> Frac {
        self.perp().dot(other)
    }

    /// Q2.30 components that the caller knows to be of length 1.
    #[inline]
    pub(crate) const fn raw(x: i64, y: i64) -> Self {
        Self { x: Frac::from_bits(narrow(x)), y: Frac::from_bits(narrow(y)) }
    }

    #[inline]
    pub(crate) const fn q30(self) -> Steps {
        Steps::new(self.x.to_bits() as i64, self.y.to_bits() as i64)
    }

    /// The direction of a non-zero `v`, whose length is `length`.
    #[inline]
    pub(crate) const fn along(v: Steps, length: Root) -> Self {
        let (x, y) = (low(v.x.unsigned_abs()), low(v.y.unsigned_abs()));
        Self::in_quadrant_of(v, length.share(x), length.share(y))
    }

    /// As [`Self::along`], with the same bits for every multiple of `v`.
    #[inline]
    pub(crate) const fn exactly_along(v: Steps, length: Root) -> Self {
        let (x, y) = (low(v.x.unsigned_abs()), low(v.y.unsigned_abs()));
        Self::in_quadrant_of(v, length.exact_share(x), length.exact_share(y))
    }

    #[inline]
    const fn in_quadrant_of(v: Steps, x: u32, y: u32) -> Self {
        Self::raw(signed_like(x as i64, v.x), signed_like(y as i64, v.y))
    }

    /// This direction at a length of under 2^33 steps, to the nearest step.
    #[inline]
    pub(crate) const fn times(self, steps: i64) -> Steps {
        Steps::new(self.x.of(steps), self.y.of(steps))
    }

    /// Nudges `v`, which is under 2^32 steps long, until it is sure not to press into a surface
    /// with this normal. A slanted normal is off the true one by up to 2^-29 in each component.
    #[inline]
    pub(crate) const fn clear(self, v: Steps) -> Steps {
        let normal = self.q30();
        let doubt = if normal.x == 0 || normal.y == 0 { 0 } else { 2 * v.taxicab() };
        let short = doubt - v.dot(normal);
        let nudge = if short > 0 { (short >> 30) + 1 } else { 0 };
        Steps::new(v.x + nudge * normal.x.signum(), v.y + nudge * normal.y.signum())
    }
}

operator!(-Dir2, |d| d.perp().perp());
operator!(Dir2 * Fx, |d, length| -> Vec2 { d.times(length.steps()).saturate() });
operator!(Fx * Dir2, |length, d| -> Vec2 { d * length });
