//! Finding shapes by place. The grid proposes by bounds, and the shapes themselves decide.

use core::fmt;
use core::marker::PhantomData;

use super::build::{Part, index};
use super::entry::{Columns, Entry, Region, Slot};
use super::level::Level;
use super::results::{Full, Least, List, Neighbor};
use super::sort::sort;
use crate::math::Fx;
use crate::math::round::{low, top_bit};
use crate::query::{distance, overlaps};
use crate::shape::{Bounds, Convex, MAX_REACH};
use crate::space::{Kernel, Vector};

/// Queries by place on a [`Grid`](crate::Grid), exact for the shapes and not just their bounds.
/// A shape that only touches a region or a radius counts.
///
/// ```
/// use fixcollide::{Circle, Entry, Grid, Slot, fx, vec2};
///
/// const RED: u32 = 1;
/// const BLUE: u32 = 2;
/// let at = |center| Circle::new(center, fx!(0.5)).unwrap();
/// let units = [(RED, at(vec2!(0, 0))), (BLUE, at(vec2!(3, 0))), (BLUE, at(vec2!(0, 5)))];
/// let hidden = [false, true, false];
///
/// let mut grid = Grid::new(fx!(1), [Slot::EMPTY; 3]);
/// let entry = |(id, (team, shape)): (u32, &(u32, Circle))| Entry::new(id, shape.bounds()).layers(*team);
/// grid.set_moving((0..).zip(&units).map(entry))?;
///
/// let enemies = grid.search(|id| &units[id as usize].1).mask(BLUE);
/// assert_eq!(enemies.in_radius(vec2!(0, 0), fx!(4.5), &mut [0; 8])?, [1, 2]);
///
/// let target = enemies.filter(|id| !hidden[id as usize]).nearest(vec2!(0, 0), fx!(8)).unwrap();
/// assert_eq!((target.id, target.distance), (2, fx!(4.5)));
/// # Ok::<(), fixcollide::Full>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Search<'a, V, Shapes, Keep, const D: usize = 2> {
    vector: PhantomData<V>,
    pub(super) slots: &'a [Slot<D>],
    /// Moving, and then static.
    pub(super) parts: [&'a Part<D>; 2],
    pub(super) shapes: Shapes,
    pub(super) keep: Keep,
    pub(super) mask: u32,
}

impl<'a, V, Shapes, Keep: Fn(u32) -> bool, const D: usize> Search<'a, V, Shapes, Keep, D> {
    #[inline]
    pub(super) fn new(
        slots: &'a [Slot<D>],
        parts: [&'a Part<D>; 2],
        shapes: Shapes,
        keep: Keep,
    ) -> Self {
        Self { vector: PhantomData, slots, parts, shapes, keep, mask: u32::MAX }
    }

    /// Finds only entries that are in one of these layers.
    #[inline]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Finds only ids for which `keep` is true, as well as any earlier filter.
    /// It is asked in no stated order.
    #[inline]
    pub fn filter<F: Fn(u32) -> bool>(
        self,
        keep: F,
    ) -> Search<'a, V, Shapes, impl Fn(u32) -> bool + use<V, Shapes, Keep, D, F>, D> {
        let Self { vector, slots, parts, shapes, keep: earlier, mask } = self;
        Search { vector, slots, parts, shapes, keep: move |id| earlier(id) && keep(id), mask }
    }

    /// Leaves out one id, such as that of the shooter.
    #[inline]
    pub fn ignoring(
        self,
        ignored: u32,
    ) -> Search<'a, V, Shapes, impl Fn(u32) -> bool + use<V, Shapes, Keep, D>, D> {
        self.filter(move |id| id != ignored)
    }

    /// Calls `found` with batches of the entries in the right layers whose bounds meet `region`.
    #[inline]
    fn each(&self, region: Region<D>, mut found: impl FnMut(Batch<'_, D>)) {
        for part in self.parts.into_iter().filter(|part| part.layers & self.mask != 0) {
            self.each_in(part, &part.levels, region, &mut found);
        }
    }

    #[inline]
    pub(super) fn each_in(
        &self,
        part: &Part<D>,
        levels: &[Level<D>],
        region: Region<D>,
        found: &mut impl FnMut(Batch<'_, D>),
    ) {
        let probe = Entry { region, mask: self.mask, layers: 0, id: 0 };
        part.find_all(self.slots, levels, &probe, &mut |indices, _| {
            if let Some(table) = part.table(self.slots) {
                found(Batch { columns: table.columns, indices: indices.iter() });
            }
        });
    }

    /// The ids, in order, of the entries that meet `region` and pass `test`.
    #[inline]
    fn gather<'b>(
        &self,
        region: Region<D>,
        test: impl Fn(&Entry<D>) -> bool,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let mut list = List::new(buffer);
        self.each(region, |batch| {
            list.extend(batch.map(
                #[inline(always)]
                |entry| (entry.id, (self.keep)(entry.id) && test(&entry)),
            ));
        });
        list.sorted(|ids, _| sort(ids))
    }

    /// Looks in wider and wider squares, until nothing outside one could be among the nearest.
    #[inline]
    fn gather_nearest<'b>(
        &self,
        point: [i32; D],
        range: Fx,
        measure: impl Fn(u32) -> Fx,
        buffer: &'b mut [Neighbor],
    ) -> &'b [Neighbor] {
        if range < Fx::ZERO || buffer.is_empty() {
            return &[];
        }
        let mut least = Least::new(buffer);
        let (mut limit, mut greatest_id) = (range.to_bits(), u32::MAX);
        // From outside the scene, only the part of a square that is past its edge need grow.
        let outside =
            self.parts.into_iter().filter_map(|part| part.gap_to(point)).fold(i32::MAX, i32::min);
        let mut depth = self.first_reach(least.room());
        let mut searched: Option<Region<D>> = None;
        for _ in 0..u32::BITS {
            let reach = if depth <= (limit - outside) / 4 { outside + depth } else { limit };
            let region = Region::around(point, reach);
            self.each(region, |batch| {
                for Entry { region: bounds, id, .. } in batch {
                    let is_worth_it = bounds.is_near(point, limit)
                        & (id <= greatest_id)
                        & !searched.is_some_and(|searched| searched.meets(&bounds));
                    if is_worth_it
                        && (self.keep)(id)
                        && let distance = measure(id)
                        && distance <= range
                    {
                        least.offer(Neighbor { distance, id });
                        let bar = least.bar().copied();
                        limit = bar.map_or(range, |bar| bar.distance).to_bits();
                        // Among shapes that all hold the point, only a lesser id can win.
                        greatest_id = bar.filter(|_| limit == 0).map_or(u32::MAX, |bar| bar.id);
                    }
                }
            });
            if limit <= reach {
                break;
            }
            (searched, depth) = (Some(region), depth.saturating_mul(2));
        }
        least.sorted()
    }

    /// A reach that is likely to take in `count` entries: cells hold about one each.
    #[inline]
    fn first_reach(&self, count: usize) -> i32 {
        let levels = self.parts.into_iter().flat_map(|part| &part.levels);
        let fullest =
            levels.filter(|level| level.layers & self.mask != 0).max_by_key(|level| level.len);
        let shift = fullest.map_or(0, |level| level.shifts.into_iter().fold(0, u32::max));
        1 << (shift + top_bit(count as u64) / low(D as u64)).min(30)
    }
}

