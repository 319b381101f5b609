//! Checksums that are the same on every platform.
//!
//! `Hash` will not do: it writes native-endian bytes and `usize` lengths.

use core::hash::Hasher;

use twox_hash::XxHash64;

use crate::dim3::{self, Dir3, Rot3, Vec3};
use crate::{
    Aabb, Angle, Axis, Bounds, Capsule, Circle, ClosestPoints, Contact, Dir2, Entry, Frac, Fx, Hit,
    Impact, Manifold, ManifoldPoint, Meeting, Motion, Neighbor, Obb, Polygon, Pose, Projection,
    Rot2, Segment, Shape, Sweep, Turn, Vec2, Vector, Wide,
};

/// State that peers can compare by [`checksum`].
///
/// Tuples, slices, options and every integer but `usize` and `isize` have it. With the `std`
/// feature, so do `Vec`, `Box`, `String` and the collections that keep an order. An implementation
/// is one line:
///
/// ```
/// use fixcollide::{Checksum, Checksummer, Vec2, checksum, vec2};
///
/// struct Unit {
///     position: Vec2,
///     health: u16,
/// }
///
/// impl Checksum for Unit {
///     fn add_to(&self, sum: &mut Checksummer) {
///         (self.position, self.health).add_to(sum);
///     }
/// }
///
/// let mut army = vec![Unit { position: vec2!(1, 2), health: 100 }];
/// let before = checksum(army.as_slice());
/// army[0].health -= 1;
/// assert_ne!(checksum(army.as_slice()), before);
/// ```
pub trait Checksum {
    /// Adds every part of this value to `sum`.
    fn add_to(&self, sum: &mut Checksummer);
}

/// The checksum of `value`: xxHash64 of its integers, each in little-endian order.
///
/// ```
/// use fixcollide::{checksum, vec2};
///
/// let (tick, ball) = (60_u32, vec2!(1, 2));
/// assert_ne!(checksum(&(tick, ball)), checksum(&(tick, -ball)));
/// ```
#[must_use]
pub fn checksum(value: &(impl Checksum + ?Sized)) -> u64 {
    let mut sum = Checksummer::new();
    value.add_to(&mut sum);
    sum.finish()
}

/// A checksum in progress, for state that is gathered piece by piece.
///
/// ```
/// use fixcollide::{Checksum, Checksummer, checksum, vec2};
///
/// let mut sum = Checksummer::new();
/// 60_u32.add_to(&mut sum);
/// vec2!(1, 2).add_to(&mut sum);
/// assert_eq!(sum.finish(), checksum(&(60_u32, vec2!(1, 2))));
/// ```
#[derive(Clone, Debug)]
pub struct Checksummer {
    hash: XxHash64,
    /// The hash is several times quicker on a batch than on each integer alone.
    batch: [u8; 128],
    len: usize,
}

impl Default for Checksummer {
    fn default() -> Self {
        Self::new()
    }
}

