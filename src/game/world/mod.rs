//! Colliders by id, and what a game asks about all of them.
//!
//! | File | Holds |
//! |---|---|
//! | `collider` | what a world keeps for each id |
//! | `scratch` | the grid and the table of compounds, which are never saved |
//! | `stamp` | how the scratch knows that its static entries are still right |
//! | `view` | what an indexed world is asked, with `places` for searches and `contacts` for batches |
//! | `tracker` | begin and end events |
//! | `crowd` | separation: `jostle` parts two units, `ledger` sums their pushes, `walls` stops them |
//! | `stored` | the forms that `serde` writes |

#![allow(clippy::inline_always, reason = "what is done for each circle is less work than a call")]

mod collider;
#[cfg(feature = "std")]
mod contacts;
mod crowd;
mod error;
mod jostle;
mod ledger;
mod places;
mod scratch;
mod stamp;
#[cfg(feature = "serde")]
mod stored;
mod tracker;
mod view;
mod walls;

pub use collider::{Collider, Form};
pub use crowd::Separation;
pub use error::WorldError;
pub use scratch::{Scratch, Table};
pub use tracker::{Event, Tracker};
pub use view::WorldView;

use core::fmt;

use stamp::stamp;

use crate::{Checksum, Checksummer, Vec2};

/// Colliders by id, in storage that you provide: an array, a boxed slice or a borrowed one.
///
/// An id is an index into that storage, so choose small ids and use them again. A world is plain
/// data, and a copy of it is a saved game. To ask it anything, [`index`](Self::index) it.
///
/// ```
/// use fixcollide::{Aabb, Circle, Collider, Scratch, Slot, World, fx, vec2};
///
/// let mut world = World::new([None; 16]);
/// let mut scratch = Scratch::new(fx!(1), [Slot::EMPTY; 16]);
/// world.insert(0, Collider::fixed(Aabb::new(vec2!(-9, -1), vec2!(9, 0))?))?;
/// world.insert(7, Collider::moving(Circle::new(vec2!(0, 3), fx!(1))?))?;
///
/// let saved = world;
/// world.move_by(7, vec2!(0, -2.5))?;
/// let view = world.index(&mut scratch)?;
/// assert_eq!(view.contacts(view.pairs(&mut [(0, 0); 8])?).count(), 1);
///
/// world = saved;
/// assert_eq!(world.index(&mut scratch)?.pairs(&mut [(0, 0); 8])?, []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct World<S> {
    storage: S,
    summary: Summary,
}

/// What saves a tick from reading the static colliders. It changes no answer.
#[derive(Clone, Copy)]
struct Summary {
    /// The sum of the static colliders' stamps.
    statics: u64,
    /// Every moving collider's id is at least the first of these, and less than the second.
    moving: (u32, u32),
}

impl Summary {
    const EMPTY: Self = Self { statics: 0, moving: (u32::MAX, 0) };

    #[inline]
    fn add(&mut self, id: u32, collider: &Collider) {
        if collider.is_static {
            self.statics = self.statics.wrapping_add(stamp(&(id, collider)));
        } else {
            self.moving = (self.moving.0.min(id), self.moving.1.max(id.saturating_add(1)));
        }
    }

    #[inline]
    fn remove(&mut self, id: u32, collider: &Collider) {
        if collider.is_static {
            self.statics = self.statics.wrapping_sub(stamp(&(id, collider)));
        }
    }

    #[inline]
    fn moving_places(self) -> core::ops::Range<usize> {
        self.moving.0 as usize..self.moving.1 as usize
    }
}

impl<S: AsRef<[Option<Collider>]>> World<S> {
    /// The world whose colliders are those in `storage`, each with its index as its id.
    /// For an empty one, fill the storage with `None`.
    pub fn new(storage: S) -> Self {
        let mut summary = Summary::EMPTY;
        numbered(0, storage.as_ref()).for_each(|(id, collider)| summary.add(id, collider));
        Self { storage, summary }
    }

    /// The storage, to be made longer and given to [`new`](Self::new).
    pub fn into_storage(self) -> S {
        self.storage
    }

    /// The collider with this id.
    #[inline]
    pub fn get(&self, id: u32) -> Option<&Collider> {
        self.storage.as_ref().get(id as usize)?.as_ref()
    }

    /// Every collider and its id, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Collider)> {
        numbered(0, self.storage.as_ref())
    }

    #[inline]
    fn moving(&self) -> impl Iterator<Item = (u32, &Collider)> {
        let places = self.storage.as_ref().get(self.summary.moving_places()).unwrap_or_default();
        numbered(self.summary.moving.0, places).filter(|(_, collider)| !collider.is_static)
    }
}

