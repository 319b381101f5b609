//! Rotations of space.

#![allow(clippy::inline_always, reason = "a quaternion must stay in registers")]

use super::round::{low, narrow, nearest, signed_like};
use super::{Angle, Dir3, RangeError, Root, Steps3, Vec3, operator};

/// A rotation in space: a Q2.30 quaternion whose length is within 2^-28 of 1.
///
/// `after * before` composes two. Each product is brought back to length 1, so a body that spins
/// for ever keeps its size and shape. Quarter turns about the axes are exact.
///
/// ```
/// use fixcollide::dim3::{Dir3, Rot3};
/// use fixcollide::{Angle, vec3};
///
/// let roll = Rot3::from_axis_angle(Dir3::X, Angle::QUARTER);
/// let yaw = Rot3::from_axis_angle(Dir3::Y, Angle::QUARTER);
/// assert_eq!(yaw * roll * vec3!(0, 2, 0), vec3!(2, 0, 0));
/// assert_eq!(yaw * roll, Rot3::from_euler(Angle::QUARTER, Angle::QUARTER, Angle::ZERO));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rot3([i32; 4]);

impl Rot3 {
    /// The rotation that changes nothing.
    pub const IDENTITY: Self = Self([0, 0, 0, 1 << 30]);

    /// By `angle` about `axis`, right-handed: counter-clockwise as seen from the axis's tip.
    #[inline]
    #[must_use]
    pub const fn from_axis_angle(axis: Dir3, angle: Angle) -> Self {
        let half = Angle::from_bits((angle.to_bits().cast_signed() / 2).cast_unsigned());
        let (sin, cos) = half.sin_cos();
        let (Steps3 { x, y, z }, sin) = (axis.q30(), sin.to_bits() as i64);
        Self::nearly([x * sin, y * sin, z * sin, (cos.to_bits() as i64) << 30])
    }

    /// By `x` about the world's x axis, then by `y` about its y axis, then by `z` about its z axis.
    #[inline]
    #[must_use]
    pub const fn from_euler(x: Angle, y: Angle, z: Angle) -> Self {
        let about_x = Self::from_axis_angle(Dir3::X, x);
        about_x.then(Self::from_axis_angle(Dir3::Y, y)).then(Self::from_axis_angle(Dir3::Z, z))
    }

    /// The rotation whose [`to_bits`](Self::to_bits) these are.
    ///
    /// # Errors
    /// [`RangeError::NotADirection`] unless their length is within 2^-28 of 1.
    #[inline]
    pub const fn from_bits(bits: [i32; 4]) -> Result<Self, RangeError> {
        if length_squared(bits).abs_diff(1 << 60) < 1 << 33 {
            Ok(Self(bits))
        } else {
            Err(RangeError::NotADirection)
        }
    }

    /// The quaternion `[x, y, z, w]`, times 2^30.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> [i32; 4] {
        self.0
    }

    /// The rotation that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    /// The rotation of a quaternion whose components are at most 2^30, unless it is zero.
    pub(super) fn along(bits: [i32; 4]) -> Option<Self> {
        let length = Root::of(length_squared(bits));
        let share = |c: i64| signed_like(length.share(low(c.unsigned_abs())).into(), c) << 30;
        (bits != [0; 4]).then(|| Self::nearly(bits.map(|c| share(c.into()))))
    }

    /// Rounds a Q60 quaternion whose length is within 2^-26 of 1, having brought it to length 1.
    ///
    /// With `|q|² = 1 + e`, one step of Newton's method for `1 / |q|` gives `1 - e/2`, off by `e²`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn nearly(q60: [i64; 4]) -> Self {
        let (mut q30, mut excess_q60, mut i) = ([0; 4], -1 << 60, 0);
        while i < 4 {
            q30[i] = narrow(nearest(q60[i], 30));
            // The square to first order in what rounding has cut off.
            let (rounded, cut) = (q30[i] as i64, q60[i] - ((q30[i] as i64) << 30));
            excess_q60 += rounded * rounded + ((rounded * cut) >> 29);
            i += 1;
        }
        while i > 0 {
            i -= 1;
            q30[i] = narrow(nearest(q60[i] - nearest(q30[i] as i64 * (excess_q60 >> 6), 25), 30));
        }
        Self(q30)
    }

    #[inline]
    const fn parts(self) -> (Steps3, i64) {
        let [x, y, z, w] = self.0;
        (Steps3::new(x as i64, y as i64, z as i64), w as i64)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    const fn then(self, after: Self) -> Self {
        let ((u, s), (v, t)) = (after.parts(), self.parts());
        let across = u.cross(v);
        Self::nearly([
            s * v.x + t * u.x + across.x,
            s * v.y + t * u.y + across.y,
            s * v.z + t * u.z + across.z,
            s * t - u.dot(v),
        ])
    }

    /// The rows of its matrix, in Q2.30.
    #[inline]
    pub(crate) const fn rows(self) -> [Steps3; 3] {
        const fn twice(a: i64, b: i64, c: i64) -> Steps3 {
            Steps3::new(nearest(a, 29), nearest(b, 29), nearest(c, 29))
        }
        let (Steps3 { x, y, z }, w) = self.parts();
        let half = 1 << 59;
        [
            twice(half - y * y - z * z, x * y - z * w, x * z + y * w),
            twice(x * y + z * w, half - x * x - z * z, y * z - x * w),
            twice(x * z - y * w, y * z + x * w, half - x * x - y * y),
        ]
    }

    /// Rotates a vector that is under 2^33 long, to the nearest step.
    #[inline]
    pub(crate) const fn turn(self, v: Steps3) -> Steps3 {
        v.turned(&self.rows())
    }
}

impl Steps3 {
    /// Times the [rows](Rot3::rows) of a rotation, to the nearest step.
    #[inline]
    pub const fn turned(self, [x, y, z]: &[Self; 3]) -> Self {
        Self::new(nearest(x.dot(self), 30), nearest(y.dot(self), 30), nearest(z.dot(self), 30))
    }
}

const fn length_squared(bits: [i32; 4]) -> u64 {
    let (v, w) = Rot3(bits).parts();
    match v.length_squared() {
        Some(square) => square.saturating_add(w.unsigned_abs().pow(2)),
        None => u64::MAX,
    }
}

impl Default for Rot3 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

operator!(Rot3 * Rot3, |after, before| before.then(after));
operator!(Rot3 * Vec3, |rotation, v| -> Vec3 { rotation.turn(Steps3::of(v)).saturate() });
operator!(Rot3 * Dir3, |rotation, direction| -> Dir3 {
    Dir3::nearly(rotation.turn(direction.q30()))
});
