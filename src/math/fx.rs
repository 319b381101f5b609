//! The scalar that games are written in.

use core::borrow::Borrow;
use core::fmt;

use fixed::types::I16F16;

use super::round::{limit, narrow, nearest, nearest_quotient, quotient, saturate};
use super::{Wide, debug_as_display, operator};

/// A length, or any other number, in *steps* of 1/65536 from -32,768 to just under 32,768.
///
/// No operator panics or wraps, and debug and release builds agree. Each rounds toward zero and
/// saturates at `±Fx::MAX`, so negating the inputs negates the result. Division by zero
/// saturates, and 0/0 is 0, as is any remainder by zero.
///
/// ```
/// use fixcollide::{Fx, fx};
///
/// let mut speed = fx!(-5);
/// for _ in 0..200 {
///     speed *= fx!(0.9);
/// }
/// assert_eq!(speed, Fx::ZERO);
/// assert_eq!(fx!(182) * fx!(182), Fx::MAX);
/// assert_eq!(fx!(182).squared().sqrt(), fx!(182));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fx(I16F16);

/// An [`Fx`] constant: the step nearest to a decimal literal, worked out at compile time.
///
/// ```
/// assert_eq!(fixcollide::fx!(-2.5).to_bits(), -163_840);
/// ```
///
/// A literal that does not fit fails the build:
///
/// ```compile_fail,E0080
/// let too_far = fixcollide::fx!(40000);
/// ```
#[macro_export]
macro_rules! fx {
    ($literal:literal) => {
        const { $crate::Fx::from_literal(stringify!($literal)) }
    };
}

impl Fx {
    /// Zero.
    pub const ZERO: Self = Self::from_bits(0);
    /// One unit.
    pub const ONE: Self = Self::from_int(1);
    /// The least positive value, 1/65536.
    pub const STEP: Self = Self::from_bits(1);
    /// One step under 32,768.
    pub const MAX: Self = Self::from_bits(i32::MAX);
    /// -32,768. It has no mirror image, so operators stop one step short of it.
    pub const MIN: Self = Self::from_bits(i32::MIN);

    #[doc(hidden)]
    #[must_use]
    pub const fn from_literal(literal: &str) -> Self {
        Self(I16F16::lit(literal))
    }

    /// This many steps.
    #[inline]
    #[must_use]
    pub const fn from_bits(steps: i32) -> Self {
        Self(I16F16::from_bits(steps))
    }

    /// The number of steps.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    /// This many units. Wider integers convert with `Fx::try_from`.
    #[inline]
    #[must_use]
    pub const fn from_int(units: i16) -> Self {
        Self::from_bits((units as i32) << 16)
    }

    /// The step nearest to `numerator / denominator`, saturating.
    #[inline]
    #[must_use]
    pub const fn from_ratio(numerator: i32, denominator: i32) -> Self {
        let (n, d) = ((numerator as i64) << 16, denominator as i64);
        Self::saturating(nearest_quotient(if d < 0 { -n } else { n }, d.abs()))
    }

    /// The greatest integer that is not above this: the index of a tile, say.
    #[doc(alias = "to_int")]
    #[inline]
    #[must_use]
    pub const fn floor_to_int(self) -> i32 {
        self.to_bits() >> 16
    }

    /// The least integer that is not below this.
    #[inline]
    #[must_use]
    pub const fn ceil_to_int(self) -> i32 {
        narrow((self.steps() + 0xffff) >> 16)
    }

    /// The nearest integer, halves away from zero.
    #[inline]
    #[must_use]
    pub const fn round_to_int(self) -> i32 {
        narrow(nearest(self.steps(), 16))
    }

    /// The greatest whole number that is not above this.
    #[inline]
    #[must_use]
    pub const fn floor(self) -> Self {
        Self::from_bits(self.floor_to_int() << 16)
    }

    /// The least whole number that is not below this, saturating.
    #[inline]
    #[must_use]
    pub const fn ceil(self) -> Self {
        Self::saturating((self.ceil_to_int() as i64) << 16)
    }

    /// The nearest whole number, halves away from zero, saturating.
    #[inline]
    #[must_use]
    pub const fn round(self) -> Self {
        Self::saturating((self.round_to_int() as i64) << 16)
    }

    /// The magnitude.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self::from_bits(self.to_bits().saturating_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    #[must_use]
    pub const fn signum(self) -> Self {
        Self::from_bits(self.to_bits().signum() << 16)
    }

    /// Limited to `min..=max`. Unlike [`Ord::clamp`] it cannot panic: if the limits cross, it is `max`.
    #[inline]
    #[must_use]
    pub const fn clamp(self, min: Self, max: Self) -> Self {
        Self::from_bits(narrow(limit(self.steps(), min.steps(), max.steps())))
    }

