//! The entries that a search may find, read a block of lanes at a time.

use super::build::{Part, word};
use super::entry::{Columns, Region, Slot};
use super::lanes::LANES;
use super::level::Level;
use super::measures::Measures;
use super::table::Scan;

/// How many steps a search by bounds allows for the tolerance of the queries that then decide.
pub const SLACK: i32 = 8;

/// What a search reads, whatever its shapes are. So the scans are compiled once.
#[derive(Clone, Copy)]
pub struct Scope<'a, const D: usize> {
    pub slots: &'a [Slot<D>],
    /// Moving, and then static.
    pub parts: [&'a Part<D>; 2],
    pub mask: u32,
}

impl<const D: usize> Scope<'_, D> {
    /// Calls `visit` with each level that has an entry in one of the mask's layers.
    #[inline(always)]
    pub fn each_level<L: Measures>(&self, lanes: L, mut visit: impl FnMut(Reader<'_, L, D>)) {
        let mask = self.mask;
        for part in self.parts {
            if part.layers & mask != 0
                && let Some(table) = part.table(self.slots)
                && let Some(scan) = Scan::new(&table, lanes)
            {
                for level in &part.levels {
                    if level.layers & mask != 0 {
                        visit(Reader { scan, level, mask });
                    }
                }
            }
        }
    }
}

/// Reads one level.
pub struct Reader<'a, L, const D: usize> {
    scan: Scan<'a, L, D>,
    pub level: &'a Level<D>,
    mask: u32,
}

impl<L: Measures, const D: usize> Reader<'_, L, D> {
    /// The cells of all entries that might meet `region`.
    #[inline(always)]
    pub fn cells_meeting(&self, region: &Region<D>) -> Option<Region<D>> {
        self.level.cells_meeting(region, &self.scan.table.part.corners)
    }

    /// Calls `visit` with blocks in which each entry of `cells` that is in a layer of the mask is
    /// flagged, once. Entries of other cells may be too.
    #[inline(always)]
    pub fn read(&self, cells: &Region<D>, mut visit: impl FnMut(Block<L, D>, L::Flags)) {
        let Self { scan, level, mask } = *self;
        let (lanes, buckets) = (scan.lanes, level.buckets());
        // Reading the whole level is reading one row that has every bucket.
        let is_whole = Level::cost(cells.size()) >= buckets as u64;
        let span = if is_whole { buckets } else { cells.size()[0] as usize + 1 };
        let row_bits = level.shifts.map(|shift| -i32::from(!is_whole) << shift);
        let mut row = cells.min;
        let (mut first, mut left) = (if is_whole { 0 } else { level.bucket(row) }, span);
        // A row is one run of entries, or two if it wraps from the last bucket to the first.
        'runs: for _ in 0..=2 * buckets {
            let (corner, after) = (level.region_of(row).min, (first + left).min(buckets));
            let mut at = scan.table.bucket_start(level, first);
            let end = scan.table.bucket_start(level, after);
            // Runs are mostly shorter than the lanes, and often empty. Testing before looking at
            // the length makes one round the rule, which is predictable.
            while let Some(columns) = scan.block(at) {
                let mut flags = lanes.share_a_bit(columns.layers, lanes.splat(mask.cast_signed()))
                    & !lanes.at_most(lanes.splat(word(end) - word(at)), lanes.count_from(0));
                // Other rows may share these buckets.
                for d in 1..D {
                    let differing = columns.min[d] ^ lanes.splat(corner[d]);
                    flags = flags & !lanes.share_a_bit(differing, lanes.splat(row_bits[d]));
                }
                visit(Block { lanes, columns }, flags);
                at += LANES;
                if at >= end {
                    break;
                }
            }
            if first + left > buckets {
                core::hint::cold_path();
                (first, left) = (0, first + left - buckets);
                continue;
            }
            #[expect(clippy::needless_range_loop, reason = "a zip that skips is not inlined")]
            for d in 1..D {
                if (row[d] < cells.max[d]) & !is_whole {
                    row[d] += 1;
                    (first, left) = (level.bucket(row), span);
                    continue 'runs;
                }
                row[d] = cells.min[d];
            }
            break;
        }
    }
}

/// An entry in each lane.
pub struct Block<L: Measures, const D: usize> {
    lanes: L,
    columns: Columns<L::Words, D>,
}

impl<L: Measures, const D: usize> Block<L, D> {
    #[inline(always)]
    pub fn ids(&self) -> L::Words {
        self.columns.id
    }

    /// Those of `flags` that meet `region`.
    #[inline(always)]
    pub fn meeting(&self, region: &Region<D>, mut flags: L::Flags) -> L::Flags {
        let Self { lanes, columns } = *self;
        for d in 0..D {
            flags = flags
                & lanes.at_most(columns.min[d], lanes.splat(region.max[d]))
                & lanes.at_most(lanes.splat(region.min[d]), columns.max[d]);
        }
        flags
    }

    /// Those of `flags` that are inside `region` without touching it, which shows that the world's
    /// edge has not cut them.
    #[inline(always)]
    pub fn inside(&self, region: &Region<D>, mut flags: L::Flags) -> L::Flags {
        let Self { lanes, columns } = *self;
        for d in 0..D {
            flags = flags
                & !lanes.at_most(columns.min[d], lanes.splat(region.min[d]))
                & !lanes.at_most(lanes.splat(region.max[d]), columns.max[d]);
        }
        flags
    }

    /// How far each is from `region` along each axis.
    #[inline(always)]
    pub fn gaps(&self, region: &Region<D>) -> [L::Words; D] {
        let Self { lanes, columns } = *self;
        let mut gaps = columns.min;
        for (d, gap) in gaps.iter_mut().enumerate() {
            let start = lanes.greater(columns.min[d % D], lanes.splat(region.min[d % D]));
            let end = lanes.lesser(columns.max[d % D], lanes.splat(region.max[d % D]));
            *gap = lanes.excess(start, end);
        }
        gaps
    }

    /// How far the furthest corner of each is from `point` along each axis.
    #[inline(always)]
    pub fn spans(&self, point: [i32; D]) -> [L::Words; D] {
        let Self { lanes, columns } = *self;
        let mut spans = columns.min;
        for (d, span) in spans.iter_mut().enumerate() {
            let at = lanes.splat(point[d % D]);
            let (below, above) = (columns.min[d % D], columns.max[d % D]);
            *span = lanes.greater(lanes.excess(at, below), lanes.excess(above, at));
        }
        spans
    }
}
