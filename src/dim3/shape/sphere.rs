//! Spheres.

use super::place::Placement;
use super::{Core, Corners};
use crate::dim3::{Pose, Vec3};
use crate::math::{Fx, Steps3, Vec2};
use crate::shape::placing::placing;
use crate::shape::{Convex, ShapeError, attempt, reach};

/// A ball. Its origin is its centre.
///
/// ```
/// use fixcollide::dim3::Sphere;
/// use fixcollide::{fx, vec3};
///
/// let rock = Sphere::new(vec3!(10, 0, 0), fx!(2.5))?;
/// assert_eq!(rock.bounds().max(), vec3!(12.5, 2.5, 2.5));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sphere {
    center: Vec3,
    radius: Fx,
}

impl Sphere {
    /// The ball of this radius around `center`.
    ///
    /// # Errors
    /// If the radius is negative or over [`MAX_REACH`](crate::MAX_REACH).
    #[inline]
    pub const fn new(center: Vec3, radius: Fx) -> Result<Self, ShapeError> {
        attempt!(reach::check(&[Vec2::ZERO], radius));
        Ok(Self { center, radius })
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub const fn center(&self) -> Vec3 {
        self.center
    }

    /// The radius.
    #[inline]
    #[must_use]
    pub const fn radius(&self) -> Fx {
        self.radius
    }

    placing!(Self, Vec3, center);

    #[inline(always)]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        Self { center: placement.origin(self.center), radius: placement.radius(self.radius) }
    }
}

impl Convex<Vec3> for Sphere {
    #[inline(always)]
    fn view(&self) -> Core<'_> {
        let (origin, radius) = (Steps3::of(self.center), self.radius.steps());
        Core { origin, corners: Corners::Point, radius }
    }
}
