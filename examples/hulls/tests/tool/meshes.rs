//! Meshes to test with.

use std::f64::consts::{PI, TAU};

#[derive(Default)]
pub struct Mesh {
    pub points: Vec<[f64; 3]>,
    pub faces: Vec<Vec<usize>>,
}

impl Mesh {
    pub fn obj(&self) -> String {
        let points = self.points.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n"));
        let faces = self.faces.iter().map(|face| {
            let corners: Vec<_> = face.iter().map(|corner| (corner + 1).to_string()).collect();
            format!("f {}\n", corners.join(" "))
        });
        points.chain(faces).collect()
    }

    pub fn and(mut self, other: Self) -> Self {
        let shift = |face: &Vec<_>| face.iter().map(|i| i + self.points.len()).collect();
        self.faces.extend(other.faces.iter().map(shift));
        self.points.extend(other.points);
        self
    }

    pub fn map(mut self, change: impl Fn([f64; 3]) -> [f64; 3]) -> Self {
        self.points = self.points.into_iter().map(change).collect();
        self
    }
}

/// A turn that leaves no axis upright.
pub fn tilt([x, y, z]: [f64; 3]) -> [f64; 3] {
    let (x, y) = (0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y);
    [x, 0.96 * y - 0.28 * z, 0.28 * y + 0.96 * z]
}

/// An outline drawn out from z = 0, with one face for each end.
pub fn prism(outline: &[[f64; 2]], depth: f64) -> Mesh {
    let n = outline.len();
    let end = |z| outline.iter().map(move |&[x, y]| [x, y, z]);
    let sides = (0..n).map(|i| vec![i, (i + 1) % n, n + (i + 1) % n, n + i]);
    let faces = sides.chain([(0..n).rev().collect(), (n..2 * n).collect()]).collect();
    Mesh { points: end(0.0).chain(end(depth)).collect(), faces }
}

pub fn cube(side: f64) -> Mesh {
    prism(&[[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]], side)
}

/// A U, hollow where x is from 1 to 3 and y is over 1.
pub fn trough() -> Mesh {
    let outline = [[0, 0], [4, 0], [4, 4], [3, 4], [3, 1], [1, 1], [1, 4], [0, 4]];
    prism(&outline.map(|corner| corner.map(f64::from)), 2.0)
}

pub fn sheet(corners: [[f64; 3]; 4]) -> Mesh {
    Mesh { points: corners.into(), faces: vec![vec![0, 1, 2, 3]] }
}

/// Quads over the unit square of `surface`.
fn grid(surface: impl Fn(f64, f64) -> [f64; 3]) -> Mesh {
    let shares = || (0..=24).map(|i| f64::from(i) / 24.0);
    let points = shares().flat_map(|u| shares().map(move |v| (u, v))).map(|(u, v)| surface(u, v));
    let faces = (0..24 * 25).filter(|i| i % 25 < 24).map(|i| vec![i, i + 1, i + 26, i + 25]);
    Mesh { points: points.collect(), faces: faces.collect() }
}

fn revolved(turns: f64, radius: f64, y: f64) -> [f64; 3] {
    [radius * (turns * TAU).cos(), y, radius * (turns * TAU).sin()]
}

/// Of radius 1.
pub fn ball() -> Mesh {
    grid(|u, v| revolved(u, (v * PI).sin(), (v * PI).cos()))
}

/// About the y axis, with a hole of radius 2.
pub fn ring() -> Mesh {
    grid(|u, v| revolved(u, 3.0 + (v * TAU).cos(), (v * TAU).sin()))
}

/// From -1 to 1, with its edges rounded to a radius of 0.05.
pub fn rounded_crate() -> Mesh {
    ball().map(|at| at.map(|c| 0.05 * c + 0.95 * c.signum()))
}