impl Checksummer {
    /// A checksum of nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self { hash: XxHash64::default(), batch: [0; 128], len: 0 }
    }

    /// The checksum of all that has been added.
    #[must_use]
    pub fn finish(&self) -> u64 {
        let mut sum = self.clone();
        sum.flush();
        sum.hash.finish()
    }

    #[inline]
    fn write<const N: usize>(&mut self, bytes: [u8; N]) {
        if self.len > self.batch.len() - N {
            self.flush();
        }
        self.batch[self.len..][..N].copy_from_slice(&bytes);
        self.len += N;
    }

    fn flush(&mut self) {
        self.hash.write(&self.batch[..self.len]);
        self.len = 0;
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Checksum for $integer {
            #[inline]
            fn add_to(&self, sum: &mut Checksummer) {
                sum.write(self.to_le_bytes());
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Checksum, $($rest: Checksum),*> Checksum for ($first, $($rest,)*) {
            #[inline]
            #[expect(non_snake_case, reason = "each field is named after its type")]
            fn add_to(&self, sum: &mut Checksummer) {
                let ($first, $($rest,)*) = self;
                $first.add_to(sum);
                $($rest.add_to(sum);)*
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I J K L);

impl<T: Checksum + ?Sized> Checksum for &T {
    #[inline]
    fn add_to(&self, sum: &mut Checksummer) {
        T::add_to(self, sum);
    }
}

/// The length as a `u64`, and then the items.
impl<T: Checksum> Checksum for [T] {
    #[inline]
    fn add_to(&self, sum: &mut Checksummer) {
        (self.len() as u64).add_to(sum);
        for item in self {
            item.add_to(sum);
        }
    }
}

/// The items alone, since the length is part of the type.
impl<T: Checksum, const N: usize> Checksum for [T; N] {
    #[inline]
    fn add_to(&self, sum: &mut Checksummer) {
        for item in self {
            item.add_to(sum);
        }
    }
}

impl<T: Checksum> Checksum for Option<T> {
    #[inline]
    fn add_to(&self, sum: &mut Checksummer) {
        self.is_some().add_to(sum);
        if let Some(value) = self {
            value.add_to(sum);
        }
    }
}

/// Checksums each type as the parts that it lists.
macro_rules! by_parts {
    ($($type:ty $(where $V:ident)?: |$value:ident| $parts:expr;)*) => {$(
        impl$(<$V: Vector>)? Checksum for $type {
            #[inline]
            fn add_to(&self, sum: &mut Checksummer) {
                let $value = self;
                $parts.add_to(sum);
            }
        }
    )*};
}

by_parts! {
    bool: |flag| u8::from(*flag);
    char: |letter| u32::from(*letter);
    str: |text| text.as_bytes();
    Fx: |n| n.to_bits();
    Wide: |n| n.to_bits();
    Frac: |n| n.to_bits();
    Angle: |angle| angle.to_bits();
    Turn: |turn| turn.to_bits();
    Vec2: |v| v.to_bits();
    Dir2: |direction| direction.to_bits();
    Rot2: |rotation| rotation.direction();
    Pose: |pose| (pose.position, pose.rotation);
    Bounds<V> where V: |bounds| (bounds.min(), bounds.max());
    Circle: |circle| (circle.center(), circle.radius());
    Segment: |segment| (segment.origin(), segment.offsets());
    Capsule: |capsule| (capsule.segment(), capsule.radius());
    Aabb: |aabb| (aabb.min(), aabb.max());
    Obb: |obb| (obb.center(), obb.half());
    Contact<V> where V: |c| (c.normal, c.depth, c.push, c.point);
    ManifoldPoint: |p| (p.point, p.depth);
    Manifold: |m| (m.normal, m.first, m.second);
    ClosestPoints<V> where V: |c| (c.normal, c.distance, c.on_a, c.on_b);
    Projection: |p| (p.min, p.max);
    Axis<V> where V: |axis| (axis.normal, axis.depth);
    Hit<V> where V: |hit| (hit.time, hit.normal, hit.point, hit.travel);
    Motion: |motion| (motion.by, motion.turn);
    Impact<V> where V: |i| (i.id, i.hit, i.was_overlapping);
    Meeting<V> where V: |m| (m.a, m.b, m.hit, m.was_overlapping);
    Neighbor: |n| (n.distance, n.id);
    Vec3: |v| v.to_bits();
    Dir3: |direction| direction.to_bits();
    Rot3: |rotation| rotation.to_bits();
    dim3::Pose: |pose| (pose.position, pose.rotation);
    dim3::Sphere: |sphere| (sphere.center(), sphere.radius());
    dim3::Aabb: |aabb| (aabb.min(), aabb.max());
    dim3::Obb: |obb| (obb.center(), obb.half_axes());
}

impl<const D: usize> Checksum for Entry<D> {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.region.min, self.region.max, self.layers, self.mask, self.id).add_to(sum);
    }
}

/// The same whatever `N` is.
impl<const N: usize> Checksum for Polygon<N> {
    fn add_to(&self, sum: &mut Checksummer) {
        self.value().add_to(sum);
    }
}

impl<const N: usize> Checksum for Shape<N> {
    fn add_to(&self, sum: &mut Checksummer) {
        match self {
            Self::Point(point) => (0_u8, point).add_to(sum),
            Self::Circle(circle) => (1_u8, circle).add_to(sum),
            Self::Segment(segment) => (2_u8, segment).add_to(sum),
            Self::Capsule(capsule) => (3_u8, capsule).add_to(sum),
            Self::Aabb(aabb) => (4_u8, aabb).add_to(sum),
            Self::Obb(obb) => (5_u8, obb).add_to(sum),
            Self::Polygon(polygon) => (6_u8, polygon).add_to(sum),
        }
    }
}

/// The same whatever `N` is.
impl<const N: usize> Checksum for dim3::Hull<N> {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.origin(), self.offsets().len() as u64).add_to(sum);
        self.offsets().for_each(|offset| offset.add_to(sum));
    }
}

impl<const N: usize> Checksum for dim3::Shape<N> {
    fn add_to(&self, sum: &mut Checksummer) {
        match self {
            Self::Point(point) => (0_u8, point).add_to(sum),
            Self::Sphere(sphere) => (1_u8, sphere).add_to(sum),
            Self::Aabb(aabb) => (2_u8, aabb).add_to(sum),
            Self::Obb(obb) => (3_u8, obb).add_to(sum),
            Self::Hull(hull) => (4_u8, hull).add_to(sum),
        }
    }
}

impl<V: Vector> Checksum for Sweep<V> {
    fn add_to(&self, sum: &mut Checksummer) {
        match self {
            Self::Clear => 0_u8.add_to(sum),
            Self::Overlapping(hit) => (1_u8, hit).add_to(sum),
            Self::Hit(hit) => (2_u8, hit).add_to(sum),
            Self::Undecided(hit) => (3_u8, hit).add_to(sum),
        }
    }
}
