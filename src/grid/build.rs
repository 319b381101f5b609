//! Filing entries by a counting sort.
//!
//! A part of `n` entries takes `n` slots. It starts with the entries in bucket order, a column for
//! each of their words, and then where each bucket starts. While it is built, the entries wait in
//! columns at the far end of the free storage, in the order that they arrived.
//!
//! Passes over whole columns have no branches, so that compilers vectorize them.

use core::array;
use core::hint::select_unpredictable;
use core::ops::RangeInclusive;

use heapless::Vec;

use super::entry::{Columns, Entry, Region, Slot};
use super::lanes::with_lanes;
use super::level::{LEVELS, Level, classes, shift_for};
use crate::math::round::{low, product};

/// So that every index and bucket number fits a word.
const MOST_ENTRIES: usize = 1 << 29;

/// The static entries of a grid, or the moving ones.
#[derive(Clone, Debug)]
pub struct Part<const D: usize> {
    /// Its first slot.
    pub start: usize,
    pub len: usize,
    /// Holds every entry's least corner.
    pub corners: Region<D>,
    /// Every layer that some entry is in.
    pub layers: u32,
    /// Those that have entries.
    pub levels: Vec<Level<D>, LEVELS>,
}

#[inline(always)]
pub fn index(word: i32) -> usize {
    word.cast_unsigned() as usize
}

#[inline(always)]
pub fn word(index: usize) -> i32 {
    low(index as u64).cast_signed()
}

impl<const D: usize> Part<D> {
    pub const EMPTY: Self =
        Self { start: 0, len: 0, corners: Region::NOWHERE, layers: 0, levels: Vec::new() };

    /// Fills the first of `slots`. If they are too few, the error is the number of entries.
    #[inline]
    pub fn build(
        &mut self,
        slots: &mut [Slot<D>],
        cell_shift: u32,
        entries: impl IntoIterator<Item = Entry<D>>,
    ) -> Result<(), u64> {
        (self.len, self.layers) = (0, 0);
        self.levels.clear();
        let room = slots.len().min(MOST_ENTRIES);
        let words: &mut [i32] = bytemuck::must_cast_slice_mut(slots);
        let waiting = words.len().saturating_sub(room * Entry::<D>::WORDS);
        let (words, arrivals) = words.split_at_mut_checked(waiting).unwrap_or_default();

        let cells = core::cell::Cell::from_mut(&mut *arrivals).as_slice_of_cells();
        let columns = Columns::<_, D>::cut(cells, room, room).ok_or(0_u64)?;
        let count = entries.into_iter().fold(
            0_u64,
            #[inline(always)]
            |count, entry| {
                columns.set(count.try_into().unwrap_or(usize::MAX), &entry.columns());
                count + 1
            },
        );
        match usize::try_from(count) {
            Ok(0) => Ok(()),
            Ok(len) if len <= room => {
                self.file(Columns::cut(arrivals, room, len), words, cell_shift).ok_or(count)
            }
            _ => Err(count),
        }
    }

    /// `None` would mean that the slots do not hold what they were sized for.
    #[inline(never)]
    fn file(
        &mut self,
        arrivals: Option<Arrivals<'_, D>>,
        words: &mut [i32],
        cell_shift: u32,
    ) -> Option<()> {
        with_lanes!(_ => self.count_and_sort(&arrivals?.evened()?, words, cell_shift))
    }

    #[inline(always)]
    fn count_and_sort(
        &mut self,
        arrivals: &Arrivals<'_, D>,
        words: &mut [i32],
        cell_shift: u32,
    ) -> Option<()> {
        let len = arrivals.id.len();
        let (columns, rest) = words.split_at_mut_checked(len * Entry::<D>::WORDS)?;
        // Until they are filled, the first columns hold each arrival's widest side and its bucket.
        let (widths, after) = columns.split_at_mut_checked(len)?;
        let keys = after.get_mut(..len)?;

        let (corners, present) = survey(arrivals, widths);
        // A cell size outside the range of the entries would lump them all into an end class.
        let cell_shift = cell_shift.max(shift_for(*present.start())).min(shift_for(*present.end()));
        let (mut start, mut first_bucket) = (0, 0);
        for class in
            classes(cell_shift).filter(|c| c.start() <= present.end() && present.start() <= c.end())
        {
            let members = Members { arrivals, widths, class: (*class.start(), *class.end()) };
            let Some(mut level) = members.level(start, first_bucket) else { continue };
            level.spread_over(&corners);
            let counts = rest.get_mut(first_bucket..)?.get_mut(..level.buckets())?;
            // Each round narrows the cells, and most levels need one round, or two.
            for _ in 0..=u32::BITS {
                let sharing = members.count(&level, keys, counts)?;
                if !level.refine(sharing, cell_shift) {
                    break;
                }
            }
            (start, first_bucket) = (start + level.len, first_bucket + level.buckets());
            self.levels.push(level).ok()?;
        }
        // Each level has fewer than two buckets an entry, which leaves a word for the last's end.
        *rest.get_mut(first_bucket)? = 0;
        sort(arrivals, columns, rest.get_mut(..=first_bucket)?)?;
        (self.len, self.corners) = (len, corners);
        self.layers = self.levels.iter().fold(0, |layers, level| layers | level.layers);
        Some(())
    }
}

