//! Splitting a simple outline into convex parts.
//!
//! Ears are clipped one at a time, shortest cut first, and each takes in the parts that were cut
//! off along its two other sides if it stays convex: Hertel and Mehlhorn's merging, done on the
//! way. All corners are within reach of (0, 0), so a cross product is at most 2^60.

use core::iter::successors;

use super::{Bounds, Polygon, ShapeError, reach};
use crate::math::round::ones;
use crate::math::{Fx, Steps, Vec2};

/// The most corners that [`decompose`] takes, repeated and collinear ones included.
pub const MAX_OUTLINE: usize = 512;

/// Splits a simple outline into convex parts at the start of `parts`, and returns those.
///
/// The outline may have either winding, and repeated or collinear corners. The parts fill it
/// exactly, have no corners but its own, and meet along whole edges, so that turning them as a
/// [`Compound`](crate::Compound) opens no cracks. An outline of `n` corners needs at most `n - 2`
/// parts. If `r` of its corners point inward, it needs at most `2r + 1` unless `N` forces more.
///
/// ```
/// use fixcollide::{Polygon, decompose, vec2};
///
/// let dart = [vec2!(0, 2), vec2!(-1, -1), vec2!(0, 0), vec2!(1, -1)];
/// let mut buffer = [Polygon::<8>::default(); 4];
/// assert_eq!(decompose(&dart, &mut buffer)?.len(), 2);
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
///
/// # Errors
/// If the outline has over [`MAX_OUTLINE`] corners, has one further than
/// [`MAX_REACH`](crate::MAX_REACH) from (0, 0), has no area, or crosses or touches itself; or if
/// `parts` is too short, in which case it has been written to.
#[inline(never)] // Its links must leave the stack before the caller goes on.
pub fn decompose<'a, const N: usize>(
    outline: &[Vec2],
    parts: &'a mut [Polygon<N>],
) -> Result<&'a [Polygon<N>], ShapeError> {
    const { assert!(N >= 3, "a part needs room for three corners") };
    if outline.len() > MAX_OUTLINE {
        return Err(ShapeError::OutlineTooLong);
    }
    reach::check(outline, Fx::ZERO)?;
    let links = &mut [Link::default(); MAX_OUTLINE];
    let mut ring = Ring { outline, links, start: 0, ears: Corners::NONE, dents: Corners::NONE };
    ring.join()?;

    let mut count = 0;
    ring.split(|part| {
        *parts.get_mut(count).ok_or(ShapeError::TooManyParts)? = part;
        count += 1;
        Ok(())
    })?;
    parts.get(..count).ok_or(ShapeError::TooManyParts)
}

/// A placeholder, for filling buffers: the point (0, 0).
impl<const N: usize> Default for Polygon<N> {
    fn default() -> Self {
        crate::shape!(Self::hull(&[Vec2::ZERO]))
    }
}

/// An index into the outline.
type Corner = u16;

#[derive(Clone, Copy, Default)]
struct Link {
    /// The next corner of what is left to split.
    next: Corner,
    previous: Corner,
    /// The next corner of the part that was cut off along the edge to `next` and may yet grow.
    /// With no such part, it is `next`.
    around: Corner,
}

/// A bit for each corner. Reading these in turn does not wait on a link at every step.
struct Corners([u64; MAX_OUTLINE / 64]);

impl Corners {
    const NONE: Self = Self([0; _]);

    fn set(&mut self, corner: Corner, is_member: bool) {
        let (word, place) = (&mut self.0[usize::from(corner) % MAX_OUTLINE / 64], corner % 64);
        *word = *word & !(1 << place) | u64::from(is_member) << place;
    }

    /// Those of an outline of `count` corners.
    fn each(&self, count: usize, mut visit: impl FnMut(Corner)) {
        for (&word, high) in self.0.iter().take(count.div_ceil(64)).zip(0..) {
            ones(word).for_each(|low| visit(64 * high + Corner::from(low)));
        }
    }
}

/// What is left to split, counter-clockwise.
struct Ring<'a> {
    outline: &'a [Vec2],
    links: &'a mut [Link; MAX_OUTLINE],
    start: Corner,
    /// The corners that can be cut off.
    ears: Corners,
    /// The corners that do not turn left. If any corner is in the way of a cut, one of these is.
    dents: Corners,
}

