//! What a mover runs into.

#[cfg(feature = "std")]
extern crate alloc;

use crate::shape::View;
use crate::{Bounds, Checksum, Checksummer, Compound, Convex, Dir2, Frac, Fx, Part, Vec2};

/// Which way is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Up {
    /// Toward +y, as on a graph.
    Y,
    /// Toward -y, as on a screen.
    NegY,
}

impl Up {
    /// The direction itself: `up.direction() * speed` is a jump.
    #[inline]
    #[must_use]
    pub const fn direction(self) -> Dir2 {
        match self {
            Self::Y => Dir2::Y,
            Self::NegY => Dir2::NEG_Y,
        }
    }

    /// The height of a y, or the y of a height.
    #[inline]
    pub(super) fn signed<T: core::ops::Neg<Output = T>>(self, y: T) -> T {
        if self == Self::Y { y } else { -y }
    }

    /// A move straight up, or down if `height` is negative.
    #[inline]
    pub(super) fn by(self, height: Fx) -> Vec2 {
        Vec2::new(Fx::ZERO, self.signed(height))
    }
}

/// Whatever a [`Mover`](crate::Mover) runs into.
///
/// | Scenery | Its ids |
/// |---|---|
/// | a [`TileMap`](crate::TileMap) | `[column, row]` |
/// | a [`WorldView`](crate::WorldView) | its colliders' |
/// | a [`Compound`] | its parts' indices |
/// | a slice, an array or a `Vec` of shapes | their indices |
/// | a slice, an array or a `Vec` of [`Obstacle`]s | their own |
/// | a pair of any of these | [`Either`] one's |
///
/// Implement it to put a mover on an index of your own:
///
/// ```
/// use fixcollide::{Aabb, Bounds, Frac, Mover, Obstacle, Scenery, Up, Vec2, vec2};
///
/// struct Ground(Aabb);
///
/// impl Scenery for Ground {
///     type Id = u8;
///     type Shape<'a> = &'a Aabb;
///
///     fn along<'a>(&'a self, _: Bounds, _: Vec2, mut visit: impl FnMut(Obstacle<&'a Aabb, u8>) -> Frac) {
///         visit(Obstacle::new(7, &self.0));
///     }
/// }
///
/// let ground = Ground(Aabb::new(vec2!(-9, -1), vec2!(9, 0))?);
/// let body = Aabb::new(vec2!(0, 3), vec2!(1, 5))?;
/// let moved = Mover::new(Up::Y).move_and_slide(&body, vec2!(0, -8), &ground);
/// assert_eq!(moved.floor.map(|floor| floor.id), Some(7));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
pub trait Scenery {
    /// What names an obstacle. The convex parts of one thing may share an id.
    type Id: Copy + Ord;
    /// A shape, or a reference to one.
    type Shape<'a>: Convex + Copy
    where
        Self: 'a;

    /// Calls `visit` with every obstacle whose [`Obstacle::swept_bounds`] are met by `bounds` as it
    /// moves by `by`, if only on an edge. A side of `bounds` that is on the edge of the world
    /// stays there. Any order will do, and repeats and other obstacles cost only time.
    /// Those three may differ from one processor to another, so no answer may depend on them.
    ///
    /// `visit` returns the share of the move that is still of interest, so what is first met
    /// later than that may be left out. It may call this method again.
    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        visit: impl FnMut(Obstacle<Self::Shape<'a>, Self::Id>) -> Frac,
    );
}

/// One convex piece of [`Scenery`].
///
/// ```
/// use fixcollide::{Aabb, Obstacle, vec2};
///
/// let mut lift = Obstacle::new(0, Aabb::new(vec2!(0, 0), vec2!(3, 1))?).one_way();
/// lift.motion = vec2!(0, 0.25);
/// lift.shape = lift.shape.moved(lift.motion);
/// let covered = lift.swept_bounds();
/// assert_eq!((covered.min(), covered.max()), (vec2!(0, 0), vec2!(3, 1.25)));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Obstacle<S, Id = u32> {
    /// What a [`Touch`](crate::Touch) calls it.
    pub id: Id,
    /// Where it is at the end of this tick.
    pub shape: S,
    /// How far it came in this tick to get there.
    pub motion: Vec2,
    /// Whether it stops only what lands on it from above.
    pub is_one_way: bool,
}

impl<S: Convex, Id> Obstacle<S, Id> {
    /// A solid obstacle at rest.
    #[inline]
    pub const fn new(id: Id, shape: S) -> Self {
        Self { id, shape, motion: Vec2::ZERO, is_one_way: false }
    }

    /// The same, but stopping only what lands on it from above.
    #[inline]
    #[must_use]
    pub const fn one_way(mut self) -> Self {
        self.is_one_way = true;
        self
    }

    /// The bounds of all that it has covered in this tick.
    #[inline]
    pub fn swept_bounds(&self) -> Bounds {
        self.shape.bounds().swept(-self.motion)
    }
}