impl<V, T, Shapes, Keep, const D: usize> Search<'_, V, Shapes, Keep, D>
where
    V: Vector<Bits = [i32; D]>,
    T: Convex<V>,
    Shapes: Fn(u32) -> T,
    Keep: Fn(u32) -> bool,
{
    /// The ids, in order, of the shapes that `shape` [`overlaps`]. Touching is not overlapping.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn overlapping<'b>(
        &self,
        shape: &impl Convex<V>,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let test = |entry: &Entry<D>| overlaps(shape, &(self.shapes)(entry.id));
        self.gather(Region::of(shape.bounds()), test, buffer)
    }

    /// The ids, in order, of the entries whose bounds meet `region`, whatever their shapes.
    pub(crate) fn in_bounds<'b>(
        &self,
        region: Bounds<V>,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        self.gather(Region::of(region), |_| true, buffer)
    }

    /// The ids, in order, of the shapes that have a point in `region`.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn in_region<'b>(
        &self,
        region: Bounds<V>,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let (bounds, region) = (region, Region::of(region));
        let test = |entry: &Entry<D>| {
            let shape = (self.shapes)(entry.id);
            if let Some((center, radius)) = V::Kernel::as_round(shape.view()) {
                return region.is_near(center.to_bits(), radius.to_bits());
            }
            let meets = |shared| V::Kernel::reaches(&shape, shared);
            region.surrounds(&entry.region)
                || bounds.intersection(shape.bounds()).is_some_and(meets)
        };
        self.gather(region, test, buffer)
    }

    /// The ids, in order, of the shapes whose [`distance`] from `center` is at most `radius`.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn in_radius<'b>(
        &self,
        center: V,
        radius: Fx,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let (at, reach) = (center.to_bits(), radius.to_bits());
        if reach < 0 {
            return Ok(&[]);
        }
        let region = Region::around(at, reach);
        let test = |Entry { region: bounds, id, .. }: &Entry<D>| {
            let shape = (self.shapes)(*id);
            if let Some((other, its_radius)) = V::Kernel::as_round(shape.view())
                && radius <= MAX_REACH
            {
                return V::Kernel::is_within(center, other, radius + its_radius);
            }
            let surely = region.surrounds(bounds) && bounds.is_all_near(at, reach);
            surely || (bounds.is_near(at, reach) && distance(&center, &shape) <= radius)
        };
        self.gather(region, test, buffer)
    }

    /// The shape nearest to `point` whose [`distance`] is at most `range`; of several as near, the
    /// one with the least id. A range of [`Fx::MAX`] takes in the whole world.
    #[must_use]
    pub fn nearest(&self, point: V, range: Fx) -> Option<Neighbor> {
        self.k_nearest(point, range, &mut [Neighbor::default()]).first().copied()
    }

    /// The [`nearest`](Self::nearest) shapes, as many as `buffer` is long, by distance and then id.
    #[inline]
    pub fn k_nearest<'b>(&self, point: V, range: Fx, buffer: &'b mut [Neighbor]) -> &'b [Neighbor] {
        let measure = |id| distance(&point, &(self.shapes)(id));
        self.gather_nearest(point.to_bits(), range, measure, buffer)
    }
}

/// Some of a table's entries.
pub(super) struct Batch<'a, const D: usize> {
    columns: Columns<&'a [i32], D>,
    indices: core::slice::Iter<'a, i32>,
}

impl<const D: usize> Iterator for Batch<'_, D> {
    type Item = Entry<D>;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry<D>> {
        self.columns.entry(index(*self.indices.next()?))
    }
}

impl<V, Shapes, Keep, const D: usize> fmt::Debug for Search<'_, V, Shapes, Keep, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("mask", &self.mask).finish_non_exhaustive()
    }
}
