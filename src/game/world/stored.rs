//! A world and a tracker are each stored as a sequence with one item for every place in their
//! storage, so that they come back with as much room as they had.

#[cfg(feature = "std")]
extern crate alloc;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Collider, Tracker, World};

/// Storage that loading can make: an array, or with `std` a `Vec` or a boxed slice.
pub trait Owned<T>: AsRef<[T]> + Sized {
    /// With `T::default()` wherever there is no item.
    fn of<E: Error>(items: impl Iterator<Item = Result<Option<T>, E>>) -> Result<Self, E>;
}

impl<T: Copy + Default, const N: usize> Owned<T> for [T; N] {
    fn of<E: Error>(items: impl Iterator<Item = Result<Option<T>, E>>) -> Result<Self, E> {
        let mut array = [T::default(); N];
        for (index, item) in items.enumerate() {
            let Some(item) = item? else { continue };
            let full = || {
                E::custom(format_args!("place {index} is in use, but the array is only {N} long"))
            };
            *array.get_mut(index).ok_or_else(full)? = item;
        }
        Ok(array)
    }
}

#[cfg(feature = "std")]
impl<T: Default> Owned<T> for alloc::vec::Vec<T> {
    fn of<E: Error>(items: impl Iterator<Item = Result<Option<T>, E>>) -> Result<Self, E> {
        items.map(|item| item.map(Option::unwrap_or_default)).collect()
    }
}

#[cfg(feature = "std")]
impl<T: Default> Owned<T> for alloc::boxed::Box<[T]> {
    fn of<E: Error>(items: impl Iterator<Item = Result<Option<T>, E>>) -> Result<Self, E> {
        alloc::vec::Vec::of(items).map(Self::from)
    }
}

/// Reads a sequence of optional `Item`s into storage, by way of a function that may refuse one.
struct Places<S, Item, F>(F, PhantomData<(S, Item)>);

impl<'de, T, S, Item, F> Visitor<'de> for Places<S, Item, F>
where
    S: Owned<T>,
    Item: DeserializeOwned,
    F: FnMut(Option<Item>) -> Result<Option<T>, &'static str>,
{
    type Value = S;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence with an item or a null for each place in the storage")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut places: A) -> Result<S, A::Error> {
        let items = core::iter::from_fn(|| places.next_element().transpose());
        S::of(items.map(|item| (self.0)(item?).map_err(Error::custom)))
    }
}

impl<S: AsRef<[Option<Collider>]>> Serialize for World<S> {
    fn serialize<To: Serializer>(&self, serializer: To) -> Result<To::Ok, To::Error> {
        self.storage.as_ref().serialize(serializer)
    }
}

/// Into an array, or with the `std` feature a `Vec` or a boxed slice.
impl<'de, S: Owned<Option<Collider>>> Deserialize<'de> for World<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keep = |place: Option<Collider>| Ok(place.map(Some));
        deserializer.deserialize_seq(Places(keep, PhantomData)).map(Self::new)
    }
}

impl<S: AsRef<[(u32, u32)]>> Serialize for Tracker<S> {
    fn serialize<To: Serializer>(&self, serializer: To) -> Result<To::Ok, To::Error> {
        serializer.collect_seq((0..self.storage.as_ref().len()).map(|i| self.pairs().get(i)))
    }
}

/// Into an array, or with the `std` feature a `Vec` or a boxed slice.
impl<'de, S: Owned<(u32, u32)>> Deserialize<'de> for Tracker<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut len, mut last) = (0, Some((0, 0)));
        let check = |place: Option<(u32, u32)>| {
            if place.is_some_and(|(a, b)| a >= b || last.is_none_or(|last| last >= (a, b))) {
                return Err(
                    "a tracker's pairs must come first, in order, each with its lesser id first",
                );
            }
            (len, last) = (len + usize::from(place.is_some()), place);
            Ok(place)
        };
        let storage = deserializer.deserialize_seq(Places(check, PhantomData))?;
        Ok(Self { storage, start: 0, len })
    }
}
