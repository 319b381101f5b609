//! Conservative advancement: from a time at which the shapes are apart, step as far as is sure to
//! keep them so, until they are within the skin and closing.
//!
//! The usual first-order step takes thousands of rounds on a grazing or spinning body. This one is
//! of second order. Let the separating plane turn with one body, `o`. A corner of the other, at a
//! gap `g` that changes at rate `v`, has an acceleration across the plane of at most
//!
//! ```text
//! K = (ωa - ωb)² R + 2 |ωo| |m| + ωo² D
//! ```
//!
//! where `R` is the corner's distance from its own origin, `m` the relative motion, and `D` the
//! greatest offset between the origins. So it takes at least `2d / (sqrt(v² + 2Kd) - v)` to use up
//! a part `d` of its gap. The step is the least of that over the corners, for the better `o`.

use core::hint::select_unpredictable;
use core::num::NonZeroU64;

use super::entry::Chord;
use super::{Hit, Motion, Sweep, line, point_at};
use crate::math::round::{narrow, narrow_wide, nearest, nearest_wide};
use crate::math::{Angle, Dir2, Frac, Fx, Root, Rot2, Steps, Turn, Vec2, root_above};
use crate::query::face::{Face, Side};
use crate::query::features::Features;
use crate::query::rounding::{Bodies, Spot};
use crate::query::search::{Pair, Query};
use crate::shape::{Core, MAX_CORNERS, Spinner};

const MOST_ITERATIONS: u32 = 64;
/// How many iterations try only one of the two planes.
const HASTY_ITERATIONS: u32 = 5;
/// A gap of this many steps is within 1/1024 unit, whatever the rounding of corners.
const SKIN: i64 = 60;
/// One step can take a corner this far through a surface, with the rounding of corners.
const HAIR: i64 = 6;
/// Keeps `K` within 55 bits.
const MOST_TURN: Turn = Turn::from_bits(256 << 32);
const TICK: i64 = 1 << 30;

pub fn sweep(pair: &Pair<'_>, motions: [Motion; 2]) -> Sweep {
    counted_sweep(pair, motions, |_, _| {}).0
}

/// Also returns how many iterations it took, and tells `visit` each time that it reaches and the
/// gap then.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn counted_sweep(
    pair: &Pair<'_>,
    motions: [Motion; 2],
    visit: impl FnMut(Frac, Fx),
) -> (Sweep, u32) {
    #[inline(never)]
    fn with_room<const N: usize>(
        advance: &Advance<'_>,
        visit: impl FnMut(Frac, Fx),
    ) -> (Sweep, u32) {
        let [for_a, for_b] = &mut [[Vec2::ZERO; N]; 2];
        advance.run(Spinner::new(advance.pair.a, for_a), Spinner::new(advance.pair.b, for_b), visit)
    }
    let (a, b) = (Body::new(&pair.a, motions[0].turn), Body::new(&pair.b, motions[1].turn));
    let moves = [motions[0].by, motions[1].by];
    if a.turn == Turn::ZERO && b.turn == Turn::ZERO {
        return (line::cast(pair, moves, false), 0);
    }
    match Advance::new(pair, moves, [a, b]) {
        None => (Sweep::Clear, 0),
        // Small shapes keep the stack small.
        Some(advance) if pair.a.count.max(pair.b.count) <= 8 => with_room::<16>(&advance, visit),
        Some(advance) => with_room::<{ 2 * MAX_CORNERS }>(&advance, visit),
    }
}

#[derive(Clone, Copy)]
struct Body {
    turn: Turn,
    /// In radians a tick, as Q32.
    spin: i64,
    /// Of the core, from its origin.
    reach: i64,
}

impl Body {
    #[inline(always)]
    fn new(core: &Core<'_>, turn: Turn) -> Self {
        const TAU_Q60: i128 = fixed::types::I4F60::TAU.to_bits() as i128;
        let squares = core.corners().iter().map(|corner| corner.length_squared().to_bits());
        let reach = Root::of(squares.fold(0, i64::max).cast_unsigned()).ceil();
        let turn = if reach == 0 { Turn::ZERO } else { turn };
        let spin =
            nearest_wide(i128::from(turn.min(MOST_TURN).max(-MOST_TURN).to_bits()) * TAU_Q60, 60);
        Self { turn, spin, reach }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn rotation(&self, time: Frac) -> Rot2 {
        if self.turn == Turn::ZERO {
            Rot2::IDENTITY
        } else {
            Rot2::from_angle(Angle::ZERO + self.turn * time)
        }
    }
}

/// A Q32 number times an integer.
#[inline(always)]
fn times_q32(q32: i64, n: i64) -> i64 {
    nearest_wide(i128::from(q32) * i128::from(n), 32)
}

struct Advance<'a> {
    pair: &'a Pair<'a>,
    moves: [Vec2; 2],
    bodies: [Body; 2],
    /// Of `a`, relative to `b`.
    motion: Steps,
    /// The times, as Q30, between which the circles around the shapes meet.
    window: [i64; 2],
    /// `2 |ωo| |m| + ωo² D` for each `o`.
    swing: [i64; 2],
}

