//! Reference geometry for solids that shares no code with the kernel. It is slow and plain: list
//! every direction in which two solids could be nearest, and measure every corner along each.

use std::cmp::Ordering;
use std::vec;
use std::vec::Vec;

use fixcollide::dim3::{Shape, Vec3};
use num_bigint::{BigInt, Sign};

use super::oracle::{float, steps};

/// In steps.
pub type Point = [i128; 3];

pub const ZERO: Point = [0; 3];
const AXES: [Point; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

pub fn point(v: Vec3) -> Point {
    v.to_bits().map(i128::from)
}

pub fn add(p: Point, q: Point) -> Point {
    [p[0] + q[0], p[1] + q[1], p[2] + q[2]]
}

pub fn sub(p: Point, q: Point) -> Point {
    [p[0] - q[0], p[1] - q[1], p[2] - q[2]]
}

pub fn neg(p: Point) -> Point {
    sub(ZERO, p)
}

pub fn dot(p: Point, q: Point) -> i128 {
    p[0] * q[0] + p[1] * q[1] + p[2] * q[2]
}

pub fn cross(p: Point, q: Point) -> Point {
    [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]]
}

fn big_dot(p: Point, q: Point) -> BigInt {
    (0..3).map(|i| BigInt::from(p[i]) * q[i]).sum()
}

pub fn is_parallel(p: Point, q: Point) -> bool {
    big_dot(p, q).pow(2) == big_dot(p, p) * big_dot(q, q)
}

pub fn length(p: Point) -> f64 {
    let [x, y, z] = p.map(float);
    (x * x + y * y + z * z).sqrt()
}

pub fn unit(p: Point) -> [f64; 3] {
    let length = length(p);
    p.map(|c| float(c) / length)
}

/// The part of `v` that is at right angles to `line`, at some scale.
fn across(v: Point, line: Point) -> Point {
    cross(cross(line, v), line)
}

/// The signed length `numerator / sqrt(square)`, exactly.
#[derive(Clone, Debug)]
pub struct Length {
    numerator: BigInt,
    square: BigInt,
}

impl Length {
    fn compare(&self, other: &Self) -> Ordering {
        let side = |a: &Self, b: &Self| {
            &a.numerator * BigInt::from(a.numerator.magnitude().clone()) * &b.square
        };
        side(self, other).cmp(&side(other, self))
    }

    /// Rounded down, and rounded up.
    fn rounded(&self) -> [i128; 2] {
        let numerator = self.numerator.pow(2);
        let root = (&numerator / &self.square).sqrt();
        let is_whole = root.pow(2) * &self.square == numerator;
        let root = i128::try_from(root).unwrap();
        let above = root + i128::from(!is_whole);
        if self.numerator.sign() == Sign::Minus { [-above, -root] } else { [root, above] }
    }
}

/// The faces of the hull of up to 128 distinct points, each as a bit for every point on it.
/// Flat points have fewer than two.
fn faces(points: &[Point]) -> Vec<u128> {
    let mut faces = Vec::new();
    for (i, &p) in points.iter().enumerate() {
        for (j, &q) in points[..i].iter().enumerate() {
            for &r in &points[..j] {
                let normal = cross(sub(q, p), sub(r, p));
                let heights = || points.iter().map(|&s| dot(normal, sub(s, p)));
                if normal != ZERO && (heights().all(|h| h <= 0) || heights().all(|h| h >= 0)) {
                    faces.push(heights().rev().fold(0, |on, h| on << 1 | u128::from(h == 0)));
                }
            }
        }
    }
    faces.sort_unstable();
    faces.dedup();
    faces
}

/// A convex set of points, grown by a radius.
#[derive(Clone, Debug)]
pub struct Body {
    /// Sorted. Only if the body is flat may some of them not be true corners.
    pub corners: Vec<Point>,
    /// A start and a direction for every edge, and perhaps for other lines.
    edges: Vec<[Point; 2]>,
    pub radius: i128,
}

