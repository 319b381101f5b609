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
                            let gaps = block.gaps(&Region { min: point, max: point });
                            let ranks = lanes.length_below(gaps);
                            let is_in_ring = lanes.at_most(ranks, lanes.splat(reach))
                                & !lanes.at_most(ranks, lanes.splat(searched));
                            list.push(ranks, block.ids(), flags & is_in_ring);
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
        let (mut outside, mut fullest, mut cell_bits) = (i32::MAX, 0, 0);
        for part in self.parts {
            outside = outside.min(part.gap_to(point).unwrap_or(i32::MAX));
            for level in &part.levels {
                if level.layers & self.mask != 0 && level.len > fullest {
                    (fullest, cell_bits) = (level.len, level.shifts.into_iter().sum());
                }
            }
        }
        // Cells hold about one each, and a ball holds about three of its radius cubed, or squared.
        // So this is the root of a volume, by logarithms in sixteenths that are straight between
        // powers of two.
        let volume = (count as u64).min(1 << 32) * 7 + 9;
        let log = 16 * top_bit(volume) + low(volume << 4 >> top_bit(volume)) % 16;
        let root = ((16 * cell_bits + log - 16 * 4) / low(D as u64)).min(16 * 30);
        (outside, low(u64::from(16 + root % 16) << (root / 16) >> 4).cast_signed())
    }
}
