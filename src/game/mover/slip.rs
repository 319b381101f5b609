//! Going on where only a tie or rounding would hold a body: at the very end of a face, and at the
//! mouth of a gap that fits exactly.

use super::cast::{Caster, Strike, TOLERANCE, facing};
use super::walk::{FOOT, Walk};
use crate::{Convex, Dir2, Fx, Scenery, Vec2};

/// How many steps out of line a slide can leave a body.
const DRIFT: i32 = 2;

impl<S: Scenery + ?Sized> Walk<'_, '_, S> {
    /// The normal of the strike that was `first` on the path from `at`. But if that face is no
    /// floor and `holds` the body, one that was met at the same time and does not.
    pub fn face_to_follow(
        &self,
        caster: Caster<'_, '_, S>,
        at: Vec2,
        by: Vec2,
        first: &Strike<S::Id>,
        holds: &dyn Fn(Dir2) -> bool,
    ) -> Dir2 {
        let (own, mut best) = (first.hit.normal, None);
        let has_others = first.is_tied || first.next_face.is_some();
        if has_others && !self.is_floor(own) && holds(own) {
            caster.ties(&self.body.moved(at), by, first, &mut |strike| {
                let faces = [Some(strike.hit.normal), strike.next_face].into_iter().flatten();
                let free = faces.filter(|&normal| normal != own && !holds(normal));
                best =
                    free.chain(best).min_by_key(|&normal| (facing(by, normal), normal.to_bits()));
            });
        }
        best.unwrap_or(own)
    }

    /// For a body that has been stopped, where the part of `left` along one axis still takes it,
    /// and what is left then.
    ///
    /// A slide along a slant is rounded away from it, so a body can reach the mouth of a gap a step
    /// out of line. Or it is in line, and each side of the mouth turns it into the other.
    pub fn slip(&self, caster: Caster<'_, '_, S>, left: Vec2) -> Option<(Vec2, Vec2)> {
        let ways = [Vec2::new(Fx::ZERO, left.y), Vec2::new(left.x, Fx::ZERO)];
        ways.into_iter().filter(|&way| way != Vec2::ZERO).find_map(|way| {
            let from = self.in_line(caster, way)?;
            let to = self.advance(caster, from, way).0;
            (to != from).then_some((to, left - (to - from)))
        })
    }

    /// The place within `DRIFT` from which `way` is open for some distance. Over a short one, a
    /// step aside would open any slope.
    fn in_line(&self, caster: Caster<'_, '_, S>, way: Vec2) -> Option<Vec2> {
        let (at, unit) = (self.moved.travel, Vec2::from_bits(way.to_bits().map(i32::signum)));
        let blocker = |from| caster.first(&self.body.moved(from), unit * FOOT.to_bits());
        let Some(strike) = blocker(at) else { return Some(at) };

        let (across, bounds) = (Vec2::new(unit.y, unit.x).abs(), self.body.moved(at).bounds());
        let inset = |side: Vec2| {
            let offset = (strike.hit.point - side).abs();
            if unit.x == Fx::ZERO { offset.x } else { offset.y }
        };
        let (from_min, from_max) = (inset(bounds.min()), inset(bounds.max()));
        if from_min.min(from_max) > TOLERANCE || from_min == from_max {
            return None;
        }
        let away = if from_min < from_max { across } else { -across };
        let mut places = (1..=DRIFT).map(|steps| self.advance(caster, at, away * steps).0);
        places.find(|&place| blocker(place).is_none())
    }
}
