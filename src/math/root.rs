//! Square roots, and division by them, without a divide instruction.
//!
//! A length is known exactly only by its square. One estimate of its reciprocal gives the root, a
//! unit vector and a depth for a multiplication each. The estimate is always a little low, so a
//! short exact check turns any of them into the correctly rounded value.

#![allow(clippy::inline_always, reason = "a call keeps a root from overlapping the work around it")]

use super::round::{high, low, narrow, narrow_wide, product};

/// `1 / sqrt(i / 128)` in Q1.15. Only `32..=128` is read.
const SEEDS: [u16; 129] = {
    let mut seeds = [u16::MAX; 129];
    let mut i = 33;
    while i <= 128 {
        seeds[i] = (((1 << 37) / i as u64).isqrt() & 0xffff) as u16;
        i += 1;
    }
    seeds
};

/// `1 / sqrt(x)` in Q1.31, for a Q0.32 `x` of at least 1/4 whose lower bits were cut off.
/// The result is below the true value, by less than one part in 2^30.
#[cfg_attr(not(target_os = "none"), inline(always))]
const fn reciprocal(x: u32) -> u32 {
    // Interpolating the table gives 13 bits.
    let i = (x >> 25) as usize;
    let (left, right) = (SEEDS[i] as u32, SEEDS[i + 1] as u32);
    let seed = left - (((left - right) * ((x >> 10) & 0x7fff)) >> 15);

    // With e = 1 - x seed², the answer is seed (1 + e/2 + 3e²/8 + …), and |e| < 2^-12.
    // Taking x one higher, and 2 off the series, covers the cut bits and the dropped terms.
    let square = seed * seed;
    let error_q62 = (1 << 62) - (product(x, square) + square as u64).cast_signed();
    let error_q36 = narrow(error_q62 >> 26);
    let error_q26 = error_q36 >> 10;
    let series_q37 = error_q36 + ((3 * error_q26 * error_q26) >> 18) - 2;
    (seed << 16).wrapping_add_signed(narrow((seed as i64 * series_q37 as i64) >> 21))
}

/// The square root of an integer.
#[derive(Clone, Copy, Debug)]
pub struct Root {
    square: u64,
    /// Shifting the root left by this puts it in `2^31..2^32`.
    shift: u32,
    /// The high word of the shifted root's square.
    top: u32,
    /// Just under `2^63` over the shifted root.
    reciprocal: u32,
}

impl Root {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub const fn of(square: u64) -> Self {
        if square == 0 {
            core::hint::cold_path();
            return Self { square, shift: 0, top: 0, reciprocal: 0 };
        }
        // Counting in a value that might be zero makes x86 code set the count's register first.
        // Otherwise it waits for that register's last value, which may be the previous root.
        let shift = (square >> 2).leading_zeros() / 2 - 1;
        let top = high(square << (2 * shift));
        Self { square, shift, top, reciprocal: reciprocal(top) }
    }

    /// Under the root, by less than one part in 2^29 before it is rounded down.
    #[inline]
    const fn estimate(self) -> u32 {
        low(product(self.top, self.reciprocal) >> 31) >> self.shift
    }

