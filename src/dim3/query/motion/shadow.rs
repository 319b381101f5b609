//! Whether an endless line meets the difference: the walk of `nearest`, in the shadow that the
//! difference casts along the line.

use core::cmp::Ordering;

use crate::dim3::query::gap::Gap;
use crate::dim3::query::nearest::ROUNDS;
use crate::dim3::query::pair::Pair;
use crate::dim3::query::simplex::{Triangle, Vertex, winding};
use crate::math::{Steps3, Wide3};

#[derive(Clone, Copy, Debug)]
pub enum Passing {
    Missing,
    /// It touches the shadow's outline, or runs at exactly the radius from it.
    Grazing,
    /// It comes nearer than the radius, which is not zero.
    WithinRadius,
    /// There is no radius, and it goes through the inside of the shadow. It crosses this triangle,
    /// whose normal is against the motion.
    Piercing(Triangle),
}

/// The corner or edge of the shadow that is nearest so far.
#[derive(Clone, Copy)]
struct Part {
    first: Vertex,
    second: Option<Vertex>,
    /// From it toward the line, at right angles. It is zero if it is on the line.
    way: Wide3,
}

#[derive(Clone, Copy)]
struct Shadow<'a> {
    pair: &'a Pair<'a>,
    motion: Steps3,
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn passing(pair: &Pair<'_>, motion: Steps3) -> Passing {
    let (shadow, radius) = (Shadow { pair, motion }, pair.radius());
    let mut way = shadow.toward_line(-pair.twice_apart());
    let (mut apex, mut part) = (pair.furthest(way), None);
    for _ in 0..ROUNDS {
        if radius == 0 && way.sign_of_dot(apex.at).is_lt() {
            return Passing::Missing;
        }
        let nearest = match shadow.nearest_part(part, apex) {
            Ok(nearest) => nearest,
            Err(triangle) if radius == 0 => return Passing::Piercing(triangle),
            Err(_) => return Passing::WithinRadius,
        };
        let nearness =
            if radius == 0 { Ordering::Greater } else { shadow.gap(nearest).cmp_to(radius) };
        if nearness.is_lt() {
            return Passing::WithinRadius;
        } else if nearest.way.is_zero() {
            return shadow.surround(nearest).map_or(Passing::Grazing, Passing::Piercing);
        }
        (way, part) = (nearest.way, Some(nearest));
        apex = pair.furthest(way);
        if way.sign_of_dot(apex.at - nearest.first.at).is_le() {
            return if nearness.is_eq() { Passing::Grazing } else { Passing::Missing };
        }
    }
    debug_assert!(part.is_none());
    Passing::Grazing
}

impl Shadow<'_> {
    /// At most 2^32.8 times 2^34 times 2^32.8.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn toward_line(&self, from: Steps3) -> Wide3 {
        Wide3::with_cross(
            from,
            self.motion,
            #[inline(always)]
            |across| across.cross(self.motion),
        )
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn turn(&self, from: Steps3, to: Steps3) -> Ordering {
        winding(self.motion, from, to).cmp(&0)
    }

    /// Only a point has a radius, so an edge is at most 2^30 steps, and its normal fits.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn gap(&self, Part { first, second, .. }: Part) -> Gap {
        let offset = -first.at;
        let Some(second) = second else { return Gap::Edge { along: self.motion, offset } };
        let normal = self.motion.cross(second.at - first.at);
        Gap::Face { normal: normal.negated_if(normal.wide_dot(offset) < 0), offset }
    }

    /// The nearest part of the old one with one more corner, or else a triangle that has the line
    /// strictly inside.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn nearest_part(&self, old: Option<Part>, apex: Vertex) -> Result<Part, Triangle> {
        let corner = Part { first: apex, second: None, way: self.toward_line(apex.at) };
        let Some(Part { first, second, .. }) = old else { return Ok(corner) };
        let is_ahead = |end: Vertex| corner.way.sign_of_dot(end.at - apex.at).is_gt();
        let edge = |end: Vertex, turn: Ordering| {
            let left = Wide3::from(self.motion).cross(end.at - apex.at);
            let way = match turn {
                Ordering::Greater => left,
                Ordering::Equal => Wide3([0; 3]),
                Ordering::Less => -left,
            };
            Part { first: apex, second: Some(end), way }
        };
        let to_first = self.turn(apex.at, first.at);
        let Some(second) = second else {
            return Ok(if is_ahead(first) { edge(first, to_first) } else { corner });
        };
        // The line is on the apex's side of the old edge, so that edge winds as the triangle does.
        let (round, to_second) = (self.turn(first.at, second.at), self.turn(apex.at, second.at));
        let [is_past_first, is_past_second] = [to_first != round, to_second != round.reverse()];
        if !is_past_first && !is_past_second {
            Err(Triangle(if round.is_lt() { [apex, first, second] } else { [apex, second, first] }))
        } else if is_past_first && is_ahead(first) {
            Ok(edge(first, to_first))
        } else if is_past_second && is_ahead(second) {
            Ok(edge(second, to_second))
        } else {
            Ok(corner)
        }
    }

    /// For a line through `part`: a triangle around it, unless it is on the shadow's outline.
    /// Each corner found is further round the line, until one is over half a turn from the first.
    #[inline(never)]
    fn surround(&self, part: Part) -> Option<Triangle> {
        let left_of = |from: Steps3| self.pair.furthest(Wide3::from(self.motion).cross(from));
        let first = if part.second.is_some() {
            part.first
        } else {
            let axis = if self.motion.x == 0 { Steps3::new(1, 0, 0) } else { Steps3::new(0, 1, 0) };
            left_of(axis)
        };
        let mut last = first;
        for _ in 0..ROUNDS {
            let next = left_of(last.at);
            if self.turn(last.at, next.at).is_le() {
                break;
            } else if self.turn(first.at, next.at).is_lt() {
                return Some(Triangle([first, next, last]));
            }
            last = next;
        }
        None
    }
}
