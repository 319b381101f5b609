//! The entries that a search may find, read a block of lanes at a time.

use core::hint::select_unpredictable;

use super::build::Part;
use super::entry::{Columns, Region, Slot, zip};
use super::lanes::LANES;
use super::level::Level;
use super::measures::Measures;
use super::table::Table;

/// How many steps a search by distance allows for rounding. A distance is within one of the truth.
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
    /// Whether the edge of the world may have cut the bounds of some entry.
    #[inline]
    pub fn reaches_the_edge(&self) -> bool {
        self.parts.iter().any(|part| {
            part.levels.iter().any(|level| {
                let max = zip(part.corners.max, level.size, i32::saturating_add_unsigned);
                !Region::WORLD.surrounds(&Region { max, ..part.corners })
            })
        })
    }

    /// Calls `visit` with each level that has an entry in one of the mask's layers.
    #[inline(always)]
    pub fn each_level<L: Measures>(&self, lanes: L, mut visit: impl FnMut(Reader<'_, L, D>)) {
        let mask = self.mask;
        for part in self.parts {
            if part.layers & mask != 0
                && let Some(mut table) = part.table(self.slots)
                && let Some(columns) = table.columns.evened()
            {
                table.columns = columns;
                for level in &part.levels {
                    if level.layers & mask != 0 {
                        visit(Reader { table, lanes, level, mask });
                    }
                }
            }
        }
    }
}

/// Reads one level.
pub struct Reader<'a, L, const D: usize> {
    table: Table<'a, D>,
    lanes: L,
    pub level: &'a Level<D>,
    mask: u32,
}

impl<L: Measures, const D: usize> Reader<'_, L, D> {
    /// The cells of all entries that might meet `region`.
    #[inline(always)]
    pub fn cells_meeting(&self, region: &Region<D>) -> Option<Region<D>> {
        self.level.cells_meeting(region, &self.table.part.corners)
    }

    /// Calls `visit` with blocks in which each entry of `cells` that is in a layer of the mask is
    /// flagged, once. Entries of other cells may be too.
    #[inline(always)]
    pub fn read(&self, cells: &Region<D>, mut visit: impl FnMut(Block<'_, L, D>, L::Flags)) {
        let (lanes, mask) = (self.lanes, self.lanes.splat(self.mask.cast_signed()));
        self.table.read(
            lanes,
            self.level,
            cells,
            #[inline(always)]
            |_, columns, flags| {
                let block = Block { lanes, columns };
                let flags = flags & lanes.share_a_bit(block.load(columns.layers), mask);
                if LANES > 1 || lanes.any(flags) {
                    visit(block, flags);
                }
            },
        );
    }
}

/// An entry in each lane.
pub struct Block<'a, L, const D: usize> {
    lanes: L,
    columns: Columns<&'a [i32], D>,
}

impl<L: Measures, const D: usize> Block<'_, L, D> {
    #[inline(always)]
    fn load(&self, column: &[i32]) -> L::Words {
        self.lanes.load(column.first_chunk().copied().unwrap_or_default())
    }

    #[inline(always)]
    pub fn ids(&self) -> L::Words {
        self.load(self.columns.id)
    }

    /// The two sides along an axis, in the order that a move `by` so much passes them.
    #[inline(always)]
    pub fn sides(&self, axis: usize, by: i32) -> [L::Words; 2] {
        let (min, max) = (self.columns.min[axis % D], self.columns.max[axis % D]);
        let (near, far) = select_unpredictable(by < 0, (max, min), (min, max));
        [self.load(near), self.load(far)]
    }

    /// Those of `flags` that meet `region`.
    #[inline(always)]
    pub fn meeting(&self, region: &Region<D>, mut flags: L::Flags) -> L::Flags {
        let lanes = self.lanes;
        for d in 0..D {
            let [min, max] = self.sides(d, 1);
            flags = flags
                & lanes.at_most(min, lanes.splat(region.max[d]))
                & lanes.at_most(lanes.splat(region.min[d]), max);
        }
        flags
    }

    /// Those of `flags` that are inside `region` without touching it, which shows that the world's
    /// edge has not cut them.
    #[inline(always)]
    pub fn inside(&self, region: &Region<D>, mut flags: L::Flags) -> L::Flags {
        let lanes = self.lanes;
        for d in 0..D {
            let [min, max] = self.sides(d, 1);
            flags = flags
                & !lanes.at_most(min, lanes.splat(region.min[d]))
                & !lanes.at_most(lanes.splat(region.max[d]), max);
        }
        flags
    }

    /// How far `point` is along each axis from the nearest point of each, and from the furthest.
    #[inline(always)]
    pub fn offsets(&self, point: [i32; D]) -> [[L::Words; D]; 2] {
        let lanes = self.lanes;
        let (mut nearest, mut furthest) = ([lanes.splat(0); D], [lanes.splat(0); D]);
        for d in 0..D {
            let ([min, max], at) = (self.sides(d, 1), lanes.splat(point[d]));
            let (below, above) = (lanes.lesser(min, at), lanes.greater(max, at));
            nearest[d] = lanes.span(lanes.lesser(max, at), lanes.greater(min, at));
            furthest[d] = lanes.greater(lanes.span(below, at), lanes.span(at, above));
        }
        [nearest, furthest]
    }
}
