//! A point or a sphere against a rotated box.

use super::answers::Query;
use super::boxes::foot;
use super::gap::{Gap, rank_of_depth};
use super::pair::Pair;
use crate::math::Steps3;

/// `apart` is as [`Pair::twice_apart`]. A box is the same from either side, so either may be `a`.
#[inline(never)]
pub fn solve<Q: Query>(pair: &Pair<'_>, edges: [Steps3; 3], apart: Steps3) -> Q::Answer {
    if let (0, Some(apart_answer), Some(overlapping)) =
        (pair.radius(), Q::IF_APART, Q::IF_OVERLAPPING)
    {
        return if Slabs::new(edges, apart).is_inside() { overlapping } else { apart_answer };
    }
    match nearest_feature(edges, apart) {
        Some(gap) => Q::answer(pair, gap, |normal, gap| {
            pair.places_by_point(normal, gap).unwrap_or_default()
        }),
        None => pair.solve_by_walking::<Q>(),
    }
}

/// Guesses the feature that is nearest to a point as if the edges were at right angles, and gives
/// it if the guess is right. Rounding leaves them so nearly square that it seldom is wrong.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn nearest_feature(edges: [Steps3; 3], apart: Steps3) -> Option<Gap> {
    let side = |edge: Steps3| {
        let along = edge.dot(apart);
        i64::from(along > edge.dot(edge)) - i64::from(along < -edge.dot(edge))
    };
    let sides = [side(edges[0]), side(edges[1]), side(edges[2])];
    // Remainders show the compiler that no index is out of bounds.
    let passed = |i: usize| edges[i % 3] * sides[i % 3];
    let past = apart - passed(0) - passed(1) - passed(2);
    let first = |is_passed: bool| sides.iter().position(|&side| (side != 0) == is_passed);
    let half = |twice: Steps3| twice.map(|c| c >> 1);
    match sides[0].abs() + sides[1].abs() + sides[2].abs() {
        0 => Some(Slabs::new(edges, apart)).filter(Slabs::is_inside).map(|it| it.shallowest()),
        1 => {
            let i = first(true)?;
            let (u, v) = (edges[(i + 1) % 3], edges[(i + 2) % 3]);
            foot(past, u, v)?;
            let outward = u.cross(v).wide_dot(passed(i));
            let normal = u.cross(v).negated_if(outward < 0);
            (normal.wide_dot(past) > 0).then_some(Gap::Face { normal, offset: half(past - u - v) })
        }
        2 => {
            let i = first(false)?;
            let along = edges[i % 3];
            let (square, reach) = (along.dot(along), along.dot(past));
            let leans = |other: Steps3| {
                i128::from(square) * i128::from(other.dot(past))
                    > i128::from(along.dot(other)) * i128::from(reach)
            };
            ((reach.abs() <= square) & leans(passed(i + 1)) & leans(passed(i + 2)))
                .then_some(Gap::Edge { along, offset: half(past - along) })
        }
        _ => (0..3).all(|i| passed(i).dot(past) > 0).then_some(Gap::Corner { offset: half(past) }),
    }
}

/// A box as three pairs of faces, and a point among them.
pub struct Slabs {
    edges: [Steps3; 3],
    /// As [`Pair::twice_apart`].
    apart: Steps3,
    /// Each is across the other two edges.
    pub normals: [Steps3; 3],
    /// Negative if the edges are left-handed.
    pub volume: i128,
}

impl Slabs {
    #[inline(always)]
    pub fn new(edges @ [u, v, w]: [Steps3; 3], apart: Steps3) -> Self {
        let normals = [v.cross(w), w.cross(u), u.cross(v)];
        Self { edges, apart, normals, volume: normals[0].wide_dot(u) }
    }

    /// Twice the depth under the nearer face of a pair, times the normal's length.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn overlap(&self, i: usize) -> i128 {
        self.volume.abs() - self.normals[i % 3].wide_dot(self.apart).abs()
    }

    #[inline(always)]
    fn is_inside(&self) -> bool {
        (self.overlap(0) > 0) & (self.overlap(1) > 0) & (self.overlap(2) > 0)
    }

    /// The outward normal of one face of a pair, and the offset to the point from a corner of it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn face(&self, i: usize, is_negative: bool) -> [Steps3; 2] {
        let ([u, v, w], edge) = (self.edges, self.edges[i % 3]);
        let corner = (u + v + w - edge) + edge.negated_if(is_negative != (self.volume < 0));
        [self.normals[i % 3].negated_if(is_negative), (self.apart - corner).map(|twice| twice >> 1)]
    }

    #[inline(always)]
    fn shallowest(&self) -> Gap {
        let rank = |i: usize| (rank_of_depth(self.overlap(i), self.normals[i % 3]), i);
        let (_, i) = rank(0).min(rank(1)).min(rank(2));
        let [normal, offset] = self.face(i, self.normals[i % 3].wide_dot(self.apart) < 0);
        Gap::Face { normal, offset }
    }
}
