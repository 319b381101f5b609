//! Linear sweeps and rays.

use core::cmp::Ordering;

use super::entry::{self, Chord, Entry};
use super::moment::Moment;
use super::{Hit, Sweep, point_at, slabs};
use crate::IS_BARE_METAL;
use crate::math::round::saturate_wide;
use crate::math::{Dir2, Fx, Steps, Vec2};
use crate::query::ClosestPoints;
use crate::query::face::Face;
use crate::query::features::Features;
use crate::query::rounding::Spot;
use crate::query::search::Pair;
use crate::query::upright::Upright;
use crate::shape::{Core, View};

/// As [`cast`], by the fastest way that suits the shapes.
#[inline(always)]
pub fn cast_shapes(a: View<'_>, b: View<'_>, moves: [Vec2; 2], is_ray: bool) -> Sweep {
    let motion = Steps::between(moves[1], moves[0]);
    // On a microcontroller, comparing bounds costs less than a few of the products that it may save.
    if IS_BARE_METAL && motion.is_position() && !a.bounds().swept(motion.narrow()).meets(b.bounds())
    {
        return Sweep::Clear;
    }
    match slabs::entry(a, b, motion) {
        Some(Entry::Behind) => Sweep::Clear,
        Some(Entry::Inside) if let Some(upright) = Upright::pair(a, b) => {
            Sweep::of_contact(upright.contact())
        }
        Some(Entry::Face(face)) => {
            Cast { pair: &Pair::new(a, b, &mut Default::default()), moves, motion, is_ray }
                .by_face(face, false)
        }
        _ => cast(&Pair::new(a, b, &mut Default::default()), moves, is_ray),
    }
}

/// Sweeps a pair whose shapes move by `moves`, as `[a, b]`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn cast(pair: &Pair<'_>, moves: [Vec2; 2], is_ray: bool) -> Sweep {
    let motion = Steps::between(moves[1], moves[0]);
    // Most pairs are settled by the one axis that lies across the motion.
    let across = shadow(&pair.b, motion);
    let own = shadow(&pair.a, motion);
    let offset = motion.wide_cross(Steps::between(pair.a.origin, pair.b.origin));
    let right = saturate_wide(offset + i128::from(across[0] - own[1]));
    let left = saturate_wide(offset + i128::from(across[1] - own[0]));
    let gap = right.max(-left);
    let passing = match u64::try_from(gap) {
        Ok(gap) => u128::from(gap)
            .pow(2)
            .cmp(&entry::reach_squared(motion.wide_dot(motion), pair.radius().steps())),
        Err(_) => Ordering::Less,
    };
    if passing.is_gt() {
        return Sweep::Clear;
    }
    if passing.is_lt() && pair.a.count + pair.b.count == 2 {
        // Two circles. Where their types are known, none of the rest is compiled.
        return Cast { pair, moves, motion, is_ray }
            .by_corners([pair.a.world(0), pair.b.world(0)], false);
    }
    Cast { pair: &{ *pair }, moves, motion, is_ray }
        .follow(passing.is_eq().then_some([right, left]))
}

/// How far to the left of a line through its origin a core starts and ends, times the motion's
/// length: at most 2^32.5 times 2^29.
#[inline(always)]
fn shadow(core: &Core<'_>, motion: Steps) -> [i64; 2] {
    let widen = |[least, most]: [i64; 2], &corner| {
        let aside = motion.cross(Steps::of(corner));
        [least.min(aside), most.max(aside)]
    };
    core.corners().iter().fold([i64::MAX, i64::MIN], widen)
}

struct Cast<'a> {
    pair: &'a Pair<'a>,
    moves: [Vec2; 2],
    /// Of `a`, relative to `b`.
    motion: Steps,
    is_ray: bool,
}