impl Body {
    /// A corner is on three faces, and an edge on two.
    pub fn hull(mut points: Vec<Point>) -> Self {
        points.sort_unstable();
        points.dedup();
        let faces = faces(&points);
        let is_on = |count: usize, bits: u128| {
            faces.len() < 2 || faces.iter().filter(|&&face| face & bits == bits).count() >= count
        };
        let kept: Vec<usize> = (0..points.len()).filter(|&i| is_on(3, 1 << i)).collect();
        let pairs = kept.iter().flat_map(|&i| kept.iter().map(move |&j| (i, j)));
        let edges = pairs.filter(|&(i, j)| i < j && is_on(2, 1 << i | 1 << j));
        Self {
            edges: edges.map(|(i, j)| [points[i], sub(points[j], points[i])]).collect(),
            corners: kept.iter().map(|&i| points[i]).collect(),
            radius: 0,
        }
    }

    pub fn at(corner: Point) -> Self {
        Self::hull(vec![corner])
    }

    pub fn upright(p: Point, q: Point) -> Self {
        Self::hull((0..8).map(|i| [0, 1, 2].map(|d| [p, q][i >> d & 1][d])).collect())
    }

    pub fn of<const N: usize>(shape: &Shape<N>) -> Self {
        let at = point(origin(shape));
        match shape {
            Shape::Point(_) => Self::at(at),
            Shape::Sphere(sphere) => Self { radius: steps(sphere.radius()), ..Self::at(at) },
            Shape::Aabb(aabb) => Self::upright(point(aabb.min()), point(aabb.max())),
            Shape::Obb(obb) => {
                let spread = |corners: Vec<Point>, half: Point| {
                    corners.iter().flat_map(|&c| [add(c, half), sub(c, half)]).collect()
                };
                Self::hull(obb.half_axes().map(point).into_iter().fold(vec![at], spread))
            }
            Shape::Hull(hull) => {
                // Corners beyond the edge of the world are read with the hull moved to the middle.
                let hull = hull.moved(-(hull.origin() / 2));
                let back = sub(at, point(hull.origin()));
                Self::hull(hull.corners().map(point).collect()).moved(back)
            }
        }
    }

    pub fn moved(&self, offset: Point) -> Self {
        Self {
            corners: self.corners.iter().map(|&c| add(c, offset)).collect(),
            edges: self.edges.iter().map(|&[start, along]| [add(start, offset), along]).collect(),
            radius: self.radius,
        }
    }

    /// All that it passes through on a move.
    pub fn swept(&self, by: Point) -> Self {
        let mut all = self.moved(by);
        all.corners.extend(&self.corners);
        all.edges.extend(&self.edges);
        all.edges.extend(self.corners.iter().map(|&corner| [corner, by]));
        all
    }

    /// The distance from the surface to `p`, negative inside.
    pub fn gap_to(&self, p: Point) -> f64 {
        Pair(&Self::at(p), self).gap()
    }
}

/// Bodies `a` and `b`. A way is a direction in which `a` might leave `b`.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a>(pub &'a Body, pub &'a Body);

/// The shortest way out, which for bodies that are apart leads from `b` to `a`.
#[derive(Clone, Copy, Debug)]
pub struct WayOut {
    pub way: Point,
    /// Rounded up: positive exactly if they overlap.
    pub depth: i128,
    /// Rounded up: positive exactly if they do not even touch.
    pub distance: i128,
}

