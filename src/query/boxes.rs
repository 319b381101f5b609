//! The search for a box against a box or a circle.
//!
//! A box is its own reflection through its centre. Of two opposite faces, only the one toward the
//! other centre can be the shallowest, and a box's reach along an axis is a sum, not a search.

use core::hint::select_unpredictable;

use super::face::{Face, Side};
use super::search::{Found, Goal, NEAR, margin, summit};
use crate::math::{Fx, Steps};
use crate::shape::View;

/// A parallelogram with area, or a circle's centre.
#[derive(Clone, Copy)]
struct Symmetric {
    twice_center: Steps,
    /// Edges 0 and 1 of its core. Edges 2 and 3 are their negatives.
    edges: Option<[Steps; 2]>,
    radius: Fx,
}

impl Symmetric {
    #[inline(always)]
    fn of(view: View<'_>) -> Option<Self> {
        let (twice_center, edges, radius) = match view {
            View::Round(circle) => (Steps::of(circle.center()) * 2, None, circle.radius()),
            View::Aabb(aabb) => {
                let Steps { x, y } = Steps::of(aabb.size());
                let edges = (x != 0 && y != 0).then_some([Steps::new(-x, 0), Steps::new(0, -y)]);
                (aabb.twice_center(), Some(edges?), Fx::ZERO)
            }
            View::Obb(obb) => {
                let [p, q] = obb.half().map(Steps::of);
                let edges = (p != q).then_some([q - p, -p - q].map(|e| Steps::of(e.narrow())));
                (Steps::of(obb.center()) * 2, Some(edges?), Fx::ZERO)
            }
            View::Corners(_) => return None,
        };
        Some(Self { twice_center, edges, radius })
    }

    /// The overlap along each of its two axes.
    #[inline(always)]
    fn slabs(&self, owner: Side, other: &Self) -> Option<[Slab; 2]> {
        let edges = self.edges?;
        let area = edges[0].cross(edges[1]);
        let slab = |index: usize| {
            let edge = edges[index];
            let rises = other.edges.map_or([0; 2], |[f, g]| [edge.cross(f), edge.cross(g)]);
            let inward = edge.cross(other.twice_center - self.twice_center);
            // Both widths, less twice the offset: three terms of at most 2^61, and one of 2^62.
            let overlap = (area + rises[0].abs() + rises[1].abs() - inward.abs()) >> 1;
            Slab { owner, index, edge, rises, inward, overlap }
        };
        Some([slab(0), slab(1)])
    }
}

/// The space between two opposite faces of a box.
#[derive(Clone, Copy)]
struct Slab {
    owner: Side,
    index: usize,
    edge: Steps,
    /// How far to the left of `edge` each of the other box's first two edges leads.
    rises: [i64; 2],
    /// How far to the left of `edge` the other centre is from this one.
    inward: i64,
    overlap: i64,
}

impl Slab {
    #[inline(always)]
    fn face(self, opposite: bool) -> Face {
        let sign = select_unpredictable(opposite, -1, 1);
        let [f, g] = self.rises.map(|rise| rise * sign);
        let rising =
            [f > 0, g > 0, f < 0, g < 0].iter().rfold(0, |bits, &up| bits << 1 | u32::from(up));
        let own = self.index + 2 * usize::from(opposite);
        Face::new(self.owner, self.edge * sign, self.overlap, own, summit(rising, 4))
    }

    #[inline(always)]
    fn nearer_face(self) -> Face {
        if self.inward == 0 {
            return self.face(false).shallower(self.face(true));
        }
        self.face(self.inward > 0)
    }
}

/// `None` if the pair is not one that this handles.
#[inline(always)]
pub fn search(a: View<'_>, b: View<'_>, goal: Goal) -> Option<Found> {
    let (a, b) = (Symmetric::of(a)?, Symmetric::of(b)?);
    if !(a.twice_center - b.twice_center).is_inside(2 * NEAR) {
        return goal.stops_when_apart().then_some(Found::Apart);
    }
    let radius = a.radius.max(b.radius);
    match (a.slabs(Side::A, &b), b.slabs(Side::B, &a)) {
        (Some([a0, a1]), Some([b0, b1])) => Some(choose([a0, a1, b0, b1], Fx::ZERO, goal)),
        (Some(slabs), None) | (None, Some(slabs)) => Some(choose(slabs, radius, goal)),
        (None, None) => None,
    }
}

#[inline(always)]
fn choose<const N: usize>(slabs: [Slab; N], radius: Fx, goal: Goal) -> Found {
    let least = |of: &dyn Fn(&Slab) -> i64| slabs.iter().map(of).fold(i64::MAX, i64::min);
    if goal.stops_when_apart() && least(&|slab| slab.overlap + margin(slab.edge, radius)) <= 0 {
        return Found::Apart;
    }
    if goal.stops_when_overlapping() && least(&|slab| slab.overlap) > 0 {
        return Found::Overlapping;
    }
    let of_box =
        |first: usize| slabs[first].nearer_face().shallower(slabs[first + 1].nearer_face());
    Found::Nearest(if N == 2 { of_box(0) } else { of_box(0).shallower(of_box(N - 2)) })
}
