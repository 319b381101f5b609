//! Finding entries in order of their distance from a point.

use super::entry::Region;
use super::lanes::with_lanes;
use super::measures::Measures;
use super::scope::Scope;
use super::shortlist::{Bar, EMPTY_PLACES, Judge, Shortlist};
use crate::math::round::{low, top_bit};

impl<const D: usize> Scope<'_, D> {
    /// Gives `judge` each entry whose bounds are within its bar of `point`, once. The bar starts
    /// at `range`, and is likely to fall once it has had about `count` of them.
    #[inline(never)]
    pub fn around(&self, point: [i32; D], range: i32, count: usize, judge: Judge<'_>) {
        with_lanes!(lanes => self.in_rings(lanes, point, range, count, judge));
    }

    /// Looks in wider and wider rings, until nothing outside one could be within the bar.
    #[inline(always)]
    fn in_rings<L: Measures>(
        &self,
        lanes: L,
        point: [i32; D],
        range: i32,
        count: usize,
        judge: Judge<'_>,
    ) {
        let mut places = EMPTY_PLACES;
        let mut list = Shortlist::new(lanes, &mut places, Bar::at(range), judge);
        let (outside, mut depth) = self.first_ring(point, count);
        let mut searched = -1;
        for _ in 0..u32::BITS {
            let limit = list.bar.rank;
            let reach = if depth <= (limit - outside) / 2 { outside + depth } else { limit };
            let region = Region::around(point, reach);
            self.each_level(
                lanes,
                #[inline(always)]
                |reader| {
                    let Some(cells) = reader.cells_meeting(&region) else { return };
                    reader.read(
                        &cells,
                        #[inline(always)]
                        |block, flags| {
                            if list.may_want(block.ids()) {
                                let ranks = lanes.length_below(block.offsets(point)[0]);
                                list.push(ranks, block.ids(), flags, (searched, reach));
                            }
                        },
                    );
                },
            );
            list.settle();
            if list.bar.rank <= reach {
                break;
            }
            (searched, depth) = (reach, depth.saturating_mul(2));
        }
    }

    /// How far `point` is outside the scene, and how far past that `count` entries are likely to be.
    #[inline(always)]
    fn first_ring(&self, point: [i32; D], count: usize) -> (i32, i32) {
        const FEW: usize = 24;
        if self.parts[0].len + self.parts[1].len <= FEW {
            return (0, i32::MAX);
        }
        let (mut outside, mut all, mut fullest, mut cell_bits) = (i32::MAX, 0, 0, 0);
        for part in self.parts {
            outside = outside.min(part.gap_to(point).unwrap_or(i32::MAX));
            for level in &part.levels {
                let len = if level.layers & self.mask == 0 { 0 } else { level.len as u64 };
                all += len;
                if len > fullest {
                    (fullest, cell_bits) = (len, level.shifts.into_iter().sum());
                }
            }
        }
        // The fullest level's cells hold about one of its entries each, and their share of the
        // rest. A ball is over three times its radius squared or cubed, so with that at 7/16 of
        // a cell for each, and with the entries' own sizes, it seldom has too few.
        let sixteenths = (count as u64).min(1 << 32) * 7;
        let volume =
            (16 * cell_bits + log(sixteenths) + log(fullest)).saturating_sub(log(all) + log(16));
        let radius = (volume / low(D as u64)).min(16 * 30);
        (outside, low(u64::from(16 + radius % 16) << (radius / 16) >> 4).cast_signed())
    }
}

/// A binary logarithm in sixteenths, drawn straight between powers of two.
#[inline(always)]
fn log(n: u64) -> u32 {
    16 * top_bit(n) + low(n << 4 >> top_bit(n)) % 16
}