impl Pair<'_> {
    fn radius(self) -> i128 {
        self.0.radius + self.1.radius
    }

    fn lines(self) -> Vec<Point> {
        let edges = self.0.edges.iter().chain(&self.1.edges);
        let mut lines: Vec<Point> = edges.map(|edge| edge[1]).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// The ways at right angles to two edges. The axes stand in for edges that a point or a stick
    /// lacks.
    fn normals(self) -> Vec<Point> {
        let lines = [self.lines(), AXES.into()].concat();
        let all = lines.iter().flat_map(|&p| lines.iter().map(move |&q| cross(p, q)));
        all.filter(|&way| way != ZERO).collect()
    }

    /// The normals, and the ways between a corner and a corner or an edge.
    pub fn ways(self) -> Vec<Point> {
        let (Self(a, b), mut ways) = (self, self.normals());
        for &p in &a.corners {
            ways.extend(b.corners.iter().map(|&q| sub(p, q)));
            ways.extend(b.edges.iter().map(|&[q, along]| across(sub(p, q), along)));
        }
        for &q in &b.corners {
            ways.extend(a.edges.iter().map(|&[p, along]| across(sub(p, q), along)));
        }
        ways.retain(|&way| way != ZERO);
        ways
    }

    /// How far the core of `a` must go along `way` to be past that of `b`.
    fn exact_depth(self, way: Point) -> Length {
        let most = |body: &Body, way| body.corners.iter().map(|&c| big_dot(c, way)).max().unwrap();
        Length { numerator: most(self.1, way) + most(self.0, neg(way)), square: big_dot(way, way) }
    }

    /// The same for the whole bodies, to within 2^-16 of a step.
    pub fn depths(self, ways: &[Point]) -> Vec<f64> {
        let floats = |body: &Body| body.corners.iter().map(|c| c.map(float)).collect::<Vec<_>>();
        let (a, b) = (floats(self.0), floats(self.1));
        let most = |corners: &[[f64; 3]], [x, y, z]: [f64; 3]| {
            corners.iter().map(|c| c[0] * x + c[1] * y + c[2] * z).fold(f64::MIN, f64::max)
        };
        let depth = |[x, y, z]: [f64; 3]| most(&b, [x, y, z]) + most(&a, [-x, -y, -z]);
        ways.iter().map(|&way| depth(unit(way)) + float(self.radius())).collect()
    }

    /// The distance between the surfaces, negative if they overlap.
    pub fn gap(self) -> f64 {
        -self.depths(&self.ways()).into_iter().fold(f64::MAX, f64::min)
    }

    /// Floats only rule out the ways that are far from the best.
    pub fn way_out(self) -> WayOut {
        let ways = self.ways();
        let depths = self.depths(&ways);
        let bar = depths.iter().copied().fold(f64::MAX, f64::min) + 0.001;
        let mut near: Vec<_> =
            (0..ways.len()).filter(|&i| depths[i] < bar).map(|i| ways[i]).collect();
        near.sort_unstable();
        near.dedup();
        let measured = near.into_iter().map(|way| (way, self.exact_depth(way)));
        let (way, depth) = measured.min_by(|p, q| p.1.compare(&q.1)).unwrap();
        let [floor, ceil] = depth.rounded();
        WayOut { way, depth: ceil + self.radius(), distance: -floor - self.radius() }
    }

    /// Whether they have no volume between them, and so could never overlap.
    pub fn is_flat(self) -> bool {
        let lines = self.lines();
        let first = lines.first().copied().unwrap_or(ZERO);
        let normal = lines.iter().map(|&line| cross(first, line)).find(|&normal| normal != ZERO);
        self.radius() == 0 && lines.iter().all(|&line| dot(normal.unwrap_or(ZERO), line) == 0)
    }

    /// For a pair that touches, whether `a` is apart an instant after it sets off by `motion`.
    /// A radius must be that of a ball against a point.
    pub fn parts_at_once(self, motion: Point) -> bool {
        if self.radius() > 0 {
            return motion != ZERO && dot(self.way_out().way, motion) >= 0;
        }
        let from_lines = self.lines().into_iter().map(|line| across(motion, line));
        let mut ways = self.normals().into_iter().chain(from_lines).chain([motion]);
        ways.any(|way| {
            big_dot(way, motion).sign() == Sign::Plus
                && self.exact_depth(way).numerator.sign() == Sign::NoSign
        })
    }
}

pub fn origin<const N: usize>(shape: &Shape<N>) -> Vec3 {
    match shape {
        Shape::Point(p) => *p,
        Shape::Sphere(sphere) => sphere.center(),
        Shape::Aabb(aabb) => aabb.center(),
        Shape::Obb(obb) => obb.center(),
        Shape::Hull(hull) => hull.origin(),
    }
}

/// How far a shape's body reaches from the shape's origin.
pub fn size<const N: usize>(shape: &Shape<N>, body: &Body) -> f64 {
    let reach = |&corner| length(sub(corner, point(origin(shape))));
    body.corners.iter().map(reach).fold(0.0, f64::max) + float(body.radius)
}
