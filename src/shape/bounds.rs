//! Upright regions of any size.

use crate::math::{Fx, Vec2};
use crate::space::{Kernel, Vector, is_at_most, zip};

/// An upright box that may span the world: the bounds of a shape, or a region to search.
///
/// It includes its edges. To collide with an upright box, or to keep one as a constant, use an
/// [`Aabb`](crate::Aabb), whose `bounds()` gives this.
///
/// ```
/// use fixcollide::{Bounds, vec2};
///
/// let dragged = Bounds::new(vec2!(30000, -2), vec2!(-30000, 5));
/// assert_eq!(dragged.min(), vec2!(-30000, -2));
/// assert!(dragged.includes(vec2!(0, 5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bounds<V = Vec2> {
    min: V,
    max: V,
}

impl<V: Vector> Bounds<V> {
    /// Every position there is.
    pub const WORLD: Self = V::Kernel::WORLD;

    /// The box with these opposite corners, in either order.
    #[inline]
    #[must_use]
    pub fn new(corner: V, opposite: V) -> Self {
        Self { min: zip(corner, opposite, i32::min), max: zip(corner, opposite, i32::max) }
    }

    /// The corner with the least coordinates.
    #[inline]
    #[must_use]
    pub const fn min(self) -> V {
        self.min
    }

    /// The corner with the greatest coordinates.
    #[inline]
    #[must_use]
    pub const fn max(self) -> V {
        self.max
    }

    /// The middle, rounded toward the origin.
    #[inline]
    #[must_use]
    pub fn center(self) -> V {
        zip(self.min, self.max, i32::midpoint)
    }

    /// Whether `point` is inside or on an edge. The query [`contains`](crate::contains) leaves the
    /// edge out.
    #[doc(alias = "contains")]
    #[inline]
    #[must_use]
    pub fn includes(self, point: V) -> bool {
        self.meets(Self { min: point, max: point })
    }

    /// Whether the two have a point in common, if only on an edge.
    #[inline]
    #[must_use]
    pub fn meets(self, other: Self) -> bool {
        is_at_most(self.min, other.max) & is_at_most(other.min, self.max)
    }

    /// The least box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: zip(self.min, other.min, i32::min), max: zip(self.max, other.max, i32::max) }
    }

    /// What the two have in common, if they meet.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (zip(self.min, other.min, i32::max), zip(self.max, other.max, i32::min));
        is_at_most(min, max).then_some(Self { min, max })
    }

    /// With each edge moved out by `margin`, as far as the edge of the world.
    /// A negative margin counts as zero.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Fx) -> Self {
        let margin = margin.to_bits().max(0);
        Self {
            min: zip(self.min, self.min, |min, _| min.saturating_sub(margin)),
            max: zip(self.max, self.max, |max, _| max.saturating_add(margin)),
        }
    }

    /// All that it covers while it moves by `by`, as far as the edge of the world.
    #[inline]
    #[must_use]
    pub fn swept(self, by: V) -> Self {
        Self {
            min: zip(self.min, by, |min, by| min.saturating_add(by.min(0))),
            max: zip(self.max, by, |max, by| max.saturating_add(by.max(0))),
        }
    }

    /// For corners that are known to be in order.
    #[inline]
    pub(crate) const fn ordered(min: V, max: V) -> Self {
        Self { min, max }
    }
}
