//! Judging an outline, and wrapping points in one. All points are within reach of (0, 0), so a
//! cross product of two differences is at most 2^60.

use super::{ShapeError, attempt};
use crate::IS_BARE_METAL;
use crate::math::{Steps, Vec2};

/// Splits directions into two halves, so that a convex outline changes half twice on a lap.
#[inline]
const fn heads_up(edge: Steps) -> bool {
    (edge.y << 32) + edge.x > 0
}

/// What happens at the corners on one lap of an outline.
struct Lap {
    left_turns: usize,
    right_turns: usize,
    about_turns: usize,
    /// Changes between heading up and heading down: two for each time round.
    reversals: usize,
}

impl Lap {
    const fn of(points: &[Vec2]) -> Self {
        let mut lap = Self { left_turns: 0, right_turns: 0, about_turns: 0, reversals: 0 };
        let [.., last] = *points else { return lap };

        // The edge by which the lap arrives at its start. Repeated corners make no edge.
        let (mut before, mut rest) = (Steps::new(0, 0), points);
        while let ([head @ .., point], true) = (rest, before.is_zero()) {
            (before, rest) = (Steps::between(*point, last), head);
        }

        let (mut at, mut rest) = (last, points);
        while let [point, tail @ ..] = rest {
            let edge = Steps::between(at, *point);
            if !edge.is_zero() {
                let turn = before.cross(edge);
                let reversed = heads_up(before) != heads_up(edge);
                lap.left_turns += (turn > 0) as usize;
                lap.right_turns += (turn < 0) as usize;
                lap.about_turns += (turn == 0 && reversed) as usize;
                lap.reversals += reversed as usize;
                before = edge;
            }
            (at, rest) = (*point, tail);
        }
        lap
    }
}

/// Accepts a convex outline with area, in either winding, with repeated or collinear corners.
pub const fn check(points: &[Vec2]) -> Result<(), ShapeError> {
    match Lap::of(points) {
        Lap { left_turns: 0, right_turns: 0, .. } => Err(ShapeError::NoArea),
        Lap { left_turns: 0, about_turns: 0, reversals: 2, .. }
        | Lap { right_turns: 0, about_turns: 0, reversals: 2, .. } => Ok(()),
        _ => Err(ShapeError::NotConvex),
    }
}

/// Whether these are already the corners of a core, in order.
pub const fn is_core(corners: &[Vec2]) -> bool {
    let lap = Lap::of(corners);
    match corners.len() {
        1 => true,
        2 => lap.reversals == 2,
        count => lap.reversals == 2 && lap.left_turns == count,
    }
}

/// Whether these are the corners of a core, within `room` of (0, 0), and will stay so through any
/// one rotation.
///
/// Rounding moves an edge by at most √2 steps, and so a corner's cross product by less than twice
/// its edges' lengths, plus 4.
pub const fn is_sturdy(corners: &[Vec2], room: i64) -> bool {
    let [.., mut before, mut at] = *corners else { return false };
    let (mut rest, mut is_sturdy, mut reversals) = (corners, true, 0);
    while let [corner, tail @ ..] = rest {
        let (arriving, leaving) = (Steps::between(before, at), Steps::between(at, *corner));
        is_sturdy &= arriving.cross(leaving) > 2 * (arriving.taxicab() + leaving.taxicab()) + 4;
        is_sturdy &= Steps::of(at).taxicab() + 8 <= room;
        reversals += (heads_up(arriving) != heads_up(leaving)) as u32;
        (before, at, rest) = (at, *corner, tail);
    }
    is_sturdy && reversals == 2
}

/// The corners of the convex hull, counter-clockwise from the lowest, and how many they are.
pub const fn wrap<const N: usize>(points: &[Vec2]) -> Result<([Vec2; N], u8), ShapeError> {
    let mut corners = [Vec2::ZERO; N];
    let count = attempt!(if IS_BARE_METAL || points.len() <= 32 {
        wrap_into(points, &mut corners)
    } else {
        wrap_many_into(points, &mut corners)
    });
    Ok((corners, count))
}

