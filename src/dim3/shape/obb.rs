//! Rotated boxes.

use super::place::{Placement, REACH, ROUNDS, diagonals, drawn_in};
use super::{Aabb, Core, Corners};
use crate::IS_BARE_METAL;
use crate::dim3::{Pose, Vec3};
use crate::math::{Fx, Steps3};
use crate::shape::placing::placing;
use crate::shape::{Convex, ShapeError, attempt};

/// A box at any rotation and scale. Its origin is its centre.
///
/// With its half axes rounded to steps it is a parallelepiped, and answers are about that.
///
/// ```
/// use fixcollide::dim3::{Dir3, Obb, Pose, Rot3};
/// use fixcollide::{Angle, shape, vec3};
///
/// const CUBE: Obb = shape!(Obb::new(Pose::IDENTITY, vec3!(1, 1, 1)));
/// let pose = Pose::new(vec3!(10, 0, 0), Rot3::from_axis_angle(Dir3::Z, Angle::QUARTER));
/// let pillar = CUBE.at_scaled(pose, vec3!(5, 1, 1))?;
/// assert_eq!(pillar.bounds().max(), vec3!(11, 5, 1));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Obb {
    center: Vec3,
    half_axes: [Vec3; 3],
}

impl Obb {
    /// The box centred at `pose` that reaches `half_extents` along its own axes.
    ///
    /// # Errors
    /// If a half extent is negative, or the corners are further than
    /// [`MAX_REACH`](crate::MAX_REACH) from the centre.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub const fn new(pose: Pose, half_extents: Vec3) -> Result<Self, ShapeError> {
        attempt!(Aabb::from_center(Vec3::ZERO, half_extents));
        Ok(Self::upright(Vec3::ZERO, half_extents).placed(&Placement::new(pose)))
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub const fn center(&self) -> Vec3 {
        self.center
    }

    /// From the centre to the middle of a face, along its own x, y and z.
    #[inline]
    #[must_use]
    pub const fn half_axes(&self) -> [Vec3; 3] {
        self.half_axes
    }

    /// The corners in the world. Bits 0, 1 and 2 of an index say whether that corner is on the
    /// positive side of each half axis. One beyond the edge of the world is clamped to it.
    #[inline]
    #[must_use]
    pub fn corners(&self) -> [Vec3; 8] {
        let core = self.core();
        core::array::from_fn(|i| (core.origin + core.corner(i)).position())
    }

    placing!(Self, Vec3, center);

    #[inline(always)]
    pub(super) const fn upright(center: Vec3, Vec3 { x, y, z }: Vec3) -> Self {
        let o = Fx::ZERO;
        Self { center, half_axes: [Vec3::new(x, o, o), Vec3::new(o, y, o), Vec3::new(o, o, z)] }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn from_half_axes(center: Vec3, half_axes: [Vec3; 3]) -> Result<Self, ShapeError> {
        let obb = Self { center, half_axes };
        fits(half_axes.map(Steps3::of)).then_some(obb).ok_or(ShapeError::TooLarge)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        let [u, v, w] = self.half_axes;
        let (u, v, w) = (u.to_bits(), v.to_bits(), w.to_bits());
        let aside = u[1] | u[2] | v[0] | v[2] | w[0] | w[1];
        if !IS_BARE_METAL && aside == 0 {
            // As most are made. With its zeros in plain sight, 18 of the 27 products drop out.
            return Self::upright(self.center, Vec3::from_bits([u[0], v[1], w[2]]))
                .mapped(placement);
        }
        self.mapped(placement)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn mapped(self, placement: &Placement) -> Self {
        let [u, v, w] = self.half_axes;
        let (u, v, w) = (placement.map(u), placement.map(v), placement.map(w));
        let half_axes = [u.narrow(), v.narrow(), w.narrow()];
        let placed = Self { center: placement.origin(self.center), half_axes };
        if are_small([u, v, w]) { placed } else { placed.within_reach() }
    }

    #[cold]
    const fn within_reach(self) -> Self {
        let [u, v, w] = self.half_axes;
        let (mut u, mut v, mut w, mut rounds) = (Steps3::of(u), Steps3::of(v), Steps3::of(w), 0);
        while !fits([u, v, w]) && rounds < ROUNDS {
            (u, v, w, rounds) = (drawn_in(u), drawn_in(v), drawn_in(w), rounds + 1);
        }
        Self { half_axes: [u.narrow(), v.narrow(), w.narrow()], ..self }
    }

    #[inline(always)]
    fn core(&self) -> Core<'_> {
        Core { origin: Steps3::of(self.center), corners: Corners::Box(&self.half_axes), radius: 0 }
    }
}

const fn fits(half_axes: [Steps3; 3]) -> bool {
    let [a, b, c, d] = diagonals(half_axes);
    a.fits(REACH) && b.fits(REACH) && c.fits(REACH) && d.fits(REACH)
}

/// Whether no component is over an eighth of the reach, so that the box is sure to fit.
#[inline(always)]
const fn are_small([u, v, w]: [Steps3; 3]) -> bool {
    const fn raised(Steps3 { x, y, z }: Steps3) -> i64 {
        (x + REACH / 8) | (y + REACH / 8) | (z + REACH / 8)
    }
    (raised(u) | raised(v) | raised(w)) & -(REACH / 4) == 0
}

/// An upright one is seen as an [`Aabb`], and so keeps the same promises.
impl Convex<Vec3> for Obb {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn view(&self) -> Core<'_> {
        let [u, v, w] = self.half_axes;
        let (u, v, w) = (Steps3::of(u), Steps3::of(v), Steps3::of(w));
        if !(u.is_upright() && v.is_upright() && w.is_upright()) {
            return self.core();
        }
        let half = u.map(i64::abs) + v.map(i64::abs) + w.map(i64::abs);
        let origin = Steps3::of(self.center) - half;
        Core { origin, corners: Corners::Upright(half * 2), radius: 0 }
    }

    #[inline(always)]
    fn bounds(&self) -> crate::Bounds<Vec3> {
        self.core().bounds()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::arbitrary::{any_angle, any_fx, seeded};
    use crate::dim3::Rot3;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_shortcut_places_a_box_as_the_long_way_does(
            [x, y, z] in prop::array::uniform(any_fx()),
            [roll, yaw, pitch] in prop::array::uniform(any_angle()),
        ) {
            let at = Vec3::new(x, y, z);
            let made = Obb::new(Pose::from_position(at / 2), at.abs() / 8).unwrap();
            let placement = Placement::new(Pose::new(at, Rot3::from_euler(roll, yaw, pitch)));
            prop_assert_eq!(made.placed(&placement), made.mapped(&placement));
        }
    }
}
