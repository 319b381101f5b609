//! Directions in space that are known exactly, as products of up to three vectors.

#![allow(clippy::inline_always, reason = "what is known of a vector's width must fold away")]

use core::cmp::Ordering;

use super::round::{narrow_wide, signed_like};
use super::{Dir3, Steps3, operator};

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

    /// Halved until every component is under `2^bits`. Each is off by less than 1 and keeps its
    /// sign, so that a direction that is not along an axis never seems to be.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn cut_to(self, bits: u32) -> Steps3 {
        let [sizes, signs] = self.narrow().map_or_else(|| self.tops(), |v| [v.map(i64::abs), v]);
        let excess = (64 - bits).saturating_sub((sizes.x | sizes.y | sizes.z).leading_zeros());
        keeping_signs(sizes.map(|size| size >> excess), signs)
    }

    /// The magnitudes, halved until they fit 62 bits, and numbers with the components' signs.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn tops(self) -> [Steps3; 2] {
        let [x, y, z] = self.0;
        let excess = 66_u32.saturating_sub((x.abs() | y.abs() | z.abs()).leading_zeros());
        [self.map(|c| c.abs() >> excess), self.map(|c| (c >> 64) | i128::from(c != 0))]
    }

    /// Each component converted to one that fits 64 bits.
    #[inline(always)]
    fn map(self, convert: impl Fn(i128) -> i128) -> Steps3 {
        let [x, y, z] = self.0;
        Steps3::new(narrow_wide(convert(x)), narrow_wide(convert(y)), narrow_wide(convert(z)))
    }

    /// Within 3 over 2^30 of the true direction in each component, and with its signs.
    /// It is +y for a zero vector.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn direction(self) -> Dir3 {
        let v = self.cut_to(31);
        let Steps3 { x, y, z } = keeping_signs(v.direction().q30().map(i64::abs), v);
        Dir3::raw(x, y, z)
    }
}

/// These magnitudes with those signs. One that was rounded down to nothing becomes 1.
#[inline(always)]
fn keeping_signs(sizes: Steps3, signs: Steps3) -> Steps3 {
    sizes.zip(signs, |size, sign| signed_like(size.max((sign != 0).into()), sign))
}

operator!(-Wide3, |v| Wide3([-v.0[0], -v.0[1], -v.0[2]]));
