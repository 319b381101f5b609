//! Arithmetic in lanes, for what a search can tell from bounds alone.
//!
//! The estimates differ from one instruction set to another, but each errs on a stated side. They
//! only choose which shapes are asked, and in what order, so they show in no answer.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::lanes::Lanes;

pub trait Measures:
    Lanes<
        Words: BitAnd<Output = Self::Words>
                   + BitOr<Output = Self::Words>
                   + BitXor<Output = Self::Words>,
        Flags: Not<Output = Self::Flags>,
    >
{
    fn lesser(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn greater(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// `a - b`, limited to `0..=i32::MAX`.
    fn excess(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn at_most_unsigned(self, words: Self::Words, limit: u32) -> Self::Flags;
    /// `words` where flagged, and elsewhere `i32::MAX`.
    fn or_most(self, words: Self::Words, flags: Self::Flags) -> Self::Words;
    fn least(self, words: Self::Words) -> i32;
    /// From zero to `lengths * rate / 2^32`, wherever that is under 2^30.
    fn scaled(self, lengths: Self::Words, rate: u64) -> Self::Words;
    /// From the greatest of `sides` to their length. None is negative.
    fn length_below<const D: usize>(self, sides: [Self::Words; D]) -> Self::Words;
    /// At least the length of `sides`, or else at least 2^30. None is negative.
    fn length_above<const D: usize>(self, sides: [Self::Words; D]) -> Self::Words;
}

#[cfg(feature = "std")]
mod vector {
    use fearless_simd::prelude::*;
    use fearless_simd::{f32x8, i32x8, mask32x8};

    /// More than all the roundings of an estimate together.
    const DOUBT: f32 = 8.0 * f32::EPSILON;

    /// The length times `factor`, rounded down, or 2^30 if that is less.
    #[inline(always)]
    fn length<S: Simd, const D: usize>(simd: S, sides: [i32x8<S>; D], factor: f32) -> i32x8<S> {
        let mut square = f32x8::splat(simd, 0.0);
        for side in sides {
            let side: f32x8<S> = side.to_float();
            square += side * side;
        }
        (square.sqrt() * factor).min(1_073_741_824.0).to_int()
    }

    impl<S: Simd> super::Measures for S {
        #[inline(always)]
        fn lesser(self, a: i32x8<S>, b: i32x8<S>) -> i32x8<S> {
            a.min(b)
        }

        #[inline(always)]
        fn greater(self, a: i32x8<S>, b: i32x8<S>) -> i32x8<S> {
            a.max(b)
        }

        #[inline(always)]
        fn excess(self, a: i32x8<S>, b: i32x8<S>) -> i32x8<S> {
            (a.max(b) - b).cast_unsigned().min(i32::MAX.cast_unsigned()).cast_signed()
        }

        #[inline(always)]
        fn at_most_unsigned(self, words: i32x8<S>, limit: u32) -> mask32x8<S> {
            words.cast_unsigned().simd_le(limit)
        }

        #[inline(always)]
        fn or_most(self, words: i32x8<S>, flags: mask32x8<S>) -> i32x8<S> {
            flags.select(words, i32x8::splat(self, i32::MAX))
        }

        #[inline(always)]
        fn least(self, words: i32x8<S>) -> i32 {
            words.reduce_min()
        }

        #[inline(always)]
        #[expect(clippy::cast_precision_loss, reason = "only an estimate")]
        fn scaled(self, lengths: i32x8<S>, rate: u64) -> i32x8<S> {
            let factor = rate.cast_signed() as f32 * ((1.0 - DOUBT) / 4_294_967_296.0);
            (lengths.to_float::<f32x8<S>>() * factor).to_int()
        }

        #[inline(always)]
        fn length_below<const D: usize>(self, sides: [i32x8<S>; D]) -> i32x8<S> {
            let mut below = length(self, sides, 1.0 - DOUBT);
            for side in sides {
                below = below.max(side);
            }
            below
        }

        #[inline(always)]
        fn length_above<const D: usize>(self, sides: [i32x8<S>; D]) -> i32x8<S> {
            length(self, sides, 1.0 + DOUBT) + 1
        }
    }
}

#[cfg(not(feature = "std"))]
impl Measures for super::lanes::Single {
    fn lesser(self, a: i32, b: i32) -> i32 {
        a.min(b)
    }

    fn greater(self, a: i32, b: i32) -> i32 {
        a.max(b)
    }

    fn excess(self, a: i32, b: i32) -> i32 {
        a.saturating_sub(b).max(0)
    }

    fn at_most_unsigned(self, word: i32, limit: u32) -> bool {
        word.cast_unsigned() <= limit
    }

    fn or_most(self, word: i32, flag: bool) -> i32 {
        if flag { word } else { i32::MAX }
    }

    fn least(self, word: i32) -> i32 {
        word
    }

    fn scaled(self, length: i32, rate: u64) -> i32 {
        crate::math::round::high(u64::from(length.cast_unsigned()).wrapping_mul(rate)).cast_signed()
    }

    fn length_below<const D: usize>(self, sides: [i32; D]) -> i32 {
        // The length is at least the sum of the sides over √D.
        let along_diagonal = (self.length_above(sides) >> 4) * if D == 2 { 11 } else { 9 };
        sides.into_iter().fold(along_diagonal, i32::max)
    }

    fn length_above<const D: usize>(self, sides: [i32; D]) -> i32 {
        sides.into_iter().fold(0, i32::saturating_add)
    }
}
