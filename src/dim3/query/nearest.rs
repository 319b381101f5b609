//! The part of the difference that is nearest to the origin, by Gilbert, Johnson and Keerthi's
//! walk: take the corner that is furthest toward the origin, keep the nearest part of the simplex
//! that it makes, and repeat. With exact signs each round comes strictly nearer, so it ends.

use super::gap::{Gap, leans};
use super::pair::Pair;
use super::simplex::{Simplex, Vertex};
use crate::IS_BARE_METAL;
use crate::math::{Steps3, Wide3};

/// Far more rounds than any walk over 64 corners a side has been seen to take.
pub const ROUNDS: u32 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The nearest part. It is solid only if the origin is strictly inside it.
    pub simplex: Simplex,
    /// `None` if the origin is in the simplex.
    pub gap: Option<Gap>,
    /// Whether the search stopped short because the shapes do not overlap.
    pub is_apart: bool,
}

/// When a search may stop short of the nearest part.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stop {
    /// Once the shapes are shown not to overlap.
    pub if_apart: bool,
    /// With any part that is nearer than the radius.
    pub if_overlapping: bool,
}

#[inline(never)]
pub fn search(pair: &Pair<'_>, stop: Stop) -> Found {
    let radius = pair.radius();
    let mut way = Wide3::from(pair.twice_apart());
    let simplex = Simplex { len: 0, ..Simplex::of([Vertex::default()]) };
    let mut found = Found { simplex, gap: None, is_apart: false };
    for _ in 0..ROUNDS {
        let apex = pair.furthest(way);
        found.is_apart = stop.if_apart && is_short_by(way, apex.at, radius);
        let gains = || way.sign_of_dot(apex.at - found.simplex.vertices[0].at).is_gt();
        if found.is_apart || (found.simplex.len > 0 && !gains()) {
            return found;
        }
        found.gap = take(&mut found.simplex, apex);
        let Some(gap) = found.gap else { break };
        way = gap.direction();
        if way.is_zero() {
            found.gap = None;
            break;
        } else if stop.if_overlapping && radius > 0 && gap.is_under(radius) {
            return found;
        }
    }
    debug_assert!(found.gap.is_none());
    found
}

/// Whether `corner` surely falls short of the origin along `way` by `length` or more.
#[inline(always)]
fn is_short_by(way: Wide3, corner: Steps3, length: i64) -> bool {
    if length == 0 {
        return way.sign_of_dot(corner).is_le() && !way.is_zero();
    }
    let rough = way.roughly(28);
    rough.dot(corner) + corner.taxicab() + length * (rough.taxicab() + 3) <= 0
}

/// Gives a simplex one more corner, and keeps the part that is nearest to the origin. The corner
/// is beyond the old simplex, so that part includes it: it is on a cone of up to three rays.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn take(simplex: &mut Simplex, apex: Vertex) -> Option<Gap> {
    let ([p, q, r, _], len, offset) = (simplex.vertices, simplex.len, -apex.at);
    let (ends, rays) = ([p, q, r], [p.at + offset, q.at + offset, r.at + offset]);
    // Near the origin a reach fits 64 bits, which saves a third of the multiplying. On bare metal
    // that is not worth the flash.
    let part = if !IS_BARE_METAL && offset.is_inside(1 << 30) {
        Part::of_some(len, rays, offset, |ray| ray.dot(offset).into())
    } else {
        core::hint::cold_path();
        Part::of_some(len, rays, offset, |ray| ray.wide_dot(offset))
    };
    simplex.vertices[0] = apex;
    match part {
        Part::Apex => {
            simplex.len = 1;
            Some(Gap::Corner { offset })
        }
        Part::Ray(i) => {
            (simplex.vertices[1], simplex.len) = (ends[i % 3], 2);
            Some(Gap::Edge { along: ends[i % 3].at + offset, offset })
        }
        Part::Side { i, normal, height } => {
            let [from, to] = [ends[i % 3], ends[(i + 1) % 3]];
            (simplex.vertices[1], simplex.vertices[2], simplex.len) = (from, to, 3);
            (height != 0).then_some(Gap::Face { normal: normal.negated_if(height < 0), offset })
        }
        Part::Inside => {
            *simplex = Simplex::of([apex, p, q, r]);
            None
        }
    }
}

/// Of a cone.
enum Part {
    Apex,
    Ray(usize),
    /// Between ray `i` and the next, whose cross product is `normal`, and `height` times the length
    /// of that below the point.
    Side {
        i: usize,
        normal: Steps3,
        height: i128,
    },
    Inside,
}

impl Part {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn of_some(
        len: usize,
        [p, q, r]: [Steps3; 3],
        offset: Steps3,
        reach: impl Fn(Steps3) -> i128,
    ) -> Self {
        // A missing ray is zero, and so never leaned toward.
        let none = Steps3::default();
        match len {
            0 => Self::Apex,
            1 => Self::of::<1>([p, none, none], [reach(p), 0, 0], offset),
            2 => Self::of::<2>([p, q, none], [reach(p), reach(q), 0], offset),
            _ => Self::of::<3>([p, q, r], [reach(p), reach(q), reach(r)], offset),
        }
    }

    /// The part that is nearest to `offset`, of the cone of the first `N` rays. Every test is made,
    /// since which will decide cannot be foreseen.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn of<const N: usize>(rays: [Steps3; 3], reaches: [i128; 3], offset: Steps3) -> Self {
        let leans = |i: usize, j: usize| {
            let (i, j) = (i % 3, j % 3);
            i.max(j) < N && leans([rays[i], rays[j]], [reaches[i], reaches[j]])
        };
        let normals = [rays[0].cross(rays[1]), rays[1].cross(rays[2]), rays[2].cross(rays[0])];
        let heights =
            [normals[0].wide_dot(offset), normals[1].wide_dot(offset), normals[2].wide_dot(offset)];
        let volume = normals[0].wide_dot(rays[2]);
        let is_outside = |i: usize| N < 3 || (heights[i] == 0) | ((heights[i] ^ volume) < 0);
        if !(is_outside(0) | is_outside(1) | is_outside(2)) {
            return Self::Inside;
        }
        let (mut on_rays, mut on_sides) = (0_u32, 0_u32);
        for (i, &reach) in reaches.iter().enumerate() {
            let (j, k) = ((i + 1) % 3, (i + 2) % 3);
            on_sides |= u32::from(is_outside(i) & leans(i, j) & leans(j, i)) << i;
            on_rays |= u32::from((reach > 0) & !leans(i, j) & !leans(i, k)) << i;
        }
        if on_sides != 0 {
            let i = on_sides.trailing_zeros() as usize % 3;
            Self::Side { i, normal: normals[i], height: heights[i] }
        } else if on_rays != 0 {
            Self::Ray(on_rays.trailing_zeros() as usize)
        } else {
            Self::Apex
        }
    }
}
