//! Solids, their validation and their placing.
//!
//! A solid is a convex core of corners on whole steps, or a sphere. As in 2D, all of it is within
//! [`MAX_REACH`](crate::MAX_REACH) of its origin, so an edge is at most 2^30 steps long.

mod aabb;
mod cloud;
mod core;
mod hull;
mod mixed;
mod obb;
mod place;
mod span;
mod sphere;

pub use aabb::Aabb;
pub(crate) use cloud::Cloud;
pub use hull::Hull;
pub use mixed::Shape;
pub use obb::Obb;
pub(crate) use span::Span;
pub use sphere::Sphere;

pub(crate) use self::core::{Core, Corners};
