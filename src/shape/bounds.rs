//! Upright regions of any size.

use crate::math::{Fx, Steps, Vec2};

/// An upright box that may span the world: the bounds of a shape, or a region to search.
///
/// It includes its edges. To collide with an upright box, use an [`Aabb`](crate::Aabb).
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
pub struct Bounds {
    min: Vec2,
    max: Vec2,
}

const fn ordered(a: Fx, b: Fx) -> (Fx, Fx) {
    if a.to_bits() <= b.to_bits() { (a, b) } else { (b, a) }
}

impl Bounds {
    /// Every position there is.
    pub const WORLD: Self = Self::new(Vec2::splat(Fx::MIN), Vec2::splat(Fx::MAX));

    /// The box with these opposite corners, in either order.
    #[inline]
    #[must_use]
    pub const fn new(corner: Vec2, opposite: Vec2) -> Self {
        let (x, y) = (ordered(corner.x, opposite.x), ordered(corner.y, opposite.y));
        Self { min: Vec2::new(x.0, y.0), max: Vec2::new(x.1, y.1) }
    }

    /// The corner with the least coordinates.
    #[inline]
    #[must_use]
    pub const fn min(self) -> Vec2 {
        self.min
    }

    /// The corner with the greatest coordinates.
    #[inline]
    #[must_use]
    pub const fn max(self) -> Vec2 {
        self.max
    }

    /// The middle, rounded toward (0, 0).
    #[inline]
    #[must_use]
    pub const fn center(self) -> Vec2 {
        let twice = Steps::of(self.min).from(self.max);
        Steps::new(twice.x / 2, twice.y / 2).narrow()
    }

    /// Whether `point` is inside or on an edge.
    #[inline]
    #[must_use]
    pub fn includes(self, point: Vec2) -> bool {
        self.meets(Self { min: point, max: point })
    }

    /// Whether the two have a point in common, if only on an edge.
    #[inline]
    #[must_use]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The least box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two have in common, if they meet.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.meets(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// With each edge moved out by `margin`, as far as the edge of the world.
    /// A negative margin counts as zero.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Fx) -> Self {
        let margin = Steps::of(Vec2::splat(margin.max(Fx::ZERO)));
        Self { min: (-margin).from(self.min).position(), max: margin.from(self.max).position() }
    }

    /// All that it covers while it moves by `by`, as far as the edge of the world.
    #[inline]
    #[must_use]
    pub fn swept(self, by: Vec2) -> Self {
        let (back, ahead) = (Steps::of(by.min(Vec2::ZERO)), Steps::of(by.max(Vec2::ZERO)));
        Self { min: back.from(self.min).position(), max: ahead.from(self.max).position() }
    }

    /// For corners that are known to be in order.
    #[inline]
    pub(super) const fn ordered(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The box from `origin + low` to `origin + high`, where `low <= high`.
    #[inline]
    pub(super) const fn around(origin: Vec2, low: Steps, high: Steps) -> Self {
        Self { min: low.from(origin).position(), max: high.from(origin).position() }
    }
}
