//! A time within the tick, and the travel up to it.

use core::cmp::Ordering;
use core::num::NonZeroU128;

use crate::IS_BARE_METAL;
use crate::math::round::{fraction_q33, narrow, narrow_wide, signed_like};
use crate::math::{Frac, wide_root};

/// The time `over / under`, whose numerator is an integer or else was rounded down to one. That
/// is enough to compare it with 0 and 1 exactly. Within the tick, both are under 2^95.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub over: i128,
    /// Positive.
    pub under: i128,
    pub is_exact: bool,
}

impl Moment {
    #[inline(always)]
    fn cmp_numerator(self, whole: i128) -> Ordering {
        self.over.cmp(&whole).then(if self.is_exact { Ordering::Equal } else { Ordering::Greater })
    }

    #[inline(always)]
    pub fn cmp_start(self) -> Ordering {
        self.cmp_numerator(0)
    }

    /// Whether this is before the end of the tick, or at it where a touch counts.
    #[inline(always)]
    pub fn is_in_time(self, counts_touch: bool) -> bool {
        self.cmp_end().is_lt() || (self.cmp_end().is_eq() && counts_touch)
    }

    #[inline(always)]
    pub fn cmp_end(self) -> Ordering {
        self.cmp_numerator(self.under)
    }

    /// Limited to the tick, and rounded down to 33 bits.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn share_q33(self) -> u64 {
        let over = self.over.max(0).min(self.under).unsigned_abs();
        if IS_BARE_METAL && self.under >> 63 == 0 {
            return fraction_q33(narrow_wide(over.cast_signed()), narrow_wide(self.under));
        }
        let share =
            NonZeroU128::new(self.under.unsigned_abs()).map_or(0, |under| (over << 33) / under);
        narrow_wide(share.cast_signed()).cast_unsigned()
    }

    #[inline(always)]
    pub fn time(self) -> Frac {
        Frac::from_bits(narrow((self.share_q33() >> 3).cast_signed()))
    }

    /// Gives one component of the travel by this time, which must be within the tick, from that of
    /// the whole motion. It is rounded the way that an outward vector's component points, or toward
    /// zero if that is zero.
    #[inline(always)]
    pub fn travel(self) -> impl Fn(i64, i64) -> i64 {
        let (share, over, under) =
            (self.share_q33(), self.over.unsigned_abs(), self.under.unsigned_abs());
        #[cfg_attr(not(target_os = "none"), inline(always))]
        move |whole: i64, outward: i64| {
            // With at most 2^32 steps, the estimate is the quotient or one less.
            let size = u128::from(whole.unsigned_abs());
            let estimate = (size * u128::from(share)) >> 33;
            let left = size * over - estimate * under;
            // Forward, any remainder rounds up. No branch could guess which way it is.
            let is_forward = (outward != 0) & ((outward ^ whole) >= 0);
            let more = u8::from(is_forward & (left > 0))
                + u8::from(left >= under + u128::from(is_forward));
            signed_like(narrow_wide(estimate.cast_signed()) + i64::from(more), whole)
        }
    }
}

/// How a line passes through a disc or a ball.
///
/// The half chord is `sqrt(r²|m|² - cross(m, w)²) / |m|`; the textbook `b² - ac` would overflow.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// How far along the motion the centre is, times the motion's length.
    along: i128,
    motion_squared: i128,
    /// Half the chord times the motion's length, and times `2^scale` so that it keeps 60 bits.
    /// The last [`ROUGH_BITS`] of those may be left at zero, and all if it is past.
    pub rough_half: u64,
    pub scale: u32,
    half_squared: u128,
    is_exact: bool,
    /// Whether the line enters before the start.
    is_past: bool,
}

