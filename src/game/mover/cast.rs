//! Sweeps against all of the scenery as one surface, with no seams.

use core::cmp::Reverse;

use super::body::Body;
use super::near::Near;
use crate::math::Steps;
use crate::math::round::{quotient, signed_like};
use crate::shape::Spare;
use crate::{Bounds, Convex, Dir2, Frac, Fx, Hit, Obstacle, Scenery, Sweep, Up, Vec2, distance};

/// How far the kernel's points may be from the true ones.
pub const TOLERANCE: Fx = Fx::from_bits(4);

/// Which normals are those of floors.
#[derive(Clone, Copy, Debug)]
pub struct Floors {
    pub up: Up,
    /// Positive.
    pub least_rise: Frac,
}

impl Floors {
    #[inline]
    pub fn include(self, normal: Dir2) -> bool {
        self.up.signed(normal.y()) >= self.least_rise
    }
}

/// Where a cast takes moving obstacles to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moving {
    /// Where they were at the start of the tick.
    AtStart,
    /// On their way, as the body is. Those at rest are left out.
    Underway,
    AtEnd,
    LeftOut,
}

#[derive(Clone, Copy, Debug)]
pub struct Strike<Id> {
    pub id: Id,
    pub hit: Hit,
    pub motion: Vec2,
    /// The normal of the other open face, if two were met corner to corner.
    pub next_face: Option<Dir2>,
    /// Whether the face that was hit is covered by another obstacle.
    pub is_hidden: bool,
    /// Whether another strike may have the same time.
    pub is_tied: bool,
}

impl<Id: Copy + Ord> Strike<Id> {
    /// The least comes first. Nothing before the id tells left from right or up from down, and
    /// the rest is there so that the order of the scenery never decides.
    fn rank(&self, by: Vec2) -> impl Ord + use<Id> {
        let Hit { time, normal, point, travel } = self.hit;
        let next = self.next_face.map_or([0; 2], Dir2::to_bits);
        let rest =
            [normal.to_bits(), travel.to_bits(), point.to_bits(), self.motion.to_bits(), next];
        (time, self.is_hidden, facing(by, normal), Steps::of(self.motion).taxicab(), self.id, rest)
    }
}

/// Of two faces that are met at once, the least is the more vertical, and then the more square on.
pub fn facing(by: Vec2, normal: Dir2) -> (Reverse<Frac>, i64) {
    (Reverse(normal.y().abs()), pressure(by, normal))
}

/// Negative if `by` presses into a surface with this normal.
#[inline]
pub fn pressure(by: Vec2, normal: Dir2) -> i64 {
    Steps::of(by).dot(normal.q30())
}

pub struct Caster<'a, 'b, S: Scenery + ?Sized> {
    pub near: &'a Near<'a, 'b, S>,
    /// The faces of one-way obstacles that stop a body, if any do.
    pub one_way: Option<Floors>,
    pub moving: Moving,
}

impl<S: Scenery + ?Sized> Clone for Caster<'_, '_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Scenery + ?Sized> Copy for Caster<'_, '_, S> {}

/// Where a strike on one obstacle is judged against its neighbours.
type Struck<'a, Id> = Obstacle<&'a dyn Convex, Id>;

impl<S: Scenery + ?Sized> Caster<'_, '_, S> {
    pub fn with(self, moving: Moving) -> Self {
        Self { moving, ..self }
    }

    /// Calls `visit` with each solid obstacle that `body` overlaps.
    pub fn overlapped(&self, body: &Body<'_>, visit: &mut dyn FnMut(S::Id, &dyn Convex)) {
        self.near.each((body.bounds(), Vec2::ZERO), body.inside_of_path(Vec2::ZERO), |found| {
            let is_left_out = self.moving == Moving::LeftOut && found.motion != Vec2::ZERO;
            if !(found.is_one_way || is_left_out) && body.overlaps(&found.shape) {
                visit(found.id, &found.shape);
            }
            Frac::ONE
        });
    }

    pub fn any_overlapped(&self, body: &Body<'_>, test: &dyn Fn(&dyn Convex) -> bool) -> bool {
        let mut any = false;
        self.overlapped(body, &mut |_, shape| any = any || test(shape));
        any
    }

