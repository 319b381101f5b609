//! Finding shapes by place. The grid proposes by bounds, and the shapes themselves decide.

use core::fmt;

use super::entry::{Entry, Region};
use super::results::{Full, Least, List, Neighbor};
use super::table::{Probe, Table};
use crate::math::{Fx, Vec2};
use crate::query::distance;
use crate::shape::{Aabb, Bounds, Convex};

/// Queries by place on a [`Grid`](crate::Grid), exact for the shapes and not just their bounds.
/// A shape that only touches the place counts.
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
pub struct Search<'a, Shapes, Keep, const D: usize = 2> {
    tables: [Table<'a, D>; 2],
    cell_shift: u32,
    shapes: Shapes,
    keep: Keep,
    mask: u32,
}

impl<'a, Shapes, Keep: Fn(u32) -> bool, const D: usize> Search<'a, Shapes, Keep, D> {
    #[inline]
    pub(super) fn new(
        tables: [Table<'a, D>; 2],
        cell_shift: u32,
        shapes: Shapes,
        keep: Keep,
    ) -> Self {
        Self { tables, cell_shift, shapes, keep, mask: u32::MAX }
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
    ) -> Search<'a, Shapes, impl Fn(u32) -> bool + use<Shapes, Keep, D, F>, D> {
        let Self { tables, cell_shift, shapes, keep: earlier, mask } = self;
        Search { tables, cell_shift, shapes, keep: move |id| earlier(id) && keep(id), mask }
    }

    /// Calls `found` with each entry in the right layers whose bounds meet `region`.
    #[inline]
    fn each(&self, region: Region<D>, mut found: impl FnMut(Entry<D>)) {
        let probe = Probe { region, layers: self.mask };
        for table in &self.tables {
            for level in table.levels.iter().filter(|level| level.layers & self.mask != 0) {
                table.find(level, &probe, &mut |i| found(table.entry(i)));
            }
        }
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
        self.each(region, |entry| {
            if (self.keep)(entry.id) && test(&entry) {
                list.push(entry.id);
            }
        });
        list.sorted(|&id| id)
    }

    #[inline]
    fn gather_in_radius<'b>(
        &self,
        center: [i32; D],
        radius: Fx,
        measure: impl Fn(u32) -> Fx,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let reach = radius.to_bits();
        if reach < 0 {
            return Ok(&[]);
        }
        let region = Region::around(center, reach);
        let test = |Entry { region: bounds, id, .. }: &Entry<D>| {
            let surely = region.surrounds(bounds) && bounds.is_all_near(center, reach);
            surely || (bounds.is_near(center, reach) && measure(*id) <= radius)
        };
        self.gather(region, test, buffer)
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
        let mut limit = range.to_bits();
        let mut reach = 2 << self.cell_shift.min(29);
        let mut searched: Option<Region<D>> = None;
        for _ in 0..u32::BITS {
            reach = if reach < limit / 2 { reach } else { limit };
            let region = Region::around(point, reach);
            self.each(region, |Entry { region: bounds, id, .. }| {
                let is_new = !searched.is_some_and(|searched| searched.meets(&bounds));
                if is_new && bounds.is_near(point, limit) && (self.keep)(id) {
                    let distance = measure(id);
                    if distance <= range {
                        least.offer(Neighbor { distance, id });
                        limit = least.bar().map_or(range, |bar| bar.distance).to_bits();
                    }
                }
            });
            if limit <= reach {
                break;
            }
            (searched, reach) = (Some(region), reach.saturating_mul(3));
        }
        least.sorted()
    }
}

impl<T: Convex, Shapes: Fn(u32) -> T, Keep: Fn(u32) -> bool> Search<'_, Shapes, Keep> {
    /// The ids, in order, of the shapes that have a point in `region`.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn in_region<'b>(&self, region: Bounds, buffer: &'b mut [u32]) -> Result<&'b [u32], Full> {
        let meets = |shape: T| {
            let shared = region.intersection(shape.bounds());
            shared.is_some_and(|shared| distance(&Aabb::clipped(shared), &shape) == Fx::ZERO)
        };
        let region = Region::of(region);
        let test =
            |entry: &Entry| region.surrounds(&entry.region) || meets((self.shapes)(entry.id));
        self.gather(region, test, buffer)
    }

    /// The ids, in order, of the shapes whose [`distance`] from `center` is at most `radius`.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn in_radius<'b>(
        &self,
        center: Vec2,
        radius: Fx,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        self.gather_in_radius(center.to_bits(), radius, self.distance_from(center), buffer)
    }

    /// The shape nearest to `point` whose [`distance`] is at most `range`; of several as near, the
    /// one with the least id. A range of [`Fx::MAX`] takes in the whole world.
    #[must_use]
    pub fn nearest(&self, point: Vec2, range: Fx) -> Option<Neighbor> {
        self.k_nearest(point, range, &mut [Neighbor::default()]).first().copied()
    }

    /// The [`nearest`](Self::nearest) shapes, as many as `buffer` is long, by distance and then id.
    #[inline]
    pub fn k_nearest<'b>(
        &self,
        point: Vec2,
        range: Fx,
        buffer: &'b mut [Neighbor],
    ) -> &'b [Neighbor] {
        self.gather_nearest(point.to_bits(), range, self.distance_from(point), buffer)
    }

    #[inline]
    fn distance_from(&self, point: Vec2) -> impl Fn(u32) -> Fx {
        move |id| distance(&point, &(self.shapes)(id))
    }
}

impl<Shapes, Keep, const D: usize> fmt::Debug for Search<'_, Shapes, Keep, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("mask", &self.mask).finish_non_exhaustive()
    }
}
