//! Begin and end events, from the difference between two ticks' overlaps.

use core::cmp::Ordering;
use core::fmt;

use super::{Table, WorldError, WorldView};
use crate::{Checksum, Checksummer, Slot};

/// A change in whether two colliders overlap. The lesser id is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Event {
    /// They overlap, and did not at the last update.
    Begin(u32, u32),
    /// They did, and have since parted, stopped pairing or been removed.
    End(u32, u32),
}

/// Remembers which colliders overlap, to tell when that begins and ends. It is plain data: save it
/// with the [`World`](crate::World), and events roll back too.
///
/// ```
/// use fixcollide::{Circle, Collider, Event, Scratch, Slot, Tracker, World, fx, vec2};
///
/// let coin = Collider::fixed(Circle::new(vec2!(4, 0), fx!(1))?).sensor();
/// let mut world = World::new([Some(coin), Some(Collider::moving(vec2!(0, 0)))]);
/// let mut scratch = Scratch::new(fx!(1), [Slot::EMPTY; 2]);
/// let mut tracker = Tracker::new([(0, 0); 8]);
///
/// for expected in [None, Some(Event::Begin(0, 1)), Some(Event::End(0, 1)), None] {
///     world.move_by(1, vec2!(2, 0))?;
///     assert_eq!(tracker.update(&world.index(&mut scratch)?)?.next(), expected);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Tracker<S> {
    pub(super) storage: S,
    /// The pairs that overlap are these, in order. Before them are those of the update before.
    pub(super) start: usize,
    pub(super) len: usize,
}

impl<S: AsRef<[(u32, u32)]>> Tracker<S> {
    /// A tracker that has seen no overlap. `storage` must have room for the overlaps of two
    /// successive updates together.
    pub const fn new(storage: S) -> Self {
        Self { storage, start: 0, len: 0 }
    }

    /// The ids that overlapped at the last update: the lesser first, and the pairs in order.
    pub fn pairs(&self) -> &[(u32, u32)] {
        let from_start = self.storage.as_ref().get(self.start..).unwrap_or_default();
        from_start.get(..self.len).unwrap_or_default()
    }
}

impl<S: AsRef<[(u32, u32)]> + AsMut<[(u32, u32)]>> Tracker<S> {
    /// Notes which of the colliders in `view` pair and overlap, sensors included, and gives what
    /// has changed since the last update, in order of the two ids.
    ///
    /// # Errors
    /// If the storage is too short.
    pub fn update<'a, G: AsRef<[Slot]> + Sync, T: Table, Keep: Fn(u32) -> bool + Copy + Sync>(
        &'a mut self,
        view: &WorldView<'_, G, T, Keep>,
    ) -> Result<impl Iterator<Item = Event> + use<'a, S, G, T, Keep>, WorldError> {
        let storage = self.storage.as_mut();
        // This does for `copy_within`, which would link a panic path.
        let cells = core::cell::Cell::from_mut(&mut *storage).as_slice_of_cells();
        let kept = cells.iter().skip(self.start).take(self.len);
        cells.iter().zip(kept).for_each(|(to, from)| to.set(from.get()));
        self.start = 0;

        let (before, free) = storage.split_at_mut_checked(self.len).unwrap_or_default();
        let now = view.with_sensors().overlapping_pairs(free).map_err(|error| match error {
            WorldError::BufferFull { needed } => {
                WorldError::BufferFull { needed: needed.saturating_add(before.len()) }
            }
            other => other,
        })?;
        (self.start, self.len) = (before.len(), now.len());
        Ok(changes(before, now))
    }

    /// Becomes a copy of `saved`, whatever storage that has, without allocating.
    ///
    /// # Errors
    /// If the storage is too short for its pairs.
    pub fn copy_from(
        &mut self,
        saved: &Tracker<impl AsRef<[(u32, u32)]>>,
    ) -> Result<(), WorldError> {
        let (pairs, needed) = (saved.pairs(), saved.pairs().len());
        let room = self.storage.as_mut().get_mut(..needed);
        let room = room.ok_or(WorldError::BufferFull { needed })?;
        room.iter_mut().zip(pairs).for_each(|(place, pair)| *place = *pair);
        (self.start, self.len) = (0, needed);
        Ok(())
    }
}

/// The pairs that are in only one of two ordered lists.
fn changes<'a>(
    before: &'a [(u32, u32)],
    now: &'a [(u32, u32)],
) -> impl Iterator<Item = Event> + use<'a> {
    let (mut before, mut now) = (before.iter().peekable(), now.iter().peekable());
    let step = move || {
        let order = match (before.peek(), now.peek()) {
            (Some(old), Some(new)) => old.cmp(new),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        match order {
            Ordering::Less => before.next().map(|&(a, b)| Some(Event::End(a, b))),
            Ordering::Greater => now.next().map(|&(a, b)| Some(Event::Begin(a, b))),
            Ordering::Equal => before.next().and(now.next()).and(Some(None)),
        }
    };
    core::iter::from_fn(step).flatten()
}

impl<S: AsRef<[(u32, u32)]>, T: AsRef<[(u32, u32)]>> PartialEq<Tracker<T>> for Tracker<S> {
    fn eq(&self, other: &Tracker<T>) -> bool {
        self.pairs() == other.pairs()
    }
}

impl<S: AsRef<[(u32, u32)]>> Eq for Tracker<S> {}

impl<S: AsRef<[(u32, u32)]>> Checksum for Tracker<S> {
    fn add_to(&self, sum: &mut Checksummer) {
        self.pairs().add_to(sum);
    }
}

impl Checksum for Event {
    fn add_to(&self, sum: &mut Checksummer) {
        match *self {
            Self::Begin(a, b) => (0_u8, a, b).add_to(sum),
            Self::End(a, b) => (1_u8, a, b).add_to(sum),
        }
    }
}

impl<S: AsRef<[(u32, u32)]>> fmt::Debug for Tracker<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tracker").field(&self.pairs()).finish()
    }
}
