//! Rotated boxes.

use super::place::Placement;
use super::placing::placing;
use super::{Convex, Core, Polygon, ShapeError, Spare, View, attempt, reach};
use crate::IS_BARE_METAL;
use crate::math::{Fx, Pose, Steps, Vec2};

/// A box at any rotation. Its origin is its centre.
///
/// With its corners rounded to steps it is a parallelogram, and answers about that are exact.
///
/// ```
/// use fixcollide::{Angle, Obb, Pose, shape, vec2};
///
/// const CRATE: Obb = shape!(Obb::new(Pose::IDENTITY, vec2!(2, 1)));
/// let fallen = CRATE.at(Pose::new(vec2!(10, 0), Angle::QUARTER));
/// assert_eq!(fallen.bounds().max(), vec2!(11, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Obb {
    center: Vec2,
    /// Two corners in counter-clockwise order; the others are their negatives. A box with no area
    /// has the same end twice.
    half: [Vec2; 2],
}

#[inline]
const fn opposite(offset: Vec2) -> Vec2 {
    Steps::between(offset, Vec2::ZERO).narrow()
}

#[inline]
const fn mirror_image(offset: Vec2) -> Vec2 {
    Vec2::new(opposite(offset).x, offset.y)
}

impl Obb {
    /// The box centred at `pose` that reaches `half_extents` along its own axes.
    ///
    /// # Errors
    /// If a half extent is negative, or the corners are further than
    /// [`MAX_REACH`](crate::MAX_REACH) from the centre.
    #[inline]
    pub const fn new(pose: Pose, half_extents: Vec2) -> Result<Self, ShapeError> {
        attempt!(reach::check_extents(half_extents));
        let half = [half_extents, mirror_image(half_extents)];
        Ok(Self { center: Vec2::ZERO, half }.at(pose))
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub const fn center(&self) -> Vec2 {
        self.center
    }

    /// The corners in the world, counter-clockwise. One beyond the edge is clamped to it.
    #[inline]
    #[must_use]
    pub fn corners(&self) -> [Vec2; 4] {
        self.offsets().map(|offset| Steps::of(offset).from(self.center).position())
    }

    /// Grown outward by `radius`, which rounds its corners.
    ///
    /// # Errors
    /// If the radius is negative or the result is too large.
    pub const fn rounded(self, radius: Fx) -> Result<Polygon<4>, ShapeError> {
        self.to_polygon().rounded(radius)
    }

    placing!(Self, Vec2, center);

    /// The parallelogram with corners at `±p` and `±q` from `center`.
    #[cfg(feature = "serde")]
    pub(crate) const fn from_half(center: Vec2, [p, q]: [Vec2; 2]) -> Result<Self, ShapeError> {
        attempt!(reach::check(&[p, q], Fx::ZERO));
        Ok(Self::ordered(center, p, q))
    }

    #[inline]
    pub(crate) const fn half(&self) -> [Vec2; 2] {
        self.half
    }

    #[inline]
    const fn ordered(center: Vec2, p: Vec2, q: Vec2) -> Self {
        let half = match p.cross(q).to_bits() {
            1.. => [p, q],
            ..0 => [q, p],
            0 if p.length_squared().to_bits() < q.length_squared().to_bits() => [q, q],
            0 => [p, p],
        };
        Self { center, half }
    }

    #[inline]
    const fn offsets(&self) -> [Vec2; 4] {
        let [p, q] = self.half;
        [p, q, opposite(p), opposite(q)]
    }

    pub(super) const fn to_polygon<const N: usize>(self) -> Polygon<N> {
        Polygon::from_quad(self.center, self.offsets())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        let [p, q] = self.half;
        let aside = Steps::between(mirror_image(p), q);
        if !IS_BARE_METAL && aside.is_zero() {
            // As most are made. Written so, its corners share their products.
            return Self { half: [p, mirror_image(p)], ..self }.mapped(placement);
        }
        self.mapped(placement)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn mapped(self, placement: &Placement) -> Self {
        let [p, q] = self.half;
        let (p, q) = (placement.corner(p, Fx::ZERO), placement.corner(q, Fx::ZERO));
        Self::ordered(placement.origin(self.center), p, q)
    }

    /// The core, if it has area.
    #[inline(always)]
    pub(super) fn parallelogram<'a>(&self, spare: &'a mut Spare) -> Option<Core<'a>> {
        *spare = self.offsets();
        let [p, q] = self.half.map(Steps::of);
        (!(p - q).is_zero()).then(|| Core::new(self.center, spare, 4, Fx::ZERO))
    }

    #[inline(always)]
    pub(super) fn core<'a>(&self, spare: &'a mut Spare) -> Core<'a> {
        if self.parallelogram(spare).is_some() {
            return Core::new(self.center, spare, 4, Fx::ZERO);
        }
        let end = self.half[0];
        *spare = [end, opposite(end), end, end];
        Core::new(self.center, spare, 1 + usize::from(end != Vec2::ZERO), Fx::ZERO)
    }
}

impl Convex for Obb {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Obb(self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::arbitrary::{any_angle, any_vec2, seeded};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_shortcut_places_a_box_as_the_long_way_does(
            half in any_vec2(), at in any_vec2(), angle in any_angle(),
        ) {
            let made = Obb::new(Pose::from_position(at / 2), half.abs() / 8).unwrap();
            let placement = Placement::new(Pose::new(at, angle));
            prop_assert_eq!(made.placed(&placement), made.mapped(&placement));
        }
    }
}
