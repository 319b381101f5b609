//! Conversions to and from other math libraries, for drawing and authoring.

use mint::{Point2, Vector2};

use crate::{Dir2, RangeError, Vec2};

macro_rules! conversions {
    ($($float:ty: $to_float:ident),*) => {$(
        conversions!(both ways Vector2<$float>, $to_float);
        conversions!(both ways Point2<$float>, $to_float);

        impl From<Dir2> for Vector2<$float> {
            fn from(direction: Dir2) -> Self {
                direction.$to_float().into()
            }
        }

        impl TryFrom<Vector2<$float>> for Dir2 {
            type Error = RangeError;

            fn try_from(v: Vector2<$float>) -> Result<Self, RangeError> {
                [v.x, v.y].map(f64::from).try_into()
            }
        }
    )*};
    (both ways $theirs:ty, $to_float:ident) => {
        impl From<Vec2> for $theirs {
            fn from(v: Vec2) -> Self {
                v.$to_float().into()
            }
        }

        impl TryFrom<$theirs> for Vec2 {
            type Error = RangeError;

            fn try_from(v: $theirs) -> Result<Self, RangeError> {
                [v.x, v.y].try_into()
            }
        }
    };
}
conversions!(f32: to_f32, f64: to_f64);
