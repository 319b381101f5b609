//! Questions about two shapes.
//!
//! Each is a question about the Minkowski difference of their cores, whose faces are the faces of
//! the two cores. One face matters: the one of least overlap, which is the way out if the cores
//! overlap and holds or ends at the nearest point if they do not. So a query has two halves:
//!
//! 1. `search` finds that [`face::Face`] by the separating axis theorem. `walk` does it for any
//!    pair, and `boxes` and `lanes` do it faster for some.
//! 2. It works out where on that face the cores meet, with `features` for the rare cases, and the
//!    [`search::Query`] rounds that into its answer.
//!
//! Circles and upright boxes need no search, and go straight to the rounding.

#![expect(
    clippy::inline_always,
    reason = "dispatch on a shape's kind must fold away, and lanes must share their caller's features"
)]

mod axes;
mod boxes;
#[cfg(feature = "std")]
pub(crate) mod circles;
pub(crate) mod compound;
mod contact;
mod distance;
mod face;
mod features;
#[cfg(feature = "std")]
mod lanes;
mod manifold;
pub(crate) mod motion;
mod overlap;
mod plane;
#[cfg(feature = "std")]
mod ring;
pub(crate) mod rounding;
mod search;
#[cfg(test)]
mod tests;
mod upright;
mod walk;

pub use axes::{Axis, Projection, axes, project};
pub use compound::{Compound, Geometry, Part};
pub use contact::{Contact, contact};
pub use distance::{ClosestPoints, closest_points, distance};
pub use manifold::{Manifold, ManifoldPoint, manifold};
pub use motion::{Hit, Motion, Sweep, ray, sweep, sweep_both, sweep_turning, trace_turning};
pub use overlap::{contains, overlaps};
pub(crate) use plane::Plane;
