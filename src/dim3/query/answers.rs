//! Rounding a gap into each query's answer.

use super::gap::{Gap, Measure};
use super::gram::Gram;
use super::pair::{Pair, Places};
use crate::math::round::{narrow, nearest};
use crate::math::{Dir3, Fx, Root, Steps3, Vec3};
use crate::query::rounding::{outward, toward};
use crate::query::{ClosestPoints, Contact};

/// A question about two solids.
pub trait Query {
    type Answer: Copy;

    /// The answer for any shapes that do not overlap, if they all have the same one.
    const IF_APART: Option<Self::Answer>;
    /// The answer for any shapes that overlap, if they all have the same one.
    const IF_OVERLAPPING: Option<Self::Answer>;

    /// `places` is told the gap's normal and its length, rounded down.
    fn answer(pair: &Pair<'_>, gap: Gap, places: impl FnOnce(Dir3, i64) -> Places) -> Self::Answer;

    /// The answer for a box and a point with this radius, if an estimate makes sure of it.
    #[inline(always)]
    fn estimate(gram: &Gram, radius: i64) -> Option<Self::Answer> {
        if gram.overlaps(radius)? { Self::IF_OVERLAPPING } else { Self::IF_APART }
    }
}

pub struct Overlap;

impl Query for Overlap {
    type Answer = bool;
    const IF_APART: Option<bool> = Some(false);
    const IF_OVERLAPPING: Option<bool> = Some(true);

    #[inline(always)]
    fn answer(pair: &Pair<'_>, gap: Gap, _: impl FnOnce(Dir3, i64) -> Places) -> bool {
        gap.is_under(pair.radius())
    }
}

/// In steps, and not positive if the shapes touch or overlap.
pub struct Distance;

impl Query for Distance {
    type Answer = i64;
    const IF_APART: Option<i64> = None;
    const IF_OVERLAPPING: Option<i64> = Some(0);

    #[inline(always)]
    fn answer(pair: &Pair<'_>, gap: Gap, _: impl FnOnce(Dir3, i64) -> Places) -> i64 {
        gap.measure().ceil - pair.radius()
    }

    #[inline(always)]
    fn estimate(gram: &Gram, radius: i64) -> Option<i64> {
        if radius == 0 && gram.is_inside() {
            return Some(0);
        }
        let [least, most] = gram.fine_square()?;
        let ceil = Root::of(most.cast_unsigned()).ceil();
        // With one comparison, since which of the two holds cannot be foreseen.
        let doubt = (ceil - radius).min((ceil - 1) * (ceil - 1) + 1 - least);
        (doubt <= 0).then_some(ceil - radius)
    }
}

/// The gap between the cores, unless the shapes overlap.
pub struct Parting;

impl Query for Parting {
    type Answer = Option<Gap>;
    const IF_APART: Option<Self::Answer> = None;
    const IF_OVERLAPPING: Option<Self::Answer> = Some(None);

    #[inline(always)]
    fn answer(pair: &Pair<'_>, gap: Gap, _: impl FnOnce(Dir3, i64) -> Places) -> Option<Gap> {
        (!gap.is_under(pair.radius())).then_some(gap)
    }
}

impl Query for Contact<Vec3> {
    type Answer = Option<Self>;
    const IF_APART: Option<Self::Answer> = Some(None);
    const IF_OVERLAPPING: Option<Self::Answer> = None;

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn answer(pair: &Pair<'_>, gap: Gap, places: impl FnOnce(Dir3, i64) -> Places) -> Option<Self> {
        let Measure { normal, floor, .. } = gap.measure_if(true, pair.radius())?;
        let depth = Fx::from_bits(narrow(pair.radius() - floor));
        let doubt = if normal.q30().is_upright() { 0 } else { Dir3::DOUBT };
        let push = normal.q30().map(|c| outward(narrow(c), doubt * i64::from(c != 0), depth));
        let [on_a, on_b] = places(normal, floor);
        let shift = pair.b.radius - pair.a.radius;
        let point = round(pair, on_a + on_b + normal.q30().map(|c| nearest(c * shift, 29)));
        Some(Self { normal, depth, push: push.narrow(), point })
    }
}

impl Query for ClosestPoints<Vec3> {
    type Answer = Option<Self>;
    const IF_APART: Option<Self::Answer> = None;
    const IF_OVERLAPPING: Option<Self::Answer> = Some(None);

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn answer(pair: &Pair<'_>, gap: Gap, places: impl FnOnce(Dir3, i64) -> Places) -> Option<Self> {
        let Measure { normal, floor, ceil } = gap.measure_if(false, pair.radius())?;
        let [on_a, on_b] = places(normal, floor);
        Some(Self {
            normal,
            distance: Fx::saturating(ceil - pair.radius()),
            on_a: round(pair, on_a * 2 - normal.times(4 * pair.a.radius)),
            on_b: round(&Pair { a: pair.b, b: pair.a }, on_b * 2 + normal.times(4 * pair.b.radius)),
        })
    }
}

/// Rounds a point that is given in quarter steps.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn round(pair: &Pair<'_>, quarters: Steps3) -> Vec3 {
    let (a, b, q) = (pair.a.twice_center(), pair.b.twice_center(), quarters);
    Steps3::new(toward(q.x, a.x, b.x), toward(q.y, a.y, b.y), toward(q.z, a.z, b.z)).saturate()
}
