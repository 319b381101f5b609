//! The broad phase: a spatial hash, written once for any number of dimensions.
//!
//! Entries are sorted into levels by size (`level`, `layout`), and each is filed once, under the
//! cell of its least corner, by a counting sort (`build`). Cells that are neighbours along x are
//! neighbours in memory, so a query reads one run of entries per row of cells (`table`).
//!
//! For `pairs`, each two levels are scanned against each other (`join`), what meets is turned into
//! ids (`hits`), and those are sorted (`radix`). With no statics, entries in one bucket need none of
//! it (`huddle`).
//!
//! A `search` reads its `scope` a block at a time: all of an `area`, or in the order of `nearest`
//! or of a `path`. Those two rank entries by `measures` of their bounds, on a `shortlist`.

#![expect(clippy::inline_always, reason = "a scan and what it calls must become one loop")]

mod area;
mod batch;
mod build;
mod casts;
mod entry;
mod hits;
mod huddle;
mod join;
mod lanes;
mod layout;
mod level;
mod measures;
mod nearest;
#[cfg(feature = "std")]
mod network;
mod pairs;
mod path;
mod radix;
mod results;
mod scope;
mod search;
mod shortlist;
mod sort;
mod survey;
mod table;
mod threads;

use core::fmt;

pub use batch::overlapping;
use build::Part;
pub use casts::{Impact, Meeting};
pub(crate) use entry::Region;
pub use entry::{Entry, Slot};
use pairs::{Among, Keep, Pairing};
pub use results::{Full, Neighbor};
pub use search::Search;
pub use threads::Job;
use threads::Threads;

use crate::math::Fx;
use crate::shape::Convex;
use crate::space::Vector;

/// Finds what is near what, among any number of shapes.
///
/// It holds each shape's id, bounds and layers in storage that you provide, one [`Slot`] each: an
/// array on a microcontroller, and a `Vec` or a slice elsewhere. The shapes stay with you.
///
/// No answer depends on the order of the entries or on the cell size.
///
/// ```
/// use fixcollide::{Circle, Entry, Grid, Slot, contact, fx, vec2};
///
/// let units = [vec2!(0, 0), vec2!(9, 0), vec2!(1, 1)].map(|at| Circle::new(at, fx!(1)).unwrap());
/// let mut grid = Grid::new(fx!(2), [Slot::EMPTY; 16]);
/// grid.set_moving((0..).zip(&units).map(|(id, unit)| Entry::new(id, unit.bounds())))?;
///
/// let mut buffer = [(0, 0); 32];
/// for &(a, b) in grid.pairs(&mut buffer)? {
///     assert!(contact(&units[a as usize], &units[b as usize]).is_some());
/// }
///
/// let search = grid.search(|id| &units[id as usize]);
/// assert_eq!(search.nearest(vec2!(6, 0), fx!(10)).map(|near| near.id), Some(1));
/// # Ok::<(), fixcollide::Full>(())
/// ```
#[derive(Clone)]
pub struct Grid<S, const D: usize = 2> {
    storage: S,
    /// Cells are at least `1 << cell_shift` steps wide, unless they are crowded.
    cell_shift: u32,
    /// The static part starts the storage, and the moving part is somewhere after it.
    fixed: Part<D>,
    moving: Part<D>,
    pub(crate) threads: Threads,
}

impl<S: AsRef<[Slot<D>]> + AsMut<[Slot<D>]>, const D: usize> Grid<S, D> {
    /// An empty grid that can hold as many entries as `storage` has slots.
    ///
    /// `cell_size` affects only speed. Give the width of your commonest shape; it is rounded up to
    /// a power of two, and larger and smaller shapes get cells of their own size.
    pub const fn new(cell_size: Fx, storage: S) -> Self {
        let steps = if cell_size.to_bits() > 0 { cell_size.to_bits().cast_unsigned() } else { 1 };
        Self {
            storage,
            cell_shift: level::shift_for(steps),
            fixed: Part::EMPTY,
            moving: Part::EMPTY,
            threads: Threads::ONE,
        }
    }

    /// Splits the finding of [`pairs`](Self::pairs) into `count` independent parts. It changes no
    /// answer, and bare metal ignores it.
    ///
    /// `join` hands two jobs to your job system, and returns when both are done. A job may call it
    /// in turn. The parts share the buffer, so give it room for three times the pairs.
    ///
    /// ```
    /// use fixcollide::{Grid, Slot, fx};
    ///
    /// let grid: Grid<_> = Grid::new(fx!(1), vec![Slot::EMPTY; 100_000])
    ///     .with_threads(4, |a, b| _ = rayon::join(a, b));
    /// ```
    #[must_use]
    pub const fn with_threads(mut self, count: u16, join: fn(Job<'_>, Job<'_>)) -> Self {
        self.threads = Threads { count, join: Some(join) };
        self
    }

