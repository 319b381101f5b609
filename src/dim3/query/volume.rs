//! Triple products, in 64 bits where the vectors are short enough and otherwise in 128.

use core::ops::{Add, BitOr, BitXor, Neg, Sub};

use crate::math::round::{narrow_wide, top_bit};
use crate::math::{Steps3, Wide3};

/// A number that holds the sum of five triple products.
pub trait Volume:
    Copy
    + Default
    + Ord
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn dot(normal: Steps3, edge: Steps3) -> Self;

    /// The dot product of `u × v` with each edge.
    fn across(u: Steps3, v: Steps3, edges: [Steps3; 3]) -> [Self; 3];

    fn abs(self) -> Self;

    /// As [`rough_log`], for a positive number.
    fn rough_log(self) -> i64;

    /// The magnitude of a dot product.
    #[inline(always)]
    fn of(normal: Steps3, edge: Steps3) -> Self {
        Self::dot(normal, edge).abs()
    }
}

impl Volume for i64 {
    #[inline(always)]
    fn dot(normal: Steps3, edge: Steps3) -> Self {
        normal.dot(edge)
    }

    #[inline(always)]
    fn across(u: Steps3, v: Steps3, edges: [Steps3; 3]) -> [Self; 3] {
        let normal = u.cross(v);
        [normal.dot(edges[0]), normal.dot(edges[1]), normal.dot(edges[2])]
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn rough_log(self) -> i64 {
        rough_log(self.cast_unsigned())
    }
}

impl Volume for i128 {
    #[inline(always)]
    fn dot(normal: Steps3, edge: Steps3) -> Self {
        normal.wide_dot(edge)
    }

    #[inline(always)]
    fn across(u: Steps3, v: Steps3, edges: [Steps3; 3]) -> [Self; 3] {
        let normal = Wide3::from(u).cross(v);
        [normal.dot(edges[0]), normal.dot(edges[1]), normal.dot(edges[2])]
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn rough_log(self) -> i64 {
        let excess = 65_u32.saturating_sub(self.leading_zeros());
        narrow_wide(self >> excess).rough_log() + 256 * i64::from(excess)
    }
}

/// 256 times the logarithm to base 2 of `2n`, low by less than 24.
#[inline(always)]
pub fn rough_log(n: u64) -> i64 {
    let top = top_bit(n);
    (n << (63 - top) >> 55).cast_signed() + 256 * i64::from(top)
}
