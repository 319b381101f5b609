//! Two boxes, by the separating axis theorem.
//!
//! The difference is made of the six edges of the two boxes, and each two of those give the normal
//! of a pair of its faces. Every product is exact, so the axis of two nearly parallel edges is as
//! sound as any other, and that of two parallel ones is zero, and dropped.

use core::hint::select_unpredictable;

use super::answers::Query;
use super::gap::{Gap, cut_square, rank_of_depth, share};
use super::pair::{Pair, Places};
use super::volume::{Volume, rough_log};
use crate::math::Steps3;
use crate::math::round::{nearest, ones};

/// Which two edges make each axis: the faces of `a`, those of `b`, and one edge of each.
#[rustfmt::skip]
pub const AXES: [[usize; 2]; 15] = [
    [1, 2], [2, 0], [0, 1], [4, 5], [5, 3], [3, 4],
    [0, 3], [0, 4], [0, 5], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 5],
];

/// The remainders show the compiler that no index is out of bounds.
#[inline(always)]
fn edges_of(axis: usize) -> [usize; 2] {
    let [i, j] = AXES[axis % AXES.len()];
    [i % 6, j % 6]
}

#[derive(Clone, Copy)]
pub struct Boxes {
    /// Those of `a`, and then those of `b`.
    pub edges: [Steps3; 6],
    /// As [`Pair::twice_apart`].
    pub apart: Steps3,
}

/// `apart` is as [`Pair::twice_apart`], and its components are under 2^31.
#[inline(always)]
pub fn solve<Q: Query>(pair: &Pair<'_>, edges: [[Steps3; 3]; 2], apart: Steps3) -> Q::Answer {
    let [[a0, a1, a2], [b0, b1, b2]] = edges;
    Boxes { edges: [a0, a1, a2, b0, b1, b2], apart }.solve::<Q>(pair)
}

/// A bit for each axis that might be the shallowest, given each with its overlap. Logarithms rule
/// out most, without a root.
#[inline(always)]
pub fn contenders<T: Volume, const N: usize>(of_axis: impl Fn(usize) -> (Steps3, T)) -> u64 {
    let (mut logs, mut least) = ([0; N], i64::MAX);
    for (n, log) in logs.iter_mut().enumerate() {
        let (axis, overlap) = of_axis(n);
        let (square, excess) = cut_square(axis);
        let of_depth = 2 * overlap.rough_log() - rough_log(square) - 512 * i64::from(excess);
        *log = if square > 0 { of_depth } else { i64::MAX };
        least = least.min(*log);
    }
    logs.iter().rfold(0, |bits, &log| bits << 1 | u64::from(log <= least.saturating_add(3 * 24)))
}

impl Boxes {
    #[inline(never)]
    fn solve<Q: Query>(&self, pair: &Pair<'_>) -> Q::Answer {
        let is_ranked = Q::IF_OVERLAPPING.is_none();
        let axis = if self.is_small() {
            self.search_small(is_ranked)
        } else {
            self.search::<i128>(is_ranked)
        };
        match axis {
            None => Q::IF_APART.unwrap_or_else(|| pair.solve_by_walking::<Q>()),
            Some(n) => Q::IF_OVERLAPPING.unwrap_or_else(|| self.answer::<Q>(pair, self.axis(n))),
        }
    }

