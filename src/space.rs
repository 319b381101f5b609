//! What lets one function serve both the plane and space.

#![expect(clippy::inline_always, reason = "the choice of dimension must fold away")]

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::math::{Dir2, Dir3, Frac, Fx, Vec2, Vec3};
use crate::query::{Axis, ClosestPoints, Contact, Projection, Sweep};
use crate::shape::{Bounds, Convex};
use crate::{Checksum, dim3, query};

/// [`Vec2`] or [`Vec3`]: which dimension a query, an answer or a region is in.
///
/// It is inferred from the shapes, so name it only to write code for both. It cannot be
/// implemented outside this crate.
///
/// ```
/// use fixcollide::{Convex, Vector, contact};
///
/// fn way_out<V: Vector>(body: &impl Convex<V>, wall: &impl Convex<V>) -> V {
///     contact(body, wall).map_or(V::default(), |hit| hit.push)
/// }
/// ```
pub trait Vector:
    'static
    + Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Checksum
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Fx, Output = Self>
    + Mul<Frac, Output = Self>
    + Div<i32, Output = Self>
    + Convex<Self>
{
    /// [`Dir2`] or [`Dir3`].
    type Direction: Copy
        + Debug
        + Eq
        + Hash
        + Checksum
        + Neg<Output = Self::Direction>
        + Mul<Fx, Output = Self>;
    /// `[i32; 2]` or `[i32; 3]`.
    type Bits: Copy + AsRef<[i32]> + AsMut<[i32]>;
    #[doc(hidden)]
    type Kernel: Kernel<Self>;

    /// The number of steps along each axis.
    fn to_bits(self) -> Self::Bits;

    /// The vector of this many steps along each axis.
    fn from_bits(bits: Self::Bits) -> Self;
}

/// The geometry of one dimension. It has no public name, which seals [`Vector`].
pub trait Kernel<V: Vector> {
    /// How queries see a shape.
    type View<'a>: Copy;

    const UP: V::Direction;
    const WORLD: Bounds<V>;

    fn bounds(shape: Self::View<'_>) -> Bounds<V>;
    /// The centre and the radius of a point, a circle or a sphere.
    fn as_round(shape: Self::View<'_>) -> Option<(V, Fx)>;
    fn is_within(point: V, other: V, range: Fx) -> bool;
    /// Whether `shape` has a point in this part of its own bounds.
    fn reaches(shape: &impl Convex<V>, part: Bounds<V>) -> bool;

    fn overlaps(a: &impl Convex<V>, b: &impl Convex<V>) -> bool;
    fn contact(a: &impl Convex<V>, b: &impl Convex<V>) -> Option<Contact<V>>;
    /// In steps, and not positive if the shapes touch or overlap.
    fn distance(a: &impl Convex<V>, b: &impl Convex<V>) -> i64;
    fn closest_points(a: &impl Convex<V>, b: &impl Convex<V>) -> Option<ClosestPoints<V>>;
    fn project(shape: Self::View<'_>, axis: V::Direction) -> Projection;
    fn axes<'a>(a: Self::View<'a>, b: Self::View<'a>) -> impl Iterator<Item = Axis<V>> + 'a;
    /// Sweeps shapes that move by `moves`, as `[a, b]`.
    fn cast(a: Self::View<'_>, b: Self::View<'_>, moves: [V; 2], is_ray: bool) -> Sweep<V>;
}

/// How queries see a shape.
pub type View<'a, V> = <<V as Vector>::Kernel as Kernel<V>>::View<'a>;

macro_rules! vectors {
    ($($Vec:ident, $Dir:ident, $D:literal, $Kernel:ty;)*) => {$(
        impl Vector for $Vec {
            type Direction = $Dir;
            type Bits = [i32; $D];
            type Kernel = $Kernel;

            #[inline(always)]
            fn to_bits(self) -> [i32; $D] {
                self.to_bits()
            }

            #[inline(always)]
            fn from_bits(bits: [i32; $D]) -> Self {
                Self::from_bits(bits)
            }
        }
    )*};
}

vectors! {
    Vec2, Dir2, 2, query::Plane;
    Vec3, Dir3, 3, dim3::Space;
}

/// The number of steps along each axis of `a`, combined with that of `b`.
#[inline(always)]
pub fn zip<V: Vector>(a: V, b: V, combine: impl Fn(i32, i32) -> i32) -> V {
    let mut bits = a.to_bits();
    for (own, &other) in bits.as_mut().iter_mut().zip(b.to_bits().as_ref()) {
        *own = combine(*own, other);
    }
    V::from_bits(bits)
}

/// Whether no component of `a` is greater than that of `b`.
#[inline(always)]
pub fn is_at_most<V: Vector>(a: V, b: V) -> bool {
    let (a, b) = (a.to_bits(), b.to_bits());
    a.as_ref().iter().zip(b.as_ref()).fold(true, |all, (a, b)| all & (a <= b))
}