impl<S: AsRef<[Option<Collider>]> + AsMut<[Option<Collider>]>> World<S> {
    /// Adds a collider, and returns the one that had this id before.
    ///
    /// # Errors
    /// If the storage is too short to have this index.
    pub fn insert(&mut self, id: u32, collider: Collider) -> Result<Option<Collider>, WorldError> {
        let full = WorldError::WorldFull { needed: (id as usize).saturating_add(1) };
        let before = self.storage.as_mut().get_mut(id as usize).ok_or(full)?.replace(collider);
        before.inspect(|before| self.summary.remove(id, before));
        self.summary.add(id, &collider);
        Ok(before)
    }

    /// Takes out the collider with this id.
    pub fn remove(&mut self, id: u32) -> Option<Collider> {
        let removed = self.storage.as_mut().get_mut(id as usize)?.take();
        removed.inspect(|removed| self.summary.remove(id, removed))
    }

    /// Lets `change` alter anything about one collider, and returns what it does.
    ///
    /// # Errors
    /// If no collider has this id.
    #[inline]
    pub fn edit<T>(
        &mut self,
        id: u32,
        change: impl FnOnce(&mut Collider) -> T,
    ) -> Result<T, WorldError> {
        let place = self.storage.as_mut().get_mut(id as usize);
        let collider = place.and_then(Option::as_mut).ok_or(WorldError::NoCollider { id })?;
        self.summary.remove(id, collider);
        let outcome = collider.edit(change);
        self.summary.add(id, collider);
        Ok(outcome)
    }

    /// Moves one collider by `offset`, whatever is in the way. It carries nothing with it.
    ///
    /// # Errors
    /// If no collider has this id.
    #[inline]
    pub fn move_by(&mut self, id: u32, offset: Vec2) -> Result<(), WorldError> {
        self.edit(id, |collider| collider.move_by(offset))
    }

    /// Moves each moving collider by what `motions` returns for it, in order of id, whatever is in
    /// the way. `motions` may also change it, as [`edit`](Self::edit) does.
    ///
    /// Until the next such call, that is its [`motion`](Collider::motion). It carries and pushes a
    /// [`Mover`](crate::Mover)'s body, and [`separate`](Self::separate) and
    /// [`meetings`](WorldView::meetings) look at it. So a game that uses this calls it on every
    /// tick, with zero for whatever stands still.
    ///
    /// ```
    /// use fixcollide::{Collider, World, vec2};
    ///
    /// let mut world = World::new([Some(Collider::moving(vec2!(8, 0)))]);
    /// world.advance(|_, unit| -unit.position() / 4);
    /// assert_eq!(world.get(0).unwrap().position(), vec2!(6, 0));
    /// ```
    #[inline]
    pub fn advance(&mut self, mut motions: impl FnMut(u32, &mut Collider) -> Vec2) {
        let (first, end) = self.summary.moving;
        let places = self.storage.as_mut().get_mut(self.summary.moving_places());
        for (id, place) in (first..end).zip(places.unwrap_or_default()) {
            if let Some(collider) = place.as_mut().filter(|collider| !collider.is_static) {
                let by = motions(id, collider);
                collider.advance(by);
                if collider.is_static {
                    self.summary.add(id, collider);
                }
            }
        }
    }

    /// Becomes a copy of `saved`, whatever storage that has, without allocating.
    ///
    /// # Errors
    /// If the storage is too short for one of its ids.
    pub fn copy_from(
        &mut self,
        saved: &World<impl AsRef<[Option<Collider>]>>,
    ) -> Result<(), WorldError> {
        let from = saved.storage.as_ref();
        let needed = from.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let places = self.storage.as_mut().split_at_mut_checked(needed);
        let (used, spare) = places.ok_or(WorldError::WorldFull { needed })?;
        used.copy_from_slice(from.get(..needed).ok_or(WorldError::WorldFull { needed })?);
        spare.fill(None);
        let end = saved.summary.moving.1.min(needed.try_into().unwrap_or(u32::MAX));
        self.summary = Summary { moving: (saved.summary.moving.0, end), ..saved.summary };
        Ok(())
    }
}

#[inline]
fn numbered(first: u32, places: &[Option<Collider>]) -> impl Iterator<Item = (u32, &Collider)> {
    (first..u32::MAX).zip(places).filter_map(|(id, place)| Some((id, place.as_ref()?)))
}

/// Worlds are equal if their colliders are, however much room each has to spare.
impl<S: AsRef<[Option<Collider>]>, T: AsRef<[Option<Collider>]>> PartialEq<World<T>> for World<S> {
    fn eq(&self, other: &World<T>) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<S: AsRef<[Option<Collider>]>> Eq for World<S> {}

/// The same however much room it has to spare.
impl<S: AsRef<[Option<Collider>]>> Checksum for World<S> {
    fn add_to(&self, sum: &mut Checksummer) {
        self.iter().for_each(|entry| Some(entry).add_to(sum));
        None::<u32>.add_to(sum);
    }
}

impl<S: AsRef<[Option<Collider>]>> fmt::Debug for World<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
