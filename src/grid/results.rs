//! Gathering answers in the caller's buffer, in a stated order.

use core::fmt;

use super::sort::{FEW, Key, heapify, insert, sift_down, sort};
use crate::math::Fx;

/// Storage that was too small for what it had to hold. Nothing is ever dropped silently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Full {
    needed: u64,
    is_grid: bool,
}

impl Full {
    /// How long the storage or buffer must be for the same call to succeed.
    #[must_use]
    pub fn needed(&self) -> usize {
        self.needed.try_into().unwrap_or(usize::MAX)
    }

    pub(super) fn slots(entries: u64, taken: usize) -> Self {
        Self { needed: entries + taken as u64, is_grid: true }
    }
}

impl fmt::Display for Full {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_grid {
            write!(f, "the grid is full: give it storage of at least {} slots", self.needed)
        } else {
            write!(f, "the buffer is full: make it at least {} long", self.needed)
        }
    }
}

impl core::error::Error for Full {}

/// A shape near a point. Neighbors are ordered by distance, then by id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Neighbor {
    /// The [`distance`](crate::distance) from the point to its surface: zero from inside.
    pub distance: Fx,
    /// Its id.
    pub id: u32,
}

impl Key for Neighbor {
    type Order = u64;

    #[inline(always)]
    fn key(&self) -> u64 {
        (self.distance.to_bits().cast_unsigned(), self.id).key()
    }
}

/// All the answers, or a count of them if they do not fit.
pub struct List<'a, T> {
    buffer: &'a mut [T],
    count: u64,
}

impl<'a, T> List<'a, T> {
    #[inline]
    pub fn new(buffer: &'a mut [T]) -> Self {
        Self { buffer, count: 0 }
    }

    /// An unwanted item is written too, and then written over, which saves a branch.
    #[inline(always)]
    pub fn push(&mut self, item: T, is_wanted: bool) {
        if let Some(place) = usize::try_from(self.count).ok().and_then(|i| self.buffer.get_mut(i)) {
            *place = item;
        }
        self.count += u64::from(is_wanted);
    }

    /// Pushes each, by way of a copy whose count can stay in a register.
    #[inline(always)]
    pub fn extend(&mut self, items: impl Iterator<Item = (T, bool)>) {
        let mut copy = List { buffer: &mut *self.buffer, count: self.count };
        for (item, is_wanted) in items {
            copy.push(item, is_wanted);
        }
        self.count = copy.count;
    }

    /// The next `N` places, if there are so many, to be written and then [taken in](Self::take_in).
    #[inline(always)]
    pub fn room<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        self.buffer.get_mut(usize::try_from(self.count).ok()?..)?.first_chunk_mut()
    }

    #[inline(always)]
    pub fn take_in(&mut self, count: usize) {
        self.count += count as u64;
    }

    /// The items, as they came.
    #[inline]
    pub fn finished(self) -> Result<&'a [T], Full> {
        self.sorted(|_| ())
    }

    #[inline]
    pub fn sorted(self, sort: impl FnOnce(&mut [T])) -> Result<&'a [T], Full> {
        let full = Full { needed: self.count, is_grid: false };
        let items = self.buffer.get_mut(..full.needed()).ok_or(full)?;
        sort(items);
        Ok(items)
    }
}

/// The least answers, as many as the buffer holds.
pub struct Least<'a, T> {
    /// In order if it has room for few. Otherwise a heap with the greatest on top, once it is full.
    buffer: &'a mut [T],
    len: usize,
}

impl<'a, T: Key> Least<'a, T> {
    #[inline]
    pub fn new(buffer: &'a mut [T]) -> Self {
        Self { buffer, len: 0 }
    }

    #[inline]
    pub fn room(&self) -> usize {
        self.buffer.len()
    }

    /// What an answer must beat, once there is no spare room.
    #[inline(always)]
    pub fn bar(&self) -> Option<&T> {
        let greatest = if self.room() <= FEW { self.buffer.last() } else { self.buffer.first() };
        greatest.filter(|_| self.len == self.room())
    }

    #[inline(always)]
    pub fn offer(&mut self, mut item: T) {
        let is_few = self.room() <= FEW;
        if is_few {
            item = insert(self.buffer.get_mut(..self.len).unwrap_or_default(), item);
        }
        if let Some(place) = self.buffer.get_mut(self.len) {
            *place = item;
            self.len += 1;
            if !is_few && self.len == self.room() {
                heapify(self.buffer);
            }
        } else if !is_few
            && let Some(top) = self.buffer.first_mut().filter(|top| item.key() < top.key())
        {
            *top = item;
            sift_down(self.buffer, 0);
        }
    }

    #[inline]
    pub fn sorted(self) -> &'a [T] {
        let is_few = self.room() <= FEW;
        let items = self.buffer.get_mut(..self.len).unwrap_or_default();
        if !is_few {
            sort(items);
        }
        items
    }
}
