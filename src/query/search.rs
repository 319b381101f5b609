//! What a query asks of the search for the face of least overlap, and which search is used.

use core::hint::select_unpredictable;

use super::boxes::Parallelogram;
use super::face::Face;
use super::features::Features;
use super::rounding::Bodies;
use super::upright::Upright;
use super::{boxes, walk};
use crate::math::{Fx, Steps};
use crate::shape::{Convex, Core, Spare, View};

/// Origins this far apart along an axis belong to shapes that cannot touch.
pub const NEAR: i64 = (1 << 30) + 4;

/// A question about two shapes, as its answer for each way that their cores can meet.
pub trait Query {
    type Answer: Copy;

    /// The answer for any shapes that do not overlap, if they all have the same one.
    const IF_APART: Option<Self::Answer>;
    /// The answer for any shapes whose cores overlap, if they all have the same one.
    const IF_OVERLAPPING: Option<Self::Answer>;
    /// A shortcut for an upright box against another or against a circle, if there is one.
    const UPRIGHT: Option<fn(&Upright) -> Self::Answer> = None;
    /// A shortcut for a box against a circle, and for two capsules, if there is one.
    const PARALLELOGRAM: Option<fn(&Parallelogram) -> Self::Answer> = None;

    /// The cores are nearest at these corners, as `[a, b]`, which only two points may share.
    fn corner_to_corner(bodies: &Bodies, corners: [Steps; 2]) -> Self::Answer;

    /// One core's `corner` is opposite the other's `face`, on either side of it.
    fn corner_to_face(pair: &Pair<'_>, face: &Face, corner: Steps) -> Self::Answer;

    /// The general case, for when faces tie, as parallel ones do, or the cores only just touch.
    fn aligned(pair: &Pair<'_>, features: &Features) -> Self::Answer;
}

/// Answers `Q` by the fastest way that suits the pair.
#[inline(always)]
pub fn solve<Q: Query>(a: &impl Convex, b: &impl Convex) -> Q::Answer {
    match (a.view(), b.view()) {
        (View::Round(a), View::Round(b)) => {
            let centers = [Steps::of(a.center()), Steps::of(b.center())];
            let radii = [a.radius().steps(), b.radius().steps()];
            Q::corner_to_corner(
                &Bodies { twice_centers: [centers[0] * 2, centers[1] * 2], radii },
                centers,
            )
        }
        _ => solve_with_faces::<Q>(a, b),
    }
}

/// Each arm is compiled for its own kinds, even where the shapes are of the mixed type.
#[inline]
#[expect(clippy::match_same_arms, reason = "merged arms would test the kinds again at each step")]
fn solve_with_faces<Q: Query>(a: &impl Convex, b: &impl Convex) -> Q::Answer {
    use View::{Aabb, Corners, Obb, Round};
    let otherwise = || solve_cores::<Q>(a, b);
    match (a.view(), b.view()) {
        (a @ Aabb(_), b @ Aabb(_)) => upright_or_boxes::<Q>(a, b, otherwise),
        (a @ Aabb(_), b @ Round(_)) => upright_or_boxes::<Q>(a, b, otherwise),
        (a @ Round(_), b @ Aabb(_)) => upright_or_boxes::<Q>(a, b, otherwise),
        (a @ Obb(_), b @ Round(_)) => boxes::solve::<Q>(a, b, otherwise),
        (a @ Round(_), b @ Obb(_)) => boxes::solve::<Q>(a, b, otherwise),
        (a @ (Aabb(_) | Obb(_)), b @ (Aabb(_) | Obb(_))) => boxes::solve::<Q>(a, b, otherwise),
        (Corners(a), Corners(b)) if is_segment(&a) & is_segment(&b) => {
            boxes::of_segments::<Q>(&Pair { a, b }, otherwise)
        }
        (a, b) => Pair::new(a, b, &mut Default::default()).solve::<Q>(),
    }
}

/// The length of the storage rules this out for a polygon at compile time.
#[inline(always)]
fn is_segment(core: &Core<'_>) -> bool {
    (core.padded.len() == 2) & (core.count == 2)
}

#[inline(always)]
fn upright_or_boxes<Q: Query>(
    a: View<'_>,
    b: View<'_>,
    otherwise: impl FnOnce() -> Q::Answer,
) -> Q::Answer {
    match (Q::UPRIGHT, Upright::pair(a, b)) {
        (Some(shortcut), Some(pair)) => shortcut(&pair),
        _ => boxes::solve::<Q>(a, b, otherwise),
    }
}

#[inline(never)]
fn solve_cores<Q: Query>(a: &impl Convex, b: &impl Convex) -> Q::Answer {
    Pair::new(a.view(), b.view(), &mut Default::default()).solve::<Q>()
}

/// An overlap along `edge` that this cannot bring above zero proves that the shapes are apart.
/// It stands in for `radius` times the edge's length, without the root, and is never less.
#[inline(always)]
pub fn margin(edge: Steps, radius: Fx) -> i64 {
    radius.steps() * edge.taxicab()
}

/// The cores of two shapes.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub a: Core<'a>,
    pub b: Core<'a>,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: View<'a>, b: View<'a>, [for_a, for_b]: &'a mut [Spare; 2]) -> Self {
        Self { a: a.core(for_a), b: b.core(for_b) }
    }

