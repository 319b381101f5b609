//! A hull with faces, grown one corner at a time.
//!
//! The library's hull has no faces, and parry's cannot stop at a number of corners. Sides are
//! decided in integers, since meshes are full of points that share a plane.

use parry3d_f64::math::Vector;
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::Triangle;

use crate::plane::Plane;

/// What is thinner than this many steps is flat but for rounding.
const THIN: f64 = 2.0;

pub struct Polytope {
    pub corners: Vec<Vector>,
    pub faces: Vec<Face>,
}

pub struct Face {
    /// Anticlockwise from outside.
    pub triangle: Triangle,
    pub plane: Plane,
    /// Of the points that the polytope grows toward, the one furthest along the normal.
    pub summit: Vector,
    is_final: bool,
}

impl Polytope {
    /// The hull of up to `most` of the points, each the furthest from those before it.
    pub fn within(points: &[Vector], most: usize) -> Option<Self> {
        let [a, b, c, d] = Self::seed(points).ok()?;
        let [b, c] = if is_outside(&Triangle::new(a, b, c), d) { [c, b] } else { [b, c] };
        let faces = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
        let faces = faces.map(|face| Face::new(face.into(), points)).into();
        let mut polytope = Self { corners: vec![a, b, c, d], faces };
        while polytope.corners.len() < most {
            let open = polytope.faces.iter().filter(|face| !face.is_final);
            let Some(face) = greatest(open, |face| face.plane.height(face.summit)) else { break };
            polytope.add(face.summit, points);
        }
        Some(polytope)
    }

    /// Four points that span the rest, or else a direction in which they are all flat.
    pub fn seed(points: &[Vector]) -> Result<[Vector; 4], Vector> {
        let furthest = |by: &dyn Fn(Vector) -> f64| {
            greatest(points.iter().copied(), |&point| by(point)).unwrap_or_default()
        };
        let a = furthest(&Vector::length_squared);
        let b = furthest(&|p| p.distance_squared(a));
        let along = (b - a).try_normalize().ok_or(Vector::X)?;
        let c = furthest(&|p| along.cross(p - a).length_squared());
        let normal = normal(&Triangle::new(a, b, c)).ok_or(along.any_orthonormal_vector())?;
        let d = furthest(&|p| normal.dot(p - a).abs());
        if normal.dot(d - a).abs() < THIN { Err(normal) } else { Ok([a, b, c, d]) }
    }

    fn add(&mut self, corner: Vector, points: &[Vector]) {
        let seen = self.faces.extract_if(.., |face| is_outside(&face.triangle, corner));
        let edges: Vec<_> =
            seen.flat_map(|face| face.triangle.edges()).map(|e| [e.a, e.b]).collect();
        let horizon = edges.iter().filter(|&&[a, b]| !edges.contains(&[b, a]));
        self.faces.extend(horizon.map(|&[a, b]| Face::new(Triangle::new(a, b, corner), points)));
        self.corners.push(corner);
    }

    /// Whether it has grown to hold all of its points.
    pub fn is_whole(&self) -> bool {
        self.faces.iter().all(|face| face.is_final)
    }

    pub fn holds(&self, point: Vector) -> bool {
        !self.faces.iter().any(|face| is_outside(&face.triangle, point))
    }

    /// The shortest way from the polytope to a point.
    pub fn way_to(&self, point: Vector) -> Vector {
        let facing = self.faces.iter().filter(|face| face.plane.height(point) > 0.0);
        let ways = facing.map(|face| point - face.triangle.project_local_point(point, true).point);
        greatest(ways, |way| -way.length_squared()).unwrap_or_default()
    }

    /// The centre of mass, and the volume.
    pub fn mass(&self) -> (Vector, f64) {
        let (apex, mut moment, mut volume) = (self.corners[0], Vector::ZERO, 0.0);
        for Face { triangle, plane, .. } in &self.faces {
            let cone = -plane.height(apex) * triangle.scaled_normal().length() / 6.0;
            moment += (apex + triangle.a + triangle.b + triangle.c) / 4.0 * cone;
            volume += cone;
        }
        (moment / volume, volume)
    }
}

impl Face {
    fn new(triangle: Triangle, points: &[Vector]) -> Self {
        let normal = normal(&triangle).expect("a new corner is off the line of each edge it sees");
        let plane = Plane { normal, offset: normal.dot(triangle.a) };
        let summit = summit(points, normal);
        Self { triangle, plane, summit, is_final: !is_outside(&triangle, summit) }
    }
}

/// The point furthest along `way`.
pub fn summit(points: &[Vector], way: Vector) -> Vector {
    greatest(points.iter().copied(), |point| way.dot(*point)).unwrap_or_default()
}

/// The first item with the greatest score.
pub fn greatest<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

/// The points, with copies a little to each side along every axis in which they are flat.
pub fn thickened(mut points: Vec<Vector>) -> Vec<Vector> {
    while let Err(thin) = Polytope::seed(&points) {
        let side = Vector::AXES[thin.abs().max_position()] * THIN;
        points = points.into_iter().flat_map(|point| [point - side, point + side]).collect();
    }
    points
}

#[expect(clippy::cast_possible_truncation, reason = "points are whole numbers of steps")]
pub fn whole(point: Vector) -> [i32; 3] {
    point.to_array().map(|steps| steps as i32)
}

fn difference(to: Vector, from: Vector) -> [i128; 3] {
    let (to, from) = (whole(to), whole(from));
    [0, 1, 2].map(|i| i128::from(to[i]) - i128::from(from[i]))
}

fn exact_normal(triangle: &Triangle) -> [i128; 3] {
    let (u, v) = (difference(triangle.b, triangle.a), difference(triangle.c, triangle.a));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

#[expect(clippy::cast_precision_loss, reason = "only the direction is wanted")]
fn normal(triangle: &Triangle) -> Option<Vector> {
    Vector::from_array(exact_normal(triangle).map(|part| part as f64)).try_normalize()
}

fn is_outside(triangle: &Triangle, point: Vector) -> bool {
    // Three differences of 33 bits.
    let terms = exact_normal(triangle).into_iter().zip(difference(point, triangle.a));
    terms.map(|(n, d)| n * d).sum::<i128>() > 0
}