impl<S, Id> Obstacle<S, Id> {
    #[inline]
    fn map<T, Other>(
        self,
        id: impl FnOnce(Id) -> Other,
        shape: impl FnOnce(S) -> T,
    ) -> Obstacle<T, Other> {
        let Self { motion, is_one_way, .. } = self;
        Obstacle { id: id(self.id), shape: shape(self.shape), motion, is_one_way }
    }
}

/// Something from one half of a pair of [`Scenery`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Either<A, B> {
    /// From the first.
    First(A),
    /// From the second.
    Second(B),
}

impl<A: Convex, B: Convex> Convex for Either<A, B> {
    #[inline]
    fn view(&self) -> View<'_> {
        match self {
            Self::First(shape) => shape.view(),
            Self::Second(shape) => shape.view(),
        }
    }
}

impl<A: Scenery, B: Scenery> Scenery for (A, B) {
    type Id = Either<A::Id, B::Id>;
    type Shape<'a>
        = Either<A::Shape<'a>, B::Shape<'a>>
    where
        Self: 'a;

    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        mut visit: impl FnMut(Obstacle<Self::Shape<'a>, Self::Id>) -> Frac,
    ) {
        self.0.along(bounds, by, |found| visit(found.map(Either::First, Either::First)));
        self.1.along(bounds, by, |found| visit(found.map(Either::Second, Either::Second)));
    }
}

impl<S: Convex> Scenery for [S] {
    type Id = u32;
    type Shape<'a>
        = &'a S
    where
        S: 'a;

    fn along<'a>(&'a self, bounds: Bounds, by: Vec2, visit: impl FnMut(Obstacle<&'a S>) -> Frac) {
        scan(numbered(self.iter()), bounds.swept(by), visit);
    }
}

impl<S: Convex, Id: Copy + Ord> Scenery for [Obstacle<S, Id>] {
    type Id = Id;
    type Shape<'a>
        = &'a S
    where
        Self: 'a;

    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        visit: impl FnMut(Obstacle<&'a S, Id>) -> Frac,
    ) {
        let borrowed = |&Obstacle { id, ref shape, motion, is_one_way }: &'a Obstacle<S, Id>| {
            Obstacle { id, shape, motion, is_one_way }
        };
        scan(self.iter().map(borrowed), bounds.swept(by), visit);
    }
}

impl<P: Part<Vector = Vec2>> Scenery for Compound<'_, P> {
    type Id = u32;
    type Shape<'a>
        = P::Placed
    where
        Self: 'a;

    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        visit: impl FnMut(Obstacle<Self::Shape<'a>>) -> Frac,
    ) {
        scan(numbered(self.parts()), bounds.swept(by), visit);
    }
}

#[inline]
fn numbered<S: Convex>(shapes: impl Iterator<Item = S>) -> impl Iterator<Item = Obstacle<S>> {
    (0..=u32::MAX).zip(shapes).map(|(index, shape)| Obstacle::new(index, shape))
}

#[inline]
fn scan<S: Convex, Id>(
    all: impl Iterator<Item = Obstacle<S, Id>>,
    region: Bounds,
    mut visit: impl FnMut(Obstacle<S, Id>) -> Frac,
) {
    for obstacle in all.filter(|obstacle| obstacle.swept_bounds().meets(region)) {
        visit(obstacle);
    }
}

/// Makes scenery of a type that only holds some.
macro_rules! forward {
    ($([$($generics:tt)*] $outer:ty => $inner:ty;)*) => {$(
        impl<$($generics)*> Scenery for $outer
        where
            $inner: Scenery,
        {
            type Id = <$inner as Scenery>::Id;
            type Shape<'a> = <$inner as Scenery>::Shape<'a> where Self: 'a;

            #[inline]
            fn along<'a>(
                &'a self,
                bounds: Bounds,
                by: Vec2,
                visit: impl FnMut(Obstacle<Self::Shape<'a>, Self::Id>) -> Frac,
            ) {
                <$inner as Scenery>::along(self, bounds, by, visit);
            }
        }
    )*};
}

forward! {
    [T: ?Sized] &T => T;
    [T, const N: usize] [T; N] => [T];
}

#[cfg(feature = "std")]
forward! {
    [T] alloc::vec::Vec<T> => [T];
    [T: ?Sized] alloc::boxed::Box<T> => T;
}

impl Checksum for Up {
    fn add_to(&self, sum: &mut Checksummer) {
        (*self == Self::NegY).add_to(sum);
    }
}

impl<S: Checksum, Id: Checksum> Checksum for Obstacle<S, Id> {
    fn add_to(&self, sum: &mut Checksummer) {
        (&self.id, &self.shape, self.motion, self.is_one_way).add_to(sum);
    }
}

impl<A: Checksum, B: Checksum> Checksum for Either<A, B> {
    fn add_to(&self, sum: &mut Checksummer) {
        match self {
            Self::First(first) => (0_u8, first).add_to(sum),
            Self::Second(second) => (1_u8, second).add_to(sum),
        }
    }
}
