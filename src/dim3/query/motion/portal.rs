//! The face by which a line comes into the difference. A triangle that the line crosses is moved
//! back along it, one corner at a time, until no corner is beyond it: the simplex method.

use core::cmp::Ordering;

use crate::dim3::query::nearest::ROUNDS;
use crate::dim3::query::pair::Pair;
use crate::dim3::query::simplex::{Triangle, winding};
use crate::math::Steps3;

/// `start` must cross the line, with its normal against the motion, and so will the answer.
///
/// `is_settled` is told each normal, a corner of its triangle and the furthest corner that way. If
/// it has seen enough, the answer is `None`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn refine(
    pair: &Pair<'_>,
    motion: Steps3,
    start: Triangle,
    mut is_settled: impl FnMut(Steps3, [Steps3; 2]) -> bool,
) -> Option<Triangle> {
    let mut portal = start;
    for _ in 0..ROUNDS {
        let (normal, [p, q, r]) = (portal.normal(), portal.0);
        let beyond = pair.furthest(normal.into());
        if is_settled(normal, [p.at, beyond.at]) {
            return None;
        } else if normal.wide_dot(beyond.at - p.at) <= 0 {
            return Some(portal);
        }
        let turn = |to: Steps3, winding: i128| {
            winding.cmp(&0).then_with(|| nudged_turn(motion, &start, beyond.at, to))
        };
        let (to_p, to_q, to_r) = (
            turn(p.at, winding(-motion, beyond.at, p.at)),
            turn(q.at, winding(-motion, beyond.at, q.at)),
            turn(r.at, winding(-motion, beyond.at, r.at)),
        );
        portal = Triangle(if to_p.is_gt() & to_q.is_lt() {
            [p, q, beyond]
        } else if to_q.is_gt() & to_r.is_lt() {
            [beyond, q, r]
        } else {
            [p, beyond, r]
        });
    }
    debug_assert!(pair.radius() != 0);
    Some(portal)
}

/// A line that meets an edge is taken to pass it as if nudged ever so little toward the first
/// corner of `start`, far less toward the second, and less again toward the third. The nudged line
/// meets no edge, so every round gains, and the search cannot go in circles.
#[cold]
fn nudged_turn(motion: Steps3, start: &Triangle, from: Steps3, to: Steps3) -> Ordering {
    let turns = start.0.iter().map(|toward| winding(-motion, from - toward.at, to - toward.at));
    turns.map(|turn| turn.cmp(&0)).fold(Ordering::Equal, Ordering::then)
}
