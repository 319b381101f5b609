//! Checksums of the collections whose order is the same on every peer.

extern crate std;

use std::boxed::Box;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::string::String;
use std::vec::Vec;

use crate::{Checksum, Checksummer};

impl<T: Checksum + ?Sized> Checksum for Box<T> {
    #[inline]
    fn add_to(&self, sum: &mut Checksummer) {
        T::add_to(self, sum);
    }
}

impl Checksum for String {
    #[inline]
    fn add_to(&self, sum: &mut Checksummer) {
        self.as_str().add_to(sum);
    }
}

macro_rules! collections {
    ($($collection:ident<$($T:ident),*>),*) => {$(
        /// The same as a slice of its items.
        impl<$($T: Checksum),*> Checksum for $collection<$($T),*> {
            #[inline]
            fn add_to(&self, sum: &mut Checksummer) {
                (self.len() as u64).add_to(sum);
                for item in self {
                    item.add_to(sum);
                }
            }
        }
    )*};
}
collections!(Vec<T>, VecDeque<T>, BTreeSet<T>, BTreeMap<K, V>);
