//! Sine, cosine and arctangent of binary angles, by Taylor series on one octant.
//!
//! Folding every input onto that octant is what makes the symmetries exact.

use core::num::NonZeroU64;

use super::round::{high, low, product};

const EIGHTH: u32 = 1 << 29;
const QUARTER: u32 = 1 << 30;
const HALF: u32 = 1 << 31;

const QUARTER_PI_Q60: u128 = fixed::types::U4F60::FRAC_PI_4.to_bits() as u128;

/// `(π/4)^k / k!` in Q0.32 for `k = first, first + 2, …`.
const fn taylor<const TERMS: usize>(first: usize) -> [u32; TERMS] {
    let mut terms = [0; TERMS];
    let (mut term_q60, mut k) = (1 << 60, 1);
    while k < first + 2 * TERMS - 1 {
        term_q60 = ((term_q60 * QUARTER_PI_Q60) >> 60) / k as u128;
        if k >= first && (k - first).is_multiple_of(2) {
            terms[(k - first) / 2] = (((term_q60 + (1 << 27)) >> 28) & 0xffff_ffff) as u32;
        }
        k += 1;
    }
    terms
}

/// On the octant, the first terms left out of these are under 2^-33.
const SINE: [u32; 6] = taylor(1);
const VERSINE: [u32; 5] = taylor(2);

/// `1 / (k π)` in Q0.33 for odd `k`. Up to tan(π/8), the first term left out is under 2^-36 turn.
const ARCTANGENT: [u32; 11] = {
    let mut terms = [0; 11];
    let mut i = 0;
    while i < terms.len() {
        let twice = (1 << 92) / (QUARTER_PI_Q60 * (2 * i as u128 + 1));
        terms[i] = (twice.div_ceil(2) & 0xffff_ffff) as u32;
        i += 1;
    }
    terms
};

/// `terms[0] - x (terms[1] - x (…))` for a Q1.31 `x` of at most 1, and terms that shrink.
#[inline]
const fn alternating<const TERMS: usize>(terms: &[u32; TERMS], x: u32) -> u32 {
    let (mut sum, mut i) = (0, TERMS);
    while i > 0 {
        i -= 1;
        sum = terms[i] - low(product(sum, x) >> 31);
    }
    sum
}

/// The sine and cosine in Q2.30.
#[inline]
pub const fn sin_cos(angle: u32) -> (i32, i32) {
    let upper = angle.cast_signed().unsigned_abs();
    let right = if upper > QUARTER { HALF - upper } else { upper };
    let octant = if right > EIGHTH { QUARTER - right } else { right };

    let x = octant << 2;
    let square = low(product(x, x) >> 31);
    let sin = high(product(alternating(&SINE, square), x) + (1 << 32)) >> 1;
    let cos = QUARTER - (high(product(alternating(&VERSINE, square), square) + (1 << 32)) >> 1);

    let (sin, cos) = if right > EIGHTH { (cos, sin) } else { (sin, cos) };
    let (sin, cos) = (sin.cast_signed(), cos.cast_signed());
    (if angle > HALF { -sin } else { sin }, if upper > QUARTER { -cos } else { cos })
}

/// The binary angle of a vector in any format.
#[inline]
pub const fn atan2(y: i32, x: i32) -> u32 {
    let (rise, run) = (y.unsigned_abs() as u64, x.unsigned_abs() as u64);
    let (less, more) = if rise > run { (run, rise) } else { (rise, run) };

    // Past tan(π/8), about 53/128, measure back from the diagonal, where the series is as quick.
    let from_diagonal = 128 * less > 53 * more;
    let (n, d) = if from_diagonal { (more - less, more + less) } else { (less, more) };
    let slope_q32 = match NonZeroU64::new(d) {
        Some(d) => low(((n << 32) + d.get() / 2) / d.get()),
        None => 0,
    };
    let square = high(product(slope_q32, slope_q32)) >> 1;
    let small = high(product(alternating(&ARCTANGENT, square), slope_q32) + (1 << 33)) >> 2;

    let octant = if from_diagonal { EIGHTH - small } else { small };
    let right = if rise > run { QUARTER - octant } else { octant };
    let upper = if x < 0 { HALF - right } else { right };
    if y < 0 { upper.wrapping_neg() } else { upper }
}
