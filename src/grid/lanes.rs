//! The few operations that a scan needs, on eight words at once or on one.

use core::ops::BitAnd;

pub const LANES: usize = if cfg!(feature = "std") { 8 } else { 1 };

type Pairs = [(u32, u32); LANES];

/// A way to work on [`LANES`] words at once.
pub trait Lanes: Copy {
    type Words: Copy;
    type Flags: Copy + BitAnd<Output = Self::Flags>;

    fn splat(self, word: i32) -> Self::Words;
    fn load(self, words: [i32; LANES]) -> Self::Words;
    /// `first`, and the numbers after it.
    fn count_from(self, first: i32) -> Self::Words;
    fn at_most(self, words: Self::Words, limits: Self::Words) -> Self::Flags;
    fn share_a_bit(self, a: Self::Words, b: Self::Words) -> Self::Flags;
    /// Writes the flagged words first in `out`, and returns how many they are.
    fn keep(self, words: Self::Words, flags: Self::Flags, out: &mut [i32; LANES]) -> usize;
    /// A bit for each lane that is flagged.
    fn bits_of(self, flags: Self::Flags) -> u32;
    fn flags_of(self, bits: u32) -> Self::Flags;
    /// Pairs of `first` with each flagged word, the lesser first, and how many of them there are.
    fn pair_with(self, first: u32, words: Self::Words, flags: Self::Flags) -> (Pairs, usize);
}

/// Evaluates an expression, and all that it inlines, with the processor's best [`Lanes`].
macro_rules! with_lanes {
    ($lanes:pat => $work:expr) => {{
        #[cfg(feature = "std")]
        let done = fearless_simd::dispatch!(fearless_simd::Level::new(), $lanes => $work);
        #[cfg(not(feature = "std"))]
        let done = match $crate::grid::lanes::Single {
            $lanes => $work,
        };
        done
    }};
}
pub(super) use with_lanes;

#[cfg(feature = "std")]
mod vector {
    use fearless_simd::prelude::*;
    use fearless_simd::{i32x8, mask32x8, u32x8};

    impl<S: Simd> super::Lanes for S {
        type Words = i32x8<S>;
        type Flags = mask32x8<S>;

        #[inline(always)]
        fn splat(self, word: i32) -> i32x8<S> {
            i32x8::splat(self, word)
        }

        #[inline(always)]
        fn load(self, words: [i32; 8]) -> i32x8<S> {
            i32x8::from_slice(self, &words)
        }

        #[inline(always)]
        fn count_from(self, first: i32) -> i32x8<S> {
            self.load([0, 1, 2, 3, 4, 5, 6, 7]) + first
        }

        #[inline(always)]
        fn at_most(self, words: i32x8<S>, limits: i32x8<S>) -> mask32x8<S> {
            words.simd_le(limits)
        }

        #[inline(always)]
        fn share_a_bit(self, a: i32x8<S>, b: i32x8<S>) -> mask32x8<S> {
            !(a & b).simd_eq(0)
        }

        #[inline(always)]
        fn keep(self, words: i32x8<S>, flags: mask32x8<S>, out: &mut [i32; 8]) -> usize {
            words.compress(flags).store_slice(out);
            flags.to_bitmask().count_ones() as usize
        }

        #[inline(always)]
        fn bits_of(self, flags: mask32x8<S>) -> u32 {
            crate::math::round::low(flags.to_bitmask())
        }

        #[inline(always)]
        fn flags_of(self, bits: u32) -> mask32x8<S> {
            mask32x8::from_bitmask(self, bits.into())
        }

        #[inline(always)]
        fn pair_with(
            self,
            first: u32,
            words: i32x8<S>,
            flags: mask32x8<S>,
        ) -> (super::Pairs, usize) {
            let others: u32x8<S> = words.compress(flags).bitcast();
            let (low, high) = others.min(first).interleave(others.max(first));
            let both = low.combine(high).to_array();
            let pairs = core::array::from_fn(|i| (both[2 * i], both[2 * i + 1]));
            (pairs, flags.to_bitmask().count_ones() as usize)
        }
    }
}

#[cfg(not(feature = "std"))]
#[derive(Clone, Copy)]
pub struct Single;

#[cfg(not(feature = "std"))]
impl Lanes for Single {
    type Words = i32;
    type Flags = bool;

    fn splat(self, word: i32) -> i32 {
        word
    }

    fn load(self, [word]: [i32; 1]) -> i32 {
        word
    }

    fn count_from(self, first: i32) -> i32 {
        first
    }

    fn at_most(self, word: i32, limit: i32) -> bool {
        word <= limit
    }

    fn share_a_bit(self, a: i32, b: i32) -> bool {
        a & b != 0
    }

    fn keep(self, word: i32, flag: bool, out: &mut [i32; 1]) -> usize {
        *out = [word];
        flag.into()
    }

    fn bits_of(self, flag: bool) -> u32 {
        flag.into()
    }

    fn flags_of(self, bits: u32) -> bool {
        bits != 0
    }

    fn pair_with(self, first: u32, word: i32, flag: bool) -> (Pairs, usize) {
        let other = word.cast_unsigned();
        ([(first.min(other), first.max(other))], flag.into())
    }
}
