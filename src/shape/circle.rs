//! Circles.

use super::place::Placement;
use super::placing::placing;
use super::{Convex, ShapeError, View, attempt, reach};
use crate::math::{Fx, Pose, Vec2};

/// A disc. Its origin is its centre.
///
/// ```
/// use fixcollide::{Circle, fx, vec2};
///
/// let rock = Circle::new(vec2!(10, 0), fx!(2.5))?;
/// assert_eq!(rock.bounds().max(), vec2!(12.5, 2.5));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Circle {
    center: Vec2,
    radius: Fx,
}

impl Circle {
    /// The disc of this radius around `center`.
    ///
    /// # Errors
    /// If the radius is negative or over [`MAX_REACH`](crate::MAX_REACH).
    #[inline]
    pub const fn new(center: Vec2, radius: Fx) -> Result<Self, ShapeError> {
        Self::point(center).rounded(radius)
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub const fn center(&self) -> Vec2 {
        self.center
    }

    /// The radius.
    #[inline]
    #[must_use]
    pub const fn radius(&self) -> Fx {
        self.radius
    }

    /// Grown outward by `radius`.
    ///
    /// # Errors
    /// If the radius is negative or the result is too large.
    #[inline]
    pub const fn rounded(self, radius: Fx) -> Result<Self, ShapeError> {
        Ok(Self { radius: attempt!(reach::grow(&[Vec2::ZERO], self.radius, radius)), ..self })
    }

    placing!(Self, Vec2, center);

    #[inline]
    pub(crate) const fn point(center: Vec2) -> Self {
        Self { center, radius: Fx::ZERO }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        Self { center: placement.origin(self.center), radius: placement.radius(self.radius) }
    }
}

impl Convex for Circle {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Round(*self)
    }
}
