//! What a world needs in order to answer, but does not save.

use core::cell::Cell;
use core::fmt;

use super::walls::step;
use super::{Collider, Form, World, WorldError, WorldView};
use crate::{
    Bounds, Compound, Either, Entry, Fx, Grid, Job, Part, Polygon, Pose, Shape, Slot, Vec2,
};

/// The compounds that colliders refer to: a borrowed slice of them, or `()` for none, which links
/// none of their code. It cannot be implemented outside this crate.
pub trait Table: Copy + Sync + Sealed {
    /// What the compounds are made of.
    type Part: Part<Vector = Vec2, Pose = Pose>;

    #[doc(hidden)]
    fn compounds(&self) -> &[Compound<'_, Self::Part>];
}

pub trait Sealed {}

impl Sealed for () {}

impl Table for () {
    type Part = Polygon;

    #[inline]
    fn compounds(&self) -> &[Compound<'_>] {
        &[]
    }
}

impl<P: Part> Sealed for &[Compound<'_, P>] {}

impl<P: Part<Vector = Vec2, Pose = Pose>> Table for &[Compound<'_, P>] {
    type Part = P;

    #[inline]
    fn compounds(&self) -> &[Compound<'_, P>] {
        self
    }
}

/// A form, once the table has been consulted.
pub type Body<'a, T> = Either<&'a Shape, Compound<'a, <T as Table>::Part>>;

/// Evaluates one expression for whichever kind a [`Body`] is.
macro_rules! whichever {
    ($body:expr, |$geometry:ident| $answer:expr) => {
        match $body {
            $crate::Either::First($geometry) => $answer,
            $crate::Either::Second(ref $geometry) => $answer,
        }
    };
}
pub(super) use whichever;

#[inline]
pub fn body<'a, T: Table>(form: &'a Form, table: &'a T) -> Option<Body<'a, T>> {
    Some(match form {
        Form::Shape(shape) => Either::First(shape),
        Form::Table { index, pose } => {
            Either::Second(table.compounds().get(*index as usize)?.at(*pose))
        }
    })
}

#[inline]
fn bounds(form: &Form, table: &impl Table) -> Option<Bounds> {
    Some(whichever!(body(form, table)?, |geometry| geometry.bounds()))
}

/// The bounds of all that a collider has covered in this tick.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn reach(collider: &Collider, table: &impl Table) -> Option<Bounds> {
    match collider.form.as_circle() {
        Some(circle) => Some(circle.bounds().swept(-collider.motion())),
        None => reach_of_any(collider, table),
    }
}

#[inline(never)]
fn reach_of_any(collider: &Collider, table: &impl Table) -> Option<Bounds> {
    let behind = bounds(&collider.form, table)?.swept(-collider.motion());
    if matches!(collider.form, Form::Shape(_)) || collider.motion() == Vec2::ZERO {
        return Some(behind);
    }
    // The edge of the world stops each part of a compound by itself, so its parts may have been
    // arranged differently at the start.
    let (start, motion) = collider.path();
    Some(behind.union(bounds(&start, table)?.swept(motion)))
}

/// The grid that a [`World`] is indexed into. Keep one from tick to tick, and never save it: it
/// changes no answer, whichever world or moment it was last used for.
///
/// ```
/// use fixcollide::{Aabb, Collider, Compound, Form, Pose, Scratch, Slot, World, fx, vec2};
///
/// let ell = [Aabb::new(vec2!(0, 0), vec2!(1, 3))?, Aabb::new(vec2!(1, 0), vec2!(3, 1))?];
/// let table = [Compound::new(&ell)?];
/// let mut scratch = Scratch::new(fx!(1), [Slot::EMPTY; 4]).with_table(&table);
///
/// let mut world = World::new([None; 4]);
/// let pose = Pose::from_position(vec2!(10, 0));
/// world.insert(2, Collider::fixed(Form::Table { index: 0, pose }))?;
///
/// let impact = world.index(&mut scratch)?.ray(vec2!(12, 9), vec2!(0, -20)).unwrap();
/// assert_eq!((impact.id, impact.hit.point), (2, vec2!(12, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Scratch<G, T = ()> {
    pub(super) grid: Grid<G>,
    pub(super) table: T,
    /// The stamp of the static colliders that the grid has, if it has them all.
    statics: Option<u64>,
    /// Of the static colliders that the grid has.
    fixed: Census,
    pub(super) moving: Census,
}

/// What is noted of colliders as they are filed, so that a query need not read them all again.
#[derive(Clone, Copy)]
pub struct Census {
    has_sensors: bool,
    /// Whether one is a compound or has no weight, which makes even a moving one a wall.
    pub has_walls: bool,
    /// The longest [`step`].
    pub fastest: i64,
}

