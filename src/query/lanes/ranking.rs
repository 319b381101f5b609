//! Ruling out the faces that are surely worse than some other.

use fearless_simd::prelude::*;
use fearless_simd::{i64x8, u64x8};

use super::block::{Block, LANES, fold, mul};

/// Fractions whose terms were cut to 30 bits, each losing less than 3.
#[derive(Clone, Copy)]
pub struct Fractions<S: Simd> {
    pub over: i64x8<S>,
    pub under: i64x8<S>,
}

impl<S: Simd> Fractions<S> {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        let wins = mul(self.over, other.under).simd_lt(mul(other.over, self.under));
        Self {
            over: wins.select(self.over, other.over),
            under: wins.select(self.under, other.under),
        }
    }

    /// 0/0, as in a spare lane, would never lose a comparison. An odd number over zero always does.
    #[inline(always)]
    fn decisive(self) -> Self {
        Self { over: self.over | 1, ..self }
    }

    /// Each lane against the one whose index differs in `bit`.
    #[inline(always)]
    fn play(self, bit: usize) -> Self {
        let simd = self.over.simd;
        self.lesser(Self {
            over: i64x8::from_fn(
                simd,
                #[inline(always)]
                |i| self.over[i ^ bit],
            ),
            under: i64x8::from_fn(
                simd,
                #[inline(always)]
                |i| self.under[i ^ bit],
            ),
        })
    }

    /// A bit for each lane that, for all that was cut off, might not be greater than `least`.
    #[inline(always)]
    fn might_equal(self, least: Self) -> u64 {
        // Adding 3 to each of two terms adds less than this to their product.
        let doubt = 1 << 33;
        mul(self.over, least.under).simd_le(mul(least.over, self.under) + doubt).to_bitmask()
    }
}

/// A bit for each face that might be the shallowest.
#[inline(always)]
pub fn contenders<S: Simd>(blocks: &[Block<S>]) -> u128 {
    // If the cores overlap, the least `overlap² / length²` wins. If they are apart, the greatest
    // among negative overlaps does, which is the least of the reciprocals.
    let mut apart = false;
    for block in blocks {
        apart |= block.at_most(-1) != 0;
    }
    might_be_least(
        blocks,
        #[inline(always)]
        |_, block| {
            let size = if apart { (-block.overlaps).max(0) } else { block.overlaps };
            [size, block.lengths_squared()]
        },
        #[inline(always)]
        |[size, length]| {
            // The top 30 bits of 60.
            let square = cut(mul(size, size), 3);
            let (over, under) = if apart { (length, square) } else { (square, length) };
            Fractions { over, under }
        },
    )
}

/// A bit for each face whose fraction might be the least. Each numbered block has two `terms`,
/// which are not negative, and which are cut to 30 bits before they make a `fraction`.
#[inline(always)]
pub fn might_be_least<S: Simd>(
    blocks: &[Block<S>],
    terms: impl Fn(usize, &Block<S>) -> [i64x8<S>; 2],
    fraction: impl Fn([i64x8<S>; 2]) -> Fractions<S>,
) -> u128 {
    let Some(first) = blocks.first() else { return 0 };
    let zero = i64x8::splat(first.overlaps.simd, 0);
    let all = fold(
        blocks,
        [zero; 2],
        #[inline(always)]
        |all, k, block| {
            let [p, q] = terms(k, block);
            [all[0] | p, all[1] | q]
        },
    );
    let room = [spare_bits(all[0]), spare_bits(all[1])];
    let least = fold(
        blocks,
        None,
        #[inline(always)]
        |least: Option<Fractions<S>>, k, block| {
            let own = fraction(both_cut(terms(k, block), room)).decisive();
            Some(match least {
                Some(least) => least.lesser(own),
                None => own,
            })
        },
    );
    let Some(least) = least else { return 0 };
    let least = least.play(4).play(2).play(1);
    fold(
        blocks,
        0,
        #[inline(always)]
        |faces, k, block| {
            let lanes = fraction(both_cut(terms(k, block), room)).might_equal(least);
            faces << LANES | u128::from(lanes & block.real)
        },
    )
}

/// How far left every lane can shift and stay positive.
#[inline(always)]
fn spare_bits<S: Simd>(lanes: i64x8<S>) -> u32 {
    (lanes.reduce_max() | 1).leading_zeros() - 1
}

/// The top 30 bits of lanes that are not negative, and have this many to spare. Scaling up tells
/// the faces of tiny shapes apart as well as any. AVX2 has no signed shift this wide.
#[inline(always)]
fn cut<S: Simd>(lanes: i64x8<S>, spare: u32) -> i64x8<S> {
    (lanes.bitcast::<u64x8<S>>() << spare >> 33).bitcast()
}

#[inline(always)]
fn both_cut<S: Simd>([p, q]: [i64x8<S>; 2], spare: [u32; 2]) -> [i64x8<S>; 2] {
    [cut(p, spare[0]), cut(q, spare[1])]
}
