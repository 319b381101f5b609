//! A point, circle or sphere that is taken to the parts, so that at most one of them is placed.
//!
//! In the compound's own frame every distance is right to within [`DOUBT`], which nearly always
//! shows which part decides. On bare metal this is not worth its flash.

use super::geometry::Question;
use super::pairs::{DOUBT, narrow, widen};
use super::part::Place;
use super::{Compound, Part};
use crate::IS_BARE_METAL;
use crate::math::{Fx, Steps3};
use crate::query::{distance, overlaps};

/// The answer to `Q`, unless that takes every part. `ask` gives the answer for one.
#[inline]
pub fn answer<P: Part, Q: Question<P::Vector>>(
    whole: &Compound<'_, P>,
    (center, radius): (P::Vector, Fx),
    ask: impl FnOnce(&P::Placed) -> Q::Answer,
) -> Option<Q::Answer> {
    if IS_BARE_METAL || Q::IF_APART.or(Q::IF_OVERLAPPING).is_none() {
        return None;
    }
    // A part that the edge of the world has stopped is further than this from the ball.
    let horizon = (1 << 30) - widen(center).map(i64::abs).most() - radius.steps() - 4 * DOUBT;
    if horizon <= 0 || !(widen(center) - widen(whole.pose.position())).is_inside(1 << 30) {
        return None;
    }
    let local = widen(whole.pose.to_local(center));
    let local = narrow(Steps3 { x: if whole.is_mirrored { -local.x } else { local.x }, ..local });

    let grown = P::Pose::ball(local, Fx::saturating(radius.steps() + DOUBT))?;
    if let Some(part) = whole.parts.iter().find(|&part| overlaps(&grown, part)) {
        let answer = Q::IF_OVERLAPPING?;
        return overlaps(&P::Pose::ball(center, radius)?, &whole.place(part)).then_some(answer);
    }
    if Q::IF_APART.is_some() {
        return Q::IF_APART;
    }
    let (mut nearest, mut least, mut next) = (0, horizon, horizon);
    for (i, part) in whole.parts.iter().enumerate() {
        let gap = distance(&local, part).steps();
        nearest = core::hint::select_unpredictable(gap < least, i, nearest);
        (least, next) = (least.min(gap), next.min(least.max(gap)));
    }
    let part = whole.parts.get(nearest).filter(|_| next - least > 2 * DOUBT)?;
    Some(ask(&whole.place(part)))
}
