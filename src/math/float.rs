//! Floats in, for authoring, and floats out, for drawing. No query reads one.
//!
//! Only operations that IEEE 754 defines to the bit are used, so one float gives one fixed-point
//! value everywhere. Whether two machines computed the same float is the caller's concern.

use core::f64::consts::TAU;

use fixed::types::{I2F30, I16F16, I32F32};

use super::{Angle, Dir2, Frac, Fx, RangeError, Turn, Vec2, Wide};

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

/// From a pair of any numbers that convert to [`Fx`] with a check.
impl<T: TryInto<Fx, Error = RangeError>> TryFrom<[T; 2]> for Vec2 {
    type Error = RangeError;

    fn try_from([x, y]: [T; 2]) -> Result<Self, RangeError> {
        Ok(Self::new(x.try_into()?, y.try_into()?))
    }
}

/// The direction of a vector of any length but zero.
impl TryFrom<[f64; 2]> for Dir2 {
    type Error = RangeError;

    fn try_from([x, y]: [f64; 2]) -> Result<Self, RangeError> {
        let longer = libm::fmax(finite(x)?.abs(), finite(y)?.abs());
        let bits = |v: f64| I2F30::checked_from_num(v / longer).map_or(0, I2F30::to_bits);
        Vec2::from_bits([bits(x), bits(y)]).normalize().ok_or(RangeError::NotADirection)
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

/// Gives a vector `to_f32` and `to_f64`.
macro_rules! to_float_arrays {
    ($($vector:ty: |$v:ident| $components:expr),*) => {$(
        impl $vector {
            /// The nearest `f32`s, for drawing.
            #[inline]
            #[must_use]
            pub fn to_f32(self) -> [f32; 2] {
                let $v = self;
                $components.map(|c| c.to_f32())
            }

            /// The components, exactly.
            #[inline]
            #[must_use]
            pub fn to_f64(self) -> [f64; 2] {
                let $v = self;
                $components.map(|c| c.to_f64())
            }
        }
    )*};
}
to_float_arrays!(Vec2: |v| [v.x, v.y], Dir2: |d| [d.x(), d.y()]);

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
