//! A hull of few corners that holds all of a set of points.
//!
//! To drop corners would shrink the hull, and let shots pass through the visible mesh. So hulls
//! that are larger are tried, and the tightest is kept.

use anyhow::{Context, Result};
use fixcollide::dim3::{Hull, Vec3};
use fixcollide::{MAX_CORNERS, MAX_REACH};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;

use crate::plane::Plane;
use crate::polytope::{Polytope, greatest, summit, thickened, whole};

/// The corners of the inner hull that stands in for the true one when measuring.
const DETAIL: usize = 256;

/// How many times further than the closest fit a hull may stick out, and still win on volume.
const LEEWAY: f64 = 2.0;

/// The hull, and a bound on how far it reaches beyond the true hull of the points.
pub fn enclose(points: Vec<Vector>, most: usize) -> Result<(Polytope, f64)> {
    let points = thickened(points);
    let inner = Polytope::within(&points, DETAIL).expect("they were thickened");
    if inner.is_whole()
        && let Some(exact) = valid(&inner.corners, most)
    {
        return Ok((exact, 0.0));
    }

    let mut trials = vec![Corner::all(inflated(&points, most), &inner)];
    // The faces of a crate should stay where they are, whichever way it is turned.
    trials.extend(carved(&points, &inner, most, |corner| {
        let face = greatest(&inner.faces, |face| face.plane.normal.dot(corner.at - face.summit));
        face.map_or(Vector::X, |face| face.plane.normal)
    }));
    trials.extend(carved(&points, &inner, most, |corner| corner.way.normalize()));

    trials.sort_by(|a, b| excess(a).total_cmp(&excess(b)));
    let mut hulls = trials.iter().filter_map(|trial| {
        let corners: Vec<_> = trial.iter().map(|corner| corner.at.round()).collect();
        let hull = valid(&corners, most)?;
        let holds_all =
            hull.faces.iter().all(|face| hull.holds(summit(&points, face.plane.normal)));
        let excess = excess(&Corner::all(corners, &inner));
        holds_all.then_some((hull, excess))
    });
    let first = hulls.next().with_context(|| {
        format!(
            "the mesh is too large: a hull of {most} corners around it reaches beyond {MAX_REACH} \
             units. Raise --corners or lower --scale"
        )
    })?;
    // A corner that sticks out matters less than a whole side that does, and volume shows which.
    let limit = LEEWAY * first.1;
    let rivals = hulls.take_while(|&(_, excess)| excess <= limit);
    Ok(rivals.fold(first, |best, next| if next.0.mass().1 < best.0.mass().1 { next } else { best }))
}

#[derive(Clone, Copy)]
struct Corner {
    at: Vector,
    /// From the nearest point of the inner hull.
    way: Vector,
}

impl Corner {
    fn all(points: impl IntoIterator<Item = Vector>, inner: &Polytope) -> Vec<Self> {
        points.into_iter().map(|at| Self { at, way: inner.way_to(at) }).collect()
    }
}

/// Distance from a convex shape is greatest at a corner.
fn excess(corners: &[Corner]) -> f64 {
    corners.iter().map(|corner| corner.way.length()).fold(0.0, f64::max)
}

/// The hull of the true corners among these points, if the library takes it and they are few.
fn valid(points: &[Vector], most: usize) -> Option<Polytope> {
    // A point too far out for 32 bits saturates, and so is refused.
    let points: Vec<_> = points.iter().map(|&point| Vec3::from_bits(whole(point))).collect();
    let hull = Hull::<MAX_CORNERS>::from_slice(&points).ok()?;
    let corners = hull.corners().map(|corner| Vector::from_array(corner.to_bits().map(f64::from)));
    let corners: Vec<_> = corners.collect();
    Polytope::within(&corners, most).filter(|hull| hull.corners.len() == corners.len())
}

/// The plane that faces along `normal` and clears `summit` by what rounding a corner can take away.
/// That is a shade under half a step on each axis, so an upright face rounds back to its place.
fn clearing(normal: Vector, summit: Vector) -> Plane {
    Plane { normal, offset: normal.dot(summit) + 0.499_9 * normal.abs().element_sum() }
}

/// An inner hull, enlarged about its centre until it holds the points. This suits round shapes.
fn inflated(points: &[Vector], most: usize) -> Vec<Vector> {
    let inner = Polytope::within(points, most).expect("they were thickened");
    let (center, _) = inner.mass();
    let scales = inner.faces.iter().map(|face| {
        clearing(face.plane.normal, face.summit).height(center) / face.plane.height(center)
    });
    let scale = scales.fold(1.0, f64::max);
    inner.corners.iter().map(|&corner| center + (corner - center) * scale).collect()
}

/// Each stage of cutting the worst corner off the bounding box, by a plane that touches the points.
/// This suits shapes with flat sides.
fn carved(
    points: &[Vector],
    inner: &Polytope,
    most: usize,
    normal_for: impl Fn(&Corner) -> Vector,
) -> Vec<Vec<Corner>> {
    /// In steps: far more than floats lose, and far less than rounding does.
    const SLACK: f64 = 1e-4;

    let bounds = Aabb::from_points(points.iter().copied());
    let mut planes: Vec<_> = Plane::sides(bounds.mins, bounds.maxs).collect();
    let mut corners = Corner::all(bounds.vertices(), inner);
    let mut stages = vec![corners.clone()];
    // A cut can also remove corners, so carry on for a while past the limit.
    for _ in 0..most + 8 {
        let Some(worst) = greatest(&corners, |corner| corner.way.length()) else { break };
        let normal = normal_for(worst);
        let cut = clearing(normal, summit(points, normal));
        if !normal.is_finite() || cut.height(worst.at) < 1.0 {
            break;
        }
        corners.retain(|corner| cut.height(corner.at) <= SLACK);
        for (i, a) in planes.iter().enumerate() {
            for at in planes[..i].iter().filter_map(|b| Plane::meet(a, b, &cut)) {
                let is_new = || corners.iter().all(|corner| corner.at.round() != at.round());
                if planes.iter().all(|plane| plane.height(at) <= SLACK) && is_new() {
                    corners.extend(Corner::all([at], inner));
                }
            }
        }
        planes.push(cut);
        stages.push(corners.clone());
    }
    stages
}