impl Cast<'_> {
    /// Follows a line that meets the difference. If it only grazes it, `grazing` has how far to
    /// the left of the line the cores' difference starts and ends.
    #[inline(never)]
    fn follow(&self, grazing: Option<[i64; 2]>) -> Sweep {
        let Self { pair, motion, .. } = *self;
        let (radius, is_flat) = (pair.radius().steps(), self.is_flat());
        // Touching counts for a ray, and for a pair that could never overlap.
        let counts_touch = self.is_ray || is_flat;
        if motion.is_zero() {
            return self.at_rest(counts_touch);
        }
        if let Some(sides) = grazing
            && let Some(settled) = self.graze(sides, counts_touch)
        {
            return settled;
        }

        let entry = match (radius, grazing) {
            (0, Some([0, 0])) => Entry::Corners(entry::leading_corners(pair, motion)),
            (0, _) => entry::of_cores(pair, motion),
            _ => entry::of_rounded(pair, motion),
        };
        match entry {
            Entry::Behind => Sweep::Clear,
            Entry::Inside => Sweep::overlapping_or_clear(*pair),
            Entry::Face(face) => self.by_face(face, is_flat),
            Entry::Corners(corners) => self.by_corners(corners, is_flat),
        }
    }

    /// The answer, unless the line enters within the tick.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn outside_the_tick(&self, moment: Moment, is_flat: bool) -> Option<Sweep> {
        if moment.cmp_start().is_lt() {
            return Some(Sweep::overlapping_or_clear(*self.pair));
        }
        (!moment.is_in_time(self.is_ray || is_flat)).then_some(Sweep::Clear)
    }

    /// Whether the difference is a point or a segment, with no radius.
    #[inline(always)]
    fn is_flat(&self) -> bool {
        let Pair { a, b } = self.pair;
        a.count.max(b.count) <= 2
            && self.pair.radius() == Fx::ZERO
            && a.edge(0).cross(b.edge(0)) == 0
    }

    #[cold]
    fn at_rest(&self, counts_touch: bool) -> Sweep {
        match Sweep::overlapping_or_clear(*self.pair) {
            Sweep::Clear if counts_touch => self.touching(),
            outcome => outcome,
        }
    }

    /// A hit at time 0 if the shapes touch.
    fn touching(&self) -> Sweep {
        Sweep::of_touch(self.pair.solve::<ClosestPoints>())
    }

    /// The answer for a line that only grazes, unless the grazed stretch is still wholly ahead.
    #[cold]
    fn graze(&self, [right, left]: [i64; 2], counts_touch: bool) -> Option<Sweep> {
        if !counts_touch {
            return Some(Sweep::Clear);
        }
        let (Pair { a, b }, motion) = (self.pair, self.motion);
        let toward_line = if right >= -left { -1 } else { 1 };
        let end = |ahead: i64| {
            let furthest = |core: &Core<'_>, sign: i64| {
                let reach = |&i: &usize| {
                    let corner = Steps::of(core.corner(i)) * sign;
                    (toward_line * motion.cross(corner), ahead * motion.dot(corner))
                };
                core.world((0..core.count).max_by_key(reach).unwrap_or(0))
            };
            motion.wide_dot(furthest(b, 1) - furthest(a, -1))
        };
        if end(1) <= 0 { Some(Sweep::Clear) } else { (end(-1) <= 0).then(|| self.touching()) }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn by_face(&self, face: Face, is_flat: bool) -> Sweep {
        let moment = entry::across(&face, self.motion, self.pair.radius().steps());
        if let Some(settled) = self.outside_the_tick(moment, is_flat) {
            return settled;
        }
        let outward = face.normal();
        let mut travel = self.motion.zip(outward, moment.travel());
        let spot = if face.is_tied {
            Spot::middle(Features::along(self.pair, face).with_a_moved(travel).stretch())
        } else {
            Spot::opposite(&face, self.pair.start_and_deepest(&face)[1])
        };
        if is_flat && outward.wide_dot(travel) == i128::from(face.depth.overlap) {
            travel += outward.signum();
        }
        self.hit(moment, face.unit_normal(face.depth.length()), spot, travel)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn by_corners(&self, [on_a, on_b]: [Steps; 2], is_flat: bool) -> Sweep {
        let Some(chord) = Chord::new(on_b - on_a, self.motion, self.pair.radius().steps()) else {
            return Sweep::Clear;
        };
        let moment = chord.crossing.entering();
        if let Some(settled) = self.outside_the_tick(moment, is_flat) {
            return settled;
        }
        let (normal, outward) = chord.normal();
        let short = if is_flat { outward } else { Steps::default() };
        self.hit(
            moment,
            normal,
            Spot::between(on_a, on_b),
            self.motion.zip(outward, moment.travel()) + short,
        )
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn hit(&self, moment: Moment, normal: Dir2, spot: Spot, travel: Steps) -> Sweep {
        let time = moment.time();
        let point = point_at(self.pair, self.moves, time, (normal, 0), spot);
        Sweep::Hit(Hit { time, normal, point, travel: travel.saturate() })
    }
}
