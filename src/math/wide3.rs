//! Directions in space that are known exactly, as products of up to three vectors.

#![allow(clippy::inline_always, reason = "what is known of a vector's width must fold away")]

use core::cmp::Ordering;

use super::round::{narrow_wide, signed_like};
use super::{Dir3, Root, Steps3, operator};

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
        let part = |of: fn(i128) -> i128| {
            let [x, y, z] = self.0;
            Steps3::new(narrow_wide(of(x)), narrow_wide(of(y)), narrow_wide(of(z))).wide_dot(other)
        };
        let (high, low) = (part(|c| c >> 62), part(|c| c & LOW));
        ((high + (low >> 62)) | i128::from(low & LOW != 0)).cmp(&0)
    }

    /// In 63 bits, if it fits, as it does for shapes of up to several units.
    #[inline]
    fn narrow(self) -> Option<Steps3> {
        let [x, y, z] = self.0;
        let fits = ((x + (1 << 62)) | (y + (1 << 62)) | (z + (1 << 62))) >> 63 == 0;
        fits.then(|| Steps3::new(narrow_wide(x), narrow_wide(y), narrow_wide(z)))
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// Halved until every component is under `2^bits`. Each is off by less than 1 and keeps its
    /// sign, so that a direction that is not along an axis never seems to be.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn cut_to(self, bits: u32) -> Steps3 {
        let cut = |c: i128, excess: u32| {
            let size = narrow_wide(c.abs() >> excess).max((c != 0).into());
            signed_like(size, narrow_wide(c >> 64))
        };
        let narrow = self.narrow().unwrap_or_else(|| {
            let [x, y, z] = self.0;
            let excess = 66_u32.saturating_sub((x.abs() | y.abs() | z.abs()).leading_zeros());
            Steps3::new(cut(x, excess), cut(y, excess), cut(z, excess))
        });
        let Steps3 { x, y, z } = narrow.map(i64::abs);
        let excess = (64 - bits).saturating_sub((x | y | z).leading_zeros());
        narrow.map(|c| signed_like((c.abs() >> excess).max((c != 0).into()), c))
    }

    /// Within 3 over 2^30 of the true direction in each component, and with its signs.
    /// It is +y for a zero vector.
    #[inline]
    pub fn direction(self) -> Dir3 {
        if self.is_zero() {
            return Dir3::Y;
        }
        let v = self.cut_to(31);
        let square = v.wide_dot(v).unsigned_abs();
        let unit = Dir3::along(v, Root::of(square.try_into().unwrap_or(u64::MAX))).q30();
        let Steps3 { x, y, z } =
            unit.zip(v, |share, c| signed_like(share.abs().max(c.abs().min(1)), c));
        Dir3::raw(x, y, z)
    }
}

operator!(-Wide3, |v| Wide3([-v.0[0], -v.0[1], -v.0[2]]));
