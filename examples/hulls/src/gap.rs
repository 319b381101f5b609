//! How far the outside of the hulls is from the mesh.

use parry3d_f64::math::Vector;
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::{TriMesh, Triangle};

use crate::polytope::Polytope;

/// Samples along each edge of a face, less one.
const DIVISIONS: u8 = 6;

/// The widest gap at a grid of samples on each face, in steps.
pub fn widest(surface: &TriMesh, hulls: &[Polytope]) -> f64 {
    let mut widest = 0.0;
    for face in hulls.iter().flat_map(|hull| &hull.faces) {
        for sample in samples(face.triangle) {
            // A face that lies against another hull is a cut through the solid.
            let beyond = (sample + face.plane.normal * 4.0).round();
            if !hulls.iter().any(|hull| hull.holds(beyond)) {
                widest = surface.distance_to_local_point(sample, true).max(widest);
            }
        }
    }
    widest
}

/// These keep just off the edges, where two cuts may meet deep inside the solid.
fn samples(triangle: Triangle) -> impl Iterator<Item = Vector> {
    let Triangle { a, b, c } = triangle;
    let share = |i| f64::from(i) / f64::from(DIVISIONS);
    let grid = (0..=DIVISIONS).flat_map(|i| (0..=DIVISIONS - i).map(move |j| (i, j)));
    grid.map(move |(i, j)| {
        (a + (b - a) * share(i) + (c - a) * share(j)).lerp(triangle.center(), 1e-3)
    })
}
