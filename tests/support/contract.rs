//! The contract for two shapes, checked against the oracle. Each check panics if it is broken.

use fixcollide::{
    Dir2, Fx, Shape, Vec2, axes, closest_points, contact, distance, manifold, overlaps,
};

use super::oracle::{self, Body, Point, float, length, point, steps, sub};

pub fn assert_near(got: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((got - expected).abs() <= tolerance, "{what} is {got}, not {expected} ± {tolerance}");
}

pub fn assert_direction(got: Dir2, expected: Point) {
    for (got, component) in got.to_f64().into_iter().zip(expected) {
        assert_near(got, float(component) / length(expected), 2_f64.powi(-29), "the normal");
    }
}

pub fn is_saturated(v: Vec2) -> bool {
    v.x.abs() == Fx::MAX || v.y.abs() == Fx::MAX
}

/// Two shapes, and what the oracle makes of them.
pub struct Judge<'a, const N: usize> {
    pub a: &'a Shape<N>,
    pub b: &'a Shape<N>,
    pub bodies: [Body; 2],
    pub meeting: Body,
    /// In steps.
    pub tolerance: f64,
}

impl<'a, const N: usize> Judge<'a, N> {
    pub fn new(a: &'a Shape<N>, b: &'a Shape<N>) -> Self {
        let bodies = [Body::of(a), Body::of(b)];
        let tolerance = 4.0 + (oracle::size(a) + oracle::size(b)) / 2_f64.powi(26);
        Self { a, b, meeting: bodies[0].meeting(&bodies[1]), bodies, tolerance }
    }

    /// Every query on shapes at rest.
    pub fn check_all(&self) {
        let (depth, way_out) = (self.meeting.depth(), self.meeting.ways_out().0[0]);
        assert_eq!(overlaps(self.a, self.b), depth > 0);
        self.check_contact(depth, way_out);
        self.check_manifold();
        self.check_distance(depth, way_out);
        self.check_axes(depth);
    }

    fn check_contact(&self, depth: i128, way_out: Point) {
        let hit = contact(self.a, self.b);
        assert_eq!(hit.map(|hit| steps(hit.depth)), (depth > 0).then_some(depth));
        let Some(hit) = hit else { return };
        assert_direction(hit.normal, way_out);
        let push = point(hit.push);
        assert!(self.meeting.moved(sub([0, 0], push)).depth() <= 0, "it overlaps after the push");
        assert_near(length(push), float(depth), self.tolerance - 1.0, "the push's length");
        self.check_between(hit.point, hit.normal, hit.depth);
    }

    /// Half the depth along the normal, either way, is on one surface or the other.
    fn check_between(&self, middle: Vec2, normal: Dir2, depth: Fx) {
        let half = normal * (depth / 2);
        let ends = [sub(point(middle), point(half)), oracle::add(point(middle), point(half))];
        for (body, end) in self.bodies.iter().zip(ends).filter(|_| !is_saturated(middle)) {
            // Away from the deepest point, a rounded edge is not square to the normal.
            let slack = if Some(depth) == contact(self.a, self.b).map(|hit| hit.depth) {
                0
            } else {
                body.radius
            };
            let gap = body.gap_to(end);
            assert!(
                (-self.tolerance - float(slack)..=self.tolerance).contains(&gap),
                "a point is {gap} off"
            );
        }
    }

    fn check_manifold(&self) {
        let (manifold, hit) = (manifold(self.a, self.b), contact(self.a, self.b));
        assert_eq!(manifold.map(|m| (m.normal, m.first.depth)), hit.map(|c| (c.normal, c.depth)));
        let Some(manifold) = manifold else { return };
        for at in manifold.points() {
            assert!(Fx::ZERO < at.depth && at.depth <= manifold.first.depth);
            if at.depth == manifold.first.depth || self.meeting.radius == 0 {
                self.check_between(at.point, manifold.normal, at.depth);
            }
        }
    }

    fn check_distance(&self, depth: i128, way_out: Point) {
        let expected = self.meeting.distance().clamp(0, steps(Fx::MAX));
        assert_eq!(steps(distance(self.a, self.b)), expected);
        let near = closest_points(self.a, self.b);
        assert_eq!(near.map(|near| steps(near.distance)), (depth <= 0).then_some(expected));
        let Some(near) = near else { return };
        assert_direction(near.normal, way_out);
        if !is_saturated(near.on_a) && !is_saturated(near.on_b) {
            let ends = [point(near.on_a), point(near.on_b)];
            assert_near(self.bodies[0].gap_to(ends[0]), 0.0, self.tolerance, "on_a's gap");
            assert_near(self.bodies[1].gap_to(ends[1]), 0.0, self.tolerance, "on_b's gap");
            let apart = float(self.meeting.distance());
            assert_near(
                length(sub(ends[0], ends[1])),
                apart,
                self.tolerance,
                "the points' distance",
            );
        }
    }

    fn check_axes(&self, depth: i128) {
        let least = axes(self.a, self.b).map(|axis| steps(axis.depth)).min();
        assert_eq!(least, Some(depth.max(-steps(Fx::MAX))));
    }
}
