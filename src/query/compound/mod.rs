//! Convex parts that answer the queries as one shape.
//!
//! Each query asks the kernel about every pair of parts, and then mends what the seams between
//! parts would spoil.
//!
//! | File | Holds |
//! |---|---|
//! | `part` | which shapes can be parts |
//! | `geometry` | how a query finds out that it has a compound |
//! | `ball` | a shortcut for a point, circle or sphere |
//! | `laid` | parts that are placed once for a whole query, and moved |
//! | `pairs` | the kernel's answers for two parts, and how ties between them are broken |
//! | `union` | each query's answer for the whole |
//! | `seams` | points and segments that fit between parts, and normals of hidden faces |
//! | `way_out` | a push that clears every part |
//! | `planes` | the places that it tries |
//! | `blocked` | the test of each |

mod ball;
mod blocked;
pub(crate) mod geometry;
mod laid;
mod pairs;
pub(crate) mod part;
mod planes;
mod seams;
mod union;
mod way_out;

pub use geometry::Geometry;
pub use part::Part;

use part::Place;

use crate::shape::{Bounds, Convex, Polygon, ShapeError};
use crate::{Checksum, Checksummer};

/// Borrowed convex parts, in 2D or 3D, that the queries take as one shape.
/// Its origin is (0, 0) until it is placed or moved.
///
/// Parts may touch, overlap or lie apart, and their order changes no answer. Placing it copies
/// none of them, so they can stay in flash.
///
/// ```
/// use fixcollide::{Aabb, Compound, contains, shape, vec2};
///
/// const PARTS: [Aabb; 2] = [
///     shape!(Aabb::new(vec2!(0, 0), vec2!(1, 3))),
///     shape!(Aabb::new(vec2!(1, 0), vec2!(3, 1))),
/// ];
/// const ELL: Compound<Aabb> = shape!(Compound::new(&PARTS));
///
/// let ell = ELL.moved(vec2!(10, 0));
/// assert!(contains(&ell, vec2!(11, 0.5)), "on the seam");
/// assert!(!contains(&ell, vec2!(11, 2)), "on the surface");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compound<'a, P: Part = Polygon> {
    /// At least one.
    parts: &'a [P],
    /// Applied before the pose.
    is_mirrored: bool,
    pose: P::Pose,
}

impl<'a, P: Part> Compound<'a, P> {
    /// The union of `parts`.
    ///
    /// # Errors
    /// If there are none.
    pub const fn new(parts: &'a [P]) -> Result<Self, ShapeError> {
        if parts.is_empty() {
            return Err(ShapeError::NoParts);
        }
        Ok(Self { parts, is_mirrored: false, pose: P::Pose::IDENTITY })
    }

    /// Turned about (0, 0) and then moved, as `pose` says.
    ///
    /// Each part is rounded by itself. Turning can therefore open a crack of a step between two
    /// parts, unless they are polygons with one origin that meet along whole edges, as those of
    /// [`decompose`](crate::decompose) do. Let other parts overlap.
    #[must_use]
    pub fn at(self, pose: P::Pose) -> Self {
        Self { pose: self.pose.followed_by(pose), ..self }
    }

    /// Moved by `offset`, exactly. Its origin, and each part's, stops at the edge of the world.
    #[must_use]
    pub fn moved(self, offset: P::Vector) -> Self {
        Self { pose: self.pose.shifted(offset), ..self }
    }

    /// With every x negated, exactly.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { is_mirrored: !self.is_mirrored, pose: self.pose.flipped(), ..self }
    }

    /// The parts, in their order, where they are in the world.
    #[must_use]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = P::Placed> + Clone + use<'a, P> {
        let whole = *self;
        self.parts.iter().map(move |part| whole.place(part))
    }

    /// The least upright box that holds every part, cut off at the edge of the world.
    #[must_use]
    pub fn bounds(&self) -> Bounds<P::Vector> {
        pairs::bounds(self.parts().map(|part| part.bounds()))
    }

    #[inline(never)]
    fn place(&self, part: &P) -> P::Placed {
        let part = if self.is_mirrored { part.flipped() } else { *part };
        if self.pose == P::Pose::IDENTITY { part.into() } else { part.posed(self.pose) }
    }
}

impl<P: Part + Checksum> Checksum for Compound<'_, P> {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.parts, self.is_mirrored, self.pose).add_to(sum);
    }
}
