//! Reading filed entries: which of them meet a region.

use core::ops::Range;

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

impl<const D: usize> Table<'_, D> {
    #[inline(always)]
    pub fn bucket_start(&self, level: &Level<D>, bucket: usize) -> usize {
        self.starts.get(level.first_bucket + bucket).map_or(0, |&start| index(start))
    }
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
        if Level::cost(cells.size()) >= level.buckets() as u64 {
            return self.run(level.entries(), &probe, None, &mut found);
        }
        let (mut row, span) = (cells.min, cells.size()[0] as usize + 1);
        'rows: for _ in 0..level.buckets() {
            // Other rows may share these buckets. Taking only this row's entries finds each once.
            let own_row = Some(level.region_of(row));
            let (start, buckets) = (level.bucket(row), level.buckets());
            let end = self.table.bucket_start(level, (start + span).min(buckets));
            self.run(self.table.bucket_start(level, start)..end, &probe, own_row, &mut found);
            if start + span > buckets {
                core::hint::cold_path();
                let end = self.table.bucket_start(level, start + span - buckets);
                self.run(level.start..end, &probe, own_row, &mut found);
            }
            #[expect(clippy::needless_range_loop, reason = "a zip that skips is not inlined")]
            for d in 1..D {
                if row[d] < cells.max[d] {
                    row[d] += 1;
                    continue 'rows;
                }
                row[d] = cells.min[d];
            }
            break;
        }
    }

    /// Tests a run of entries. Their least corners must be in `row` too, on every axis but x.
    #[inline(always)]
    fn run(
        &self,
        run: Range<usize>,
        probe: &Columns<L::Words, D>,
        row: Option<Region<D>>,
        found: &mut impl FnMut(usize, L::Flags),
    ) {
        // Runs are mostly shorter than the lanes, and often empty. Testing before looking at the
        // length makes one round the rule, which is predictable.
        let (lanes, mut at) = (self.lanes, run.start);
        while let Some(block) = self.block(at) {
            let indices = lanes.count_from(word(at));
            let mut flags =
                self.meet(&block, probe) & lanes.at_most(indices, lanes.splat(word(run.end) - 1));
            if let Some(row) = row {
                for d in 1..D {
                    let (low, high) = (lanes.splat(row.min[d]), lanes.splat(row.max[d]));
                    flags = flags
                        & lanes.at_most(low, block.min[d])
                        & lanes.at_most(block.min[d], high);
                }
            }
            found(at, flags);
            at += LANES;
            if at >= run.end {
                break;
            }
        }
    }

    /// The entries from `at` on, one in each lane.
    #[inline(always)]
    pub fn block(&self, at: usize) -> Option<Columns<L::Words, D>> {
        let load = |column: &[i32]| column.first_chunk().copied().unwrap_or_default();
        Some(self.table.columns.window(at, LANES)?.map(
            #[inline(always)]
            |column| self.lanes.load(load(column)),
        ))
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
