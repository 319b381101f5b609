//! Rays and sweeps through a grid.

use super::entry::{Entry, Region};
use super::pairs::{Among, Pairing};
use super::path::{Path, TICK};
use super::results::{Full, List};
use super::search::Search;
use super::sort::{Key, sort};
use crate::math::{Frac, Vec2};
use crate::query::{Hit, Sweep, ray, sweep, sweep_both};
use crate::shape::Convex;
use crate::space::Vector;

/// A shape that a ray or a sweep runs into. Impacts are ordered by time, then by id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(serialize = "Hit<V>: serde::Serialize")))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "Hit<V>: serde::Deserialize<'de>")))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Impact<V: Vector = Vec2> {
    /// The shape's id.
    pub id: u32,
    /// The hit, in which that shape is `b`.
    pub hit: Hit<V>,
    /// Whether the sweep was [`Sweep::Overlapping`], which counts as a hit at time 0.
    pub was_overlapping: bool,
}

/// Two shapes that meet during a tick. Meetings are ordered by time, then by `a`, then by `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(serialize = "Hit<V>: serde::Serialize")))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "Hit<V>: serde::Deserialize<'de>")))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Meeting<V: Vector = Vec2> {
    /// The lesser id.
    pub a: u32,
    /// The greater id.
    pub b: u32,
    /// How `a` runs into `b`.
    pub hit: Hit<V>,
    /// Whether the sweep was [`Sweep::Overlapping`], which counts as a hit at time 0.
    pub was_overlapping: bool,
}

impl<V: Vector> Impact<V> {
    #[inline]
    fn of(id: u32, outcome: Sweep<V>) -> Option<Self> {
        Some(Self {
            id,
            hit: outcome.hit()?,
            was_overlapping: matches!(outcome, Sweep::Overlapping(_)),
        })
    }
}

impl<V: Vector> Key for Impact<V> {
    type Order = (Frac, u32);

    #[inline]
    fn key(&self) -> Self::Order {
        (self.hit.time, self.id)
    }
}

impl<V: Vector> Key for Meeting<V> {
    type Order = (Frac, u32, u32);

    #[inline]
    fn key(&self) -> Self::Order {
        (self.hit.time, self.a, self.b)
    }
}

impl<V: Vector, Shapes, Keep: Fn(u32) -> bool, const D: usize> Search<'_, V, Shapes, Keep, D> {
    /// Calls `test` once with each id along the path. It returns the last time that is still of
    /// interest, or `None` if that is unchanged.
    #[inline]
    fn along(&self, path: &Path<D>, mut test: impl FnMut(u32) -> Option<Frac>) {
        let (mut until, mut of_interest) = (TICK, path.covered(0, TICK));
        for part in self.parts {
            for level in part.levels.iter().filter(|level| level.layers & self.mask != 0) {
                path.follow(level, &part.corners, until, |region, before| {
                    self.each_in(part, core::slice::from_ref(level), region, &mut |batch| {
                        for Entry { region: bounds, id, .. } in batch {
                            let is_new = !before.is_some_and(|before| before.meets(&bounds));
                            let is_worth_it =
                                is_new & of_interest.meets(&bounds) & path.may_meet(&bounds);
                            if is_worth_it
                                && (self.keep)(id)
                                && let Some(time) = test(id)
                            {
                                until = time.to_bits().cast_unsigned();
                                // A hit that rounds down to the same time may have a lesser id.
                                of_interest = path.covered(0, until + 1);
                            }
                        }
                    });
                    until
                });
            }
        }
    }

    #[inline]
    fn first(&self, path: &Path<D>, cast: impl Fn(u32) -> Sweep<V>) -> Option<Impact<V>> {
        let mut first: Option<Impact<V>> = None;
        self.along(path, |id| {
            let impact = Impact::of(id, cast(id))?;
            first = first.filter(|first| first.key() < impact.key()).or(Some(impact));
            first.map(|first| first.hit.time)
        });
        first
    }

    #[inline]
    fn all<'b>(
        &self,
        path: &Path<D>,
        cast: impl Fn(u32) -> Sweep<V>,
        buffer: &'b mut [Impact<V>],
    ) -> Result<&'b [Impact<V>], Full> {
        let mut list = List::new(buffer);
        self.along(path, |id| {
            list.push(Impact::of(id, cast(id))?, true);
            None
        });
        list.sorted(|impacts, _| sort(impacts))
    }
}

#[inline]
fn path<V: Vector<Bits = [i32; D]>, const D: usize>(shape: &impl Convex<V>, by: V) -> Path<D> {
    Path { start: Region::of(shape.bounds()), by: by.to_bits() }
}

