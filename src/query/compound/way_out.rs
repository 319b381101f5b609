//! A push that clears every part.
//!
//! Each axis of a pair of parts is a plane that the push must get beyond to part them that way. The
//! shortest push ends straight across one such plane, or where two or three of them meet. Those
//! places are tried, and one counts only if the shapes are then found not to overlap.

use core::cmp::Reverse;
use core::num::NonZeroU128;

use super::pairs::{
    self, Solid, compass, is_planar, length_squared, narrow, pieces, steepness, unit, widen,
};
use super::union::is_clear_after;
use crate::math::round::{self, saturate_wide, signed_like};
use crate::math::{Fx, Steps3};
use crate::query::rounding::outward;
use crate::query::{Axis, Contact};
use crate::space::{Kernel, Vector};

/// How many planes are tried together. It bounds both the stack and the time.
const PLANES: usize = 16;

/// Least for the better way out.
pub fn rank<V: Vector>(way: &Contact<V>) -> (Fx, i128, [Reverse<[i64; 5]>; 2]) {
    let push = widen(way.push);
    (way.depth, length_squared(push), [unit::<V>(way.normal), push].map(steepness))
}

/// For shapes that overlap at `point`, and that no push shorter than `least` can part.
#[inline(never)] // Its planes need not be on the stack for every contact.
pub fn search<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>, point: V, least: Fx) -> Contact<V> {
    let mut best = past_the_bounds(a, b, point);
    let offer = |best: &mut Contact<V>, way: Contact<V>| {
        if way.depth >= least && rank(&way) < rank(best) && is_clear_after((a, b), way.push) {
            *best = way;
        }
    };

    let mut planes = Nearest::default();
    for (p, q) in pairs::of(a, b) {
        let gap = pairs::gap(p, q);
        if gap <= best.depth.steps() {
            pairs::each_axis(p, q, &mut |axis| {
                let plane = Plane { normal: unit::<V>(axis.normal), depth: axis.depth.steps() };
                planes.add(plane, gap.max(plane.depth.abs()));
                if plane.depth >= gap.max(1) {
                    offer(&mut best, across(axis, point));
                }
            });
        }
    }

    let planes = planes.within(best.depth.steps());
    let mut try_corner = |[p, q]: [Plane; 2], third: Option<Plane>| {
        // The nearest step may be on the wrong side, so try the planes a little further out too.
        for margin in [0, 1, 3] {
            let out = |plane: Plane| Plane { depth: plane.depth + margin, ..plane };
            let planes = [out(p), out(q), third.map_or(Plane::square_to(p, q), out)];
            let Some(push) = meeting(planes).map(narrow::<V>) else { return };
            if length_squared(widen(push)) <= i128::from(best.depth.steps().pow(2))
                && let Some(way) = along(push, point)
            {
                offer(&mut best, way);
            }
        }
    };
    for (i, first) in planes.clone().enumerate() {
        for (j, second) in planes.clone().enumerate().take(i) {
            try_corner([first, second], None);
            for third in planes.clone().take(if is_planar::<V>() { 0 } else { j }) {
                try_corner([first, second], Some(third));
            }
        }
    }
    best
}

/// The best of the ways out that leave the two shapes' bounds side by side, which need no test.
fn past_the_bounds<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>, point: V) -> Contact<V> {
    let past = |Contact { normal, .. }: Contact<V>| {
        let from = pieces(a).map(|p| p.shadow(normal)[0]).min().unwrap_or(0);
        let to = pieces(b).map(|q| q.shadow(normal)[1]).max().unwrap_or(0);
        across(Axis { normal, depth: Fx::saturating((to - from) >> 16) }, point)
    };
    let ways = compass::<V>().filter(|&way| widen(way).is_upright());
    let best = ways.filter_map(|way| along(way, point)).map(past).min_by_key(rank);
    best.unwrap_or(across(Axis { normal: V::Kernel::UP, depth: Fx::MAX }, point))
}

/// Straight across a plane, rounded as the kernel rounds a push.
fn across<V: Vector>(Axis { normal, depth }: Axis<V>, point: V) -> Contact<V> {
    let push = |c| outward(round::narrow(c), (c % (1 << 30) != 0).into(), depth);
    Contact { normal, depth, push: narrow(unit::<V>(normal).map(push)), point }
}

/// With the direction and length of `push`, unless it is zero.
fn along<V: Vector>(push: V, point: V) -> Option<Contact<V>> {
    pairs::measure(push).map(|(normal, depth)| Contact { normal, depth, push, point })
}

/// The pushes that go `depth` steps along a normal of up to 2^30.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Plane {
    normal: Steps3,
    depth: i64,
}

impl Plane {
    /// The plane that cuts the line of two others where it is nearest.
    fn square_to(first: Self, second: Self) -> Self {
        Self { normal: first.normal.cross(second.normal).map(|c| c / (1 << 30)), depth: 0 }
    }
}

/// Where three planes meet, to the nearest step, by Cramer's rule.
fn meeting(planes: [Plane; 3]) -> Option<Steps3> {
    let [p, q, r] = planes.map(|plane| plane.normal);
    let edges = [q.cross(r), r.cross(p), p.cross(q)];
    let (volume, depths) =
        (p.wide_dot(edges[0]), Steps3::from_array(planes.map(|plane| plane.depth)));
    let divisor = NonZeroU128::new(volume.unsigned_abs())?;
    let component = |of: fn(Steps3) -> i64| {
        // Three times 2^31 of depth, 2^60 of edge and 2^30 of scale.
        let sum = depths.wide_dot(Steps3::from_array(edges.map(of))) << 30;
        let size = (sum.unsigned_abs() + divisor.get() / 2) / divisor;
        signed_like(saturate_wide(size.cast_signed()), saturate_wide(sum.signum() * volume))
    };
    Some(Steps3::new(component(|v| v.x), component(|v| v.y), component(|v| v.z)))
}

/// The planes that matter soonest, each with the length of push from which it does.
struct Nearest {
    planes: [Option<(Plane, i64)>; PLANES],
    /// Every plane that matters before this is kept, and no other. Keeping only some of those that
    /// tie would let the order of the parts decide.
    horizon: i64,
}

impl Default for Nearest {
    fn default() -> Self {
        Self { planes: [None; PLANES], horizon: i64::MAX }
    }
}

impl Nearest {
    fn add(&mut self, plane: Plane, from: i64) {
        if let Some((_, known)) = self.planes.iter_mut().flatten().find(|(own, _)| *own == plane) {
            *known = from.min(*known);
            return;
        }
        if from < self.horizon && self.planes.iter().all(Option::is_some) {
            self.horizon = self.planes.iter().flatten().fold(from, |most, own| most.max(own.1));
            for place in &mut self.planes {
                place.take_if(|(_, from)| *from == self.horizon);
            }
        }
        if from < self.horizon
            && let Some(free) = self.planes.iter_mut().find(|place| place.is_none())
        {
            *free = Some((plane, from));
        }
    }

    fn within(&self, reach: i64) -> impl Iterator<Item = Plane> + Clone {
        self.planes.iter().flatten().filter(move |own| own.1 <= reach).map(|own| own.0)
    }
}
