//! Convex polygons.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::place::Placement;
use super::placing::placing;
use super::{Convex, Core, ShapeError, View, attempt, outline, reach};
use crate::math::{Fx, Pose, Steps, Vec2};

/// The most corners that a [`Polygon`] can have.
pub const MAX_CORNERS: usize = 64;

/// A convex polygon of up to `N` corners, perhaps rounded by a radius.
/// Its origin is (0, 0) until it is placed or moved.
///
/// ```
/// use fixcollide::{Polygon, ShapeError, vec2};
///
/// let dart = [vec2!(0, 2), vec2!(-1, -1), vec2!(0, 0), vec2!(1, -1)];
/// assert_eq!(Polygon::new(dart), Err(ShapeError::NotConvex));
/// assert_eq!(Polygon::<8>::hull(&dart)?.corners().len(), 3);
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Polygon<const N: usize = 8> {
    /// Laid out as [`Core::padded`].
    offsets: [Vec2; N],
    origin: Vec2,
    radius: Fx,
    count: u8,
    /// Whether it is known that no rotation, once rounded, can leave it concave or too large.
    /// This only saves checks, and is no part of its value.
    is_sturdy: bool,
}

impl<const N: usize> Polygon<N> {
    /// The polygon with this outline, in either winding. Repeated and collinear corners are dropped.
    ///
    /// # Errors
    /// If the outline is concave, crosses itself, has no area, or has a corner further than
    /// [`MAX_REACH`](crate::MAX_REACH) from (0, 0).
    pub const fn new(outline: [Vec2; N]) -> Result<Self, ShapeError> {
        Self::from_slice(&outline)
    }

    /// As [`new`](Self::new), for an outline of any length.
    ///
    /// # Errors
    /// As for `new`, and if more than `N` corners remain.
    pub const fn from_slice(outline: &[Vec2]) -> Result<Self, ShapeError> {
        attempt!(reach::check(outline, Fx::ZERO));
        attempt!(outline::check(outline));
        Self::wrapping(outline)
    }

    /// The convex hull of any points, which may be a segment or a single point.
    ///
    /// # Errors
    /// If there are no points, one is further than [`MAX_REACH`](crate::MAX_REACH) from (0, 0), or
    /// the hull has more than `N` corners.
    pub const fn hull(points: &[Vec2]) -> Result<Self, ShapeError> {
        attempt!(reach::check(points, Fx::ZERO));
        Self::wrapping(points)
    }

    /// Where the (0, 0) that it was built around is now.
    #[inline]
    #[must_use]
    pub const fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The corners in the world, counter-clockwise, without the radius. One beyond the edge is
    /// clamped to it.
    #[inline]
    #[must_use]
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        self.offsets().iter().map(|&offset| Steps::of(offset).from(self.origin).position())
    }

    /// How far it reaches beyond its corners and edges.
    #[inline]
    #[must_use]
    pub const fn radius(&self) -> Fx {
        self.radius
    }

    /// Grown outward by `radius`, which rounds its corners.
    ///
    /// # Errors
    /// If the radius is negative or the result is too large.
    pub const fn rounded(self, radius: Fx) -> Result<Self, ShapeError> {
        Ok(Self { radius: attempt!(reach::grow(&self.offsets, self.radius, radius)), ..self }
            .assessed())
    }

    placing!(Self, Vec2, origin);

    #[inline]
    pub(crate) const fn offsets(&self) -> &[Vec2] {
        match self.offsets.split_at_checked(self.count as usize) {
            Some((used, _)) => used,
            None => &self.offsets,
        }
    }

    const fn wrapping(points: &[Vec2]) -> Result<Self, ShapeError> {
        const { assert!(N >= 1 && N <= MAX_CORNERS, "a Polygon holds from 1 to 64 corners") };
        let (offsets, count) = attempt!(outline::wrap(points));
        Ok(Self { offsets, origin: Vec2::ZERO, radius: Fx::ZERO, count, is_sturdy: false }
            .assessed())
    }

    const fn assessed(self) -> Self {
        Self { is_sturdy: outline::is_sturdy(self.offsets(), reach::room(self.radius)), ..self }
    }

    /// The same polygon in storage that is at least as large.
    pub(super) const fn widened<const M: usize>(self) -> Polygon<M> {
        const { assert!(N <= M && M <= MAX_CORNERS, "raise the N of Shape<N>, up to 64") };
        let mut offsets = [self.offsets[0]; M];
        offsets.split_at_mut(N).0.copy_from_slice(&self.offsets);
        let Self { origin, radius, count, is_sturdy, .. } = self;
        Polygon { offsets, origin, radius, count, is_sturdy }
    }

    pub(super) const fn from_quad(origin: Vec2, offsets: [Vec2; 4]) -> Self {
        // Placing where it stands draws in the corner that an odd width puts past the limit.
        let quad = Polygon { offsets, origin, radius: Fx::ZERO, count: 4, is_sturdy: false };
        quad.at(Pose::IDENTITY).assessed().widened()
    }

    /// Loads the corners of a hull, in the order that they were stored in.
    #[cfg(feature = "serde")]
    pub(crate) fn from_stored(corners: &[Vec2]) -> Result<Self, ShapeError> {
        let mut polygon =
            if corners.len() < 3 { Self::hull(corners) } else { Self::from_slice(corners) }?;
        if let Some(&[first, ..]) = outline::is_core(corners).then_some(corners) {
            polygon.offsets = core::array::from_fn(|i| corners.get(i).copied().unwrap_or(first));
        }
        Ok(polygon)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        let (true, Some(rotation)) = (self.is_sturdy, placement.rotation_alone()) else {
            return self.placed_and_checked(placement);
        };
        let (mut offsets, mut i) = (self.offsets, 0);
        while i < N {
            offsets[i] = rotation.turn(Steps::of(offsets[i])).narrow();
            i += 1;
        }
        Self { offsets, origin: placement.origin(self.origin), is_sturdy: false, ..self }
    }

    /// Corners keep their order, unless rounding leaves them in need of wrapping afresh.
    const fn placed_and_checked(self, placement: &Placement) -> Self {
        let (corners, radius) = (self.offsets(), placement.radius(self.radius));
        let mut offsets = [placement.corner(self.offsets[0], radius); N];
        let mut i = 1;
        while i < corners.len() {
            let to = if placement.flips() { corners.len() - i } else { i };
            offsets[to % N] = placement.corner(corners[i], radius);
            i += 1;
        }
        let placed =
            Self { offsets, origin: placement.origin(self.origin), radius, ..self }.assessed();
        if !placed.is_sturdy
            // A hull has no more corners than it has points, so wrapping cannot fail.
            && !outline::is_core(placed.offsets())
            && let Ok((offsets, count)) = outline::wrap(placed.offsets())
        {
            return Self { offsets, count, ..placed };
        }
        placed
    }

    pub(crate) fn value(&self) -> (Vec2, &[Vec2], Fx) {
        (self.origin, self.offsets(), self.radius)
    }
}

impl<const N: usize> PartialEq for Polygon<N> {
    fn eq(&self, other: &Self) -> bool {
        self.value() == other.value()
    }
}

impl<const N: usize> Eq for Polygon<N> {}

impl<const N: usize> Hash for Polygon<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value().hash(state);
    }
}

impl<const N: usize> Convex for Polygon<N> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Corners(Core::new(self.origin, &self.offsets, self.count.into(), self.radius))
    }
}

impl<const N: usize> fmt::Debug for Polygon<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Polygon")
            .field("origin", &self.origin)
            .field("offsets", &self.offsets())
            .field("radius", &self.radius)
            .finish_non_exhaustive()
    }
}
