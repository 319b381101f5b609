//! Finding shapes by place. The grid proposes by bounds, and the shapes themselves decide.

use core::fmt;
use core::marker::PhantomData;

use super::area::Area;
use super::build::Part;
use super::entry::{Region, Slot};
use super::results::{Full, Least, List, Neighbor};
use super::scope::Scope;
use super::shortlist::Bar;
use super::sort::sort;
use crate::math::Fx;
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
    pub(super) scope: Scope<'a, D>,
    pub(super) shapes: Shapes,
    pub(super) keep: Keep,
}

impl<'a, V, Shapes, Keep: Fn(u32) -> bool, const D: usize> Search<'a, V, Shapes, Keep, D> {
    #[inline]
    pub(super) fn new(
        slots: &'a [Slot<D>],
        parts: [&'a Part<D>; 2],
        shapes: Shapes,
        keep: Keep,
    ) -> Self {
        Self { vector: PhantomData, scope: Scope { slots, parts, mask: u32::MAX }, shapes, keep }
    }

    /// Finds only entries that are in one of these layers.
    #[inline]
    pub fn mask(self, mask: u32) -> Self {
        Self { scope: Scope { mask, ..self.scope }, ..self }
    }

    /// Finds only ids for which `keep` is true, as well as any earlier filter.
    /// It is asked in no stated order.
    #[inline]
    pub fn filter<F: Fn(u32) -> bool>(
        self,
        keep: F,
    ) -> Search<'a, V, Shapes, impl Fn(u32) -> bool + use<V, Shapes, Keep, D, F>, D> {
        let Self { vector, scope, shapes, keep: earlier } = self;
        Search { vector, scope, shapes, keep: move |id| earlier(id) && keep(id) }
    }

    /// Leaves out one id, such as that of the shooter.
    #[inline]
    pub fn ignoring(
        self,
        ignored: u32,
    ) -> Search<'a, V, Shapes, impl Fn(u32) -> bool + use<V, Shapes, Keep, D>, D> {
        self.filter(move |id| id != ignored)
    }

    /// The ids, in order, of the entries that are surely in `area`, or meet it and pass `test`.
    #[inline]
    fn gather<'b>(
        &self,
        area: &Area<D>,
        test: impl Fn(u32) -> bool,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let mut list = List::new(buffer);
        self.scope.within(area, &mut |sure, doubtful| {
            list.extend(sure.iter().map(|&id| (id, (self.keep)(id))));
            list.extend(doubtful.iter().map(
                #[inline(always)]
                |&id| (id, (self.keep)(id) && test(id)),
            ));
        });
        list.sorted(|ids| {
            #[cfg(feature = "std")]
            if super::network::sort(ids) {
                return;
            }
            sort(ids);
        })
    }
}

impl<V, Shapes, Keep, const D: usize> Search<'_, V, Shapes, Keep, D>
where
    V: Vector<Bits = [i32; D]>,
    Keep: Fn(u32) -> bool,
{
    /// Calls `visit` with the id of each entry whose bounds meet `region`, in no stated order.
    #[inline]
    pub(crate) fn each_in(&self, region: Bounds<V>, mut visit: impl FnMut(u32)) {
        let area = Area { bounds: Region::of(region), solid: Region::NOWHERE, ball: None };
        self.scope.within(&area, &mut |_, ids| {
            ids.iter().copied().filter(|&id| (self.keep)(id)).for_each(&mut visit);
        });
    }

    /// As [`overlapping`](Self::overlapping), where `is_hit` says whether `shape` overlaps an id's.
    #[inline]
    pub(crate) fn overlapping_by<'b>(
        &self,
        shape: &impl Convex<V>,
        is_hit: impl Fn(u32) -> bool,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], Full> {
        let bounds = Region::of(shape.bounds());
        let ball = V::Kernel::as_round(shape.view());
        let ball = ball.map(|(center, radius)| (center.to_bits(), radius.to_bits()));
        let solid = if ball.is_some() { bounds } else { Region::NOWHERE };
        self.gather(&Area { bounds, solid, ball }, is_hit, buffer)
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
        self.overlapping_by(shape, |id| overlaps(shape, &(self.shapes)(id)), buffer)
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
        let test = |id| {
            let shape = (self.shapes)(id);
            if let Some((center, radius)) = V::Kernel::as_round(shape.view()) {
                return region.is_near(center.to_bits(), radius.to_bits());
            }
            let meets = |shared| V::Kernel::reaches(&shape, shared);
            bounds.intersection(shape.bounds()).is_some_and(meets)
        };
        self.gather(&Area { bounds: region, solid: region, ball: None }, test, buffer)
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
        let test = |id| {
            let shape = (self.shapes)(id);
            if let Some((other, its_radius)) = V::Kernel::as_round(shape.view())
                && radius <= MAX_REACH
            {
                return V::Kernel::is_within(center, other, radius + its_radius);
            }
            distance(&center, &shape) <= radius
        };
        self.gather(&Area { bounds: region, solid: region, ball: Some((at, reach)) }, test, buffer)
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
        if range < Fx::ZERO || buffer.is_empty() {
            return &[];
        }
        let mut least = Least::new(buffer);
        self.scope.around(point.to_bits(), range.to_bits(), least.room(), &mut |id, bar| {
            if (self.keep)(id)
                && let distance = distance(&point, &(self.shapes)(id))
                && distance <= range
            {
                least.offer(Neighbor { distance, id });
            }
            least.bar().map_or(bar, |last| Bar::to_beat(last.distance.to_bits(), last.id))
        });
        least.sorted()
    }
}

impl<V, Shapes, Keep, const D: usize> fmt::Debug for Search<'_, V, Shapes, Keep, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("mask", &self.scope.mask).finish_non_exhaustive()
    }
}
