//! A point or a sphere against a rotated box.

use super::answers::Query;
use super::boxes::foot;
use super::gap::{Gap, leans, rank_of_depth};
use super::gram::Gram;
use super::pair::Pair;
use super::volume::Volume;
use crate::math::Steps3;

/// The point is `offset` from the centre, or the centre from it: a box is the same from either
/// side, so either may be `a`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn solve<Q: Query>(pair: &Pair<'_>, half_axes: [Steps3; 3], offset: Steps3) -> Q::Answer {
    let gram = Gram::new(half_axes, offset);
    if let Some(answer) = Q::estimate(&gram, pair.radius()) {
        return answer;
    }
    // Only a copy goes to memory, so the estimate pays for none of it.
    exactly::<Q>(&{ *pair }, gram.sides(), gram.is_sure_of_sides())
}

/// Checks the guess at the nearest feature, unless that `is_sure`.
#[inline(never)]
pub fn exactly<Q: Query>(pair: &Pair<'_>, sides: Steps3, is_sure: bool) -> Q::Answer {
    let solid = if pair.a.is_point() { &pair.b } else { &pair.a };
    let (edges, apart) = (solid.edges().unwrap_or_default(), pair.twice_apart());
    if let (0, Some(apart_answer), Some(overlapping)) =
        (pair.radius(), Q::IF_APART, Q::IF_OVERLAPPING)
    {
        return if Slabs::new(edges, apart).is_inside() { overlapping } else { apart_answer };
    }
    match nearest_feature(edges, apart, sides.to_array(), is_sure) {
        Some(gap) => Q::answer(pair, gap, |normal, gap| {
            pair.places_by_point(normal, gap).unwrap_or_default()
        }),
        None => pair.solve_by_walking::<Q>(),
    }
}

/// The feature on these [sides](Gram::sides), if it is the nearest to the point.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn nearest_feature(
    edges: [Steps3; 3],
    apart: Steps3,
    sides: [i64; 3],
    is_sure: bool,
) -> Option<Gap> {
    // Remainders show the compiler that no index is out of bounds.
    let passed = |i: usize| edges[i % 3] * sides[i % 3];
    let past = apart - passed(0) - passed(1) - passed(2);
    let [_, second, third] = sides.map(|side| usize::from(side != 0));
    let half = |twice: Steps3| twice.map(|c| c >> 1);
    match sides[0].abs() + sides[1].abs() + sides[2].abs() {
        0 => Some(Slabs::new(edges, apart)).filter(Slabs::is_inside).map(|it| it.shallowest()),
        1 => {
            let i = second + 2 * third;
            let (u, v) = (edges[(i + 1) % 3], edges[(i + 2) % 3]);
            let normal = u.cross(v).negated_if(u.cross(v).wide_dot(passed(i)) < 0);
            (is_sure || (foot(past, u, v).is_some() && normal.wide_dot(past) > 0))
                .then_some(Gap::Face { normal, offset: half(past - u - v) })
        }
        2 => {
            let i = 3 - second - 2 * third;
            let along = edges[i % 3];
            let reach = along.dot(past);
            let is_over =
                |other: Steps3| leans([along, other], [reach.into(), other.dot(past).into()]);
            let is_beside = || reach.abs() <= along.dot(along);
            (is_sure || (is_beside() && is_over(passed(i + 1)) && is_over(passed(i + 2))))
                .then_some(Gap::Edge { along, offset: half(past - along) })
        }
        _ => (is_sure || (0..3).all(|i| passed(i).dot(past) > 0))
            .then_some(Gap::Corner { offset: half(past) }),
    }
}

/// A box as three pairs of faces, and a point among them.
pub struct Slabs<T = i128> {
    edges: [Steps3; 3],
    /// As [`Pair::twice_apart`].
    apart: Steps3,
    /// Each is across the other two edges.
    pub normals: [Steps3; 3],
    /// Negative if the edges are left-handed.
    pub volume: T,
}

impl<T: Volume> Slabs<T> {
    #[inline(always)]
    pub fn new(edges @ [u, v, w]: [Steps3; 3], apart: Steps3) -> Self {
        let normals = [v.cross(w), w.cross(u), u.cross(v)];
        Self { edges, apart, normals, volume: T::dot(normals[0], u) }
    }

    /// The outward normal of one face of a pair, and the offset to the point from a corner of it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn face(&self, i: usize, is_negative: bool) -> [Steps3; 2] {
        let ([u, v, w], edge) = (self.edges, self.edges[i % 3]);
        let corner =
            (u + v + w - edge) + edge.negated_if(is_negative != (self.volume < T::default()));
        [self.normals[i % 3].negated_if(is_negative), (self.apart - corner).map(|twice| twice >> 1)]
    }
}

impl Slabs {
    /// Twice the depth under the nearer face of a pair, times the normal's length.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn overlap(&self, i: usize) -> i128 {
        self.volume.abs() - self.normals[i % 3].wide_dot(self.apart).abs()
    }

    #[inline(always)]
    fn is_inside(&self) -> bool {
        (self.overlap(0) > 0) & (self.overlap(1) > 0) & (self.overlap(2) > 0)
    }

    #[inline(always)]
    fn shallowest(&self) -> Gap {
        let rank = |i: usize| (rank_of_depth(self.overlap(i), self.normals[i % 3]), i);
        let (_, i) = rank(0).min(rank(1)).min(rank(2));
        let [normal, offset] = self.face(i, self.normals[i % 3].wide_dot(self.apart) < 0);
        Gap::Face { normal, offset }
    }
}
