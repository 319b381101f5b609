//! Parting a concave mesh into sets of points that are each nearly convex.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;
use parry3d_f64::transformation::vhacd::VHACDParameters;
use parry3d_f64::transformation::voxelization::{FillMode, VoxelSet};

use crate::cells::cells;
use crate::obj::Mesh;
use crate::plane::Plane;
use crate::polytope::{Polytope, greatest, thickened};

/// Voxels along the longest side of the mesh.
const RESOLUTION: u32 = 64;

/// The share of their volume that joining two parts may add, when there is no need to join them.
const FREE: f64 = 0.01;

pub fn split(
    mesh: &Mesh,
    surface: Option<&TriMesh>,
    most: u8,
    hollow: bool,
) -> Result<Vec<Vec<Vector>>> {
    let surface = surface.context("--split needs faces, and the mesh has none with an area")?;
    let fill =
        if hollow { FillMode::SurfaceOnly } else { FillMode::FloodFill { detect_cavities: false } };
    let voxelize = || VoxelSet::voxelize(&mesh.points, &mesh.triangles, RESOLUTION, fill, false);
    let voxels = voxelize();

    let (origin, side) = (voxels.origin, voxels.scale);
    let filled: HashMap<_, _> =
        voxels.voxels().iter().map(|v| (v.coords, v.is_on_surface)).collect();
    let is_buried = |&point: &Vector| {
        let on_surface = filled.get(&((point - origin) / side).round().as_i64vec3());
        !hollow && on_surface.is_some_and(|&unsure| !unsure || is_surrounded(point, surface))
    };

    let bounds = Aabb::from_points(mesh.points.iter().copied()).loosened(2.0 * side.ceil());
    let attempt = |voxels, max_convex_hulls, concavity| {
        let parameters = VHACDParameters { max_convex_hulls, concavity, ..Default::default() };
        let parts = cells(bounds, surface, voxels, &parameters).into_iter().map(|cell| {
            let mut points = cut_out(mesh, &cell);
            // Where cuts meet inside the solid there is a corner of the part, but no surface.
            points.extend(cell.vertices().into_iter().filter(is_buried));
            points
        });
        joined(parts.filter(|points| !points.is_empty()), most.into())
    };
    // VHACD makes more parts than it is asked for, which are joined again. A few large ones suit
    // round shapes, and thin walls need many small ones.
    let coarse = attempt(voxels, most.max(8).into(), 0.002);
    let fine = attempt(voxelize(), 32, 0.000_2);
    let volume = |parts: &[Part]| parts.iter().map(|part| part.volume).sum::<f64>();
    let best = if volume(&fine) < (1.0 - FREE) * volume(&coarse) { fine } else { coarse };
    Ok(best.into_iter().map(|part| part.points).collect())
}

/// Unlike a count of crossings, this holds inside objects that overlap or are wound either way.
fn is_surrounded(point: Vector, surface: &TriMesh) -> bool {
    let mut ways = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    ways.all(|way| surface.intersects_local_ray(&Ray::new(point, way), f64::MAX))
}

/// The corners of all of the surface that is in `cell`.
fn cut_out(mesh: &Mesh, cell: &Aabb) -> Vec<Vector> {
    let mut points: Vec<_> =
        mesh.points.iter().copied().filter(|&point| cell.contains_local_point(point)).collect();
    for triangle in &mesh.triangles {
        let corners = triangle.map(|vertex| mesh.points[vertex as usize]);
        let bounds = Aabb::from_points(corners);
        if cell.intersects(&bounds) && !cell.contains(&bounds) {
            let sides = Plane::sides(cell.mins, cell.maxs);
            let inside = sides.fold(corners.to_vec(), |polygon, side| side.clip(&polygon));
            points.extend(inside.into_iter().map(Vector::round));
        }
    }
    points
}

struct Part {
    points: Vec<Vector>,
    /// A few of the points, whose hull is quick to measure.
    sketch: Vec<Vector>,
    volume: f64,
    /// The volume that it may gain for free: a share of its own, and a skin two steps thick.
    spare: f64,
}

impl Part {
    fn new(points: Vec<Vector>) -> Self {
        let sketch = Polytope::within(&thickened(points.clone()), 48).expect("it was thickened");
        let (_, volume) = sketch.mass();
        let area: f64 =
            sketch.faces.iter().map(|face| face.triangle.scaled_normal().length() / 2.0).sum();
        Self { points, volume, spare: FREE * volume + 2.0 * area, sketch: sketch.corners }
    }

    /// The empty space that one hull for both would fill.
    fn waste(&self, other: &Self) -> f64 {
        let both = thickened([&self.sketch[..], &other.sketch].concat());
        let both = Polytope::within(&both, usize::MAX).expect("it was thickened");
        both.mass().1 - self.volume - other.volume
    }
}

/// Joins the pair that wastes least, until few enough are left and no pair joins for free.
fn joined(parts: impl Iterator<Item = Vec<Vector>>, most: usize) -> Vec<Part> {
    let mut parts: BTreeMap<_, _> = parts.map(Part::new).enumerate().collect();
    let mut wastes = BTreeMap::new();
    for name in parts.len().. {
        for (&a, first) in &parts {
            for (&b, second) in parts.range(..a) {
                wastes.entry([a, b]).or_insert_with(|| first.waste(second));
            }
        }
        let allowed = wastes.iter().filter(|&([a, b], &waste)| {
            parts.len() > most || waste <= parts[a].spare + parts[b].spare
        });
        let Some((&pair, _)) = greatest(allowed, |&(_, waste)| -waste) else { break };
        wastes.retain(|other, _| !other.iter().any(|name| pair.contains(name)));
        let points = pair.iter().filter_map(|name| parts.remove(name)).flat_map(|part| part.points);
        let part = Part::new(points.collect());
        parts.insert(name, part);
    }
    parts.into_values().collect()
}
