//! The axes of two boxes, which need no wireframe.

use super::upward;
use crate::dim3::query::gap::Gap;
use crate::dim3::query::pair::Pair;
use crate::math::Steps3;

/// The axes of a box with volume and another, or a point, in the order of their wireframes.
pub struct Boxes {
    /// Those of `a`, and then those of `b`.
    edges: [Steps3; 6],
    /// As [`Pair::twice_apart`].
    apart: Steps3,
    /// For each axis that is still to come: its rank, and then three bits for each of its edges.
    waiting: [u16; 15],
}

impl Boxes {
    const TAKEN: u16 = u16::MAX;

    pub fn of(pair: &Pair<'_>) -> Option<Self> {
        let ([a0, a1, a2], [b0, b1, b2]) = (pair.a.edges()?, pair.b.edges()?);
        let volumes = [a0.cross(a1).wide_dot(a2), b0.cross(b1).wide_dot(b2)];
        let are_points = [pair.a.is_point(), pair.b.is_point()];
        if volumes.map(|volume| volume == 0) != are_points || are_points == [true; 2] {
            return None;
        }
        let (edges, apart) = ([a0, a1, a2, b0, b1, b2], pair.twice_apart());
        let mut boxes = Self { edges, apart, waiting: [Self::TAKEN; 15] };
        let faces = |first: u16, volume: i128| {
            let [left, right] = if volume > 0 { [2, 1] } else { [1, 2] };
            [[first, first + left], [first, first + right], [first + 1, first + 2]]
        };
        let [own, other] = [faces(0, volumes[0]), faces(3, volumes[1])];
        for (rank, [i, j]) in (0..6).zip(own.into_iter().chain(other)) {
            // A face of `b` is parallel to one of `a` if two edges of `a` lie in it.
            let is_new = if rank < 3 {
                !are_points[0]
            } else if are_points == [false; 2] {
                boxes.way_out(i, j).1.iter().take(3).map(|sign| sign.abs()).sum::<i64>() > 1
            } else {
                !are_points[1]
            };
            if is_new {
                boxes.waiting[usize::from(rank)] = rank << 6 | i << 3 | j;
            }
        }
        if are_points.contains(&true) {
            return Some(boxes);
        }
        for n in 0..9 {
            let (i, j) = (n / 3, 3 + n % 3);
            let (_, signs) = boxes.way_out(i, j);
            // With a third edge in the plane, this is the axis of a face. Otherwise the two edges
            // that meet are ranked by the corners that they start at.
            if signs.iter().map(|sign| sign.abs()).sum::<i64>() == 4 {
                let bit = |k: usize, sign: i64| u16::from(signs[k] == sign) << (k % 3);
                let on_a = 3 * (bit(0, -1) | bit(1, -1) | bit(2, -1)) + i;
                let on_b = 3 * (bit(3, 1) | bit(4, 1) | bit(5, 1)) + n % 3;
                boxes.waiting[usize::from(6 + n)] = (6 + 24 * on_a + on_b) << 6 | i << 3 | j;
            }
        }
        Some(boxes)
    }

    /// The shorter way out across two edges, and the sign of its dot product with every edge.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn way_out(&self, i: u16, j: u16) -> (Steps3, [i64; 6]) {
        let edge = |k: u16| self.edges[usize::from(k) % 6];
        let axis = edge(i).cross(edge(j));
        let normal = match axis.wide_dot(self.apart) {
            0 => upward(axis),
            toward => axis.negated_if(toward < 0),
        };
        let mut signs = [0; 6];
        for (sign, &edge) in signs.iter_mut().zip(&self.edges) {
            *sign = (normal.wide_dot(edge).cmp(&0) as i8).into();
        }
        (normal, signs)
    }

    pub fn next_gap(&mut self) -> Option<Gap> {
        let first = self.waiting.iter().copied().min().filter(|&first| first != Self::TAKEN)?;
        self.waiting = self.waiting.map(|it| if it == first { Self::TAKEN } else { it });
        let (normal, signs) = self.way_out(first >> 3 & 7, first & 7);
        let past = |rest, (&edge, sign): (&Steps3, i64)| rest - edge * (sign | 1);
        let twice = self.edges.iter().zip(signs).fold(self.apart, past);
        Some(Gap::Face { normal, offset: twice.map(|c| c >> 1) })
    }
}
