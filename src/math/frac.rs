//! Numbers near one, held finely.

use core::fmt;

use fixed::types::I2F30;

use super::round::{nearest, saturate};
use super::{Fx, debug_as_display, operator};

/// A Q2.30 number: a sine, a cosine, one component of a direction, or a time within a tick.
///
/// Multiplying a length by it keeps the precision that converting to [`Fx`] first would lose.
/// Sums and differences saturate just short of ±2.
///
/// ```
/// use fixcollide::{Angle, fx};
///
/// assert_eq!(fx!(20000) * Angle::from_degrees(fx!(30)).sin(), fx!(10000));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Frac(i32);

impl Frac {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(1 << 30);

    /// The number `bits / 2^30`.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// This number times 2^30.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The nearest [`Fx`].
    #[inline]
    #[must_use]
    pub const fn to_fx(self) -> Fx {
        Fx::saturating(self.of(Fx::ONE.steps()))
    }

    /// The magnitude.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// This share of up to 2^32 steps, to the nearest step.
    #[inline]
    pub(crate) const fn of(self, steps: i64) -> i64 {
        nearest(self.0 as i64 * steps, 30)
    }
}

operator!(-Frac, |a| Frac(a.0.saturating_neg()));
operator!(Frac + Frac, |a, b| Frac(saturate(i64::from(a.0) + i64::from(b.0))));
operator!(Frac - Frac, |a, b| Frac(saturate(i64::from(a.0) - i64::from(b.0))));
operator!(Fx * Frac, |length, share| Fx::saturating(share.of(length.steps())));
operator!(Frac * Fx, |share, length| -> Fx { length * share });

impl fmt::Display for Frac {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&I2F30::from_bits(self.0), f)
    }
}

debug_as_display!(Frac);
