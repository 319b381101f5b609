//! The contract for two solids, checked against the oracle. Each check panics if it is broken.

use fixcollide::dim3::{Dir3, Shape, Vec3};
use fixcollide::{Fx, axes, closest_points, contact, contains, distance, overlaps};

use super::contract::assert_near;
use super::oracle::{float, steps};
use super::oracle3::{self, Body, Pair, Point, WayOut, add, is_parallel, length, point, sub, unit};

pub fn is_saturated(v: Vec3) -> bool {
    v.abs().to_bits().contains(&i32::MAX)
}

pub fn way(direction: Dir3) -> Point {
    direction.to_bits().map(i128::from)
}

/// Whether they point the same way, to this many bits.
fn is_alike(p: Point, q: Point, bits: i32) -> bool {
    unit(p).into_iter().zip(unit(q)).all(|(p, q)| (p - q).abs() <= 2_f64.powi(-bits))
}

/// Whether a solid is one of those that promise the most: a point, a sphere or an upright box.
pub fn is_plain<const N: usize>(shape: &Shape<N>) -> bool {
    let is_upright = |axis: &Vec3| axis.to_bits().iter().filter(|&&c| c != 0).count() <= 1;
    match shape {
        Shape::Obb(obb) => obb.half_axes().iter().all(is_upright),
        Shape::Hull(_) => false,
        _ => true,
    }
}

/// Two solids, and what the oracle makes of them.
pub struct Judge<'a, const N: usize> {
    pub a: &'a Shape<N>,
    pub b: &'a Shape<N>,
    pub bodies: [Body; 2],
    pub out: WayOut,
    /// In steps.
    pub size: f64,
    pub tolerance: f64,
}

impl<'a, const N: usize> Judge<'a, N> {
    pub fn new(a: &'a Shape<N>, b: &'a Shape<N>) -> Self {
        let bodies = [Body::of(a), Body::of(b)];
        let size = oracle3::size(a, &bodies[0]) + oracle3::size(b, &bodies[1]);
        let tolerance = if is_plain(a) && is_plain(b) { 4.0 } else { 8.0 } + size / 2_f64.powi(26);
        Self { a, b, out: Pair(&bodies[0], &bodies[1]).way_out(), bodies, size, tolerance }
    }

    pub fn pair(&self) -> Pair<'_> {
        Pair(&self.bodies[0], &self.bodies[1])
    }

    pub fn out_after(&self, offset: Point) -> WayOut {
        Pair(&self.bodies[0].moved(offset), &self.bodies[1]).way_out()
    }

    /// Every query on solids at rest.
    pub fn check_all(&self) {
        assert_eq!(overlaps(self.a, self.b), self.out.depth > 0);
        let p = oracle3::origin(self.a);
        let is_inside = Pair(&Body::at(point(p)), &self.bodies[1]).way_out().depth > 0;
        assert_eq!(contains(self.b, p), is_inside);
        self.check_contact();
        self.check_distance();
        self.check_axes();
    }

    /// Of ways out that agree to one part in 2^28, a rotated solid may take any.
    fn check_depth(&self, depth: Fx) {
        let excess = steps(depth) - self.out.depth;
        let is_a_near_tie = || {
            let most = (self.size / 2_f64.powi(27) - self.pair().gap()).ceil();
            !(is_plain(self.a) && is_plain(self.b)) && excess > 0 && float(steps(depth)) <= most
        };
        assert!(excess == 0 || is_a_near_tie(), "the depth is {excess} over");
    }

    fn check_normal(&self, normal: Dir3, depth: i128, tolerance: f64) {
        assert_eq!(Dir3::from_bits(normal.to_bits()), Ok(normal));
        let along = self.pair().depths(&[way(normal)])[0];
        assert_near(along, float(depth), tolerance, "the depth along the normal");
    }

    pub fn check_contact(&self) {
        let hit = contact(self.a, self.b);
        assert_eq!(hit.is_some(), self.out.depth > 0);
        let Some(hit) = hit else { return };
        self.check_depth(hit.depth);
        self.check_normal(hit.normal, self.out.depth, self.tolerance);
        let push = point(hit.push);
        assert!(self.out_after(push).depth <= 0, "it overlaps after the push");
        let error = length(sub(push, point(hit.normal * hit.depth)));
        assert_near(error, 0.0, self.tolerance, "the push's error");

        // Half the depth along the normal, either way, is on one surface or the other.
        let (middle, half) = (point(hit.point), point(hit.normal * (hit.depth / 2)));
        let ends = self.bodies.iter().zip([sub(middle, half), add(middle, half)]);
        for (body, end) in ends.filter(|_| !is_saturated(hit.point)) {
            assert_near(body.gap_to(end), 0.0, self.tolerance, "the point's gap");
        }
    }

    pub fn check_distance(&self) {
        let WayOut { way: way_out, depth, distance: apart } = self.out;
        let expected = apart.clamp(0, steps(Fx::MAX));
        assert_eq!(steps(distance(self.a, self.b)), expected);
        let near = closest_points(self.a, self.b);
        assert_eq!(near.map(|near| steps(near.distance)), (depth <= 0).then_some(expected));
        let Some(near) = near else { return };
        let tolerance = self.tolerance + float(apart) / 2_f64.powi(26);
        self.check_normal(near.normal, -apart, tolerance);
        assert!(apart == 0 || is_alike(way(near.normal), way_out, 28), "the normal is off");
        if !is_saturated(near.on_a) && !is_saturated(near.on_b) {
            let ends = [point(near.on_a), point(near.on_b)];
            assert_near(self.bodies[0].gap_to(ends[0]), 0.0, tolerance, "on_a's gap");
            assert_near(self.bodies[1].gap_to(ends[1]), 0.0, tolerance, "on_b's gap");
            let between = length(sub(ends[0], ends[1]));
            assert_near(between, float(apart), tolerance, "the points' distance");
        }
    }

    fn check_axes(&self) {
        let axes: Vec<_> = axes(self.a, self.b).collect();
        let least = axes.iter().map(|axis| axis.depth).min().unwrap();
        assert_eq!(least > Fx::ZERO, self.out.depth > 0);
        if least > Fx::ZERO {
            self.check_depth(least);
        }
        let tolerance = self.tolerance + float(self.out.distance.max(0)) / 2_f64.powi(26);
        let is_along = |p, q, bits| is_alike(p, q, bits) || is_alike(p, oracle3::neg(q), bits);
        for (i, axis) in axes.iter().enumerate().filter(|(_, axis)| axis.depth > -Fx::MAX) {
            self.check_normal(axis.normal, steps(axis.depth), tolerance);
            let normal = way(axis.normal);
            if axes[..i].iter().any(|other| is_along(way(other.normal), normal, 27)) {
                // Two true axes may be too close for their rounded normals to tell apart.
                let mut near =
                    self.pair().ways().into_iter().filter(|&way| is_along(way, normal, 26));
                let first = near.next().unwrap();
                assert!(near.any(|way| !is_parallel(way, first)), "an axis comes twice");
            }
        }
    }
}
