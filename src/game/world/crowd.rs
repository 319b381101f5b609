//! Separating a crowd.
//!
//! Pairs are settled one after another, each from where the earlier ones left its two units. Adding
//! up pushes that were all measured at the start would overshoot, and a dense crowd would never
//! stop shaking. No unit really moves until its whole push is known, and then `walls` cuts it short.

use core::ops::Range;

use super::jostle::{Unit, jostle};
use super::ledger::{Marks, Place, Pushes};
use super::{Collider, Form, Scratch, Table, World, WorldError, WorldView};
use crate::{Shape, Slot, Vec2};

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
    pub(super) const fn is_wall(&self) -> bool {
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
    /// world.separate(&mut Scratch::new(fx!(2), [Slot::EMPTY; 2]), &mut [(0, 0); 8])?;
    /// let places = [0, 1].map(|id| world.get(id).unwrap().position());
    /// assert_eq!(places, [vec2!(-0.25, 0), vec2!(1.75, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`index`](Self::index) and [`separation`](WorldView::separation).
    pub fn separate<G: AsRef<[Slot]> + AsMut<[Slot]> + Sync, T: Table>(
        &mut self,
        scratch: &mut Scratch<G, T>,
        buffer: &mut [(u32, u32)],
    ) -> Result<u32, WorldError> {
        let separation = self.index(scratch)?.separation(buffer)?;
        self.apply(separation);
        Ok(separation.pairs)
    }

    /// Moves each unit as a [`separation`](WorldView::separation) says, unless it has been removed.
    /// Move nothing in between, since the walls were minded only where they were then.
    #[inline]
    pub fn apply(&mut self, separation: Separation<'_>) {
        separation.travels().for_each(|(id, travel)| _ = self.move_by(id, travel));
    }
}

/// How far each unit of a crowd is to move. See [`WorldView::separation`].
#[derive(Clone, Copy, Debug)]
pub struct Separation<'a> {
    /// How many pairs of units were pushed apart.
    pub pairs: u32,
    first: u32,
    travels: &'a [Place],
}

impl<'a> Separation<'a> {
    /// Each unit that is to move and by how much, in order of id.
    #[inline]
    pub fn travels(&self) -> impl Iterator<Item = (u32, Vec2)> + use<'a> {
        let all = Pushes::numbered(self.first, self.travels);
        all.filter(|&(_, travel)| travel != Vec2::ZERO)
    }
}

impl<'a, G, T, Keep> WorldView<'a, G, T, Keep>
where
    G: AsRef<[Slot]> + Sync,
    T: Table,
    Keep: Fn(u32) -> bool + Copy + Sync,
{
    /// What [`World::separate`] would do to the units that this view shows. Walls stop them whether
    /// it shows those or not. It only reads the world, so it can share one index with your other
    /// queries, and run beside them.
    ///
    /// ```
    /// use fixcollide::{Circle, Collider, Scratch, Slot, World, fx, vec2};
    ///
    /// let ball = |center| Circle::new(center, fx!(1)).ok().map(Collider::moving);
    /// let mut world = World::new([vec2!(0, 0), vec2!(1, 0)].map(ball));
    /// let (mut scratch, mut buffer) = (Scratch::new(fx!(2), [Slot::EMPTY; 2]), [(0, 0); 8]);
    ///
    /// let view = world.index(&mut scratch)?;
    /// let (separation, target) =
    ///     rayon::join(|| view.separation(&mut buffer), || view.nearest(vec2!(5, 0), fx!(9)));
    /// world.apply(separation?);
    /// assert_eq!(world.get(target.unwrap().id).unwrap().position(), vec2!(1.5, 0));
    /// # Ok::<(), fixcollide::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If `buffer` is too short. It needs a place for each id from the least moving one to the
    /// greatest, one more for each 32 of those, and one for each two of them whose bounds meet.
    pub fn separation<'b>(
        &self,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<Separation<'b>, WorldError> {
        let (ids, grid) = (self.moving_ids(), &self.scratch.grid);
        let taken = ids.len() + Marks::places(ids.len());
        let is_too_short = buffer.len() < taken;
        let (ledger, spare) = buffer.split_at_mut_checked(taken).unwrap_or_default();
        let pairs = match grid.moving_pairs(spare) {
            Ok(pairs) if !is_too_short => pairs,
            outcome => {
                let pairs = outcome.map_or_else(|full| full.needed(), <[_]>::len);
                return Err(WorldError::BufferFull { needed: taken.saturating_add(pairs) });
            }
        };
        ledger.fill((0, 0));
        let (places, marks) = ledger.split_at_mut_checked(ids.len()).unwrap_or_default();

        let mut pushes = Pushes { first: ids.start, places };
        let count = pairs.iter().filter_map(|&(a, b)| self.push_apart(a, b, &mut pushes)).count();
        let mut at_risk = Marks { first: ids.start, places: marks };
        let wall_layers =
            self.whole().mark_near_walls(Pushes::numbered(ids.start, pushes.places), &mut at_risk);
        grid.threads.each_part(0, pushes.places, &|skipped, places| {
            let numbered = ids.clone().skip(skipped).zip(places);
            for (id, place) in numbered.filter(|&(id, _)| at_risk.has(id)) {
                if let Some(unit) = self.unit(id, Pushes::read(*place)) {
                    *place = Pushes::write(self.whole().allowed(&unit, wall_layers));
                }
            }
        });
        let count = count.try_into().unwrap_or(u32::MAX);
        Ok(Separation { pairs: count, first: ids.start, travels: pushes.places })
    }

    /// From the least moving id to the greatest, whatever ids have moved in the past.
    fn moving_ids(&self) -> Range<u32> {
        let is_moving = |&id: &u32| self.get(id).is_some_and(|collider| !collider.is_static);
        let mut moving = (self.moving.0..self.moving.1).filter(is_moving);
        moving.next().map_or(0..0, |first| first..moving.next_back().unwrap_or(first) + 1)
    }

    /// The collider with this id, if this view shows it and a crowd can push it.
    #[inline]
    fn unit(&self, id: u32, push: Vec2) -> Option<Unit<'a>> {
        let collider = self.shown(id)?;
        Some(Unit { id, collider, shape: collider.as_unit()?, push })
    }

    /// Adds to the pushes of two colliders, if they are units and overlap.
    #[inline]
    fn push_apart(&self, a: u32, b: u32, pushes: &mut Pushes<'_>) -> Option<()> {
        let (a, b) = (self.unit(a, pushes.get(a))?, self.unit(b, pushes.get(b))?);
        let [on_a, on_b] = jostle(&a, &b)?;
        pushes.set(a.id, a.push + on_a);
        pushes.set(b.id, b.push + on_b);
        Some(())
    }
}
