//! The entries of one level that meet each other, or those of another.

use core::ops::Range;

use super::build::word;
use super::entry::Entry;
use super::finds::{EMPTY_QUEUE, Finds, Taker};
use super::lanes::{LANES, Lanes, with_lanes};
use super::level::Level;
use super::table::{Scan, Table};

/// A level, and the table that it is in.
pub type Shelf<'a, const D: usize> = (&'a Table<'a, D>, &'a Level<D>);

/// A shelf, and those of its entries that are to look for pairs.
type Seekers<'a, const D: usize> = (Shelf<'a, D>, Range<usize>);

/// Gives `taker` each seeker with each entry of `into` that is within `margin` of it.
#[inline(never)]
pub fn join<const D: usize>(
    from: Seekers<'_, D>,
    margin: i32,
    into: Shelf<'_, D>,
    taker: Taker<'_>,
) {
    if core::ptr::eq(from.0.1, into.1) {
        with_lanes!(lanes => within(lanes, from, taker));
    } else {
        with_lanes!(lanes => between(lanes, from, margin, into, taker));
    }
}

#[inline(always)]
fn between<L: Lanes, const D: usize>(
    lanes: L,
    (from, own): Seekers<'_, D>,
    margin: i32,
    into: Shelf<'_, D>,
    taker: Taker<'_>,
) {
    let (Some(scan), Some(seekers)) = (Scan::new(into.0, lanes), from.0.columns.evened()) else {
        return;
    };
    let level = *into.1;
    let mut queue = EMPTY_QUEUE;
    let mut finds = Finds::new(&mut queue, taker);
    for i in own {
        let Some(seeker) = seekers.entry(i) else { break };
        let seeker = Entry { region: seeker.region.grown(margin), ..seeker };
        scan.find(&level, &seeker, word(i), &mut finds);
    }
    finds.flush();
}

/// Entries of one level that meet are in the same cell or adjacent ones, and adjacent cells'
/// buckets are a fixed distance apart. So a whole block of entries has its neighbours in a few
/// runs, and is tested against each later entry of those at once.
#[inline(always)]
fn within<L: Lanes, const D: usize>(
    lanes: L,
    ((table, level), own): Seekers<'_, D>,
    taker: Taker<'_>,
) {
    let Some(scan) = Scan::new(table, lanes) else { return };
    let (columns, level) = (scan.table.columns, *level);
    let (leads, end) = (level.leads_to_adjacent_rows(), level.entries().end);
    let bucket = |i| columns.entry(i).map_or(0, |entry| level.bucket(level.cell(entry.region.min)));
    let mut queue = EMPTY_QUEUE;
    let mut finds = Finds::new(&mut queue, taker);

    // A block belongs to the share that has its first entry.
    let first_block = level.start + (own.start - level.start).next_multiple_of(LANES);
    for at in (first_block..own.end).step_by(LANES) {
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
