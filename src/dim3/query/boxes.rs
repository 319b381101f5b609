//! A box against a box or a point, by the separating axis theorem.
//!
//! The difference is made of the six edges of the two boxes, and each two of those give the normal
//! of a pair of its faces. Every product is exact, so the axis of two nearly parallel edges is as
//! sound as any other, and that of two parallel ones is zero, and dropped.

use super::answers::Query;
use super::gap::{Gap, rank_of_depth, share};
use super::pair::{Pair, Places};
use crate::math::Steps3;
use crate::math::round::nearest;

/// Twice an offset at which shapes cannot touch.
const NEAR: i64 = 1 << 31;

/// Which two edges make each axis: the faces of `a`, those of `b`, and one edge of each.
#[rustfmt::skip]
const AXES: [[usize; 2]; 15] = [
    [1, 2], [2, 0], [0, 1], [4, 5], [5, 3], [3, 4],
    [0, 3], [0, 4], [0, 5], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 5],
];

#[derive(Clone, Copy)]
struct Boxes {
    /// Those of `a`, and then those of `b`.
    edges: [Steps3; 6],
    /// As [`Pair::twice_apart`].
    apart: Steps3,
}

#[inline(always)]
pub fn solve<Q: Query>(pair: &Pair<'_>) -> Q::Answer {
    let (Some([a0, a1, a2]), Some([b0, b1, b2])) = (pair.a.edges(), pair.b.edges()) else {
        return pair.solve_by_walking::<Q>();
    };
    let apart = pair.twice_apart();
    if !apart.is_inside(NEAR) {
        Q::IF_APART.unwrap_or_else(|| pair.solve_by_walking::<Q>())
    } else if pair.a.is_point() {
        against_a_point::<Q>(pair, [b0, b1, b2], apart)
    } else if pair.b.is_point() {
        against_a_point::<Q>(pair, [a0, a1, a2], apart)
    } else {
        Boxes { edges: [a0, a1, a2, b0, b1, b2], apart }.solve::<Q>(pair)
    }
}

impl Boxes {
    #[inline(never)]
    fn solve<Q: Query>(&self, pair: &Pair<'_>) -> Q::Answer {
        let Some(overlaps) = self.overlaps() else {
            return Q::IF_APART.unwrap_or_else(|| pair.solve_by_walking::<Q>());
        };
        if let Some(overlapping) = Q::IF_OVERLAPPING {
            return overlapping;
        }
        let mut best = (u64::MAX, Steps3::default());
        for (&[i, j], overlap) in AXES.iter().zip(overlaps) {
            let normal = self.edges[i].cross(self.edges[j]);
            // Taking one off leaves the zero of a dropped axis as the greatest.
            let rank = rank_of_depth(overlap, normal).wrapping_sub(1);
            best = core::hint::select_unpredictable(rank < best.0, (rank, normal), best);
        }
        let normal = best.1.negated_if(best.1.wide_dot(self.apart) < 0);
        let signs = self.edges.map(|edge| i64::from(normal.wide_dot(edge).cmp(&0) as i8));
        Q::answer(pair, self.face(normal, signs), |unit, _| {
            self.places(pair, signs).unwrap_or_else(|| pair.places_out_by(unit))
        })
    }

    /// Twice the overlap along each of [`AXES`] times its length, if the boxes overlap.
    #[inline(always)]
    fn overlaps(&self) -> Option<[i128; 15]> {
        let Self { edges, apart } = self;
        let ([a @ .., _, _, _], [_, _, _, b @ ..]) = (edges, edges);
        let mut overlaps = [0; 15];
        // The volume that each face of a box makes with each edge of the other.
        let mut volumes = [[[0; 3]; 3]; 2];
        for (side, (own, other)) in [(a, b), (b, a)].into_iter().enumerate() {
            let own_volume = own[1].cross(own[2]).wide_dot(own[0]).abs();
            for i in 0..3 {
                let normal = own[(i + 1) % 3].cross(own[(i + 2) % 3]);
                let volume = |j: usize| normal.wide_dot(other[j]).abs();
                let [u, v, w] = [volume(0), volume(1), volume(2)];
                volumes[side][i] = [u, v, w];
                overlaps[3 * side + i] = own_volume + u + v + w - normal.wide_dot(*apart).abs();
                if overlaps[3 * side + i] <= 0 && !normal.is_zero() {
                    return None;
                }
            }
        }
        let [of_a, of_b] = volumes;
        for j in 0..3 {
            // 2^30 times 2^31.8.
            let across = b[j].cross(*apart);
            for i in 0..3 {
                let width = of_a[(i + 1) % 3][j] + of_a[(i + 2) % 3][j];
                let width = width + of_b[(j + 1) % 3][i] + of_b[(j + 2) % 3][i];
                overlaps[6 + 3 * i + j] = width - a[i].wide_dot(across).abs();
                if overlaps[6 + 3 * i + j] <= 0 && !a[i].cross(b[j]).is_zero() {
                    return None;
                }
            }
        }
        overlaps.iter().any(|&overlap| overlap > 0).then_some(overlaps)
    }