impl Crossing {
    /// `None` if the line misses. The squares of the radius and of the centre's distance from the
    /// line are each times that of the motion, and the first is under 2^126. Knowing that the line
    /// enters before the start saves the root.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(
        along: i128,
        motion_squared: i128,
        [reach, aside]: [u128; 2],
        is_past: bool,
    ) -> Option<Self> {
        let scale = (reach.leading_zeros() / 2).saturating_sub(1).min(62);
        let half_squared = reach.checked_sub(aside)? << (2 * scale);
        let (rough_half, is_exact) = if is_past {
            (0, true)
        } else if let Some(root) = rough_root(half_squared).filter(|_| scale >= ROUGH_BITS) {
            root
        } else {
            wide_root(half_squared)
        };
        Some(Self { along, motion_squared, rough_half, scale, half_squared, is_exact, is_past })
    }

    /// As [`Self::rough_half`], with all its bits. It must not be past.
    #[inline(always)]
    pub fn half(&self) -> u64 {
        if cfg!(feature = "std") { wide_root(self.half_squared).0 } else { self.rough_half }
    }

    /// If that is before the start, it may be any time that is.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn entering(&self) -> Moment {
        let is_exact = self.is_exact && self.rough_half.trailing_zeros() >= self.scale;
        let over = self.along - i128::from(self.rough_half >> self.scale) - i128::from(!is_exact);
        Moment { over: if self.is_past { -1 } else { over }, under: self.motion_squared, is_exact }
    }

    /// No sooner than the line leaves.
    pub fn leaving(&self) -> Moment {
        let (half, is_exact) = if self.is_past {
            wide_root(self.half_squared)
        } else {
            (self.rough_half, self.is_exact)
        };
        let over = self.along + i128::from(half >> self.scale) + 1;
        Moment { over, under: self.motion_squared, is_exact }
    }
}

/// A normal nearly always comes out the same without this many bits of a half chord.
const ROUGH_BITS: u32 = 13;

/// As [`wide_root`], without the last [`ROUGH_BITS`], if one root by the processor finds that.
/// It ignores twice as many bits of the square. Integers check it, so no rounding can show.
#[inline(always)]
#[cfg(feature = "std")]
#[expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, reason = "see below")]
fn rough_root(square: u128) -> Option<(u64, bool)> {
    extern crate std;
    // Adding 2^33 leaves the root, with 19 bits after the point, in the low bits.
    let sum = ((square >> 64) as i64 as f64).sqrt() + (1_u64 << 33) as f64;
    let near = (sum.to_bits() & ((1 << 52) - 1)).cast_signed();
    // Its square is off by under 2^53, so the low words tell by how much.
    let short = ((square >> (2 * ROUGH_BITS)) as i64).wrapping_sub(near.wrapping_mul(near));
    let root = near + (short >> 63);
    (1 - 2 * near < short && short <= 2 * near)
        .then_some((root.cast_unsigned() << ROUGH_BITS, short == 0))
}

#[inline(always)]
#[cfg(not(feature = "std"))]
fn rough_root(_: u128) -> Option<(u64, bool)> {
    None
}

/// The high word of a product.
#[inline(always)]
pub fn rough_product(a: i64, b: i64) -> i64 {
    narrow_wide((i128::from(a) * i128::from(b)) >> 64)
}

/// How far to shift a motion so that no component is over 2^62, given its taxicab length.
#[inline(always)]
pub fn headroom(taxicab: i64) -> u32 {
    (taxicab | 1).leading_zeros() - 2
}

/// The top 31 bits of the sizes of a vector's components, if none is in doubt, and nor is a sign.
/// Each is a sum of [`rough_product`]s with a motion, one of them of a rough half chord.
#[inline(always)]
pub fn sure_sizes<const D: usize>(rough: [i64; D]) -> Option<[i64; D]> {
    const DOUBT: i64 = 1 << (ROUGH_BITS - 1);
    let sizes = rough.map(i64::abs);
    let excess =
        33_u32.saturating_sub(sizes.iter().fold(0, |all, size| all | size).leading_zeros());
    let doubtful = sizes.iter().fold(0, |bits, size| bits | (size - DOUBT) ^ (size + DOUBT));
    // The mask changes nothing, but shows the compiler that the squares fit.
    (cfg!(feature = "std") && doubtful >> excess == 0)
        .then(|| sizes.map(|size| (size >> excess) & i64::from(i32::MAX)))
}
