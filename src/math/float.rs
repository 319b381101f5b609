//! Floats in, for authoring, and floats out, for drawing. No query reads one.
//!
//! Only operations that IEEE 754 defines to the bit are used, so one float gives one fixed-point
//! value everywhere. Whether two machines computed the same float is the caller's concern.

use core::f64::consts::TAU;

use fixed::types::{I2F30, I16F16, I32F32};

use super::{Angle, Dir2, Dir3, Frac, Fx, RangeError, Rot3, Turn, Vec2, Vec3, Wide};

fn finite(value: f64) -> Result<f64, RangeError> {
    if value.is_finite() { Ok(value) } else { Err(RangeError::NotFinite) }
}

/// The nearest step, ties to even.
impl TryFrom<f64> for Fx {
    type Error = RangeError;

    fn try_from(value: f64) -> Result<Self, RangeError> {
        I16F16::checked_from_num(finite(value)?).map(Self::from).ok_or(RangeError::TooLarge)
    }
}

/// The nearest step, ties to even.
impl TryFrom<f32> for Fx {
    type Error = RangeError;

    fn try_from(value: f32) -> Result<Self, RangeError> {
        Self::try_from(f64::from(value))
    }
}

/// Gives a vector and its direction their ways in from floats, and out to them.
macro_rules! vectors {
    ($($Vec:ident, $Dir:ident: [$($c:ident),*; $D:literal];)*) => {$(
        /// From any numbers that convert to [`Fx`] with a check.
        impl<T: TryInto<Fx, Error = RangeError>> TryFrom<[T; $D]> for $Vec {
            type Error = RangeError;

            fn try_from([$($c),*]: [T; $D]) -> Result<Self, RangeError> {
                Ok(Self::new($($c.try_into()?),*))
            }
        }

        /// The direction of a vector of any length but zero.
        impl<T: Into<f64>> TryFrom<[T; $D]> for $Dir {
            type Error = RangeError;

            fn try_from(v: [T; $D]) -> Result<Self, RangeError> {
                $Vec::from_bits(proportions(v)?).normalize().ok_or(RangeError::NotADirection)
            }
        }

        to_float_arrays!($Vec: [_; $D] = |v| [$(v.$c),*]);
        to_float_arrays!($Dir: [_; $D] = |d| [$(d.$c()),*]);
    )*};
}

/// Scaled so that the largest is 2^30.
fn proportions<const D: usize>(v: [impl Into<f64>; D]) -> Result<[i32; D], RangeError> {
    let v = v.map(Into::into);
    let largest = v.iter().try_fold(0.0, |most, &c| Ok(libm::fmax(most, finite(c)?.abs())))?;
    Ok(v.map(|c| I2F30::checked_from_num(c / largest).map_or(0, I2F30::to_bits)))
}

/// The rotation of a quaternion `[x, y, z, w]` of any length but zero.
impl<T: Into<f64>> TryFrom<[T; 4]> for Rot3 {
    type Error = RangeError;

    fn try_from(quaternion: [T; 4]) -> Result<Self, RangeError> {
        Self::along(proportions(quaternion)?).ok_or(RangeError::NotADirection)
    }
}

/// Gives a scalar `to_f32` and `to_f64`, by way of the `fixed` type with its layout.
macro_rules! to_floats {
    ($($scalar:ty as $layout:ty),*) => {$(
        impl $scalar {
            /// The nearest `f32`, for drawing.
            #[inline]
            #[must_use]
            pub fn to_f32(self) -> f32 {
                <$layout>::from_bits(self.to_bits()).to_num()
            }

            /// The nearest `f64`, for drawing.
            #[inline]
            #[must_use]
            pub fn to_f64(self) -> f64 {
                <$layout>::from_bits(self.to_bits()).to_num()
            }
        }
    )*};
}
to_floats!(Fx as I16F16, Frac as I2F30, Wide as I32F32);

/// Gives a type `to_f32` and `to_f64`, from its fixed-point components.
macro_rules! to_float_arrays {
    ($type:ty: [_; $D:literal] = |$v:ident| $components:expr) => {
        impl $type {
            /// The nearest `f32`s, for drawing.
            #[inline]
            #[must_use]
            pub fn to_f32(self) -> [f32; $D] {
                let $v = self;
                $components.map(|c| c.to_f32())
            }

            /// The components, exactly.
            #[inline]
            #[must_use]
            pub fn to_f64(self) -> [f64; $D] {
                let $v = self;
                $components.map(|c| c.to_f64())
            }
        }
    };
}

vectors! {
    Vec2, Dir2: [x, y; 2];
    Vec3, Dir3: [x, y, z; 3];
}
to_float_arrays!(Rot3: [_; 4] = |rotation| rotation.to_bits().map(Frac::from_bits));

impl Turn {
    /// The turn nearest to this many degrees.
    ///
    /// # Errors
    /// If it is not finite, or is 2^31 turns or more.
    pub fn from_degrees_f64(degrees: f64) -> Result<Self, RangeError> {
        let turns = I32F32::checked_from_num(finite(degrees)? / 360.0);
        turns.map(|turns| Self::from_bits(turns.to_bits())).ok_or(RangeError::TooLarge)
    }

    /// The turn nearest to this many radians.
    ///
    /// # Errors
    /// If it is not finite, or is 2^31 turns or more.
    pub fn from_radians_f64(radians: f64) -> Result<Self, RangeError> {
        Self::from_degrees_f64(radians.to_degrees())
    }

    /// In radians, for drawing.
    #[must_use]
    pub fn to_radians_f64(self) -> f64 {
        I32F32::from_bits(self.to_bits()).to_num::<f64>() * TAU
    }
}

impl Angle {
    /// The angle nearest to this many degrees.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn from_degrees_f64(degrees: f64) -> Result<Self, RangeError> {
        Ok(Self::ZERO + Turn::from_degrees_f64(libm::fmod(degrees, 360.0))?)
    }

    /// The angle nearest to this many radians.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn from_radians_f64(radians: f64) -> Result<Self, RangeError> {
        Self::from_degrees_f64(libm::fmod(radians, TAU).to_degrees())
    }

    /// In radians from -π to π, for drawing.
    #[must_use]
    pub fn to_radians_f64(self) -> f64 {
        Self::ZERO.turn_to(self).to_radians_f64()
    }
}
