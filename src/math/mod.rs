//! Scalars, vectors, angles and rotations.

mod angle;
mod direction;
mod float;
mod frac;
mod fx;
mod pose;
mod root;
mod rot2;
mod rot3;
pub(crate) mod round;
mod steps;
mod trig;
mod vector;
mod wide;
mod wide3;

pub use angle::{Angle, Turn};
pub use direction::{Dir2, Dir3};
pub use frac::Frac;
pub use fx::{Fx, RangeError};
pub use pose::Pose;
pub use pose::spatial::Pose as Pose3;
pub(crate) use root::{Root, fine_root, root_above, wide_root};
pub use rot2::Rot2;
pub use rot3::Rot3;
pub(crate) use steps::{Steps, Steps3};
pub use vector::{Vec2, Vec3};
pub use wide::Wide;
pub(crate) use wide3::Wide3;

/// Implements a binary operator, and its assigning form where the result has the left type.
macro_rules! operator {
    ($left:ident + $right:ty, $($rest:tt)*) => {
        operator!(Add add AddAssign add_assign, $left, $right, $($rest)*);
    };
    ($left:ident - $right:ty, $($rest:tt)*) => {
        operator!(Sub sub SubAssign sub_assign, $left, $right, $($rest)*);
    };
    ($left:ident * $right:ty, $($rest:tt)*) => {
        operator!(Mul mul MulAssign mul_assign, $left, $right, $($rest)*);
    };
    ($left:ident / $right:ty, $($rest:tt)*) => {
        operator!(Div div DivAssign div_assign, $left, $right, $($rest)*);
    };
    ($left:ident % $right:ty, $($rest:tt)*) => {
        operator!(Rem rem RemAssign rem_assign, $left, $right, $($rest)*);
    };
    (-$type:ident, |$a:ident| $body:expr) => {
        impl core::ops::Neg for $type {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                let $a = self;
                $body
            }
        }
    };
    ($op:ident $method:ident $_assign:ident $_assign_method:ident,
     $left:ty, $right:ty, |$a:ident, $b:ident| -> $output:ty $body:block) => {
        impl core::ops::$op<$right> for $left {
            type Output = $output;
            #[inline]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                $body
            }
        }
    };
    ($op:ident $method:ident $assign:ident $assign_method:ident,
     $left:ty, $right:ty, |$a:ident, $b:ident| $body:expr) => {
        operator!($op $method $assign $assign_method, $left, $right, |$a, $b| -> $left { $body });
        impl core::ops::$assign<$right> for $left {
            #[inline]
            fn $assign_method(&mut self, other: $right) {
                *self = core::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(crate) use operator;

/// Numbers read best as decimals, in a failed assertion too.
macro_rules! debug_as_display {
    ($($type:ty),*) => {$(
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    )*};
}
use debug_as_display;
