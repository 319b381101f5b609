//! Putting answers in order. Equal keys mean equal items, so every way gives one result.

use core::hint::select_unpredictable;

use super::lanes::with_lanes;
use crate::math::round::low;

/// Up to this many items, passing each one by all the others beats branching.
pub const FEW: usize = 32;

/// An item with a stated order.
pub trait Key: Copy {
    type Order: Ord;

    fn key(&self) -> Self::Order;
}

impl Key for u32 {
    type Order = Self;

    #[inline(always)]
    fn key(&self) -> Self {
        *self
    }
}

impl Key for (u32, u32) {
    type Order = u64;

    #[inline(always)]
    fn key(&self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.1)
    }
}

/// On a microcontroller, `core`'s sort would cost 6 KiB of flash and bring a panic path, and a
/// radix sort 4 KiB of stack.
const IS_BARE_METAL: bool = cfg!(target_os = "none");

#[inline]
pub fn sort<T: Key>(items: &mut [T]) {
    if IS_BARE_METAL {
        heap_sort(items);
    } else if items.len() <= FEW && size_of::<T>() <= 8 {
        for end in 1..=items.len() {
            if let Some((last, sorted)) = items.get_mut(..end).and_then(<[T]>::split_last_mut) {
                *last = insert(sorted, *last);
            }
        }
    } else {
        items.sort_unstable_by_key(T::key);
    }
}

/// Sorts `pairs`, with the help of `spare` if that is as long.
#[inline]
pub fn sort_pairs(pairs: &mut [(u32, u32)], spare: &mut [(u32, u32)]) {
    const MANY: usize = 192;
    match (pairs.len(), spare.get_mut(..pairs.len())) {
        (MANY..0xffff_ffff, Some(spare)) if !IS_BARE_METAL => {
            with_lanes!(_ => radix_sort(pairs, spare));
        }
        _ => sort(pairs),
    }
}

/// Fills `all`, which starts with one sorted list and has just the room for `other` too.
pub fn merge<T: Key>(all: &mut [T], other: &[T]) {
    let (mut own, mut others) = (all.len().saturating_sub(other.len()), other.len());
    // From the back, so that nothing is written over before it is read.
    while let Some(&theirs) = other.get(others.wrapping_sub(1)) {
        let held = all.get(own.wrapping_sub(1)).copied().filter(|held| held.key() > theirs.key());
        let Some(place) = all.get_mut(own + others - 1) else { return };
        *place = held.unwrap_or(theirs);
        (own, others) = (own - usize::from(held.is_some()), others - usize::from(held.is_none()));
    }
}

/// Puts `item` among sorted items, without a branch, and returns the greatest, which drops out.
#[inline(always)]
pub fn insert<T: Key>(sorted: &mut [T], mut item: T) -> T {
    for held in sorted {
        let (is_less, old) = (item.key() < held.key(), *held);
        (*held, item) =
            (select_unpredictable(is_less, item, old), select_unpredictable(is_less, old, item));
    }
    item
}

/// Least significant digit first, over only the bits in which the items differ.
#[inline(always)]
fn radix_sort(items: &mut [(u32, u32)], spare: &mut [(u32, u32)]) {
    const MOST_BITS: u32 = 10;
    let first = items.first().map_or(0, Key::key);
    let differing = items.iter().fold(0, |bits, item| bits | (item.key() ^ first));
    let minor_bits = u32::BITS - low(differing).leading_zeros();
    let bits = minor_bits + u64::BITS - (differing >> 32).leading_zeros();
    let packed = |&(major, minor): &(u32, u32)| {
        let (major, minor) = (u64::from(major), u64::from(minor));
        major << minor_bits | minor & ((1 << minor_bits) - 1)
    };

    let passes = bits.div_ceil(MOST_BITS.min(items.len().max(2).ilog2()));
    let width = bits.div_ceil(passes.max(1));
    let (mut from, mut to) = (items, spare);
    for pass in 0..passes {
        let digit = |item: &(u32, u32)| {
            (low(packed(item) >> (pass * width)) & ((1 << width) - 1)) as usize % (1 << MOST_BITS)
        };
        let mut starts = [0_u32; 1 << MOST_BITS];
        for item in from.iter() {
            starts[digit(item)] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut().take(1 << width) {
            (*start, total) = (total, total + *start);
        }
        for item in from.iter() {
            let start = &mut starts[digit(item)];
            if let Some(place) = to.get_mut(*start as usize) {
                *place = *item;
            }
            *start += 1;
        }
        (from, to) = (to, from);
    }
    if passes % 2 == 1 {
        to.iter_mut().zip(from).for_each(|(place, item)| *place = *item);
    }
}

fn heap_sort<T: Key>(mut heap: &mut [T]) {
    heapify(heap);
    while let Some((last, rest @ [_, ..])) = heap.split_last_mut() {
        core::mem::swap(&mut rest[0], last);
        sift_down(rest, 0);
        heap = rest;
    }
}

/// Puts the greatest first, and each item `i` before the lesser ones at `2i + 1` and `2i + 2`.
#[inline]
pub fn heapify<T: Key>(heap: &mut [T]) {
    (0..heap.len() / 2).rev().for_each(|at| sift_down(heap, at));
}

#[inline]
pub fn sift_down<T: Key>(heap: &mut [T], mut at: usize) {
    while let Some(children) = heap.get(2 * at + 1..) {
        let is_right = matches!(children, [left, right, ..] if left.key() < right.key());
        let child = 2 * at + 1 + usize::from(is_right);
        match heap.get_disjoint_mut([at, child]) {
            Ok([upper, lower]) if upper.key() < lower.key() => core::mem::swap(upper, lower),
            _ => return,
        }
        at = child;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    fn pairs() -> impl Strategy<Value = std::vec::Vec<(u32, u32)>> {
        (any::<[u32; 2]>(), 0..32_u32, 0..32_u32).prop_flat_map(|(base, major, minor)| {
            let pair = move |(a, b): (u32, u32)| (base[0] ^ a >> major, base[1] ^ b >> minor);
            prop::collection::vec(any::<(u32, u32)>().prop_map(pair), 0..300)
        })
    }

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(500))]

        #[test]
        fn every_sort_agrees_with_the_standard_one(items in pairs()) {
            let [mut expected, mut by_heap, mut by_radix, mut spare] = [(); 4].map(|()| items.clone());
            expected.sort_unstable();
            super::heap_sort(&mut by_heap);
            super::radix_sort(&mut by_radix, &mut spare);
            prop_assert_eq!(&by_heap, &expected);
            prop_assert_eq!(&by_radix, &expected);
        }
    }
}
