//! Pairs of parts: the kernel's answers for them, and the order of answers that tie.
//!
//! Shapes are `dyn` here, and a part is only an index until the kernel is called. So there is one
//! copy of this code for each dimension, whatever types a program uses, and little on the stack.

use core::cmp::Reverse;

use super::geometry::{HowDeep, HowFar, Question, When, WhereNearest, Whether, of_any_convex};
use super::laid::{Piece, Solid, with_convex};
use crate::IS_BARE_METAL;
use crate::math::round::saturate;
use crate::math::{Fx, Steps3};
use crate::query::{Axis, ClosestPoints, Contact, Projection, Sweep};
use crate::shape::Bounds;
use crate::space::{Kernel, Vector};

/// More steps than the tolerance of any answer.
pub const DOUBT: i64 = 256;

impl<V: Vector> Piece<'_, V> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn bounds(self) -> Bounds<V> {
        self.known_bounds().unwrap_or_else(|| {
            let mut bounds = Bounds::WORLD;
            self.with(|part| bounds = part.bounds());
            bounds
        })
    }

    /// The ends of its shadow, in steps times 2^16.
    #[inline(never)]
    pub fn shadow(self, axis: V::Direction) -> [i64; 2] {
        let mut ends = [0; 2];
        self.with(|part| {
            let Projection { min, max } = V::Kernel::project(part.view(), axis);
            ends = [min.to_bits(), max.to_bits()];
        });
        ends
    }
}

pub fn pieces<V: Vector>(of: Solid<'_, V>) -> impl Iterator<Item = Piece<'_, V>> + Clone {
    (0..of.count()).map(move |index| of.piece(index))
}

/// The pairs of a part of `a` and one of `b`, in no set order, but for those that are known to stay
/// over `steps` apart while `a` moves by `motion`.
#[inline]
pub fn along<'a, V: Vector>(
    (a, b): (Solid<'a, V>, Solid<'a, V>),
    motion: Steps3,
    steps: i64,
) -> impl Iterator<Item = (Piece<'a, V>, Piece<'a, V>)> + Clone {
    // One part of the smaller shape is compared with all of the other at once.
    let is_swapped = !IS_BARE_METAL && a.count() > b.count();
    let (few, many, motion) = if is_swapped { (b, a, -motion) } else { (a, b, motion) };
    // Two counters take far less flash and stack than `flat_map`.
    let (mut i, mut j, mut far) = (0, 0, 0);
    core::iter::from_fn(move || {
        while i < few.count() {
            if j == 0 {
                far = many.far_from(few.piece(i), motion, steps);
            }
            let skipped = far.trailing_ones();
            (j, far) = (j + skipped as usize + 1, far.unbounded_shr(skipped + 1));
            if j <= many.count() {
                let (one, other) = (few.piece(i), many.piece(j - 1));
                return Some(if is_swapped { (other, one) } else { (one, other) });
            }
            (i, j) = (i + 1, 0);
        }
        None
    })
}

/// As [`along`], for shapes at rest.
#[inline]
pub fn within<'a, V: Vector>(
    a: Solid<'a, V>,
    b: Solid<'a, V>,
    steps: i64,
) -> impl Iterator<Item = (Piece<'a, V>, Piece<'a, V>)> + Clone {
    along((a, b), Steps3::default(), steps)
}

/// Each part of `a` with each part of `b`.
#[inline]
pub fn of<'a, V: Vector>(
    a: Solid<'a, V>,
    b: Solid<'a, V>,
) -> impl Iterator<Item = (Piece<'a, V>, Piece<'a, V>)> + Clone {
    within(a, b, Fx::MAX.steps())
}

/// Asks about the scene in which `a` has moved by `offset`. Only a compound can be moved, so it
/// may be `b` that goes the other way.
pub fn after<V: Vector, T>(
    (a, b): (Solid<'_, V>, Solid<'_, V>),
    offset: V,
    mut ask: impl FnMut(Solid<'_, V>, Solid<'_, V>) -> T,
) -> Option<T> {
    a.after(offset, |a| ask(a, b)).or_else(|| b.after(-offset, |b| ask(a, b)))
}

