//! An indexed world: which colliders it shows, and which of them meet.

use core::fmt;

use super::scratch::{Body, body, whichever};
use super::{Collider, Scratch, Table, WorldError};
use crate::{Contact, IS_BARE_METAL, Meeting, Slot, Sweep, contact, overlaps, sweep_both};

/// A [`World`](crate::World) as it was [indexed](crate::World::index). It is `Copy` and `Sync`, so
/// threads can share it, and it is [`Scenery`](crate::Scenery) for a [`Mover`](crate::Mover).
///
/// It leaves out sensors, unless it is [`with_sensors`](Self::with_sensors).
///
/// ```
/// use fixcollide::{Aabb, Collider, Mover, Scratch, Slot, Up, World, fx, vec2};
///
/// const HERO: u32 = 1;
/// let body = Aabb::new(vec2!(0, 2), vec2!(1, 4))?;
/// let floor = Aabb::new(vec2!(-9, -1), vec2!(9, 0))?;
/// let mut world = World::new([Some(Collider::fixed(floor)), Some(Collider::moving(body))]);
/// let mut scratch = Scratch::new(fx!(1), [Slot::EMPTY; 2]);
///
/// let scenery = world.index(&mut scratch)?.seen_by(HERO);
/// let moved = Mover::new(Up::Y).move_and_slide(&body, vec2!(3, -5), &scenery);
/// world.move_by(HERO, moved.travel)?;
/// assert_eq!(world.get(HERO).unwrap().position(), vec2!(3.5, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct WorldView<'a, G, T = (), Keep = fn(u32) -> bool> {
    colliders: &'a [Option<Collider>],
    /// Every moving collider's id is at least the first of these, and less than the second.
    pub(super) moving: (u32, u32),
    pub(super) scratch: &'a Scratch<G, T>,
    pub(super) mask: u32,
    has_sensors: bool,
    /// `None` saves calling a function that keeps everything.
    keep: Option<Keep>,
}

impl<'a, G, T> WorldView<'a, G, T> {
    #[inline]
    pub(super) fn new(
        colliders: &'a [Option<Collider>],
        moving: (u32, u32),
        scratch: &'a Scratch<G, T>,
    ) -> Self {
        Self { colliders, moving, scratch, mask: u32::MAX, has_sensors: false, keep: None }
    }
}

impl<'a, G: AsRef<[Slot]>, T: Table, Keep: Fn(u32) -> bool + Copy> WorldView<'a, G, T, Keep> {
    /// Shows only colliders that are in one of these layers, in place of any earlier mask.
    #[inline]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Shows sensors too. They still stop no mover.
    #[inline]
    pub fn with_sensors(self) -> Self {
        Self { has_sensors: true, ..self }
    }

    /// Shows only ids for which `keep` is true, as well as any earlier filter.
    /// It is asked in no stated order.
    #[inline]
    pub fn filter<F: Fn(u32) -> bool + Copy>(
        self,
        keep: F,
    ) -> WorldView<'a, G, T, impl Fn(u32) -> bool + Copy + use<G, T, Keep, F>> {
        let Self { colliders, moving, scratch, mask, has_sensors, keep: earlier } = self;
        let keep = Some(move |id| earlier.is_none_or(|earlier| earlier(id)) && keep(id));
        WorldView { colliders, moving, scratch, mask, has_sensors, keep }
    }

    /// Leaves out one id, such as that of the shooter.
    #[inline]
    pub fn ignoring(
        self,
        ignored: u32,
    ) -> WorldView<'a, G, T, impl Fn(u32) -> bool + Copy + use<G, T, Keep>> {
        self.filter(move |id| id != ignored)
    }

    /// Shows only the others that this collider pairs with. If there is no such collider, that
    /// leaves out nothing.
    #[inline]
    pub fn seen_by(
        self,
        seer: u32,
    ) -> WorldView<'a, G, T, impl Fn(u32) -> bool + Copy + use<'a, G, T, Keep>> {
        let (colliders, own) = (self.colliders, self.get(seer));
        self.filter(move |id| {
            let other = colliders.get(id as usize).and_then(Option::as_ref);
            id != seer && own.zip(other).is_none_or(|(own, other)| own.pairs_with(other))
        })
    }

    /// The collider with this id, whether or not this view shows it.
    #[inline]
    #[must_use]
    pub fn get(&self, id: u32) -> Option<&'a Collider> {
        self.colliders.get(id as usize)?.as_ref()
    }

    /// The [`contact`] of collider `a` with `b`, whether or not they pair or this view shows them.
    #[inline]
    #[must_use]
    pub fn contact(&self, a: u32, b: u32) -> Option<Contact> {
        let (a, b) = (self.body(a)?, self.body(b)?);
        whichever!(a, |a| whichever!(b, |b| contact(a, b)))
    }

    /// Those of some [`pairs`](Self::pairs) that overlap, as `(a, b, contact)`, in the same order.
    /// With `std`, pairs of circles are worked out several at once.
    #[inline]
    pub fn contacts<'b>(
        &self,
        pairs: &'b [(u32, u32)],
    ) -> impl Iterator<Item = (u32, u32, Contact)> + use<'a, 'b, G, T, Keep> {
        let view = *self;
        #[cfg(feature = "std")]
        return super::contacts::InBatches::new(view, pairs);
        #[cfg(not(feature = "std"))]
        pairs.iter().filter_map(move |&(a, b)| Some((a, b, view.contact(a, b)?)))
    }

    /// Those of some [`pairs`](Self::pairs) that met during the last
    /// [`advance`](crate::World::advance), however fast they went, in the same order.
    pub fn meetings<'b>(
        &self,
        pairs: &'b [(u32, u32)],
    ) -> impl Iterator<Item = Meeting> + use<'a, 'b, G, T, Keep> {
        let view = *self;
        pairs.iter().filter_map(move |&(a, b)| {
            let outcome = view.sweep_between(view.get(a)?, view.get(b)?)?;
            let was_overlapping = matches!(outcome, Sweep::Overlapping(_));
            Some(Meeting { a, b, hit: outcome.hit()?, was_overlapping })
        })
    }

    /// How one collider ran into another during the last advance.
    #[inline]
    fn sweep_between(&self, a: &Collider, b: &Collider) -> Option<Sweep> {
        // Most of a crowd are circles. A sweep for them alone is not worth a microcontroller's flash.
        if !IS_BARE_METAL && let Some(((a, a_by), (b, b_by))) = a.circle_path().zip(b.circle_path())
        {
            return Some(sweep_both(&a, a_by, &b, b_by));
        }
        let ((a, a_by), (b, b_by), table) = (a.path(), b.path(), &self.scratch.table);
        let (a, b) = (body(&a, table)?, body(&b, table)?);
        Some(whichever!(a, |a| whichever!(b, |b| sweep_both(a, a_by, b, b_by))))
    }

    /// The view that this one was narrowed from.
    #[inline]
    pub(super) fn whole(&self) -> WorldView<'a, G, T> {
        WorldView::new(self.colliders, self.moving, self.scratch)
    }

    /// Whether this view shows an id that the grid has found in its layers. The collider is read
    /// only if it might be a sensor, since that is often a cache miss.
    #[inline]
    pub(super) fn keeps(&self, id: u32) -> bool {
        let is_hidden = |collider: &Collider| collider.is_sensor;
        let hides_some = self.scratch.has_sensors() & !self.has_sensors;
        let is_kept = || self.keep.is_none_or(|keep| keep(id));
        !(hides_some && self.get(id).is_some_and(is_hidden)) && is_kept()
    }

    /// The collider with this id, if this view shows it.
    #[inline]
    pub(super) fn shown(&self, id: u32) -> Option<&'a Collider> {
        self.get(id).filter(|collider| collider.layers & self.mask != 0 && self.keeps(id))
    }

    #[inline]
    pub(super) fn body(&self, id: u32) -> Option<Body<'a, T>> {
        body(&self.get(id)?.form, &self.scratch.table)
    }
}

