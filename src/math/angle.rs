//! Headings, and amounts of turning.

use core::fmt;

use super::round::{limit, low, nearest_quotient, nearest_wide, quotient, saturate_wide};
use super::{Frac, Fx, debug_as_display, operator, trig};

/// A heading, counter-clockwise from +x, in 2^32 parts of a turn. It wraps round.
///
/// [`Dir2::from_angle`](crate::Dir2::from_angle) gives its direction, and
/// [`Vec2::angle`](crate::Vec2::angle) the angle of a vector.
///
/// ```
/// use fixcollide::{Angle, Dir2, Turn, fx, vec2};
///
/// let (heading, target) = (Angle::from_degrees(fx!(315)), Angle::from_degrees(fx!(45)));
/// assert_eq!(heading.turn_to(target), Turn::QUARTER);
/// assert_eq!(heading.turn_towards(target, Turn::from_degrees(fx!(45))), Angle::ZERO);
/// assert_eq!(Dir2::from_angle(Angle::HALF) * fx!(3), vec2!(-3, 0));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Angle(u32);

impl Angle {
    /// Along +x.
    pub const ZERO: Self = Self(0);
    /// Along +y.
    pub const QUARTER: Self = Self(1 << 30);
    /// Along -x.
    pub const HALF: Self = Self(1 << 31);

    /// The angle of `bits / 2^32` turns.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// This angle in turns, times 2^32.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The angle nearest to this many degrees.
    #[inline]
    #[must_use]
    pub const fn from_degrees(degrees: Fx) -> Self {
        Self::ZERO.turned(Turn::from_degrees(degrees))
    }

    /// In degrees, from -180 to 180.
    #[inline]
    #[must_use]
    pub const fn to_degrees(self) -> Fx {
        Self::ZERO.turn_to(self).to_degrees()
    }

    /// The angle nearest to this many radians. No `Fx` is exactly π, so for a right angle use
    /// [`Self::QUARTER`] or degrees.
    #[inline]
    #[must_use]
    pub const fn from_radians(radians: Fx) -> Self {
        Self::ZERO.turned(Turn::from_radians(radians))
    }

    /// In radians, from -π to π.
    #[inline]
    #[must_use]
    pub const fn to_radians(self) -> Fx {
        Self::ZERO.turn_to(self).to_radians()
    }

    /// The sine and the cosine: within 2^-29, exact at quarter turns, and exactly odd and even.
    #[inline]
    #[must_use]
    pub const fn sin_cos(self) -> (Frac, Frac) {
        let (sin, cos) = trig::sin_cos(self.0);
        (Frac::from_bits(sin), Frac::from_bits(cos))
    }

    /// The sine, as in [`Self::sin_cos`].
    #[inline]
    #[must_use]
    pub const fn sin(self) -> Frac {
        self.sin_cos().0
    }

    /// The cosine, as in [`Self::sin_cos`].
    #[inline]
    #[must_use]
    pub const fn cos(self) -> Frac {
        self.sin_cos().1
    }

    /// The shortest turn to `target`. Exactly half a turn is taken counter-clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_to(self, target: Self) -> Turn {
        Turn(-(self.0.wrapping_sub(target.0).cast_signed() as i64))
    }

    /// Turns at most `max_turn` the short way toward `target`, and never past it or away from it.
    #[inline]
    #[must_use]
    pub const fn turn_towards(self, target: Self, max_turn: Turn) -> Self {
        let most = limit(max_turn.0, 0, i64::MAX);
        self.turned(Turn(limit(self.turn_to(target).0, -most, most)))
    }

    #[inline]
    const fn turned(self, turn: Turn) -> Self {
        Self(self.0.wrapping_add(low(turn.0.cast_unsigned())))
    }
}

operator!(-Angle, |a| Angle(a.0.wrapping_neg()));
operator!(Angle + Angle, |a, b| Angle(a.0.wrapping_add(b.0)));
operator!(Angle - Angle, |a, b| Angle(a.0.wrapping_sub(b.0)));
operator!(Angle + Turn, |angle, turn| angle.turned(turn));
operator!(Angle - Turn, |angle, turn| angle.turned(-turn));

/// An amount of turning, counter-clockwise if positive. Unlike an [`Angle`] it does not wrap:
/// two full turns differ from none. Its operators round and saturate like those of [`Fx`].
///
/// ```
/// use fixcollide::{Angle, Turn, fx};
///
/// let per_tick = Turn::from_degrees(fx!(11.25));
/// assert_eq!(per_tick * 64, Turn::FULL * 2);
/// assert_eq!(Angle::ZERO + per_tick * 64, Angle::ZERO);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Turn(i64);

impl Turn {
    /// No turning.
    pub const ZERO: Self = Self(0);
    /// 90 degrees.
    pub const QUARTER: Self = Self(1 << 30);
    /// 180 degrees.
    pub const HALF: Self = Self(1 << 31);
    /// 360 degrees.
    pub const FULL: Self = Self(1 << 32);

    /// `bits / 2^32` turns.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// The number of turns, times 2^32.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// The turn nearest to this many degrees.
    #[inline]
    #[must_use]
    pub const fn from_degrees(degrees: Fx) -> Self {
        Self(nearest_quotient(degrees.steps() << 16, 360))
    }

    /// In degrees, saturating.
    #[inline]
    #[must_use]
    pub const fn to_degrees(self) -> Fx {
        Fx::saturating(nearest_wide(self.0 as i128 * 360, 16))
    }

    /// The turn nearest to this many radians.
    #[inline]
    #[must_use]
    pub const fn from_radians(radians: Fx) -> Self {
        const TURNS_PER_RADIAN_Q64: i128 = 2_935_890_503_282_001_226;
        Self(nearest_wide(radians.steps() as i128 * TURNS_PER_RADIAN_Q64, 16 + 64 - 32))
    }

    /// In radians, saturating.
    #[inline]
    #[must_use]
    pub const fn to_radians(self) -> Fx {
        const RADIANS_PER_TURN_Q60: i128 = 7_244_019_458_077_122_842;
        // Each factor is at most 2^63.
        Fx::saturating(nearest_wide(self.0 as i128 * RADIANS_PER_TURN_Q60, 32 + 60 - 16))
    }

    /// The magnitude.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    #[inline]
    fn saturating(bits: i128) -> Self {
        Self(saturate_wide(bits))
    }
}

operator!(-Turn, |a| Turn(a.0.saturating_neg()));
operator!(Turn + Turn, |a, b| Turn::saturating(i128::from(a.0) + i128::from(b.0)));
operator!(Turn - Turn, |a, b| Turn::saturating(i128::from(a.0) - i128::from(b.0)));
operator!(Turn * Fx, |a, k| Turn::saturating(i128::from(a.0) * i128::from(k.steps()) / 65536));
operator!(Turn * Frac, |a, share| Turn::saturating(
    i128::from(a.0) * i128::from(share.to_bits()) / (1 << 30)
));
operator!(Turn * i32, |a, n| Turn::saturating(i128::from(a.0) * i128::from(n)));
operator!(Turn / i32, |a, n| Turn(quotient(a.0.max(-i64::MAX), n.into())));

/// In degrees, from -180 to 180.
impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::ZERO.turn_to(*self).fmt(f)
    }
}

/// In degrees.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_degrees().fmt(f)?;
        f.write_str("°")
    }
}

debug_as_display!(Angle, Turn);
