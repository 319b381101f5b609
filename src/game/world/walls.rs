//! Keeping a crowd's pushes out of walls.
//!
//! Most units are nowhere near a wall, and most of the rest lean on just one. Only those in
//! corners, or against walls that move, need all that a mover does.

use super::jostle::Unit;
use super::ledger::Marks;
use super::scratch::{Census, reach};
use super::{Collider, Form, Table, WorldView};
use crate::game::mover::body::Body;
use crate::grid::Region;
use crate::math::Steps;
use crate::shape::Spare;
use crate::{Bounds, Frac, Fx, Mover, Obstacle, Scenery, Shape, Slot, Sweep, Vec2, contact, sweep};

/// How far a unit may go along an axis, as it backs out of one wall and slides by `push`.
/// It is seldom deeper than the [`step`] that it has just taken.
#[inline]
fn leeway(push: Vec2, step: i64) -> Fx {
    Fx::saturating(Steps::of(push).taxicab() + step + 8)
}

/// The taxicab length of its motion, in steps.
#[inline]
pub fn step(unit: &Collider) -> i64 {
    Steps::of(unit.motion()).taxicab()
}

impl<G: AsRef<[Slot]>, T: Table> WorldView<'_, G, T> {
    /// Marks every unit that has a wall within its [`leeway`], and a few more. It returns every
    /// layer that a wall is in.
    ///
    /// A search from each unit would cost more than all the rest of a separation. But nearly all
    /// leeways are short, so one pass finds the units that are within a common margin of a wall.
    pub(super) fn mark_near_walls(
        &self,
        pushes: impl Iterator<Item = (u32, Vec2)>,
        marks: &mut Marks<'_>,
    ) -> u32 {
        let grid = &self.scratch.grid;
        let (margin, mut layers) = (grid.cell_size() / 3, grid.static_layers());
        grid.near_statics(margin, |id| marks.set(id));
        let Census { has_walls, fastest, .. } = self.scratch.moving;
        for (id, push) in pushes.filter(|&(_, push)| has_walls || leeway(push, fastest) > margin) {
            let Some(collider) = self.get(id).filter(|it| !it.is_static) else { continue };
            if leeway(push, step(collider)) > margin {
                marks.set(id);
            }
            if collider.is_wall()
                && let Some(bounds) = reach(collider, &self.scratch.table)
            {
                layers |= collider.layers;
                self.each(bounds.grown(margin), Vec2::ZERO, &mut |id| marks.set(id));
            }
        }
        layers
    }

    /// How far the walls, which are all in `layers`, let a unit go toward its push.
    pub(super) fn allowed(&self, unit: &Unit<'_>, layers: u32) -> Vec2 {
        let &Unit { id, collider: unit, shape, push } = unit;
        let is_wall = |id| self.get(id).is_some_and(Collider::is_wall);
        let walls = self.mask(layers).seen_by(id).filter(is_wall);

        let (bounds, mut count, mut last) = (shape.bounds(), 0_u32, None);
        let room = bounds.grown(leeway(push, step(unit)));
        walls.each(room, Vec2::ZERO, &mut |id| (count, last) = (count + 1, self.get(id)));
        let Some(wall) = last else { return push };
        if count == 1
            && wall.motion() == Vec2::ZERO
            && let Form::Shape(wall) = &wall.form
            && let Some(legs) = along_wall(shape, push, wall)
            && legs
                .into_iter()
                .all(|travel| Region::of(room).surrounds(&Region::of(bounds.swept(travel))))
        {
            return legs[1];
        }
        let walls = AsSeen { walls, step: unit.motion() };
        Mover::TOP_DOWN.move_and_slide(shape, push, &walls).travel
    }
}

/// Walls as they seem to a unit that has taken a step. A mover takes its body to have stood still,
/// so each wall that moved is given its motion relative to the unit's. Otherwise one would sweep up
/// a unit that had only followed it.
struct AsSeen<S> {
    walls: S,
    step: Vec2,
}

impl<S: Scenery> Scenery for AsSeen<S> {
    type Id = S::Id;
    type Shape<'a>
        = S::Shape<'a>
    where
        S: 'a;

    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        mut visit: impl FnMut(Obstacle<S::Shape<'a>, S::Id>) -> Frac,
    ) {
        self.walls.along(bounds.swept(-self.step), by, |wall| {
            let has_moved = wall.motion != Vec2::ZERO;
            visit(Obstacle {
                motion: if has_moved { wall.motion - self.step } else { wall.motion },
                ..wall
            })
        });
    }
}

/// Where a unit meets a lone wall, and where it ends, unless that is in doubt.
fn along_wall(shape: &Shape, push: Vec2, wall: &Shape) -> Option<[Vec2; 2]> {
    if let Some(out) = contact(shape, wall) {
        // The shortest way out of a thin wall may be through it, for a shape that is lopsided.
        let is_crossed = || {
            let mut spare = Spare::default();
            matches!(Body::new(shape, &mut spare).heart().sweep(out.push, wall), Sweep::Hit(_))
        };
        if !matches!(shape, Shape::Circle(_)) && is_crossed() {
            return None;
        }
        // The wall is all on the far side of a line, which a slide never crosses.
        let is_leaving = push.along(out.normal) > Fx::ZERO;
        let whole = out.normal.clear(Steps::of(push)).saturate();
        let onward = if is_leaving { whole } else { push.slide(out.normal) };
        return Some([out.push, out.push + onward]);
    }
    let outcome = if push == Vec2::ZERO { Sweep::Clear } else { sweep(shape, push, wall) };
    let Some(hit) = outcome.hit() else { return Some([push; 2]) };
    let onward = (push - hit.travel).slide(hit.normal);
    let is_clear = sweep(&shape.moved(hit.travel), onward, wall) == Sweep::Clear;
    is_clear.then_some([hit.travel, hit.travel + onward])
}
