//! One type for solids of every kind.

use super::place::Placement;
use super::{Aabb, Core, Hull, Obb, Sphere};
use crate::dim3::{Pose, Vec3};
use crate::shape::placing::placing;
use crate::shape::{Convex, from_kinds};

/// Any solid, with room for a hull of `N` corners, where `N` is at least 4.
/// With the default of 8 it takes 116 bytes.
///
/// ```
/// use fixcollide::dim3::{Aabb, Shape, Sphere};
/// use fixcollide::{fx, overlaps, vec3};
///
/// let level: [Shape; 2] = [
///     Sphere::new(vec3!(0, 1, 0), fx!(1.5))?.into(),
///     Aabb::new(vec3!(-9, -1, -9), vec3!(9, 0, 9))?.into(),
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
    Point(Vec3),
    /// A ball.
    Sphere(Sphere),
    /// An upright box.
    Aabb(Aabb),
    /// A rotated box.
    Obb(Obb),
    /// A convex hull.
    Hull(Hull<N>),
}

impl<const N: usize> Shape<N> {
    placing!(Self, Vec3);

    /// Moved by `offset`, exactly, as far as the edge of the world.
    #[inline]
    #[must_use]
    pub const fn moved(self, offset: Vec3) -> Self {
        match self {
            Self::Point(point) => Self::Point(Placement::shift(point, offset)),
            Self::Sphere(sphere) => Self::Sphere(sphere.moved(offset)),
            Self::Aabb(aabb) => Self::Aabb(aabb.moved(offset)),
            Self::Obb(obb) => Self::Obb(obb.moved(offset)),
            Self::Hull(hull) => Self::Hull(hull.moved(offset)),
        }
    }

    /// With every x negated, exactly. Mirror a shape first, and then place it.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        self.placed(&Placement::MIRROR)
    }

    #[inline]
    const fn placed(self, placement: &Placement) -> Self {
        match self {
            Self::Point(point) => Self::Point(placement.origin(point)),
            Self::Sphere(sphere) => Self::Sphere(sphere.placed(placement)),
            Self::Aabb(aabb) => aabb.placed(placement),
            Self::Obb(obb) => Self::Obb(obb.placed(placement)),
            Self::Hull(hull) => Self::Hull(hull.placed(placement)),
        }
    }
}

impl<const N: usize> Convex<Vec3> for Shape<N> {
    #[inline(always)]
    fn view(&self) -> Core<'_> {
        match self {
            Self::Point(point) => point.view(),
            Self::Sphere(sphere) => sphere.view(),
            Self::Aabb(aabb) => aabb.view(),
            Self::Obb(obb) => obb.view(),
            Self::Hull(hull) => hull.view(),
        }
    }
}

from_kinds!(Point(Vec3), Sphere(Sphere), Aabb(Aabb), Obb(Obb));

/// A hull type with more room than the shape type fails the build.
impl<const M: usize, const N: usize> From<Hull<M>> for Shape<N> {
    #[inline]
    fn from(hull: Hull<M>) -> Self {
        Self::Hull(hull.widened())
    }
}
