//! Choosing the levels of many entries, and their cells.

use heapless::Vec;

use super::build::index;
use super::level::{LEVELS, Level, classes, shift_for};
use super::survey::{Class, Survey, Widths};
use crate::math::round::product;

pub type Levels<const D: usize> = Vec<Level<D>, LEVELS>;

/// What the choice rests on, and what it fills in.
pub struct Layout<'a, const D: usize> {
    pub survey: &'a Survey<D>,
    pub widths: Widths<'a, D>,
    pub levels: &'a mut Levels<D>,
    /// Each arrival's bucket.
    pub keys: &'a mut [i32],
    /// How many entries each bucket has, and then a zero.
    pub counts: &'a mut [i32],
}

impl<const D: usize> Layout<'_, D> {
    /// Returns how many buckets there are in all.
    #[inline(always)]
    pub fn choose(mut self, cell_shift: u32) -> Option<usize> {
        let (narrowest, widest) = (*self.widths.all.start(), *self.widths.all.end());
        // A cell size outside the range of the entries would lump them all into an end class.
        let cell_shift = cell_shift.max(shift_for(narrowest)).min(shift_for(widest));
        let classes = |lump| classes(cell_shift, narrowest..=widest, lump);
        let first = classes(0).next()?;
        for lump in [if first == self.widths.all { 0 } else { self.lump(classes(0)) }, 0] {
            let is_trial = lump > 0 && classes(lump).next()? != first;
            let used = self.make_levels(classes(lump))?;
            if self.count(&used, cell_shift, is_trial)? {
                break;
            }
        }
        Some(self.buckets())
    }

    /// Up to what width entries may try to share a level: that of the cells of an even spread, or
    /// twice the least. Fewer levels need fewer passes between them.
    #[inline(always)]
    fn lump(&self, classes: impl Iterator<Item = Class>) -> u32 {
        let Survey { level, corners, .. } = self.survey;
        // A huddled level gets no cells, so no trial would show that one large entry had crowded
        // many thin ones together.
        if level.is_huddled(corners) && !self.survey.is_pile() {
            return 0;
        }
        let even = Level { size: [self.widths.all.start().saturating_mul(2); D], ..*level };
        let lump = 1 << even.spread_over(corners).shifts.into_iter().fold(0, u32::max);
        // A level is skipped by its layers, so none may gain a layer from another.
        let same = self.survey.constant_columns();
        for class in classes.filter(|class| !(same.layers && same.mask) && *class.end() <= lump) {
            let own = self.widths.level(&class, self.survey);
            if own.len > 0 && (own.layers, own.masks) != (level.layers, level.masks) {
                return 0;
            }
        }
        lump
    }

    /// Makes a level for each class that has members, and returns those classes.
    #[inline(always)]
    fn make_levels(&mut self, classes: impl Iterator<Item = Class>) -> Option<Vec<Class, LEVELS>> {
        let (corners, mut used, mut start) = (&self.survey.corners, Vec::new(), 0);
        self.levels.clear();
        for class in classes {
            let level = self.widths.level(&class, self.survey);
            let level = Level { start, first_bucket: self.buckets(), ..level };
            let level = match level.len {
                0 => continue,
                _ if level.is_huddled(corners) => level.in_one_bucket(corners),
                _ => level.spread_over(corners),
            };
            start += level.len;
            self.levels.push(level).ok()?;
            used.push(class).ok()?;
        }
        Some(used)
    }

    /// Fills in the keys and counts, for cells that are as narrow as they need be. It returns
    /// whether it did: a trial gives up if the first level is crowded.
    #[inline(always)]
    fn count(&mut self, classes: &[Class], cell_shift: u32, is_trial: bool) -> Option<bool> {
        // Each level has fewer than two buckets an entry, which leaves a word for the last's end.
        let buckets = self.buckets();
        let counts = self.counts.get_mut(..=buckets)?;
        let mut are_new = [true; LEVELS];
        // Most scenes need one round, or two. A level changes at most 34 times.
        for _ in 0..64 {
            for ((level, class), is_new) in self.levels.iter().zip(classes).zip(are_new) {
                if is_new {
                    self.widths.note_buckets(class, *level, self.keys)?;
                }
            }
            counts.fill(0);
            for &key in &*self.keys {
                *counts.get_mut(index(key))? += 1;
            }
            for (level, is_new) in self.levels.iter_mut().zip(&mut are_new).filter(|it| *it.1) {
                let counts = counts.get(level.first_bucket..)?.get(..level.buckets())?;
                let squares = counts.iter().map(|n| product(n.cast_unsigned(), n.cast_unsigned()));
                let sharing = (squares.sum::<u64>() - level.len as u64) / 2;
                if is_trial && level.start == 0 && level.is_crowded(sharing) {
                    return Some(false);
                }
                *is_new = level.refine(sharing, cell_shift);
            }
            if !are_new.iter().take(classes.len()).any(|&is_new| is_new) {
                return Some(true);
            }
        }
        None
    }

    #[inline(always)]
    fn buckets(&self) -> usize {
        self.levels.last().map_or(0, |last| last.first_bucket + last.buckets())
    }
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::super::lanes::{LANES, with_lanes};
    use crate::grid::Region;
    use crate::{Bounds, Entry, Fx, Grid, Slot, Vec2};

    const UNIT: i32 = 1 << 16;

    fn entry(min: [i32; 2], size: [i32; 2]) -> Entry {
        let min = Vec2::from_bits(min);
        Entry::new(0, Bounds::new(min, min + Vec2::from_bits(size)))
    }

    /// How many entries are read for a region, in the levels that have a layer of `mask`.
    fn reads(entries: impl Iterator<Item = Entry>, region: Region<2>, mask: u32) -> usize {
        let mut slots = vec![Slot::EMPTY; 30_000];
        let mut grid = Grid::new(Fx::ONE, &mut slots[..]);
        grid.set_moving(entries).unwrap();
        let (table, mut count) = (grid.moving.table(grid.storage).unwrap(), 0);
        for level in grid.moving.levels.iter().filter(|level| level.layers & mask != 0) {
            if let Some(cells) = level.cells_meeting(&region, &grid.moving.corners) {
                with_lanes!(lanes => table.read(lanes, level, &cells, |_, _, _| count += LANES));
            }
        }
        count
    }

    #[test]
    fn one_large_entry_does_not_crowd_many_thin_ones_together() {
        let slivers = (0..20_000).map(|i| entry([0, 6 * i], [UNIT, 1]));
        let all = slivers.chain([entry([0, 0], [2 * UNIT; 2])]);
        assert!(reads(all, Region::around([9, 6000], 3), u32::MAX) < 100);
    }

    #[test]
    fn a_few_large_entries_in_a_layer_of_their_own_are_read_alone() {
        let at = |i: i32| [i % 140 * 4 * UNIT, i / 140 * 4 * UNIT];
        let dust = (0..19_600).map(|i| entry(at(i), [UNIT / 8; 2]));
        let few = (0..8).map(|i| entry(at(2401 * i), [2 * UNIT; 2]).layers(2));
        assert!(reads(dust.chain(few), Region::WORLD, 2) < 100);
    }

    #[test]
    fn a_column_beside_long_rows_is_read_once() {
        let rows = (0..20_000).map(|i| [i / 2 * 2, i % 2 * 20]);
        let places = rows.chain((0..140).map(|i| [-4, 2 * i])).chain([[0, -30_000]]);
        let all = places.map(|at| entry(at.map(|units| units * UNIT), [UNIT; 2]));
        let column = Region { min: [-4 * UNIT, 0], max: [-4 * UNIT, 280 * UNIT] };
        assert!(reads(all, column, u32::MAX) < 3000);
    }
}
