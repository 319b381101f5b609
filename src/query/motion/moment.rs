//! A time within the tick, and the travel up to it.

use core::cmp::Ordering;
use core::num::NonZeroU128;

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
        if cfg!(target_os = "none") && self.under >> 63 == 0 {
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
            let is_forward = outward.signum() == whole.signum();
            let more = if is_forward {
                u8::from(left > 0) + u8::from(left > under)
            } else {
                u8::from(left >= under)
            };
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
    pub half: u64,
    pub scale: u32,
    is_exact: bool,
}

impl Crossing {
    /// `None` if the line misses. The squares of the radius and of the centre's distance from the
    /// line are each times that of the motion, and the first is under 2^126.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(along: i128, motion_squared: i128, [reach, aside]: [u128; 2]) -> Option<Self> {
        let scale = (reach.leading_zeros() / 2).saturating_sub(1).min(62);
        let (half, is_exact) = wide_root(reach.checked_sub(aside)? << (2 * scale));
        Some(Self { along, motion_squared, half, scale, is_exact })
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn entering(&self) -> Moment {
        let is_exact = self.is_exact && self.half.trailing_zeros() >= self.scale;
        let over = self.along - i128::from(self.half >> self.scale) - i128::from(!is_exact);
        Moment { over, under: self.motion_squared, is_exact }
    }

    /// No sooner than the line leaves.
    pub fn leaving(&self) -> Moment {
        Moment { over: self.along + i128::from(self.half >> self.scale) + 1, ..self.entering() }
    }
}
