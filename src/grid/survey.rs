//! What is learnt of entries before they are filed.

use core::ops::RangeInclusive;

use super::entry::{Columns, Entry, Region, zip};
use super::level::Level;

/// Entries in the order that they arrived.
pub type Arrivals<'a, const D: usize> = Columns<&'a [i32], D>;

/// The sizes that a level takes, as the widest side of an entry in steps.
pub type Class = RangeInclusive<u32>;

/// The extremes of some entries.
#[derive(Clone, Copy)]
pub struct Survey<const D: usize> {
    /// A level that would hold them all, as yet without cells.
    pub level: Level<D>,
    /// Holds each one's least corner.
    pub corners: Region<D>,
    /// The least of their widest sides.
    pub narrowest: u32,
    /// The layers that all are in.
    pub shared_layers: u32,
    /// The layers that all pair with.
    pub shared_masks: u32,
    /// Zero if one is in no layer.
    pub fewest_layers: u32,
}

impl<const D: usize> Survey<D> {
    pub const EMPTY: Self = Self {
        level: Level::EMPTY,
        corners: Region::NOWHERE,
        narrowest: u32::MAX,
        fewest_layers: u32::MAX,
        shared_layers: u32::MAX,
        shared_masks: u32::MAX,
    };

    #[inline(always)]
    pub fn of(arrivals: &Arrivals<'_, D>) -> Self {
        let mut survey = Self::EMPTY;
        for i in 0..arrivals.id.len() {
            let Some(entry) = arrivals.entry(i) else { break };
            survey.add(&entry);
        }
        survey
    }

    #[inline(always)]
    pub fn add(&mut self, entry: &Entry<D>) {
        add(&mut self.level, entry, true);
        self.corners.min = zip(self.corners.min, entry.region.min, i32::min);
        self.corners.max = zip(self.corners.max, entry.region.min, i32::max);
        self.narrowest = self.narrowest.min(widest(entry.region.size()));
        self.shared_layers &= entry.layers;
        self.shared_masks &= entry.mask;
        self.fewest_layers = self.fewest_layers.min(entry.layers);
    }

    /// The range of their widest sides.
    #[inline(always)]
    pub fn widths(&self) -> Class {
        self.narrowest..=widest(self.level.size)
    }
}

/// A level for the arrivals that are in `class`, as yet without cells.
#[inline(always)]
pub fn level_of<const D: usize>(arrivals: &Arrivals<'_, D>, class: &Class) -> Level<D> {
    let (mut level, class) = (Level::EMPTY, class.clone());
    for i in 0..arrivals.id.len() {
        let Some(entry) = arrivals.entry(i) else { break };
        add(&mut level, &entry, is_in(&class, &entry));
    }
    level
}

/// It has no branch, so that a loop of it is vectorized.
#[inline(always)]
fn add<const D: usize>(level: &mut Level<D>, entry: &Entry<D>, is_member: bool) {
    let flag = u32::from(is_member).wrapping_neg();
    level.len += usize::from(is_member);
    level.size = zip(level.size, entry.region.size(), |most, side| most.max(flag.min(side)));
    level.layers |= flag & entry.layers;
    level.masks |= flag & entry.mask;
}

#[inline(always)]
pub fn is_in<const D: usize>(class: &Class, entry: &Entry<D>) -> bool {
    widest(entry.region.size()).wrapping_sub(*class.start()) <= class.end() - class.start()
}

#[inline(always)]
fn widest<const D: usize>(size: [u32; D]) -> u32 {
    size.into_iter().fold(0, u32::max)
}
