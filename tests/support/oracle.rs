//! Reference geometry that shares no code with the kernel. It is slow and plain: build the whole
//! Minkowski difference, and look at every edge.

use std::cmp::Ordering;
use std::vec;
use std::vec::Vec;

use fixcollide::{Fx, Shape, Vec2};
use num_bigint::BigInt;

/// In steps.
pub type Point = [i128; 2];

pub fn point(v: Vec2) -> Point {
    v.to_bits().map(i128::from)
}

pub fn steps(length: Fx) -> i128 {
    length.to_bits().into()
}

pub fn add(p: Point, q: Point) -> Point {
    [p[0] + q[0], p[1] + q[1]]
}

pub fn sub(p: Point, q: Point) -> Point {
    [p[0] - q[0], p[1] - q[1]]
}

pub fn dot(p: Point, q: Point) -> i128 {
    p[0] * q[0] + p[1] * q[1]
}

pub fn cross(p: Point, q: Point) -> i128 {
    p[0] * q[1] - p[1] * q[0]
}

#[expect(clippy::cast_precision_loss, reason = "only for comparisons with a tolerance")]
pub fn float(n: i128) -> f64 {
    n as f64
}

pub fn length(p: Point) -> f64 {
    float(dot(p, p)).sqrt()
}

/// The hull's corners, counter-clockwise, by the monotone chain.
pub fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let chain = |run: &mut dyn Iterator<Item = &Point>| {
        let mut kept: Vec<Point> = Vec::new();
        for &p in run {
            while matches!(kept[..], [.., u, v] if cross(sub(v, u), sub(p, u)) <= 0) {
                kept.pop();
            }
            kept.push(p);
        }
        kept.pop();
        kept
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}

/// The signed length `numerator / sqrt(square)`, exactly.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    numerator: i128,
    square: i128,
}

impl Length {
    pub fn compare(self, other: Self) -> Ordering {
        let side = |a: Self, b: Self| BigInt::from(a.numerator) * a.numerator.abs() * b.square;
        side(self, other).cmp(&side(other, self))
    }

    pub fn ceil(self) -> i128 {
        let numerator = BigInt::from(self.numerator).pow(2);
        let root = (&numerator / self.square).sqrt();
        let is_whole = root.pow(2) * self.square == numerator;
        let root = i128::try_from(root).unwrap();
        if self.numerator > 0 { root + i128::from(!is_whole) } else { -root }
    }

    pub fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    pub fn to_f64(self) -> f64 {
        float(self.numerator) / float(self.square).sqrt()
    }
}

/// A convex set of points, grown by a radius.
#[derive(Clone, Debug)]
pub struct Body {
    pub corners: Vec<Point>,
    pub radius: i128,
}

