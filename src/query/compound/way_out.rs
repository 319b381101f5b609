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

use super::blocked::{Suspects, at_all, by_how_much};
use super::laid::Solid;
use super::pairs::{
    self, compass, is_planar, length_squared, narrow, pieces, steepness, unit, widen,
};
use super::planes::{Corner, MARGINS, Nearest, PLANES, Plane};
use crate::math::Fx;
use crate::math::round::{self, ones};
use crate::query::rounding::outward;
use crate::query::{Axis, Contact};
use crate::space::{Kernel, Vector};

/// How many times the planes are taken again.
const ROUNDS: u32 = 8;

/// Least for the better way out.
pub fn rank<V: Vector>(way: &Contact<V>) -> (Fx, i128, [Reverse<[i64; 5]>; 2]) {
    let push = widen(way.push);
    (way.depth, length_squared(push), [unit::<V>(way.normal), push].map(steepness))
}

/// For shapes that overlap at `point`, and that no push shorter than `least` can part.
#[inline(never)] // Its planes need not be on the stack for every contact.
pub fn search<V: Vector>(a: Solid<'_, V>, b: Solid<'_, V>, point: V, least: Fx) -> Contact<V> {
    let (suspects, best) = (Suspects::default(), past_the_bounds(a, b, point));
    let mut search = Search { scene: (a, b), suspects, least, best };
    let planes = &mut { Nearest::NONE };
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
    suspects: Suspects,
    least: Fx,
    /// It clears every part.
    best: Contact<V>,
}

impl<V: Vector> Search<'_, V> {
    fn is_better(&self, way: &Contact<V>) -> bool {
        let order = way.depth.cmp(&self.best.depth).then_with(|| rank(way).cmp(&rank(&self.best)));
        way.depth >= self.least && order.is_lt()
    }

    /// Tries straight across each axis of each pair, and keeps the nearest as `planes`.
    fn try_axes(&mut self, planes: &mut Nearest) {
        for (p, q) in pairs::of(self.scene.0, self.scene.1) {
            if let Some(gap) = pairs::gap_within(p, q, self.best.depth.steps()) {
                pairs::each_axis(p, q, &mut |axis| {
                    let plane = Plane { normal: unit::<V>(axis.normal), depth: axis.depth.steps() };
                    planes.add(plane, gap.max(plane.depth.abs()));
                    let most = self.best.depth.steps();
                    if (gap.max(1).max(self.least.steps())..=most).contains(&plane.depth) {
                        self.try_across(axis);
                    }
                });
            }
        }
    }

    fn try_across(&mut self, axis: Axis<V>) {
        let way = across(axis, self.best.point);
        if self.is_better(&way) && self.suspects.block(self.scene, way.push, at_all).is_none() {
            self.best = way;
        }
    }

    /// Replaces `planes` with those that part each pair where the best push ends.
    fn look_around(&self, planes: &mut Nearest) {
        *planes = Nearest::NONE;
        let reach = self.best.depth.steps();
        planes.limit(reach);
        pairs::after(self.scene, self.best.push, |a, b| {
            for near in pairs::within(a, b, reach).filter_map(|(p, q)| pairs::nearest(p, q)) {
                let (normal, gap) = (unit::<V>(near.normal), near.distance.steps());
                let pushed = round::nearest_wide(normal.wide_dot(widen(self.best.push)), 30);
                planes.add(Plane { normal, depth: pushed - gap }, gap);
            }
        });
    }

    fn try_corners(&mut self, planes: &mut Nearest) {
        planes.limit(self.best.depth.steps());
        // For each plane, a bit for each earlier one that it may meet within reach.
        let mut meets = [0_u16; PLANES];
        for (i, first) in planes.iter().enumerate() {
            let reach = self.best.depth.steps();
            let is_met = |(j, other)| u16::from(!first.meets_beyond(other, reach)) << j;
            let met = planes.iter().take(i).enumerate().map(is_met).sum::<u16>();
            meets[i % PLANES] = met;
            for (j, second) in ones(met.into()).filter_map(|j| Some((j, planes.get(j)?))) {
                self.try_corner([first, second], None);
                let shared =
                    if is_planar::<V>() { 0 } else { met & meets[usize::from(j) % PLANES] };
                for third in ones(shared.into()) {
                    self.try_corner([first, second], planes.get(third));
                }
            }
        }
    }

    fn try_corner(&mut self, planes: [Plane; 2], third: Option<Plane>) {
        let Some(corner) = Corner::of::<V>(planes, third) else { return };
        let drift = corner.drift();
        for margin in MARGINS {
            let push = corner.place::<V>(margin);
            if !self.is_of_use(push, drift) {
                return;
            } else if !self.is_of_use(push, 0) {
                continue;
            }
            match self.suspects.block(self.scene, push, by_how_much) {
                Some(depth) if depth > drift => return,
                Some(_) => {}
                None => {
                    let way = along(push, self.best.point).filter(|way| self.is_better(way));
                    self.best = way.unwrap_or(self.best);
                }
            }
        }
    }

    /// Whether a push within `slack` steps of this one may be of a length to win.
    fn is_of_use(&self, push: V, slack: i64) -> bool {
        // A length is rounded up, so it may be a step short of the least.
        let [least, most] =
            [(self.least.steps() - 1 - slack).max(0), self.best.depth.steps() + slack];
        (i128::from(least).pow(2)..=i128::from(most).pow(2)).contains(&length_squared(widen(push)))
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
