//! Filing entries by a counting sort.
//!
//! A part of `n` entries divides its `n` slots into three: the entries as they arrived; the same
//! in bucket order, a column for each of their words; and where each bucket starts.

use heapless::Vec;

use super::entry::{Entry, Slot};
use super::level::{LEVELS, Level, class_of};
use super::table::Table;

/// So that every index and bucket number fits a word.
const MOST_ENTRIES: usize = 1 << 30;

/// The static entries of a grid, or the moving ones.
#[derive(Clone, Debug)]
pub struct Part<const D: usize> {
    /// Its first slot.
    pub start: usize,
    pub len: usize,
    /// Those that have entries.
    levels: Vec<Level<D>, LEVELS>,
}

#[inline]
pub fn index(word: i32) -> usize {
    word.cast_unsigned() as usize
}

#[inline]
fn word(index: usize) -> i32 {
    i32::try_from(index & (i32::MAX as usize)).unwrap_or_default()
}

impl<const D: usize> Part<D> {
    pub const EMPTY: Self = Self { start: 0, len: 0, levels: Vec::new() };

    #[inline]
    pub fn table<'a>(&'a self, slots: &'a [Slot<D>]) -> Table<'a, D> {
        let own = slots.get(self.start..self.start + self.len).unwrap_or_default();
        let words: &[i32] = bytemuck::must_cast_slice(own);
        let sorted = words.get(own.len() * Entry::<D>::WORDS..).unwrap_or_default();
        Table::new(sorted, own.len(), &self.levels)
    }

    /// Fills the first of `slots`. If they are too few, the error is the number of entries.
    pub fn build(
        &mut self,
        slots: &mut [Slot<D>],
        cell_shift: u32,
        entries: impl IntoIterator<Item = Entry<D>>,
    ) -> Result<(), u64> {
        self.len = 0;
        self.levels.clear();
        let room = slots.len().min(MOST_ENTRIES);
        let words: &mut [i32] = bytemuck::must_cast_slice_mut(slots);

        let mut levels = [Level::EMPTY; LEVELS];
        let mut arrivals = words.chunks_exact_mut(Entry::<D>::WORDS).take(room);
        let mut count = 0_u64;
        for entry in entries {
            if let Some(place) = arrivals.next() {
                place.iter_mut().enumerate().for_each(|(i, word)| *word = entry.word(i));
                levels[class_of(&entry.region, cell_shift)].include(&entry);
            }
            count += 1;
        }
        let len = usize::try_from(count).ok().filter(|&len| len <= room).ok_or(count)?;

        // `None` would mean that `len` slots do not hold what they were sized for.
        file(words, len, cell_shift, &mut levels).ok_or(count)?;
        self.len = len;
        for level in levels.into_iter().filter(|level| level.len > 0) {
            self.levels.push(level).or(Err(count))?;
        }
        Ok(())
    }
}

/// Sorts the `len` entries at the start of `words` into the columns and buckets after them.
fn file<const D: usize>(
    words: &mut [i32],
    len: usize,
    cell_shift: u32,
    levels: &mut [Level<D>; LEVELS],
) -> Option<()> {
    if len == 0 {
        return Some(());
    }
    let (arrivals, rest) = words.split_at_mut_checked(len * Entry::<D>::WORDS)?;
    let (columns, rest) = rest.split_at_mut_checked(arrivals.len())?;
    let buckets = lay_out(levels, cell_shift);
    let starts = rest.get_mut(..=buckets)?;

    // Until the columns are filled, the first holds each entry's bucket and the last the order.
    let (keys, order) = columns.split_at_mut_checked(columns.len().checked_sub(len)?)?;
    // Each round at least halves some level's cells, and most builds need only one.
    for _ in 0..u32::BITS {
        let crowding = count(arrivals, cell_shift, levels, keys, starts)?;
        if !refine(levels, crowding) {
            break;
        }
    }

    let mut end = 0;
    for start in starts.iter_mut() {
        end += *start;
        *start = end;
    }
    for (arrival, &key) in keys.iter().take(len).enumerate() {
        let start = starts.get_mut(index(key))?;
        *start -= 1;
        *order.get_mut(index(*start))? = word(arrival);
    }

    for place in 0..len {
        let arrival = index(*columns.get((Entry::<D>::WORDS - 1) * len + place)?);
        let entry = arrivals.get(arrival * Entry::<D>::WORDS..)?.get(..Entry::<D>::WORDS)?;
        for (column, &word) in entry.iter().enumerate() {
            *columns.get_mut(column * len + place)? = word;
        }
    }
    Some(())
}

/// Gives each level its place, its cell size and one to two buckets an entry. Returns the number
/// of buckets, which is less than twice the number of entries.
fn lay_out<const D: usize>(levels: &mut [Level<D>], cell_shift: u32) -> usize {
    let (mut entries, mut buckets) = (0, 0);
    for level in levels.iter_mut().filter(|level| level.len > 0) {
        (level.start, level.first_bucket) = (entries, buckets);
        level.bits = usize::BITS - (level.len - 1).leading_zeros();
        level.shift = level.least_shift().max(cell_shift);
        entries += level.len;
        buckets += level.buckets();
    }
    buckets
}

/// Counts each bucket's entries, and returns how many pairs share a bucket in each level.
fn count<const D: usize>(
    arrivals: &[i32],
    cell_shift: u32,
    levels: &[Level<D>; LEVELS],
    keys: &mut [i32],
    counts: &mut [i32],
) -> Option<[u64; LEVELS]> {
    counts.fill(0);
    let mut crowding = [0; LEVELS];
    for (words, key) in arrivals.chunks_exact(Entry::<D>::WORDS).zip(keys) {
        let region = Entry::<D>::from_words(|i| words.get(i).copied().unwrap_or_default()).region;
        let class = class_of(&region, cell_shift);
        let level = &levels[class];
        let bucket = level.first_bucket + level.bucket(level.cell(region.min));
        let count = counts.get_mut(bucket)?;
        crowding[class] += u64::from(count.cast_unsigned());
        *count += 1;
        *key = word(bucket);
    }
    Some(crowding)
}

/// Narrows the cells of crowded levels as far as their entries allow, so that a clump of small
/// things is not searched pair by pair. Returns whether any changed.
fn refine<const D: usize>(levels: &mut [Level<D>; LEVELS], crowding: [u64; LEVELS]) -> bool {
    const CROWDED: u64 = 4;
    let mut changed = false;
    for (level, mut sharing) in levels.iter_mut().zip(crowding) {
        while sharing > CROWDED * level.len as u64 && level.shift > level.least_shift() {
            level.shift -= 1;
            sharing >>= D;
            changed = true;
        }
    }
    changed
}
