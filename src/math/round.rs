//! Rounding and narrowing. Each function treats `v` and `-v` alike, which is what keeps a
//! mirrored scene's answers mirrored.

use core::num::NonZeroU64;

/// `v`, which the caller has shown to fit.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "checked wherever overflow is")]
pub const fn narrow(v: i64) -> i32 {
    debug_assert!(v as i32 as i64 == v);
    v as i32
}

/// `v`, which the caller has shown to fit.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "checked wherever overflow is")]
pub const fn narrow_wide(v: i128) -> i64 {
    debug_assert!(v as i64 as i128 == v);
    v as i64
}

/// The low half of `v`.
#[inline]
pub const fn low(v: u64) -> u32 {
    (v & 0xffff_ffff) as u32
}

/// The high half of `v`.
#[inline]
pub const fn high(v: u64) -> u32 {
    (v >> 32) as u32
}

/// The full product of two words: one instruction on a Cortex-M4, unlike a 64-bit product.
#[inline]
pub const fn product(a: u32, b: u32) -> u64 {
    a as u64 * b as u64
}

/// The place of the highest set bit, or 0. `ilog2` would bring a panic path.
#[inline]
pub const fn top_bit(v: u64) -> u32 {
    63_u32.saturating_sub(v.leading_zeros())
}

/// `v` limited to `low..=high`. `Ord::clamp` is not `const`, and can panic.
#[inline]
pub const fn limit(v: i64, low: i64, high: i64) -> i64 {
    let v = if v < low { low } else { v };
    if v > high { high } else { v }
}

/// `v` limited to `±i32::MAX`.
#[inline]
pub const fn saturate(v: i64) -> i32 {
    const MOST: i64 = i32::MAX as i64;
    if v < -MOST || v > MOST {
        core::hint::cold_path();
        return if v < 0 { -i32::MAX } else { i32::MAX };
    }
    narrow(v)
}

/// `v` limited to `±i64::MAX`.
#[inline]
pub const fn saturate_wide(v: i128) -> i64 {
    const MOST: i128 = i64::MAX as i128;
    if v < -MOST || v > MOST {
        core::hint::cold_path();
        return if v < 0 { -i64::MAX } else { i64::MAX };
    }
    narrow_wide(v)
}

/// `v / 2^bits` to the nearest integer, halves away from zero.
#[inline]
pub const fn nearest(v: i64, bits: u32) -> i64 {
    (v + (1 << (bits - 1)) + (v >> 63)) >> bits
}

/// As [`nearest`], for the rare product that needs 128 bits.
#[inline]
pub const fn nearest_wide(v: i128, bits: u32) -> i64 {
    narrow_wide((v + (1 << (bits - 1)) + (v >> 127)) >> bits)
}

/// `magnitude` with the sign of `sign`.
#[inline]
pub const fn signed_like(magnitude: i64, sign: i64) -> i64 {
    let flip = sign >> 63;
    (magnitude ^ flip) - flip
}

/// `n / d` toward zero, for `n` above `i64::MIN`. Division by zero saturates, and 0/0 is 0.
#[inline]
pub const fn quotient(n: i64, d: i64) -> i64 {
    match NonZeroU64::new(d.unsigned_abs()) {
        Some(divisor) => signed_like((n.unsigned_abs() / divisor.get()).cast_signed(), n ^ d),
        None => n.signum() * i64::MAX,
    }
}

/// `n / d` to the nearest integer, halves away from zero, for a positive `d`.
#[inline]
pub const fn nearest_quotient(n: i64, d: i64) -> i64 {
    quotient(n + signed_like(d / 2, n), d)
}

/// `2^33 n / d` rounded down, for `0 <= n <= d` and a positive `d`. Found a bit at a time, it costs
/// a microcontroller far less than a 128-bit division.
#[inline(never)]
pub fn fraction_q33(n: i64, d: i64) -> u64 {
    let (mut left, d, mut bits) = (n.cast_unsigned(), d.cast_unsigned(), 0);
    for _ in 0..34 {
        bits *= 2;
        if left >= d {
            (left, bits) = (left - d, bits + 1);
        }
        left *= 2;
    }
    bits
}

/// The places of the set bits.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u8> + Clone {
    core::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros().to_le_bytes()[0]);
        bits &= bits.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(20_000))]

        #[test]
        fn long_division_is_exact(bits in 0..=i64::MAX, other in 0..=i64::MAX, shift in 0..63_u32) {
            let d = (bits >> shift).max(1);
            for n in [0, other % d, d - 1, d] {
                let exact = (i128::from(n) << 33) / i128::from(d);
                prop_assert_eq!(i128::from(super::fraction_q33(n, d)), exact);
            }
        }
    }
}
