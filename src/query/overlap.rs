//! Yes or no.

use super::face::Face;
use super::features::Features;
use super::search::{Goal, Pair, solve};
use super::upright::Upright;
use crate::math::Vec2;
use crate::shape::Convex;

/// Whether two shapes overlap, exactly: whether no line has one of them on each closed side.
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
#[inline]
#[must_use]
pub fn overlaps(a: &impl Convex, b: &impl Convex) -> bool {
    let views = (a.view(), b.view());
    match Upright::pair(views) {
        Some(pair) => pair.overlaps(),
        None => solve(views, Goal::Overlap, |overlapping| overlapping, radii_reach),
    }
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
#[inline]
#[must_use]
pub fn contains(shape: &impl Convex, point: Vec2) -> bool {
    overlaps(shape, &point)
}

/// Whether the radii bridge the gap between cores that do not overlap.
#[inline(always)]
pub(super) fn radii_reach(pair: &Pair<'_>, face: Face) -> bool {
    let radius = pair.radius().steps();
    radius > 0 && {
        let features = Features::new(pair, face);
        match features.nearest_corners() {
            Some([on_a, on_b]) => (on_a - on_b).is_under(radius),
            None => !features.face.separates(radius),
        }
    }
}
