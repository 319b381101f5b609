//! Directions in space that are known exactly, as products of up to three vectors.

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
        let ([a, b, c], [x, y, z]) = (self.0, Self::from(other).0);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    /// The product must fit.
    #[inline]
    pub fn dot(self, other: Steps3) -> i128 {
        let ([a, b, c], [x, y, z]) = (self.0, Self::from(other).0);
        a * x + b * y + c * z
    }

    /// The sign of the dot product with a vector of under 2^60 steps, which need not fit.
    #[inline]
    pub fn sign_of_dot(self, other: Steps3) -> Ordering {
        const LOW: i128 = (1 << 62) - 1;
        let part = |of: fn(i128) -> i128| {
            let [x, y, z] = self.0;
            Steps3::new(narrow_wide(of(x)), narrow_wide(of(y)), narrow_wide(of(z))).wide_dot(other)
        };
        let (high, low) = (part(|c| c >> 62), part(|c| c & LOW));
        ((high + (low >> 62)) | i128::from(low & LOW != 0)).cmp(&0)
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// Halved until every component is under `2^bits`. Each is off by less than 1 and keeps its
    /// sign, so that a direction that is not along an axis never seems to be.
    #[inline]
    pub fn cut_to(self, bits: u32) -> Steps3 {
        let [x, y, z] = self.0;
        let all = x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs();
        let excess = (128 - bits).saturating_sub(all.leading_zeros());
        let cut = |c: i128| {
            let size = narrow_wide(c.abs() >> excess).max((c != 0).into());
            signed_like(size, narrow_wide(c >> 64))
        };
        Steps3::new(cut(x), cut(y), cut(z))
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