    /// Replaces the moving entries. Call it once a tick, after things have moved.
    ///
    /// # Errors
    /// If the storage is too small. The grid then has no moving entries.
    pub fn set_moving(&mut self, entries: impl IntoIterator<Item = Entry<D>>) -> Result<(), Full> {
        let taken = self.fixed.len;
        let free = self.storage.as_mut().get_mut(taken..).unwrap_or_default();
        self.moving.start = taken;
        self.moving.build(free, self.cell_shift, entries).map_err(|count| Full::slots(count, taken))
    }

    /// Replaces the static entries, which stay until the next such call. They are found by every
    /// query, but never paired with each other.
    ///
    /// # Errors
    /// If the storage is too small. The grid then has no static entries.
    pub fn set_static(&mut self, entries: impl IntoIterator<Item = Entry<D>>) -> Result<(), Full> {
        // Send the moving part to the far end, out of the way.
        let (slots, taken) = (self.storage.as_mut(), self.moving.len);
        let behind = slots.get_mut(self.moving.start..).unwrap_or_default();
        // `rotate_left` would link a panic path wherever it is not inlined.
        let cells = core::cell::Cell::from_mut(behind).as_slice_of_cells();
        let moving = cells.iter().take(taken);
        cells.iter().rev().zip(moving.rev()).for_each(|(to, from)| to.set(from.get()));
        self.moving.start = slots.len().saturating_sub(taken);

        let free = slots.get_mut(..self.moving.start).unwrap_or_default();
        self.fixed.build(free, self.cell_shift, entries).map_err(|count| Full::slots(count, taken))
    }
}

impl<S: AsRef<[Slot<D>]>, const D: usize> Grid<S, D> {
    /// Every pair of ids whose bounds meet, whose masks accept each other's layers, and of which
    /// at least one is moving. The lesser id is first in each pair, and the pairs are in order.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn pairs<'b>(&self, buffer: &'b mut [(u32, u32)]) -> Result<&'b [(u32, u32)], Full> {
        self.pairs_in(u32::MAX, None, buffer)
    }

    /// The [`pairs`](Self::pairs) for which `keep` is true. It is asked in no stated order.
    ///
    /// # Errors
    /// If `buffer` is too short for them.
    pub fn pairs_where<'b>(
        &self,
        keep: impl Fn(u32, u32) -> bool + Sync,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], Full> {
        self.pairs_in(u32::MAX, Some(&keep), buffer)
    }

    /// As [`pairs_where`](Self::pairs_where), among the entries that are in a layer of `mask`.
    #[inline]
    pub(crate) fn pairs_in<'b>(
        &self,
        mask: u32,
        keep: Keep<'_>,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], Full> {
        self.pairing(Among::All, mask).sorted(self.threads, keep, buffer)
    }

    /// The [`pairs`](Self::pairs) of which both are moving.
    pub(crate) fn moving_pairs<'b>(
        &self,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], Full> {
        self.pairing(Among::Moving, u32::MAX).sorted(self.threads, None, buffer)
    }

    /// Calls `visit` with both ids of each moving entry and static one that would pair if they
    /// were `margin` nearer along each axis.
    pub(crate) fn near_statics(&self, margin: Fx, mut visit: impl FnMut(u32)) {
        let pairing = self.pairing(Among::MovingAndStatic(margin.to_bits()), u32::MAX);
        pairing
            .each_batch(&mut |pairs| pairs.iter().flat_map(|&(a, b)| [a, b]).for_each(&mut visit));
    }

    /// Every layer that some static entry is in.
    #[inline]
    pub(crate) const fn static_layers(&self) -> u32 {
        self.fixed.layers
    }

    /// The width of the cells for the commonest shapes.
    #[inline]
    pub(crate) const fn cell_size(&self) -> Fx {
        Fx::saturating(1 << self.cell_shift)
    }

    #[inline]
    fn pairing(&self, among: Among, mask: u32) -> Pairing<'_, D> {
        Pairing::new(self.storage.as_ref(), [&self.moving, &self.fixed], among, mask)
    }

    /// Starts a search by place. `shapes` gives the shape that has an id, which must lie within
    /// the bounds that it was entered with. One that has left them may be missed, and whether it
    /// is can depend on the `std` feature.
    #[inline]
    pub fn search<V: Vector<Bits = [i32; D]>, T: Convex<V>, F: Fn(u32) -> T>(
        &self,
        shapes: F,
    ) -> Search<'_, V, F, impl Fn(u32) -> bool + Copy + use<S, D, V, T, F>, D> {
        Search::new(self.storage.as_ref(), [&self.moving, &self.fixed], shapes, |_| true)
    }
}

impl<S, const D: usize> fmt::Debug for Grid<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fixed, moving) = (&self.fixed.len, &self.moving.len);
        f.debug_struct("Grid")
            .field("static", fixed)
            .field("moving", moving)
            .finish_non_exhaustive()
    }
}