    /// The root rounded down, and what its square falls short by.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn with_remainder(self) -> (i64, u64) {
        let mut root = self.estimate();
        let mut remainder = self.square - product(root, root);
        // At most 6 rounds, and nearly always none below 2^24.
        while remainder > 2 * root as u64 {
            remainder -= 2 * root as u64 + 1;
            root += 1;
        }
        (root as i64, remainder)
    }

    /// The root, rounded down.
    #[inline]
    pub const fn floor(self) -> i64 {
        self.with_remainder().0
    }

    /// With no branch, the root rounded down, and whether it is sure. It nearly always is.
    #[cfg(feature = "std")]
    #[inline]
    pub const fn likely_floor(self) -> (i64, bool) {
        let estimate = self.estimate();
        let root =
            estimate + (self.square - product(estimate, estimate) > 2 * estimate as u64) as u32;
        (root as i64, self.square - product(root, root) <= 2 * root as u64)
    }

    /// The root, rounded up.
    #[inline]
    pub const fn ceil(self) -> i64 {
        let (root, remainder) = self.with_remainder();
        root + (remainder > 0) as i64
    }

    /// `part / root` in Q2.30, for a part no larger than the root: the true value rounded up, or
    /// one less. It is exact at 0 and 1.
    #[inline]
    pub const fn share(self, part: u32) -> u32 {
        high(product(part << self.shift, self.reciprocal) + ((1 << 33) - 1)) >> 1
    }

    /// As [`Self::share`], always the true value rounded up.
    #[inline]
    pub const fn exact_share(self, part: u32) -> u32 {
        let share = self.share(part);
        // share² square < 2^60 part², in 2^60 * 2^64.
        let reached = product(share, share) as u128 * self.square as u128;
        share + (reached >> 60 < product(part, part) as u128) as u32
    }

    /// `n / root` with this many bits after the point, low by at most one part in 2^30. It must fit.
    #[inline]
    pub const fn divide_roughly(self, n: u64, places: u32) -> u64 {
        let estimate = (n as u128 * self.reciprocal as u128) >> (63 - self.shift - places);
        narrow_wide(estimate.cast_signed()).cast_unsigned()
    }

    /// `n / root`, rounded toward +∞, for a root above zero. It is exact while the quotient is
    /// under `3 * 2^30`, past which any length saturates.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub const fn divide_up(self, n: i64) -> i64 {
        let size = n.unsigned_abs() as u128;
        let estimate = (size * self.reciprocal as u128) >> (63 - self.shift);
        let mut below = narrow_wide(estimate.cast_signed());
        // Rounding up is one more than the greatest integer that is strictly below.
        let goal = size * size - (n > 0) as u128;
        // At most 4 rounds, and nearly always none below 2^24.
        while below < 3 << 30 {
            let next = low(below.cast_unsigned()) + 1;
            if product(next, next) as u128 * self.square as u128 > goal {
                break;
            }
            core::hint::cold_path();
            below += 1;
        }
        if n > 0 { below + 1 } else { -below }
    }
}

/// The root of the top 62 bits of a number under 2^126, and the shift that restores its scale.
#[inline]
const fn root_of_top(square: u128) -> (Root, u32) {
    let shift = 33_u32.saturating_sub(square.leading_zeros() / 2);
    (Root::of(narrow_wide((square >> (2 * shift)).cast_signed()).cast_unsigned()), shift)
}

/// More than the root of a number under 2^120, by at most 2 and one part in 2^27.
#[inline]
pub const fn root_above(square: u128) -> i64 {
    let (top, shift) = root_of_top(square);
    let below = top.estimate() as i64;
    (below + (below >> 29) + 2) << shift
}

/// The root of a number under 2^126, rounded down, and whether it is exact.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn wide_root(square: u128) -> (u64, bool) {
    #[cfg(feature = "std")]
    return counted_up(square, hardware::wide_estimate(square));
    #[cfg(not(feature = "std"))]
    return counted_up(square, wide_estimate(square));
}

/// Never over the root.
#[inline]
#[cfg(any(test, not(feature = "std")))]
fn wide_estimate(square: u128) -> u128 {
    let (top, shift) = root_of_top(square);
    let mut root = u128::from(top.estimate());
    if shift > 0 {
        // Newton's step, with the top's reciprocal standing in for a division. It stays below the
        // root and gains 28 bits each time.
        root <<= shift;
        for _ in 0..=u32::from(shift > 22) {
            root += (((square - root * root) >> 4) * u128::from(top.reciprocal - 2))
                >> (60 - top.shift + shift);
        }
    }
    root
}

/// As [`wide_root`], from an estimate.
#[inline]
fn counted_up(square: u128, mut root: u128) -> (u64, bool) {
    let mut remainder = square - root * root;
    // At most 6 rounds, and seldom more than one.
    while remainder > 2 * root {
        remainder -= 2 * root + 1;
        root += 1;
    }
    (narrow_wide(root.cast_signed()).cast_unsigned(), remainder == 0)
}

/// Estimates from the processor's own root. Integers then settle on the one right value, so how
/// the floats were rounded cannot show in an answer.
#[cfg(feature = "std")]
#[expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, reason = "only estimates")]
pub(super) mod hardware {
    extern crate std;

    use super::low;

    /// The root of a number from 0 to 2^62, rounded one way or the other.
    #[inline]
    fn near(square: i64) -> i64 {
        // Adding 2^52 leaves the nearest integer in the low bits.
        low(((square as f64).sqrt() + (1_u64 << 52) as f64).to_bits()).into()
    }

    /// The root of a number from 0 to 2^62, rounded down.
    #[inline]
    pub fn floor(square: i64) -> i64 {
        let near = near(square);
        near - i64::from(near * near > square)
    }

    /// The root of a number from 0 to 2^62, rounded up.
    #[inline]
    pub fn ceil(square: i64) -> i64 {
        let near = near(square);
        near + i64::from(near * near < square)
    }

