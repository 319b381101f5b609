//! Sorting a short list of ids in vector lanes, by a bitonic network. It has no branch to miss.
//!
//! The ids lie in `N` vectors, with consecutive ones in the same lane. So most of the network's
//! steps compare whole vectors, and only six compare one lane with another.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::lanes::with_lanes;

/// Returns whether there were few enough to sort.
#[inline(never)]
pub fn sort(ids: &mut [u32]) -> bool {
    with_lanes!(simd => {
        match ids.len() {
            0..=1 => {}
            2..=32 => in_vectors::<_, 4>(simd, ids),
            33..=128 => in_vectors::<_, 16>(simd, ids),
            129..=256 => in_vectors::<_, 32>(simd, ids),
            257..=512 => in_vectors::<_, 64>(simd, ids),
            _ => return false,
        }
        true
    })
}

#[inline(always)]
fn in_vectors<S: Simd, const N: usize>(simd: S, ids: &mut [u32]) {
    let mut words = [[u32::MAX; 8]; N];
    words.as_flattened_mut().iter_mut().zip(&*ids).for_each(|(word, &id)| *word = id);
    let mut vectors = [u32x8::splat(simd, 0); N];
    for (vector, words) in vectors.iter_mut().zip(&words) {
        *vector = u32x8::from_slice(simd, words);
    }
    // Each merge folds pairs of sorted runs onto each other, and then halves each again and again.
    for bit in 0..N.ilog2() {
        order(&mut vectors, 1 << bit, (2 << bit) - 1);
        halve(&mut vectors, bit);
    }
    merge_lanes::<_, N, 1>(simd, &mut vectors);
    merge_lanes::<_, N, 3>(simd, &mut vectors);
    merge_lanes::<_, N, 7>(simd, &mut vectors);
    for (i, id) in ids.iter_mut().enumerate() {
        *id = vectors[i % N][i / N % 8];
    }
}

/// Orders each vector whose index lacks `bit` with the one whose index differs by `flip`.
#[inline(always)]
fn order<S: Simd, const N: usize>(vectors: &mut [u32x8<S>; N], bit: usize, flip: usize) {
    for pair in 0..N / 2 {
        let early = (pair + (pair & !(bit - 1))) % N;
        let late = (early ^ flip) % N;
        let (a, b) = (vectors[early], vectors[late]);
        (vectors[early], vectors[late]) = (a.min(b), a.max(b));
    }
}

#[inline(always)]
fn halve<S: Simd, const N: usize>(vectors: &mut [u32x8<S>; N], bits: u32) {
    for bit in (0..bits).rev() {
        order(vectors, 1 << bit, 1 << bit);
    }
}

/// Merges pairs of runs into runs of `FLIP + 1` lanes.
#[inline(always)]
fn merge_lanes<S: Simd, const N: usize, const FLIP: usize>(simd: S, vectors: &mut [u32x8<S>; N]) {
    for early in 0..N / 2 {
        let (a, b) = (vectors[early], vectors[N - 1 - early]);
        let mut both = [across::<_, FLIP>(simd, a, b), across::<_, FLIP>(simd, b, a)];
        for vector in &mut both {
            if FLIP > 3 {
                *vector = across::<_, 2>(simd, *vector, *vector);
            }
            if FLIP > 1 {
                *vector = across::<_, 1>(simd, *vector, *vector);
            }
        }
        [vectors[early], vectors[N - 1 - early]] = both;
    }
    halve(vectors, N.ilog2());
}

/// Orders each lane of `own` with that of `other` whose index differs by `FLIP`.
#[inline(always)]
fn across<S: Simd, const FLIP: usize>(simd: S, own: u32x8<S>, other: u32x8<S>) -> u32x8<S> {
    let other = u32x8::from_fn(simd, |lane| other[lane ^ FLIP]);
    let is_early = i32x8::from_fn(simd, |lane| (lane < lane ^ FLIP).into()).simd_eq(1);
    is_early.select(own.min(other), own.max(other))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(500))]

        #[test]
        fn it_agrees_with_the_standard_sort(
            ids in prop::collection::vec(any::<u32>(), 0..=512),
            shift in 0..32_u32,
            halvings in 0..5_u32,
        ) {
            // Shifting makes repeats, and some of the greatest id.
            let some = ids.iter().take(ids.len() >> halvings);
            let mut ids: std::vec::Vec<_> = some.map(|id| !(id >> shift)).collect();
            let mut expected = ids.clone();
            expected.sort_unstable();
            prop_assert!(super::sort(&mut ids));
            prop_assert_eq!(ids, expected);
        }
    }
}
