//! Closing in on a surface that the line is known to meet, where that is rounded or only grazed.
//!
//! No point of the path is inside before it crosses the plane that parts the shapes now. Moving up
//! to that plane is Newton's method on the distance, which is convex, so it never goes too far.

use super::Cast;
use crate::dim3::query::answers::Parting;
use crate::dim3::query::gap::Gap;
use crate::dim3::query::pair::Pair;
use crate::dim3::shape::Core;
use crate::math::{Dir3, Frac, Steps3, Vec3, Wide3};
use crate::query::motion::moment::Moment;
use crate::query::{ClosestPoints, Sweep};

/// A graze is the slowest, and even that quarters the gap in each round.
const ROUNDS: u32 = 32;

/// A gain that is not worth a round: half a step, times 2^30.
const SETTLED: i128 = 1 << 29;

impl Cast<'_> {
    /// A line that only `is_grazing` hits where it touches.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn advance(&self, is_grazing: bool) -> Sweep<Vec3> {
        let motion = self.motion;
        let Some(start) = self.parting(Steps3::default()) else {
            return self.overlapping_or_clear();
        };
        let heading = |way: Wide3| way.sign_of_dot(motion);
        let touches = |gap: Gap| is_grazing && gap.cmp_to(0).is_eq();
        let way = start.direction();
        if touches(start) && heading(way).is_le() {
            return self.at_rest();
        } else if heading(way).is_ge() {
            return Sweep::Clear;
        }

        let mut normal = way.direction();
        let (mut time, mut travel, mut facing) = (Frac::ZERO, Steps3::default(), normal);
        for _ in 0..ROUNDS {
            let moment = self.reaching_plane(normal);
            let gain = moment.over - ((moment.under * i128::from(time.to_bits())) >> 30);
            if moment.under > 0 && moment.cmp_end().is_gt() {
                return Sweep::Clear;
            } else if moment.under <= 0 || gain <= SETTLED || moment.time() <= time {
                break;
            }
            (time, travel) = (moment.time(), motion.zip(normal.q30(), moment.travel()));
            let Some(gap) = self.parting(travel).filter(|&gap| !touches(gap)) else { break };
            let way = gap.direction();
            facing = way.direction();
            // Rounding may have carried it past a corner, but a hit's normal is against the motion.
            if heading(way).is_gt() {
                break;
            }
            normal = facing;
        }

        // The surface is reached within the tick unless the end is outside and still closing.
        if self.parting(motion).is_some_and(|end| !touches(end) && heading(end.direction()).is_lt())
        {
            return Sweep::Clear;
        }
        self.hit(time, normal, (travel, !self.is_ray), || self.touched(travel, facing))
    }

    /// Twice the place on `b` that `a` has come up to.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn touched(&self, travel: Steps3, normal: Dir3) -> Steps3 {
        let Pair { a, b } = self.pair.with_a_moved(travel);
        if a.is_point() {
            return a.origin * 2 - normal.times(2 * a.radius);
        } else if b.is_point() {
            return b.origin * 2 + normal.times(2 * b.radius);
        }
        // With `b` at zero, no place saturates.
        let near = Pair {
            a: Core { origin: a.origin - b.origin, ..a },
            b: Core { origin: Steps3::default(), ..b },
        };
        let nearest = near.solve::<ClosestPoints<Vec3>>();
        let sum = nearest.map(|it| Steps3::of(it.on_a) + Steps3::of(it.on_b));
        b.origin * 2 + sum.unwrap_or(near.b.twice_center())
    }

    #[inline(never)]
    fn parting(&self, travel: Steps3) -> Option<Gap> {
        self.pair.with_a_moved(travel).solve::<Parting>()
    }

    /// When the path crosses a plane with this normal that has the whole rounded difference behind
    /// it. The denominator is not positive if it never does.
    #[inline(always)]
    fn reaching_plane(&self, normal: Dir3) -> Moment {
        let normal = normal.q30();
        let longest = (1 << 30) + if normal.is_upright() { 0 } else { 4 };
        let core = normal.wide_dot(self.pair.furthest(normal.into()).at);
        let over = -core - i128::from(self.pair.radius() * longest);
        Moment { over, under: -normal.wide_dot(self.motion), is_exact: true }
    }
}
