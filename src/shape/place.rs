//! Scaling, mirroring, turning and moving a shape, with one rounding per corner.

use super::{Convex, ShapeError, Spare, reach};
use crate::math::round::{nearest, nearest_wide};
use crate::math::{Fx, Pose, Rot2, Steps, Vec2};

/// A scale about (0, 0), followed by a pose.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pose: Pose,
    scale: Vec2,
}

impl Placement {
    pub const MIRROR: Self =
        Self { pose: Pose::IDENTITY, scale: Vec2::new(Fx::from_int(-1), Fx::ONE) };

    #[inline(always)]
    pub const fn new(pose: Pose) -> Self {
        Self { pose, scale: Vec2::ONE }
    }

    /// Where an origin goes when its shape is only moved.
    #[inline(always)]
    pub const fn shift(origin: Vec2, offset: Vec2) -> Vec2 {
        Steps::of(offset).from(origin).position()
    }

    /// Refuses a scale that would make `shape` invalid.
    pub fn scaled(pose: Pose, scale: Vec2, shape: &impl Convex) -> Result<Self, ShapeError> {
        let mut spare = Spare::default();
        let core = shape.view().core(&mut spare);
        if core.radius != Fx::ZERO && scale.x.steps().abs() != scale.y.steps().abs() {
            return Err(ShapeError::UnevenScale);
        }
        let unturned = Self { pose: Pose::IDENTITY, scale };
        let room = reach::room(unturned.radius(core.radius));
        let grows = scale.x.abs().max(scale.y.abs()) > Fx::ONE;
        if !grows || core.corners().iter().all(|&corner| unturned.map(corner).fits(room)) {
            Ok(Self { pose, scale })
        } else {
            Err(ShapeError::TooLarge)
        }
    }

    /// Scales and turns `v`, to the nearest step.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn map(&self, v: Vec2) -> Steps {
        let (v, scale) = (Steps::of(v), Steps::of(self.scale));
        if scale.x.abs() == Fx::ONE.steps() && scale.y.abs() == Fx::ONE.steps() {
            let mirrored = Steps::new(v.x * scale.x.signum(), v.y * scale.y.signum());
            return self.pose.rotation.turn(mirrored);
        }
        self.map_scaled(v)
    }

    const fn map_scaled(&self, v: Steps) -> Steps {
        let scale = Steps::of(self.scale);
        // 2^31 steps, 2^31 of scale and 2^30 of rotation.
        let (x, y) = ((v.x * scale.x) as i128, (v.y * scale.y) as i128);
        let [cos, sin] = self.pose.rotation.direction().to_bits();
        let (cos, sin) = (cos as i128, sin as i128);
        Steps::new(nearest_wide(cos * x - sin * y, 46), nearest_wide(sin * x + cos * y, 46))
    }

    /// Where a point goes, even if that is beyond the edge of the world.
    #[inline(always)]
    pub const fn point(&self, point: Vec2) -> Steps {
        self.map(point).from(self.pose.position)
    }

    #[inline(always)]
    pub const fn origin(&self, origin: Vec2) -> Vec2 {
        // Most shapes are made about the origin, which no scale or rotation moves.
        if Steps::of(origin).is_zero() { self.pose.position } else { self.point(origin).position() }
    }

    #[inline(always)]
    pub const fn radius(&self, radius: Fx) -> Fx {
        Fx::saturating(nearest(radius.steps() * self.scale.x.steps().abs(), 16))
    }

    /// Where a corner goes, relative to the origin of a shape whose placed radius is `radius`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub const fn corner(&self, corner: Vec2, radius: Fx) -> Vec2 {
        within_reach(self.map(corner), radius)
    }

    /// The rotation, if there is no scale or mirror.
    #[inline(always)]
    pub const fn rotation_alone(&self) -> Option<Rot2> {
        if Steps::between(self.scale, Vec2::ONE).is_zero() {
            Some(self.pose.rotation)
        } else {
            None
        }
    }

    /// Whether counter-clockwise becomes clockwise.
    #[inline(always)]
    pub const fn flips(&self) -> bool {
        (self.scale.x.to_bits() < 0) != (self.scale.y.to_bits() < 0)
    }

    /// Whether an upright box stays upright.
    #[inline(always)]
    pub const fn keeps_axes(&self) -> bool {
        matches!(self.pose.rotation.direction().to_bits(), [0, _] | [_, 0])
    }
}

/// A placed corner of a shape with this radius, as an offset that is sure to be valid.
#[inline(always)]
pub const fn within_reach(offset: Steps, radius: Fx) -> Vec2 {
    let room = reach::room(radius);
    if offset.taxicab() <= room { offset } else { drawn_in(offset, room) }.narrow()
}

/// Rounding can carry a corner that was at the limit up to 4 steps past it. Drawing it back keeps
/// the shape valid however often it is placed again.
#[cold]
const fn drawn_in(mut offset: Steps, room: i64) -> Steps {
    let mut rounds = 0;
    while !offset.fits(room) && rounds < 8 {
        offset = Steps::new(offset.x - offset.x.signum(), offset.y - offset.y.signum());
        rounds += 1;
    }
    offset
}
