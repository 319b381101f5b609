//! The exact product of two lengths.

use core::fmt;

use fixed::types::I32F32;

use super::round::{limit, narrow_wide};
use super::{Fx, debug_as_display, operator};

/// A Q32.32 number: a dot product, a cross product or a squared length, with no bit lost.
///
/// Like [`Fx`], it saturates at `±Wide::MAX`.
///
/// ```
/// use fixcollide::{fx, vec2};
///
/// assert!(vec2!(3000, 4000).length_squared() > fx!(4999).squared());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wide(i64);

impl Wide {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// Just under 2^31.
    pub const MAX: Self = Self(i64::MAX);

    /// The number `bits / 2^32`.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// This number times 2^32.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// Rounds toward zero, and saturates.
    #[inline]
    #[must_use]
    pub const fn to_fx(self) -> Fx {
        Fx::saturating(self.0 / 65536)
    }

    /// The magnitude.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The square root, rounded down and saturating. It is 0 for a negative number.
    #[inline]
    #[must_use]
    pub fn sqrt(self) -> Fx {
        Fx::root_of(self.0)
    }

    /// Finishes a saturating `i64` operation, which may give the one value with no negative.
    #[inline]
    pub(super) const fn saturating(bits: i64) -> Self {
        Self(limit(bits, -i64::MAX, i64::MAX))
    }
}

operator!(-Wide, |a| Wide(a.0.saturating_neg()));
operator!(Wide + Wide, |a, b| Wide::saturating(a.0.saturating_add(b.0)));
operator!(Wide - Wide, |a, b| Wide::saturating(a.0.saturating_sub(b.0)));
operator!(Wide / Fx, |a, b| -> Fx { a / Wide::from(b) });
operator!(Wide / Wide, |a, b| -> Fx {
    let (n, most) = (i128::from(a.0) << 16, i128::from(i32::MAX));
    let ratio = n.checked_div(b.0.into()).unwrap_or(n.signum() * most);
    Fx::saturating(narrow_wide(ratio.min(most).max(-most)))
});

impl From<Fx> for Wide {
    #[inline]
    fn from(value: Fx) -> Self {
        Self(value.steps() << 16)
    }
}

impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&I32F32::from_bits(self.0), f)
    }
}

debug_as_display!(Wide);
