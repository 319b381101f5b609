//! Upright boxes.

use super::place::Placement;
use super::placing::placing;
use super::{
    Bounds, Convex, Core, MAX_REACH, Polygon, Shape, ShapeError, Spare, View, attempt, reach,
};
use crate::math::round::limit;
use crate::math::{Fx, Pose, Steps, Vec2};

/// An upright box, which keeps its min and max exactly. Its origin is its centre.
///
/// Placing it gives a [`Shape`], since it is still an `Aabb` only after whole quarter turns.
/// For a box that turns, an [`Obb`](crate::Obb) is faster.
///
/// ```
/// use fixcollide::{Aabb, shape, vec2};
///
/// const JAB: Aabb = shape!(Aabb::new(vec2!(1, 4), vec2!(3, 5)));
/// let facing_left = JAB.mirrored().moved(vec2!(10, 0));
/// assert_eq!((facing_left.min(), facing_left.max()), (vec2!(7, 4), vec2!(9, 5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Aabb {
    min: Vec2,
    max: Vec2,
}

impl Aabb {
    /// The box from `min` to `max`.
    ///
    /// # Errors
    /// If `max` is below `min`, or the corners are further than [`MAX_REACH`] from the centre.
    #[inline]
    pub const fn new(min: Vec2, max: Vec2) -> Result<Self, ShapeError> {
        let size = Steps::between(min, max);
        if size.x < 0 || size.y < 0 {
            Err(ShapeError::NegativeExtent)
        } else if size.fits(2 * MAX_REACH.steps()) {
            Ok(Self { min, max })
        } else {
            Err(ShapeError::TooLarge)
        }
    }

    /// The box that reaches `half_extents` to each side of `center`.
    ///
    /// # Errors
    /// If a half extent is negative, or the box is too large or crosses the edge of the world.
    #[inline]
    pub const fn from_center(center: Vec2, half_extents: Vec2) -> Result<Self, ShapeError> {
        attempt!(reach::check_extents(half_extents));
        Self::spanning(Steps::between(half_extents, center), Steps::of(half_extents).from(center))
    }

    /// The corner with the least coordinates.
    #[inline]
    #[must_use]
    pub const fn min(&self) -> Vec2 {
        self.min
    }

    /// The corner with the greatest coordinates.
    #[inline]
    #[must_use]
    pub const fn max(&self) -> Vec2 {
        self.max
    }

    /// The middle, rounded toward (0, 0).
    #[inline]
    #[must_use]
    pub const fn center(&self) -> Vec2 {
        let twice = self.twice_center();
        Steps::new(twice.x / 2, twice.y / 2).narrow()
    }

    /// The width and the height.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Vec2 {
        Steps::between(self.min, self.max).narrow()
    }

    /// Grown outward by `radius`, which rounds its corners.
    ///
    /// # Errors
    /// If the radius is negative or the result is too large.
    pub const fn rounded(self, radius: Fx) -> Result<Polygon<4>, ShapeError> {
        self.to_polygon().rounded(radius)
    }

    placing!(Shape, Vec2);

    /// Moved by `offset`, exactly. The whole box stops at the edge of the world.
    #[inline]
    #[must_use]
    pub const fn moved(self, offset: Vec2) -> Self {
        self.with_min(Steps::of(offset).from(self.min))
    }

    /// With every x negated, exactly. Mirror a shape first, and then place it.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        self.with_min(Steps::new(-self.max.x.steps(), self.min.y.steps()))
    }

    /// The part of a shape's bounds that is in some region. Its diagonal may be over the limit,
    /// but its sides are not, and a box's bit budgets depend only on those.
    #[inline]
    pub(crate) const fn clipped(bounds: Bounds) -> Self {
        Self { min: bounds.min(), max: bounds.max() }
    }

    #[inline]
    pub(crate) const fn twice_center(&self) -> Steps {
        Steps::of(self.min).from(self.max)
    }

    /// A box of this size with another `min`, unless it would cross the edge of the world.
    #[inline]
    pub(crate) const fn within_world(self, min: Steps) -> Option<Self> {
        let max = Steps::new(min.x + self.size().x.steps(), min.y + self.size().y.steps());
        if min.is_position() & max.is_position() {
            Some(Self { min: min.narrow(), max: max.narrow() })
        } else {
            None
        }
    }

    #[inline]
    const fn with_min(self, min: Steps) -> Self {
        if let Some(moved) = self.within_world(min) {
            return moved;
        }
        core::hint::cold_path();
        let (size, least, most) = (Steps::of(self.size()), Fx::MIN.steps(), Fx::MAX.steps());
        let min =
            Steps::new(limit(min.x, least, most - size.x), limit(min.y, least, most - size.y));
        Self { min: min.narrow(), max: size.from(min.narrow()).narrow() }
    }

    /// The box with these opposite corners, in either order.
    #[inline]
    const fn spanning(p: Steps, q: Steps) -> Result<Self, ShapeError> {
        if !(p.is_position() && q.is_position()) {
            return Err(ShapeError::OutsideWorld);
        }
        Self::new(p.min(q).narrow(), p.max(q).narrow())
    }

    #[inline]
    const fn offsets(&self) -> [Vec2; 4] {
        let low = Steps::between(self.center(), self.min).narrow();
        let high = Steps::between(self.center(), self.max).narrow();
        [high, Vec2::new(low.x, high.y), low, Vec2::new(high.x, low.y)]
    }

    pub(super) const fn to_polygon<const N: usize>(self) -> Polygon<N> {
        Polygon::from_quad(self.center(), self.offsets())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed<const N: usize>(self, placement: &Placement) -> Shape<N> {
        if placement.keeps_axes()
            && let Ok(aabb) = Self::spanning(placement.point(self.min), placement.point(self.max))
        {
            return Shape::Aabb(aabb);
        }
        Shape::Polygon(self.to_polygon().placed(placement))
    }

    /// The core, if it has area.
    #[inline(always)]
    pub(super) fn parallelogram<'a>(&self, spare: &'a mut Spare) -> Option<Core<'a>> {
        *spare = self.offsets();
        (self.min.x != self.max.x && self.min.y != self.max.y).then(|| self.core_of(spare, 4))
    }

    #[inline(always)]
    pub(super) fn core<'a>(&self, spare: &'a mut Spare) -> Core<'a> {
        if self.parallelogram(spare).is_some() {
            return self.core_of(spare, 4);
        }
        let [high, _, low, _] = *spare;
        *spare = [high, low, high, high];
        self.core_of(spare, 1 + usize::from(high != low))
    }

    #[inline(always)]
    fn core_of<'a>(&self, offsets: &'a Spare, count: usize) -> Core<'a> {
        Core {
            twice_center: self.twice_center(),
            ..Core::new(self.center(), offsets, count, Fx::ZERO)
        }
    }
}

impl Convex for Aabb {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Aabb(self)
    }
}

impl From<Aabb> for Bounds {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self::ordered(aabb.min, aabb.max)
    }
}

impl TryFrom<Bounds> for Aabb {
    type Error = ShapeError;

    #[inline]
    fn try_from(bounds: Bounds) -> Result<Self, ShapeError> {
        Self::new(bounds.min(), bounds.max())
    }
}
