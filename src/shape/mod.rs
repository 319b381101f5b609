//! Shapes, their validation and their placing.
//!
//! Every shape is an origin, a convex core of corners around it, and a radius. The constructors
//! keep all of that within [`MAX_REACH`] of the origin, which every bit budget in the queries
//! rests on.

#![expect(clippy::inline_always, reason = "dispatch on a shape's kind or placement must fold away")]

mod aabb;
mod bounds;
mod circle;
mod decompose;
mod error;
mod mixed;
mod obb;
mod outline;
mod place;
pub(crate) mod placing;
mod polygon;
pub(crate) mod reach;
mod segment;
mod spinner;
mod view;

pub use aabb::Aabb;
pub use bounds::Bounds;
pub use circle::Circle;
pub use decompose::{MAX_OUTLINE, decompose};
pub use error::ShapeError;
pub use mixed::Shape;
pub(crate) use mixed::from_kinds;
pub use obb::Obb;
pub use polygon::{MAX_CORNERS, Polygon};
pub use reach::MAX_REACH;
pub use segment::{Capsule, Segment};
pub(crate) use spinner::Spinner;
pub use view::Convex;
pub(crate) use view::{Core, Spare, View};

/// The `?` operator, which a `const fn` cannot use.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(crate) use attempt;
