//! Every pair of entries whose bounds meet, each once.

use core::array;

use super::entry::Entry;
use super::level::Level;
use super::table::{Probe, Table};

/// A level, and the table that it is in.
type Shelf<'a, const D: usize> = (&'a Table<'a, D>, &'a Level<D>);

/// Calls `pair` with the ids of each pair that has a moving entry, in no stated order.
pub fn each<const D: usize>(
    moving: &Table<'_, D>,
    fixed: &Table<'_, D>,
    mut pair: impl FnMut(u32, u32),
) {
    for (rank, level) in moving.levels.iter().enumerate() {
        within((moving, level), &mut pair);
        let smaller = moving.levels.iter().take(rank).map(|other| (moving, other));
        for other in smaller.chain(fixed.levels.iter().map(|other| (fixed, other))) {
            let own = (moving, level);
            let (from, into) = if cost(own.1, other.1) <= cost(other.1, own.1) {
                (own, other)
            } else {
                (other, own)
            };
            between(from, into, &mut pair);
        }
    }
}

/// About how much work it is for each entry of `from` to look itself up in `into`. A few large
/// things find many small ones sooner than the reverse.
fn cost<const D: usize>(from: &Level<D>, into: &Level<D>) -> u64 {
    let cells = array::from_fn(|d| from.size[d].saturating_add(into.size[d]) >> into.shift);
    let lookup = Level::<D>::cost(cells).min(into.buckets() as u64) + Level::<D>::cost([0; D]);
    lookup * from.len as u64
}

/// What `entry` looks for, and what to do with each find. The scan tests one mask, and this the other.
#[inline(always)]
fn seek<'a, const D: usize>(
    entry: Entry<D>,
    table: &'a Table<'_, D>,
    pair: &'a mut impl FnMut(u32, u32),
) -> (Probe<D>, impl FnMut(usize)) {
    (
        Probe { region: entry.region, layers: entry.mask },
        #[inline(always)]
        move |i| {
            let other = table.entry(i);
            if other.mask & entry.layers != 0 {
                pair(entry.id, other.id);
            }
        },
    )
}

#[inline(never)]
fn between<const D: usize>(
    (table, level): Shelf<'_, D>,
    (other_table, other_level): Shelf<'_, D>,
    pair: &mut impl FnMut(u32, u32),
) {
    for i in level.entries() {
        let (probe, mut found) = seek(table.entry(i), other_table, pair);
        other_table.find(other_level, &probe, &mut found);
    }
}

/// Entries of one level that meet are in the same cell or adjacent ones. Each looks only ahead:
/// at the rest of its own row, and at the half of the adjacent rows that come later.
#[inline(never)]
fn within<const D: usize>((table, level): Shelf<'_, D>, pair: &mut impl FnMut(u32, u32)) {
    const FEW: usize = 16;
    let adjacent_rows = (1..D).fold(1, |rows, _| rows * 3);
    let last_cell = level.cell(level.corners.max);
    let first_cell = level.cell(level.corners.min);
    for i in level.entries() {
        let (probe, mut found) = seek(table.entry(i), table, pair);
        if level.len <= FEW {
            table.scan(i + 1..level.entries().end, &probe, [i32::MIN; D], &mut found);
            continue;
        }
        let (own, last) = (level.cell(probe.region.min), level.cell(probe.region.max)[0]);
        table.scan_row(level, own, last, Some(i + 1), &probe, &mut found);

        // Counting in base 3 gives each axis an offset of -1, 0 or 1, and the middle is this row.
        for mut digits in adjacent_rows / 2 + 1..adjacent_rows {
            let (mut first, mut occupied) = (own, true);
            first[0] = probe.region.min[0].saturating_sub_unsigned(level.size[0]) >> level.shift;
            for d in 1..D {
                let offset = digits % 3 - 1;
                occupied &=
                    offset == 0 || own[d] != if offset < 0 { first_cell[d] } else { last_cell[d] };
                first[d] = own[d].wrapping_add(offset);
                digits /= 3;
            }
            if occupied {
                table.scan_row(level, first, last, None, &probe, &mut found);
            }
        }
    }
}
