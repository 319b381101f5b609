//! An upright box against another, or against a point: the path is inside their difference from
//! the last face that it comes in by until the first that it leaves by.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::Cast;
use crate::dim3::query::upright::{Extent, twice_shared, ways_out};
use crate::math::round::signed_like;
use crate::math::{Dir3, Steps3, Vec3};
use crate::query::Sweep;
use crate::query::motion::moment::Moment;

/// A time, as a numerator and a denominator that is positive, or zero for an endless one.
#[derive(Clone, Copy)]
struct Time(i64, i64);

impl Time {
    #[inline(always)]
    fn cmp(self, other: Self) -> Ordering {
        (i128::from(self.0) * i128::from(other.1)).cmp(&(i128::from(other.0) * i128::from(self.1)))
    }
}

impl Cast<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn through_slabs(&self, a: Extent, b: Extent) -> Sweep<Vec3> {
        let (motion, [positive, negative]) = (self.motion, ways_out(a, b));
        let counts_touch = self.counts_touch();

        // Against the motion, how deep it is under the face that it comes in by, and the other.
        let slab = |pick: fn(Steps3) -> i64| {
            let (rate, [positive, negative]) = (pick(motion), [pick(positive), pick(negative)]);
            let [near, far] =
                select_unpredictable(rate < 0, [positive, negative], [negative, positive]);
            let is_beside = (rate == 0) & (near.min(far) + i64::from(counts_touch) <= 0);
            let [near, far] = select_unpredictable(rate == 0, [1, 1], [near, far]);
            (Time(-near, rate.abs()), Time(far, rate.abs()), is_beside)
        };
        let [x, y, z] = [slab(|v| v.x), slab(|v| v.y), slab(|v| v.z)];
        let is_beside = x.2 | y.2 | z.2;
        let sooner = |p: Time, q: Time| select_unpredictable(p.cmp(q).is_lt(), p, q);
        let leaving = sooner(x.1, sooner(y.1, z.1));
        // Ties go as in `NORMALS`.
        let by_x = x.0.cmp(z.0).then(0.cmp(&motion.x)).is_gt();
        let level = select_unpredictable(by_x, x.0, z.0);
        let by_y = (y.0.cmp(level).is_ge()) & (motion.y != 0);
        let entering = select_unpredictable(by_y, y.0, level);
        let stay = leaving.cmp(entering);
        let moment = Moment { over: entering.0.into(), under: entering.1.into(), is_exact: true };
        if is_beside | (leaving.0 <= 0) | stay.is_lt() | (stay.is_eq() & !counts_touch) {
            return Sweep::Clear;
        } else if entering.0 < 0 {
            return self.at_rest();
        } else if !moment.is_in_time(counts_touch) {
            return Sweep::Clear;
        }

        let axis = Steps3::new((by_x & !by_y).into(), by_y.into(), (!by_x & !by_y).into());
        let Steps3 { x, y, z } = axis.zip(motion, |unit, rate| -signed_like(unit << 30, rate));
        let normal = Dir3::raw(x, y, z);
        let reached = motion.zip(normal.q30(), moment.travel());
        let on_b = || twice_shared(a.map(|c| c + reached), b);
        self.hit(moment.time(), normal, (reached, entering.0 > 0), on_b)
    }
}
