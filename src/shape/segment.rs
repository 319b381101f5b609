//! Segments, bare and rounded.

use super::place::Placement;
use super::placing::placing;
use super::{Convex, Core, ShapeError, View, attempt, reach};
use crate::math::{Fx, Pose, Steps, Vec2};

/// A straight line between two ends. Its origin is (0, 0) until it is placed or moved.
///
/// ```
/// use fixcollide::{Segment, vec2};
///
/// let wall = Segment::new(vec2!(0, 0), vec2!(0, 10))?.moved(vec2!(20000, 0));
/// assert_eq!(wall.ends(), [vec2!(20000, 0), vec2!(20000, 10)]);
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Segment {
    origin: Vec2,
    offsets: [Vec2; 2],
}

impl Segment {
    /// The segment from `start` to `end`, which may be one point.
    ///
    /// # Errors
    /// If an end is further than [`MAX_REACH`](crate::MAX_REACH) from (0, 0).
    pub const fn new(start: Vec2, end: Vec2) -> Result<Self, ShapeError> {
        attempt!(reach::check(&[start, end], Fx::ZERO));
        Ok(Self { origin: Vec2::ZERO, offsets: [start, end] })
    }

    /// Where the (0, 0) that it was built around is now.
    #[inline]
    #[must_use]
    pub const fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The start and the end, in the world. One beyond the edge is clamped to it.
    #[inline]
    #[must_use]
    pub fn ends(&self) -> [Vec2; 2] {
        self.offsets.map(|offset| Steps::of(offset).from(self.origin).position())
    }

    /// Grown outward by `radius`.
    ///
    /// # Errors
    /// If the radius is negative or the result is too large.
    pub const fn rounded(self, radius: Fx) -> Result<Capsule, ShapeError> {
        Capsule { segment: self, radius: Fx::ZERO }.rounded(radius)
    }

    placing!(Self, Vec2, origin);

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        Capsule { segment: self, radius: Fx::ZERO }.placed(placement).segment
    }

    #[inline]
    pub(crate) const fn offsets(&self) -> [Vec2; 2] {
        self.offsets
    }

    #[inline]
    fn core(&self, radius: Fx) -> Core<'_> {
        let count = if self.offsets[0] == self.offsets[1] { 1 } else { 2 };
        Core::new(self.origin, &self.offsets, count, radius)
    }
}

impl Convex for Segment {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Corners(self.core(Fx::ZERO))
    }
}

/// Every point within a radius of a [`Segment`].
///
/// ```
/// use fixcollide::{Capsule, contains, fx, vec2};
///
/// let body = Capsule::new(vec2!(0, 0.5), vec2!(0, 1.5), fx!(0.5))?;
/// assert!(contains(&body, vec2!(0, 1.9)));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Capsule {
    segment: Segment,
    radius: Fx,
}

impl Capsule {
    /// The segment from `start` to `end`, grown outward by `radius`.
    ///
    /// # Errors
    /// If the radius is negative, or any part is further than [`MAX_REACH`](crate::MAX_REACH)
    /// from (0, 0).
    pub const fn new(start: Vec2, end: Vec2, radius: Fx) -> Result<Self, ShapeError> {
        attempt!(Segment::new(start, end)).rounded(radius)
    }

    /// The segment along its middle.
    #[inline]
    #[must_use]
    pub const fn segment(&self) -> Segment {
        self.segment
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
    pub const fn rounded(self, radius: Fx) -> Result<Self, ShapeError> {
        let radius = attempt!(reach::grow(&self.segment.offsets, self.radius, radius));
        Ok(Self { radius, ..self })
    }

    placing!(Self, Vec2, segment.origin);

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        let Segment { origin, offsets: [start, end] } = self.segment;
        let radius = placement.radius(self.radius);
        let offsets = [placement.corner(start, radius), placement.corner(end, radius)];
        Self { segment: Segment { origin: placement.origin(origin), offsets }, radius }
    }
}

impl Convex for Capsule {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Corners(self.segment.core(self.radius))
    }
}
