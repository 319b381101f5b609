//! One type for shapes of every kind.

use super::place::Placement;
use super::placing::placing;
use super::{Aabb, Capsule, Circle, Convex, Obb, Polygon, Segment, ShapeError, View, attempt};
use crate::math::{Fx, Pose, Vec2};

/// Any shape, with room for a polygon of `N` corners, where `N` is at least 4.
/// With the default of 8 it takes 80 bytes.
///
/// ```
/// use fixcollide::{Aabb, Circle, Shape, fx, overlaps, vec2};
///
/// let level: [Shape; 2] = [
///     Circle::new(vec2!(0, 1), fx!(1.5))?.into(),
///     Aabb::new(vec2!(-9, -1), vec2!(9, 0))?.into(),
/// ];
/// assert!(overlaps(&level[0], &level[1]));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Shape<const N: usize = 8> {
    /// A point.
    Point(Vec2),
    /// A disc.
    Circle(Circle),
    /// A line between two ends.
    Segment(Segment),
    /// A rounded segment.
    Capsule(Capsule),
    /// An upright box.
    Aabb(Aabb),
    /// A rotated box.
    Obb(Obb),
    /// A convex polygon, perhaps rounded.
    Polygon(Polygon<N>),
}

impl<const N: usize> Shape<N> {
    /// Grown outward by `radius`, which may change its kind: a point becomes a circle.
    ///
    /// # Errors
    /// If the radius is negative or the result is too large.
    pub const fn rounded(self, radius: Fx) -> Result<Self, ShapeError> {
        Ok(match self {
            Self::Point(point) => Self::Circle(attempt!(Circle::new(point, radius))),
            Self::Circle(circle) => Self::Circle(attempt!(circle.rounded(radius))),
            Self::Segment(segment) => Self::Capsule(attempt!(segment.rounded(radius))),
            Self::Capsule(capsule) => Self::Capsule(attempt!(capsule.rounded(radius))),
            Self::Aabb(aabb) => Self::Polygon(attempt!(aabb.to_polygon().rounded(radius))),
            Self::Obb(obb) => Self::Polygon(attempt!(obb.to_polygon().rounded(radius))),
            Self::Polygon(polygon) => Self::Polygon(attempt!(polygon.rounded(radius))),
        })
    }

    placing!(Self, Vec2);

    /// Moved by `offset`, exactly, as far as the edge of the world.
    #[inline]
    #[must_use]
    pub const fn moved(self, offset: Vec2) -> Self {
        match self {
            Self::Point(point) => Self::Point(Placement::shift(point, offset)),
            Self::Circle(circle) => Self::Circle(circle.moved(offset)),
            Self::Segment(segment) => Self::Segment(segment.moved(offset)),
            Self::Capsule(capsule) => Self::Capsule(capsule.moved(offset)),
            Self::Aabb(aabb) => Self::Aabb(aabb.moved(offset)),
            Self::Obb(obb) => Self::Obb(obb.moved(offset)),
            Self::Polygon(polygon) => Self::Polygon(polygon.moved(offset)),
        }
    }

    /// With every x negated, exactly. Mirror a shape first, and then place it.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        self.placed(&Placement::MIRROR)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn placed(self, placement: &Placement) -> Self {
        match self {
            Self::Point(point) => Self::Point(placement.origin(point)),
            Self::Circle(circle) => Self::Circle(circle.placed(placement)),
            Self::Segment(segment) => Self::Segment(segment.placed(placement)),
            Self::Capsule(capsule) => Self::Capsule(capsule.placed(placement)),
            Self::Aabb(aabb) => aabb.placed(placement),
            Self::Obb(obb) => Self::Obb(obb.placed(placement)),
            Self::Polygon(polygon) => Self::Polygon(polygon.placed(placement)),
        }
    }
}

impl<const N: usize> Convex for Shape<N> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        match self {
            Self::Point(point) => point.view(),
            Self::Circle(circle) => circle.view(),
            Self::Segment(segment) => segment.view(),
            Self::Capsule(capsule) => capsule.view(),
            Self::Aabb(aabb) => aabb.view(),
            Self::Obb(obb) => obb.view(),
            Self::Polygon(polygon) => polygon.view(),
        }
    }
}

/// Lets each kind convert into the `Shape` that is in scope.
macro_rules! from_kinds {
    ($($variant:ident($kind:ty)),*) => {$(
        impl<const N: usize> From<$kind> for Shape<N> {
            #[inline]
            fn from(shape: $kind) -> Self {
                Self::$variant(shape)
            }
        }
    )*};
}
pub(crate) use from_kinds;
from_kinds!(Point(Vec2), Circle(Circle), Segment(Segment), Capsule(Capsule), Aabb(Aabb), Obb(Obb));

/// A polygon type with more room than the shape type fails the build.
impl<const M: usize, const N: usize> From<Polygon<M>> for Shape<N> {
    #[inline]
    fn from(polygon: Polygon<M>) -> Self {
        Self::Polygon(polygon.widened())
    }
}
