//! Why a shape is refused, at run time or at compile time.

use core::fmt;

/// Why a shape was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShapeError {
    /// A radius is below zero.
    NegativeRadius,
    /// A half extent is below zero, or `max` is below `min`.
    NegativeExtent,
    /// Part of the shape is further than [`MAX_REACH`](crate::MAX_REACH) from its origin.
    TooLarge,
    /// The `min` or `max` of an [`Aabb`](crate::Aabb) is outside the range of [`Fx`](crate::Fx).
    OutsideWorld,
    /// A hull was asked of no points.
    NoPoints,
    /// A polygon's corners all lie on one line.
    NoArea,
    /// A 3D hull's points all lie in one plane.
    NoVolume,
    /// A polygon's outline is concave, crosses itself or doubles back.
    NotConvex,
    /// A polygon or a hull has more corners than its type holds.
    TooManyCorners,
    /// A shape with a radius was scaled more along one axis than the other.
    UnevenScale,
    /// An outline to [`decompose`](crate::decompose) crosses or touches itself, or doubles back.
    SelfCrossing,
    /// An outline to [`decompose`](crate::decompose) has over [`MAX_OUTLINE`](crate::MAX_OUTLINE)
    /// corners.
    OutlineTooLong,
    /// The buffer that [`decompose`](crate::decompose) was given is too short.
    TooManyParts,
    /// A [`Compound`](crate::Compound) was asked of no parts.
    NoParts,
}

impl ShapeError {
    /// The cause and the remedy, as `Display` prints them.
    #[must_use]
    pub const fn message(self) -> &'static str {
        match self {
            Self::NegativeRadius => "the radius is negative: use zero or more",
            Self::NegativeExtent => {
                "the box has a negative extent: use half extents of zero or more, and min <= max"
            }
            Self::TooLarge => {
                "the shape reaches over 8192 units from its origin: build it around zero and \
                 then place it, or split it"
            }
            Self::OutsideWorld => {
                "the Aabb's min or max is beyond ±32768: move it inward, or use an Obb"
            }
            Self::NoPoints => "a hull needs at least one point",
            Self::NoArea => {
                "the polygon has no area: give three corners that are not in line, or use a segment"
            }
            Self::NoVolume => {
                "the hull is flat: give four points that are not in one plane, or use a box with \
                 no thickness"
            }
            Self::NotConvex => {
                "the outline is concave or crosses itself: take its convex hull, or split it \
                 into convex parts with `decompose`"
            }
            Self::TooManyCorners => {
                "the shape has too many corners: simplify it, or, if it has at most 64, raise the \
                 N of Polygon<N> or Hull<N>"
            }
            Self::UnevenScale => {
                "a shape with a radius needs the same scale on every axis: scale a polygon and \
                 round it afterwards"
            }
            Self::SelfCrossing => {
                "the outline crosses or touches itself, or doubles back: give each loop as an \
                 outline of its own"
            }
            Self::OutlineTooLong => "the outline has over 512 corners: simplify it, or split it",
            Self::TooManyParts => {
                "the buffer for the parts is full: an outline of n corners needs at most n - 2"
            }
            Self::NoParts => "a compound needs at least one part",
        }
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for ShapeError {}

/// Runs a shape's constructor at compile time, and fails the build with its message if it refuses.
///
/// ```
/// use fixcollide::{Polygon, shape, vec2};
///
/// const SHIP: Polygon<3> = shape!(Polygon::new([vec2!(2, 0), vec2!(-1, 1), vec2!(-1, -1)]));
/// ```
///
/// ```compile_fail,E0080
/// use fixcollide::{Polygon, shape, vec2};
///
/// const FLAT: Polygon<3> = shape!(Polygon::new([vec2!(0, 0), vec2!(1, 1), vec2!(2, 2)]));
/// ```
#[macro_export]
macro_rules! shape {
    ($constructor:expr) => {
        const {
            match $constructor {
                ::core::result::Result::Ok(shape) => shape,
                ::core::result::Result::Err(error) => {
                    ::core::panic!("{}", $crate::ShapeError::message(error))
                }
            }
        }
    };
}