    /// Twice the offset to the origin from the middle of a face, given how its normal meets each edge.
    #[inline(always)]
    fn past_face(&self, signs: [i64; 6]) -> Steps3 {
        self.edges.iter().zip(signs).fold(self.apart, |rest, (&edge, sign)| rest - edge * sign)
    }

    #[inline(always)]
    fn face(&self, normal: Steps3, signs: [i64; 6]) -> Gap {
        let offset = self.past_face(signs.map(|sign| sign | 1)).map(|twice| twice >> 1);
        Gap::Face { normal, offset }
    }

    /// Two edges lie in the face, and tell where on each box it is deepest. If more do, as when one
    /// box lies flat on the other, the two with most area are tried, with the rest at their middles.
    #[inline(always)]
    fn places(&self, pair: &Pair<'_>, signs: [i64; 6]) -> Option<Places> {
        let in_face = AXES.into_iter().filter(|&[i, j]| signs[i] | signs[j] == 0);
        let [i, j] = in_face.max_by_key(|&[i, j]| self.edges[i].cross(self.edges[j]).taxicab())?;
        let ([over_i, over_j], under) = foot(self.past_face(signs), self.edges[i], self.edges[j])?;
        let mut shares = signs.map(|sign| sign << 30);
        (shares[i], shares[j]) = (share(over_i, under), share(over_j, under));
        let along = |k: usize| (self.edges[k] * shares[k]).map(|c| nearest(c, 30));
        Some([
            pair.a.twice_center() - along(0) - along(1) - along(2),
            pair.b.twice_center() + along(3) + along(4) + along(5),
        ])
    }
}

/// What multiples of `u` and `v` come nearest to `offset`, as two numerators and a denominator,
/// if each is from -1 to 1. The products are at most 2^62.5 times 2^60.
#[inline(always)]
fn foot(offset: Steps3, u: Steps3, v: Steps3) -> Option<([i128; 2], i128)> {
    let normal = u.cross(v);
    let overs = [offset.cross(v).wide_dot(normal), u.cross(offset).wide_dot(normal)];
    let under = normal.wide_dot(normal);
    ((under > 0) & (overs[0].abs() <= under) & (overs[1].abs() <= under)).then_some((overs, under))
}

#[inline(never)]
fn against_a_point<Q: Query>(pair: &Pair<'_>, edges: [Steps3; 3], apart: Steps3) -> Q::Answer {
    match nearest_feature(edges, apart) {
        Some(gap) => Q::answer(pair, gap, |normal, gap| {
            pair.places_by_point(normal, gap).unwrap_or_default()
        }),
        None => pair.solve_by_walking::<Q>(),
    }
}

/// Guesses the feature that is nearest to a point as if the edges were at right angles, and gives
/// it if the guess is right. Rounding leaves them so nearly square that it seldom is wrong.
#[inline(always)]
fn nearest_feature(edges: [Steps3; 3], apart: Steps3) -> Option<Gap> {
    let side = |edge: Steps3| {
        let along = edge.dot(apart);
        i64::from(along > edge.dot(edge)) - i64::from(along < -edge.dot(edge))
    };
    let sides = [side(edges[0]), side(edges[1]), side(edges[2])];
    let passed = |i: usize| edges[i % 3] * sides[i % 3];
    let past = apart - passed(0) - passed(1) - passed(2);
    let first = |is_passed: bool| sides.iter().position(|&side| (side != 0) == is_passed);
    let half = |twice: Steps3| twice.map(|c| c >> 1);
    match sides[0].abs() + sides[1].abs() + sides[2].abs() {
        0 => shallowest_face(edges, apart),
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

/// The way out for a point, if it is strictly inside.
#[inline(always)]
fn shallowest_face([u, v, w]: [Steps3; 3], apart: Steps3) -> Option<Gap> {
    let volume = u.cross(v).wide_dot(w);
    let mut best = None;
    for (normal, edge) in [(v.cross(w), u), (w.cross(u), v), (u.cross(v), w)] {
        let height = normal.wide_dot(apart);
        let overlap = Some(volume.abs() - height.abs()).filter(|&overlap| overlap > 0)?;
        let rank = rank_of_depth(overlap, normal);
        if best.is_none_or(|(least, _)| rank < least) {
            let corner = (u + v + w - edge) + edge.negated_if((height < 0) != (volume < 0));
            let offset = (apart - corner).map(|twice| twice >> 1);
            best = Some((rank, Gap::Face { normal: normal.negated_if(height < 0), offset }));
        }
    }
    best.map(|(_, gap)| gap)
}