#[cfg_attr(target_os = "none", inline(never))]
fn ask<V: Vector, Q: Question<V>>(question: Q, [a, b]: [Piece<'_, V>; 2]) -> Option<Q::Answer> {
    let mut answer = None;
    a.with(|a| b.with(|b| answer = Some(of_any_convex(question, a, b))));
    answer
}

#[inline]
pub fn contact<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> Option<Contact<V>> {
    ask(HowDeep, [a, b])?
}

pub fn nearest<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> Option<ClosestPoints<V>> {
    ask(WhereNearest, [a, b])?
}

pub fn cast<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, when: When<V>) -> Sweep<V> {
    ask(when, [a, b]).unwrap_or(Sweep::Clear)
}

#[inline(never)]
pub fn each_axis<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, visit: &mut dyn FnMut(Axis<V>)) {
    a.with(|a| b.with(|b| V::Kernel::axes(a.view(), b.view()).for_each(&mut *visit)));
}

/// On bare metal this asks for the contact, which saves a copy of the kernel.
pub fn overlaps<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> bool {
    if IS_BARE_METAL {
        return contact(a, b).is_some();
    }
    ask(Whether, [a, b]) == Some(true)
}

/// The distance, in steps. On bare metal this asks for the nearest points, for the same reason.
pub fn gap<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> i64 {
    if IS_BARE_METAL {
        return nearest(a, b).map_or(0, |near| near.distance.steps());
    }
    ask(HowFar, [a, b]).map_or(0, |gap| Fx::saturating(gap.max(0)).steps())
}

/// Whether two parts may be `most` steps apart, or less.
#[inline]
pub fn may_be_within<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, most: i64) -> bool {
    !b.is_far_from(a, Steps3::default(), most)
}

/// The distance in steps, if it is at most `most`.
pub fn gap_within<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, most: i64) -> Option<i64> {
    may_be_within(a, b, most).then(|| gap(a, b)).filter(|&gap| gap <= most)
}

/// Whether a point is `most` steps from a part, or less.
pub fn is_within<V: Vector>(point: V, piece: Piece<'_, V>, most: i64) -> bool {
    with_point(point, |point| gap_within(point, piece, most).is_some())
}

#[inline]
pub fn with_point<V: Vector, T>(point: V, ask: impl FnOnce(Piece<'_, V>) -> T) -> T {
    with_convex(&point, |point| ask(point.piece(0)))
}

/// The direction and the length of a vector, unless it is zero.
pub fn measure<V: Vector>(v: V) -> Option<(V::Direction, Fx)> {
    let way = if IS_BARE_METAL {
        of_any_convex(WhereNearest, &v, &V::default())
    } else {
        V::Kernel::closest_points(&v, &V::default())
    }?;
    (way.distance > Fx::ZERO).then_some((way.normal, way.distance))
}

pub fn ray<V: Vector>(from: V, by: V, piece: Piece<'_, V>) -> Sweep<V> {
    with_point(from, |from| cast(from, piece, When { moves: [by, V::default()], is_ray: true }))
}

pub fn bounds<V: Vector>(all: impl Iterator<Item = Bounds<V>>) -> Bounds<V> {
    all.reduce(Bounds::union).unwrap_or(Bounds::WORLD)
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
    (a, b): (Solid<'_, V>, Solid<'_, V>),
    point: V,
) -> ([i128; 2], Reverse<[i64; 3]>) {
    let point = widen(point);
    let from = |of: Bounds<V>| length_squared(point * 2 - widen(of.min()) - widen(of.max()));
    let (from_a, from_b) =
        (from(bounds(pieces(a).map(Piece::bounds))), from(bounds(pieces(b).map(Piece::bounds))));
    ([from_a + from_b, from_a], Reverse([point.y, point.x, point.z]))
}
