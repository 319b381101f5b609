//! A push that clears every part.
//!
//! Each axis of a pair of parts is a plane that the push must get beyond to part them that way. The
//! shortest push ends straight across one such plane, or where two or three of them meet. Those
//! places are tried, and one counts only if the shapes are then found not to overlap.
//!
//! A plane stands in for a round corner only near where it was taken, and the planes that matter at
//! the end of a long push may not be the nearest at its start. So they are taken again from the end
//! of the best push, for as long as that shortens it. On round corners this is Newton's method.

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

/// How many times the planes are taken again.
const ROUNDS: u32 = 8;

/// The step nearest to a corner may be on the wrong side, so planes are tried this far out too.
const MARGINS: [i64; 3] = [0, 1, 3];

/// Least for the better way out.
pub fn rank<V: Vector>(way: &Contact<V>) -> (Fx, i128, [Reverse<[i64; 5]>; 2]) {
    let push = widen(way.push);
    (way.depth, length_squared(push), [unit::<V>(way.normal), push].map(steepness))
}

/// For shapes that overlap at `point`, and that no push shorter than `least` can part.
#[inline(never)] // Its planes need not be on the stack for every contact.
pub fn search<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>, point: V, least: Fx) -> Contact<V> {
    let mut search = Search { scene: (a, b), least, best: past_the_bounds(a, b, point) };
    let planes = &mut Nearest::default();
    search.try_axes(planes);
    search.try_corners(planes);
    for _ in 0..ROUNDS {
        let before = search.best.depth;
        search.look_around(planes);
        search.try_corners(planes);
        if search.best.depth == before {
            break;
        }
    }
    search.best
}

struct Search<'a, V: Vector> {
    scene: (Solid<'a, V>, Solid<'a, V>),
    least: Fx,
    /// It clears every part.
    best: Contact<V>,
}

impl<V: Vector> Search<'_, V> {
    fn offer(&mut self, way: Contact<V>) {
        let is_better = way.depth >= self.least && rank(&way) < rank(&self.best);
        if is_better && is_clear_after(self.scene, way.push) {
            self.best = way;
        }
    }

    /// Tries straight across each axis of each pair, and keeps the nearest as `planes`.
    fn try_axes(&mut self, planes: &mut Nearest) {
        for (p, q) in pairs::of(self.scene.0, self.scene.1) {
            if let Some(gap) = pairs::gap_within(p, q, self.best.depth.steps()) {
                pairs::each_axis(p, q, &mut |axis| {
                    let plane = Plane { normal: unit::<V>(axis.normal), depth: axis.depth.steps() };
                    planes.add(plane, gap.max(plane.depth.abs()));
                    if plane.depth >= gap.max(1) {
                        self.offer(across(axis, self.best.point));
                    }
                });
            }
        }
    }

    /// Replaces `planes` with those that part each pair where the best push ends.
    fn look_around(&self, planes: &mut Nearest) {
        *planes = Nearest::default();
        pairs::after(self.scene, self.best.push, |a, b| {
            for near in pairs::of(a, b).filter_map(|(p, q)| pairs::nearest(p, q)) {
                let (normal, gap) = (unit::<V>(near.normal), near.distance.steps());
                let pushed = round::nearest_wide(normal.wide_dot(widen(self.best.push)), 30);
                planes.add(Plane { normal, depth: pushed - gap }, gap);
            }
        });
    }

    fn try_corners(&mut self, planes: &Nearest) {
        let planes = planes.within(self.best.depth.steps());
        for (i, first) in planes.clone().enumerate() {
            for (j, second) in planes.clone().enumerate().take(i) {
                let is_far = |margin| first.meets_beyond(second, margin, self.best.depth.steps());
                if MARGINS.into_iter().all(is_far) {
                    continue;
                }
                self.try_corner([first, second], None);
                for third in planes.clone().take(if is_planar::<V>() { 0 } else { j }) {
                    self.try_corner([first, second], Some(third));
                }
            }
        }
    }

    fn try_corner(&mut self, [p, q]: [Plane; 2], third: Option<Plane>) {
        for margin in MARGINS {
            let out = |plane: Plane| Plane { depth: plane.depth + margin, ..plane };
            let planes = [out(p), out(q), third.map_or(Plane::square_to(p, q), out)];
            let Some(push) = meeting(planes).map(narrow::<V>) else { return };
            // A length is rounded up, so one over a step short of the least is of no use.
            let [least, most] =
                [self.least - Fx::STEP, self.best.depth].map(|it| it.steps().pow(2));
            if (i128::from(least)..=i128::from(most)).contains(&length_squared(widen(push)))
                && let Some(way) = along(push, self.best.point)
            {
                self.offer(way);
            }
        }
    }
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
    /// Whether the line of two planes, each `margin` further out, is surely over `reach` away.
    /// Its squared distance is `(d² + e² - 2de cos) / sin²`, and this needs no division.
    fn meets_beyond(self, other: Self, margin: i64, reach: i64) -> bool {
        /// Covers normals that are not quite of length 1, in Q30, and the rounding of a push.
        const DOUBT: i128 = 64;
        let [d, e] = [self, other].map(|plane| i128::from(plane.depth + margin));
        let (cos, squares) = (i128::from(self.normal.dot(other.normal) >> 30), d * d + e * e);
        let sin_squared = (1 << 30) - ((cos * cos) >> 30);
        // Under 2^66 times 2^31.
        squares * ((1 << 30) - DOUBT) - 2 * d * e * cos
            > i128::from(reach + 2).pow(2) * (sin_squared + DOUBT)
    }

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
