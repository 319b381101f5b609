//! Every pair of entries whose bounds meet, each once.

use core::array;

use super::build::{Part, index, word};
use super::entry::Slot;
use super::finds::{EMPTY_QUEUE, Finds, Taker};
use super::lanes::{LANES, Lanes, with_lanes};
use super::level::Level;
use super::results::List;
use super::table::{Scan, Table};

/// A level, and the table that it is in.
type Shelf<'a, const D: usize> = (&'a Table<'a, D>, &'a Level<D>);

/// Lists what `make` makes of the ids of each pair that has a moving entry, the lesser first, in no
/// stated order. It is also told whether their layers accept each other and are in `mask`.
#[inline]
pub fn gather<T, const D: usize>(
    slots: &[Slot<D>],
    [moving, fixed]: [&Part<D>; 2],
    mask: u32,
    list: &mut List<'_, T>,
    make: impl Fn(u32, u32, bool) -> Option<(T, bool)>,
) {
    fn shelves<'a, const D: usize>(table: &'a Table<'a, D>) -> impl Iterator<Item = Shelf<'a, D>> {
        table.part.levels.iter().map(move |level| (table, level))
    }
    let (Some(moving), fixed) = (&moving.table(slots), &fixed.table(slots)) else { return };
    for (rank, own) in shelves(moving).enumerate() {
        for other in shelves(moving).take(rank + 1).chain(fixed.iter().flat_map(shelves)) {
            let is_cheaper = cost(own.1, other.1) <= cost(other.1, own.1);
            let (from, into) = if is_cheaper { (own, other) } else { (other, own) };
            if from.1.masks & into.1.layers == 0 || into.1.masks & from.1.layers == 0 {
                continue;
            }
            join(from, into, &mut |found, seekers| {
                let (Some(from), Some(into)) = (from.0.columns.evened(), into.0.columns.evened())
                else {
                    return;
                };
                list.extend(found.iter().zip(seekers).filter_map(|(&i, &j)| {
                    let (a, b) = (into.entry(index(i))?, from.entry(index(j))?);
                    let is_accepted = (a.mask & b.layers != 0) & (b.mask & a.layers != 0);
                    let is_in_mask = (a.layers & mask != 0) & (b.layers & mask != 0);
                    make(a.id.min(b.id), a.id.max(b.id), is_accepted & is_in_mask)
                }));
            });
        }
    }
}

/// About how much work it is for each entry of `from` to look itself up in `into`. A few large
/// things find many small ones sooner than the reverse.
fn cost<const D: usize>(from: &Level<D>, into: &Level<D>) -> u64 {
    let cells = array::from_fn(|d| from.size[d].saturating_add(into.size[d]) >> into.shifts[d]);
    let lookup = Level::<D>::cost(cells).min(into.buckets() as u64) + Level::<D>::cost([0; D]);
    lookup * from.len as u64
}

#[inline(never)]
fn join<const D: usize>(from: Shelf<'_, D>, into: Shelf<'_, D>, taker: Taker<'_>) {
    if core::ptr::eq(from.1, into.1) {
        with_lanes!(lanes => within(lanes, from, taker));
    } else {
        with_lanes!(lanes => between(lanes, from, into, taker));
    }
}

#[inline(always)]
fn between<L: Lanes, const D: usize>(
    lanes: L,
    from: Shelf<'_, D>,
    into: Shelf<'_, D>,
    taker: Taker<'_>,
) {
    let (Some(scan), Some(seekers)) = (Scan::new(into.0, lanes), from.0.columns.evened()) else {
        return;
    };
    let level = *into.1;
    let mut queue = EMPTY_QUEUE;
    let mut finds = Finds::new(&mut queue, taker);
    for i in from.1.entries() {
        let Some(seeker) = seekers.entry(i) else { break };
        scan.find(&level, &seeker, word(i), &mut finds);
    }
    finds.flush();
}

/// Entries of one level that meet are in the same cell or adjacent ones, and adjacent cells'
/// buckets are a fixed distance apart. So a whole block of entries has its neighbours in a few
/// runs, and is tested against each later entry of those at once.
#[inline(always)]
fn within<L: Lanes, const D: usize>(lanes: L, (table, level): Shelf<'_, D>, taker: Taker<'_>) {
    let Some(scan) = Scan::new(table, lanes) else { return };
    let (columns, level) = (scan.table.columns, *level);
    let (leads, end) = (level.leads_to_adjacent_rows(), level.entries().end);
    let bucket = |i| columns.entry(i).map_or(0, |entry| level.bucket(level.cell(entry.region.min)));
    let mut queue = EMPTY_QUEUE;
    let mut finds = Finds::new(&mut queue, taker);

    for at in level.entries().step_by(LANES) {
        let Some(block) = scan.block(at) else { break };
        let (indices, successors) = (lanes.count_from(word(at)), lanes.count_from(word(at + 1)));
        let (first, last) = (bucket(at), bucket((at + LANES).min(end) - 1));
        // The runs are in order, so never going back tests no pair twice where they overlap.
        let mut next = at + 1;
        for lead in leads
            .iter()
            .map(|&lead| lead as usize)
            .take_while(|lead| first + lead <= level.buckets())
        {
            let start = table.bucket_start(&level, (first + lead).saturating_sub(1));
            let end = table.bucket_start(&level, (last + lead + 2).min(level.buckets()));
            for j in start.max(next)..end.min(columns.id.len()) {
                let Some(other) = columns.window(j, 1) else { break };
                let other = other.map(
                    #[inline(always)]
                    |words| lanes.splat(words.first().copied().unwrap_or_default()),
                );
                let is_earlier = lanes.at_most(successors, lanes.splat(word(j)));
                finds.push(lanes, indices, scan.meet(&block, &other) & is_earlier, word(j));
            }
            next = next.max(end);
        }
    }
    finds.flush();
}
