//! Arithmetic in lanes, for what a search can tell from bounds alone.
//!
//! Each estimate errs on a stated side, so it settles only what the shapes themselves would, and
//! shows in no answer. With `std` they are IEEE 754 floats with no fused operation, which come out
//! alike on every processor. Without it they are integers.

use core::ops::{BitOr, Not};

use super::lanes::Lanes;

/// A whole tick, as Q30.
pub const TICK: i32 = 1 << 30;

/// How a box moves along one axis during a tick.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// Not zero.
    pub by: i32,
    /// The time that a step takes, as Q60.
    pub rate: i64,
    /// Where its front starts, and its back. Each is under 2^40.
    pub front: i64,
    pub back: i64,
}

pub trait Measures:
    Lanes<Words: BitOr<Output = Self::Words>, Flags: Not<Output = Self::Flags>>
{
    fn lesser(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn greater(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// How far `high` is past `low`, up to `i32::MAX`. It is never before it.
    fn span(self, low: Self::Words, high: Self::Words) -> Self::Words;
    fn at_most_unsigned(self, words: Self::Words, limit: u32) -> Self::Flags;
    /// `words` where flagged, and elsewhere `i32::MAX`.
    fn or_most(self, words: Self::Words, flags: Self::Flags) -> Self::Words;
    fn least(self, words: Self::Words) -> i32;
    fn any(self, flags: Self::Flags) -> bool;
    /// When a box first meets others, and whether it does so within the tick. They are given by
    /// their near and far side along each axis. The answer is exact for some sides that are within
    /// `1 + (|by| + |start|) / 2^21` steps of those, where `start` is the front or the back.
    fn crossing<const D: usize>(
        self,
        courses: &[Course; D],
        sides: [[Self::Words; 2]; D],
    ) -> (Self::Words, Self::Flags);
    /// At least the greatest of `sides`, and at most their length. None is negative.
    fn length_below<const D: usize>(self, sides: [Self::Words; D]) -> Self::Words;
    /// At least the length of `sides`, or else at least 2^30. None is negative.
    fn length_above<const D: usize>(self, sides: [Self::Words; D]) -> Self::Words;
}

#[cfg(feature = "std")]
mod vector {
    use fearless_simd::prelude::*;
    use fearless_simd::{f32x8, i32x8, mask32x8};

    use super::{Course, TICK};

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
        fn span(self, low: i32x8<S>, high: i32x8<S>) -> i32x8<S> {
            (high - low).cast_unsigned().min(i32::MAX.cast_unsigned()).cast_signed()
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
        fn any(self, flags: mask32x8<S>) -> bool {
            flags.any_true()
        }

        #[inline(always)]
        #[expect(clippy::cast_precision_loss, reason = "only an estimate")]
        fn crossing<const D: usize>(
            self,
            courses: &[Course; D],
            sides: [[i32x8<S>; 2]; D],
        ) -> (i32x8<S>, mask32x8<S>) {
            let (mut enters, mut leaves) =
                (f32x8::splat(self, 0.0), f32x8::splat(self, TICK as f32));
            for (course, [near, far]) in courses.iter().zip(sides) {
                let rate = course.rate as f32 / TICK as f32;
                let (near, far): (f32x8<S>, f32x8<S>) = (near.to_float(), far.to_float());
                enters = enters.max((near - course.front as f32) * rate);
                leaves = leaves.min((far - course.back as f32) * rate);
            }
            (enters.to_int(), enters.simd_le(leaves))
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

    fn span(self, low: i32, high: i32) -> i32 {
        high.saturating_sub(low)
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

    fn any(self, flag: bool) -> bool {
        flag
    }

    fn crossing<const D: usize>(self, courses: &[Course; D], sides: [[i32; 2]; D]) -> (i32, bool) {
        use crate::math::round::{limit, narrow};

        let (mut enters, mut leaves) = (0, i64::from(TICK));
        for (course, [near, far]) in courses.iter().zip(sides) {
            // Twice the move is as good as any more, and keeps the product within 2^61.
            let most = 2 * i64::from(course.by).abs();
            let time = |side: i32, from: i64| {
                (limit(i64::from(side) - from, -most, most) * course.rate) >> 30
            };
            enters = enters.max(time(near, course.front));
            leaves = leaves.min(time(far, course.back));
        }
        (narrow(enters.min(TICK.into())), enters <= leaves)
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