impl<'a> Advance<'a> {
    /// `None` if the shapes never come within reach of each other.
    #[inline(always)]
    fn new(pair: &'a Pair<'a>, moves: [Vec2; 2], bodies: [Body; 2]) -> Option<Self> {
        let (motion, offset) =
            (Steps::between(moves[1], moves[0]), Steps::between(pair.a.origin, pair.b.origin));
        let reach = bodies[0].reach + bodies[1].reach + pair.radius().steps() + SKIN;
        let window = if motion.is_zero() {
            offset.is_under(reach).then_some([0, TICK])?
        } else {
            let chord = Chord::new(offset, motion, reach)?.crossing;
            let (entering, leaving) = (chord.entering(), chord.leaving());
            (entering.cmp_end().is_le() && leaving.cmp_start().is_ge()).then_some(())?;
            [entering.time().to_bits().into(), TICK.min(i64::from(leaving.time().to_bits()) + 1)]
        };
        // Rounding the window outward adds up to 8 steps of motion.
        let furthest = (reach + 8).min(offset.taxicab() + motion.taxicab());
        let swing = bodies.map(|Body { spin, .. }| {
            times_q32(spin.abs(), 2 * motion.taxicab() + times_q32(spin.abs(), furthest) + 1)
        });
        Some(Self { pair, moves, bodies, motion, window, swing })
    }

    #[inline(never)]
    fn run(
        &self,
        mut a: Spinner<'_>,
        mut b: Spinner<'_>,
        mut visit: impl FnMut(Frac, Fx),
    ) -> (Sweep, u32) {
        let is_too_fast = self.bodies.iter().any(|body| body.turn.abs() > MOST_TURN);
        let (mut now, mut iterations) = (self.window[0], 0);
        let (mut brush, mut is_over) = (None::<Hit>, false);
        // Each round either returns or counts toward `MOST_ITERATIONS`.
        loop {
            iterations += 1;
            let time = Frac::from_bits(narrow(now));
            let travel = self.motion.share(time);
            let offset = (Steps::between(self.pair.b.origin, self.pair.a.origin) + travel).narrow();
            let [a_turn, b_turn] = [self.bodies[0].rotation(time), self.bodies[1].rotation(time)];
            let posed = Pair { a: a.at(offset, a_turn), b: b.at(Vec2::ZERO, b_turn) };
            let nearest = posed.solve::<Nearest>();
            if now == 0 && nearest.gap < 0 {
                return (Sweep::overlapping_or_clear(*self.pair), iterations);
            }

            // A thin shape can be crossed without ever overlapping. Then the normal turns round.
            let is_brushing = nearest.gap + self.pair.radius().steps() <= HAIR;
            if let Some(before) = brush
                && is_brushing
                && before.normal.q30().dot(nearest.normal.q30()) < 0
            {
                return (Sweep::Hit(before), iterations);
            }
            visit(time, Fx::saturating(nearest.gap));
            if is_over {
                return (Sweep::Clear, iterations);
            }

            let left = self.window[1] - now;
            let plane = |owner| self.plane(&posed, &nearest, owner);
            let is_hit =
                nearest.gap <= SKIN && plane(Side::A).is_closing() && plane(Side::B).is_closing();
            let length = match nearest.owner {
                _ if is_hit || is_too_fast => 0,
                // The plane of the nearest face is nearly always the better one.
                Some(owner) if iterations <= HASTY_ITERATIONS => plane(owner).safe_time(left),
                _ => plane(Side::A).safe_time(left).max(plane(Side::B).safe_time(left)),
            };
            is_over = length > left;
            if is_over && !is_brushing {
                return (Sweep::Clear, iterations);
            }
            let hit = || self.hit(nearest, offset, time, travel);
            if is_hit && !is_too_fast {
                return (Sweep::Hit(hit()), iterations);
            } else if is_too_fast || iterations == MOST_ITERATIONS {
                return (Sweep::Undecided(hit()), iterations);
            }
            brush = is_brushing.then(hit);
            now += length.min(left);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn hit(
        &self,
        Nearest { normal, gap, spot, .. }: Nearest,
        offset: Vec2,
        time: Frac,
        travel: Steps,
    ) -> Hit {
        // The spot is where the corners are with `b` at (0, 0). Put each back at its body's start.
        let to_a = Steps::between(offset, self.pair.a.origin) * spot.from_a;
        let sum = spot.sum + to_a + Steps::of(self.pair.b.origin) * (4 - spot.from_a);
        let point = point_at(self.pair, self.moves, time, (normal, gap), Spot { sum, ..spot });
        Hit { time, normal, point, travel: travel.saturate() }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn plane<'b>(&self, posed: &Pair<'b>, nearest: &Nearest, owner: Side) -> Plane<'b> {
        let [own, other] = owner.order([&self.bodies[0], &self.bodies[1]]);
        let corners = owner.pick(&posed.b, &posed.a).corners();
        // Turning the normal, the offset and the motion all round changes neither product.
        let normal = nearest.normal.q30();
        let sideways = nearest_q30(normal.cross(Steps::of(posed.a.origin)));
        let drift = nearest_q30(normal.dot(self.motion)) + times_q32(own.spin, sideways);

        let (normal, spin) = (normal.negated_if(owner == Side::A), other.spin - own.spin);
        // Of two corners that are as low, the one that is falling counts.
        let key = |corner: Steps| (normal.dot(corner), corner.cross(normal) * spin.signum());
        let lower = |p: Steps, q: Steps| select_unpredictable(key(q) < key(p), q, p);
        let lowest = corners.iter().copied().map(Steps::of).reduce(lower).unwrap_or_default();
        let swing = owner.pick(self.swing[0], self.swing[1]);
        Plane { corners, lowest, normal, gap: nearest.gap, drift, spin, swing, reach: other.reach }
    }
}

#[inline(always)]
fn nearest_q30(v: i64) -> i64 {
    nearest(v, 30)
}

/// The separating plane, turning with one body, and the other body's corners above it.
struct Plane<'a> {
    corners: &'a [Vec2],
    lowest: Steps,
    /// As Q30, toward the corners.
    normal: Steps,
    /// Of the lowest corner.
    gap: i64,
    /// How fast the other body's origin rises.
    drift: i64,
    /// Of the other body, relative to the plane.
    spin: i64,
    swing: i64,
    reach: i64,
}

