//! Parting a concave mesh into sets of points that are each nearly convex.
//!
//! VHACD chooses the cuts, on a grid of voxels. Its own hulls are not used: the mesh is cut along
//! the same planes, so that the parts keep its exact surface and meet without cracks.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::{IVector, Vector};
use parry3d_f64::transformation::vhacd::{VHACD, VHACDParameters};
use parry3d_f64::transformation::voxelization::{FillMode, VoxelSet};

use crate::obj::Mesh;
use crate::plane::Plane;
use crate::polytope::{Polytope, greatest, thickened};

/// The share of their volume that joining two parts may add, when there is no need to join them.
const FREE: f64 = 0.01;

pub fn split(mesh: &Mesh, most: u8, hollow: bool) -> Result<Vec<Vec<Vector>>> {
    ensure!(!mesh.triangles.is_empty(), "--split needs faces, and the mesh has only points");
    let mut parameters = VHACDParameters {
        // It takes this for a depth of halving, and returns up to four times as many.
        max_convex_hulls: u32::from(most).max(8),
        concavity: 0.002,
        ..VHACDParameters::default()
    };
    if hollow {
        parameters.fill_mode = FillMode::SurfaceOnly;
    }
    let VHACDParameters { resolution, fill_mode, .. } = parameters;
    let voxels = VoxelSet::voxelize(&mesh.points, &mesh.triangles, resolution, fill_mode, false);
    let filled = voxels.voxels().iter().map(|voxel| voxel.coords).collect();
    let parts = VHACD::from_voxels(&parameters, voxels);
    let parts = parts.voxel_parts().iter().map(|voxels| cut_out(mesh, voxels, &filled));
    Ok(joined(parts.filter(|points| !points.is_empty()).collect(), most.into()))
}

/// Points whose hull holds all of the mesh in the box around `voxels`. Every cut is upright, so
/// that box has no voxel of another part.
fn cut_out(mesh: &Mesh, voxels: &VoxelSet, filled: &HashSet<IVector>) -> Vec<Vector> {
    let places = voxels.voxels().iter().map(|voxel| (voxel.coords, voxel.coords + IVector::ONE));
    let Some((min, max)) = places.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Vec::new();
    };
    let low_corner = |voxel: IVector| voxels.origin + (voxel.as_dvec3() - 0.5) * voxels.scale;
    // The margin covers what floats lost in making the voxels.
    let cell = Aabb::new(low_corner(min), low_corner(max)).loosened(1e-4);

    let mut points = mesh.points.clone();
    points.retain(|&point| cell.contains_local_point(point));
    for triangle in &mesh.triangles {
        let corners = triangle.map(|vertex| mesh.points[vertex as usize]);
        let bounds = Aabb::from_points(corners);
        if cell.intersects(&bounds) && !cell.contains(&bounds) {
            let sides = Plane::sides(cell.mins, cell.maxs);
            points.extend(sides.fold(corners.to_vec(), |polygon, side| side.clip(&polygon)));
        }
    }
    // Where cuts meet inside the solid there is a corner of the part, but no surface.
    let is_buried = |corner: &IVector| {
        corners_of(corner - IVector::ONE, *corner).all(|voxel| filled.contains(&voxel))
    };
    points.extend(corners_of(min, max).filter(is_buried).map(low_corner));
    points.iter().map(|point| point.round()).collect()
}

fn corners_of(min: IVector, max: IVector) -> impl Iterator<Item = IVector> {
    (0..8).map(move |bits| min + (max - min) * IVector::new(bits & 1, bits >> 1 & 1, bits >> 2))
}

struct Part {
    points: Vec<Vector>,
    /// A few of the points, whose hull is quick to measure.
    sketch: Vec<Vector>,
    volume: f64,
}

impl Part {
    fn new(points: Vec<Vector>) -> Self {
        let sketch = Polytope::within(&thickened(points.clone()), 48).expect("it was thickened");
        Self { points, volume: sketch.mass().1, sketch: sketch.corners }
    }

    /// The empty space that one hull for both would fill.
    fn waste(&self, other: &Self) -> f64 {
        let both = thickened([&self.sketch[..], &other.sketch].concat());
        let both = Polytope::within(&both, usize::MAX).expect("it was thickened");
        both.mass().1 - self.volume - other.volume
    }
}

/// Joins the pair that wastes least, until few enough are left and no pair joins for free.
fn joined(parts: Vec<Vec<Vector>>, most: usize) -> Vec<Vec<Vector>> {
    let mut parts: BTreeMap<_, _> = parts.into_iter().map(Part::new).enumerate().collect();
    let mut wastes = BTreeMap::new();
    for name in parts.len().. {
        for (&a, first) in &parts {
            for (&b, second) in parts.range(..a) {
                wastes.entry([a, b]).or_insert_with(|| first.waste(second));
            }
        }
        let allowed = wastes.iter().filter(|&([a, b], &waste)| {
            parts.len() > most || waste <= FREE * (parts[a].volume + parts[b].volume)
        });
        let Some((&pair, _)) = greatest(allowed, |&(_, waste)| -waste) else { break };
        wastes.retain(|other, _| !other.iter().any(|name| pair.contains(name)));
        let points = pair.iter().filter_map(|name| parts.remove(name)).flat_map(|part| part.points);
        let part = Part::new(points.collect());
        parts.insert(name, part);
    }
    parts.into_values().map(|part| part.points).collect()
}
