//! Each query's answer for shapes of several parts. Every choice is by the answers' values, so the
//! order of the parts cannot matter.

use core::cmp::{Ordering, Reverse};

use super::geometry::When;
use super::laid::Solid;
use super::pairs::{self, centrality, length_squared, steepness, unit, widen};
use super::{seams, way_out};
use crate::math::Fx;
use crate::query::{ClosestPoints, Contact, Hit, Sweep};
use crate::space::Vector;

pub fn overlaps<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>) -> bool {
    pairs::within(a, b, 0).any(|(p, q)| pairs::overlaps(p, q))
        || seams::any_wedged(a, b, &mut |_| true)
}

/// In steps.
pub fn distance<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>) -> i64 {
    let nearer = |least, (p, q)| pairs::gap_within(p, q, least).unwrap_or(least);
    pairs::of(a, b).fold(i32::MAX.into(), nearer)
}

/// Whether `a` moved by `offset` is known not to overlap `b`.
pub fn is_clear_after<V: Vector>(scene: (Solid<'_, V>, Solid<'_, V>), offset: V) -> bool {
    pairs::after(scene, offset, overlaps) == Some(false)
}

/// Parts that share a corner often give the same answer, and ranking one is slow.
fn break_tie<T: PartialEq, R: Ord>(x: &T, y: &T, rank: impl Fn(&T) -> R) -> Ordering {
    if x == y { Ordering::Equal } else { rank(x).cmp(&rank(y)) }
}

pub fn contact<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>) -> Option<Contact<V>> {
    let rank = |contact: &Contact<V>| (way_out::rank(contact), centrality((a, b), contact.point));
    let deepest = pairs::within(a, b, 0)
        .filter_map(|(p, q)| pairs::contact(p, q))
        .min_by(|x, y| y.depth.cmp(&x.depth).then_with(|| break_tie(x, y, rank)));
    Some(match deepest {
        // No way out of the whole is shorter than the way out of one part.
        Some(deepest) if is_clear_after((a, b), deepest.push) => deepest,
        Some(deepest) => way_out::search(a, b, deepest.point, deepest.depth),
        None => {
            let mut point = None;
            seams::any_wedged(a, b, &mut |other| {
                point = point.into_iter().chain([other]).min_by_key(|&p| centrality((a, b), p));
                false
            });
            way_out::search(a, b, point?, Fx::ZERO)
        }
    })
}

pub fn closest_points<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>) -> Option<ClosestPoints<V>> {
    if overlaps(a, b) {
        return None;
    }
    // Beside a seam, one part's corner can be as near as the next one's face, once both distances
    // are rounded. The face is the one whose normal leaves the whole at that distance.
    let rank = |near: &ClosestPoints<V>| {
        let kept_away = seams::count_parted(a, b, near.normal, near.distance.steps());
        let points = [near.on_a, near.on_b].map(|point| centrality((a, b), point));
        (Reverse(kept_away), steepness(unit::<V>(near.normal)), points)
    };
    let order = |x: &ClosestPoints<V>, y: &ClosestPoints<V>| {
        x.distance.cmp(&y.distance).then_with(|| break_tie(x, y, rank))
    };
    let mut nearest: Option<ClosestPoints<V>> = None;
    for (p, q) in pairs::of(a, b) {
        if nearest.is_none_or(|it| pairs::may_be_within(p, q, it.distance.steps())) {
            nearest = nearest.into_iter().chain(pairs::nearest(p, q)).min_by(order);
        }
    }
    let near = nearest?;
    if near.distance > Fx::ZERO {
        return Some(near);
    }
    Some(ClosestPoints { normal: seams::outer_normal(a, b, near.normal, |_| true), ..near })
}

pub fn cast<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>, when: When<V>) -> Sweep<V> {
    if let overlapping @ Some(_) = contact(a, b) {
        return Sweep::of_contact(overlapping);
    }
    let motion = when.motion();
    let is_met = |normal| motion.is_zero() || unit::<V>(normal).wide_dot(motion) < 0;
    let mended = |hit: Hit<V>| {
        let outer =
            pairs::after((a, b), hit.travel, |a, b| seams::outer_normal(a, b, hit.normal, is_met));
        Hit { normal: outer.unwrap_or(hit.normal), ..hit }
    };
    let rank = |&hit: &Hit<V>| {
        let (normal, travel) = (unit::<V>(mended(hit).normal), widen(hit.travel));
        (
            steepness(normal),
            length_squared(travel),
            centrality((a, b), hit.point),
            steepness(travel),
        )
    };
    let mut first: Option<Hit<V>> = None;
    let mut offer = |hit: Hit<V>| {
        let order =
            |first: Hit<V>| hit.time.cmp(&first.time).then_with(|| break_tie(&hit, &first, rank));
        if first.is_none_or(|first| order(first).is_lt()) {
            first = Some(hit);
        }
    };
    let ahead = pairs::along((a, b), motion, 0);
    ahead.filter_map(|(p, q)| pairs::cast(p, q, when).hit()).for_each(&mut offer);
    seams::each_entry(a, b, when, &mut offer);
    first.map_or(Sweep::Clear, |hit| {
        Sweep::Hit(Hit { travel: safe_travel(a, b, hit.travel), ..mended(hit) })
    })
}

/// Rounding away from the part that was hit can put `a` a step into another. It is pushed out
/// again if that is as small a matter, and otherwise backs along its path, at worst to the start.
fn safe_travel<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>, travel: V) -> V {
    const SMALL: Fx = Fx::from_bits(8);
    match pairs::after((a, b), travel, contact).flatten() {
        None => travel,
        Some(sunk) if sunk.depth <= SMALL => travel + sunk.push,
        Some(_) => (0..31)
            .rev()
            .map(|halvings| travel - travel / (1 << halvings))
            .find(|&shorter| shorter != travel && is_clear_after((a, b), shorter))
            .unwrap_or_default(),
    }
}
