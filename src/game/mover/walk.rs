//! The body's own move: sliding, slopes, steps and snapping.

use super::body::Body;
use super::cast::{Caster, Floors, Moving, Strike, TOLERANCE, pressure};
use super::{Moved, Mover, Touch, escape};
use crate::math::Steps;
use crate::math::round::quotient;
use crate::{Bounds, Dir2, Fx, Hit, Scenery, Up, Vec2};

/// A body stands on a floor that is this near below it. On a slope, whole steps seldom touch.
const RESTING: Fx = Fx::from_bits(8);

/// How far down a steep slope a body feels for the floor at its foot.
pub const FOOT: Fx = Fx::from_bits(2048);

/// The most surfaces that one slide turns at. The rest of the move is given up.
const LEGS: u32 = 16;

/// One move in progress. Every place is an offset from where the body started.
pub struct Walk<'a, 'b, S: Scenery + ?Sized> {
    mover: &'a Mover,
    pub floors: Option<Floors>,
    pub caster: Caster<'a, 'b, S>,
    pub body: Body<'a>,
    room: Bounds,
    by: Vec2,
    /// Its `travel` is where the body is now.
    pub moved: Moved<S::Id>,
}

/// A floor, and the cast that found it.
pub struct Footing<Id> {
    pub strike: Strike<Id>,
    probe: Vec2,
}

impl<'a, 'b, S: Scenery + ?Sized> Walk<'a, 'b, S> {
    pub fn new(
        mover: &'a Mover,
        floors: Option<Floors>,
        caster: Caster<'a, 'b, S>,
        body: Body<'a>,
        by: Vec2,
    ) -> Self {
        Self { mover, floors, caster, body, room: body.room(), by, moved: Moved::NOWHERE }
    }

    pub fn finish(mut self) -> Moved<S::Id> {
        let mut footing = self.footing(self.caster.with(Moving::AtStart), Vec2::ZERO);
        let carry = footing.as_ref().map_or(Vec2::ZERO, |footing| footing.strike.motion);
        let way_out = self.ride(carry).then(|| {
            let at = self.moved.travel;
            escape::way_out(self.caster, &self.body.moved(at), self.mover.up, &|way| {
                self.confined(at, way) == way
            })
        });
        self.moved.carried = self.moved.travel;
        let Some(way_out) = way_out.flatten() else {
            self.moved.is_crushed = true;
            self.stand();
            return self.moved;
        };
        self.moved.travel += way_out;
        if self.moved.travel != Vec2::ZERO || carry != Vec2::ZERO {
            footing = self.footing(self.caster, self.moved.travel);
        }
        match self.mover.up.zip(footing) {
            Some((up, footing)) if up.signed(self.by.y) <= Fx::ZERO => self.walk(up, &footing),
            _ => self.slide(self.caster, self.by, None),
        }
        self.stand();
        self.moved
    }

    /// Moves along the ground, which bears the downward part of the move for as long as it lasts.
    fn walk(&mut self, up: Up, footing: &Footing<S::Id>) {
        let from = self.moved.travel;
        self.slide(self.caster, Vec2::new(self.by.x, Fx::ZERO), Some(footing.strike.hit.normal));
        let climbed = up.signed(self.moved.travel.y - from.y).max(Fx::ZERO);
        match self.land(up, self.moved.travel, climbed + self.mover.snap.max(Fx::ZERO)) {
            Some((landed, _)) => self.moved.travel = landed,
            None if climbed > Fx::ZERO && self.has_crept(up, from) => self.moved.travel = from,
            None => self.slide(self.caster, Vec2::new(Fx::ZERO, self.by.y), None),
        }
    }

    /// Whether the body has gone a little way onto a steep slope. Rounding can carry it there, and
    /// it would slide back and start again.
    fn has_crept(&self, up: Up, from: Vec2) -> bool {
        let at = self.moved.travel;
        (at.x - from.x).abs() <= FOOT && self.advance(self.caster, at, up.by(-RESTING)).1.is_some()
    }