/// Positive if the way from `a` by `b` to `c` turns left.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> i64 {
    Steps::between(a, b).cross(Steps::between(b, c))
}

/// Whether two edges have a point in common.
fn edges_meet([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let straddles = |p, q, r, s| turn(p, q, r).signum() * turn(p, q, s).signum() <= 0;
    Bounds::new(a, b).meets(Bounds::new(c, d)) && straddles(a, b, c, d) && straddles(c, d, a, b)
}

impl Ring<'_> {
    fn at(&self, corner: Corner) -> Vec2 {
        self.outline.get(usize::from(corner)).copied().unwrap_or_default()
    }

    fn link(&self, corner: Corner) -> Link {
        self.links[usize::from(corner) % MAX_OUTLINE]
    }

    fn link_mut(&mut self, corner: Corner) -> &mut Link {
        &mut self.links[usize::from(corner) % MAX_OUTLINE]
    }

    fn turns_left(&self, [a, b, c]: [Corner; 3]) -> bool {
        turn(self.at(a), self.at(b), self.at(c)) > 0
    }

    /// One lap, as each corner with the two that follow it.
    fn lap(&self) -> impl Iterator<Item = [Corner; 3]> {
        let next = |corner| self.link(corner).next;
        successors(Some(self.start), move |&corner| Some(next(corner)).filter(|&c| c != self.start))
            .take(MAX_OUTLINE)
            .map(move |corner| [corner, next(corner), next(next(corner))])
    }

    /// Links the corners at which the outline turns, and checks that they make a simple polygon.
    fn join(&mut self) -> Result<(), ShapeError> {
        let outline = self.outline;
        let (mut first, mut last, mut doubles_back) = (None, 0, false);
        let mut before = outline.last().copied().unwrap_or_default();
        for (corner, &at) in (0..=Corner::MAX).zip(outline) {
            let mut onward = outline.iter().skip(corner.into()).chain(outline);
            let arriving = Steps::between(core::mem::replace(&mut before, at), at);
            let leaving = Steps::between(at, *onward.find(|&&next| next != at).unwrap_or(&at));
            if arriving.cross(leaving) == 0 {
                doubles_back |= arriving.dot(leaving) < 0;
            } else {
                self.link_mut(last).next = corner;
                (first, last) = (first.or(Some(corner)), corner);
            }
        }
        self.start = first.ok_or(ShapeError::NoArea)?;
        self.link_mut(last).next = self.start;
        if doubles_back || self.meets_itself() {
            return Err(ShapeError::SelfCrossing);
        }
        // The lowest corner of a simple polygon is convex, so it gives the winding.
        let lowest = self.lap().min_by_key(|&[_, corner, _]| self.height(corner));
        if lowest.is_some_and(|corners| !self.turns_left(corners)) {
            self.reverse(last);
        }
        Ok(())
    }

    fn height(&self, corner: Corner) -> (Fx, Fx) {
        (self.at(corner).y, self.at(corner).x)
    }

    fn meets_itself(&self) -> bool {
        let edge = |from, to| [self.at(from), self.at(to)];
        self.lap().any(|[a, b, _]| {
            let mut others = self.lap().take_while(|&[c, ..]| c != a);
            others.any(|[c, d, _]| d != a && c != b && edges_meet(edge(a, b), edge(c, d)))
        })
    }

    fn reverse(&mut self, last: Corner) {
        let (mut before, mut corner) = (last, self.start);
        for _ in 0..self.lap().count() {
            (before, corner) =
                (corner, core::mem::replace(&mut self.link_mut(corner).next, before));
        }
    }

    fn with_neighbors(&self, tip: Corner) -> [Corner; 3] {
        [self.link(tip).previous, tip, self.link(tip).next]
    }

    /// Notes whether `tip` can be cut off. A cut may not even touch a corner.
    fn assess(&mut self, tip: Corner) {
        let ear = self.with_neighbors(tip);
        let [a, b, c] = ear.map(|corner| self.at(corner));
        let mut is_ear = turn(a, b, c) > 0;
        self.dents.set(tip, !is_ear);
        if is_ear {
            let bounds = Bounds::new(a, b).union(Bounds::new(c, c));
            self.dents.each(self.outline.len(), |dent| {
                let p = self.at(dent);
                if bounds.includes(p) && !ear.contains(&dent) {
                    is_ear &= (turn(c, a, p) | turn(a, b, p) | turn(b, c, p)) < 0;
                }
            });
        }
        self.ears.set(tip, is_ear);
    }

    /// Ties go by position, so that the parts depend on neither the winding nor the first corner.
    fn best_ear(&self) -> Option<[Corner; 3]> {
        let (mut best, mut least) = (None, i64::MAX);
        self.ears.each(self.outline.len(), |tip| {
            let [a, _, c] = self.with_neighbors(tip);
            let cut = Steps::between(self.at(a), self.at(c));
            let length = cut.dot(cut);
            let is_lower = |best| self.height(tip) < self.height(best);
            if length < least || length == least && best.is_some_and(is_lower) {
                (best, least) = (Some(tip), length);
            }
        });
        best.map(|tip| self.with_neighbors(tip))
    }

    /// The corners of the part that lies along the edge `from` `to`, but for `to` itself.
    fn chain(&self, from: Corner, to: Corner) -> impl Iterator<Item = Corner> {
        let onward = move |&corner: &Corner| Some(self.link(corner).around).filter(|&c| c != to);
        successors(Some(from), onward).take(MAX_OUTLINE)
    }

    /// Gives up the part along an edge, if there is one.
    fn finish<const N: usize>(
        &mut self,
        [from, to]: [Corner; 2],
        emit: &mut impl FnMut(Polygon<N>) -> Result<(), ShapeError>,
    ) -> Result<(), ShapeError> {
        if self.link(from).around == to {
            return Ok(());
        }
        let mut corners = [self.at(to); N];
        for (place, corner) in corners.iter_mut().zip(self.chain(from, to)) {
            *place = self.at(corner);
        }
        self.link_mut(from).around = to;
        emit(Polygon::new(corners)?)
    }

    fn split<const N: usize>(
        &mut self,
        mut emit: impl FnMut(Polygon<N>) -> Result<(), ShapeError>,
    ) -> Result<(), ShapeError> {
        let count = self.lap().count();
        let mut corner = self.start;
        for _ in 0..count {
            let next = self.link(corner).next;
            (self.link_mut(corner).around, self.link_mut(next).previous) = (next, corner);
            self.dents.set(next, !self.turns_left(self.with_neighbors(next)));
            corner = next;
        }
        for _ in 0..count {
            self.assess(corner);
            corner = self.link(corner).next;
        }

        let mut cut = [self.start; 2];
        for _ in 2..count {
            // Every simple polygon has an ear.
            let [a, tip, c] = self.best_ear().ok_or(ShapeError::SelfCrossing)?;
            // A straight corner would be dropped from the part, and leave a joint that can crack.
            let last = |ring: &Self, from, to| ring.chain(from, to).last().unwrap_or(from);
            if !(self.chain(a, tip).count() + 2 <= N
                && self.turns_left([c, a, self.link(a).around])
                && self.turns_left([last(self, a, tip), tip, c]))
            {
                self.finish([a, tip], &mut emit)?;
            }
            if !(self.chain(a, c).count() < N
                && self.turns_left([last(self, a, tip), tip, self.link(tip).around])
                && self.turns_left([last(self, tip, c), c, a]))
            {
                self.finish([tip, c], &mut emit)?;
            }
            (self.link_mut(a).next, self.link_mut(c).previous, cut) = (c, a, [a, c]);
            self.ears.set(tip, false);
            self.assess(a);
            self.assess(c);
        }

        // The last cut is an edge of the last ear, and may have a part on its other side too.
        let [a, c] = cut;
        let last = |from, to| self.chain(from, to).last().unwrap_or(from);
        if self.chain(a, c).count() + self.chain(c, a).count() <= N
            && self.turns_left([last(c, a), a, self.link(a).around])
            && self.turns_left([last(a, c), c, self.link(c).around])
        {
            return self.finish([a, last(c, a)], &mut emit);
        }
        self.finish([a, c], &mut emit)?;
        self.finish([c, a], &mut emit)
    }
}
