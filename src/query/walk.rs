//! The search for any pair, in time linear in their corners.
//!
//! As the faces of one core go round, so does the other core's deepest corner, and one lap of each
//! is enough.

use super::face::{Face, Side};
use super::search::{Pair, Query, margin};
use crate::math::Steps;
use crate::shape::Core;

/// Climbs from corner `at` to the corner that is furthest to the left of `edge`, which must be
/// less than half a lap on.
#[inline]
fn climb(core: &Core<'_>, edge: Steps, mut at: usize) -> usize {
    for _ in 0..core.count {
        if edge.cross(core.edge(at)) <= 0 {
            break;
        }
        at = core.next(at);
    }
    at
}

/// The corner that is furthest to the left of `edge`.
#[inline]
fn furthest_left(core: &Core<'_>, edge: Steps) -> usize {
    let rising = (0..core.faces()).find(|&i| edge.cross(core.edge(i)) > 0);
    rising.map_or(0, |i| climb(core, edge, i))
}

/// Goes round the faces of a pair.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walk {
    taken: usize,
    deepest: usize,
}

impl Walk {
    #[inline]
    pub fn step(&mut self, pair: &Pair<'_>) -> Option<Face> {
        let (owner, own, other, i) = match self.taken.checked_sub(pair.a.faces()) {
            None => (Side::A, &pair.a, &pair.b, self.taken),
            Some(i) if i < pair.b.faces() => (Side::B, &pair.b, &pair.a, i),
            Some(_) => return None,
        };
        let edge = own.edge(i);
        // A segment's second face is a full half lap on from its first.
        let afresh = i == 0 || own.faces() == 2;
        let j = if afresh { furthest_left(other, edge) } else { climb(other, edge, self.deepest) };
        (self.taken, self.deepest) = (self.taken + 1, j);
        Some(Face::new(owner, edge, edge.cross(other.world(j) - own.world(i)), i, j))
    }
}

/// Every face of `a`, and then of `b`.
#[inline]
pub fn faces<'a>(pair: &'a Pair<'a>) -> impl Iterator<Item = Face> + 'a {
    let mut walk = Walk::default();
    core::iter::from_fn(move || walk.step(pair))
}

/// The face of least overlap, or an early answer as in [`Query`].
pub fn search<T: Copy>(
    pair: &Pair<'_>,
    if_apart: Option<T>,
    if_overlapping: Option<T>,
) -> Result<Face, T> {
    let mut best: Option<Face> = None;
    for face in faces(pair) {
        if if_overlapping.is_some() && face.depth.overlap > 0 {
            continue;
        }
        if let Some(apart) = if_apart
            && face.depth.overlap <= -margin(face.edge, pair.radius())
        {
            return Err(apart);
        }
        best = Some(best.map_or(face, |best| best.shallower(face)));
    }
    match (best, if_overlapping) {
        (Some(face), _) => Ok(face),
        (None, Some(overlapping)) if pair.a.faces() + pair.b.faces() > 0 => Err(overlapping),
        // Two points have no faces. Calling this a tie has them finished the general way.
        (None, _) => Ok(Face { is_tied: true, ..vertical(pair) }),
    }
}

#[inline(never)]
pub fn solve<Q: Query>(pair: &Pair<'_>) -> Q::Answer {
    match search(pair, Q::IF_APART, Q::IF_OVERLAPPING) {
        Ok(face) => pair.finish::<Q>(face),
        Err(early) => early,
    }
}

/// The better of +y and -y, whether or not a core has a face there.
///
/// Any direction is a fair candidate. These two stand in for the faces that two points lack, and
/// win the tie among all the directions around a corner that only touches.
#[cold]
pub fn vertical(pair: &Pair<'_>) -> Face {
    let [up, down] = [1, -1].map(|x| {
        let edge = Steps::new(x, 0);
        let (i, j) = (furthest_left(&pair.a, -edge), furthest_left(&pair.b, edge));
        Face::new(Side::A, edge, edge.cross(pair.b.world(j) - pair.a.world(i)), i, j)
    });
    up.shallower(down)
}
