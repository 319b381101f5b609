//! Every pair of entries whose bounds meet, each once.

use core::array;
use core::ops::Range;

use super::build::Part;
use super::entry::Slot;
use super::hits::{BATCH, Queue, Visitor};
use super::huddle::Huddle;
use super::join::{Shelf, join};
use super::level::Level;
use super::radix::sort_pairs;
use super::results::{Full, List};
use super::sort::merge;
use super::table::Table;
use super::threads::Threads;
use crate::IS_BARE_METAL;
use crate::math::round::{low, product};

/// Which pairs of ids to list. `None` saves calling a function that keeps them all.
pub type Keep<'a> = Option<&'a (dyn Fn(u32, u32) -> bool + Sync)>;

/// Which pairs are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    /// Those that have a moving entry.
    All,
    Moving,
    /// A moving entry and a static one, if they come within this many steps along each axis.
    MovingAndStatic(i32),
}

/// A stretch of each level's entries, in 65,536ths. Each pair is found from one entry, so those
/// of different shares can be found at once.
#[derive(Clone, Copy)]
struct Share {
    start: usize,
    len: usize,
}

impl Share {
    const WHOLE: Self = Self { start: 0, len: 1 << 16 };

    #[inline(always)]
    fn of(self, all: Range<usize>) -> Range<usize> {
        // 2^16 times 2^29 entries.
        let place =
            |at| all.start + low(product(low(at as u64), low(all.len() as u64)) >> 16) as usize;
        place(self.start)..place(self.start + self.len)
    }
}

/// One search for pairs.
#[derive(Clone, Copy)]
pub struct Pairing<'a, const D: usize> {
    slots: &'a [Slot<D>],
    /// Moving, and then static.
    parts: [&'a Part<D>; 2],
    among: Among,
    /// Both entries of a pair must be in one of these layers.
    mask: u32,
    share: Share,
}

impl<'a, const D: usize> Pairing<'a, D> {
    #[inline]
    pub fn new(slots: &'a [Slot<D>], parts: [&'a Part<D>; 2], among: Among, mask: u32) -> Self {
        Self { slots, parts, among, mask, share: Share::WHOLE }
    }

    /// The pairs whose layers accept each other and for which `keep` is true, in order.
    pub fn sorted<'b>(
        self,
        threads: Threads,
        keep: Keep<'_>,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], Full> {
        if let Some(len) = self.sorted_in_parts(threads, keep, buffer) {
            return Ok(buffer.get(..len).unwrap_or_default());
        }
        let [moving, fixed] = self.parts;
        if (fixed.len == 0 || self.among == Among::Moving)
            && let Some(huddle) = Huddle::of(moving, self.slots)
        {
            return huddle.pairs(self.share.of(0..moving.len), self.deciding_mask(), keep, buffer);
        }
        let mut list = List::new(buffer);
        self.each_batch(&mut |pairs| append(&mut list, pairs, keep));
        list.sorted(sort_pairs)
    }

    /// The mask, unless it is sure that the layers rule out no pair.
    #[inline]
    fn deciding_mask(&self) -> Option<u32> {
        let parts = self.parts.into_iter().filter(|part| part.len > 0);
        let (layers, accepted) = parts.fold((0, self.mask), |(layers, accepted), part| {
            (layers | part.layers, accepted & part.shared_masks)
        });
        (accepted == 0 || layers & !accepted != 0).then_some(self.mask)
    }

    /// Has two teams list their shares in their own parts of `buffer`, and merges the lists.
    /// It returns how many pairs there are, unless that was not worth it or they lacked the room.
    #[inline]
    fn sorted_in_parts(
        self,
        threads: Threads,
        keep: Keep<'_>,
        buffer: &mut [(u32, u32)],
    ) -> Option<usize> {
        let [first, second] = threads.teams(self.share.of(0..self.parts[0].len).len())?;
        let (left, right) = buffer.split_at_mut_checked(threads.portion(first, buffer.len()))?;
        let Share { start, len } = self.share;
        let cut = threads.portion(first, len);
        let [early, late] =
            [Share { start, len: cut }, Share { start: start + cut, len: len - cut }]
                .map(|share| Self { share, ..self });
        let (on_left, on_right) = threads.both(
            || early.sorted(first, keep, left).ok().map(<[_]>::len),
            || late.sorted(second, keep, right).ok().map(<[_]>::len),
        );
        let len = on_left? + on_right?;
        merge(left.get_mut(..len)?, right.get(..on_right?)?);
        Some(len)
    }

    /// Calls `visit` with batches of the pairs whose layers accept each other and are in the mask.
    /// The lesser id is first in each, and they come in no stated order.
    pub fn each_batch(&self, visit: Visitor<'_>) {
        fn shelves<'a, const D: usize>(of: &'a Table<'a, D>) -> impl Iterator<Item = Shelf<'a, D>> {
            of.part.levels.iter().map(move |level| (of, level))
        }
        let [Some(moving), fixed] = &self.parts.map(|part| part.table(self.slots)) else { return };
        let fixed = fixed.as_ref().filter(|_| self.among != Among::Moving);
        let mut queue = Queue::new(self.deciding_mask(), visit);
        for (rank, own) in shelves(moving).enumerate() {
            let (peers, margin) = match self.among {
                Among::MovingAndStatic(margin) => (0, margin),
                _ => (rank + 1, 0),
            };
            for other in shelves(moving).take(peers).chain(fixed.into_iter().flat_map(shelves)) {
                let is_cheaper = cost(own.1, other.1) <= cost(other.1, own.1);
                let (from, into) = if is_cheaper { (own, other) } else { (other, own) };
                if from.1.masks & into.1.layers == 0 || into.1.masks & from.1.layers == 0 {
                    continue;
                }
                join((from, self.share.of(from.1.entries())), margin, into, &mut queue);
            }
        }
    }
}

/// Adds those of a batch that are to be kept.
#[inline]
fn append(list: &mut List<'_, (u32, u32)>, pairs: &[(u32, u32)], keep: Keep<'_>) {
    if keep.is_none()
        && !IS_BARE_METAL
        && let Some(room) = list.room::<BATCH>().and_then(|room| room.get_mut(..pairs.len()))
    {
        room.copy_from_slice(pairs);
        list.take_in(pairs.len());
    } else {
        list.extend(pairs.iter().map(|&(a, b)| ((a, b), keep.is_none_or(|keep| keep(a, b)))));
    }
}

/// About how much work it is for each entry of `from` to look itself up in `into`. A few large
/// things find many small ones sooner than the reverse.
fn cost<const D: usize>(from: &Level<D>, into: &Level<D>) -> u64 {
    let cells = array::from_fn(|d| from.size[d].saturating_add(into.size[d]) >> into.shifts[d]);
    let reading = match into.buckets() {
        1 => into.len as u64,
        buckets => Level::<D>::cost(cells).min(buckets as u64),
    };
    (reading + Level::<D>::cost([0; D])) * from.len as u64
}
