//! Filing entries by a counting sort.
//!
//! A part of `n` entries takes `n` slots. It starts with the entries in bucket order, a column for
//! each of their words, and then where each bucket starts. While it is built, the entries wait in
//! columns at the far end of the free storage, in the order that they arrived.
//!
//! Passes over whole columns have no branches, so that compilers vectorize them.

use core::cell::Cell;

use heapless::Vec;

use super::entry::{Columns, Entry, Region, Slot};
use super::lanes::{LANES, with_lanes};
use super::level::{LEVELS, Level, classes, shift_for};
use super::survey::{Arrivals, Class, Survey, Widths};
use crate::math::round::{low, product};

/// So that every index and bucket number fits a word.
const MOST_ENTRIES: usize = 1 << 29;

/// Up to this many entries, reading them all is quicker than finding their cells.
const FEW: usize = if LANES > 1 { 48 } else { 8 };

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
    /// The layers that every entry pairs with. One that is in no layer pairs with none.
    pub shared_masks: u32,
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
    pub const EMPTY: Self = Self {
        start: 0,
        len: 0,
        corners: Region::NOWHERE,
        layers: 0,
        shared_masks: 0,
        levels: Vec::new(),
    };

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

        let cells = Cell::from_mut(&mut *arrivals).as_slice_of_cells();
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
                self.file(arrivals, room, len, words, cell_shift).ok_or(count)
            }
            _ => Err(count),
        }
    }

    /// `None` would mean that the slots do not hold what they were sized for.
    #[inline(never)]
    fn file(
        &mut self,
        arrivals: &[i32],
        stride: usize,
        len: usize,
        words: &mut [i32],
        cell_shift: u32,
    ) -> Option<()> {
        with_lanes!(_ => {
            let arrivals = Columns::cut(arrivals, stride, len)?;
            let (columns, starts) = words.split_at_mut_checked(len * Entry::<D>::WORDS)?;
            let all = Survey::of(&arrivals);
            if len <= FEW {
                self.file_few(&arrivals, &all, columns, starts)?;
            } else {
                self.file_many(&arrivals, &all, columns, starts, cell_shift)?;
            }
            (self.len, self.corners, self.layers) = (len, all.corners, all.level.layers);
            self.shared_masks = if all.least_layers == 0 { 0 } else { all.shared_masks };
            Some(())
        })
    }

    /// In one bucket, whatever their sizes.
    #[inline(always)]
    fn file_few(
        &mut self,
        arrivals: &Arrivals<'_, D>,
        all: &Survey<D>,
        columns: &mut [i32],
        starts: &mut [i32],
    ) -> Option<()> {
        let len = arrivals.id.len();
        for n in 0..Entry::<D>::WORDS {
            let to = columns.get_mut(n * len..)?.get_mut(..len)?;
            to.copy_from_slice(arrivals.nth(n).get(..len)?);
        }
        *starts.first_chunk_mut()? = [0, word(len)];
        self.levels.push(all.level.in_one_bucket(&all.corners)).ok()
    }

    #[inline(always)]
    fn file_many(
        &mut self,
        arrivals: &Arrivals<'_, D>,
        all: &Survey<D>,
        columns: &mut [i32],
        starts: &mut [i32],
        cell_shift: u32,
    ) -> Option<()> {
        // Until they are filled, the first columns hold each arrival's widest side and its bucket.
        let (widths, after) = columns.split_at_mut_checked(all.level.len)?;
        let (widths, keys) = (Widths::new(arrivals, widths)?, after.get_mut(..all.level.len)?);
        let (narrowest, widest) = widths.all.clone().into_inner();
        // A cell size outside the range of the entries would lump them all into an end class.
        let cell_shift = cell_shift.max(shift_for(narrowest)).min(shift_for(widest));
        let classes = |lump| classes(cell_shift, narrowest..=widest, lump);

        // Entries that all fit the cells of an even spread need only one level, unless they crowd.
        let roomy = Level { size: [narrowest.saturating_mul(2); D], ..all.level };
        let roomy = 1 << roomy.spread_over(&all.corners).shifts.into_iter().fold(0, u32::max);
        for lump in [roomy, 0] {
            let is_trial = classes(lump).next() != classes(0).next();
            let used = self.plan(&widths, all, classes(lump))?;
            if self.count(&widths, &used, keys, starts, cell_shift, is_trial)? {
                break;
            }
        }
        sort(arrivals, all, columns, starts.get_mut(..=self.buckets())?)
    }

    /// Makes a level for each class that has members.
    #[inline(always)]
    fn plan(
        &mut self,
        widths: &Widths<'_, D>,
        all: &Survey<D>,
        classes: impl Iterator<Item = Class>,
    ) -> Option<Vec<Class, LEVELS>> {
        let (mut used, mut start) = (Vec::new(), 0);
        self.levels.clear();
        for class in classes {
            let level = Level { start, first_bucket: self.buckets(), ..widths.level(&class, all) };
            let level = match level.len {
                0 => continue,
                _ if level.is_huddled(&all.corners) => level.in_one_bucket(&all.corners),
                _ => level.spread_over(&all.corners),
            };
            start += level.len;
            self.levels.push(level).ok()?;
            used.push(class).ok()?;
        }
        Some(used)
    }

    /// Notes each arrival's bucket and counts each bucket's entries, in cells that are as narrow
    /// as they need be. It returns whether it did: a trial gives up if the first level is crowded.
    #[inline(always)]
    fn count(
        &mut self,
        widths: &Widths<'_, D>,
        classes: &[Class],
        keys: &mut [i32],
        counts: &mut [i32],
        cell_shift: u32,
        is_trial: bool,
    ) -> Option<bool> {
        // Each level has fewer than two buckets an entry, which leaves a word for the last's end.
        let counts = counts.get_mut(..=self.buckets())?;
        let mut are_new = [true; LEVELS];
        // Most scenes need one round, or two. A level changes at most 34 times.
        for _ in 0..64 {
            for ((level, class), _) in
                self.levels.iter().zip(classes).zip(are_new).filter(|&(_, is_new)| is_new)
            {
                widths.note_buckets(class, *level, keys)?;
            }
            counts.fill(0);
            for &key in &*keys {
                *counts.get_mut(index(key))? += 1;
            }
            for (level, is_new) in self.levels.iter_mut().zip(&mut are_new).filter(|it| *it.1) {
                let counts = counts.get(level.first_bucket..)?.get(..level.buckets())?;
                let squares = counts.iter().map(|n| product(n.cast_unsigned(), n.cast_unsigned()));
                let sharing = (squares.sum::<u64>() - level.len as u64) / 2;
                if is_trial && level.start == 0 && level.is_crowded(sharing) {
                    return Some(false);
                }
                *is_new = level.refine(sharing, cell_shift);
            }
            if !are_new.iter().take(classes.len()).any(|&is_new| is_new) {
                return Some(true);
            }
        }
        None
    }

    #[inline(always)]
    fn buckets(&self) -> usize {
        self.levels.last().map_or(0, |last| last.first_bucket + last.buckets())
    }
}

/// Turns the counts into starts, and fills the columns in bucket order.
#[inline(always)]
fn sort<const D: usize>(
    arrivals: &Arrivals<'_, D>,
    all: &Survey<D>,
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

    // The reads are scattered, and a column at a time they stay in the cache.
    let pick = |from: &[i32], arrival| from.get(index(arrival)).copied();
    let is_constant = all.constant_columns();
    for n in 1..Entry::<D>::WORDS {
        let (from, to) = (arrivals.nth(n), rest.get_mut((n - 1) * len..)?.get_mut(..len)?);
        if is_constant.nth(n) {
            to.fill(*from.first()?);
        } else {
            for (place, &arrival) in to.iter_mut().zip(&*order) {
                *place = pick(from, arrival)?;
            }
        }
    }
    for place in order {
        *place = pick(arrivals.nth(0), *place)?;
    }
    Some(())
}
