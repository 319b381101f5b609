//! Unit vectors, in the plane and in space.

use core::fmt;

use super::round::{low, narrow, nearest, signed_like};
use super::vector::write_components;
use super::{
    Angle, Frac, Fx, RangeError, Root, Steps, Steps3, Vec2, Vec3, debug_as_display, operator, trig,
};

/// A direction in the plane: a Q2.30 vector whose length is within 2^-28 of 1.
///
/// ```
/// use fixcollide::{Dir2, fx, vec2};
///
/// let aim = vec2!(3, 4).normalize().unwrap_or(Dir2::X);
/// assert_eq!(aim * fx!(10), vec2!(6, 8));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

    /// The sine of the angle from `self` to `other`.
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> Frac {
        self.perp().dot(other)
    }

    /// As [`Self::along`], with the same bits for every multiple of `v`.
    #[inline]
    pub(crate) const fn exactly_along(v: Steps, length: Root) -> Self {
        let (x, y) = (low(v.x.unsigned_abs()), low(v.y.unsigned_abs()));
        let (x, y) = (length.exact_share(x) as i64, length.exact_share(y) as i64);
        Self::raw(signed_like(x, v.x), signed_like(y, v.y))
    }
}

/// A direction in space: a Q2.30 vector whose length is within 2^-28 of 1.
///
/// ```
/// use fixcollide::dim3::Dir3;
/// use fixcollide::{fx, vec3};
///
/// let aim = vec3!(2, 3, 6).normalize().unwrap_or(Dir3::X);
/// assert_eq!(aim * fx!(14), vec3!(4, 6, 12));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Dir3 {
    x: Frac,
    y: Frac,
    z: Frac,
}

impl Dir3 {
    /// Along +x.
    pub const X: Self = Self::raw(1 << 30, 0, 0);
    /// Along +y.
    pub const Y: Self = Self::raw(0, 1 << 30, 0);
    /// Along +z.
    pub const Z: Self = Self::raw(0, 0, 1 << 30);
    /// Along -x.
    pub const NEG_X: Self = Self::raw(-1 << 30, 0, 0);
    /// Along -y.
    pub const NEG_Y: Self = Self::raw(0, -1 << 30, 0);
    /// Along -z.
    pub const NEG_Z: Self = Self::raw(0, 0, -1 << 30);

    /// The direction at right angles to both, right-handed, unless they are parallel.
    #[inline]
    #[must_use]
    pub fn cross(self, other: Self) -> Option<Self> {
        let across = self.q30().cross(other.q30());
        (!across.is_zero()).then(|| super::Wide3::from(across).direction())
    }
}

/// What is the same in any number of dimensions.
macro_rules! direction {
    ($Dir:ident { $($c:ident),* }, $D:literal, $Vec:ident, $Steps:ident, doubt: $doubt:literal) => {
        impl $Dir {
            /// How far each component of a query's normal may be from the true one, times 2^30.
            /// A normal along an axis is exact.
            pub(crate) const DOUBT: i64 = $doubt;

            /// The direction whose [`to_bits`](Self::to_bits) these are.
            ///
            /// # Errors
            /// [`RangeError::NotADirection`] unless their length is within 2^-28 of 1.
            #[inline]
            pub const fn from_bits(bits: [i32; $D]) -> Result<Self, RangeError> {
                let v = $Steps::of($Vec::from_bits(bits));
                match v.length_squared() {
                    Some(square) if square.abs_diff(1 << 60) < 1 << 33 => Ok(Self::raw($(v.$c),*)),
                    _ => Err(RangeError::NotADirection),
                }
            }

            /// Each component times 2^30.
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> [i32; $D] {
                [$(self.$c.to_bits()),*]
            }

            $(
                #[doc = concat!("The ", stringify!($c), " component.")]
                #[inline]
                #[must_use]
                pub const fn $c(self) -> Frac {
                    self.$c
                }
            )*

            /// The cosine of the angle from `self` to `other`.
            #[inline]
            #[must_use]
            pub const fn dot(self, other: Self) -> Frac {
                Frac::from_bits(narrow(nearest(self.q30().dot(other.q30()), 30)))
            }

            /// Q2.30 components that the caller knows to be of length 1.
            #[inline]
            pub(crate) const fn raw($($c: i64),*) -> Self {
                Self { $($c: Frac::from_bits(narrow($c))),* }
            }

            /// A direction that was turned. Rounding errors add up over many turns, so it is
            /// normalized afresh once its length has strayed.
            #[inline]
            pub(super) fn nearly(q30: $Steps) -> Self {
                Self::from_bits(q30.narrow().to_bits()).unwrap_or_else(|_| q30.direction())
            }

            #[inline]
            pub(crate) const fn q30(self) -> $Steps {
                $Steps { $($c: self.$c.to_bits() as i64),* }
            }

            /// The direction of a non-zero `v`, whose length is `length`.
            #[inline]
            pub(crate) const fn along(v: $Steps, length: Root) -> Self {
                Self::raw($(signed_like(length.share(low(v.$c.unsigned_abs())) as i64, v.$c)),*)
            }

            /// This direction at a length of under 2^33 steps, to the nearest step.
            #[inline]
            pub(crate) const fn times(self, steps: i64) -> $Steps {
                $Steps { $($c: self.$c.of(steps)),* }
            }

            /// Nudges `v`, which is under 2^33 steps long, until it is sure not to press into a
            /// surface with this normal.
            #[inline]
            pub(crate) const fn clear(self, v: $Steps) -> $Steps {
                let normal = self.q30();
                let doubt = if normal.is_upright() { 0 } else { Self::DOUBT * v.taxicab() };
                let short = doubt - v.dot(normal);
                let nudge = if short > 0 { (short >> 30) + 1 } else { 0 };
                $Steps { $($c: v.$c + nudge * normal.$c.signum()),* }
            }
        }

        operator!(-$Dir, |d| $Dir::raw($(-d.q30().$c),*));
        operator!($Dir * Fx, |d, length| -> $Vec { d.times(length.steps()).saturate() });
        operator!(Fx * $Dir, |length, d| -> $Vec { d * length });

        impl fmt::Display for $Dir {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_components(&[$(self.$c),*], f)
            }
        }

        debug_as_display!($Dir);
    };
}

direction!(Dir2 { x, y }, 2, Vec2, Steps, doubt: 2);
direction!(Dir3 { x, y, z }, 3, Vec3, Steps3, doubt: 3);