impl Census {
    const EMPTY: Self = Self { has_sensors: false, has_walls: false, fastest: 0 };

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn with(self, collider: &Collider) -> Self {
        let is_compound = matches!(collider.form, Form::Table { .. });
        Self {
            has_sensors: self.has_sensors | collider.is_sensor,
            has_walls: self.has_walls | (collider.weight == 0) | is_compound,
            fastest: self.fastest.max(step(collider)),
        }
    }
}

impl<G: AsRef<[Slot]> + AsMut<[Slot]>> Scratch<G> {
    /// Room for as many colliders as `storage` has slots. `cell_size` affects only speed: give the
    /// width of your commonest shape.
    pub const fn new(cell_size: Fx, storage: G) -> Self {
        Self {
            grid: Grid::new(cell_size, storage),
            table: (),
            statics: None,
            fixed: Census::EMPTY,
            moving: Census::EMPTY,
        }
    }

    /// With the compounds that a [`Form::Table`] refers to. A polygon of over 8 corners goes in as
    /// a compound of one part. Every peer must have the same table, since no checksum covers it.
    pub fn with_table<'a, P: Part<Vector = Vec2, Pose = Pose>>(
        self,
        table: &'a [Compound<'a, P>],
    ) -> Scratch<G, &'a [Compound<'a, P>]> {
        Scratch {
            grid: self.grid,
            table,
            statics: None,
            fixed: Census::EMPTY,
            moving: Census::EMPTY,
        }
    }
}

impl<G, T> Scratch<G, T> {
    #[inline]
    pub(super) const fn has_sensors(&self) -> bool {
        self.fixed.has_sensors | self.moving.has_sensors
    }
}

impl<G: AsRef<[Slot]> + AsMut<[Slot]>, T: Table> Scratch<G, T> {
    /// Splits the work of [`pairs`](WorldView::pairs), of a [`Tracker`](crate::Tracker) and of
    /// [`separation`](WorldView::separation) into `count` independent parts, as
    /// [`Grid::with_threads`] does. It changes no answer.
    #[must_use]
    pub fn with_threads(self, count: u16, join: fn(Job<'_>, Job<'_>)) -> Self {
        Self { grid: self.grid.with_threads(count, join), ..self }
    }

    /// Makes the grid hold the colliders of `world`.
    fn fill(&mut self, world: &World<impl AsRef<[Option<Collider>]>>) -> Result<(), WorldError> {
        let Self { grid, table, statics, fixed, moving } = self;
        let full = |_| WorldError::ScratchFull { needed: world.iter().count() };
        let (outcome, census) = (Cell::new(Ok(())), Cell::new(Census::EMPTY));
        // Only a closure that is an argument can have an attribute.
        let entry = core::convert::identity(
            #[cfg_attr(not(target_os = "none"), inline(always))]
            |(id, collider): (u32, &Collider)| {
                census.set(census.get().with(collider));
                let Some(bounds) = reach(collider, table) else {
                    outcome.set(outcome.get().and(Err(WorldError::NotInTable { id })));
                    return None;
                };
                Some(Entry::new(id, bounds).layers(collider.layers).mask(collider.mask))
            },
        );
        if *statics != Some(world.summary.statics) {
            *statics = None;
            // The last tick's moving entries may be in slots that are now needed.
            grid.set_moving([]).map_err(full)?;
            let still = world.iter().filter(|(_, collider)| collider.is_static);
            grid.set_static(still.filter_map(entry)).map_err(full)?;
            outcome.get()?;
            (*statics, *fixed) = (Some(world.summary.statics), census.replace(Census::EMPTY));
        }
        grid.set_moving(world.moving().filter_map(entry)).map_err(full)?;
        *moving = census.get();
        outcome.get()
    }
}

impl<S: AsRef<[Option<Collider>]>> World<S> {
    /// Files the colliders in `scratch`, and returns the view that answers questions about them.
    /// Static colliders are filed again only if they differ from those that it has.
    ///
    /// The view borrows the world, so it cannot be asked about a world that has since changed:
    ///
    /// ```compile_fail,E0502
    /// # use fixcollide::{Collider, Scratch, Slot, World, fx, vec2};
    /// # let (mut world, mut scratch) = (World::new([None; 1]), Scratch::new(fx!(1), [Slot::EMPTY; 1]));
    /// let view = world.index(&mut scratch)?;
    /// world.insert(0, Collider::moving(vec2!(1, 0)))?;
    /// view.nearest(vec2!(0, 0), fx!(5));
    /// # Ok::<(), fixcollide::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the scratch has too few slots, or its table lacks a compound.
    pub fn index<'a, G: AsRef<[Slot]> + AsMut<[Slot]>, T: Table>(
        &'a self,
        scratch: &'a mut Scratch<G, T>,
    ) -> Result<WorldView<'a, G, T>, WorldError> {
        scratch.fill(self)?;
        Ok(WorldView::new(self.storage.as_ref(), self.summary.moving, scratch))
    }
}

impl<G, T> fmt::Debug for Scratch<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").field("grid", &self.grid).finish_non_exhaustive()
    }
}