    /// What `body` runs into first, of all that it does not overlap already.
    pub fn first(&self, body: &Body<'_>, by: Vec2) -> Option<Strike<S::Id>> {
        let mut first = None::<Strike<S::Id>>;
        self.strikes(body, by, &mut |strike| {
            let tied = first.filter(|first| first.hit.time == strike.hit.time);
            let best = tied.filter(|tied| tied.rank(by) < strike.rank(by)).unwrap_or(strike);
            first = Some(Strike { is_tied: tied.is_some(), ..best });
            strike.hit.time
        });
        first
    }

    /// Calls `visit` with the strike that was `first` on this path, and any that tie with it.
    pub fn ties(
        &self,
        body: &Body<'_>,
        by: Vec2,
        first: &Strike<S::Id>,
        visit: &mut dyn FnMut(&Strike<S::Id>),
    ) {
        visit(first);
        if first.is_tied {
            self.strikes(body, by, &mut |strike| {
                if strike.hit.time == first.hit.time && strike.is_hidden == first.is_hidden {
                    visit(&strike);
                }
                first.hit.time
            });
        }
    }

    /// As much of `by` as is a clear sweep, and what stopped it.
    ///
    /// A hit's travel is clear of what was hit, but rounding may have turned it into something
    /// else. So it is swept again, and drawn back until that is clear.
    pub fn advance(&self, body: &Body<'_>, by: Vec2) -> (Vec2, Option<Strike<S::Id>>) {
        let Some(first) = self.first(body, by) else { return (by, None) };
        let is_clear = |&travel: &Vec2| self.first(body, travel).is_none();
        let travel = Some(first.hit.travel)
            .filter(is_clear)
            .or_else(|| retreats(by, first.hit.travel).find(is_clear));
        (travel.unwrap_or_default(), Some(first))
    }

    /// Calls `visit` with each strike that is no later than the time that it last returned.
    pub fn strikes(&self, body: &Body<'_>, by: Vec2, visit: &mut dyn FnMut(Strike<S::Id>) -> Frac) {
        if by == Vec2::ZERO && !body.is_ray && self.moving != Moving::Underway {
            return;
        }
        let mut until = Frac::ONE;
        self.near.each((body.bounds(), by), body.inside_of_path(by), |found| {
            let Obstacle { id, ref shape, motion, is_one_way } = *found;
            let struck: Struck<'_, _> = Obstacle { id, shape, motion, is_one_way };
            if let Some(strike) = self.strike(body, by, &struck, until) {
                until = visit(strike);
            }
            until
        });
    }

    fn strike(
        &self,
        body: &Body<'_>,
        by: Vec2,
        struck: &Struck<'_, S::Id>,
        until: Frac,
    ) -> Option<Strike<S::Id>> {
        let Obstacle { id, shape, motion, is_one_way } = *struck;
        // To see an obstacle where it was, the body is moved on by as much as it has moved.
        let (shift, by) = match (self.moving, motion == Vec2::ZERO) {
            (Moving::Underway, true) | (Moving::LeftOut, false) => return None,
            (Moving::Underway, false) => (motion, by - motion),
            (Moving::AtStart, _) => (motion, by),
            _ => (Vec2::ZERO, by),
        };
        // What the edge of the world keeps the body from, the obstacle goes back by instead.
        let (reached, mut spare, drawn_back) =
            (body.within_world(shift), Spare::default(), &mut None);
        let shape = if reached == shift {
            shape
        } else {
            drawn_back.insert(Body::exactly(shape, &mut spare).moved(reached - shift))
        };
        let (body, struck) = (body.moved(reached), &Obstacle { shape, ..*struck });
        let Sweep::Hit(hit) = body.cast(by, shape) else { return None };
        if hit.time > until {
            return None;
        }
        let body = body.moved(hit.travel);
        let [open, next_face] = self.open_normals(&body, by, struck, &hit);
        let normal = open.unwrap_or(hit.normal);
        let lands = |floors: Floors| floors.include(normal) && pressure(by, normal) < 0;
        if is_one_way && (!self.one_way.is_some_and(lands) || self.is_passing(&body, struck, &hit))
        {
            return None;
        }
        let hit = Hit { normal, point: hit.point - reached, ..hit };
        Some(Strike { id, hit, motion, next_face, is_hidden: open.is_none(), is_tied: false })
    }

