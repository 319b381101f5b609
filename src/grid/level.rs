//! The entries of one size class, and the cells that they are filed in.

use core::array;
use core::ops::Range;

use super::entry::{Entry, Region};

pub const LEVELS: usize = 8;

/// The shift of the narrowest cell that is at least `steps` wide, or half the world.
#[inline]
pub const fn shift_for(steps: u32) -> u32 {
    let shift = u32::BITS - steps.saturating_sub(1).leading_zeros();
    if shift < 31 { shift } else { 31 }
}

/// The level for an entry. The classes end at 1/64, 1/8, 1, 4, 16, 64 and 256 cells: few levels
/// mean few passes between them, and narrow ones mean that no entry sits in far too wide a cell.
#[inline]
pub fn class_of<const D: usize>(region: &Region<D>, cell_shift: u32) -> usize {
    const BY_SHIFT: [u8; 16] = [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7];
    let widest = region.size().into_iter().fold(0, u32::max);
    let shift = (shift_for(widest) + 6).saturating_sub(cell_shift).min(15);
    usize::from(BY_SHIFT[shift as usize]) % LEVELS
}

#[derive(Clone, Copy, Debug)]
pub struct Level<const D: usize> {
    /// Where its entries start in the table, and how many they are.
    pub start: usize,
    pub len: usize,
    /// Where its buckets start. There are `1 << bits` of them.
    pub first_bucket: usize,
    pub bits: u32,
    /// Cells are `1 << shift` steps wide, and no entry is wider.
    pub shift: u32,
    /// Holds every entry's least corner.
    pub corners: Region<D>,
    /// The greatest size of an entry along each axis.
    pub size: [u32; D],
    /// Every layer that some entry is in.
    pub layers: u32,
}

/// A block of cells, inclusive. Axis 0 runs along a row, and the others say which row.
pub type Cells<const D: usize> = Region<D>;

impl<const D: usize> Level<D> {
    pub const EMPTY: Self = Self {
        start: 0,
        len: 0,
        first_bucket: 0,
        bits: 0,
        shift: 0,
        corners: Region { min: [i32::MAX; D], max: [i32::MIN; D] },
        size: [0; D],
        layers: 0,
    };

    #[inline]
    pub fn include(&mut self, entry: &Entry<D>) {
        let (corner, size) = (entry.region.min, entry.region.size());
        self.corners.min = array::from_fn(|d| self.corners.min[d].min(corner[d]));
        self.corners.max = array::from_fn(|d| self.corners.max[d].max(corner[d]));
        self.size = array::from_fn(|d| self.size[d].max(size[d]));
        self.layers |= entry.layers;
        self.len += 1;
    }

    #[inline]
    pub fn entries(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    #[inline]
    pub fn buckets(&self) -> usize {
        1 << self.bits
    }

    /// The least shift whose cells are wide enough.
    pub fn least_shift(&self) -> u32 {
        shift_for(self.size.into_iter().fold(0, u32::max))
    }

    #[inline]
    pub fn cell(&self, point: [i32; D]) -> [i32; D] {
        point.map(|p| p >> self.shift)
    }

    /// Which of the level's buckets a cell is in.
    ///
    /// A row takes consecutive buckets. Rows start at multiples of the golden ratio, and of √2 for
    /// a third axis, which spreads any number of them evenly whatever the scene's shape.
    #[inline]
    pub fn bucket(&self, cell: [i32; D]) -> usize {
        const STRIDES: [u32; 3] = [0, 0x9e37_79b9, 0x6a09_e667];
        let spread = |(c, stride): (i32, u32)| c.cast_unsigned().wrapping_mul(stride);
        let row = cell.into_iter().zip(STRIDES).map(spread).fold(0, u32::wrapping_add);
        ((row >> 1) >> (31 - self.bits)).wrapping_add_signed(cell[0]) as usize
            & (self.buckets() - 1)
    }

    /// The cells of all entries that might meet `region`.
    #[inline]
    pub fn cells_meeting(&self, region: &Region<D>) -> Option<Cells<D>> {
        let reach_back = |d: usize| region.min[d].saturating_sub_unsigned(self.size[d]);
        let min = array::from_fn(|d| reach_back(d).max(self.corners.min[d]));
        let max = array::from_fn(|d| region.max[d].min(self.corners.max[d]));
        (0..D).all(|d| min[d] <= max[d]).then(|| Cells { min: self.cell(min), max: self.cell(max) })
    }

    /// About how many buckets' worth of work it is to read a block of this many cells less one
    /// along each axis. At [`Self::buckets`] or more, reading the whole level is quicker.
    #[inline]
    pub fn cost(size: [u32; D]) -> u64 {
        const FINDING_A_ROW: u64 = 16;
        let row = u64::from(size[0]) + FINDING_A_ROW;
        (1..D).fold(row, |cost, d| cost.saturating_mul(u64::from(size[d]) + 1))
    }
}
