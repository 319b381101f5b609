//! Rays and sweeps through a grid.

use super::entry::Region;
use super::pairs::{Among, Pairing};
use super::results::{Full, List};
use super::scope::Scope;
use super::search::Search;
use super::shortlist::Bar;
use super::sort::{Key, sort};
use crate::math::{Frac, Vec2};
use crate::query::{Hit, Sweep, ray, sweep, sweep_both};
use crate::shape::{Bounds, Convex};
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

/// The hit, and whether it was an overlap. It is lent, so that it is copied only once: reading it
/// in wider words than it was just written in stalls the processor.
#[inline(always)]
fn hit_of<V: Vector>(outcome: &Sweep<V>) -> Option<(&Hit<V>, bool)> {
    match outcome {
        Sweep::Clear => None,
        Sweep::Overlapping(hit) | Sweep::Hit(hit) | Sweep::Undecided(hit) => {
            Some((hit, matches!(outcome, Sweep::Overlapping(_))))
        }
    }
}

impl<V: Vector> Key for Impact<V> {
    type Order = u64;

    #[inline]
    fn key(&self) -> Self::Order {
        (self.hit.time.to_bits().cast_unsigned(), self.id).key()
    }
}

impl<V: Vector> Key for Meeting<V> {
    type Order = u128;

    #[inline]
    fn key(&self) -> Self::Order {
        u128::from(self.hit.time.to_bits().cast_unsigned()) << 64
            | u128::from((self.a, self.b).key())
    }
}

/// A path is a box and its move. These ask about the ids whose entries it meets.
impl<V, Shapes, Keep, const D: usize> Search<'_, V, Shapes, Keep, D>
where
    V: Vector<Bits = [i32; D]>,
    Keep: Fn(u32) -> bool,
{
    #[inline]
    fn along(
        &self,
        (start, by): (Bounds<V>, V),
        may_stop: bool,
        mut judge: impl FnMut(u32, Bar) -> Bar,
    ) {
        let mut judge = |id, bar| if (self.keep)(id) { judge(id, bar) } else { bar };
        self.scope.along(&Region::of(start), by.to_bits(), may_stop, &mut judge);
    }

    /// `visit` returns the share of the move that is still of interest.
    #[inline]
    pub(crate) fn each_along(&self, path: (Bounds<V>, V), mut visit: impl FnMut(u32) -> Frac) {
        self.along(path, true, |id, bar| Bar::at(visit(id).to_bits().max(0).min(bar.rank)));
    }

    #[inline]
    pub(crate) fn first(
        &self,
        path: (Bounds<V>, V),
        cast: impl Fn(u32) -> Sweep<V>,
    ) -> Option<Impact<V>> {
        let mut first: Option<Impact<V>> = None;
        self.along(path, true, |id, bar| match hit_of(&cast(id)) {
            Some((hit, was_overlapping))
                if first
                    .as_ref()
                    .is_none_or(|first| (hit.time, id) < (first.hit.time, first.id)) =>
            {
                first = Some(Impact { id, hit: *hit, was_overlapping });
                Bar::to_beat(hit.time.to_bits(), id)
            }
            _ => bar,
        });
        first
    }

    #[inline]
    pub(crate) fn all<'b>(
        &self,
        path: (Bounds<V>, V),
        cast: impl Fn(u32) -> Sweep<V>,
        buffer: &'b mut [Impact<V>],
    ) -> Result<&'b [Impact<V>], Full> {
        let mut list = List::new(buffer);
        self.along(path, false, |id, bar| {
            if let Some((hit, was_overlapping)) = hit_of(&cast(id)) {
                list.push(Impact { id, hit: *hit, was_overlapping }, true);
            }
            bar
        });
        list.sorted(sort)
    }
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
        self.first((from.bounds(), by), |id| ray(from, by, &(self.shapes)(id)))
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
        self.all((from.bounds(), by), |id| ray(from, by, &(self.shapes)(id)), buffer)
    }

    /// The first shape that a [`sweep`] of `shape` hits; of several at once, the one with the
    /// least id.
    #[must_use]
    pub fn sweep(&self, shape: &impl Convex<V>, by: V) -> Option<Impact<V>> {
        self.first((shape.bounds(), by), |id| sweep(shape, by, &(self.shapes)(id)))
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
        self.all((shape.bounds(), by), |id| sweep(shape, by, &(self.shapes)(id)), buffer)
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
        let Scope { slots, parts, mask } = self.scope;
        Pairing::new(slots, parts, Among::All, mask).each_batch(&mut |pairs| {
            for &(a, b) in pairs.iter().filter(|&&(a, b)| (self.keep)(a) && (self.keep)(b)) {
                let outcome =
                    sweep_both(&(self.shapes)(a), motions(a), &(self.shapes)(b), motions(b));
                if let Some((hit, was_overlapping)) = hit_of(&outcome) {
                    list.push(Meeting { a, b, hit: *hit, was_overlapping }, true);
                }
            }
        });
        list.sorted(sort)
    }
}
