//! Pairs of parts: the kernel's answers for them, and the order of answers that tie.
//!
//! The kernel is inlined wherever it is called. Calling it on `dyn` parts keeps it to one copy for
//! each dimension, whatever types a program makes compounds of.

use core::cmp::Reverse;

use super::geometry::{Geometry, Question, When};
use crate::math::round::saturate;
use crate::math::{Fx, Steps3};
use crate::query::{Axis, ClosestPoints, Contact, Projection, Sweep};
use crate::shape::{Bounds, Convex};
use crate::space::{Kernel, Vector};

pub type Piece<'a, V> = &'a dyn Convex<V>;

/// Each part of `a` with each part of `b`.
pub fn of<V: Vector>(
    a: &impl Geometry<V>,
    b: &impl Geometry<V>,
) -> impl Iterator<Item = (impl Convex<V> + Copy, impl Convex<V> + Copy)> + Clone {
    a.pieces().flat_map(move |p| b.pieces().map(move |q| (p, q)))
}

/// Asks about the scene in which `a` has moved by `offset`. Only a compound can be moved, so it
/// may be `b` that goes the other way.
pub fn after<V: Vector, A: Geometry<V>, B: Geometry<V>, T>(
    (a, b): (&A, &B),
    offset: V,
    ask: impl Fn(&A, &B) -> T,
) -> Option<T> {
    a.displaced(offset).map(|a| ask(&a, b)).or_else(|| b.displaced(-offset).map(|b| ask(a, &b)))
}

#[inline(never)]
pub fn overlaps<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> bool {
    V::Kernel::overlaps(&a, &b)
}

#[inline(never)]
pub fn contact<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> Option<Contact<V>> {
    V::Kernel::contact(&a, &b)
}

/// The distance, in steps.
#[inline(never)]
pub fn gap<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> i64 {
    V::Kernel::distance(&a, &b).max(0)
}

#[inline(never)]
pub fn nearest<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> Option<ClosestPoints<V>> {
    V::Kernel::closest_points(&a, &b)
}

#[inline(never)]
pub fn cast<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, when: When<V>) -> Sweep<V> {
    when.of_convex(&a, &b)
}

pub fn ray<V: Vector>(from: V, by: V, piece: Piece<'_, V>) -> Sweep<V> {
    cast(&from, piece, When { moves: [by, V::default()], is_ray: true })
}

#[inline(never)]
pub fn each_axis<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, visit: &mut dyn FnMut(Axis<V>)) {
    V::Kernel::axes(a.view(), b.view()).for_each(visit);
}

/// The ends of a part's shadow, in steps times 2^16.
#[inline(never)]
pub fn shadow<V: Vector>(piece: Piece<'_, V>, axis: V::Direction) -> [i64; 2] {
    let Projection { min, max } = V::Kernel::project(piece.view(), axis);
    [min.to_bits(), max.to_bits()]
}

pub fn bounds<V: Vector>(pieces: impl Iterator<Item = impl Convex<V>>) -> Bounds<V> {
    pieces.map(|piece| piece.bounds()).reduce(Bounds::union).unwrap_or(Bounds::WORLD)
}

/// A vector of either dimension, with a z of zero in the plane.
pub fn widen<V: Vector>(v: V) -> Steps3 {
    let bits = v.to_bits();
    Steps3::from_array([0, 1, 2].map(|i| bits.as_ref().get(i).map_or(0, |&c| c.into())))
}

/// Undoes [`widen`], and saturates.
pub fn narrow<V: Vector>(steps: Steps3) -> V {
    let mut bits = V::default().to_bits();
    bits.as_mut().iter_mut().zip(steps.to_array()).for_each(|(own, c)| *own = saturate(c));
    V::from_bits(bits)
}

/// A direction's own bits: 2^30 steps long.
pub fn unit<V: Vector>(direction: V::Direction) -> Steps3 {
    widen::<V>(direction * Fx::from_bits(1 << 30))
}

pub fn length_squared(v: Steps3) -> i128 {
    v.wide_dot(v)
}

pub fn is_planar<V: Vector>() -> bool {
    V::default().to_bits().as_ref().len() == 2
}

/// Every offset of at most one step along each axis, but zero.
pub fn compass<V: Vector>() -> impl Iterator<Item = V> {
    let count = if is_planar::<V>() { 9 } else { 27 };
    (0..count)
        .map(|i| narrow(Steps3::new(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1)))
        .filter(|&offset| offset != V::default())
}

/// Least for the vector that wins a tie: the more vertical, then +y, +x and +z.
pub fn steepness(Steps3 { x, y, z }: Steps3) -> Reverse<[i64; 5]> {
    Reverse([y.abs(), y, x.signum(), x.abs(), z])
}

/// Least for the point that is most in the middle of the two shapes, and then of `a`. Ordering
/// points by their coordinates alone would favour one side.
pub fn centrality<V: Vector>(
    (a, b): (&impl Geometry<V>, &impl Geometry<V>),
    point: V,
) -> ([i128; 2], Reverse<[i64; 3]>) {
    let point = widen(point);
    let from = |of: Bounds<V>| length_squared(point * 2 - widen(of.min()) - widen(of.max()));
    let (from_a, from_b) = (from(bounds(a.pieces())), from(bounds(b.pieces())));
    ([from_a + from_b, from_a], Reverse([point.y, point.x, point.z]))
}
