//! Reading filed entries: which of them meet a region.

use core::array;

use super::build::{Part, index, word};
use super::entry::{Columns, Entry, Region, Slot};
use super::lanes::{LANES, Lanes};
use super::level::Level;

/// A part that has entries, and its storage.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a, const D: usize> {
    /// The entries in bucket order. Lanes may hang over the last, into words that are ignored.
    pub columns: Columns<&'a [i32], D>,
    /// Where each bucket's entries start.
    starts: &'a [i32],
    pub part: &'a Part<D>,
}

impl<const D: usize> Part<D> {
    /// `None` if it has no entries.
    #[inline(always)]
    pub fn table<'a>(&'a self, slots: &'a [Slot<D>]) -> Option<Table<'a, D>> {
        let words: &[i32] = bytemuck::must_cast_slice(slots.get(self.start..)?.get(..self.len)?);
        let columns = Columns::cut(words, self.len, self.len + LANES - 1)?;
        let starts = words.get(Entry::<D>::WORDS * self.len..).filter(|_| self.len > 0)?;
        Some(Table { columns, starts, part: self })
    }

    /// About how far `point` is outside the entries along some axis, unless there are none.
    #[inline]
    pub fn gap_to(&self, point: [i32; D]) -> Option<i32> {
        let sides = point.into_iter().zip(self.corners.min.into_iter().zip(self.corners.max));
        let gaps = sides.map(|(at, (min, max))| min.saturating_sub(at).max(at.saturating_sub(max)));
        (self.len > 0).then(|| gaps.fold(0, i32::max))
    }
}

impl<'a, const D: usize> Table<'a, D> {
    #[inline(always)]
    pub fn bucket_start(&self, level: &Level<D>, bucket: usize) -> usize {
        self.starts.get(level.first_bucket + bucket).map_or(0, |&start| index(start))
    }

    /// Calls `visit` with where each of some blocks starts, its entries, and its flags. Each entry
    /// of `cells` is flagged once, and entries of other cells may be too.
    #[inline(always)]
    pub fn read<L: Lanes>(
        &self,
        lanes: L,
        level: &Level<D>,
        cells: &Region<D>,
        mut visit: impl FnMut(usize, Columns<&'a [i32], D>, L::Flags),
    ) {
        let (columns, level, buckets) = (self.columns, *level, level.buckets());
        // Where all rows are in the same buckets, reading one of them is reading them all.
        let are_rows_one = level.strides == [0; D];
        let size: [u32; D] =
            array::from_fn(|d| if are_rows_one && d > 0 { 0 } else { cells.size()[d] });
        // Reading the whole level is reading one row that has every bucket.
        let is_whole = Level::cost(size) >= buckets as u64;
        let size = if is_whole { [0; D] } else { size };
        let span = if is_whole { buckets } else { size[0] as usize + 1 };
        let count = |d: usize| size.get(d).map_or(1, |size| size.cast_signed() + 1);
        for z in 0..count(2) {
            for y in 0..count(1) {
                let row = array::from_fn(|d| cells.min[d % D] + [0, y, z][d % 3]);
                let own =
                    if is_whole | are_rows_one { Region::WORLD } else { level.region_of(row) };
                let mut first = if is_whole { 0 } else { level.bucket(row) };
                let mut after = first + span;
                // A row is one run of entries, or two if it wraps from the last bucket to the first.
                loop {
                    let mut at = self.bucket_start(&level, first);
                    let end = self.bucket_start(&level, after.min(buckets));
                    // Runs are mostly shorter than the lanes, and often empty. Testing before
                    // looking at the length makes one round the rule, which is predictable.
                    while let Some(block) = columns.window(at, LANES) {
                        let mut flags =
                            lanes.at_most(lanes.count_from(1), lanes.splat(word(end) - word(at)));
                        // Other rows may share these buckets.
                        for d in 1..D {
                            let least =
                                lanes.load(block.min[d].first_chunk().copied().unwrap_or_default());
                            flags = flags
                                & lanes.at_most(lanes.splat(own.min[d]), least)
                                & lanes.at_most(least, lanes.splat(own.max[d]));
                        }
                        visit(at, block, flags);
                        at += LANES;
                        if at >= end {
                            break;
                        }
                    }
                    if after <= buckets {
                        break;
                    }
                    core::hint::cold_path();
                    (first, after) = (0, after - buckets);
                }
            }
        }
    }
}

/// Looks through a table for the entries that meet another.
#[derive(Clone, Copy)]
pub struct Scan<'a, L, const D: usize> {
    pub table: Table<'a, D>,
    pub lanes: L,
}

impl<'a, L: Lanes, const D: usize> Scan<'a, L, D> {
    #[inline(always)]
    pub fn new(table: &Table<'a, D>, lanes: L) -> Option<Self> {
        Some(Self { table: Table { columns: table.columns.evened()?, ..*table }, lanes })
    }

    /// Calls `found` with where each of some blocks starts, and its flags. Each entry of `level`
    /// that meets `region` is flagged once.
    #[inline(always)]
    pub fn find(
        &self,
        level: &Level<D>,
        region: &Region<D>,
        mut found: impl FnMut(usize, L::Flags),
    ) {
        let Some(cells) = level.cells_meeting(region, &self.table.part.corners) else {
            return;
        };
        let probe = Entry { region: *region, layers: 0, mask: 0, id: 0 }.columns().map(
            #[inline(always)]
            |word| self.lanes.splat(word),
        );
        self.table.read(
            self.lanes,
            level,
            &cells,
            #[inline(always)]
            |at, columns, flags| found(at, flags & self.meet(&self.load(columns), &probe)),
        );
    }

    /// The entries from `at` on, one in each lane.
    #[inline(always)]
    pub fn block(&self, at: usize) -> Option<Columns<L::Words, D>> {
        Some(self.load(self.table.columns.window(at, LANES)?))
    }

    #[inline(always)]
    fn load(&self, columns: Columns<&[i32], D>) -> Columns<L::Words, D> {
        columns.map(
            #[inline(always)]
            |column| self.lanes.load(column.first_chunk().copied().unwrap_or_default()),
        )
    }

    #[inline(always)]
    pub fn meet(&self, found: &Columns<L::Words, D>, probe: &Columns<L::Words, D>) -> L::Flags {
        let lanes = self.lanes;
        let mut flags =
            lanes.at_most(found.min[0], probe.max[0]) & lanes.at_most(probe.min[0], found.max[0]);
        for d in 1..D {
            flags = flags
                & lanes.at_most(found.min[d], probe.max[d])
                & lanes.at_most(probe.min[d], found.max[d]);
        }
        flags
    }
}
