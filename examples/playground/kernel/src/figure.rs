//! A shape of either dimension, as something to draw.

use fixcollide::dim3::{self, Dir3, Vec3};
use fixcollide::{Convex, Dir2, Fx, Shape, Vec2, Vector, axes, manifold};
use serde::Serialize;

use crate::outline::corners_and_radius;
use crate::{flat, solid};

/// Two or three coordinates, in units.
pub type Point = Vec<f64>;

pub fn point(vector: impl Vector) -> Point {
    vector.to_bits().as_ref().iter().map(|&bits| Fx::from_bits(bits).to_f64()).collect()
}

fn dot(p: &[f64], q: &[f64]) -> f64 {
    p.iter().zip(q).map(|(p, q)| p * q).sum()
}

fn minus(p: &[f64], q: &[f64]) -> Point {
    p.iter().zip(q).map(|(p, q)| p - q).collect()
}

pub trait Figure<V: Vector>: Convex<V> + Copy {
    fn direction(direction: V::Direction) -> Point;
    fn shifted(self, offset: V) -> Self;
    fn core(&self) -> (Vec<V>, Fx);

    /// At least one of each two that are opposite. Only solids have any.
    fn face_normals(&self) -> Vec<V::Direction> {
        Vec::new()
    }

    /// The ends of the stretch over which the shapes meet. Only flat shapes have any.
    fn manifold_points(&self, _other: &Self) -> Option<Vec<V>> {
        None
    }
}

impl Figure<Vec2> for flat::Shape {
    fn direction(direction: Dir2) -> Point {
        direction.to_f64().into()
    }

    fn shifted(self, offset: Vec2) -> Self {
        Shape::moved(self, offset)
    }

    fn core(&self) -> (Vec<Vec2>, Fx) {
        corners_and_radius(self)
    }

    fn manifold_points(&self, other: &Self) -> Option<Vec<Vec2>> {
        Some(manifold(self, other)?.points().map(|end| end.point).collect())
    }
}

impl Figure<Vec3> for solid::Shape {
    fn direction(direction: Dir3) -> Point {
        direction.to_f64().into()
    }

    fn shifted(self, offset: Vec3) -> Self {
        dim3::Shape::moved(self, offset)
    }

    fn core(&self) -> (Vec<Vec3>, Fx) {
        match self {
            Self::Point(point) => (vec![*point], Fx::ZERO),
            Self::Sphere(sphere) => (vec![sphere.center()], sphere.radius()),
            Self::Aabb(aabb) => {
                let ends = [aabb.min(), aabb.max()];
                let corner =
                    |i: usize| Vec3::new(ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z);
                ((0..8).map(corner).collect(), Fx::ZERO)
            }
            Self::Obb(obb) => (obb.corners().into(), Fx::ZERO),
            Self::Hull(hull) => (hull.corners().collect(), Fx::ZERO),
        }
    }

    /// A point has no faces or edges, so the axes between it and a solid are that solid's own.
    fn face_normals(&self) -> Vec<Dir3> {
        axes(self, &self.bounds().center()).map(|axis| axis.normal).collect()
    }
}

/// A convex core and the radius around it.
#[derive(Serialize)]
pub struct Outline {
    /// Counter-clockwise, if they are flat.
    pub corners: Vec<Point>,
    radius: f64,
    faces: Vec<Face>,
}

#[derive(Serialize)]
struct Face {
    normal: Point,
    /// Indices, in order around the face.
    corners: Vec<usize>,
}

impl Outline {
    pub fn of<V: Vector, F: Figure<V>>(shape: &F) -> Self {
        // A corner beyond the edge of the world would be clamped, so ask near the middle.
        let middle = shape.bounds().center();
        let shape = shape.shifted(-middle);
        let ((mut corners, radius), back) = (shape.core(), point(-middle));
        corners.dedup();
        let corners = corners.into_iter().map(|corner| minus(&point(corner), &back)).collect();
        let mut outline = Self { corners, radius: radius.to_f64(), faces: Vec::new() };
        for normal in shape.face_normals().into_iter().flat_map(|normal| [normal, -normal]) {
            outline.add_face(F::direction(normal));
        }
        outline
    }

    /// The indices of the corners that reach furthest along `way`.
    pub fn furthest(&self, way: &[f64]) -> Vec<usize> {
        // Placing rounds each corner, so those of one face are a few steps out of its plane.
        const SLACK: f64 = 8.0 / 65536.0;
        let heights: Vec<_> = self.corners.iter().map(|corner| dot(corner, way)).collect();
        let top = heights.iter().copied().fold(f64::MIN, f64::max);
        (0..heights.len()).filter(|&i| heights[i] >= top - SLACK).collect()
    }

    /// A point of the surface that reaches furthest along `way`.
    pub fn tip(&self, way: &[f64]) -> Point {
        let corner = &self.corners[self.furthest(way)[0]];
        corner.iter().zip(way).map(|(corner, way)| corner + way * self.radius).collect()
    }

    /// Unless only a corner or an edge looks that way, or the face is known.
    fn add_face(&mut self, normal: Point) {
        let mut corners = self.furthest(&normal);
        let is_known = |face: &Face| {
            dot(&face.normal, &normal) > 0.0 && corners.iter().all(|i| face.corners.contains(i))
        };
        if corners.len() < 3 || self.faces.iter().any(is_known) {
            return;
        }
        // Seen from the first corner of a convex face, the rest lie within half a turn.
        let first = &self.corners[corners[0]];
        let (n, ahead) = (&normal, minus(&self.corners[corners[1]], first));
        let aside = [0, 1, 2].map(|i| ((i + 1) % 3, (i + 2) % 3));
        let aside = aside.map(|(j, k)| n[j] * ahead[k] - n[k] * ahead[j]);
        let bearing = |&i: &usize| {
            let way = minus(&self.corners[i], first);
            dot(&way, &aside).atan2(dot(&way, &ahead))
        };
        corners[1..].sort_by(|p, q| bearing(p).total_cmp(&bearing(q)));
        self.faces.push(Face { normal, corners });
    }
}