impl<V, T, Shapes, Keep, const D: usize> Search<'_, V, Shapes, Keep, D>
where
    V: Vector<Bits = [i32; D]>,
    T: Convex<V>,
    Shapes: Fn(u32) -> T,
    Keep: Fn(u32) -> bool,
{
    /// The first shape that a [`ray`] hits; of several at once, the one with the least id.
    ///
    /// ```
    /// use fixcollide::{Circle, Entry, Grid, Slot, fx, vec2};
    ///
    /// let row = [vec2!(0, 0), vec2!(5, 0), vec2!(9, 0)].map(|at| Circle::new(at, fx!(1)).unwrap());
    /// let mut grid = Grid::new(fx!(2), [Slot::EMPTY; 3]);
    /// grid.set_moving((0..).zip(&row).map(|(id, unit)| Entry::new(id, unit.bounds())))?;
    ///
    /// let others = grid.search(|id| &row[id as usize]).ignoring(0);
    /// let shot = others.ray(row[0].center(), vec2!(1000, 0)).unwrap();
    /// assert_eq!((shot.id, shot.hit.point), (1, vec2!(4, 0)));
    /// # Ok::<(), fixcollide::Full>(())
    /// ```
    #[must_use]
    pub fn ray(&self, from: V, by: V) -> Option<Impact<V>> {
        self.first(&path(&from, by), |id| ray(from, by, &(self.shapes)(id)))
    }

    /// Every shape that a [`ray`] hits, by time and then id.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn ray_all<'b>(
        &self,
        from: V,
        by: V,
        buffer: &'b mut [Impact<V>],
    ) -> Result<&'b [Impact<V>], Full> {
        self.all(&path(&from, by), |id| ray(from, by, &(self.shapes)(id)), buffer)
    }

    /// The first shape that a [`sweep`] of `shape` hits; of several at once, the one with the
    /// least id.
    #[must_use]
    pub fn sweep(&self, shape: &impl Convex<V>, by: V) -> Option<Impact<V>> {
        self.first(&path(shape, by), |id| sweep(shape, by, &(self.shapes)(id)))
    }

    /// Every shape that a [`sweep`] of `shape` hits, by time and then id.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn sweep_all<'b>(
        &self,
        shape: &impl Convex<V>,
        by: V,
        buffer: &'b mut [Impact<V>],
    ) -> Result<&'b [Impact<V>], Full> {
        self.all(&path(shape, by), |id| sweep(shape, by, &(self.shapes)(id)), buffer)
    }

    /// Every pair that meets during a tick in which each shape moves by `motions(id)`, by time and
    /// then ids. Layers pair as in [`Grid::pairs`](crate::Grid::pairs), and this search's mask and
    /// filter must pass both shapes.
    ///
    /// Each entry's bounds must cover its whole motion, as [`Bounds::swept`](crate::Bounds::swept) does.
    ///
    /// ```
    /// use fixcollide::{Circle, Entry, Grid, Meeting, Slot, fx, vec2};
    ///
    /// let balls = [vec2!(-9, 0), vec2!(9, 0)].map(|at| Circle::new(at, fx!(1)).unwrap());
    /// let moves = [vec2!(32, 0), vec2!(-32, 0)];
    /// let mut grid = Grid::new(fx!(2), [Slot::EMPTY; 2]);
    /// let entry = |id: u32| Entry::new(id, balls[id as usize].bounds().swept(moves[id as usize]));
    /// grid.set_moving((0..2).map(entry))?;
    ///
    /// let mut buffer = [Meeting::default(); 4];
    /// let met = grid.search(|id| &balls[id as usize]).meetings(|id| moves[id as usize], &mut buffer)?;
    /// assert_eq!((met[0].a, met[0].b, met[0].hit.time.to_fx()), (0, 1, fx!(0.25)));
    /// # Ok::<(), fixcollide::Full>(())
    /// ```
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn meetings<'b>(
        &self,
        motions: impl Fn(u32) -> V,
        buffer: &'b mut [Meeting<V>],
    ) -> Result<&'b [Meeting<V>], Full> {
        let mut list = List::new(buffer);
        let pairing = Pairing::new(self.slots, self.parts, Among::All, self.mask);
        pairing.gather(&mut list, |a, b, is_accepted| {
            let is_wanted = is_accepted && (self.keep)(a) && (self.keep)(b);
            let outcome = is_wanted
                .then(|| sweep_both(&(self.shapes)(a), motions(a), &(self.shapes)(b), motions(b)));
            let Impact { hit, was_overlapping, .. } = Impact::of(b, outcome?)?;
            Some((Meeting { a, b, hit, was_overlapping }, true))
        });
        list.sorted(|meetings, _| sort(meetings))
    }
}
