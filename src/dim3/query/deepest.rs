//! The face of the difference that is nearest to an origin within it. A polytope around the origin
//! is pushed out at its nearest face, until that face is one of the difference's own.

use heapless::Vec;

use super::axes;
use super::gap::{Gap, rank_of_depth};
use super::pair::Pair;
use super::simplex::{Simplex, Triangle, Vertex};
use crate::math::Steps3;
use crate::math::round::ones;

/// A bit for each fits a word. Only round hulls that nearly share a centre need more.
const VERTICES: usize = 64;

/// Packed, to spare a microcontroller's stack.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Facet {
    /// Counter-clockwise from outside.
    corners: [u8; 3],
    rank: u64,
}

struct Polytope {
    vertices: Vec<Vertex, VERTICES>,
    facets: Vec<Facet, { 2 * VERTICES - 4 }>,
}

/// The origin must be in `simplex`. The triangle is in the face's plane, unless there is no depth
/// or it has no area.
#[inline(never)]
pub fn search(pair: &Pair<'_>, simplex: Simplex) -> (Gap, Triangle) {
    let nowhere = Triangle([Vertex::default(); 3]);
    match inflated(pair, simplex) {
        Ok(solid) => {
            Polytope::expand(pair, solid).unwrap_or_else(|| (axes::shallowest(pair), nowhere))
        }
        Err(normal) => (Gap::Face { normal, offset: Steps3::default() }, nowhere),
    }
}

/// A tetrahedron that has the simplex as a part, or else a normal along which the difference does
/// not reach past the origin. The more vertical normals are tried.
fn inflated(
    pair: &Pair<'_>,
    Simplex { mut vertices, len }: Simplex,
) -> Result<[Vertex; 4], Steps3> {
    let up = Steps3::new(0, 1, 0);
    for count in len..4 {
        let [p, q, r, _] = vertices;
        let edge = q.at - p.at;
        let normal = match count {
            3 => axes::upward(Triangle([p, q, r]).normal()),
            2 if edge.x == 0 && edge.z == 0 => Steps3::new(1, 0, 0),
            2 => edge.cross(up).cross(edge),
            _ => up,
        };
        vertices[count] = pair.furthest(normal.into());
        if normal.wide_dot(vertices[count].at) <= 0 {
            return Err(normal);
        }
    }
    let [p, q, r, s] = vertices;
    let is_behind = Triangle([p, q, r]).normal().wide_dot(s.at - p.at) < 0;
    Ok(if is_behind { vertices } else { [q, p, r, s] })
}

impl Polytope {
    /// `None` if it runs out of room.
    #[inline(never)]
    fn expand(pair: &Pair<'_>, solid: [Vertex; 4]) -> Option<(Gap, Triangle)> {
        let mut polytope = Self { vertices: Vec::new(), facets: Vec::new() };
        polytope.vertices.extend_from_slice(&solid).ok()?;
        for corners in [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]] {
            polytope.add(corners)?;
        }
        for tip in (4..u8::MAX).take(VERTICES) {
            let nearest = polytope.facets.iter().min_by_key(|facet| facet.rank)?;
            let triangle = polytope.triangle(nearest.corners)?;
            let (normal, at) = (triangle.normal(), triangle.0[0].at);
            let beyond = pair.furthest(normal.into());
            if normal.wide_dot(beyond.at - at) <= 0 {
                return Some((Gap::Face { normal, offset: -at }, triangle));
            }
            polytope.vertices.push(beyond).ok()?;
            polytope.stretch_to(tip, beyond.at)?;
        }
        None
    }

    #[inline(always)]
    fn add(&mut self, corners: [u8; 3]) -> Option<()> {
        let triangle = self.triangle(corners)?;
        let normal = triangle.normal();
        let rank = rank_of_depth(normal.wide_dot(triangle.0[0].at), normal);
        self.facets.push(Facet { corners, rank }).ok()
    }

    /// Replaces the facets that a new vertex can see by a fan from it to their rim.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn stretch_to(&mut self, tip: u8, at: Steps3) -> Option<()> {
        // For each vertex, a bit for each that an edge of a removed facet leads to.
        let (mut edges, mut starts) = ([0_u64; VERTICES], 0_u64);
        let index = |vertex: u8| usize::from(vertex) % VERTICES;
        let mut seen = 0_u128;
        for facet in self.facets.iter().rev() {
            let triangle = self.triangle(facet.corners)?;
            seen = seen << 1 | u128::from(triangle.normal().wide_dot(at - triangle.0[0].at) > 0);
        }
        // From the last, so that the facet which fills a gap is one that stays.
        while let Some(i) = seen.checked_ilog2() {
            let [p, q, r] = self.facets.get(i as usize)?.corners;
            for (from, to) in [(p, q), (q, r), (r, p)] {
                edges[index(from)] |= 1 << index(to);
                starts |= 1 << index(from);
            }
            *self.facets.get_mut(i as usize)? = *self.facets.last()?;
            self.facets.pop();
            seen ^= 1 << i;
        }
        for from in ones(starts) {
            for to in
                ones(edges[index(from)]).filter(|&to| edges[index(to)] >> index(from) & 1 == 0)
            {
                self.add([from, to, tip])?;
            }
        }
        Some(())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn triangle(&self, [p, q, r]: [u8; 3]) -> Option<Triangle> {
        let vertex = |i: u8| self.vertices.get(usize::from(i)).copied();
        Some(Triangle([vertex(p)?, vertex(q)?, vertex(r)?]))
    }
}
