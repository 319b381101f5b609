//! The entries of one level that meet each other, or those of another.

use core::ops::Range;

use super::hits::{Hits, Queue};
use super::lanes::{LANES, Lanes, with_lanes};
use super::level::Level;
use super::table::{Scan, Table};

/// A level, and the table that it is in.
pub type Shelf<'a, const D: usize> = (&'a Table<'a, D>, &'a Level<D>);

/// A shelf, and those of its entries that are to look for pairs.
type Seekers<'a, const D: usize> = (Shelf<'a, D>, Range<usize>);

/// Gives `queue` each seeker with each entry of `into` that is within `margin` of it.
#[inline(never)]
pub fn join<const D: usize>(
    from: Seekers<'_, D>,
    margin: i32,
    into: Shelf<'_, D>,
    queue: &mut Queue<'_>,
) {
    if core::ptr::eq(from.0.1, into.1) {
        with_lanes!(lanes => within(lanes, from, queue));
    } else {
        with_lanes!(lanes => between(lanes, from, margin, into, queue));
    }
}

#[inline(always)]
fn between<L: Lanes, const D: usize>(
    lanes: L,
    (from, own): Seekers<'_, D>,
    margin: i32,
    into: Shelf<'_, D>,
    queue: &mut Queue<'_>,
) {
    let (Some(scan), Some(seekers)) = (Scan::new(into.0, lanes), from.0.columns.evened()) else {
        return;
    };
    let level = *into.1;
    let mut hits = Hits::new(queue, [into.0, from.0]);
    for i in own {
        let Some(seeker) = seekers.entry(i) else { break };
        scan.find(
            &level,
            &seeker.region.grown(margin),
            #[inline(always)]
            |at, flags| hits.push(at, lanes.bits_of(flags), i),
        );
    }
    hits.flush();
}

/// Entries of one level that meet are in the same cell or adjacent ones, and adjacent cells'
/// buckets are a fixed distance apart. So a whole block of entries has its neighbours in a few
/// runs, and is tested against each later entry of those at once.
#[inline(always)]
fn within<L: Lanes, const D: usize>(
    lanes: L,
    ((table, level), own): Seekers<'_, D>,
    queue: &mut Queue<'_>,
) {
    let Some(scan) = Scan::new(table, lanes) else { return };
    let (columns, level) = (scan.table.columns, *level);
    let (leads, end) = (level.leads_to_adjacent_rows(), level.entries().end);
    let bucket = |i| columns.entry(i).map_or(0, |entry| level.bucket(level.cell(entry.region.min)));
    let mut hits = Hits::new(queue, [table; 2]);

    // A block belongs to the share that has its first entry.
    let first_block = level.start + (own.start - level.start).next_multiple_of(LANES);
    for at in (first_block..own.end).step_by(LANES) {
        let Some(block) = scan.block(at) else { break };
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
                let earlier = (1 << (j - at).min(LANES)) - 1;
                hits.push(at, lanes.bits_of(scan.meet(&block, &other)) & earlier, j);
            }
            next = next.max(end);
        }
    }
    hits.flush();
}
