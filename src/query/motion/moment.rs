//! A time within the tick, and the travel up to it.

use core::cmp::Ordering;
use core::num::NonZeroU128;

use crate::math::round::{narrow, narrow_wide, signed_like};
use crate::math::{Frac, Steps};

/// The time `over / under`, whose numerator is an integer or else was rounded down to one. That
/// is enough to compare it with 0 and 1 exactly. Within the tick, both are under 2^66.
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

    #[inline(always)]
    pub fn cmp_end(self) -> Ordering {
        self.cmp_numerator(self.under)
    }

    /// Limited to the tick, and rounded down to 33 bits.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn share_q33(self) -> u64 {
        let over = self.over.max(0).min(self.under).unsigned_abs();
        let share =
            NonZeroU128::new(self.under.unsigned_abs()).map_or(0, |under| (over << 33) / under);
        narrow_wide(share.cast_signed()).cast_unsigned()
    }

    #[inline(always)]
    pub fn time(self) -> Frac {
        Frac::from_bits(narrow((self.share_q33() >> 3).cast_signed()))
    }

    /// The part of `motion` that is done by this time, which must be within the tick. Each
    /// component is rounded the way that `outward`'s points, or toward zero if that is zero.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn travel(self, motion: Steps, outward: Steps) -> Steps {
        let (share, over, under) =
            (self.share_q33(), self.over.unsigned_abs(), self.under.unsigned_abs());
        let part = |whole: i64, outward: i64| {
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
        };
        Steps::new(part(motion.x, outward.x), part(motion.y, outward.y))
    }
}
