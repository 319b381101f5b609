//! Scaling, mirroring, turning and moving a solid, with one rounding per corner.

use super::Corners;
use crate::dim3::{Pose, Vec3};
use crate::math::round::{nearest, nearest_wide};
use crate::math::{Fx, Steps3};
use crate::shape::{Convex, MAX_REACH, ShapeError};

pub const REACH: i64 = MAX_REACH.steps();

/// A scale about the origin, followed by a pose.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    position: Vec3,
    rows: [Steps3; 3],
    scale: Option<Vec3>,
}

impl Placement {
    pub const MIRROR: Self = {
        let mut mirror = Self::new(Pose::IDENTITY);
        mirror.rows[0].x = -1 << 30;
        mirror
    };

    #[inline(always)]
    pub const fn new(pose: Pose) -> Self {
        Self { position: pose.position, rows: pose.rotation.rows(), scale: None }
    }

    /// Where an origin goes when its shape is only moved.
    #[inline(always)]
    pub const fn shift(origin: Vec3, offset: Vec3) -> Vec3 {
        Steps3::of(offset).from(origin).position()
    }

    /// Refuses a scale that would make `shape` invalid.
    #[inline]
    pub fn scaled(pose: Pose, scale: Vec3, shape: &impl Convex<Vec3>) -> Result<Self, ShapeError> {
        let (core, sizes) = (shape.view(), Steps3::of(scale).map(i64::abs));
        if core.radius != 0 && sizes != Steps3::from_array([sizes.x; 3]) {
            return Err(ShapeError::UnevenScale);
        }
        let placement = Self { scale: Some(scale), ..Self::new(pose) };
        // In halves of a step, from the middle.
        let fits = |twice: Steps3| twice.zip(sizes, |c, k| nearest(c * k, 16)).fits(2 * REACH);
        let is_valid = match (core.corners, core.edges()) {
            _ if sizes.is_inside(Fx::ONE.steps() + 1) => true,
            (Corners::Point, _) => placement.radius(Fx::saturating(core.radius)) <= MAX_REACH,
            (_, Some([u, v, w])) => diagonals([u, v, w]).into_iter().all(fits),
            _ => (0..core.count()).all(|i| fits(core.corner(i) * 2)),
        };
        if is_valid { Ok(placement) } else { Err(ShapeError::TooLarge) }
    }

    /// Scales and turns `v`, to the nearest step.
    #[inline(always)]
    pub const fn map(&self, v: Vec3) -> Steps3 {
        let v = Steps3::of(v);
        let Some(scale) = self.scale else { return v.turned(&self.rows) };
        // 2^31 steps, 2^31 of scale and 2^30 of rotation.
        let v = Steps3::new(v.x * scale.x.steps(), v.y * scale.y.steps(), v.z * scale.z.steps());
        let [x, y, z] = self.rows;
        let (x, y, z) = (x.wide_dot(v), y.wide_dot(v), z.wide_dot(v));
        Steps3::new(nearest_wide(x, 46), nearest_wide(y, 46), nearest_wide(z, 46))
    }

    /// Where a point goes, even if that is beyond the edge of the world.
    #[inline(always)]
    pub const fn point(&self, point: Vec3) -> Steps3 {
        self.map(point).from(self.position)
    }

    #[inline(always)]
    pub const fn origin(&self, origin: Vec3) -> Vec3 {
        // Most shapes are made about the origin, which no scale or rotation moves.
        if Steps3::of(origin).is_zero() { self.position } else { self.point(origin).position() }
    }

    #[inline(always)]
    pub const fn radius(&self, radius: Fx) -> Fx {
        let Some(scale) = self.scale else { return radius };
        Fx::saturating(nearest(radius.steps() * scale.x.steps().abs(), 16))
    }

    /// Whether an upright box stays upright.
    #[inline(always)]
    pub const fn keeps_axes(&self) -> bool {
        let [x, y, z] = self.rows;
        x.is_upright() && y.is_upright() && z.is_upright()
    }
}

/// The four lines through the middle of a box with these edges.
#[inline(always)]
pub const fn diagonals([u, v, w]: [Steps3; 3]) -> [Steps3; 4] {
    const fn sum(u: Steps3, v: Steps3, w: Steps3) -> Steps3 {
        Steps3::new(u.x + v.x + w.x, u.y + v.y + w.y, u.z + v.z + w.z)
    }
    let (back_v, back_w) = (v.negated_if(true), w.negated_if(true));
    [sum(u, v, w), sum(u, v, back_w), sum(u, back_v, w), sum(u, back_v, back_w)]
}

/// Rounding can carry a corner that was at the limit a few steps past it. Shrinking what it is made
/// of by one part in 2^27, as often as that takes, keeps the shape valid. That gains 4 steps, of
/// which rounding three half axes gives back at most 2.6.
#[inline]
pub const fn drawn_in(Steps3 { x, y, z }: Steps3) -> Steps3 {
    const fn less(c: i64) -> i64 {
        c - nearest(c, 27)
    }
    Steps3::new(less(x), less(y), less(z))
}

/// More rounds of [`drawn_in`] than a shape that was valid can need.
pub const ROUNDS: u32 = 16;
