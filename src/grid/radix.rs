//! Sorting pairs of ids by their digits, in place.
//!
//! Where the bits in which pairs differ fit one word, the two words of each pair's place serve as
//! the two buffers of a radix sort. A list with more such bits is first split by its top ones.

use super::lanes::with_lanes;
use super::sort::{Key, sort};
use crate::IS_BARE_METAL;
use crate::math::round::{high, low};

type Pair = (u32, u32);

/// Fewer pairs than this are sorted sooner by comparing them.
const MANY: usize = 128;

/// Three digits of 11 bits cover a word.
const VALUES: usize = 1 << 11;

#[inline]
pub fn sort_pairs(pairs: &mut [Pair]) {
    if IS_BARE_METAL || !(MANY..0xffff_ffff).contains(&pairs.len()) {
        sort(pairs);
    } else {
        // Each split takes away a bit that differs, so this is at most 32 deep.
        let split = with_lanes!(_ => sort_or_split(pairs));
        split.into_iter().flatten().for_each(sort_pairs);
    }
}

/// Returns two parts that are still to be sorted, if there are any.
#[inline(always)]
fn sort_or_split(pairs: &mut [Pair]) -> Option<[&mut [Pair]; 2]> {
    let first = *pairs.first()?;
    let differing = pairs.iter().fold(0, |bits, pair| bits | stored(*pair) ^ stored(first));
    let [major, minor] = [low(differing), high(differing)].map(|it| u32::BITS - it.leading_zeros());
    let width = (major + minor).div_ceil(3);
    if major + minor > u32::BITS {
        return split(pairs, 1 << (major - 1));
    } else if pairs.len() < (1 << width) / 4 {
        sort(pairs);
        return None;
    }

    let [of_major, of_minor] = [major, minor].map(|bits| low((1 << bits) - 1));
    for pair in pairs.iter_mut() {
        let key = (pair.0 & of_major).unbounded_shl(minor) | pair.1 & of_minor;
        *pair = (key, key);
    }
    sort_words(pairs, width);
    for pair in pairs {
        let key = pair.1;
        *pair =
            (first.0 & !of_major | key.unbounded_shr(minor), first.1 & !of_minor | key & of_minor);
    }
    None
}

/// A pair as most processors would load it.
#[inline(always)]
fn stored((major, minor): Pair) -> u64 {
    (minor, major).key()
}

/// Puts first, without a branch, the pairs whose first word lacks `bit`.
#[inline(always)]
fn split(pairs: &mut [Pair], bit: u32) -> Option<[&mut [Pair]; 2]> {
    let (cells, mut lesser) = (core::cell::Cell::from_mut(&mut *pairs).as_slice_of_cells(), 0);
    for cell in cells {
        let pair = cell.get();
        cell.set(cells.get(lesser)?.replace(pair));
        lesser += usize::from(pair.0 & bit == 0);
    }
    pairs.split_at_mut_checked(lesser).map(Into::into)
}

/// Sorts the first words, which have three digits of `width` bits, into the second words.
#[inline(never)]
fn sort_words(pairs: &mut [Pair], width: u32) {
    let mask = ((1 << width) - 1) % VALUES;
    let digit = |word: u32, place: u32| (word >> (place * width)) as usize & mask;
    let (mut lows, mut middles, mut highs) = ([0; VALUES], [0; VALUES], [0; VALUES]);
    for &(word, _) in &*pairs {
        lows[digit(word, 0)] += 1;
        middles[digit(word, 1)] += 1;
        highs[digit(word, 2)] += 1;
    }
    let mut totals = [0; 3];
    for value in 0..=mask {
        for (starts, total) in [&mut lows, &mut middles, &mut highs].into_iter().zip(&mut totals) {
            (starts[value], *total) = (*total, *total + starts[value]);
        }
    }
    deal(pairs, &mut lows, |word| digit(word, 0), |pair| &mut pair.0, |pair| &mut pair.1);
    deal(pairs, &mut middles, |word| digit(word, 1), |pair| &mut pair.1, |pair| &mut pair.0);
    deal(pairs, &mut highs, |word| digit(word, 2), |pair| &mut pair.0, |pair| &mut pair.1);
}

/// Deals one word of each pair out to the other words, in order of a digit.
#[inline(always)]
fn deal(
    pairs: &mut [Pair],
    starts: &mut [u32; VALUES],
    digit: impl Fn(u32) -> usize,
    from: impl Fn(&mut Pair) -> &mut u32,
    to: impl Fn(&mut Pair) -> &mut u32,
) {
    for i in 0..pairs.len() {
        let word = *from(&mut pairs[i]);
        let start = &mut starts[digit(word)];
        let Some(place) = pairs.get_mut(*start as usize) else { return };
        *start += 1;
        *to(place) = word;
    }
}