    /// Moves by `by`, turning at each surface, and starting along `floor` if it walks on one.
    ///
    /// Each heading comes from what is left of `by`, never from the heading before, so two
    /// surfaces cannot turn it back on itself.
    pub fn slide(&mut self, caster: Caster<'_, '_, S>, by: Vec2, floor: Option<Dir2>) {
        let from = self.moved.travel;
        let has_gained =
            |walk: &Self| walk.is_progress(by, walk.moved.travel - from, floor.is_some());
        let (mut left, mut surface, mut was_cornered) = (by, floor, false);
        for leg in 1..=LEGS {
            let at = self.moved.travel;
            let heading = surface.map_or(left, |normal| self.heading(left, normal));
            let heading = self.confined(at, heading);
            let (travel, strike) = caster.advance(&self.body.moved(at), heading);
            self.moved.travel += travel;
            let Some(strike) = strike else { break };
            let Hit { time, normal, .. } = strike.hit;
            // What it is still free to do is counted exactly, so that no step of it is lost.
            let spend = |left: Fx, heading: Fx, travel: Fx| {
                left - if heading == left { travel } else { left * time }
            };
            left =
                Vec2::new(spend(left.x, heading.x, travel.x), spend(left.y, heading.y, travel.y));

            if floor.is_some()
                && !self.is_floor(normal)
                && let Some((landed, top)) = self.step_up(left.x)
            {
                left.x -= landed.x - self.moved.travel.x;
                (self.moved.travel, surface, was_cornered) = (landed, Some(top), false);
                continue;
            }

            let is_halted = |normal| self.heading(left, normal).is_within(Vec2::ZERO, TOLERANCE);
            let is_cornered = |normal| {
                surface.is_some_and(|before| pressure(self.heading(left, normal), before) < 0)
            };
            let holds = |normal| is_halted(normal) || is_cornered(normal);
            let normal = self.face_to_follow(caster, at, heading, &strike, &holds);

            // The surface before may have ended on the way, so it gets one more try. A body that
            // three surfaces pass round is never cornered twice running, but it runs out of legs.
            let is_cornered = is_cornered(normal);
            let is_trapped = is_cornered && was_cornered || leg == LEGS && !has_gained(self);
            if (is_trapped || is_halted(normal))
                && let Some(slipped) = self.slip(caster, left)
            {
                ((self.moved.travel, left), surface, was_cornered) = (slipped, None, false);
                continue;
            }
            self.report(caster, at, heading, &strike);
            if is_trapped {
                self.wedge(left, strike.id);
                break;
            }
            (surface, was_cornered) = (Some(normal), is_cornered);
        }
        if !has_gained(self) {
            self.moved.travel = from;
        }
    }

    /// What `by` becomes on a surface with this normal.
    fn heading(&self, by: Vec2, normal: Dir2) -> Vec2 {
        let slid = |by: Vec2| if pressure(by, normal) < 0 { by.slide(normal) } else { by };
        let Some(up) = self.mover.up else { return slid(by) };
        let (rise, vertical) = (up.signed(by.y), Vec2::new(Fx::ZERO, by.y));
        if self.is_floor(normal) {
            let is_leaving = rise > Fx::ZERO && pressure(by, normal) >= 0;
            return if is_leaving { by } else { along_floor(up, normal, by.x) };
        }
        // Pushing at a slope that is too steep must neither climb it nor hold the body on it.
        let is_uphill = pressure(by - vertical, normal) < 0 && pressure(up.by(Fx::ONE), normal) > 0;
        slid(if is_uphill && pressure(by, normal) < 0 { vertical } else { by })
    }

    /// Whether `travel` gains on `by`. Rounding alone can move a body about in a corner, but while
    /// each move must gain, none can undo another.
    fn is_progress(&self, by: Vec2, travel: Vec2, is_walking: bool) -> bool {
        match self.mover.up {
            Some(up) if up.signed(by.y) <= Fx::ZERO => {
                let has_fallen = !is_walking && up.signed(travel.y) < Fx::ZERO;
                has_fallen || travel.x.steps() * by.x.steps() > 0
            }
            _ => Steps::of(travel).wide_dot(Steps::of(by)) > 0,
        }
    }

    /// A corner that stops a fall is a floor, even between two walls, or the body could never
    /// jump out of it.
    fn wedge(&mut self, by: Vec2, id: S::Id) {
        if let Some(up) = self.mover.up.filter(|up| up.signed(by.y) < Fx::ZERO) {
            self.moved.floor = Some(Touch { id, normal: up.direction() });
        }
    }

    /// Where going up, `across` and down again ends, and the floor there, if it gets any further.
    fn step_up(&self, across: Fx) -> Option<(Vec2, Dir2)> {
        let up = self.mover.up.filter(|_| self.mover.step > Fx::ZERO)?;
        let at = self.moved.travel;
        let raised = self.advance(self.caster, at, up.by(self.mover.step)).0;
        let ahead = self.advance(self.caster, raised, Vec2::new(across, Fx::ZERO)).0;
        if ahead.x == at.x {
            return None;
        }
        let (landed, top) = self.land(up, ahead, up.signed(raised.y - at.y))?;
        // A round body can land on a corner that is higher than it rose.
        self.is_within_a_step(up, at, top.point).then_some((landed, top.normal))
    }

    fn is_within_a_step(&self, up: Up, at: Vec2, point: Vec2) -> bool {
        self.body.moved(at).height_of(point, up) <= self.mover.step + TOLERANCE
    }

