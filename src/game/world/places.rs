//! Searches and casts in an indexed world.
//!
//! The grid's search takes convex shapes. In a search by place, a compound is stood in for by the
//! part that decides. A cast must mind its seams, so there it is asked separately.

use core::cell::Cell;

use super::scratch::whichever;
use super::{Form, Table, WorldError, WorldView};
use crate::query::Plane;
use crate::space::Kernel;
use crate::{
    Aabb, Bounds, Compound, Convex, Either, Frac, Fx, Impact, Neighbor, Obstacle, Part, Scenery,
    Search, Shape, Slot, Sweep, Vec2, distance, overlaps, ray, sweep,
};

type Placed<T> = <<T as Table>::Part as Part>::Placed;

/// A shape, or one part of a compound.
type Piece<'a, T> = Either<&'a Shape, Placed<T>>;

/// For an id that is not in the world, which the grid never gives.
const NOTHING: &Shape = &Shape::Point(Vec2::ZERO);

impl<'a, G: AsRef<[Slot]>, T: Table, Keep: Fn(u32) -> bool + Copy> WorldView<'a, G, T, Keep> {
    /// The ids, in order, of the colliders that `shape` [`overlaps`].
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn overlapping<'b>(
        &self,
        shape: &impl Convex,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], WorldError> {
        let is_hit =
            |id| self.body(id).is_some_and(|body| whichever!(body, |it| overlaps(shape, it)));
        let search = self.scratch.grid.search(|_| Vec2::ZERO).mask(self.mask);
        let search = search.filter(|id| self.keeps(id) && is_hit(id));
        search.in_bounds(shape.bounds(), buffer).map_err(WorldError::buffer)
    }

    /// The ids, in order, of the colliders that have a point in `region`.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn in_region<'b>(
        &self,
        region: Bounds,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], WorldError> {
        let misses = |part: &Placed<T>| {
            !region.intersection(part.bounds()).is_some_and(|shared| Plane::reaches(part, shared))
        };
        self.by_least(misses).in_region(region, buffer).map_err(WorldError::buffer)
    }

    /// The ids, in order, of the colliders whose [`distance`] from `center` is at most `radius`.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn in_radius<'b>(
        &self,
        center: Vec2,
        radius: Fx,
        buffer: &'b mut [u32],
    ) -> Result<&'b [u32], WorldError> {
        let search = self.by_least(|part| distance(&center, part));
        search.in_radius(center, radius, buffer).map_err(WorldError::buffer)
    }

    /// The collider nearest to `point` whose [`distance`] is at most `range`; of several as near,
    /// the one with the least id.
    #[must_use]
    pub fn nearest(&self, point: Vec2, range: Fx) -> Option<Neighbor> {
        self.k_nearest(point, range, &mut [Neighbor::default()]).first().copied()
    }

    /// The [`nearest`](Self::nearest) colliders, as many as `buffer` is long, by distance and then id.
    #[inline]
    pub fn k_nearest<'b>(
        &self,
        point: Vec2,
        range: Fx,
        buffer: &'b mut [Neighbor],
    ) -> &'b [Neighbor] {
        self.by_least(|part| distance(&point, part)).k_nearest(point, range, buffer)
    }

    /// The first collider that a [`ray`] hits; of several at once, the one with the least id.
    #[must_use]
    pub fn ray(&self, from: Vec2, by: Vec2) -> Option<Impact> {
        self.first(self.shapes().ray(from, by), (from.bounds(), by), |whole| ray(from, by, whole))
    }

    /// Every collider that a [`ray`] hits, by time and then id.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn ray_all<'b>(
        &self,
        from: Vec2,
        by: Vec2,
        buffer: &'b mut [Impact],
    ) -> Result<&'b [Impact], WorldError> {
        let count = self.shapes().ray_all(from, by, buffer).map_or_else(|e| e.needed(), <[_]>::len);
        self.all(buffer, count, (from.bounds(), by), |whole| ray(from, by, whole))
    }

    /// The first collider that a [`sweep`] of `shape` hits; of several at once, the one with the
    /// least id.
    #[must_use]
    pub fn sweep(&self, shape: &impl Convex, by: Vec2) -> Option<Impact> {
        let of_shapes = self.shapes().sweep(shape, by);
        self.first(of_shapes, (shape.bounds(), by), |whole| sweep(shape, by, whole))
    }

    /// Every collider that a [`sweep`] of `shape` hits, by time and then id.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn sweep_all<'b>(
        &self,
        shape: &impl Convex,
        by: Vec2,
        buffer: &'b mut [Impact],
    ) -> Result<&'b [Impact], WorldError> {
        let of_shapes = self.shapes().sweep_all(shape, by, buffer);
        let count = of_shapes.map_or_else(|full| full.needed(), <[_]>::len);
        self.all(buffer, count, (shape.bounds(), by), |whole| sweep(shape, by, whole))
    }

    /// A search in which each compound is the part of it that has the least `rank`.
    #[inline]
    fn by_least<R: Ord>(
        &self,
        rank: impl Fn(&Placed<T>) -> R,
    ) -> Search<'a, Vec2, impl Fn(u32) -> Piece<'a, T>, impl Fn(u32) -> bool> {
        let piece = move |id| match self.body(id) {
            Some(Either::First(shape)) => Either::First(shape),
            Some(Either::Second(whole)) => {
                whole.parts().min_by_key(&rank).map_or(Either::First(NOTHING), Either::Second)
            }
            None => Either::First(NOTHING),
        };
        self.scratch.grid.search(piece).mask(self.mask).filter(|id| self.keeps(id))
    }

    /// A search of all but the compounds.
    #[inline]
    fn shapes(&self) -> Search<'a, Vec2, impl Fn(u32) -> &'a Shape, impl Fn(u32) -> bool> {
        let shape = |id| match self.get(id).map(|collider| &collider.form) {
            Some(Form::Shape(shape)) => shape,
            _ => NOTHING,
        };
        let has_compounds = !self.scratch.table.compounds().is_empty();
        let is_compound = |id| matches!(self.body(id), Some(Either::Second(_)));
        let is_shape = move |id| self.keeps(id) && !(has_compounds && is_compound(id));
        self.scratch.grid.search(shape).mask(self.mask).filter(is_shape)
    }

    #[inline]
    fn first(
        &self,
        mut first: Option<Impact>,
        path: (Bounds, Vec2),
        cast: impl Fn(&Compound<'_, T::Part>) -> Sweep,
    ) -> Option<Impact> {
        self.compounds(path, cast, |impact| {
            first = first.filter(|first| order(first) < order(&impact)).or(Some(impact));
        });
        first
    }

    /// Adds the compounds' impacts to `count` others, which start `buffer` if they fit.
    #[inline]
    fn all<'b>(
        &self,
        buffer: &'b mut [Impact],
        mut count: usize,
        path: (Bounds, Vec2),
        cast: impl Fn(&Compound<'_, T::Part>) -> Sweep,
    ) -> Result<&'b [Impact], WorldError> {
        self.compounds(path, cast, |mut impact| {
            count = count.saturating_add(1);
            if let Some((last, sorted)) = buffer.get_mut(..count).and_then(<[_]>::split_last_mut) {
                for held in sorted {
                    if order(&impact) < order(held) {
                        core::mem::swap(held, &mut impact);
                    }
                }
                *last = impact;
            }
        });
        buffer.get(..count).ok_or(WorldError::BufferFull { needed: count })
    }

    #[inline]
    fn compounds(
        &self,
        (bounds, by): (Bounds, Vec2),
        cast: impl Fn(&Compound<'_, T::Part>) -> Sweep,
        mut found: impl FnMut(Impact),
    ) {
        if self.scratch.table.compounds().is_empty() {
            return;
        }
        self.each(bounds, by, &mut |id| {
            let Some(Either::Second(whole)) = self.body(id) else { return };
            let outcome = cast(&whole);
            if let Some(hit) = outcome.hit() {
                found(Impact {
                    id,
                    hit,
                    was_overlapping: matches!(outcome, Sweep::Overlapping(_)),
                });
            }
        });
    }

    /// Calls `visit` once with each id shown whose entry `bounds` meets as it moves by `by`.
    ///
    /// A search offers its filter each of those, and one that keeps none needs no buffer.
    pub(super) fn each(&self, bounds: Bounds, by: Vec2, visit: &mut dyn FnMut(u32)) {
        let lent = Cell::new(Some(visit));
        let search = self.scratch.grid.search(|_| Vec2::ZERO).mask(self.mask).filter(|id| {
            if self.keeps(id)
                && let Some(visit) = lent.take()
            {
                visit(id);
                lent.set(Some(visit));
            }
            false
        });
        match (by != Vec2::ZERO).then(|| Aabb::new(bounds.min(), bounds.max())) {
            Some(Ok(aabb)) => _ = search.sweep(&aabb, by),
            _ => _ = search.in_bounds(bounds.swept(by), &mut []),
        }
    }
}

#[inline]
fn order(impact: &Impact) -> (Frac, u32) {
    (impact.hit.time, impact.id)
}

impl<G: AsRef<[Slot]>, T: Table, Keep: Fn(u32) -> bool + Copy> Scenery
    for WorldView<'_, G, T, Keep>
{
    type Id = u32;
    type Shape<'a>
        = Either<&'a Shape, <T::Part as Part>::Placed>
    where
        Self: 'a;

    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        mut visit: impl FnMut(Obstacle<Self::Shape<'a>>) -> Frac,
    ) {
        self.each(bounds, by, &mut |id| {
            let Some(collider) = self.get(id).filter(|collider| !collider.is_sensor) else {
                return;
            };
            let (motion, is_one_way) = (collider.motion(), collider.is_one_way);
            let mut show = |shape| _ = visit(Obstacle { id, shape, motion, is_one_way });
            match self.body(id) {
                Some(Either::First(shape)) => show(Either::First(shape)),
                Some(Either::Second(whole)) => whole.parts().map(Either::Second).for_each(show),
                None => {}
            }
        });
    }
}
