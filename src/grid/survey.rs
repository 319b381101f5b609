//! What is learnt of entries before they are filed.
//!
//! Each pass reads a column or two and has no branch, so that compilers vectorize it.

use core::array;
use core::hint::select_unpredictable;
use core::ops::RangeInclusive;

use super::build::word;
use super::entry::{Columns, Region};
use super::level::Level;

/// Entries in the order that they arrived.
pub type Arrivals<'a, const D: usize> = Columns<&'a [i32], D>;

/// The sizes that a level takes, as the widest side of an entry in steps.
pub type Class = RangeInclusive<u32>;

/// The extremes of all the arrivals.
pub struct Survey<const D: usize> {
    /// A level that would hold them all, as yet without cells.
    pub level: Level<D>,
    /// Holds each one's least corner.
    pub corners: Region<D>,
    /// The least size of any along each axis.
    pub thinnest: [u32; D],
    /// The least `layers` of any, which is zero if one is in no layer.
    pub least_layers: u32,
    /// The layers that are in every mask.
    pub shared_masks: u32,
}

impl<const D: usize> Survey<D> {
    #[inline(always)]
    pub fn of(arrivals: &Arrivals<'_, D>) -> Self {
        let mut level = Level { len: arrivals.id.len(), ..Level::EMPTY };
        let (mut corners, mut least_layers, mut shared_masks) = (Region::NOWHERE, !0, !0);
        let mut thinnest = [0; D];
        for (d, thinnest) in thinnest.iter_mut().enumerate() {
            let (mut least, mut most, mut size, mut thin) = (i32::MAX, i32::MIN, 0, u32::MAX);
            for (&min, &max) in arrivals.min[d].iter().zip(arrivals.max[d]) {
                (least, most, size) = (least.min(min), most.max(min), side(min, max).max(size));
                thin = side(min, max).min(thin);
            }
            (corners.min[d], corners.max[d], level.size[d], *thinnest) = (least, most, size, thin);
        }
        for (layers, mask) in arrivals.layers.iter().zip(arrivals.mask) {
            let (layers, mask) = (layers.cast_unsigned(), mask.cast_unsigned());
            (level.layers, level.masks) = (level.layers | layers, level.masks | mask);
            (least_layers, shared_masks) = (layers.min(least_layers), shared_masks & mask);
        }
        Self { level, corners, thinnest, least_layers, shared_masks }
    }

    /// Whether the layers let all pair, and they are so close that a good share of them do.
    #[inline(always)]
    pub fn is_pile(&self) -> bool {
        let mut axes = self.corners.size().into_iter().zip(self.thinnest);
        self.least_layers != 0
            && self.level.layers & !self.shared_masks == 0
            && axes.all(|(spread, size)| spread / 2 <= size)
    }

    /// Which columns have one value all the way down, as far as is known.
    #[inline(always)]
    pub fn constant_columns(&self) -> Columns<bool, D> {
        Columns {
            layers: self.level.layers == self.least_layers,
            mask: self.level.masks == self.shared_masks,
            ..Columns::numbered(|_| false)
        }
    }
}

#[inline(always)]
fn side(min: i32, max: i32) -> u32 {
    max.wrapping_sub(min).cast_unsigned()
}

/// The arrivals, and the widest side of each.
pub struct Widths<'a, const D: usize> {
    arrivals: &'a Arrivals<'a, D>,
    each: &'a [i32],
    /// The range of the widths.
    pub all: Class,
}

impl<'a, const D: usize> Widths<'a, D> {
    #[inline(always)]
    pub fn new(arrivals: &'a Arrivals<'a, D>, widths: &'a mut [i32]) -> Option<Self> {
        let (columns, mut least, mut most) = (arrivals.window(0, widths.len())?, u32::MAX, 0);
        for (i, width) in widths.iter_mut().enumerate() {
            let widest = columns.entry(i)?.region.size().into_iter().fold(0, u32::max);
            (*width, least, most) = (widest.cast_signed(), least.min(widest), most.max(widest));
        }
        Some(Self { arrivals, each: widths, all: least..=most })
    }

    /// For each arrival, all ones if it is in `class` and otherwise zero.
    #[inline(always)]
    fn flags(&self, class: &Class) -> impl Iterator<Item = u32> + use<'a, D> {
        let (least, span) = (*class.start(), class.end() - class.start());
        let is_member = move |width: &i32| width.cast_unsigned().wrapping_sub(least) <= span;
        self.each.iter().map(move |width| u32::from(is_member(width)).wrapping_neg())
    }

    /// A level for the arrivals that are in `class`, as yet without cells.
    #[inline(always)]
    pub fn level(&self, class: &Class, survey: &Survey<D>) -> Level<D> {
        let (arrivals, mut level) = (self.arrivals, survey.level);
        if *class == self.all {
            return level;
        }
        level.len = self.flags(class).fold(0, u32::wrapping_sub) as usize;
        for d in 0..D {
            let sides = self.flags(class).zip(arrivals.min[d]).zip(arrivals.max[d]);
            level.size[d] = 0;
            for ((flag, &min), &max) in sides {
                level.size[d] = level.size[d].max(flag.min(side(min, max)));
            }
        }
        let is_constant = survey.constant_columns();
        if !(is_constant.layers && is_constant.mask) {
            (level.layers, level.masks) = (0, 0);
            for ((flag, layers), mask) in self.flags(class).zip(arrivals.layers).zip(arrivals.mask)
            {
                level.layers |= flag & layers.cast_unsigned();
                level.masks |= flag & mask.cast_unsigned();
            }
        }
        level
    }

    /// Sets the key of each arrival that is in `class` to its bucket in `level`.
    #[inline(always)]
    pub fn note_buckets(&self, class: &Class, level: Level<D>, keys: &mut [i32]) -> Option<()> {
        let arrivals = self.arrivals.window(0, keys.len())?;
        for (i, (key, flag)) in keys.iter_mut().zip(self.flags(class)).enumerate() {
            let corner = array::from_fn(|d| arrivals.min[d].get(i).copied().unwrap_or_default());
            let bucket = level.first_bucket + level.bucket(level.cell(corner));
            *key = select_unpredictable(flag != 0, word(bucket), *key);
        }
        Some(())
    }
}
