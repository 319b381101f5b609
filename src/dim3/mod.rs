//! Solids. They go to the same queries and the same [`Grid`](crate::Grid) as 2D shapes.
//!
//! ```
//! use fixcollide::dim3::{Obb, Pose, Rot3, Sphere};
//! use fixcollide::{Angle, fx, shape, sweep, vec3};
//!
//! const CRATE: Obb = shape!(Obb::new(Pose::IDENTITY, vec3!(1, 1, 1)));
//! const SHOT: Sphere = shape!(Sphere::new(vec3!(0, 0, 0), fx!(0.25)));
//!
//! let tilt = Rot3::from_euler(Angle::from_degrees(fx!(30)), Angle::ZERO, Angle::ZERO);
//! let target = CRATE.at_scaled(Pose::new(vec3!(10, 0, 0), tilt), vec3!(2, 1, 1))?;
//! let hit = sweep(&SHOT, vec3!(50, 0, 0), &target).hit().unwrap();
//! assert_eq!(hit.point, vec3!(8, 0, 0));
//! # Ok::<(), fixcollide::ShapeError>(())
//! ```
//!
//! Only [`manifold`](crate::manifold) and [`sweep_turning`](crate::sweep_turning) are for 2D alone.

#![expect(clippy::inline_always, reason = "dispatch on a shape's kind must fold away")]

mod part;
mod query;
mod shape;

pub(crate) use query::Space;
pub use shape::{Aabb, Hull, Obb, Shape, Sphere};

pub use crate::math::{Dir3, Pose3 as Pose, Rot3, Vec3};
