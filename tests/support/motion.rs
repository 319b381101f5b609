//! The contract for moving shapes, checked against the oracle. Each check panics if it is broken.

use std::cmp::Ordering;

use fixcollide::{
    Frac, Hit, Motion, Shape, Sweep, Turn, Vec2, contact, ray, sweep_both, sweep_turning,
};

use super::contract::{Judge, assert_near, is_saturated};
use super::oracle::{self, Body, Point, add, dot, float, hull, length, point, sub};

#[expect(clippy::cast_possible_truncation, reason = "every value here is far inside the range")]
fn round(v: [f64; 2]) -> Point {
    v.map(|c| c.round() as i128)
}

fn share(v: Point, time: f64) -> Point {
    round(v.map(|c| float(c) * time))
}

/// A shape at a time within the tick, by way of floats: right to within a step.
fn posed<const N: usize>(shape: &Shape<N>, motion: Motion, time: f64) -> Body {
    let (body, origin) = (Body::of(shape), point(oracle::origin(shape)));
    let (sin, cos) = (motion.turn.to_radians_f64() * time).sin_cos();
    let turned = body.corners.iter().map(|&corner| {
        let [x, y] = sub(corner, origin).map(float);
        round([cos * x - sin * y, sin * x + cos * y])
    });
    Body { corners: hull(turned.collect()), ..body }
        .moved(add(origin, share(point(motion.by), time)))
}

impl<const N: usize> Judge<'_, N> {
    pub fn check_sweep(&self, [a_by, b_by]: [Vec2; 2]) {
        let outcome = sweep_both(self.a, a_by, self.b, b_by);
        let is_flat = self.meeting.radius == 0 && self.meeting.corners.len() < 3;
        let Some(hit) = self.check_line(outcome, [a_by, b_by], is_flat) else { return };
        if !is_saturated(hit.travel) {
            let stopped = self.meeting.moved(sub([0, 0], point(hit.travel)));
            assert!(stopped.depth() <= 0, "it overlaps after its travel");
            assert!(
                !is_flat || self.meeting.distance() == 0 || stopped.distance() > 0,
                "it does not stop short"
            );
        }
    }

    /// Shape `a` must be a point.
    pub fn check_ray(&self, by: Vec2) {
        self.check_line(ray(oracle::origin(self.a), by, self.b), [by, Vec2::ZERO], true);
    }

    fn check_line(&self, outcome: Sweep, moves: [Vec2; 2], counts_touch: bool) -> Option<Hit> {
        let motion = sub(point(moves[0]), point(moves[1]));
        if self.check_start(outcome) {
            return None;
        }
        let side = self.meeting.side(motion, counts_touch);
        let must_hit = side == Ordering::Less || (counts_touch && side == Ordering::Equal);
        assert_eq!(matches!(outcome, Sweep::Hit(_)), must_hit, "{outcome:?}");
        let hit = outcome.hit()?;

        let tolerance = self.tolerance + length(motion) / 2_f64.powi(26);
        self.check_hit(&hit, moves.map(|by| Motion { by, turn: Turn::ZERO }), 0.0, tolerance);
        assert!(
            float(dot(hit.normal.to_bits().map(i128::from), motion)) / 2_f64.powi(30) <= tolerance
        );
        if !is_saturated(hit.travel) {
            let expected = share(motion, hit.time.to_f64());
            assert_near(
                length(sub(point(hit.travel), expected)),
                0.0,
                tolerance,
                "the travel's error",
            );
        }
        Some(hit)
    }

    pub fn check_turning(&self, motions: [Motion; 2]) {
        let outcome = sweep_turning(self.a, motions[0], self.b, motions[1]);
        if self.check_start(outcome) {
            return;
        }
        let swing =
            |shape, motion: Motion| oracle::size(shape) * motion.turn.to_radians_f64().abs();
        let speed = length(sub(point(motions[0].by), point(motions[1].by)))
            + swing(self.a, motions[0])
            + swing(self.b, motions[1]);
        let tolerance = self.tolerance + 4.0 + speed / 2_f64.powi(26);
        match outcome {
            Sweep::Hit(hit) => self.check_hit(&hit, motions, 64.0, tolerance),
            _ => self.check_clear_until(
                outcome.hit().map_or(Frac::ONE, |hit| hit.time),
                motions,
                tolerance,
            ),
        }
    }

    /// Returns whether they overlap at the start.
    fn check_start(&self, outcome: Sweep) -> bool {
        let start = contact(self.a, self.b).map(|hit| (Frac::ZERO, hit.normal, hit.push));
        let Sweep::Overlapping(hit) = outcome else {
            assert!(self.meeting.depth() <= 0, "the overlap at the start was missed");
            return false;
        };
        assert_eq!(Some((hit.time, hit.normal, hit.travel)), start);
        true
    }

    fn at(&self, motions: [Motion; 2], time: f64) -> [Body; 2] {
        [posed(self.a, motions[0], time), posed(self.b, motions[1], time)]
    }

    fn check_clear_until(&self, end: Frac, motions: [Motion; 2], tolerance: f64) {
        for sample in 0..=24 {
            let time = end.to_f64() * f64::from(sample) / 24.0;
            let [a, b] = self.at(motions, time);
            let gap = a.meeting(&b).gap_to([0, 0]);
            assert!(gap >= -tolerance, "they overlap by {} at time {time}", -gap);
        }
    }

    fn check_hit(&self, hit: &Hit, motions: [Motion; 2], skin: f64, tolerance: f64) {
        assert!(Frac::ZERO <= hit.time && hit.time <= Frac::ONE);
        self.check_clear_until(hit.time, motions, tolerance);
        let [a, b] = self.at(motions, hit.time.to_f64());
        let meeting = a.meeting(&b);
        assert!(meeting.gap_to([0, 0]) <= skin + tolerance, "it stopped short");

        let normal = hit.normal.to_bits().map(i128::from);
        let reach = meeting.corners.iter().map(|&corner| dot(corner, normal)).max().unwrap();
        assert!(
            float((reach >> 30) + meeting.radius) <= tolerance,
            "the normal does not part them"
        );
        for body in [a, b].iter().filter(|_| !is_saturated(hit.point)) {
            assert!(
                body.gap_to(point(hit.point)) <= skin + 2.0 * tolerance,
                "the point is off a shape"
            );
        }
    }
}