    /// Where a drop of up to `depth` ends, if that is on a floor.
    fn land(&self, up: Up, from: Vec2, depth: Fx) -> Option<(Vec2, Hit)> {
        let (landed, strike) = self.advance(self.caster, from, up.by(-depth - RESTING));
        let hit = Some(strike?.hit).filter(|hit| self.is_floor(hit.normal));
        Some((landed, hit.or_else(|| Some(self.footing(self.caster, landed)?.strike.hit))?))
    }

    /// The floor that the body stands on at `at`.
    fn footing(&self, caster: Caster<'_, '_, S>, at: Vec2) -> Option<Footing<S::Id>> {
        let (up, body) = (self.mover.up?, self.body.moved(at));
        let cast = |probe| caster.first(&body, probe).map(|strike| Footing { strike, probe });
        let is_floor = |footing: &Footing<S::Id>| self.is_floor(footing.strike.hit.normal);
        let mut below = cast(up.by(-RESTING))?;
        if is_floor(&below) {
            return Some(below);
        }
        let Hit { normal, point, .. } = below.strike.hit;
        // A round body meets the edge of a step at a steep angle, so a speck feels for its top.
        if self.mover.step > Fx::ZERO && self.is_within_a_step(up, at, point) {
            let inward = Vec2::new(Fx::from_bits(-normal.x().to_bits().signum()), Fx::ZERO);
            let speck = Body::speck(point + inward * RESTING.to_bits() + up.by(RESTING * 4));
            let top = caster.first(&speck, up.by(RESTING * -8)).map(|top| top.hit.normal);
            if let Some(top) = top.filter(|&top| self.is_floor(top)) {
                below.strike.hit.normal = top;
                below.strike.is_tied = false;
                return Some(below);
            }
        }
        // At the foot of a steep slope, that may be a fraction of a step nearer than the floor.
        // Where the two are nearly in line, closing that fraction takes a long slide.
        let foot = cast(up.by(-FOOT).slide(normal)).filter(is_floor)?;
        let Hit { travel, normal, .. } = foot.strike.hit;
        (travel.along(normal) >= -RESTING).then_some(foot)
    }

    /// Reports what the body ends up standing on.
    fn stand(&mut self) {
        let (at, caster) = (self.moved.travel, self.caster);
        if let Some(Footing { strike, probe }) = self.footing(caster, at) {
            self.moved.floor = Some(Touch { id: strike.id, normal: strike.hit.normal });
            self.report(caster, at, probe, &strike);
        }
    }

    /// Reports the strike that was `first` on the path from `at`, and any that tie with it.
    pub fn report(&mut self, caster: Caster<'_, '_, S>, at: Vec2, by: Vec2, first: &Strike<S::Id>) {
        caster.ties(&self.body.moved(at), by, first, &mut |strike| self.touch(strike));
    }

    fn touch(&mut self, strike: &Strike<S::Id>) {
        let (touch, by) = (Touch { id: strike.id, normal: strike.hit.normal }, self.by);
        self.moved.list(touch);
        let best = match [touch.normal, -touch.normal].map(|normal| self.is_floor(normal)) {
            [true, _] => return,
            [_, true] => &mut self.moved.ceiling,
            _ => &mut self.moved.wall,
        };
        let rank = |Touch { id, normal }| (pressure(by, normal), id, normal.to_bits());
        *best = best.filter(|&best| rank(best) < rank(touch)).or(Some(touch));
    }

    pub fn is_floor(&self, normal: Dir2) -> bool {
        self.floors.is_some_and(|floors| floors.include(normal))
    }

    /// Where a straight move from `at` ends, and what stopped it.
    pub fn advance(
        &self,
        caster: Caster<'_, '_, S>,
        at: Vec2,
        by: Vec2,
    ) -> (Vec2, Option<Strike<S::Id>>) {
        let (travel, strike) = caster.advance(&self.body.moved(at), self.confined(at, by));
        (at + travel, strike)
    }

    /// As much of a move from `at` as stays in the world.
    pub fn confined(&self, at: Vec2, by: Vec2) -> Vec2 {
        by.max(self.room.min() - at).min(self.room.max() - at)
    }
}

/// The move that goes exactly `across` along a floor, rounded up so that it is clear of it.
pub fn along_floor(up: Up, normal: Dir2, across: Fx) -> Vec2 {
    let (normal, x) = (normal.q30(), across.steps());
    let (rise, sink) = (normal.y.abs(), -normal.x * x);
    // `sink` is up to 2^61, and so is the height. A slanted normal is not exact.
    let doubt =
        if sink == 0 { 0 } else { Dir2::DOUBT * (x.abs() + quotient(sink, rise).abs() + 2) };
    let needed = sink + doubt;
    let height = quotient(if needed > 0 { needed + rise - 1 } else { needed }, rise);
    Vec2::new(across, up.signed(Fx::saturating(height)))
}
