//! Positions and displacements, in the plane and in space.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::fmt;

use super::round::{nearest, nearest_quotient, quotient, saturate_wide};
use super::{Angle, Dir2, Dir3, Frac, Fx, Steps, Steps3, Wide, debug_as_display, operator, trig};

/// A position or a displacement. As a shape, it is a point.
///
/// ```
/// use fixcollide::{fx, vec2};
///
/// let (unit, enemy) = (vec2!(-30000, 0), vec2!(30000, 5));
/// assert!(!unit.is_within(enemy, fx!(12)));
/// assert_eq!(unit.move_towards(enemy, fx!(0.5)).x, fx!(-29999.5));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: Fx,
    /// Up, wherever these docs speak of "counter-clockwise".
    pub y: Fx,
}

/// A [`Vec2`] constant from two decimal literals, as [`fx!`](crate::fx) reads them.
///
/// ```
/// use fixcollide::{Vec2, fx, vec2};
///
/// assert_eq!(vec2!(1.5, -2), Vec2::new(fx!(1.5), fx!(-2)));
/// ```
#[macro_export]
macro_rules! vec2 {
    ($x:literal, $y:literal) => {
        $crate::Vec2::new($crate::fx!($x), $crate::fx!($y))
    };
}

impl Vec2 {
    /// Turned a quarter counter-clockwise.
    #[inline]
    #[must_use]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The exact cross product: positive when `other` points to the left of `self`.
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> Wide {
        Wide::from_bits(Steps::of(self).cross(Steps::of(other)))
    }

    /// The angle from +x, within 2^-31 of a turn. It is zero for a zero vector.
    #[doc(alias = "atan2")]
    #[inline]
    #[must_use]
    pub const fn angle(self) -> Angle {
        Angle::from_bits(trig::atan2(self.y.to_bits(), self.x.to_bits()))
    }
}

/// A position or a displacement in space. As a shape, it is a point.
///
/// ```
/// use fixcollide::{fx, vec3};
///
/// assert_eq!(vec3!(1, 1, 1).distance(vec3!(3, 4, 7)), fx!(7));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vec3 {
    /// To the right.
    pub x: Fx,
    /// Up, wherever these docs speak of "vertical".
    pub y: Fx,
    /// Toward the viewer, wherever these docs speak of "right-handed".
    pub z: Fx,
}

/// A [`Vec3`](crate::dim3::Vec3) constant from three decimal literals, as [`fx!`](crate::fx) reads
/// them.
///
/// ```
/// use fixcollide::dim3::Vec3;
/// use fixcollide::{fx, vec3};
///
/// assert_eq!(vec3!(1.5, -2, 0), Vec3::new(fx!(1.5), fx!(-2), fx!(0)));
/// ```
#[macro_export]
macro_rules! vec3 {
    ($x:literal, $y:literal, $z:literal) => {
        $crate::dim3::Vec3::new($crate::fx!($x), $crate::fx!($y), $crate::fx!($z))
    };
}

impl Vec3 {
    /// The exact cross product, right-handed. For its direction alone, use [`Dir3::cross`].
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> [Wide; 3] {
        // Each is under 2^63, since 32 bits have only one number of magnitude 2^31.
        let Steps3 { x, y, z } = Steps3::of(self).cross(Steps3::of(other));
        [Wide::from_bits(x), Wide::from_bits(y), Wide::from_bits(z)]
    }
}

/// Writes `(x, y)` or `(x, y, z)`, each with the formatter's width and precision.
pub(super) fn write_components(
    components: &[impl fmt::Display],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    for (before, component) in ["(", ", ", ", "].into_iter().zip(components) {
        f.write_str(before)?;
        component.fmt(f)?;
    }
    f.write_str(")")
}

