//! The pairs of entries that are all in one bucket, because they are few or in one spot.
//!
//! A bucket keeps the order of arrival. If that is the order of the ids, testing each entry against
//! all the later ones finds the pairs in order too, and they need no sort.

use core::ops::Range;

use super::build::{Part, word};
use super::entry::Slot;
use super::hits::accept;
use super::lanes::{LANES, Lanes, with_lanes};
use super::pairs::Keep;
use super::results::{Full, List};
use super::table::{Scan, Table};
use crate::IS_BARE_METAL;

pub struct Huddle<'a, const D: usize>(Table<'a, D>);

impl<'a, const D: usize> Huddle<'a, D> {
    /// If the entries are in one bucket in order of id, and some may pair. On bare metal there is
    /// none, so that no flash goes on it.
    #[inline(always)]
    pub fn of(part: &'a Part<D>, slots: &'a [Slot<D>]) -> Option<Self> {
        let [level] = &*part.levels else { return None };
        let is_huddle = level.buckets() == 1 && level.layers & level.masks != 0;
        let table = part.table(slots).filter(|_| is_huddle && !IS_BARE_METAL)?;
        let ids = table.columns.id.get(..part.len)?;
        let ascend = |[a, b]: &[i32; 2]| a.cast_unsigned() < b.cast_unsigned();
        ids.array_windows().fold(true, |all, ids| all & ascend(ids)).then_some(Self(table))
    }

    /// The pairs whose lesser entry is one of `own`. Layers count if there is a `mask`.
    #[inline(always)]
    pub fn pairs<'b>(
        &self,
        own: Range<usize>,
        mask: Option<u32>,
        keep: Keep<'_>,
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], Full> {
        with_lanes!(lanes => {
            let mut list = List::new(buffer);
            // The commonest case gets a loop of its own, with no call to spill its registers.
            match (mask, keep) {
                (None, None) => self.test_all(lanes, own, None, None, &mut list),
                _ => self.test_all(lanes, own, mask, keep, &mut list),
            };
            list.finished()
        })
    }

    #[inline(always)]
    fn test_all<L: Lanes>(
        &self,
        lanes: L,
        own: Range<usize>,
        mask: Option<u32>,
        keep: Keep<'_>,
        list: &mut List<'_, (u32, u32)>,
    ) -> Option<()> {
        let (scan, len) = (Scan::new(&self.0, lanes)?, self.0.part.len);
        let final_index = lanes.splat(word(len - 1));
        for i in own {
            let entry = scan.table.columns.entry(i)?;
            let probe = entry.columns().map(
                #[inline(always)]
                |word| lanes.splat(word),
            );
            let mut at = i + 1;
            while at < len {
                let block = scan.block(at)?;
                let mut flags = scan.meet(&block, &probe)
                    & lanes.at_most(lanes.count_from(word(at)), final_index);
                if let Some(mask) = mask {
                    flags = flags & accept(lanes, &block, [entry.layers, entry.mask], mask);
                }
                let (pairs, count) = lanes.pair_with(entry.id, block.id, flags);
                if let (None, Some(room)) = (keep, list.room()) {
                    *room = pairs;
                    list.take_in(count);
                } else {
                    core::hint::cold_path();
                    let is_kept = |(a, b)| keep.is_none_or(|keep| keep(a, b));
                    list.extend(pairs.iter().take(count).map(|&pair| (pair, is_kept(pair))));
                }
                at += LANES;
            }
        }
        Some(())
    }
}