impl<G, T, Keep> WorldView<'_, G, T, Keep>
where
    G: AsRef<[Slot]> + Sync,
    T: Table,
    Keep: Fn(u32) -> bool + Copy + Sync,
{
    /// Each two colliders that pair and whose bounds meet, as `(a, b)`. The lesser id is `a`, and
    /// they come in order of `a` and then `b`. A collider's bounds cover its last
    /// [`motion`](Collider::motion).
    ///
    /// Threads can share out the list, and ask for each part's [`contacts`](Self::contacts):
    ///
    /// ```
    /// use fixcollide::{Circle, Collider, Scratch, Slot, World, fx, vec2};
    /// use rayon::prelude::*;
    ///
    /// let ball = |x| Circle::new(vec2!(1.5, 0) * x, fx!(1)).ok().map(Collider::moving);
    /// let world = World::new((0..5000).map(ball).collect::<Vec<_>>());
    /// let mut scratch = Scratch::new(fx!(2), vec![Slot::EMPTY; 5000])
    ///     .with_threads(2, |a, b| _ = rayon::join(a, b));
    /// let mut buffer = vec![(0, 0); 15_000];
    ///
    /// let view = world.index(&mut scratch)?;
    /// let parts = view.pairs(&mut buffer)?.par_chunks(1024);
    /// let contacts: Vec<_> = parts.flat_map_iter(|part| view.contacts(part)).collect();
    /// assert_eq!(contacts.len(), 4999);
    /// # Ok::<(), fixcollide::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn pairs<'b>(&self, buffer: &'b mut [(u32, u32)]) -> Result<&'b [(u32, u32)], WorldError> {
        if self.keep.is_none() && (self.has_sensors || !self.scratch.has_sensors()) {
            return self.scratch.grid.pairs_in(self.mask, None, buffer).map_err(WorldError::buffer);
        }
        self.pairs_where(|_, _| true, buffer)
    }

    pub(super) fn overlapping_pairs<'b>(
        &self,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], WorldError> {
        let overlap = |a, b| {
            let both = self.body(a).zip(self.body(b));
            both.is_some_and(|(a, b)| whichever!(a, |a| whichever!(b, |b| overlaps(a, b))))
        };
        self.pairs_where(overlap, buffer)
    }

    #[inline]
    fn pairs_where<'b>(
        &self,
        test: impl Fn(u32, u32) -> bool + Sync,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], WorldError> {
        let keep = |a, b| self.keeps(a) && self.keeps(b) && test(a, b);
        self.scratch.grid.pairs_in(self.mask, Some(&keep), buffer).map_err(WorldError::buffer)
    }
}

impl<G, T, Keep: Copy> Clone for WorldView<'_, G, T, Keep> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G, T, Keep: Copy> Copy for WorldView<'_, G, T, Keep> {}

impl<G, T, Keep> fmt::Debug for WorldView<'_, G, T, Keep> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldView")
            .field("mask", &self.mask)
            .field("has_sensors", &self.has_sensors)
            .finish_non_exhaustive()
    }
}
