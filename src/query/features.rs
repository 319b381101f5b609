//! Where two cores meet, in the general case: parallel faces, and exact touches.

use super::face::Face;
use super::rounding::Spot;
use super::search::Pair;
use super::walk;
use crate::math::Steps;
use crate::shape::Core;

/// The part of a core that reaches furthest along a normal: a face, or one corner twice.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    /// In the world, in order along the tangent.
    pub ends: [Steps; 2],
    /// Each end's dot product with the tangent: 2^30 times under 2^32.
    pub along: [i64; 2],
}

impl Feature {
    #[inline(always)]
    fn new(core: &Core<'_>, corner: usize, normal: Steps) -> Self {
        let (start, edge, tangent) = (core.world(corner), core.edge(corner), normal.perp());
        let along = start.dot(tangent);
        if edge.dot(normal) != 0 {
            return Self { ends: [start; 2], along: [along; 2] };
        }
        let (end, run) = (start + edge, edge.dot(tangent));
        let in_order = Self { ends: [start, end], along: [along, along + run] };
        if run > 0 { in_order } else { Self { ends: [end, start], along: [along + run, along] } }
    }

    #[inline(always)]
    pub fn is_face(&self) -> bool {
        self.along[0] != self.along[1]
    }
}

/// The features with which two cores meet along a face's normal.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub face: Face,
    pub a: Feature,
    pub b: Feature,
}

impl Features {
    #[inline(always)]
    pub fn new(pair: &Pair<'_>, mut face: Face) -> Self {
        if face.depth.overlap == 0 {
            face = face.shallower(walk::vertical(pair));
        }
        Self::along(pair, face)
    }

    /// As [`Self::new`], but keeping to this face even if the cores touch at a corner.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn along(pair: &Pair<'_>, face: Face) -> Self {
        let [i, j] = face.owner.order([face.start, face.deepest]);
        let normal = face.normal();
        Self { face, a: Feature::new(&pair.a, i, normal), b: Feature::new(&pair.b, j, normal) }
    }

    /// Slides `a` along the tangent as `offset` would, which must leave it near `b`. Its ends stay
    /// where they are.
    pub fn with_a_moved(mut self, offset: Steps) -> Self {
        let slide = offset.dot(self.face.normal().perp());
        self.a.along = [self.a.along[0] + slide, self.a.along[1] + slide];
        self
    }

    /// The nearest corners, as `[a, b]`, if the features lie past each other's ends. The cores are
    /// then apart, and the line between those corners replaces the face's normal.
    #[inline(always)]
    pub fn nearest_corners(&self) -> Option<[Steps; 2]> {
        let Self { a, b, .. } = self;
        if a.along[1] < b.along[0] {
            Some([a.ends[1], b.ends[0]])
        } else if b.along[1] < a.along[0] {
            Some([a.ends[0], b.ends[1]])
        } else {
            None
        }
    }

    /// Where along the tangent the features face each other, from and to.
    #[inline(always)]
    pub fn span(&self) -> [i64; 2] {
        [self.a.along[0].max(self.b.along[0]), self.a.along[1].min(self.b.along[1])]
    }

    /// The ends of that stretch. Each is a corner of one feature, or of both if they line up.
    #[inline(always)]
    pub fn stretch(&self) -> [Spot; 2] {
        let (Self { a, b, .. }, [from, to]) = (self, self.span());
        let spot = |on_a: Steps, is_a: bool, on_b: Steps, is_b: bool| {
            let sum = if is_a { on_a } else { on_b } + if is_b { on_b } else { on_a };
            Spot { sum: sum * 2, from_a: 2 * (i64::from(is_a) + i64::from(!is_b)) }
        };
        [
            spot(a.ends[0], a.along[0] == from, b.ends[0], b.along[0] == from),
            spot(a.ends[1], a.along[1] == to, b.ends[1], b.along[1] == to),
        ]
    }
}
