//! Keeping two fighters apart, and between the walls.

use core::hint::select_unpredictable;

use super::Facing;
use crate::math::Fx;
use crate::math::round::limit;
use crate::shape::Aabb;

/// How far along x to move each of two pushboxes, so that they are between the `walls` and apart.
///
/// Each is first brought inside the walls. If they then overlap, each gives way by half, rounded
/// up, and what a wall keeps one from giving, the other gives. If their centres have the same x,
/// the first goes the way of `tie`. Where there is no room for both, the walls win.
///
/// ```
/// use fixcollide::{Aabb, Facing, fx, separate_pushboxes, vec2};
///
/// let cornered = Aabb::new(vec2!(8, 0), vec2!(10, 6))?;
/// let pressing = cornered.moved(vec2!(-1.5, 0));
/// let pushes = separate_pushboxes([pressing, cornered], [fx!(-10), fx!(10)], Facing::Left);
/// assert_eq!(pushes, [fx!(-0.5), fx!(0)]);
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
#[must_use]
pub fn separate_pushboxes(pushboxes: [Aabb; 2], walls: [Fx; 2], tie: Facing) -> [Fx; 2] {
    let walls = [walls[0].min(walls[1]).steps(), walls[0].max(walls[1]).steps()];
    let [a, b] = pushboxes;
    let are_level = (a.min().y < b.max().y) & (b.min().y < a.max().y);
    let [a, b] = pushboxes.map(|pushbox| Span::inside(pushbox, walls));
    let a_is_left = a.twice_center() - b.twice_center() < i64::from(tie == Facing::Left);
    let [left, right] = select_unpredictable(a_is_left, [a, b], [b, a]);
    let overlap = select_unpredictable(are_level & (left.max > right.min), left.max - right.min, 0);
    let rooms = [left.min - walls[0], walls[1] - right.max].map(|room| room.max(0));
    // An odd overlap leaves a gap of one step, since neither may be the one to give the odd step.
    let share = |own: i64, other: i64| ((overlap + 1) / 2).max(overlap - other).min(own);
    let (leftward, rightward) = (-share(rooms[0], rooms[1]), share(rooms[1], rooms[0]));
    let [of_a, of_b] =
        select_unpredictable(a_is_left, [leftward, rightward], [rightward, leftward]);
    [a.moved + of_a, b.moved + of_b].map(Fx::saturating)
}

/// A pushbox along x, in steps.
#[derive(Clone, Copy)]
struct Span {
    min: i64,
    max: i64,
    moved: i64,
}

impl Span {
    /// One that is wider than the stage is centred on it.
    #[inline]
    fn inside(pushbox: Aabb, [left, right]: [i64; 2]) -> Self {
        let (min, max) = (pushbox.min().x.steps(), pushbox.max().x.steps());
        let (least, most) = (left - min, right - max);
        let moved = if least <= most { limit(0, least, most) } else { least.midpoint(most) };
        Self { min: min + moved, max: max + moved, moved }
    }

    #[inline]
    fn twice_center(self) -> i64 {
        self.min + self.max
    }
}
