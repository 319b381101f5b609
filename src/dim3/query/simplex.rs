//! A few corners of the difference, and places between them.

use super::gap::share;
use super::pair::{Pair, Places};
use crate::math::round::nearest;
use crate::math::{Steps3, Vec3, Wide3};

/// A corner of `b` less a corner of `a`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    pub at: Steps3,
    /// The corner of `a`, from its origin.
    pub on_a: Vec3,
}

/// A corner, an edge, a triangle or a tetrahedron.
#[derive(Clone, Copy, Debug)]
pub struct Simplex {
    pub vertices: [Vertex; 4],
    pub len: usize,
}

impl Simplex {
    #[inline(always)]
    pub fn of<const N: usize>(some: [Vertex; N]) -> Self {
        Self { vertices: core::array::from_fn(|i| some[i.min(N - 1)]), len: N }
    }

    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.len == 4
    }

    /// Its point that is nearest to the origin, which must be inside it and not on its rim.
    pub fn nearest(&self, pair: &Pair<'_>) -> Places {
        let [p, q, r, _] = self.vertices;
        let (triangle, edge) = (Triangle([p, q, r]), q.at - p.at);
        let weights = match self.len {
            1 => [1, 0, 0],
            2 => [edge.wide_dot(q.at), -edge.wide_dot(p.at), 0],
            _ => triangle.weights(triangle.normal()),
        };
        triangle.mix(pair, weights)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle(pub [Vertex; 3]);

/// Which way round the line through the origin an edge goes: positive if counter-clockwise, seen
/// from the tip of `along`. It is at most 2^62 times 2^33 times 2^31.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn winding(along: Steps3, from: Steps3, to: Steps3) -> i128 {
    Wide3::with_cross(
        along,
        from,
        #[inline(always)]
        |across| across.dot(to - from),
    )
}

impl Triangle {
    /// Seen from its tip, the corners are counter-clockwise.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn normal(&self) -> Steps3 {
        let [p, q, r] = &self.0;
        (q.at - p.at).cross(r.at - p.at)
    }

    /// In what proportions the corners make the point where a line through the origin crosses.
    #[inline]
    pub fn weights(&self, along: Steps3) -> [i128; 3] {
        let [p, q, r] = self.0.map(|vertex| vertex.at);
        [winding(along, q, r), winding(along, r, p), winding(along, p, q)]
    }

    /// The point of its plane that is nearest to the origin, if that is part of it.
    pub fn foot(&self, pair: &Pair<'_>) -> Option<Places> {
        let weights = self.weights(self.normal());
        (weights.iter().all(|&weight| weight >= 0) && weights != [0; 3])
            .then(|| self.mix(pair, weights))
    }

    /// No weight may be negative.
    #[inline]
    pub fn mix(&self, pair: &Pair<'_>, [w0, w1, w2]: [i128; 3]) -> Places {
        let (s, t) = (share(w1, w0 + w1 + w2), share(w2, w0 + w1 + w2));
        let twice = |[p, q, r]: [Steps3; 3]| {
            (pair.a.origin + p) * 2 + ((q - p) * s + (r - p) * t).map(|c| nearest(c, 29))
        };
        let on_a = |vertex: Vertex| Steps3::of(vertex.on_a);
        [twice(self.0.map(on_a)), twice(self.0.map(|vertex| on_a(vertex) + vertex.at))]
    }
}
