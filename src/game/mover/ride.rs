//! Being carried and pushed by obstacles that move.

use super::cast::{Caster, Moving, Strike, TOLERANCE};
use super::walk::{Walk, along_floor};
use crate::{Convex, Dir2, Frac, Fx, Scenery, Sweep, Vec2};

/// How many pushes it takes before the body counts as crushed.
const PUSHES: u32 = 8;

/// A push that meets a wall turns along it, unless it would have to go over four times as far.
const LEAST_GAIN: Frac = Frac::from_bits(1 << 28);

impl<S: Scenery + ?Sized> Walk<'_, '_, S> {
    /// Goes with a floor that moves by `carry`, and gives way to whatever moves into the body.
    /// It returns whether there was room.
    pub fn ride(&mut self, carry: Vec2) -> bool {
        let had_room = self.go_along(carry);
        if self.moved.travel != Vec2::ZERO && self.has_sunk() {
            self.moved.travel = Vec2::ZERO;
            return false;
        }
        had_room
    }

    /// Whether the heart has been driven into a wall. No cast sees one that the body began in.
    fn has_sunk(&self) -> bool {
        let (heart, travel) = (self.body.heart(), self.moved.travel);
        let is_entered = |wall: &dyn Convex| matches!(heart.sweep(travel, wall), Sweep::Hit(_));
        self.caster.with(Moving::LeftOut).any_overlapped(&self.body, &is_entered)
    }

    fn go_along(&mut self, carry: Vec2) -> bool {
        if carry != Vec2::ZERO {
            self.slide(self.caster.with(Moving::LeftOut), carry, None);
            // Only the body's own move can tell whether it ends up wedged.
            self.moved.floor = None;
        }
        for pushes in 0..=PUSHES {
            // A one-way obstacle that cannot lift the body passes through it.
            let one_way = self.caster.one_way.filter(|_| pushes < PUSHES / 2);
            let pushers = Caster { one_way, ..self.caster.with(Moving::Underway) };
            let Some(pusher) = pushers.first(&self.body, self.moved.travel) else { return true };
            self.report(pushers, Vec2::ZERO, self.moved.travel, &pusher);
            self.give_way(self.push_of(&pusher), pusher.hit.normal);
        }
        false
    }

    /// What takes the body back to the outside of the face that ran into it.
    fn push_of(&self, Strike { hit, motion, .. }: &Strike<S::Id>) -> Vec2 {
        let beyond = self.moved.travel - *motion - hit.travel;
        let allowed = match self.floors {
            Some(floors) if floors.include(hit.normal) => {
                along_floor(floors.up, hit.normal, beyond.x)
            }
            _ => beyond.slide(hit.normal),
        };
        allowed - beyond
    }

    /// Moves by `push`, or else along what stops that until it has gone as far along `normal`.
    fn give_way(&mut self, push: Vec2, normal: Dir2) {
        let (still, from) = (self.caster.with(Moving::LeftOut), self.moved.travel);
        let (at, wall) = self.advance(still, from, push);
        self.moved.travel = at;
        let Some(wall) = wall else { return };
        self.report(still, from, self.confined(from, push), &wall);
        let tangent = wall.hit.normal.perp();
        let gain = tangent.dot(normal);
        if gain.abs() >= LEAST_GAIN {
            let short = (push - (at - from)).along(normal).max(Fx::ZERO) + TOLERANCE;
            let aside = (tangent * (short / gain.to_fx())).slide(wall.hit.normal);
            self.moved.travel = self.advance(still, at, aside).0;
        }
    }
}
