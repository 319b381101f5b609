//! The part of the difference that is nearest to the origin, by Gilbert, Johnson and Keerthi's
//! walk: take the corner that is furthest toward the origin, keep the nearest part of the simplex
//! that it makes, and repeat. With exact signs each round comes strictly nearer, so it ends.

use super::gap::Gap;
use super::pair::Pair;
use super::simplex::{Simplex, Vertex};
use crate::math::{Steps3, Wide3};

/// Far more rounds than any walk over 64 corners a side has been seen to take.
pub const ROUNDS: u32 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The nearest part. It is solid only if the origin is strictly inside it.
    pub simplex: Simplex,
    /// `None` if the origin is in the simplex.
    pub gap: Option<Gap>,
}

/// `None` if the gap is shown to be `enough` or more.
#[inline(never)]
pub fn search(pair: &Pair<'_>, enough: Option<i64>) -> Option<Found> {
    let mut way = Wide3::from(pair.twice_apart());
    let mut apex = pair.furthest(way);
    let mut found = Found { simplex: Simplex { len: 0, ..Simplex::of([apex]) }, gap: None };
    for _ in 0..ROUNDS {
        if enough.is_some_and(|enough| is_short_by(way, apex.at, enough)) {
            return None;
        }
        found = nearest_part(&found.simplex, apex);
        let Some(gap) = found.gap else { break };
        way = gap.direction();
        apex = pair.furthest(way);
        if way.sign_of_dot(apex.at - found.simplex.vertices[0].at).is_le() {
            return Some(found);
        }
    }
    debug_assert!(found.gap.is_none());
    Some(found)
}

/// Whether `corner` surely falls short of the origin along `way` by `length` or more.
#[inline(always)]
fn is_short_by(way: Wide3, corner: Steps3, length: i64) -> bool {
    if length == 0 {
        return way.sign_of_dot(corner).is_le() && !way.is_zero();
    }
    let rough = way.cut_to(28);
    rough.dot(corner) + corner.taxicab() + length * (rough.taxicab() + 3) <= 0
}

/// The nearest part of a simplex with one more corner. That is beyond the old one, so the part
/// includes it: the task is to find the origin's nearest point on a cone of up to three rays.
#[inline(always)]
fn nearest_part(base: &Simplex, apex: Vertex) -> Found {
    let (offset, ends) = (-apex.at, &base.vertices);
    let corner = || Found {
        simplex: Simplex::of([apex]),
        gap: (!offset.is_zero()).then_some(Gap::Corner { offset }),
    };
    if base.len == 0 {
        return corner();
    }
    // A missing ray is zero, and so never leaned toward.
    let ray = |i: usize| if i < base.len { ends[i].at - apex.at } else { Steps3::default() };
    let rays = [ray(0), ray(1), ray(2)];
    let reaches = [rays[0].wide_dot(offset), rays[1].wide_dot(offset), rays[2].wide_dot(offset)];
    // Whether the origin is on the same side of ray `i` as ray `j` is: 2^62 times 2^64.
    let leans = |i: usize, j: usize| {
        i128::from(rays[i].dot(rays[i])) * reaches[j]
            > i128::from(rays[i].dot(rays[j])) * reaches[i]
    };

    const TURNS: [[usize; 3]; 3] = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];
    for &[i, j, k] in TURNS.iter().take(if base.len == 3 { 3 } else { base.len - 1 }) {
        let normal = rays[i].cross(rays[j]);
        let (height, third) = (normal.wide_dot(offset), normal.wide_dot(rays[k]));
        if height.signum() * third.signum() <= 0 && leans(i, j) && leans(j, i) {
            let face = Gap::Face { normal: normal.negated_if(height < 0), offset };
            let simplex = Simplex::of([apex, ends[i], ends[j]]);
            return Found { simplex, gap: (height != 0).then_some(face) };
        }
    }
    for [i, j, k] in TURNS {
        if reaches[i] > 0 && !leans(i, j) && !leans(i, k) {
            let is_on_it = Wide3::from(rays[i]).cross(offset).is_zero();
            let gap = (!is_on_it).then_some(Gap::Edge { along: rays[i], offset });
            return Found { simplex: Simplex::of([apex, ends[i]]), gap };
        }
    }
    if reaches.iter().all(|&reach| reach <= 0) {
        return corner();
    }
    Found { simplex: Simplex::of([apex, ends[0], ends[1], ends[2]]), gap: None }
}
