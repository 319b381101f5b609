//! Yes or no.

use super::compound::geometry::{Geometry, Whether};
use super::face::Face;
use super::features::Features;
use super::rounding::Bodies;
use super::search::{Pair, Query};
use super::upright::Upright;
use crate::math::Steps;
use crate::space::Vector;

/// Whether two shapes overlap, exactly: whether no line, or in 3D no plane, has one of them on
/// each closed side.
///
/// Touching is not overlapping, and crossing segments overlap.
///
/// ```
/// use fixcollide::{Circle, fx, overlaps, vec2};
///
/// let a = Circle::new(vec2!(0, 0), fx!(2))?;
/// assert!(!overlaps(&a, &Circle::new(vec2!(3, 4), fx!(3))?));
/// assert!(overlaps(&a, &Circle::new(vec2!(3, 4), fx!(3.00002))?));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline(always)]
#[must_use]
pub fn overlaps<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>) -> bool {
    a.ask(b, Whether)
}

/// Whether `point` is inside `shape`. A point on the surface is not, since it only touches;
/// to count it, test that the [`distance`](crate::distance) is zero.
///
/// ```
/// use fixcollide::{Aabb, contains, vec2};
///
/// let tile = Aabb::new(vec2!(0, 0), vec2!(1, 1))?;
/// assert!(contains(&tile, vec2!(0.5, 0.5)));
/// assert!(!contains(&tile, vec2!(0.5, 1)));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline(always)]
#[must_use]
pub fn contains<V: Vector>(shape: &impl Geometry<V>, point: V) -> bool {
    overlaps(shape, &point)
}

pub(super) struct Overlap;

/// Past the early answers, what is left is whether the radii bridge the gap between the cores.
impl Query for Overlap {
    type Answer = bool;
    const IF_APART: Option<bool> = Some(false);
    const IF_OVERLAPPING: Option<bool> = Some(true);
    const UPRIGHT: Option<fn(&Upright) -> Self::Answer> = Some(Upright::overlaps);
    // It trades branches for products, which is a poor trade on a microcontroller.
    #[cfg(not(target_os = "none"))]
    const PARALLELOGRAM: Option<fn(&super::boxes::Parallelogram) -> bool> =
        Some(super::boxes::Parallelogram::overlaps);

    #[inline(always)]
    fn corner_to_corner(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> bool {
        (on_a - on_b).is_under(bodies.radius())
    }

    #[inline(always)]
    fn corner_to_face(pair: &Pair<'_>, face: &Face, _: Steps) -> bool {
        !face.depth.separates(pair.radius().steps())
    }

    #[inline(always)]
    fn aligned(pair: &Pair<'_>, features: &Features) -> bool {
        !features.face.depth.separates(pair.radius().steps())
    }
}