    /// The sum of the radii: at most 2^30 steps.
    #[inline(always)]
    pub fn radius(&self) -> Fx {
        Fx::from_bits(self.a.radius.to_bits() + self.b.radius.to_bits())
    }

    /// Where a face starts and where the other core's deepest corner is, in the world.
    #[inline(always)]
    pub fn start_and_deepest(&self, face: &Face) -> [Steps; 2] {
        let [i, j] = face.owner.order([face.start, face.deepest]);
        face.owner.order([self.a.world(i), self.b.world(j)])
    }

    #[inline(always)]
    fn is_near(&self) -> bool {
        Steps::between(self.a.origin, self.b.origin).is_inside(NEAR)
    }

    #[inline(always)]
    pub fn solve<Q: Query>(&self) -> Q::Answer {
        if let (false, Some(apart)) = (self.is_near(), Q::IF_APART) {
            return apart;
        }
        #[cfg(feature = "std")]
        if super::lanes::fit(self)
            && let Some(level) = super::lanes::level()
        {
            return super::lanes::solve::<Q>(level, self);
        }
        walk::solve::<Q>(self)
    }

    /// Answers `Q`, given the face of least overlap.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn finish<Q: Query>(&self, face: Face) -> Q::Answer {
        if face.is_tied || face.depth.overlap == 0 {
            core::hint::cold_path();
            return self.finish_aligned::<Q>(Face { is_tied: true, ..face });
        }
        let [start, corner] = self.start_and_deepest(&face);
        // Where cores overlap, the deepest corner is always opposite the shallowest face.
        let may_be_apart = Q::IF_APART.is_none() || self.radius() != Fx::ZERO;
        if may_be_apart {
            let along = (corner - start).dot(face.edge);
            if (along < 0) | (along > face.depth.length_squared) {
                let end = select_unpredictable(along > 0, start + face.edge, start);
                return Q::corner_to_corner(&Bodies::of(self), face.owner.order([end, corner]));
            }
        }
        Q::corner_to_face(self, &face, corner)
    }

    #[inline(never)]
    pub fn finish_rarely<Q: Query>(self, face: Face) -> Q::Answer {
        self.finish::<Q>(face)
    }

    #[inline(never)]
    fn finish_aligned<Q: Query>(self, face: Face) -> Q::Answer {
        let features = Features::new(&self, face);
        match features.nearest_corners() {
            Some(corners) => Q::corner_to_corner(&Bodies::of(&self), corners),
            None => Q::aligned(&self, &features),
        }
    }
}
