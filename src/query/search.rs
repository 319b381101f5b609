//! The search for the face of least overlap: what it is asked, and which way it is done.

use super::face::Face;
use super::{boxes, walk};
use crate::math::{Fx, Steps};
use crate::shape::{Core, Spare, View};

/// Origins this far apart along an axis belong to shapes that cannot touch. Nearer ones have an
/// offset that fits 32 bits, even with a corner added.
pub const NEAR: i64 = (1 << 30) + 4;

/// What the caller needs, which says when the search may stop early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Overlap,
    Contact,
    Distance,
}

impl Goal {
    /// Whether a face that separates the shapes settles the question.
    #[inline(always)]
    pub fn stops_when_apart(self) -> bool {
        self != Self::Distance
    }

    /// Whether finding that no face separates the cores settles the question.
    #[inline(always)]
    pub fn stops_when_overlapping(self) -> bool {
        self != Self::Contact
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// The shapes do not overlap.
    Apart,
    /// The cores overlap.
    Overlapping,
    /// The face of least overlap.
    Nearest(Face),
}

/// An overlap along `edge` that this cannot bring above zero proves that the shapes are apart.
/// It stands in for `radius` times the edge's length, without the root, and is never less.
#[inline(always)]
pub fn margin(edge: Steps, radius: Fx) -> i64 {
    radius.steps() * (edge.x.abs() + edge.y.abs())
}

/// Of `count` corners, the one that reaches furthest in some direction, given a bit for each edge
/// that heads that way: the corner where those edges end.
#[inline(always)]
pub fn summit(rising: u32, count: usize) -> usize {
    let after_rising = (rising << 1) | (rising >> (count - 1));
    // With no such edge, all 32 bits are clear and the first corner is as good as any.
    (after_rising & !rising & ((1 << count) - 1)).trailing_zeros() as usize % 32
}

/// The cores of two shapes.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub a: Core<'a>,
    pub b: Core<'a>,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: View<'a>, b: View<'a>, [for_a, for_b]: &'a mut [Spare; 2]) -> Self {
        Self { a: a.core(for_a), b: b.core(for_b) }
    }

    /// The sum of the radii: at most 2^30 steps.
    #[inline(always)]
    pub fn radius(&self) -> Fx {
        Fx::from_bits(self.a.radius.to_bits() + self.b.radius.to_bits())
    }

    fn search(&self, goal: Goal) -> Found {
        if Steps::between(self.a.origin, self.b.origin).is_inside(NEAR) {
            #[cfg(feature = "std")]
            if let Some(found) = super::lanes::search(fearless_simd::Level::new(), self, goal) {
                return found;
            }
        } else if goal.stops_when_apart() {
            return Found::Apart;
        }
        walk::search(self, goal)
    }
}

/// Searches by the fastest way that suits the pair, and has `answer` finish the query.
/// `settled` answers where the search stops early, given whether the shapes overlap.
#[inline(always)]
pub fn solve<T>(
    (a, b): (View<'_>, View<'_>),
    goal: Goal,
    settled: impl FnOnce(bool) -> T,
    answer: impl FnOnce(&Pair<'_>, Face) -> T,
) -> T {
    let mut spares = Default::default();
    let found = boxes::search(a, b, goal);
    let found = found.unwrap_or_else(|| Pair::new(a, b, &mut Default::default()).search(goal));
    match found {
        Found::Nearest(face) => answer(&Pair::new(a, b, &mut spares), face),
        early => settled(early == Found::Overlapping),
    }
}