type Arrivals<'a, const D: usize> = Columns<&'a [i32], D>;

/// Notes each arrival's widest side. Returns where the least corners are, and the range of widths.
#[inline(always)]
fn survey<const D: usize>(
    arrivals: &Arrivals<'_, D>,
    widths: &mut [i32],
) -> (Region<D>, RangeInclusive<u32>) {
    widths.fill(0);
    let mut corners = Region::NOWHERE;
    for d in 0..D {
        let (mut least, mut most) = (i32::MAX, i32::MIN);
        for ((width, &min), &max) in widths.iter_mut().zip(arrivals.min[d]).zip(arrivals.max[d]) {
            *width = width.cast_unsigned().max(side(min, max)).cast_signed();
            (least, most) = (least.min(min), most.max(min));
        }
        (corners.min[d], corners.max[d]) = (least, most);
    }
    let widths = widths.iter().map(|width| width.cast_unsigned());
    (corners, widths.clone().fold(u32::MAX, u32::min)..=widths.fold(0, u32::max))
}

#[inline(always)]
fn side(min: i32, max: i32) -> u32 {
    max.wrapping_sub(min).cast_unsigned()
}

/// The arrivals of one size class.
struct Members<'a, const D: usize> {
    arrivals: &'a Arrivals<'a, D>,
    widths: &'a [i32],
    class: (u32, u32),
}

impl<const D: usize> Members<'_, D> {
    /// For each arrival, all ones if it is a member and otherwise zero.
    #[inline(always)]
    fn flags(&self) -> impl Iterator<Item = u32> {
        let (least, span) = (self.class.0, self.class.1 - self.class.0);
        let is_member = move |width: &i32| width.cast_unsigned().wrapping_sub(least) <= span;
        self.widths.iter().map(move |width| u32::from(is_member(width)).wrapping_neg())
    }

    /// Their level, if there are any, with at least one bucket for each but fewer than two.
    #[inline(always)]
    fn level(&self, start: usize, first_bucket: usize) -> Option<Level<D>> {
        let len = self.flags().fold(0, u32::wrapping_sub);
        let bits = u32::BITS - len.checked_sub(1)?.leading_zeros();
        let mut level = Level { start, len: len as usize, first_bucket, bits, ..Level::EMPTY };
        for d in 0..D {
            for ((flag, &min), &max) in
                self.flags().zip(self.arrivals.min[d]).zip(self.arrivals.max[d])
            {
                level.size[d] = level.size[d].max(flag.min(side(min, max)));
            }
        }
        for ((flag, layers), mask) in self.flags().zip(self.arrivals.layers).zip(self.arrivals.mask)
        {
            level.layers |= flag & layers.cast_unsigned();
            level.masks |= flag & mask.cast_unsigned();
        }
        Some(level)
    }

    /// Notes each member's bucket, and counts each bucket's members.
    /// Returns how many pairs of members share a bucket.
    #[inline(always)]
    fn count(&self, level: &Level<D>, keys: &mut [i32], counts: &mut [i32]) -> Option<u64> {
        let arrivals = self.arrivals.window(0, keys.len())?;
        for (i, (key, flag)) in keys.iter_mut().zip(self.flags()).enumerate() {
            let corner = array::from_fn(|d| arrivals.min[d].get(i).copied().unwrap_or_default());
            let bucket = level.first_bucket + level.bucket(level.cell(corner));
            *key = select_unpredictable(flag != 0, word(bucket), *key);
        }
        counts.fill(0);
        let last = counts.len().checked_sub(1)?;
        for (&key, flag) in keys.iter().zip(self.flags()) {
            *counts.get_mut(index(key).wrapping_sub(level.first_bucket) & last)? -=
                flag.cast_signed();
        }
        let squares =
            counts.iter().map(|count| product(count.cast_unsigned(), count.cast_unsigned()));
        Some((squares.sum::<u64>() - level.len as u64) / 2)
    }
}

/// Turns the counts into starts, and fills the columns in bucket order.
#[inline(always)]
fn sort<const D: usize>(
    arrivals: &Arrivals<'_, D>,
    columns: &mut [i32],
    starts: &mut [i32],
) -> Option<()> {
    let mut end = 0;
    for start in starts.iter_mut() {
        end += *start;
        *start = end;
    }

    let len = arrivals.id.len();
    let (order, rest) = columns.split_at_mut_checked(len)?;
    // Buckets fill from their ends, so this keeps each in the order of arrival, which is often of id.
    for (arrival, &key) in rest.get(..len)?.iter().enumerate().rev() {
        let start = starts.get_mut(index(key))?;
        *start -= 1;
        *order.get_mut(index(*start))? = word(arrival);
    }
    let cells = core::cell::Cell::from_mut(columns).as_slice_of_cells();
    let columns = Columns::<_, D>::cut(cells, len, len)?;
    for (place, arrival) in columns.nth(0).iter().enumerate() {
        columns.set(place, &arrivals.entry(index(arrival.get()))?.columns());
    }
    Some(())
}
