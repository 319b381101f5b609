//! A sphere or a point against another.

use super::Cast;
use crate::math::round::saturate_wide;
use crate::math::{Steps3, Vec3, Wide3};
use crate::query::Sweep;
use crate::query::motion::moment::Crossing;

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
        } else if along <= 0 {
            return Sweep::Clear;
        }
        let crossing = Crossing::new(along, motion_squared, [reach_squared, aside_squared]);
        let Some(crossing) = crossing.filter(|it| it.entering().is_in_time(counts_touch)) else {
            return Sweep::Clear;
        };

        // From the centre to the line, and then back along it. With no radius, only back.
        let back = i128::from(crossing.half.max(aside.is_zero().into()));
        let to_line = -Wide3::from(aside * (1 << crossing.scale)).cross(motion);
        let ahead = Wide3::from(motion);
        let entry = |d: usize| to_line.0[d] - back * ahead.0[d];
        let normal = Wide3([entry(0), entry(1), entry(2)]).direction();

        let moment = crossing.entering();
        let reached = motion.zip(normal.q30(), moment.travel());
        self.hit(moment.time(), normal, (reached, true), || {
            let (a, b) = (self.pair.a, self.pair.b);
            a.origin + reached + b.origin + normal.times(b.radius - a.radius)
        })
    }
}
