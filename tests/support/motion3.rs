//! The contract for moving solids, checked against the oracle. Each check panics if it is broken.

use fixcollide::dim3::Vec3;
use fixcollide::{Frac, Hit, Sweep, contact, ray, sweep, sweep_both};

use super::contract::assert_near;
use super::contract3::{Judge, is_plain, is_saturated, way};
use super::oracle::float;
use super::oracle3::{Body, Pair, Point, WayOut, dot, length, neg, origin, point, sub};

fn share(v: Point, time: Frac) -> Point {
    v.map(|c| (c * i128::from(time.to_bits()) + (1 << 29)) >> 30)
}

impl<const N: usize> Judge<'_, N> {
    pub fn check_sweep(&self, [a_by, b_by]: [Vec3; 2]) {
        let (outcome, is_flat) = (sweep_both(self.a, a_by, self.b, b_by), self.pair().is_flat());
        let hit = self.check_line(outcome, [a_by, b_by], is_flat);
        let Some(hit) = hit.filter(|hit| !is_saturated(hit.travel)) else { return };
        let stopped = self.out_after(point(hit.travel));
        assert!(stopped.depth <= 0, "it overlaps after its travel");
        if is_flat {
            assert!(self.out.distance == 0 || stopped.distance > 0, "it does not stop short");
        } else if self.bodies.iter().any(|body| body.corners.len() > 1) {
            self.check_slide(&hit, a_by - b_by);
        }
    }

    fn check_slide(&self, hit: &Hit<Vec3>, by: Vec3) {
        let (stopped, slid) = (self.a.moved(hit.travel), by.slide(hit.normal));
        let is_exact =
            Body::of(&stopped).corners == self.bodies[0].moved(point(hit.travel)).corners;
        if is_exact && !is_saturated(slid) {
            assert_eq!(sweep(&stopped, slid, self.b), Sweep::Clear, "it cannot slide on");
        }
    }

    /// Shape `a` must be a point.
    pub fn check_ray(&self, by: Vec3) {
        self.check_line(ray(origin(self.a), by, self.b), [by, Vec3::ZERO], true);
    }

    fn out_along(&self, motion: Point) -> WayOut {
        Pair(&self.bodies[0].swept(motion), &self.bodies[1]).way_out()
    }

    fn check_line(
        &self,
        outcome: Sweep<Vec3>,
        moves: [Vec3; 2],
        counts_touch: bool,
    ) -> Option<Hit<Vec3>> {
        if let Sweep::Overlapping(hit) = outcome {
            let start = contact(self.a, self.b).map(|hit| (Frac::ZERO, hit.normal, hit.push));
            assert_eq!(Some((hit.time, hit.normal, hit.travel)), start);
        }
        assert_eq!(matches!(outcome, Sweep::Overlapping(_)), self.out.depth > 0, "{outcome:?}");
        if self.out.depth > 0 {
            return None;
        }
        let motion = sub(point(moves[0]), point(moves[1]));
        let must_hit = match (counts_touch, self.out.distance) {
            (false, _) => self.out_along(motion).depth > 0,
            (true, 0) => !self.pair().parts_at_once(motion),
            (true, _) => self.out_along(motion).distance <= 0,
        };
        let Sweep::Hit(hit) = outcome else {
            assert!(!must_hit && outcome == Sweep::Clear, "a hit was missed");
            return None;
        };
        let leaves_by_a_graze = || {
            (counts_touch && self.out.distance == 0 && hit.time == Frac::ZERO)
                && !(is_plain(self.a) && is_plain(self.b))
                && (self.pair().is_flat() || self.out_along(neg(motion)).depth <= 0)
        };
        assert!(must_hit || leaves_by_a_graze(), "nothing is in the way of {hit:?}");
        self.check_hit(&hit, moves, motion);
        Some(hit)
    }

    fn check_hit(&self, hit: &Hit<Vec3>, moves: [Vec3; 2], motion: Point) {
        assert!(Frac::ZERO <= hit.time && hit.time <= Frac::ONE);
        let tolerance = self.tolerance + length(motion) / 2_f64.powi(26);
        let (travel, normal) = (share(motion, hit.time), way(hit.normal));
        assert!(float(self.out_along(travel).depth) <= tolerance, "it went too far");
        assert!(float(dot(normal, motion) >> 30) <= tolerance, "it hit while leaving");
        if !is_saturated(hit.travel) {
            assert_near(
                length(sub(point(hit.travel), travel)),
                0.0,
                tolerance,
                "the travel's error",
            );
        }

        let [a, b] = [0, 1].map(|i| self.bodies[i].moved(share(point(moves[i]), hit.time)));
        assert_near(Pair(&a, &b).gap(), 0.0, tolerance, "the gap at the hit");
        assert_near(Pair(&a, &b).depths(&[normal])[0], 0.0, tolerance, "the gap along the normal");
        for body in [a, b].iter().filter(|_| !is_saturated(hit.point)) {
            assert_near(body.gap_to(point(hit.point)), 0.0, tolerance, "the point's gap");
        }
    }
}
