//! Gathering answers in the caller's buffer, in a stated order.

use core::fmt;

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

    #[inline]
    pub fn push(&mut self, item: T) {
        if let Some(place) = usize::try_from(self.count).ok().and_then(|i| self.buffer.get_mut(i)) {
            *place = item;
        }
        self.count += 1;
    }

    pub fn sorted<K: Ord>(self, key: impl Fn(&T) -> K) -> Result<&'a [T], Full> {
        let full = Full { needed: self.count, is_grid: false };
        let items = self.buffer.get_mut(..full.needed()).ok_or(full)?;
        sort(items, key);
        Ok(items)
    }
}

/// The least answers, as many as the buffer holds.
pub struct Least<'a, T> {
    /// A heap with the greatest on top, once it is full.
    buffer: &'a mut [T],
    len: usize,
}

impl<'a, T: Copy + Ord> Least<'a, T> {
    #[inline]
    pub fn new(buffer: &'a mut [T]) -> Self {
        Self { buffer, len: 0 }
    }

    /// What an answer must beat, once there is no spare room.
    #[inline]
    pub fn bar(&self) -> Option<&T> {
        self.buffer.first().filter(|_| self.len == self.buffer.len())
    }

    #[inline]
    pub fn offer(&mut self, item: T) {
        if let Some(place) = self.buffer.get_mut(self.len) {
            *place = item;
            self.len += 1;
            if self.len == self.buffer.len() {
                heapify(self.buffer, &|&item| item);
            }
        } else if let Some(top) = self.buffer.first_mut().filter(|top| item < **top) {
            *top = item;
            sift_down(self.buffer, 0, &|&item| item);
        }
    }

    #[inline]
    pub fn sorted(self) -> &'a [T] {
        let items = self.buffer.get_mut(..self.len).unwrap_or_default();
        sort(items, |&item| item);
        items
    }
}

/// Equal keys mean equal items, so every sort gives one result. `core`'s is the faster, but on a
/// microcontroller it costs 6 KiB of flash and brings a panic path.
#[inline]
fn sort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_os = "none") {
        heap_sort(items, &key);
    } else {
        items.sort_unstable_by_key(key);
    }
}

fn heap_sort<T, K: Ord>(mut heap: &mut [T], key: &impl Fn(&T) -> K) {
    heapify(heap, key);
    while let Some((last, rest @ [_, ..])) = heap.split_last_mut() {
        core::mem::swap(&mut rest[0], last);
        sift_down(rest, 0, key);
        heap = rest;
    }
}

#[inline]
fn heapify<T, K: Ord>(heap: &mut [T], key: &impl Fn(&T) -> K) {
    (0..heap.len() / 2).rev().for_each(|at| sift_down(heap, at, key));
}

#[inline]
fn sift_down<T, K: Ord>(heap: &mut [T], mut at: usize, key: &impl Fn(&T) -> K) {
    while let Some(children) = heap.get(2 * at + 1..) {
        let child = 2 * at
            + 1
            + usize::from(matches!(children, [left, right, ..] if key(left) < key(right)));
        match heap.get_disjoint_mut([at, child]) {
            Ok([upper, lower]) if key(upper) < key(lower) => core::mem::swap(upper, lower),
            _ => return,
        }
        at = child;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn the_microcontroller_sort_sorts(mut items in prop::collection::vec(0..50_u8, 0..70)) {
            let mut expected = items.clone();
            expected.sort_unstable();
            super::heap_sort(&mut items, &|&item| item);
            prop_assert_eq!(items, expected);
        }
    }
}