/// As [`wrap`], into room for at most 64 corners, whose rest is filled with the first.
///
/// Gift wrapping needs no scratch space, and reads the points once for each corner.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub const fn wrap_into(points: &[Vec2], mut room: &mut [Vec2]) -> Result<u8, ShapeError> {
    let [mut first, ..] = *points else { return Err(ShapeError::NoPoints) };
    let mut rest = points;
    while let [point, tail @ ..] = rest {
        let rise = Steps::between(first, *point);
        if rise.y < 0 || (rise.y == 0 && rise.x < 0) {
            first = *point;
        }
        rest = tail;
    }

    let (mut count, mut at, mut is_closed) = (0, first, false);
    while let [place, rest @ ..] = room {
        *place = at;
        if !is_closed {
            at = next_corner(at, points);
            (count, is_closed) = (count + 1, Steps::between(at, first).is_zero());
        }
        room = rest;
    }
    if is_closed { Ok(count) } else { Err(ShapeError::TooManyCorners) }
}

/// Seen from the corner `at`, the point furthest to the right; of several, the furthest off.
const fn next_corner(at: Vec2, mut points: &[Vec2]) -> Vec2 {
    let mut best = Steps::new(0, 0);
    while let [point, tail @ ..] = points {
        let way = Steps::between(at, *point);
        let turn = best.cross(way);
        if turn < 0 || (turn == 0 && way.dot(way) > best.dot(best)) {
            best = way;
        }
        points = tail;
    }
    best.from(at).narrow()
}

/// As [`wrap_into`], but first drops most of the points that are inside.
#[inline(never)]
const fn wrap_many_into(points: &[Vec2], room: &mut [Vec2]) -> Result<u8, ShapeError> {
    const ROOM: usize = 128;
    let [a, b, c, d] = diagonal_extremes(points);
    let (mut outer, mut count, mut rest) = ([Vec2::ZERO; ROOM], 0, points);
    while let ([point, tail @ ..], ..ROOM) = (rest, count) {
        let at = *point;
        let is_inside =
            is_left(a, b, at) & is_left(b, c, at) & is_left(c, d, at) & is_left(d, a, at);
        outer[count] = at;
        (count, rest) = (count + !is_inside as usize, tail);
    }
    match (rest, outer.split_at_checked(count)) {
        ([], Some((outer, _))) => wrap_into(outer, room),
        _ => wrap_into(points, room),
    }
}

#[inline]
const fn is_left(from: Vec2, to: Vec2, point: Vec2) -> bool {
    let edge = Steps::between(from, to);
    edge.cross(Steps::of(point)) > edge.cross(Steps::of(from))
}

/// Points that are furthest along the four diagonals, counter-clockwise.
const fn diagonal_extremes(mut points: &[Vec2]) -> [Vec2; 4] {
    /// A key has `x + slope * y` above `x`, so the best key is all there is to keep.
    const fn point_of(key: i64, slope: i64) -> Vec2 {
        let x = key << 32 >> 32;
        Steps::new(x, (((key - x) >> 32) - x) * slope).narrow()
    }
    let (mut low, mut high) = (Steps::new(i64::MAX, i64::MAX), Steps::new(i64::MIN, i64::MIN));
    while let [point, tail @ ..] = points {
        let Steps { x, y } = Steps::of(*point);
        let keys = Steps::new(((x + y) << 32) + x, ((x - y) << 32) + x);
        (low, high, points) = (low.min(keys), high.max(keys), tail);
    }
    [point_of(high.x, 1), point_of(low.y, -1), point_of(low.x, 1), point_of(high.y, -1)]
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::arbitrary::seeded(1000))]

    #[test]
    fn dropping_inner_points_changes_no_corner(
        points in proptest::strategy::Strategy::prop_flat_map(crate::arbitrary::Scale::any(), |scale| {
            proptest::collection::vec(scale.vec2(), 1..400)
        }),
    ) {
        let (mut quick, mut plain) = ([Vec2::ZERO; 16], [Vec2::ZERO; 16]);
        assert_eq!(wrap_many_into(&points, &mut quick), wrap_into(&points, &mut plain));
        assert_eq!(quick, plain);
    }
}
