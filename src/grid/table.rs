//! Reading filed entries: which of them meet a region.

use core::array;
use core::ops::Range;

use super::build::index;
use super::entry::{Entry, Region};
use super::level::{Cells, Level};

/// How many entries are tested at once. Compilers turn that into vector instructions, and a run is
/// seldom longer, so the loop over it is predictable.
const LANES: usize = if cfg!(target_os = "none") { 1 } else { 4 };

/// What a scan looks for: entries that meet `region` and are in one of `layers`.
#[derive(Clone, Copy, Debug)]
pub struct Probe<const D: usize> {
    pub region: Region<D>,
    pub layers: u32,
}

/// A part's entries in bucket order.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a, const D: usize> {
    /// A column for each word of an entry, and then the buckets' starts. Lanes that hang over the
    /// end of a column read the next one, and are ignored.
    words: &'a [i32],
    len: usize,
    pub levels: &'a [Level<D>],
}

impl<'a, const D: usize> Table<'a, D> {
    #[inline]
    pub fn new(words: &'a [i32], len: usize, levels: &'a [Level<D>]) -> Self {
        Self { words, len, levels }
    }

    #[inline(always)]
    fn word(&self, column: usize, i: usize) -> i32 {
        self.words.get(column * self.len + i).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn lanes(&self, column: usize, i: usize) -> [i32; LANES] {
        let from = self.words.get(column * self.len + i..).unwrap_or_default();
        from.first_chunk().copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn entry(&self, i: usize) -> Entry<D> {
        Entry::from_words(|column| self.word(column, i))
    }

    #[inline(always)]
    fn bucket_start(&self, level: &Level<D>, bucket: usize) -> usize {
        index(self.word(Entry::<D>::WORDS, level.first_bucket + bucket))
    }

    /// Calls `found` once with the index of each entry of `level` that `probe` looks for.
    #[inline(always)]
    pub fn find(&self, level: &Level<D>, probe: &Probe<D>, found: &mut impl FnMut(usize)) {
        let Some(cells) = level.cells_meeting(&probe.region) else { return };
        if Level::cost(cells.size()) >= level.buckets() as u64 {
            return self.scan(level.entries(), probe, [i32::MIN; D], found);
        }
        let mut row = cells.min;
        'rows: for _ in 0..level.buckets() {
            self.scan_row(level, row, cells.max[0], None, probe, found);
            for (d, cell) in row.iter_mut().enumerate().skip(1) {
                if *cell < cells.max[d] {
                    *cell += 1;
                    continue 'rows;
                }
                *cell = cells.min[d];
            }
            break;
        }
    }

    /// Scans the cells from `first` along its row to x = `last`, which are fewer than the level's
    /// buckets, starting at entry `from` if that is given.
    #[inline(always)]
    pub fn scan_row(
        &self,
        level: &Level<D>,
        first: [i32; D],
        last: i32,
        from: Option<usize>,
        probe: &Probe<D>,
        found: &mut impl FnMut(usize),
    ) {
        // Other rows share these buckets. Taking only this row's entries reports each just once.
        let row = Cells {
            min: first.map(|c| c << level.shift),
            max: first.map(|c| !(!c << level.shift)),
        };
        let mut probe = *probe;
        (1..D).for_each(|d| probe.region.max[d] = probe.region.max[d].min(row.max[d]));

        let start = level.bucket(first);
        let end = start + last.abs_diff(first[0]) as usize + 1;
        let from = from.unwrap_or_else(|| self.bucket_start(level, start));
        self.scan(from..self.bucket_start(level, end.min(level.buckets())), &probe, row.min, found);
        if end > level.buckets() {
            let wrapped = level.start..self.bucket_start(level, end - level.buckets());
            self.scan_rarely(wrapped, &probe, row.min, found);
        }
    }

    #[cold]
    fn scan_rarely(
        &self,
        run: Range<usize>,
        probe: &Probe<D>,
        floor: [i32; D],
        found: &mut impl FnMut(usize),
    ) {
        self.scan(run, probe, floor, found);
    }

    /// Tests a run of entries. Their least corners must also reach `floor`, on every axis but x.
    #[inline(always)]
    pub fn scan(
        &self,
        run: Range<usize>,
        probe: &Probe<D>,
        floor: [i32; D],
        found: &mut impl FnMut(usize),
    ) {
        let mut at = run.start;
        while at < run.end {
            let layers = self.lanes(2 * D, at);
            let mut hits: [bool; LANES] =
                array::from_fn(|i| layers[i] & probe.layers.cast_signed() != 0);
            for (d, floor) in floor.into_iter().enumerate() {
                let (min, max) = (self.lanes(d, at), self.lanes(D + d, at));
                for i in 0..LANES {
                    hits[i] &= (min[i] <= probe.region.max[d]) & (max[i] >= probe.region.min[d]);
                    hits[i] &= d == 0 || min[i] >= floor;
                }
            }
            let mut bits = hits.iter().rfold(0_u32, |bits, &hit| bits << 1 | u32::from(hit));
            bits &= (1 << (run.end - at).min(LANES)) - 1;
            while bits != 0 {
                found(at + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
            at += LANES;
        }
    }
}
