//! An upright box against another, or against a point: the path is inside their difference from
//! the last face that it comes in by until the first that it leaves by.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::Cast;
use crate::dim3::query::upright::{Extent, NORMALS, by_face, twice_shared, ways_out};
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
        let is_flat = (positive + negative).to_array().contains(&0);
        let counts_touch = self.is_ray || is_flat;

        let (mut entering, mut leaving, mut normal) = (Time(-1, 0), Time(1, 0), Dir3::Y);
        let mut is_beside = false;
        let faces = by_face(positive, negative).into_iter().zip(by_face(motion, -motion));
        for ((depth, rate), face) in faces.zip(NORMALS) {
            let (comes_in, goes_out) = (Time(-depth, -rate), Time(depth, rate));
            let is_last = (rate < 0) & comes_in.cmp(entering).is_gt();
            (entering, normal) =
                select_unpredictable(is_last, (comes_in, face), (entering, normal));
            leaving =
                select_unpredictable((rate > 0) & goes_out.cmp(leaving).is_lt(), goes_out, leaving);
            is_beside |= (rate == 0) & (depth + i64::from(counts_touch) <= 0);
        }
        let stay = leaving.cmp(entering);
        let moment = Moment { over: entering.0.into(), under: entering.1.into(), is_exact: true };
        if is_beside | (leaving.0 <= 0) | stay.is_lt() | (stay.is_eq() & !counts_touch) {
            return Sweep::Clear;
        } else if entering.0 < 0 {
            return self.at_rest();
        } else if !moment.is_in_time(counts_touch) {
            return Sweep::Clear;
        }

        let reached = motion.zip(normal.q30(), moment.travel());
        let short =
            if is_flat && entering.0 > 0 { normal.q30().signum() } else { Steps3::default() };
        let on_b = || twice_shared(a.map(|c| c + reached), b);
        self.hit(moment.time(), normal, [reached, short], on_b)
    }
}
