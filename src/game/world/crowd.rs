//! Separating a crowd.
//!
//! Pairs are settled one after another, each from where the earlier ones left its two units. Adding
//! up pushes that were all measured at the start would overshoot, and a dense crowd would never
//! stop shaking. No unit really moves until its whole push is known, and then the mover takes it.
//!
//! Sharing every overlap by weight would not do either. Each rank of a crowd that walks toward one
//! point would lean on the next, and the middle would be crushed flat. So an overlap is first paid
//! for out of the steps that made it, which passes no load on.

use core::cmp::Ordering;

use super::{Collider, Form, Scratch, Table, World, WorldError, WorldView};
use crate::{Contact, Dir2, Fx, Mover, Shape, Slot, Vec2, contact, fx};

impl Collider {
    #[inline]
    const fn is_solid(&self) -> bool {
        !(self.is_sensor | self.is_one_way)
    }

    /// Its shape, if a crowd can push it.
    #[inline]
    const fn as_unit(&self) -> Option<&Shape> {
        match &self.form {
            Form::Shape(shape) if self.is_solid() & !self.is_static & (self.weight > 0) => {
                Some(shape)
            }
            _ => None,
        }
    }

    #[inline]
    const fn is_wall(&self) -> bool {
        self.is_solid() && self.as_unit().is_none()
    }
}

impl<S: AsRef<[Option<Collider>]> + AsMut<[Option<Collider>]>> World<S> {
    /// Pushes overlapping units apart, the lighter one further, and out of walls. It returns how
    /// many pairs of units it pushed. Call it once a tick: a crowd loosens over several calls.
    ///
    /// Move the units by [`advance`](Self::advance), so that it knows who walked into whom. A unit
    /// then gives back its step before it pushes another, unless it is the heavier, and a crowd
    /// that presses toward one point comes to a halt instead of crushing those in the middle.
    ///
    /// A wall is a collider that is static, has a weight of 0, or is from the table. Sensors and
    /// one-way colliders take no part, and every other collider is a unit. Each unit's push is
    /// swept, so it slides along the walls that it pairs with and never passes through one.
    ///
    /// ```
    /// use fixcollide::{Circle, Collider, Scratch, Slot, World, fx, vec2};
    ///
    /// let tank = Collider::moving(Circle::new(vec2!(0, 0), fx!(1))?).weight(3);
    /// let scout = Collider::moving(Circle::new(vec2!(1, 0), fx!(1))?);
    /// let mut world = World::new([Some(tank), Some(scout)]);
    ///
    /// world.separate(&mut Scratch::new(fx!(2), [Slot::EMPTY; 2]), &mut [(0, 0); 4])?;
    /// let places = [0, 1].map(|id| world.get(id).unwrap().position());
    /// assert_eq!(places, [vec2!(-0.25, 0), vec2!(1.75, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`index`](Self::index), or if `buffer` is too short for the pairs whose bounds meet.
    pub fn separate<G: AsRef<[Slot]> + AsMut<[Slot]>, T: Table>(
        &mut self,
        scratch: &mut Scratch<G, T>,
        buffer: &mut [(u32, u32)],
    ) -> Result<u32, WorldError> {
        scratch.fill(self, Collider::is_solid)?;
        let pairs = scratch.grid.pairs(buffer).map_err(WorldError::buffer)?;
        // From here on the grid is asked only for walls, which it finds sooner without the units.
        scratch.fill(self, Collider::is_wall)?;

        let mut pushed = 0_u32;
        for &(a, b) in pairs {
            let both = self.storage.as_mut().get_disjoint_mut([a as usize, b as usize]);
            if let Ok([Some(first), Some(second)]) = both {
                pushed = pushed.saturating_add(push_apart(first, second, (a, b)).is_some().into());
            }
        }
        for &(a, b) in pairs {
            for (id, other) in [(a, b), (b, a)] {
                let is_due = self.get(id).is_some_and(|unit| unit.push != Vec2::ZERO)
                    || self.get(other).is_some_and(Collider::is_wall);
                if is_due
                    && let Some(travel) =
                        allowed(&WorldView::new(self.storage.as_ref(), scratch), id)
                    && let Some(Some(unit)) = self.storage.as_mut().get_mut(id as usize)
                {
                    unit.move_by(travel);
                    unit.push = Vec2::ZERO;
                }
            }
        }
        Ok(pushed)
    }
}