/// What is the same in any number of dimensions.
macro_rules! vector {
    ($Vec:ident { $($c:ident),* }, $D:literal, $Dir:ident, $Steps:ident) => {
        impl $Vec {
            /// The origin.
            pub const ZERO: Self = Self::splat(Fx::ZERO);
            /// One in each component: the scale that changes nothing.
            pub const ONE: Self = Self::splat(Fx::ONE);

            /// The vector with these components.
            #[inline]
            #[must_use]
            pub const fn new($($c: Fx),*) -> Self {
                Self { $($c),* }
            }

            /// The vector with `value` in each component.
            #[inline]
            #[must_use]
            pub const fn splat(value: Fx) -> Self {
                Self { $($c: value),* }
            }

            /// The vector of this many steps along each axis.
            #[inline]
            #[must_use]
            pub const fn from_bits([$($c),*]: [i32; $D]) -> Self {
                Self { $($c: Fx::from_bits($c)),* }
            }

            /// The number of steps along each axis.
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> [i32; $D] {
                [$(self.$c.to_bits()),*]
            }

            /// The lesser of each component.
            #[inline]
            #[must_use]
            pub fn min(self, other: Self) -> Self {
                Self { $($c: self.$c.min(other.$c)),* }
            }

            /// The greater of each component.
            #[inline]
            #[must_use]
            pub fn max(self, other: Self) -> Self {
                Self { $($c: self.$c.max(other.$c)),* }
            }

            /// Each component limited as by [`Fx::clamp`].
            #[inline]
            #[must_use]
            pub const fn clamp(self, min: Self, max: Self) -> Self {
                Self { $($c: self.$c.clamp(min.$c, max.$c)),* }
            }

            /// The magnitude of each component.
            #[inline]
            #[must_use]
            pub const fn abs(self) -> Self {
                Self { $($c: self.$c.abs()),* }
            }

            /// The exact dot product.
            #[inline]
            #[must_use]
            pub const fn dot(self, other: Self) -> Wide {
                Wide::from_bits(saturate_wide(0 $(+ self.$c.wide_mul(other.$c).to_bits() as i128)*))
            }

            /// The exact square of the length.
            #[inline]
            #[must_use]
            pub const fn length_squared(self) -> Wide {
                self.dot(self)
            }

            /// The length, rounded up.
            #[inline]
            #[must_use]
            pub fn length(self) -> Fx {
                Self::ZERO.distance(self)
            }

            /// The distance to `other`, rounded up.
            #[cfg_attr(not(target_os = "none"), inline(always))]
            #[must_use]
            pub fn distance(self, other: Self) -> Fx {
                Fx::saturating($Steps::between(self, other).length())
            }

            /// Whether `other` is at most `range` away. It is exact across the whole world.
            #[inline]
            #[must_use]
            pub fn is_within(self, other: Self, range: Fx) -> bool {
                let limit = range.squared().to_bits().cast_unsigned();
                range >= Fx::ZERO
                    && $Steps::between(self, other).length_squared().is_some_and(|d| d <= limit)
            }

            /// Compares the distance to `a` with the distance to `b`. It is exact across the whole world.
            #[inline]
            #[must_use]
            pub fn cmp_distance(self, a: Self, b: Self) -> Ordering {
                let square = |to| {
                    let offset = $Steps::between(self, to);
                    0 $(+ u128::from(offset.$c.unsigned_abs().pow(2)))*
                };
                square(a).cmp(&square(b))
            }

            /// The direction of this vector, unless it is zero.
            #[inline]
            #[must_use]
            pub const fn normalize(self) -> Option<$Dir> {
                Self::ZERO.direction_to(self)
            }

            /// The direction that leads to `other`, unless it is the same point.
            #[inline]
            #[must_use]
            pub const fn direction_to(self, other: Self) -> Option<$Dir> {
                let offset = $Steps::between(self, other);
                if offset.is_zero() { None } else { Some(offset.direction()) }
            }

            /// Shortened, where it is longer, to at most `max`.
            #[inline]
            #[must_use]
            pub fn clamp_length(self, max: Fx) -> Self {
                Self::ZERO.advance(self, max, quotient)
            }

            /// Moves `max_distance` toward `target`, to the nearest step, or onto it if it is that near.
            #[inline]
            #[must_use]
            pub fn move_towards(self, target: Self, max_distance: Fx) -> Self {
                self.advance(target, max_distance, nearest_quotient)
            }

            #[inline]
            fn advance(self, target: Self, most: Fx, divide: impl Fn(i64, i64) -> i64) -> Self {
                if self.is_within(target, most) {
                    return target;
                }
                let (offset, most) = ($Steps::between(self, target), most.steps().max(0));
                let length = offset.length();
                // Under 2^32 times under 2^31, which leaves room to round.
                (offset * most).map(|side| divide(side, length)).from(self).position()
            }

            /// `self` at `t = 0`, `end` at `t = 1`, and the line through them elsewhere.
            #[inline]
            #[must_use]
            pub const fn lerp(self, end: Self, t: Fx) -> Self {
                Self { $($c: self.$c.lerp(end.$c, t)),* }
            }

            /// How far this vector goes in `direction`: the dot product with it.
            #[inline]
            #[must_use]
            pub const fn along(self, direction: $Dir) -> Fx {
                Fx::saturating(self.steps_along(direction))
            }

            /// The part of this vector that is parallel to `direction`.
            #[inline]
            #[must_use]
            pub const fn project_onto(self, direction: $Dir) -> Self {
                direction.times(self.steps_along(direction)).saturate()
            }

            /// The part of this vector that runs along a surface with this normal. It is rounded outward,
            /// so that a sweep by it is clear of that surface.
            #[inline]
            #[must_use]
            pub const fn slide(self, normal: $Dir) -> Self {
                normal.clear(normal.times(-self.steps_along(normal)).from(self)).saturate()
            }

            /// Bounced off a surface with this normal. A vector that grazes the surface leaves it.
            #[inline]
            #[must_use]
            pub const fn reflect(self, normal: $Dir) -> Self {
                // 2^32.8 steps times a Q2.30 component is under 2^63.
                let twice = nearest($Steps::of(self).dot(normal.q30()), 29);
                let bounced = normal.times(-twice).from(self);
                // Only rounding can make a vector seem to leave by this little, and yet have been a hit.
                let was_leaving = twice > 2 + ($Steps::of(self).taxicab() >> 28);
                if was_leaving { bounced } else { normal.clear(bounced) }.saturate()
            }

            #[inline]
            const fn steps_along(self, direction: $Dir) -> i64 {
                nearest($Steps::of(self).dot(direction.q30()), 30)
            }
        }

        operator!(-$Vec, |v| $Vec { $($c: -v.$c),* });
        operator!($Vec + $Vec, |a, b| $Vec { $($c: a.$c + b.$c),* });
        operator!($Vec - $Vec, |a, b| $Vec { $($c: a.$c - b.$c),* });
        operator!($Vec * $Vec, |a, b| $Vec { $($c: a.$c * b.$c),* });
        operator!($Vec * Fx, |v, k| $Vec { $($c: v.$c * k),* });
        operator!($Vec / Fx, |v, k| $Vec { $($c: v.$c / k),* });
        operator!($Vec * Frac, |v, share| $Vec { $($c: v.$c * share),* });
        operator!($Vec * i32, |v, n| $Vec { $($c: v.$c * n),* });
        operator!($Vec / i32, |v, n| $Vec { $($c: v.$c / n),* });
        operator!(Fx * $Vec, |k, v| -> $Vec { v * k });

        /// Saturates once, at the end, so the order of the terms does not matter.
        impl<T: Borrow<Self>> core::iter::Sum<T> for $Vec {
            fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
                let add = |sum: $Steps, term: T| sum.zip($Steps::of(*term.borrow()), i64::saturating_add);
                terms.fold($Steps::default(), add).saturate()
            }
        }

        impl fmt::Display for $Vec {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_components(&[$(self.$c),*], f)
            }
        }

        debug_as_display!($Vec);
    };
}

vector!(Vec2 { x, y }, 2, Dir2, Steps);
vector!(Vec3 { x, y, z }, 3, Dir3, Steps3);