    /// The remainder that is never negative, which wraps a position round a screen. It is 0 for a
    /// `period` of zero.
    #[inline]
    #[must_use]
    pub const fn rem_euclid(self, period: Self) -> Self {
        match self.to_bits().checked_rem_euclid(period.to_bits()) {
            Some(steps) => Self::from_bits(steps),
            None => Self::ZERO,
        }
    }

    /// The exact product.
    #[inline]
    #[must_use]
    pub const fn wide_mul(self, other: Self) -> Wide {
        Wide::from_bits(self.steps() * other.steps())
    }

    /// The exact square.
    #[inline]
    #[must_use]
    pub const fn squared(self) -> Wide {
        self.wide_mul(self)
    }

    /// The square root, rounded down. It is 0 for a negative number.
    #[inline]
    #[must_use]
    pub fn sqrt(self) -> Self {
        Self::root_of(self.steps() << 16)
    }

    /// `self` at `t = 0`, `end` at `t = 1`, and the line through them elsewhere.
    #[inline]
    #[must_use]
    pub const fn lerp(self, end: Self, t: Self) -> Self {
        // A 33-bit difference times 32 bits is under 2^63.
        Self::saturating(self.steps() + (end.steps() - self.steps()) * t.steps() / 65536)
    }

    /// Moves at most `max_distance` toward `target`, and never past it or away from it.
    #[inline]
    #[must_use]
    pub fn move_towards(self, target: Self, max_distance: Self) -> Self {
        let most = max_distance.steps().max(0);
        Self::from_bits(narrow(target.steps().min(self.steps() + most).max(self.steps() - most)))
    }

    #[inline]
    pub(crate) const fn steps(self) -> i64 {
        self.to_bits() as i64
    }

    #[inline]
    pub(crate) const fn saturating(steps: i64) -> Self {
        Self::from_bits(saturate(steps))
    }

    /// The root of a number of square steps.
    #[inline]
    pub(super) fn root_of(square: i64) -> Self {
        let square = limit(square, 0, Self::MAX.squared().to_bits());
        #[cfg(feature = "std")]
        let root = super::root::hardware::floor(square);
        #[cfg(not(feature = "std"))]
        let root = super::Root::of(square.cast_unsigned()).floor();
        Self::from_bits(narrow(root))
    }
}

operator!(-Fx, |a| Fx::from_bits(a.to_bits().saturating_neg()));
operator!(Fx + Fx, |a, b| Fx::saturating(a.steps() + b.steps()));
operator!(Fx - Fx, |a, b| Fx::saturating(a.steps() - b.steps()));
operator!(Fx * Fx, |a, b| a.wide_mul(b).to_fx());
operator!(Fx / Fx, |a, b| Fx::saturating(quotient(Wide::from(a).to_bits(), b.steps())));
operator!(Fx * i32, |a, n| Fx::saturating(a.steps() * i64::from(n)));
operator!(i32 * Fx, |n, a| -> Fx { a * n });
operator!(Fx % Fx, |a, b| Fx::from_bits(a.to_bits().checked_rem(b.to_bits()).unwrap_or(0)));
operator!(Fx / i32, |a, n| Fx::saturating(quotient(a.steps(), i64::from(n))));

/// Saturates once, at the end, so the order of the terms does not matter.
impl<T: Borrow<Self>> core::iter::Sum<T> for Fx {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        Self::saturating(terms.map(|term| term.borrow().steps()).fold(0, i64::saturating_add))
    }
}

impl From<I16F16> for Fx {
    #[inline]
    fn from(value: I16F16) -> Self {
        Self(value)
    }
}

impl From<Fx> for I16F16 {
    #[inline]
    fn from(value: Fx) -> Self {
        value.0
    }
}

/// Implements `From` for integer types that always fit, and `TryFrom` for the rest.
macro_rules! from_integers {
    (always: $($small:ty),*; checked: $($large:ty),*) => {
        $(impl From<$small> for Fx {
            #[inline]
            fn from(units: $small) -> Self {
                Self::from_int(units.into())
            }
        })*
        $(impl TryFrom<$large> for Fx {
            type Error = RangeError;
            #[inline]
            fn try_from(units: $large) -> Result<Self, RangeError> {
                i16::try_from(units).map(Self::from_int).or(Err(RangeError::TooLarge))
            }
        })*
    };
}
from_integers!(always: i8, u8, i16; checked: u16, i32, u32, i64, u64, usize);

impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

debug_as_display!(Fx);

/// Why a number has no fixed-point value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RangeError {
    /// It is outside the range of [`Fx`].
    TooLarge,
    /// It is infinite or NaN.
    NotFinite,
    /// It should be a direction or a rotation, but is zero, or its raw bits are not of length 1.
    NotADirection,
}

impl fmt::Display for RangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "a number must be from -32768 to under 32768: use larger units",
            Self::NotFinite => "the number is infinite or NaN: check what produced it",
            Self::NotADirection => {
                "a direction or a quaternion must have length 1: normalize one that is not zero"
            }
        })
    }
}

impl core::error::Error for RangeError {}
