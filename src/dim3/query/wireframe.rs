//! The edges and faces of a core, which stores only its corners.

use heapless::Vec;

use crate::dim3::shape::Core;
use crate::math::Steps3;
use crate::shape::MAX_CORNERS;

/// Indices of corners.
#[derive(Clone, Copy, Debug)]
struct Link {
    ends: [u8; 2],
    wings: [u8; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub along: Steps3,
    /// From its start to a corner of the face on each side. They are zero if the core is a segment.
    pub wings: [Steps3; 2],
}

#[derive(Clone, Debug)]
pub struct Wireframe<'a> {
    core: Core<'a>,
    /// By Euler's formula there are no more than this.
    links: Vec<Link, { 3 * MAX_CORNERS - 6 }>,
}

impl<'a> Wireframe<'a> {
    pub fn of(core: Core<'a>) -> Self {
        let mut wireframe = Self { core, links: Vec::new() };
        let corners = || (0..u8::MAX).take(core.count());
        for ends in corners().flat_map(|i| corners().skip(1 + usize::from(i)).map(move |j| [i, j]))
        {
            if let Some(wings) = wireframe.wings(ends, corners()) {
                _ = wireframe.links.push(Link { ends, wings });
            }
        }
        wireframe
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn edge(&self, i: usize) -> Option<Edge> {
        let Link { ends: [start, end], wings } = *self.links.get(i)?;
        Some(Edge { along: self.way(start, end), wings: wings.map(|wing| self.way(start, wing)) })
    }

    fn way(&self, from: u8, to: u8) -> Steps3 {
        self.core.corner(to.into()) - self.core.corner(from.into())
    }

    /// Two corners make an edge if, seen along it, all the others are within less than half a turn.
    /// These are the outermost. Of corners that are alike, only the first counts.
    fn wings(&self, [start, end]: [u8; 2], corners: impl Iterator<Item = u8>) -> Option<[u8; 2]> {
        let along = Some(self.way(start, end)).filter(|along| !along.is_zero())?;
        let (mut left, mut right) = (start, start);
        for corner in corners {
            let way = self.way(start, corner);
            let across = along.cross(way);
            let turn_to = |wing| across.wide_dot(self.way(start, wing));
            if across.is_zero() {
                let is_twin = |of: u8| corner < of && self.way(of, corner).is_zero();
                let is_between = (0..=along.dot(along)).contains(&along.dot(way));
                (is_between && !is_twin(start) && !is_twin(end)).then_some(())?;
            } else if left == start {
                (left, right) = (corner, corner);
            } else {
                match (turn_to(left).signum(), turn_to(right).signum()) {
                    (-1, -1) => left = corner,
                    (1, 1) => right = corner,
                    (0, 0) if across.wide_dot(along.cross(self.way(start, left))) < 0 => {
                        return None;
                    }
                    (0.., ..=0) => {}
                    _ => return None,
                }
            }
        }
        Some([left, right])
    }
}