impl Body {
    pub fn of<const N: usize>(shape: &Shape<N>) -> Self {
        // Corners beyond the edge of the world are read with the shape moved to the middle.
        let origin = origin(shape);
        let half = origin / 2;
        let rest = Vec2::from_bits([0, 1].map(|i| half.to_bits()[i] - origin.to_bits()[i]));
        let (corners, radius) = match shape.moved(-half).moved(rest) {
            Shape::Point(p) => (vec![p], Fx::ZERO),
            Shape::Circle(circle) => (vec![circle.center()], circle.radius()),
            Shape::Segment(segment) => (segment.ends().into(), Fx::ZERO),
            Shape::Capsule(capsule) => (capsule.segment().ends().into(), capsule.radius()),
            Shape::Aabb(aabb) => {
                let (min, max) = (aabb.min(), aabb.max());
                (vec![min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)], Fx::ZERO)
            }
            Shape::Obb(obb) => (obb.corners().into(), Fx::ZERO),
            Shape::Polygon(polygon) => (polygon.corners().collect(), polygon.radius()),
        };
        let corners = corners.into_iter().map(|corner| add(point(corner), point(origin))).collect();
        Self { corners: hull(corners), radius: steps(radius) }
    }

    pub fn at(corner: Point) -> Self {
        Self { corners: vec![corner], radius: 0 }
    }

    pub fn moved(&self, offset: Point) -> Self {
        Self { corners: self.corners.iter().map(|&c| add(c, offset)).collect(), ..*self }
    }

    /// The moves of this body that bring it into contact with `other`.
    pub fn meeting(&self, other: &Self) -> Self {
        let all = other.corners.iter().flat_map(|&q| self.corners.iter().map(move |&p| sub(q, p)));
        Self { corners: hull(all.collect()), radius: self.radius + other.radius }
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().copied().zip(next.copied()).filter(|(from, to)| from != to)
    }

    /// How far the core reaches from (0, 0) in a direction.
    fn reach(&self, direction: Point) -> Length {
        let numerator = self.corners.iter().map(|&c| dot(c, direction)).max().unwrap();
        Length { numerator, square: dot(direction, direction) }
    }

    /// The best ways out for (0, 0), in the contract's order, and how deep it is in the core:
    /// negative if it is outside.
    ///
    /// The depth is the least reach in any direction. That is met along an edge's normal or on the
    /// line to a corner; where it is met all round a corner, the vertical may be among the ties.
    pub fn ways_out(&self) -> (Vec<Point>, Length) {
        let normals = self.edges().map(|(from, to)| [to[1] - from[1], from[0] - to[0]]);
        let from_corners = self.corners.iter().map(|&c| sub([0, 0], c)).filter(|&c| c != [0, 0]);
        let all = normals.chain(from_corners).chain([[0, 1], [0, -1]]);
        let mut ways: Vec<_> = all.map(|way| (way, self.reach(way))).collect();
        let depth = ways.iter().map(|way| way.1).min_by(|p, q| p.compare(*q)).unwrap();
        ways.retain(|way| way.1.compare(depth).is_eq());
        ways.sort_by(|&(p, _), &(q, _)| rank(q, p));
        ways.dedup_by(|p, q| rank(p.0, q.0).is_eq());
        (ways.into_iter().map(|way| way.0).collect(), depth)
    }

    /// How deep (0, 0) is, rounded up: positive exactly if it is inside.
    pub fn depth(&self) -> i128 {
        self.ways_out().1.ceil() + self.radius
    }

    /// How far off (0, 0) is, rounded up: positive exactly if it is outside.
    pub fn distance(&self) -> i128 {
        self.ways_out().1.negated().ceil() - self.radius
    }

    /// Where the path from (0, 0) to `end` gets: inside (`Less`), onto the surface, or neither.
    ///
    /// With `skip_start` the path begins an instant later, too soon for anything else to change.
    pub fn side(&self, end: Point, skip_start: bool) -> Ordering {
        // The path meets this body as (0, 0) meets the body swept backward along the path.
        // Scaling up by 2^96 makes that instant a whole number.
        let big = |p: Point| p.map(|c| BigInt::from(c) << 96);
        let backward = [end.map(|c| BigInt::from(c * i128::from(skip_start))), big(end)];
        let normals = self
            .edges()
            .chain([([0, 0], end), (end, [0, 0])])
            .map(|(p, q)| [q[1] - p[1], p[0] - q[0]]);
        let corners: Vec<[BigInt; 2]> = (self.corners.iter())
            .flat_map(|&c| backward.iter().map(move |back| [0, 1].map(|i| &big(c)[i] - &back[i])))
            .collect();
        let from_corners = corners.iter().map(|c| [-&c[0], -&c[1]]);
        let ways = normals.chain([[0, 1]]).map(|way| way.map(BigInt::from)).chain(from_corners);
        let radius = BigInt::from(self.radius) << 96;
        let side = |way: [BigInt; 2]| {
            let reach: BigInt =
                corners.iter().map(|c| &c[0] * &way[0] + &c[1] * &way[1]).max().unwrap();
            let margin: BigInt = &radius * &radius * (&way[0] * &way[0] + &way[1] * &way[1]);
            if reach > BigInt::ZERO { Ordering::Less } else { (&reach * &reach).cmp(&margin) }
        };
        ways.filter(|way| *way != [BigInt::ZERO; 2]).map(side).max().unwrap()
    }

    /// The distance from the surface to `p`, negative inside.
    pub fn gap_to(&self, p: Point) -> f64 {
        -Body::at(p).meeting(self).ways_out().1.to_f64() - float(self.radius)
    }
}

/// Of two directions, the greater is the more vertical, then toward +y, then toward +x.
pub fn rank(p: Point, q: Point) -> Ordering {
    let signs = |v: Point| (v[1].signum(), v[0].signum());
    (p[1] * q[0]).abs().cmp(&(q[1] * p[0]).abs()).then(signs(p).cmp(&signs(q)))
}

pub fn origin<const N: usize>(shape: &Shape<N>) -> Vec2 {
    match shape {
        Shape::Point(p) => *p,
        Shape::Circle(circle) => circle.center(),
        Shape::Segment(segment) => segment.origin(),
        Shape::Capsule(capsule) => capsule.segment().origin(),
        Shape::Aabb(aabb) => aabb.center(),
        Shape::Obb(obb) => obb.center(),
        Shape::Polygon(polygon) => polygon.origin(),
    }
}

/// How far the shape reaches from its origin.
pub fn size<const N: usize>(shape: &Shape<N>) -> f64 {
    let Body { corners, radius } = Body::of(shape);
    let reach = |corner| length(sub(corner, point(origin(shape))));
    corners.into_iter().map(reach).fold(0.0, f64::max) + float(radius)
}
