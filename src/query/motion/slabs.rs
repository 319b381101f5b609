//! Where a line enters a difference that is a parallelogram: a point and a box, or two upright
//! boxes. It is inside while it is between both pairs of opposite faces.

use core::hint::select_unpredictable;

use super::entry::Entry;
use crate::IS_BARE_METAL;
use crate::math::{Fx, Steps, Vec2};
use crate::query::face::{Face, Side};
use crate::shape::{Aabb, Obb, View};

/// Two opposite faces of `b`. Lengths are times that of the normal, and under 2^63.
#[derive(Clone, Copy)]
struct Slab {
    /// Of the face that the motion comes in by, which starts at corner `start`.
    normal: Steps,
    start: usize,
    /// How far it is to that face, and to the other.
    gap: i64,
    exit: i64,
    rate: i64,
}

impl Slab {
    /// `ways_out` are the overlaps along this face and along its opposite.
    #[inline(always)]
    fn new(normal: Steps, start: usize, ways_out: [i64; 2], motion: Steps) -> Self {
        let rate = normal.dot(motion);
        let ahead = Self { normal, start, gap: -ways_out[0], exit: ways_out[1], rate: -rate };
        let behind =
            Self { normal: -normal, start: start ^ 2, gap: -ways_out[1], exit: ways_out[0], rate };
        select_unpredictable(rate > 0, behind, ahead)
    }

    /// When the line enters and when it exits, times both rates.
    #[inline(always)]
    fn times(&self, other: &Self) -> [i128; 2] {
        let time = |length| i128::from(length) * i128::from(other.rate);
        [time(self.gap), time(self.exit)]
    }

    #[inline(always)]
    fn is_out_of_reach(&self) -> bool {
        (self.gap > self.rate) | (self.exit < 0)
    }
}

/// `None` for any other pair, for a box with no area, and for a line through a corner or along a
/// face. A path that ends short or passes by counts as [`Entry::Behind`].
#[inline(always)]
pub fn entry(a: View<'_>, b: View<'_>, motion: Steps) -> Option<Entry> {
    match (a, b) {
        (View::Aabb(a), View::Aabb(b)) if has_area(a) && has_area(b) => {
            last_crossed(upright([a.min(), a.max()], b, motion), true)
        }
        (View::Round(a), View::Aabb(b)) if a.radius() == Fx::ZERO && has_area(b) => {
            last_crossed(upright([a.center(); 2], b, motion), false)
        }
        (View::Round(a), View::Obb(b)) if a.radius() == Fx::ZERO => {
            last_crossed(turned(a.center(), b, motion)?, false)
        }
        _ => None,
    }
}

#[inline(always)]
fn has_area(aabb: &Aabb) -> bool {
    aabb.min().x != aabb.max().x && aabb.min().y != aabb.max().y
}

#[inline(always)]
fn upright([min, max]: [Vec2; 2], b: &Aabb, motion: Steps) -> [Slab; 2] {
    let (positive, negative) = (Steps::between(min, b.max()), Steps::between(b.min(), max));
    [
        Slab::new(Steps::new(0, 1), 0, [positive.y, negative.y], motion),
        Slab::new(Steps::new(1, 0), 3, [positive.x, negative.x], motion),
    ]
}

#[inline(always)]
fn turned(point: Vec2, b: &Obb, motion: Steps) -> Option<[Slab; 2]> {
    let ([p, q], offset) = (b.half().map(Steps::of), Steps::between(b.center(), point));
    let slab = |edge: Steps, start| {
        let (normal, reach) = (-edge.perp(), p.cross(q));
        Slab::new(normal, start, [reach - normal.dot(offset), reach + normal.dot(offset)], motion)
    };
    (p != q).then(|| [slab(q - p, 0), slab(-p - q, 1)])
}

/// If `a` is a box too, it has a face against each of these.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn last_crossed([p, q]: [Slab; 2], is_tied: bool) -> Option<Entry> {
    let is_out_of_reach = p.is_out_of_reach() | q.is_out_of_reach();
    // On a microcontroller, a branch costs far less than the products that it may save.
    if IS_BARE_METAL && is_out_of_reach {
        return Some(Entry::Behind);
    }
    let ([p_enters, p_exits], [q_enters, q_exits]) = (p.times(&q), q.times(&p));
    if is_out_of_reach | (p_enters > q_exits) | (q_enters > p_exits) {
        return Some(Entry::Behind);
    }
    if (p_enters == q_exits) | (q_enters == p_exits) | (p_enters == q_enters) {
        return None;
    }
    let Slab { normal, start, gap, .. } = select_unpredictable(p_enters > q_enters, p, q);
    if gap < 0 {
        return Some(Entry::Inside);
    }
    let deepest = if is_tied { start ^ 2 } else { 0 };
    Some(Entry::Face(Face { is_tied, ..Face::new(Side::B, normal.perp(), -gap, start, deepest) }))
}
