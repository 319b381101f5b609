//! The entries of one size class, and the cells that they are filed in.

use core::array;
use core::ops::Range;

use super::entry::{Region, zip};
use super::sort::sort;
use super::survey::Class;
use crate::math::round::{low, top_bit};

pub const LEVELS: usize = 8;

/// The shift of the narrowest cell that is at least `steps` wide, or half the world.
#[inline(always)]
pub const fn shift_for(steps: u32) -> u32 {
    let shift = u32::BITS - steps.saturating_sub(1).leading_zeros();
    if shift < 31 { shift } else { 31 }
}

/// Divides these widths among the levels. Classes that are all within `lump` become one.
///
/// The classes end at 1/64, 1/8, 1, 4, 16, 64 and 256 cells: few levels mean few passes between
/// them, and narrow ones that no entry has far too wide a cell.
#[inline]
pub fn classes(cell_shift: u32, widths: Class, lump: u32) -> impl Iterator<Item = Class> {
    const ENDS: [u32; LEVELS] = [0, 3, 6, 8, 10, 12, 14, 39];
    let (narrowest, widest) = widths.into_inner();
    let ends = ENDS.map(|end| low(((1 << (cell_shift + end).min(39)) >> 6).min(widest.into())));
    let lumped = ends.into_iter().filter(|&end| end <= lump).fold(0, u32::max);
    let mut least = Some(narrowest);
    ends.into_iter().filter_map(move |end| {
        let start = least.filter(|&least| least.max(lumped) <= end)?;
        least = end.checked_add(1);
        Some(start..=end)
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Level<const D: usize> {
    /// Where its entries start in the table, and how many they are.
    pub start: usize,
    pub len: usize,
    /// Where its buckets start. There are `1 << bits` of them.
    pub first_bucket: usize,
    pub bits: u32,
    /// Cells are `1 << shift` steps along each axis, and no entry is larger.
    pub shifts: [u32; D],
    /// How many buckets on one cell along each axis leads. Along x it is taken to be one.
    pub strides: [u32; D],
    /// The greatest size of an entry along each axis.
    pub size: [u32; D],
    /// Every layer that some entry is in.
    pub layers: u32,
    /// Every layer that some entry pairs with.
    pub masks: u32,
}

/// A block of cells, inclusive. Axis 0 runs along a row, and the others say which row.
pub type Cells<const D: usize> = Region<D>;

impl<const D: usize> Level<D> {
    pub const EMPTY: Self = Self {
        start: 0,
        len: 0,
        first_bucket: 0,
        bits: 0,
        shifts: [0; D],
        strides: [0; D],
        size: [0; D],
        layers: 0,
        masks: 0,
    };

    #[inline(always)]
    pub fn entries(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    #[inline(always)]
    pub fn buckets(&self) -> usize {
        1 << self.bits
    }

    #[inline(always)]
    pub fn cell(&self, point: [i32; D]) -> [i32; D] {
        zip(point, self.shifts, |at, shift| at >> shift)
    }

    /// Which of the level's buckets a cell is in. A row takes consecutive buckets.
    #[inline(always)]
    pub fn bucket(&self, cell: [i32; D]) -> usize {
        let leads = cell
            .iter()
            .zip(&self.strides)
            .map(|(c, &stride)| c.cast_unsigned().wrapping_mul(stride));
        leads.skip(1).fold(cell[0].cast_unsigned(), u32::wrapping_add) as usize
            & (self.buckets() - 1)
    }

    #[inline(always)]
    pub fn region_of(&self, cell: [i32; D]) -> Region<D> {
        Region {
            min: array::from_fn(|d| cell[d] << self.shifts[d]),
            max: array::from_fn(|d| !(!cell[d] << self.shifts[d])),
        }
    }

    /// How many buckets on a cell's own row and each adjacent one are, in order. Going all the way
    /// round counts too, since a row wraps from the last bucket to the first.
    pub fn leads_to_adjacent_rows(&self) -> heapless::Vec<u32, 10> {
        // Counting in base 3 gives each axis but x an offset of -1, 0 or 1.
        let lead = |digits: i32| {
            self.bucket(array::from_fn(|d| [0, digits % 3 - 1, digits / 3 - 1][d % 3]))
        };
        let mut leads = heapless::Vec::new();
        for lead in (0..if D > 2 { 9 } else { 3 }).map(lead).chain([self.buckets()]) {
            if !leads.contains(&low(lead as u64)) {
                _ = leads.push(low(lead as u64));
            }
        }
        sort(&mut leads);
        leads
    }

    /// Whether all of `corners` is in one cell or adjacent ones, however narrow those are made.
    #[inline(always)]
    pub fn is_huddled(&self, corners: &Region<D>) -> bool {
        corners.size().iter().zip(&self.size).all(|(spread, size)| spread <= size)
    }

    /// For entries that are not worth dividing. The cells only tell a search how far apart they are.
    #[inline(always)]
    pub fn in_one_bucket(self, corners: &Region<D>) -> Self {
        let halvings = top_bit(self.len as u64) / low(D as u64);
        let shift = |size: u32, spread: u32| shift_for(size.max(spread >> halvings));
        Self { shifts: zip(self.size, corners.size(), shift), ..self }
    }

    /// With at least one bucket for each entry but fewer than two, and the narrowest cells at which
    /// all of `corners` has a bucket for each. That suits an even spread, however sparse.
    pub fn spread_over(mut self, corners: &Region<D>) -> Self {
        self.bits = u32::BITS - low(self.len as u64).saturating_sub(1).leading_zeros();
        self.shifts = self.size.map(shift_for);
        // Each round doubles the narrowest side of the cells.
        for _ in 0..32 * D {
            let counts = self.cells_across(corners);
            if counts.into_iter().fold(1, u64::saturating_mul) <= self.buckets() as u64 {
                let mut stride = 1_u32;
                for (lead, count) in self.strides.iter_mut().zip(counts) {
                    (*lead, stride) = (stride, stride.wrapping_mul(low(count)));
                }
                return self;
            }
            let divided = self.shifts.iter_mut().zip(counts).filter(|&(_, count)| count > 1);
            match divided.map(|(shift, _)| shift).min() {
                Some(shift @ ..31) => *shift += 1,
                _ => break,
            }
        }
        self.scatter_rows();
        self
    }

    /// Whether it is too many that `sharing` pairs of entries share a bucket.
    #[inline(always)]
    pub fn is_crowded(&self, sharing: u64) -> bool {
        self.bits > 0 && sharing > 3 * self.len as u64
    }

    /// If it is crowded, narrows the cells as far as the entries allow, or lays their rows out
    /// another way. Returns whether it did.
    pub fn refine(&mut self, sharing: u64, cell_shift: u32) -> bool {
        if !self.is_crowded(sharing) {
            return false;
        }
        if self.strides == [0; D] {
            self.scatter_rows();
            return true;
        }
        // Try the user's cell size first. Below it, each halving should divide the sharing.
        let before = self.shifts;
        let is_wider = (0..D).any(|d| before[d] > cell_shift.max(shift_for(self.size[d])));
        let halvings = (top_bit(sharing) - top_bit(self.len as u64)) / low(D as u64);
        self.shifts = array::from_fn(|d| {
            let wanted = if is_wider {
                before[d].min(cell_shift)
            } else {
                before[d].saturating_sub(halvings.max(1))
            };
            wanted.max(shift_for(self.size[d]))
        });
        // Entries that are strung out along x are told apart by that alone. With all rows in the
        // same buckets, there is one run of neighbours to read instead of several.
        let across = u64::from(self.strides[1 % D]) << (before[0] - self.shifts[0]);
        if is_wider && across >= self.len as u64 / 4 {
            self.strides = [0; D];
        } else if self.shifts != before {
            self.scatter_rows();
        }
        self.shifts != before
    }

    /// With more cells than buckets, rows start at multiples of the golden ratio, and of √2 for a
    /// third axis. That spreads any number of them evenly, whatever the scene's shape.
    fn scatter_rows(&mut self) {
        let share = |d| if d == 1 { 0x9e37_79b9_u32 } else { 0x6a09_e667 };
        self.strides = array::from_fn(|d| (share(d) >> 1) >> (31 - self.bits) | 1);
    }

    fn cells_across(&self, corners: &Region<D>) -> [u64; D] {
        let cells = Cells { min: self.cell(corners.min), max: self.cell(corners.max) };
        cells.size().map(|size| u64::from(size) + 1)
    }

    /// The cells of all entries that might meet `region`, given where their least corners are.
    #[inline(always)]
    pub fn cells_meeting(&self, region: &Region<D>, corners: &Region<D>) -> Option<Cells<D>> {
        let min =
            zip(zip(region.min, self.size, i32::saturating_sub_unsigned), corners.min, i32::max);
        let max = zip(region.max, corners.max, i32::min);
        min.iter()
            .zip(&max)
            .all(|(min, max)| min <= max)
            .then(|| Cells { min: self.cell(min), max: self.cell(max) })
    }

    /// About how many buckets' worth of work it is to read a block of this many cells less one
    /// along each axis. At [`Self::buckets`] or more, reading the whole level is quicker.
    #[inline(always)]
    pub fn cost(size: [u32; D]) -> u64 {
        const FINDING_A_ROW: u64 = 16;
        let row = u64::from(size[0]) + FINDING_A_ROW;
        (1..D).fold(row, |cost, d| cost.saturating_mul(u64::from(size[d]) + 1))
    }
}
