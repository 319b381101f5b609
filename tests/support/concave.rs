//! Decomposition and compounds, judged by the outline itself. Each check panics if it is broken.

use std::collections::BTreeSet;

use fixcollide::{
    Compound, Dir2, Fx, Geometry, Hit, MAX_OUTLINE, MAX_REACH, Polygon, Shape, ShapeError, Sweep,
    Vec2, closest_points, contact, decompose, distance, overlaps, ray, sweep,
};

use super::oracle::{Body, Point, add, cross, dot, float, hull, length, point, steps, sub};

fn lap(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn twice_area(corners: &[Point]) -> i128 {
    lap(corners).map(|(p, q)| cross(p, q)).sum()
}

fn is_on(p: Point, (from, to): (Point, Point)) -> bool {
    cross(sub(from, p), sub(to, p)) == 0 && dot(sub(from, p), sub(to, p)) <= 0
}

/// Whether two segments cross at a point that is an end of neither.
pub fn cross_over((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let side = |from, to, p| cross(sub(to, from), sub(p, from)).signum();
    side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
}

/// A simple polygon: counter-clockwise, and turning at every corner.
#[derive(Clone, Debug)]
pub struct Outline(Vec<Point>);

impl Outline {
    pub fn new(points: &[Vec2]) -> Result<Self, ShapeError> {
        let mut corners: Vec<Point> = points.iter().copied().map(point).collect();
        if points.len() > MAX_OUTLINE {
            return Err(ShapeError::OutlineTooLong);
        } else if corners.iter().any(|&p| dot(p, p) > steps(MAX_REACH).pow(2)) {
            return Err(ShapeError::TooLarge);
        } else if hull(corners.clone()).len() < 3 {
            return Err(ShapeError::NoArea);
        }
        corners = lap(&corners).filter(|(p, q)| p != q).map(|(p, _)| p).collect();
        // Each corner of a simple polygon is on its own two edges, and on no other.
        let edges: Vec<_> = lap(&corners).collect();
        if corners.iter().any(|&p| edges.iter().filter(|&&edge| is_on(p, edge)).count() != 2)
            || edges.iter().any(|&e| edges.iter().any(|&f| cross_over(e, f)))
        {
            return Err(ShapeError::SelfCrossing);
        }
        let turns = edges.iter().zip(edges.iter().cycle().skip(1));
        corners = turns.filter(|(e, f)| !is_on(e.1, (e.0, f.1))).map(|(e, _)| e.1).collect();
        if twice_area(&corners) < 0 {
            corners.reverse();
        }
        Ok(Self(corners))
    }

    fn inward_corners(&self) -> usize {
        let turns = lap(&self.0).zip(self.0.iter().cycle().skip(2));
        turns.filter(|&((p, q), &r)| cross(sub(q, p), sub(r, q)) < 0).count()
    }

    /// Whether the mean of `points` is strictly inside, by counting crossings.
    fn surrounds(&self, points: &[Point]) -> bool {
        let (p, count) = points.iter().fold(([0, 0], 0), |(sum, n), &p| (add(sum, p), n + 1));
        let scaled: Vec<Point> = self.0.iter().map(|corner| corner.map(|c| c * count)).collect();
        let passes_right = |&(a, b): &(Point, Point)| {
            (a[1] > p[1]) != (b[1] > p[1]) && (cross(sub(b, a), sub(p, a)) > 0) == (b[1] > a[1])
        };
        !lap(&scaled).any(|edge| is_on(p, edge))
            && lap(&scaled).filter(passes_right).count() % 2 == 1
    }

    fn edges(&self) -> impl Iterator<Item = Body> {
        lap(&self.0).map(|(p, q)| Body { corners: vec![p, q], radius: 0 })
    }

    /// Whether `body` has a point strictly inside.
    pub fn overlaps(&self, body: &Body) -> bool {
        if let (&[from, to], 0) = (&body.corners[..], body.radius) {
            let on_the_way = self.0.iter().copied().filter(|&corner| is_on(corner, (from, to)));
            let mut stops: Vec<Point> = on_the_way.chain([from, to]).collect();
            stops.sort_unstable();
            return lap(&self.0).any(|edge| cross_over(edge, (from, to)))
                || stops.windows(2).any(|stretch| self.surrounds(stretch));
        }
        self.surrounds(&body.corners) || self.edges().any(|edge| enters(&edge, body))
    }

    /// From the boundary, for a body that does not overlap.
    fn distance(&self, body: &Body) -> i128 {
        self.edges().map(|edge| body.meeting(&edge).distance().max(0)).min().unwrap()
    }

    /// Whether `normal` leads straight from some edge to `body`, which touches it.
    fn faces(&self, body: &Body, normal: Dir2, tolerance: f64) -> bool {
        let [x, y] = normal.to_f64();
        self.edges().map(|edge| body.meeting(&edge)).any(|moves| {
            let reach = moves.corners.iter().map(|c| float(c[0]) * x + float(c[1]) * y);
            reach.fold(f64::MIN, f64::max) + float(moves.radius) <= tolerance
                && float(moves.distance()) <= tolerance
        })
    }
}

/// Whether an edge has a point strictly inside `body`.
fn enters(edge: &Body, body: &Body) -> bool {
    let moves = body.meeting(edge);
    if moves.radius > 0 {
        return moves.depth() > 0;
    }
    moves.corners.len() > 2 && moves.edges().all(|(p, q)| cross(p, q) > 0)
}

fn split<const N: usize>(points: &[Vec2]) -> Result<Vec<Polygon<N>>, ShapeError> {
    let mut buffer = vec![Polygon::default(); points.len().saturating_sub(2)];
    decompose(points, &mut buffer).map(<[_]>::to_vec)
}

/// Any points are refused for the right reason, or split exactly. Gives the outline and its parts.
pub fn check_decomposition<const N: usize>(points: &[Vec2]) -> Option<(Outline, Vec<Polygon<N>>)> {
    let (outline, parts) = (Outline::new(points), split::<N>(points));
    assert_eq!(parts.as_ref().err(), outline.as_ref().err());
    let (outline, parts) = (outline.ok()?, parts.ok()?);

    let corners: Vec<Vec<Point>> =
        parts.iter().map(|part| part.corners().map(point).collect()).collect();
    assert_eq!(corners.iter().map(|part| twice_area(part)).sum::<i128>(), twice_area(&outline.0));
    assert!(corners.iter().all(|part| twice_area(part) > 0 && outline.surrounds(part)));

    // Seams cancel in pairs. Parts that leave just the outline cover each point inside it once.
    let mut unpaired = BTreeSet::new();
    for (p, q) in corners.iter().flat_map(|part| lap(part)) {
        assert!(unpaired.remove(&(q, p)) || unpaired.insert((p, q)));
    }
    assert_eq!(unpaired, lap(&outline.0).collect());
    assert!(corners.iter().flatten().all(|corner| outline.0.contains(corner)));

    assert!(outline.0.len() > N || parts.len() <= 2 * outline.inward_corners() + 1);
    let mut short = vec![Polygon::<N>::default(); parts.len() - 1];
    assert_eq!(decompose(points, &mut short), Err(ShapeError::TooManyParts));

    let mut backward: Vec<Vec2> = points.iter().rev().copied().collect();
    backward.rotate_left(points.len() / 3);
    assert_eq!(split(&backward).as_ref(), Ok(&parts));
    Some((outline, parts))
}

/// Every answer about `shape` moving by `by`, which must keep within 16,384 units of (0, 0).
pub fn check_answers<const N: usize, const M: usize>(
    (outline, parts): &(Outline, Vec<Polygon<N>>),
    shape: &Shape<M>,
    by: Vec2,
) {
    let (whole, body) = (Compound::new(parts).unwrap(), Body::of(shape));
    let is_overlapping = outline.overlaps(&body);
    assert_eq!(overlaps(shape, &whole), is_overlapping);
    assert_eq!(overlaps(&whole, shape), is_overlapping);

    let gap = if is_overlapping { 0 } else { outline.distance(&body) };
    assert_eq!(steps(distance(shape, &whole)), gap);
    let near = closest_points(shape, &whole);
    assert_eq!(near.map(|near| steps(near.distance)), (!is_overlapping).then_some(gap));
    let is_on_surface =
        |on_b| float(outline.distance(&Body::at(on_b))) <= tolerance(outline, &body);
    assert!(near.is_none_or(|near| is_on_surface(point(near.on_b))));

    let pushes = [contact(shape, &whole).map(|c| c.push), contact(&whole, shape).map(|c| -c.push)];
    for push in pushes {
        assert_eq!(push.is_some(), is_overlapping);
        assert!(push.is_none_or(|push| !outline.overlaps(&body.moved(point(push)))));
    }

    let ends = [body.corners.clone(), body.moved(point(by)).corners].concat();
    let path = Body { corners: hull(ends), radius: body.radius };
    for outcome in both_ways(shape, by, &whole) {
        assert_eq!(matches!(outcome, Sweep::Overlapping(_)), is_overlapping);
        assert_eq!(outcome != Sweep::Clear, outline.overlaps(&path));
        if let Sweep::Hit(hit) = outcome {
            assert!(!outline.overlaps(&body.moved(point(hit.travel))));
            check_is_first(outline, &body, by, hit);
        }
    }

    if let Shape::Point(from) = *shape {
        let outcome = ray(from, by, &whole);
        assert_eq!(matches!(outcome, Sweep::Overlapping(_)), is_overlapping);
        assert!(gap == 0 || (outcome != Sweep::Clear) == (outline.distance(&path) == 0));
    }

    let mut shuffled = parts.clone();
    shuffled.reverse();
    shuffled.rotate_left(parts.len() / 3);
    assert_eq!(answers(shape, by, &Compound::new(&shuffled).unwrap()), answers(shape, by, &whole));
}

/// No normal is that of a seam. This holds only where the outline is more than a few steps wide.
pub fn check_normals<const N: usize, const M: usize>(
    (outline, parts): &(Outline, Vec<Polygon<N>>),
    shape: &Shape<M>,
    by: Vec2,
) {
    let (whole, body) = (Compound::new(parts).unwrap(), Body::of(shape));
    let check = |offset, normal| {
        let tolerance = 3.0 * tolerance(outline, &body);
        assert!(outline.faces(&body.moved(point(offset)), normal, tolerance), "{normal:?}");
    };
    // A step or two from the tip of a notch, the tip is as near as its sides, once rounded.
    if let Some(near) = closest_points(shape, &whole)
        && !(1..=2).contains(&steps(near.distance))
    {
        check(near.on_b - near.on_a, near.normal);
    }
    for outcome in both_ways(shape, by, &whole) {
        if let Sweep::Hit(hit) = outcome {
            check(by * hit.time, hit.normal);
        }
    }
}

fn tolerance(outline: &Outline, body: &Body) -> f64 {
    let size = outline.0.iter().chain(&body.corners).map(|&p| length(p)).fold(0.0, f64::max);
    4.0 + size / f64::from(1 << 25)
}

/// A sweep, and the same with the shapes swapped, turned back to be about `a`.
fn both_ways(a: &impl Geometry, by: Vec2, b: &impl Geometry) -> [Sweep; 2] {
    let swapped = match sweep(b, -by, a) {
        Sweep::Hit(hit) => Sweep::Hit(Hit { normal: -hit.normal, travel: -hit.travel, ..hit }),
        outcome => outcome,
    };
    [sweep(a, by, b), swapped]
}

/// Up to just before the hit, the path is clear. Scaling the scene keeps that moment exact.
fn check_is_first(outline: &Outline, body: &Body, by: Vec2, hit: Hit) {
    const SCALE: i128 = 1 << 10;
    let scaled = |points: &[Point]| points.iter().map(|p| p.map(|c| c * SCALE)).collect::<Vec<_>>();
    let start = Body { corners: scaled(&body.corners), radius: body.radius * SCALE };
    let end = start.moved(point(by).map(|c| c * i128::from(hit.time.to_bits() >> 20)));
    let path = Body { corners: hull([start.corners, end.corners].concat()), radius: start.radius };
    assert!(!Outline(scaled(&outline.0)).overlaps(&path));
}

/// One of each kind of answer, for comparing two scenes.
pub type Answers = (Fx, Option<fixcollide::Contact>, Option<fixcollide::ClosestPoints>, Sweep);

pub fn answers(a: &impl Geometry, by: Vec2, b: &impl Geometry) -> Answers {
    (distance(a, b), contact(a, b), closest_points(a, b), sweep(a, by, b))
}
