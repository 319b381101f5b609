//! Conversions to and from other math libraries, for drawing and authoring.

use mint::{Point2, Point3, Quaternion, Vector2, Vector3};

use crate::dim3::{Dir3, Rot3, Vec3};
use crate::{Dir2, RangeError, Vec2};

/// Each pair of types converts by way of an array of floats.
macro_rules! conversions {
    ($($ours:ty: $theirs:ident, $D:literal;)*) => {$(
        conversions!($ours, $theirs<f32>, [f32; $D], to_f32);
        conversions!($ours, $theirs<f64>, [f64; $D], to_f64);
    )*};
    ($ours:ty, $theirs:ty, $array:ty, $to_float:ident) => {
        impl From<$ours> for $theirs {
            fn from(ours: $ours) -> Self {
                ours.$to_float().into()
            }
        }

        impl TryFrom<$theirs> for $ours {
            type Error = RangeError;

            fn try_from(theirs: $theirs) -> Result<Self, RangeError> {
                <$array>::from(theirs).try_into()
            }
        }
    };
}

conversions! {
    Vec2: Vector2, 2;
    Vec2: Point2, 2;
    Dir2: Vector2, 2;
    Vec3: Vector3, 3;
    Vec3: Point3, 3;
    Dir3: Vector3, 3;
    Rot3: Quaternion, 4;
}
