//! A sphere or a point against another.

use super::Cast;
use crate::math::round::{saturate_wide, signed_like};
use crate::math::{Dir3, Steps3, Vec3, Wide3};
use crate::query::Sweep;
use crate::query::motion::moment::{Crossing, headroom, rough_product, sure_sizes};

impl Cast<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn between_spheres(&self) -> Sweep<Vec3> {
        let (motion, radius) = (self.motion, self.pair.radius());
        let center = self.pair.b.origin - self.pair.a.origin;
        let aside = if motion.is_inside(1 << 31) & center.is_inside(1 << 31) {
            motion.cross(center)
        } else {
            core::hint::cold_path();
            // Saturating changes no comparison, since the radius is worth at most 2^62.8.
            Steps3::from_array(Wide3::from(motion).cross(center).0.map(saturate_wide))
        };
        let square = |c: i64| i128::from(c).pow(2).cast_unsigned();
        let aside_squared = square(aside.x) + square(aside.y) + square(aside.z);
        let motion_squared = motion.wide_dot(motion);
        let reach_squared =
            motion_squared.unsigned_abs() * u128::from((radius * radius).unsigned_abs());

        let counts_touch = self.is_ray || radius == 0;
        let along = motion.wide_dot(center);
        if aside_squared > reach_squared || (aside_squared == reach_squared && !counts_touch) {
            return Sweep::Clear;
        } else if center.is_under(radius) {
            return self.overlapping_or_clear();
        } else if (along <= 0)
            | ((along > motion_squared) & !(center - motion).is_under(radius + 1))
        {
            // It is behind, or the motion ends short.
            return Sweep::Clear;
        }
        let crossing = Crossing::new(along, motion_squared, [reach_squared, aside_squared], false);
        let Some(crossing) = crossing.filter(|it| it.entering().is_in_time(counts_touch)) else {
            return Sweep::Clear;
        };

        let normal = quick_normal(&crossing, aside, motion)
            .unwrap_or_else(|| exact_normal(crossing, aside, motion));
        let moment = crossing.entering();
        let reached = motion.zip(normal.q30(), moment.travel());
        self.hit(moment.time(), normal, (reached, true), || {
            let (a, b) = (self.pair.a, self.pair.b);
            a.origin + reached + b.origin + normal.times(b.radius - a.radius)
        })
    }
}

/// From the centre to the line, and then back along it. With no radius, only back.
#[cfg_attr(feature = "std", cold)]
fn exact_normal(crossing: Crossing, aside: Steps3, motion: Steps3) -> Dir3 {
    let back = i128::from(crossing.half().max(aside.is_zero().into()));
    let to_line = -Wide3::from(aside * (1 << crossing.scale)).cross(motion);
    let ahead = Wide3::from(motion);
    let entry = |d: usize| to_line.0[d] - back * ahead.0[d];
    Wide3([entry(0), entry(1), entry(2)]).direction()
}

/// The same from the high words alone, if those leave no doubt.
#[inline(always)]
fn quick_normal(crossing: &Crossing, aside: Steps3, motion: Steps3) -> Option<Dir3> {
    let (back, aside) =
        (crossing.rough_half.cast_signed(), aside.map(|c| c << crossing.scale).to_array());
    let ahead = motion.map(|c| c << headroom(motion.taxicab())).to_array();
    let entry = |d: usize, next: usize, last: usize| {
        rough_product(aside[last], ahead[next])
            - rough_product(aside[next], ahead[last])
            - rough_product(back, ahead[d])
    };
    let rough = [entry(0, 1, 2), entry(1, 2, 0), entry(2, 0, 1)];
    let sizes = Steps3::from_array(sure_sizes(rough)?.map(|size| size.max(1)));
    Some(Wide3::from(sizes.zip(Steps3::from_array(rough), signed_like)).direction())
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(50_000))]

        #[test]
        fn a_quick_normal_is_the_exact_one(bits: [[i32; 3]; 2], shifts in [0..32_u32, 2..32]) {
            let [motion, center] =
                [0, 1].map(|i| Steps3::from_array(bits[i].map(|c| (c >> shifts[i]).into())));
            let (aside, motion_squared) = (motion.cross(center), motion.wide_dot(motion));
            let squares = [motion_squared * center.wide_dot(center), aside.wide_dot(aside)];
            let crossing = Crossing::new(0, motion_squared, squares.map(i128::cast_unsigned), false).unwrap();
            if let Some(quick) = quick_normal(&crossing, aside, motion) {
                prop_assert_eq!(quick, exact_normal(crossing, aside, motion));
            }
        }
    }
}