impl Plane<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn flight(&self, corner: Steps) -> Flight {
        let spin_squared = times_q32(self.spin, self.spin) + 1;
        Flight {
            gap: self.gap + (self.normal.dot(corner - self.lowest) >> 30),
            rate: self.drift + times_q32(self.spin, nearest_q30(corner.cross(self.normal))),
            bound: self.swing + times_q32(spin_squared, self.reach.min(corner.taxicab())) + 1,
        }
    }

    #[inline(always)]
    fn flights(&self) -> impl Iterator<Item = Flight> {
        self.corners.iter().map(|&corner| self.flight(Steps::of(corner)))
    }

    /// Whether some corner is within the skin and falling.
    #[inline(always)]
    fn is_closing(&self) -> bool {
        self.flights().fold(false, |any, flight| any | ((flight.gap <= SKIN) & (flight.rate < 0)))
    }

    /// As Q30. Any time over `left` is as good as another.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn safe_time(&self, left: i64) -> i64 {
        // Only corners that would not last as long as the lowest need a root. Testing them all
        // against that one time keeps the result free of their order.
        let first = self.flight(self.lowest).safe_time().min(left + 1);
        self.flights()
            .filter(|flight| !flight.lasts(first))
            .map(Flight::safe_time)
            .fold(first, i64::min)
    }
}

/// A corner's gap from the plane, how fast that grows, and `K`: in steps and ticks.
#[derive(Clone, Copy)]
struct Flight {
    gap: i64,
    rate: i64,
    bound: i64,
}

impl Flight {
    /// How much of the gap one step may use. It aims for the middle of the skin; a corner that is
    /// already nearer gets at least a step, or it could never get away.
    #[inline(always)]
    fn allowance(self) -> i64 {
        (self.gap - SKIN / 2).max(self.gap / 2).max(1)
    }