    /// A triple product of components under 2^19, 2^19 and 2^22 is under 2^62.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        let is_near = self.apart.is_inside(1 << 22);
        self.edges.iter().fold(is_near, |all, edge| all & edge.is_inside(1 << 19))
    }

    #[inline(always)]
    pub fn search_small(&self, is_ranked: bool) -> Option<usize> {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if let Some(simd) = fearless_simd::Level::new().as_avx512() {
            return super::lanes::search(simd, self, is_ranked);
        }
        self.search::<i64>(is_ranked)
    }

    /// If the boxes overlap, the number of an axis. It is that of least depth if they are ranked.
    #[inline(always)]
    pub fn search<T: Volume>(&self, is_ranked: bool) -> Option<usize> {
        let overlaps = self.overlaps::<T>()?;
        let rank = || {
            let contenders = contenders::<T, 15>(|n| (self.axis(n), overlaps[n % 15]));
            self.shallowest(contenders, |n| overlaps[n % 15].into())
        };
        Some(if is_ranked { rank() } else { 0 })
    }

    #[inline(never)]
    fn answer<Q: Query>(&self, pair: &Pair<'_>, axis: Steps3) -> Q::Answer {
        let normal = axis.negated_if(axis.wide_dot(self.apart) < 0);
        let signs = self.edges.map(|edge| i64::from(normal.wide_dot(edge).cmp(&0) as i8));
        Q::answer(pair, self.face(normal, signs), |unit, _| {
            self.places(pair, signs).unwrap_or_else(|| pair.places_out_by(unit))
        })
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn axis(&self, number: usize) -> Steps3 {
        let [i, j] = edges_of(number);
        self.edges[i].cross(self.edges[j])
    }

    /// Twice the overlap along each of [`AXES`] times its length, if the boxes overlap.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn overlaps<T: Volume>(&self) -> Option<[T; 15]> {
        let (Self { edges, apart }, zero) = (self, T::default());
        let [a @ .., _, _, _] = edges;
        let [_, _, _, b @ ..] = edges;
        let mut overlaps = [zero; 15];
        // Asking of several axes at once saves guessing wrong which of them will part the boxes.
        let is_parted = |overlaps: &[T; 15], axes: core::ops::Range<usize>| {
            let overlaps = overlaps.get(axes.clone()).unwrap_or_default();
            let parts =
                |(n, &overlap)| overlap < zero || (overlap == zero && !self.axis(n).is_zero());
            overlaps.iter().fold(false, |any, &it| any | (it <= zero))
                && axes.zip(overlaps).any(parts)
        };

        // The volume that each face of a box makes with each edge of the other.
        let mut volumes = [[[zero; 3]; 3]; 2];
        for side in 0..2 {
            let (own, other) = if side == 0 { (a, b) } else { (b, a) };
            let own_volume = T::of(own[1].cross(own[2]), own[0]);
            for i in 0..3 {
                let normal = own[(i + 1) % 3].cross(own[(i + 2) % 3]);
                let with =
                    [T::of(normal, other[0]), T::of(normal, other[1]), T::of(normal, other[2])];
                overlaps[3 * side + i] =
                    own_volume + with[0] + with[1] + with[2] - T::of(normal, *apart);
                volumes[side][i] = with;
            }
        }
        if is_parted(&overlaps, 0..6) {
            return None;
        }
        let [of_a, of_b] = volumes;
        for j in 0..3 {
            // 2^30 times 2^31.8.
            let across = b[j].cross(*apart);
            for i in 0..3 {
                let width = of_a[(i + 1) % 3][j] + of_a[(i + 2) % 3][j];
                let width = width + of_b[(j + 1) % 3][i] + of_b[(j + 2) % 3][i];
                overlaps[6 + 3 * i + j] = width - T::of(across, a[i]);
            }
        }
        (!is_parted(&overlaps, 6..15) && overlaps.iter().any(|&it| it > zero)).then_some(overlaps)
    }

    /// The first of these [`contenders`] that has the least depth.
    #[inline(always)]
    pub fn shallowest(&self, contenders: u64, overlap: impl Fn(usize) -> i128) -> usize {
        if contenders.is_power_of_two() {
            return contenders.trailing_zeros() as usize;
        }
        let (mut best, mut least) = (0, u64::MAX);
        for n in ones(contenders).map(usize::from) {
            let rank = rank_of_depth(overlap(n), self.axis(n));
            (best, least) = select_unpredictable(rank < least, (n, rank), (best, least));
        }
        best
    }

    /// Twice the offset to the origin from the middle of a face, given how its normal meets each edge.
    #[inline(always)]
    fn past_face(&self, signs: [i64; 6]) -> Steps3 {
        self.edges.iter().zip(signs).fold(self.apart, |rest, (&edge, sign)| rest - edge * sign)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn face(&self, normal: Steps3, signs: [i64; 6]) -> Gap {
        let offset = self.past_face(signs.map(|sign| sign | 1)).map(|twice| twice >> 1);
        Gap::Face { normal, offset }
    }

    /// Two edges lie in the face, and tell where on each box it is deepest. If more do, as when one
    /// box lies flat on the other, the two with most area are tried, with the rest at their middles.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn places(&self, pair: &Pair<'_>, signs: [i64; 6]) -> Option<Places> {
        let is_in_face = |&[i, j]: &[usize; 2]| signs[i % 6] | signs[j % 6] == 0;
        let in_face = AXES.iter().rfold(0, |bits, axis| bits << 1 | u64::from(is_in_face(axis)));
        let area = |n: usize| self.axis(n).taxicab();
        let larger = |best, next| if area(next) >= area(best) { next } else { best };
        let [i, j] = edges_of(ones(in_face).map(usize::from).reduce(larger)?);
        let ([over_i, over_j], under) = foot(self.past_face(signs), self.edges[i], self.edges[j])?;
        let mut shares = signs.map(|sign| sign << 30);
        (shares[i], shares[j]) = (share(over_i, under), share(over_j, under));
        let along = |k: usize| (self.edges[k % 6] * shares[k % 6]).map(|c| nearest(c, 30));
        Some([
            pair.a.twice_center() - along(0) - along(1) - along(2),
            pair.b.twice_center() + along(3) + along(4) + along(5),
        ])
    }
}

/// What multiples of `u` and `v` come nearest to `offset`, as two numerators and a denominator,
/// if each is from -1 to 1. The products are at most 2^62.5 times 2^60.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn foot(offset: Steps3, u: Steps3, v: Steps3) -> Option<([i128; 2], i128)> {
    let normal = u.cross(v);
    let overs = [offset.cross(v).wide_dot(normal), u.cross(offset).wide_dot(normal)];
    let under = normal.wide_dot(normal);
    ((under > 0) & (overs[0].abs() <= under) & (overs[1].abs() <= under)).then_some((overs, under))
}
