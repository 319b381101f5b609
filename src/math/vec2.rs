//! Positions and displacements in the plane.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::fmt;

use super::round::{nearest, nearest_quotient, quotient};
use super::{Angle, Dir2, Fx, Steps, Wide, operator};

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
#[macro_export]
macro_rules! vec2 {
    ($x:literal, $y:literal) => {
        $crate::Vec2::new($crate::fx!($x), $crate::fx!($y))
    };
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::splat(Fx::ZERO);
    /// One in each component: the scale that changes nothing.
    pub const ONE: Self = Self::splat(Fx::ONE);

    /// The vector with these components.
    #[inline]
    #[must_use]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// The vector with `value` in each component.
    #[inline]
    #[must_use]
    pub const fn splat(value: Fx) -> Self {
        Self::new(value, value)
    }

    /// The vector of this many steps along each axis.
    #[inline]
    #[must_use]
    pub const fn from_bits([x, y]: [i32; 2]) -> Self {
        Self::new(Fx::from_bits(x), Fx::from_bits(y))
    }

    /// The number of steps along each axis.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> [i32; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    /// The lesser of each component.
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each component.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The magnitude of each component.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    #[must_use]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The exact dot product.
    #[inline]
    #[must_use]
    pub const fn dot(self, other: Self) -> Wide {
        let (x, y) = (self.x.wide_mul(other.x), self.y.wide_mul(other.y));
        Wide::from_bits(x.to_bits().saturating_add(y.to_bits()))
    }

    /// The exact cross product: positive when `other` points to the left of `self`.
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> Wide {
        Wide::from_bits(Steps::of(self).cross(Steps::of(other)))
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
    pub const fn length(self) -> Fx {
        Self::ZERO.distance(self)
    }

    /// The distance to `other`, rounded up.
    #[inline]
    #[must_use]
    pub const fn distance(self, other: Self) -> Fx {
        Fx::saturating(Steps::between(self, other).length())
    }

    /// Whether `other` is at most `range` away. It is exact across the whole world.
    #[inline]
    #[must_use]
    pub fn is_within(self, other: Self, range: Fx) -> bool {
        let limit = range.squared().to_bits().cast_unsigned();
        range >= Fx::ZERO
            && Steps::between(self, other).length_squared().is_some_and(|d| d <= limit)
    }

    /// Compares the distance to `a` with the distance to `b`. It is exact across the whole world.
    #[inline]
    #[must_use]
    pub fn cmp_distance(self, a: Self, b: Self) -> Ordering {
        let square = |to| {
            let Steps { x, y } = Steps::between(self, to);
            u128::from(x.unsigned_abs().pow(2)) + u128::from(y.unsigned_abs().pow(2))
        };
        square(a).cmp(&square(b))
    }

    /// The direction of this vector, unless it is zero.
    #[inline]
    #[must_use]
    pub const fn normalize(self) -> Option<Dir2> {
        Self::ZERO.direction_to(self)
    }

    /// The direction that leads to `other`, unless it is the same point.
    #[inline]
    #[must_use]
    pub const fn direction_to(self, other: Self) -> Option<Dir2> {
        match Steps::between(self, other) {
            Steps { x: 0, y: 0 } => None,
            offset => Some(offset.direction()),
        }
    }

    /// The angle from +x, which is zero for a zero vector.
    #[inline]
    #[must_use]
    pub const fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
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
        let (offset, most) = (Steps::between(self, target), most.steps().max(0));
        let length = offset.length();
        // Under 2^32 times under 2^31, which leaves room to round.
        let Steps { x, y } = offset * most;
        Steps::new(divide(x, length), divide(y, length)).from(self).position()
    }

    /// `self` at `t = 0`, `end` at `t = 1`, and the line through them elsewhere.
    #[inline]
    #[must_use]
    pub const fn lerp(self, end: Self, t: Fx) -> Self {
        Self::new(self.x.lerp(end.x, t), self.y.lerp(end.y, t))
    }

    /// How far this vector goes in `direction`: the dot product with it.
    #[inline]
    #[must_use]
    pub const fn along(self, direction: Dir2) -> Fx {
        Fx::saturating(self.steps_along(direction))
    }

    /// The part of this vector that is parallel to `direction`.
    #[inline]
    #[must_use]
    pub const fn project(self, direction: Dir2) -> Self {
        direction.times(self.steps_along(direction)).saturate()
    }

    /// The part of this vector that runs along a surface with this normal. It is rounded outward,
    /// so that a sweep by it is clear of that surface.
    #[inline]
    #[must_use]
    pub const fn slide(self, normal: Dir2) -> Self {
        normal.clear(normal.times(-self.steps_along(normal)).from(self)).saturate()
    }

    /// Bounced off a surface with this normal. A vector that grazes the surface leaves it.
    #[inline]
    #[must_use]
    pub const fn reflect(self, normal: Dir2) -> Self {
        // 2^32.5 steps times a Q2.30 component is under 2^63.
        let twice = nearest(Steps::of(self).dot(normal.q30()), 29);
        let bounced = normal.times(-twice).from(self);
        // Only rounding can make a vector seem to leave by this little, and yet have been a hit.
        let was_leaving = twice > 2 + (Steps::of(self).taxicab() >> 28);
        if was_leaving { bounced } else { normal.clear(bounced) }.saturate()
    }

    #[inline]
    const fn steps_along(self, direction: Dir2) -> i64 {
        nearest(Steps::of(self).dot(direction.q30()), 30)
    }
}

operator!(-Vec2, |v| Vec2::new(-v.x, -v.y));
operator!(Vec2 + Vec2, |a, b| Vec2::new(a.x + b.x, a.y + b.y));
operator!(Vec2 - Vec2, |a, b| Vec2::new(a.x - b.x, a.y - b.y));
operator!(Vec2 * Fx, |v, k| Vec2::new(v.x * k, v.y * k));
operator!(Vec2 * Vec2, |a, b| Vec2::new(a.x * b.x, a.y * b.y));
operator!(Vec2 / Fx, |v, k| Vec2::new(v.x / k, v.y / k));
operator!(Vec2 * i32, |v, n| Vec2::new(v.x * n, v.y * n));
operator!(Vec2 / i32, |v, n| Vec2::new(v.x / n, v.y / n));
operator!(Fx * Vec2, |k, v| -> Vec2 { v * k });

/// Saturates once, at the end, so the order of the terms does not matter.
impl<T: Borrow<Self>> core::iter::Sum<T> for Vec2 {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        let add =
            |sum: Steps, v: Steps| Steps::new(sum.x.saturating_add(v.x), sum.y.saturating_add(v.y));
        terms.map(|term| Steps::of(*term.borrow())).fold(Steps::default(), add).saturate()
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.x.fmt(f)?;
        f.write_str(", ")?;
        self.y.fmt(f)?;
        f.write_str(")")
    }
}

impl fmt::Debug for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
