//! Putting answers in order. Equal keys mean equal items, so every way gives one result.

use core::hint::select_unpredictable;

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

/// On bare metal, `core`'s sort would cost 6 KiB of flash and bring a panic path, and a radix sort
/// 24 KiB of stack.
#[inline]
pub fn sort<T: Key>(items: &mut [T]) {
    if crate::IS_BARE_METAL {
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
            prop::collection::vec(any::<(u32, u32)>().prop_map(pair), 0..1200)
        })
    }

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(500))]

        #[test]
        fn every_sort_agrees_with_the_standard_one(items in pairs()) {
            let [mut expected, mut by_heap, mut by_radix] = [(); 3].map(|()| items.clone());
            expected.sort_unstable();
            super::heap_sort(&mut by_heap);
            crate::grid::radix::sort_pairs(&mut by_radix);
            prop_assert_eq!(&by_heap, &expected);
            prop_assert_eq!(&by_radix, &expected);
        }
    }
}
