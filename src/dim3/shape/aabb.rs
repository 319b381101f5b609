//! Upright boxes.

use super::place::{Placement, REACH};
use super::{Core, Corners, Obb, Shape};
use crate::dim3::{Pose, Vec3};
use crate::math::{Fx, Steps3};
use crate::shape::placing::placing;
use crate::shape::{Bounds, Convex, ShapeError};

/// An upright box, which keeps its min and max exactly. Its origin is its centre.
///
/// Placing it gives a [`Shape`], since it is still an `Aabb` only after whole quarter turns.
/// Otherwise it is an [`Obb`], and an odd width loses its last step.
///
/// ```
/// use fixcollide::dim3::Aabb;
/// use fixcollide::{shape, vec3};
///
/// const BLOCK: Aabb = shape!(Aabb::new(vec3!(0, 0, 0), vec3!(1, 1, 1)));
/// assert_eq!(BLOCK.moved(vec3!(10, 0, -4)).max(), vec3!(11, 1, -3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Aabb {
    min: Vec3,
    max: Vec3,
}

impl Aabb {
    /// The box from `min` to `max`.
    ///
    /// # Errors
    /// If `max` is below `min`, or the corners are further than [`MAX_REACH`](crate::MAX_REACH)
    /// from the centre.
    #[inline]
    pub const fn new(min: Vec3, max: Vec3) -> Result<Self, ShapeError> {
        Self::spanning(Steps3::of(min), Steps3::of(max))
    }

    /// The box that reaches `half_extents` to each side of `center`.
    ///
    /// # Errors
    /// If a half extent is negative, or the box is too large or crosses the edge of the world.
    #[inline]
    pub const fn from_center(center: Vec3, half_extents: Vec3) -> Result<Self, ShapeError> {
        Self::spanning(Steps3::between(half_extents, center), Steps3::of(half_extents).from(center))
    }

    /// The corner with the least coordinates.
    #[inline]
    #[must_use]
    pub const fn min(&self) -> Vec3 {
        self.min
    }

    /// The corner with the greatest coordinates.
    #[inline]
    #[must_use]
    pub const fn max(&self) -> Vec3 {
        self.max
    }

    /// The middle, rounded toward the origin.
    #[inline]
    #[must_use]
    pub const fn center(&self) -> Vec3 {
        half(Steps3::of(self.min).from(self.max))
    }

    /// The length along each axis.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Vec3 {
        Steps3::between(self.min, self.max).narrow()
    }

    placing!(Shape, Vec3);

    /// Moved by `offset`, exactly. The whole box stops at the edge of the world.
    #[inline]
    #[must_use]
    pub const fn moved(self, offset: Vec3) -> Self {
        self.with_min(Steps3::of(offset).from(self.min))
    }

    /// With every x negated, exactly. Mirror a shape first, and then place it.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        self.with_min(Steps3 { x: -self.max.x.steps(), ..Steps3::of(self.min) })
    }

    #[inline]
    const fn with_min(self, min: Steps3) -> Self {
        let highest = Steps3::between(self.size(), Vec3::splat(Fx::MAX));
        let min = min.min(highest).position();
        Self { min, max: Steps3::of(self.size()).from(min).narrow() }
    }

    #[inline]
    const fn spanning(min: Steps3, max: Steps3) -> Result<Self, ShapeError> {
        let size = Steps3::new(max.x - min.x, max.y - min.y, max.z - min.z);
        if size.x < 0 || size.y < 0 || size.z < 0 {
            Err(ShapeError::NegativeExtent)
        } else if !size.fits(2 * REACH) {
            Err(ShapeError::TooLarge)
        } else if min.is_position() && max.is_position() {
            Ok(Self { min: min.narrow(), max: max.narrow() })
        } else {
            Err(ShapeError::OutsideWorld)
        }
    }

    #[inline]
    pub(super) const fn placed<const N: usize>(self, placement: &Placement) -> Shape<N> {
        let (p, q) = (placement.point(self.min), placement.point(self.max));
        if placement.keeps_axes()
            && let Ok(aabb) = Self::spanning(p.min(q), p.max(q))
        {
            return Shape::Aabb(aabb);
        }
        Shape::Obb(Obb::upright(self.center(), half(Steps3::of(self.size()))).placed(placement))
    }
}

#[inline]
const fn half(Steps3 { x, y, z }: Steps3) -> Vec3 {
    Steps3::new(x / 2, y / 2, z / 2).narrow()
}

impl Convex<Vec3> for Aabb {
    #[inline(always)]
    fn view(&self) -> Core<'_> {
        Core::of_bounds((*self).into())
    }
}

impl Core<'_> {
    /// No side may be over 2^30 steps. The queries' bit budgets allow for a longer diagonal.
    #[inline(always)]
    pub fn of_bounds(bounds: Bounds<Vec3>) -> Self {
        let corners = Corners::Upright(Steps3::between(bounds.min(), bounds.max()));
        Core { origin: Steps3::of(bounds.min()), corners, radius: 0 }
    }
}

impl From<Aabb> for Bounds<Vec3> {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self::ordered(aabb.min, aabb.max)
    }
}

impl TryFrom<Bounds<Vec3>> for Aabb {
    type Error = ShapeError;

    #[inline]
    fn try_from(bounds: Bounds<Vec3>) -> Result<Self, ShapeError> {
        Self::new(bounds.min(), bounds.max())
    }
}