    /// The normals of a hit that leaves `body` here, the better first, but for faces that
    /// neighbours cover.
    ///
    /// A path meets a covered face first only where it meets an open one too: corner to corner.
    /// There a face is covered if sliding along it is stopped at once.
    fn open_normals(
        &self,
        body: &Body<'_>,
        by: Vec2,
        struck: &Struck<'_, S::Id>,
        hit: &Hit,
    ) -> [Option<Dir2>; 2] {
        let is_stopped = |cast: &dyn Fn(&dyn Convex) -> Sweep| {
            self.any_neighbour(struck, body.bounds(), &|other| {
                // A ray would graze the face that it runs along.
                let counts = !(other.is_one_way || body.is_ray && other.id == struck.id);
                counts && matches!(cast(other.shape), Sweep::Hit(hit) if hit.time == Frac::ZERO)
            })
        };
        let Some(ways) = body.ways_round(struck.shape) else {
            // A ray, having no size, may also start on a covered face.
            let outward = |other: &dyn Convex| body.sweep(hit.normal * Fx::ONE, other);
            let is_covered = body.is_ray && hit.time == Frac::ZERO && is_stopped(&outward);
            return [(!is_covered).then_some(hit.normal), None];
        };
        let [one, other] = ways.map(|(way, outward)| {
            let is_met = Steps::of(by).dot(outward) < i64::from(body.is_ray);
            let is_open = is_met && !is_stopped(&|other| body.cast(way.saturate(), other));
            is_open.then(|| outward.direction())
        });
        let rank = |normal: Option<Dir2>| {
            (normal.is_none(), normal.map(|n| (facing(by, n), Reverse((n.y(), n.x())))))
        };
        if rank(one) <= rank(other) { [one, other] } else { [other, one] }
    }

    /// Whether `body` is already on its way through a one-way obstacle that joins this one at the
    /// hit. A round body would otherwise land on the joint.
    fn is_passing(&self, body: &Body<'_>, struck: &Struck<'_, S::Id>, hit: &Hit) -> bool {
        let joint = Bounds::new(hit.point, hit.point).grown(TOLERANCE);
        self.any_neighbour(struck, joint, &|other| {
            other.is_one_way && body.overlaps(other.shape) && is_on(hit.point, other.shape)
        })
    }

    fn any_neighbour(
        &self,
        of: &Struck<'_, S::Id>,
        region: Bounds,
        test: &dyn Fn(&Struck<'_, S::Id>) -> bool,
    ) -> bool {
        let mut any = false;
        self.near.each((region, Vec2::ZERO), region, |found| {
            let Obstacle { id, ref shape, motion, is_one_way } = *found;
            let is_in_place = self.moving == Moving::AtEnd || motion == of.motion;
            any = any || is_in_place && test(&Obstacle { id, shape, motion, is_one_way });
            Frac::ONE
        });
        any
    }
}

/// Whether a point of the kernel's is on `shape` or in it.
#[inline(never)]
pub fn is_on(point: Vec2, shape: &dyn Convex) -> bool {
    distance(&point, &shape) <= TOLERANCE
}

/// The whole steps on each side of the line of `by`, from `travel` back, twice as far each time.
fn retreats(by: Vec2, travel: Vec2) -> impl Iterator<Item = Vec2> {
    let is_steep = by.y.abs() > by.x.abs();
    let long_first = move |v: Steps| if is_steep { Steps::new(v.y, v.x) } else { v };
    let (by, reached) = (long_first(Steps::of(by)), long_first(Steps::of(travel)).x.abs());
    let longs = (0..32).map(move |doublings| reached - (1_i64 << doublings >> 1));
    longs.take_while(|&long| long > 0).flat_map(move |long| {
        [0, by.x.abs() - 1].map(|round_up| {
            // 2^31 steps times 2^31.
            let short = quotient(long * by.y.abs() + round_up, by.x.abs());
            long_first(Steps::new(long, short).zip(by, signed_like)).saturate()
        })
    })
}
