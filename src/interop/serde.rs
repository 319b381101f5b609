//! The stored forms. Numbers are raw bits, and whatever has a rule is loaded through the
//! constructor that checks it. docs/storage.md states the format, which is a promise to users.

use core::convert::Infallible;
use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
    use super::{Corners, Deserialize, Fx, Serialize, Vec2};

    macro_rules! records {
        ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
            #[derive(Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct $name { $(pub $field: $type),* }
        )*};
    }

    records! {
        Bounds { min: Vec2, max: Vec2 }
        Aabb { min: Vec2, max: Vec2 }
        Circle { center: Vec2, radius: Fx }
        Segment { origin: Vec2, offsets: [Vec2; 2] }
        Capsule { origin: Vec2, offsets: [Vec2; 2], radius: Fx }
        Obb { center: Vec2, offsets: [Vec2; 2] }
        Polygon { origin: Vec2, offsets: Corners, radius: Fx }
    }
}

stored_as!(Fx, i32, |n| n.to_bits(), |bits| Ok::<_, Infallible>(Fx::from_bits(bits)));
stored_as!(Vec2, [i32; 2], |v| v.to_bits(), |bits| Ok::<_, Infallible>(Vec2::from_bits(bits)));
stored_as!(Dir2, [i32; 2], |direction| direction.to_bits(), Dir2::from_bits);
stored_as!(Bounds, stored::Bounds, |b| stored::Bounds { min: b.min(), max: b.max() }, |b| {
    Ok::<_, Infallible>(Bounds::new(b.min, b.max))
});
stored_as!(Aabb, stored::Aabb, |b| stored::Aabb { min: b.min(), max: b.max() }, |b| {
    Aabb::new(b.min, b.max)
});
stored_as!(
    Circle,
    stored::Circle,
    |c| stored::Circle { center: c.center(), radius: c.radius() },
    |c| Circle::new(c.center, c.radius)
);
stored_as!(
    Segment,
    stored::Segment,
    |s| stored::Segment { origin: s.origin(), offsets: s.offsets() },
    |s| Segment::new(s.offsets[0], s.offsets[1]).map(|segment| segment.moved(s.origin))
);
stored_as!(
    Capsule,
    stored::Capsule,
    |c| stored::Capsule {
        origin: c.segment().origin(),
        offsets: c.segment().offsets(),
        radius: c.radius(),
    },
    |c| Capsule::new(c.offsets[0], c.offsets[1], c.radius).map(|capsule| capsule.moved(c.origin))
);
stored_as!(Obb, stored::Obb, |b| stored::Obb { center: b.center(), offsets: b.half() }, |b| {
    Obb::from_half(b.center, b.offsets)
});
stored_as!(
    Polygon<N> where N,
    stored::Polygon,
    |p| stored::Polygon {
        origin: p.origin(),
        offsets: Corners(heapless::Vec::from_slice(p.offsets()).unwrap_or_default()),
        radius: p.radius(),
    },
    |p| Polygon::from_stored(&p.offsets.0)?.moved(p.origin).rounded(p.radius)
);

/// A sequence that is refused in the library's own words when it is too long.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Corners(heapless::Vec<Vec2, MAX_CORNERS>);

impl<'de> Deserialize<'de> for Corners {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Corners {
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
