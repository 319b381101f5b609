//! Directions in space that are known exactly, as products of up to three vectors.

#![allow(clippy::inline_always, reason = "what is known of a vector's width must fold away")]

use core::cmp::Ordering;

use super::round::{narrow_wide, signed_like};
use super::{Dir3, Steps3, operator};
use crate::IS_BARE_METAL;

/// A vector whose components are under 2^120.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wide3(pub [i128; 3]);

impl From<Steps3> for Wide3 {
    #[inline]
    fn from(Steps3 { x, y, z }: Steps3) -> Self {
        Self([x.into(), y.into(), z.into()])
    }
}

impl Wide3 {
    #[inline]
    pub fn cross(self, other: Steps3) -> Self {
        let (u, v) = (self.0, Self::from(other).0);
        Self([u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]])
    }

    /// Goes on with `u × v`. That nearly always fits 64 bits, and `then` is compiled once more for
    /// when it does, unless flash is dear.
    #[inline(always)]
    pub fn with_cross<T>(u: Steps3, v: Steps3, then: impl Fn(Self) -> T) -> T {
        if !IS_BARE_METAL && u.is_position() && v.is_position() {
            then(u.cross(v).into())
        } else {
            then(Self::from(u).cross(v))
        }
    }

    /// The product must fit.
    #[inline]
    pub fn dot(self, other: Steps3) -> i128 {
        let (u, v) = (self.0, Self::from(other).0);
        u[0] * v[0] + u[1] * v[1] + u[2] * v[2]
    }

    /// The sign of the dot product with a vector of under 2^60 steps, which need not fit.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn sign_of_dot(self, other: Steps3) -> Ordering {
        const LOW: i128 = (1 << 62) - 1;
        if let Some(narrow) = self.narrow() {
            return narrow.wide_dot(other).cmp(&0);
        }
        let (high, low) =
            (self.map(|c| c >> 62).wide_dot(other), self.map(|c| c & LOW).wide_dot(other));
        ((high + (low >> 62)) | i128::from(low & LOW != 0)).cmp(&0)
    }

    /// In 63 bits, if it fits, as it does for shapes of up to several units.
    #[inline]
    fn narrow(self) -> Option<Steps3> {
        let [x, y, z] = self.0;
        let fits = ((x + (1 << 62)) | (y + (1 << 62)) | (z + (1 << 62))) >> 63 == 0;
        fits.then(|| self.map(|c| c))
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// Halved until every component is within `±2^bits`, and rounded down.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn roughly(self, bits: u32) -> Steps3 {
        let narrow = self.narrow().unwrap_or_else(|| {
            let excess = self.excess();
            self.map(|c| c >> excess)
        });
        let excess = narrow.width().saturating_sub(bits);
        narrow.map(|c| c >> excess)
    }

    /// How often to halve the magnitudes so that they fit 62 bits.
    #[inline(always)]
    fn excess(self) -> u32 {
        let [x, y, z] = self.0;
        66_u32.saturating_sub((x.abs() | y.abs() | z.abs()).leading_zeros())
    }

    /// Each component converted to one that fits 64 bits.
    #[inline(always)]
    fn map(self, convert: impl Fn(i128) -> i128) -> Steps3 {
        let [x, y, z] = self.0;
        Steps3::new(narrow_wide(convert(x)), narrow_wide(convert(y)), narrow_wide(convert(z)))
    }

    /// Within 3 over 2^30 of the true direction in each component, and with its signs, so that a
    /// direction that is not along an axis never seems to be. It is +y for a zero vector.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn direction(self) -> Dir3 {
        let (sizes, signs) = if let Some(narrow) = self.narrow() {
            (narrow.map(i64::abs), narrow)
        } else {
            let excess = self.excess();
            (self.map(|c| c.abs() >> excess), self.map(|c| (c >> 64) | i128::from(c != 0)))
        };
        let (excess, floor) =
            (sizes.width().saturating_sub(31), signs.map(|sign| (sign != 0).into()));
        // The mask changes nothing, but shows the compiler that the square fits.
        let cut = sizes.map(|size| (size >> excess) & i64::from(i32::MAX)).max(floor);
        let Steps3 { x, y, z } = cut.polar().0.q30().max(floor).zip(signs, signed_like);
        Dir3::raw(x, y, z)
    }
}

operator!(-Wide3, |v| Wide3([-v.0[0], -v.0[1], -v.0[2]]));
