//! Searches and casts in an indexed world.
//!
//! The grid's search takes convex shapes. In a search by place, a compound is stood in for by the
//! part that decides. A cast must mind its seams, so there it is asked as a whole.

use super::scratch::whichever;
use super::{Table, WorldError, WorldView};
use crate::query::Plane;
use crate::space::Kernel;
use crate::{
    Bounds, Circle, Convex, Either, Frac, Fx, IS_BARE_METAL, Impact, Neighbor, Obstacle, Part,
    Scenery, Search, Shape, Slot, Sweep, Vec2, distance, overlaps, ray, sweep,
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
        self.entries().overlapping_by(shape, is_hit, buffer).map_err(WorldError::buffer)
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
        self.entries().first((from.bounds(), by), |id| self.ray_at(id, from, by))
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
        let cast = |id| self.ray_at(id, from, by);
        self.entries().all((from.bounds(), by), cast, buffer).map_err(WorldError::buffer)
    }

    /// The first collider that a [`sweep`] of `shape` hits; of several at once, the one with the
    /// least id.
    #[must_use]
    pub fn sweep(&self, shape: &impl Convex, by: Vec2) -> Option<Impact> {
        self.entries().first((shape.bounds(), by), |id| self.sweep_at(id, shape, by))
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
        let cast = |id| self.sweep_at(id, shape, by);
        self.entries().all((shape.bounds(), by), cast, buffer).map_err(WorldError::buffer)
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

    /// A search that knows only the entries' bounds.
    #[inline]
    fn entries(&self) -> Search<'a, Vec2, impl Fn(u32) -> Vec2, impl Fn(u32) -> bool> {
        self.scratch.grid.search(|_| Vec2::ZERO).mask(self.mask).filter(|id| self.keeps(id))
    }

    #[inline]
    fn ray_at(&self, id: u32, from: Vec2, by: Vec2) -> Sweep {
        match self.body(id) {
            Some(body) if let Some(circle) = as_circle(&body) => ray(from, by, circle),
            Some(body) => whichever!(body, |it| ray(from, by, it)),
            None => Sweep::Clear,
        }
    }

    #[inline]
    fn sweep_at(&self, id: u32, shape: &impl Convex, by: Vec2) -> Sweep {
        match self.body(id) {
            Some(body) if let Some(circle) = as_circle(&body) => sweep(shape, by, circle),
            Some(body) => whichever!(body, |it| sweep(shape, by, it)),
            None => Sweep::Clear,
        }
    }

    /// Calls `visit` once with each id shown whose entry `bounds` meets as it moves by `by`, and
    /// perhaps with others that are near its path.
    pub(super) fn each(&self, bounds: Bounds, by: Vec2, visit: &mut dyn FnMut(u32)) {
        self.each_until(bounds, by, &mut |id| {
            visit(id);
            Frac::ONE
        });
    }

    /// As [`each`](Self::each), where `visit` returns the share of the move that is of interest.
    fn each_until(&self, bounds: Bounds, by: Vec2, visit: &mut dyn FnMut(u32) -> Frac) {
        if by == Vec2::ZERO {
            self.entries().each_in(bounds.swept(by), |id| _ = visit(id));
        } else {
            self.entries().each_along((bounds, by), visit);
        }
    }
}

/// Most of a crowd are circles, and a query is quicker where it is compiled for them alone. That
/// is not worth its flash on a microcontroller.
#[inline]
fn as_circle<'a, Whole>(body: &Either<&'a Shape, Whole>) -> Option<&'a Circle> {
    match body {
        Either::First(Shape::Circle(circle)) if !IS_BARE_METAL => Some(circle),
        _ => None,
    }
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
        self.each_until(bounds, by, &mut |id| {
            let Some(collider) = self.get(id).filter(|collider| !collider.is_sensor) else {
                return Frac::ONE;
            };
            let (motion, is_one_way) = (collider.motion(), collider.is_one_way);
            let mut show = |shape| visit(Obstacle { id, shape, motion, is_one_way });
            match self.body(id) {
                Some(Either::First(shape)) => show(Either::First(shape)),
                Some(Either::Second(whole)) => {
                    whole.parts().map(Either::Second).map(show).fold(Frac::ONE, Frac::min)
                }
                None => Frac::ONE,
            }
        });
    }
}
