//! Every pair of entries whose bounds meet, each once.

use core::array;
use core::ops::Range;

use super::build::{Part, index, word};
use super::entry::{Entry, Slot};
use super::finds::{EMPTY_QUEUE, Finds, Taker};
use super::lanes::{LANES, Lanes, with_lanes};
use super::level::Level;
use super::results::{Full, List};
use super::sort::{merge, sort_pairs};
use super::table::{Scan, Table};
use super::threads::Threads;
use crate::math::round::{low, product};

/// A level, and the table that it is in.
type Shelf<'a, const D: usize> = (&'a Table<'a, D>, &'a Level<D>);

/// Which pairs are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    /// Those that have a moving entry.
    All,
    Moving,
    /// A moving entry and a static one, if they come within this many steps along each axis.
    MovingAndStatic(i32),
}

/// A stretch of each level's entries, in 65,536ths. Each pair is found from one entry, so those
/// of different shares can be found at once.
#[derive(Clone, Copy)]
struct Share {
    start: usize,
    len: usize,
}

impl Share {
    const WHOLE: Self = Self { start: 0, len: 1 << 16 };

    #[inline(always)]
    fn of(self, all: Range<usize>) -> Range<usize> {
        // 2^16 times 2^29 entries.
        let place =
            |at| all.start + low(product(low(at as u64), low(all.len() as u64)) >> 16) as usize;
        place(self.start)..place(self.start + self.len)
    }
}

/// One search for pairs.
#[derive(Clone, Copy)]
pub struct Pairing<'a, const D: usize> {
    slots: &'a [Slot<D>],
    /// Moving, and then static.
    parts: [&'a Part<D>; 2],
    among: Among,
    /// Both entries of a pair must be in one of these layers.
    mask: u32,
    share: Share,
}

impl<'a, const D: usize> Pairing<'a, D> {
    #[inline]
    pub fn new(slots: &'a [Slot<D>], parts: [&'a Part<D>; 2], among: Among, mask: u32) -> Self {
        Self { slots, parts, among, mask, share: Share::WHOLE }
    }

    /// The pairs whose layers accept each other and for which `keep` is true, in order.
    #[inline]
    pub fn sorted<'b>(
        self,
        threads: Threads,
        keep: &(impl Fn(u32, u32) -> bool + Sync),
        buffer: &'b mut [(u32, u32)],
    ) -> Result<&'b [(u32, u32)], Full> {
        if let Some(len) = self.sorted_in_parts(threads, keep, buffer) {
            return Ok(buffer.get(..len).unwrap_or_default());
        }
        let mut list = List::new(buffer);
        self.gather(&mut list, |a, b, is_accepted| Some(((a, b), is_accepted && keep(a, b))));
        list.sorted(sort_pairs)
    }

    /// Has two teams list their shares in their own parts of `buffer`, and merges the lists.
    /// It returns how many pairs there are, unless that was not worth it or they lacked the room.
    #[inline]
    fn sorted_in_parts(
        self,
        threads: Threads,
        keep: &(impl Fn(u32, u32) -> bool + Sync),
        buffer: &mut [(u32, u32)],
    ) -> Option<usize> {
        let [first, second] = threads.teams(self.share.of(0..self.parts[0].len).len())?;
        let (left, right) = buffer.split_at_mut_checked(threads.portion(first, buffer.len()))?;
        let Share { start, len } = self.share;
        let cut = threads.portion(first, len);
        let [early, late] =
            [Share { start, len: cut }, Share { start: start + cut, len: len - cut }]
                .map(|share| Self { share, ..self });
        let (on_left, on_right) = threads.both(
            || early.sorted(first, keep, left).ok().map(<[_]>::len),
            || late.sorted(second, keep, right).ok().map(<[_]>::len),
        );
        let len = on_left? + on_right?;
        merge(left.get_mut(..len)?, right.get(..on_right?)?);
        Some(len)
    }

    /// Lists what `make` makes of the ids of each pair, the lesser first, in no stated order.
    /// It is also told whether their layers accept each other and are in the mask.
    #[inline]
    pub fn gather<T>(
        &self,
        list: &mut List<'_, T>,
        mut make: impl FnMut(u32, u32, bool) -> Option<(T, bool)>,
    ) {
        fn shelves<'a, const D: usize>(of: &'a Table<'a, D>) -> impl Iterator<Item = Shelf<'a, D>> {
            of.part.levels.iter().map(move |level| (of, level))
        }
        let [Some(moving), fixed] = &self.parts.map(|part| part.table(self.slots)) else { return };
        let (fixed, mask) = (fixed.as_ref().filter(|_| self.among != Among::Moving), self.mask);
        for (rank, own) in shelves(moving).enumerate() {
            let (peers, margin) = match self.among {
                Among::MovingAndStatic(margin) => (0, margin),
                _ => (rank + 1, 0),
            };
            for other in shelves(moving).take(peers).chain(fixed.into_iter().flat_map(shelves)) {
                let is_cheaper = cost(own.1, other.1) <= cost(other.1, own.1);
                let (from, into) = if is_cheaper { (own, other) } else { (other, own) };
                if from.1.masks & into.1.layers == 0 || into.1.masks & from.1.layers == 0 {
                    continue;
                }
                let seekers = self.share.of(from.1.entries());
                join((from, seekers), margin, into, &mut |found, seekers| {
                    let Some((from, into)) = from.0.columns.evened().zip(into.0.columns.evened())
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
}

/// About how much work it is for each entry of `from` to look itself up in `into`. A few large
/// things find many small ones sooner than the reverse.
fn cost<const D: usize>(from: &Level<D>, into: &Level<D>) -> u64 {
    let cells = array::from_fn(|d| from.size[d].saturating_add(into.size[d]) >> into.shifts[d]);
    let lookup = Level::<D>::cost(cells).min(into.buckets() as u64) + Level::<D>::cost([0; D]);
    lookup * from.len as u64
}

/// A shelf, and those of its entries that are to look for pairs.
type Seekers<'a, const D: usize> = (Shelf<'a, D>, Range<usize>);

#[inline(never)]
fn join<const D: usize>(from: Seekers<'_, D>, margin: i32, into: Shelf<'_, D>, taker: Taker<'_>) {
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
