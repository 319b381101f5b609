//! Filing entries by a counting sort.
//!
//! A part of `n` entries takes `n` slots. It starts with the entries in bucket order, a column for
//! each of their words, and then where each bucket starts. While it is built, the entries wait in
//! columns at the far end of the free storage, in the order that they arrived.

use core::cell::Cell;

use super::entry::{Columns, Entry, Region, Slot};
use super::lanes::{LANES, with_lanes};
use super::layout::{Layout, Levels};
use super::survey::{Arrivals, Survey, Widths};
use crate::math::round::low;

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
    pub levels: Levels<D>,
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
        levels: Levels::new(),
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
            let survey = Survey::of(&arrivals);
            if len <= FEW {
                self.file_few(&arrivals, &survey, columns, starts)?;
            } else {
                self.file_many(&arrivals, &survey, columns, starts, cell_shift)?;
            }
            (self.len, self.corners, self.layers) = (len, survey.corners, survey.level.layers);
            self.shared_masks = if survey.least_layers == 0 { 0 } else { survey.shared_masks };
            Some(())
        })
    }

    /// In one bucket, whatever their sizes.
    #[inline(always)]
    fn file_few(
        &mut self,
        arrivals: &Arrivals<'_, D>,
        survey: &Survey<D>,
        columns: &mut [i32],
        starts: &mut [i32],
    ) -> Option<()> {
        let len = arrivals.id.len();
        for n in 0..Entry::<D>::WORDS {
            // `copy_from_slice` would link a panic path wherever it is not inlined.
            let to = columns.get_mut(n * len..)?.iter_mut();
            to.zip(arrivals.nth(n)).for_each(|(to, from)| *to = *from);
        }
        *starts.first_chunk_mut()? = [0, word(len)];
        self.levels.push(survey.level.in_one_bucket(&survey.corners)).ok()
    }

    #[inline(always)]
    fn file_many(
        &mut self,
        arrivals: &Arrivals<'_, D>,
        survey: &Survey<D>,
        columns: &mut [i32],
        starts: &mut [i32],
        cell_shift: u32,
    ) -> Option<()> {
        // Until they are filled, the first columns hold each arrival's widest side and its bucket.
        let (widths, after) = columns.split_at_mut_checked(survey.level.len)?;
        let (widths, keys) = (Widths::new(arrivals, widths)?, after.get_mut(..survey.level.len)?);
        let layout = Layout { survey, widths, levels: &mut self.levels, keys, counts: starts };
        let buckets = layout.choose(cell_shift)?;
        sort(arrivals, survey, columns, starts.get_mut(..=buckets)?)
    }
}

/// Turns the counts into starts, and fills the columns in bucket order.
#[inline(always)]
fn sort<const D: usize>(
    arrivals: &Arrivals<'_, D>,
    survey: &Survey<D>,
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
    let is_constant = survey.constant_columns();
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