    /// The root of a number under 2^126, rounded down, or now and then one less.
    #[inline]
    pub fn wide_estimate(square: u128) -> u128 {
        // Lower by far more than all the roundings together.
        const SHY: f64 = 1.0 - 64.0 * f64::EPSILON;
        let float =
            |n: u128| (n >> 63) as i64 as f64 * (1_u64 << 63) as f64 + (n as i64 & i64::MAX) as f64;
        let root = float(square).sqrt();
        let first = ((root * SHY) as i64).cast_unsigned();
        // Newton's step, dividing by the root itself so as to stay below it.
        let step = float(square - u128::from(first).pow(2)) * (0.5 * SHY / root);
        (first + (step as i64).cast_unsigned()).into()
    }
}

/// As [`wide_root`], with up to 60 bits after the point, found one at a time.
#[inline]
pub fn fine_root(square: u128, places: u32) -> (i128, bool) {
    let mut root = u128::from(wide_root(square).0);
    let mut remainder = square - root * root;
    for _ in 0..places {
        (root, remainder) = (2 * root, 4 * remainder);
        if remainder > 2 * root {
            (root, remainder) = (root + 1, remainder - 2 * root - 1);
        }
    }
    (root.cast_signed(), remainder == 0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(50_000))]

        #[test]
        fn fine_roots_are_exact(bits: u64, shift in 0..64_u32, places in 0..=32_u32) {
            let square = u128::from(bits >> shift);
            let root = (square << (2 * places)).isqrt();
            let expected = (root.cast_signed(), root * root == square << (2 * places));
            prop_assert_eq!(fine_root(square, places), expected);
        }

        #[test]
        fn wide_roots_are_exact(bits: u128, shift in 2..128_u32, nudge in -1..=1_i128) {
            let near_a_square = (bits >> shift).isqrt().pow(2).saturating_add_signed(nudge);
            for square in [bits >> shift, near_a_square] {
                let (above, floor) = (root_above(square >> 6).unsigned_abs(), (square >> 6).isqrt());
                prop_assert!((floor + 1..=floor + 2 + (floor >> 27)).contains(&u128::from(above)));
                let (root, is_exact) = wide_root(square);
                prop_assert_eq!(counted_up(square, wide_estimate(square)), (root, is_exact));
                prop_assert_eq!((u128::from(root), is_exact), (square.isqrt(), square.isqrt().pow(2) == square));
            }
        }
    }

    fn assert_just_below(x: u32) {
        let square = |y: u128| y * y;
        let y = u128::from(reciprocal(x));
        assert!(square(y) * (u128::from(x) + 1) < 1 << 94, "{x} is too high");
        // y (1 + 2^-30) reaches the true value; both sides are scaled down to fit.
        let raised = square(y * ((1 << 30) + 1)) >> 30;
        assert!(raised * u128::from(x) > 1 << 124, "{x} is too low");
    }

    #[test]
    fn the_reciprocal_is_just_below_the_truth() {
        (1 << 30..=u32::MAX).step_by(1021).for_each(assert_just_below);
    }

    #[test]
    #[ignore = "tries all three billion inputs"]
    fn every_reciprocal_is_just_below_the_truth() {
        (1 << 30..=u32::MAX).for_each(assert_just_below);
    }

    #[test]
    fn roots_are_exact_around_perfect_squares() {
        let roots = (0..5000).chain((0..=u32::MAX).rev().step_by(65_521));
        for square in roots.map(|root| product(root, root)) {
            for n in [square.saturating_sub(1), square, square + 1, !square] {
                let floor = n.isqrt();
                assert_eq!(Root::of(n).floor(), floor.cast_signed());
                assert_eq!(Root::of(n).ceil(), floor.cast_signed() + i64::from(floor * floor < n));
                #[cfg(feature = "std")]
                assert_eq!(
                    [hardware::floor, hardware::ceil].map(|root| root((n >> 2).cast_signed())),
                    [Root::floor, Root::ceil].map(|round| round(Root::of(n >> 2))),
                );
            }
        }
    }

    #[test]
    fn division_by_a_whole_root_is_exact() {
        for root in (1..1 << 30).step_by(1_000_003) {
            for quotient in [0, 1, 77, 65_536, (1 << 31) + 12_345] {
                let (n, by) = (root * quotient, Root::of(i64::cast_unsigned(root * root)));
                assert_eq!(by.divide_up(n), quotient);
                assert_eq!(by.divide_up(n + 1), quotient + 1);
                assert_eq!(by.divide_up(-n), -quotient);
            }
        }
    }
}