/// Shares the push that parts two units, if that is what they are and they overlap.
fn push_apart(a: &mut Collider, b: &mut Collider, ids: (u32, u32)) -> Option<()> {
    let (of_a, of_b) = (a.as_unit()?.moved(a.push), b.as_unit()?.moved(b.push));
    let hit = contact(&of_a, &of_b)?;
    let is_tie = hit.normal == Dir2::Y && a.position() + a.push == b.position() + b.push;
    let Contact { normal, push, .. } =
        if is_tie { scattered(&of_a, &of_b, ids).unwrap_or(hit) } else { hit };

    let steps = [-a.motion().along(normal), b.motion().along(normal)].map(|s| s.max(Fx::ZERO));
    if steps == [Fx::ZERO; 2] {
        let share = push * share(a, b);
        a.push += share;
        b.push += share - push;
    } else {
        let [of_a, of_b] = retreats(a, b, hit.depth, steps);
        a.push += normal * of_a;
        b.push -= normal * of_b;
    }
    Some(())
}

/// How much of a push falls to `a`.
#[inline]
fn share(a: &Collider, b: &Collider) -> Fx {
    let [own, other] = [a.weight, b.weight].map(i32::from);
    if own == other { fx!(0.5) } else { Fx::from_ratio(other, own + other) }
}

/// How far each of two units gives way, when they have taken these steps toward each other.
#[inline]
fn retreats(a: &Collider, b: &Collider, depth: Fx, [of_a, of_b]: [Fx; 2]) -> [Fx; 2] {
    // The heavier may stay a step deep in the lighter, and that is what shoves it aside.
    let shove = match a.weight.cmp(&b.weight) {
        Ordering::Greater => of_a,
        Ordering::Less => of_b,
        Ordering::Equal => Fx::ZERO,
    };
    let both = of_a + of_b;
    let undone = (depth - shove).max(Fx::ZERO).min(both);
    let by_a = if undone == both { of_a } else { undone * (of_a / both) };
    // Parting them in full on every tick would keep a crowd that is under pressure trembling.
    let rest = (depth - undone) / 2;
    let share = rest * share(a, b);
    [by_a + share, undone - by_a + rest - share]
}

/// Units on one spot would all part vertically, into a file. This parts them by way of a nudge of
/// up to 128 steps that their ids choose.
#[cold]
fn scattered(a: &Shape, b: &Shape, ids: (u32, u32)) -> Option<Contact> {
    /// 2^32 over the golden ratio.
    const ODD: u32 = 0x9e37_79b9;
    let [.., x, y] = (ids.0.wrapping_mul(ODD) ^ ids.1).wrapping_mul(ODD).to_le_bytes();
    let nudge = Vec2::from_bits([x, y].map(|byte| byte.cast_signed().into()));
    contact(&a.moved(nudge), b).map(|hit| Contact { push: nudge + hit.push, ..hit })
}

/// How far the walls let this unit go toward its push, if it is a unit.
#[inline]
fn allowed<G: AsRef<[Slot]>, T: Table>(view: &WorldView<'_, G, T>, id: u32) -> Option<Vec2> {
    let unit = view.get(id)?;
    let shape = unit.as_unit()?;
    let is_wall = |id| view.get(id).is_some_and(Collider::is_wall);
    let walls = view.mask(unit.mask).seen_by(id).filter(is_wall);

    let mut is_near_one = false;
    let path = shape.bounds().swept(unit.push).grown(Fx::STEP);
    walls.each(path, Vec2::ZERO, &mut |_| is_near_one = true);
    Some(if is_near_one {
        Mover::TOP_DOWN.move_and_slide(shape, unit.push, &walls).travel
    } else {
        unit.push
    })
}
