//! Where to cut a concave mesh.
//!
//! VHACD chooses, on a grid of voxels. Its own hulls are not used: its cuts become boxes that fill
//! all space, so that the parts keep the exact surface, meet without cracks and lose nothing.

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Vector;
use parry3d_f64::shape::TriMesh;
use parry3d_f64::transformation::vhacd::{VHACD, VHACDParameters};
use parry3d_f64::transformation::voxelization::VoxelSet;

use crate::polytope::greatest;

/// Boxes that fill `bounds`, one for each part that VHACD finds.
pub fn cells(
    bounds: Aabb,
    surface: &TriMesh,
    mut voxels: VoxelSet,
    parameters: &VHACDParameters,
) -> Vec<Aabb> {
    // Parry's own hulls can panic on points that share a plane only up to rounding. On a grid of
    // whole numbers about zero they share it exactly.
    let (origin, voxel) = (voxels.origin, voxels.scale);
    (voxels.origin, voxels.scale) = (Vector::ZERO, 1.0);
    let parts = VHACD::from_voxels(parameters, voxels);
    let parts = parts.voxel_parts().iter().filter(|part| !part.is_empty()).map(|part| {
        Aabb::from_points(part.voxels().iter().map(|voxel| part.get_voxel_point(voxel)))
    });

    let (mut done, mut waiting) = (Vec::new(), vec![(bounds, parts.collect::<Vec<_>>())]);
    while let Some((cell, parts)) = waiting.pop() {
        let Some((axis, last)) = divide(&parts) else {
            done.push(cell);
            continue;
        };
        let cut = snapped(origin[axis] + (last + 0.5) * voxel, axis, 2.5 * voxel, &cell, surface);
        let cut = cut.clamp(cell.mins[axis], cell.maxs[axis]);
        let (mut low, mut high) = (cell, cell);
        (low.maxs[axis], high.mins[axis]) = (cut, cut);
        let (below, above) = parts.iter().partition(|part| part.maxs[axis] <= last);
        waiting.extend([(low, below), (high, above)]);
    }
    done
}

/// An axis, and the last layer of voxels before an upright plane that passes between the parts.
/// Two or more always have one, since VHACD made them by such planes.
fn divide(parts: &[Aabb]) -> Option<(usize, f64)> {
    let mut planes = (0..3).flat_map(|axis| parts.iter().map(move |part| (axis, part.maxs[axis])));
    planes.find(|&(axis, last)| {
        parts.iter().any(|part| part.mins[axis] > last)
            && parts.iter().all(|part| part.mins[axis] > last || part.maxs[axis] <= last)
    })
}

/// Slides a cut up to a floor or wall within `reach`, which voxels would have buried. It stops a
/// step short, so that the face stays in the part that it was meant for.
fn snapped(cut: f64, axis: usize, reach: f64, cell: &Aabb, surface: &TriMesh) -> f64 {
    let faces = surface.triangles().map(|triangle| triangle.local_aabb());
    let level = faces.filter(|face| face.extents()[axis] == 0.0 && face.intersects(cell));
    let near = level.map(|face| face.mins[axis]).filter(|face| (face - cut).abs() <= reach);
    let nearest = greatest(near, |face| -(face - cut).abs());
    nearest.map_or(cut.round(), |face| face + (cut - face).signum())
}
