//! The stored forms. Numbers are raw bits, and whatever has a rule is loaded through the
//! constructor that checks it. docs/storage.md states the format, which is a promise to users.

use core::convert::Infallible;
use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::dim3::{self, Dir3, Rot3, Vec3};
use crate::{
    Aabb, Bounds, Capsule, Checksum, Checksummer, Circle, Dir2, Fx, MAX_CORNERS, Obb, Polygon,
    Segment, ShapeError, Vec2,
};

/// The checksum of any serializable state, the same on every platform.
///
/// It covers the state's [postcard](https://docs.rs/postcard) encoding, so it differs from
/// [`checksum`](crate::checksum). Keep hash maps out of the state, since their order varies.
///
/// ```
/// use fixcollide::{Vec2, checksum_serialized, vec2};
///
/// #[derive(serde::Serialize)]
/// struct Game {
///     tick: u32,
///     units: Vec<Vec2>,
/// }
///
/// let at = |tick| checksum_serialized(&Game { tick, units: vec![vec2!(1, 2)] });
/// assert_ne!(at(7)?, at(8)?);
/// # Ok::<(), fixcollide::NotSerializable>(())
/// ```
///
/// # Errors
/// If the state's own `Serialize` fails, or gives a sequence or map without its length.
pub fn checksum_serialized(state: &(impl Serialize + ?Sized)) -> Result<u64, NotSerializable> {
    postcard::serialize_with_flavor(state, Sink(Checksummer::new())).or(Err(NotSerializable))
}

/// The error of [`checksum_serialized`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NotSerializable;

impl fmt::Display for NotSerializable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "the state did not serialize: give every sequence and map a length, and avoid \
             #[serde(flatten)]",
        )
    }
}

impl core::error::Error for NotSerializable {}

struct Sink(Checksummer);

impl postcard::ser_flavors::Flavor for Sink {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        byte.add_to(&mut self.0);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.finish())
    }
}

/// Stores a type as another, given the way there and the checked way back.
macro_rules! stored_as {
    ($type:ty $(where $n:ident)?, $stored:ty, $save:expr, $load:expr) => {
        impl$(<const $n: usize>)? Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(&Self) -> $stored = $save;
                save(self).serialize(serializer)
            }
        }

        impl<'de $(, const $n: usize)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($stored) -> Result<Self, _> = $load;
                load(<$stored>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

/// The fields of each shape. A format that writes a struct's name writes these.
mod stored {
    use super::{Corners, Deserialize, Fx, Serialize};

    macro_rules! records {
        ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
            #[derive(Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct $name<V> { $(pub $field: $type),* }
        )*};
    }

    records! {
        Bounds { min: V, max: V }
        Aabb { min: V, max: V }
        Circle { center: V, radius: Fx }
        Sphere { center: V, radius: Fx }
        Segment { origin: V, offsets: [V; 2] }
        Capsule { origin: V, offsets: [V; 2], radius: Fx }
        Obb { center: V, offsets: [V; 2] }
        Obb3 { center: V, half_axes: [V; 3] }
        Polygon { origin: V, offsets: Corners<V>, radius: Fx }
        Hull { origin: V, offsets: Corners<V> }
    }
}

stored_as!(Fx, i32, |n| n.to_bits(), |bits| Ok::<_, Infallible>(Fx::from_bits(bits)));
stored_as!(Vec2, [i32; 2], |v| v.to_bits(), |bits| Ok::<_, Infallible>(Vec2::from_bits(bits)));
stored_as!(Vec3, [i32; 3], |v| v.to_bits(), |bits| Ok::<_, Infallible>(Vec3::from_bits(bits)));
stored_as!(Dir3, [i32; 3], |direction| direction.to_bits(), Dir3::from_bits);
stored_as!(Rot3, [i32; 4], |rotation| rotation.to_bits(), Rot3::from_bits);
stored_as!(Dir2, [i32; 2], |direction| direction.to_bits(), Dir2::from_bits);
stored_as!(Bounds, stored::Bounds<Vec2>, |b| stored::Bounds { min: b.min(), max: b.max() }, |b| {
    Ok::<_, Infallible>(Bounds::new(b.min, b.max))
});
stored_as!(Aabb, stored::Aabb<Vec2>, |b| stored::Aabb { min: b.min(), max: b.max() }, |b| {
    Aabb::new(b.min, b.max)
});
stored_as!(
    Circle,
    stored::Circle<Vec2>,
    |c| stored::Circle { center: c.center(), radius: c.radius() },
    |c| Circle::new(c.center, c.radius)
);
stored_as!(
    Segment,
    stored::Segment<Vec2>,
    |s| stored::Segment { origin: s.origin(), offsets: s.offsets() },
    |s| Segment::new(s.offsets[0], s.offsets[1]).map(|segment| segment.moved(s.origin))
);
stored_as!(
    Capsule,
    stored::Capsule<Vec2>,
    |c| stored::Capsule {
        origin: c.segment().origin(),
        offsets: c.segment().offsets(),
        radius: c.radius(),
    },
    |c| Capsule::new(c.offsets[0], c.offsets[1], c.radius).map(|capsule| capsule.moved(c.origin))
);
stored_as!(
    Obb,
    stored::Obb<Vec2>,
    |b| stored::Obb { center: b.center(), offsets: b.half() },
    |b| { Obb::from_half(b.center, b.offsets) }
);
stored_as!(
    Polygon<N> where N,
    stored::Polygon<Vec2>,
    |p| stored::Polygon {
        origin: p.origin(),
        offsets: Corners(heapless::Vec::from_slice(p.offsets()).unwrap_or_default()),
        radius: p.radius(),
    },
    |p| Polygon::from_stored(&p.offsets.0)?.moved(p.origin).rounded(p.radius)
);

stored_as!(
    Bounds<Vec3>,
    stored::Bounds<Vec3>,
    |b| stored::Bounds { min: b.min(), max: b.max() },
    |b| Ok::<_, Infallible>(Bounds::new(b.min, b.max))
);
stored_as!(dim3::Aabb, stored::Aabb<Vec3>, |b| stored::Aabb { min: b.min(), max: b.max() }, |b| {
    dim3::Aabb::new(b.min, b.max)
});
stored_as!(
    dim3::Sphere,
    stored::Sphere<Vec3>,
    |s| stored::Sphere { center: s.center(), radius: s.radius() },
    |s| dim3::Sphere::new(s.center, s.radius)
);
stored_as!(
    dim3::Obb,
    stored::Obb3<Vec3>,
    |b| stored::Obb3 { center: b.center(), half_axes: b.half_axes() },
    |b| dim3::Obb::from_half_axes(b.center, b.half_axes)
);
stored_as!(
    dim3::Hull<N> where N,
    stored::Hull<Vec3>,
    |h| stored::Hull { origin: h.origin(), offsets: Corners(h.offsets().collect()) },
    |h| dim3::Hull::keeping(&h.offsets.0).map(|hull| hull.moved(h.origin))
);

/// A sequence that is refused in the library's own words when it is too long.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Corners<V>(heapless::Vec<V, MAX_CORNERS>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Corners<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(heapless::Vec::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Corners<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of corners")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut corners: A) -> Result<Self, A::Error> {
        while let Some(corner) = corners.next_element()? {
            self.0.push(corner).map_err(|_| A::Error::custom(ShapeError::TooManyCorners))?;
        }
        Ok(self)
    }
}