    #[inline(always)]
    fn lasts(self, time: i64) -> bool {
        let times = |n: i64| narrow_wide((i128::from(n) * i128::from(time)) >> 30);
        self.allowance() + times(self.rate - times(self.bound / 2 + 1) - 1) >= 0
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn safe_time(self) -> i64 {
        let (allowance, rate) = (self.allowance(), i128::from(self.rate));
        let square = rate * rate + 2 * i128::from(self.bound) * i128::from(allowance);
        let root = root_above(square.unsigned_abs());
        // An allowance is under 2^32.
        NonZeroU64::new((root - self.rate).unsigned_abs())
            .map_or(0, |speed| ((allowance.unsigned_abs() << 31) / speed).cast_signed())
    }
}

/// The separating direction of two shapes, whether or not they overlap.
#[derive(Clone, Copy)]
struct Nearest {
    normal: Dir2,
    /// Rounded down, and negative if they overlap.
    gap: i64,
    spot: Spot,
    /// Whose face it is, if it is just one shape's.
    owner: Option<Side>,
}

impl Nearest {
    #[inline(always)]
    fn across(pair: &Pair<'_>, face: &Face, spot: Spot) -> Self {
        let (normal, depth) = face.measure();
        Self {
            normal,
            gap: -depth - pair.radius().steps(),
            spot,
            owner: (!face.is_tied).then_some(face.owner),
        }
    }
}

impl Query for Nearest {
    type Answer = Self;
    const IF_APART: Option<Self> = None;
    const IF_OVERLAPPING: Option<Self> = None;

    #[inline(always)]
    fn corner_to_corner(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> Self {
        let apart = on_a - on_b;
        let gap = Root::of(apart.dot(apart).cast_unsigned()).floor() - bodies.radius();
        Self { normal: apart.direction(), gap, spot: Spot::between(on_a, on_b), owner: None }
    }

    #[inline(always)]
    fn corner_to_face(pair: &Pair<'_>, face: &Face, corner: Steps) -> Self {
        Self::across(pair, face, Spot::opposite(face, corner))
    }

    fn aligned(pair: &Pair<'_>, features: &Features) -> Self {
        Self::across(pair, &features.face, Spot::middle(features.stretch()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::{TestRunner, contextualize_config};

    use super::*;
    use crate::arbitrary::{any_turning_pair, seeded};
    use crate::{Convex, sweep_turning, trace_turning};

    /// With `--nocapture` it prints the figures that docs/sweeps.md gives.
    #[test]
    fn advancement_is_seldom_undecided() {
        let mut runner = TestRunner::new(contextualize_config(seeded(20_000)));
        let (mut advanced, mut total, mut most, mut undecided) = (0_u32, 0, 0, 0);
        let (cases, strategy) = (runner.config().cases, any_turning_pair());
        for _ in 0..cases {
            let ((a, b), motions) = strategy.new_tree(&mut runner).unwrap().current();
            let mut spares = Default::default();
            match counted_sweep(&Pair::new(a.view(), b.view(), &mut spares), motions, |_, _| {}) {
                (Sweep::Undecided(_), _) => undecided += 1,
                (Sweep::Overlapping(_), _) | (_, 0) => {}
                (_, rounds) => {
                    (advanced, total, most) = (advanced + 1, total + rounds, most.max(rounds));
                }
            }
        }
        let mean = f64::from(total) / f64::from(advanced);
        std::println!(
            "{cases} cases, {advanced} advanced, {undecided} undecided; mean {mean:.1}, most {most}"
        );
        assert!(advanced > cases / 10 && undecided * 1000 <= advanced);
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn a_trace_ends_where_the_sweep_does(((a, b), [of_a, of_b]) in any_turning_pair()) {
            let mut trace = std::vec::Vec::new();
            let outcome = trace_turning(&a, of_a, &b, of_b, |time, gap| trace.push((time, gap)));
            prop_assert_eq!(outcome, sweep_turning(&a, of_a, &b, of_b));
            prop_assert!(trace.is_sorted_by_key(|&(time, _)| time));
            match (outcome, trace.last()) {
                (Sweep::Hit(hit), Some(&(time, gap))) => {
                    prop_assert_eq!(time, hit.time);
                    prop_assert!(gap.steps() <= SKIN);
                }
                (Sweep::Hit(_), None) => {
                    prop_assert_eq!(outcome, crate::sweep_both(&a, of_a.by, &b, of_b.by));
                }
                (Sweep::Undecided(hit), last) => prop_assert_eq!(last.map(|last| last.0), Some(hit.time)),
                (Sweep::Overlapping(_), last) => prop_assert_eq!(last, None),
                (Sweep::Clear, _) => {}
            }
        }
    }
}
