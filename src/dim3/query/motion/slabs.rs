//! An upright box against another, or against a point: the path is inside their difference from
//! the last face that it comes in by until the first that it leaves by.

use super::Cast;
use crate::dim3::query::upright::{Extent, twice_shared, ways_out};
use crate::math::round::signed_like;
use crate::math::{Dir3, Steps3, Vec3};
use crate::query::Sweep;
use crate::query::motion::moment::Moment;

/// The path along one axis.
#[derive(Clone, Copy)]
struct Slab {
    /// How far it starts outside the face that it comes in by, and inside the other.
    before: i64,
    within: i64,
    /// Not negative.
    rate: i64,
}

impl Slab {
    #[inline(always)]
    fn new(motion: i64, positive: i64, negative: i64) -> Self {
        let swap = (positive ^ negative) & (motion >> 63);
        Self { before: -(negative ^ swap), within: positive ^ swap, rate: motion.abs() }
    }

    /// How long after it comes into this slab it has gone `distance` in `other`, times both rates.
    #[inline(always)]
    fn until(self, distance: i64, other: Self) -> i128 {
        i128::from(distance) * i128::from(self.rate)
            - i128::from(self.before) * i128::from(other.rate)
    }

    /// Negative if the path is never in both slabs at once.
    #[inline(always)]
    fn shared(self, other: Self, counts_touch: bool) -> i128 {
        let needed = i128::from(!counts_touch & (self.rate | other.rate != 0));
        (self.until(other.within, other) - needed) | (other.until(self.within, self) - needed)
    }

    /// Negative if the path leaves this slab at once, or ends before it.
    #[inline(always)]
    fn in_time(self) -> i64 {
        (self.within - i64::from(self.rate != 0)) | (self.rate - self.before)
    }

    /// Whether the path comes into this slab after the other, or at once if it `wins_ties`.
    #[inline(always)]
    fn is_later(self, other: Self, wins_ties: bool) -> bool {
        (self.rate != 0)
            & ((other.rate == 0) | (self.until(other.before, other) < i128::from(wins_ties)))
    }
}

impl Cast<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn through_slabs(&self, moving: Extent, still: Extent) -> Sweep<Vec3> {
        let (motion, [positive, negative]) = (self.motion, ways_out(moving, still));
        let counts_touch = self.counts_touch();
        let slab =
            |pick: fn(Steps3) -> i64| Slab::new(pick(motion), pick(positive), pick(negative));
        let [x, y, z] = [slab(|v| v.x), slab(|v| v.y), slab(|v| v.z)];
        let shared =
            x.shared(y, counts_touch) | y.shared(z, counts_touch) | z.shared(x, counts_touch);
        if shared | i128::from(x.in_time() | y.in_time() | z.in_time()) < 0 {
            return Sweep::Clear;
        }

        // Ties go as in `upright::NORMALS`.
        let by_y = y.is_later(x, true) & y.is_later(z, true);
        let by_x = !by_y & x.is_later(z, motion.x < 0);
        let axis = Steps3::new(by_x.into(), by_y.into(), (!by_x & !by_y).into());
        let before = axis.dot(Steps3::new(x.before, y.before, z.before));
        let moment =
            Moment { over: before.into(), under: axis.dot(motion).abs().into(), is_exact: true };
        if before < 0 {
            return self.at_rest();
        } else if !moment.is_in_time(counts_touch) {
            return Sweep::Clear;
        }

        let Steps3 { x, y, z } = axis.zip(motion, |unit, rate| -signed_like(unit << 30, rate));
        let normal = Dir3::raw(x, y, z);
        let reached = motion.zip(normal.q30(), moment.travel());
        let on_b = || twice_shared(moving.map(|c| c + reached), still);
        self.hit(moment.time(), normal, (reached, before > 0), on_b)
    }
}
