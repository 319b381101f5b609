//! Exact collision detection in fixed point, with the same bits on every processor.
//!
//! It is `no_std`, never allocates, and no input can make a query panic.
//!
//! ```
//! use fixcollide::{Angle, Circle, Polygon, Pose, contact, fx, overlaps, shape, vec2};
//!
//! // Checked at compile time, and stored in flash.
//! const SHIP: Polygon<3> = shape!(Polygon::new([vec2!(2, 0), vec2!(-1, 1), vec2!(-1, -1)]));
//!
//! let mut pose = Pose::new(vec2!(10, 4), Angle::from_degrees(fx!(30)));
//! let rock = Circle::new(vec2!(13, 6), fx!(2.5))?;
//! if let Some(hit) = contact(&SHIP.at(pose), &rock) {
//!     pose.position += hit.push;
//! }
//! assert!(!overlaps(&SHIP.at(pose), &rock));
//! # Ok::<(), fixcollide::ShapeError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | calculate | [`Fx`], [`Vec2`], [`Dir2`], [`Angle`], [`Turn`], [`Rot2`], [`Pose`] |
//! | describe a body | [`Circle`], [`Segment`], [`Capsule`], [`Aabb`], [`Obb`], [`Polygon`], or [`Shape`] for any of them |
//! | do so in 3D | [`dim3`], whose solids go to the same queries and the same grid |
//! | test two bodies | [`overlaps`], [`contact`], [`manifold`], [`distance`], [`closest_points`], [`contains`] |
//! | move without tunnelling | [`ray`], [`sweep`], [`sweep_both`], [`sweep_turning`] |
//! | see why | [`axes`], [`project`], [`trace_turning`] |
//! | find bodies among many | [`Grid`], or [`overlapping`] for a plain slice |
//! | keep a game's colliders, with events and rollback | [`World`], [`Tracker`] |
//! | walk and slide | [`Mover`], [`TileMap`] |
//! | use a concave shape | [`decompose`], [`Compound`] |
//! | make a fighting game | [`FrameData`], [`separate_pushboxes`] |
//! | detect a desync | [`checksum`], [`RESULTS_VERSION`] |
//!
//! # Features
//!
//! | Feature | Effect |
//! |---|---|
//! | `std` (default) | Chooses vector instructions at run time, which changes no answer, and gives `Vec` and its like a [`Checksum`]. |
//! | `serde` | Stores values as raw bits, checks them on loading, and adds `checksum_serialized`. |
//! | `defmt` | Logs values from a microcontroller. |
//! | `mint` | Converts vectors and quaternions to and from those of glam and other libraries. |
//! | `self-test` | Adds the module `self_test`, which checks that a device gives the right bits. |

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![expect(
    clippy::needless_bitwise_bool,
    reason = "a geometric test is too unpredictable to branch on"
)]

#[cfg(test)]
extern crate self as fixcollide;
#[cfg(test)]
extern crate std;

#[cfg(test)]
#[path = "../tests/support/arbitrary.rs"]
#[allow(dead_code, reason = "the unit tests need only some of it")]
mod arbitrary;

#[cfg(test)]
#[path = "../tests/support/arbitrary3.rs"]
#[allow(dead_code, reason = "the unit tests need only some of it")]
mod arbitrary3;

mod checksum;
pub mod dim3;
mod game;
mod grid;
mod interop;
mod math;
mod query;
#[cfg(feature = "self-test")]
pub mod self_test;
mod shape;
mod space;

pub use checksum::{Checksum, Checksummer, checksum};
pub use game::{
    Collider, Either, Event, Facing, Fighter, Form, FrameData, MAX_TOUCHES, Moved, Mover, Obstacle,
    Scenery, Scratch, Separation, Strike, Table, Tile, TileHit, TileMap, TileMapError, Touch,
    Tracker, Up, World, WorldError, WorldView, separate_pushboxes,
};
pub use grid::{Entry, Full, Grid, Impact, Job, Meeting, Neighbor, Search, Slot, overlapping};
#[cfg(feature = "serde")]
pub use interop::serde::{NotSerializable, checksum_serialized};
pub use math::{Angle, Dir2, Frac, Fx, Pose, RangeError, Rot2, Turn, Vec2, Wide};
pub use query::{
    Axis, ClosestPoints, Compound, Contact, Geometry, Hit, Manifold, ManifoldPoint, Motion, Part,
    Projection, Sweep, axes, closest_points, contact, contains, distance, manifold, overlaps,
    project, ray, sweep, sweep_both, sweep_turning, trace_turning,
};
pub use shape::{
    Aabb, Bounds, Capsule, Circle, Convex, MAX_CORNERS, MAX_REACH, Obb, Polygon, Segment, Shape,
    ShapeError,
};
pub use shape::{MAX_OUTLINE, decompose};
pub use space::Vector;

/// Changes whenever the bits of any answer do.
///
/// Compare it before a match and store it with a replay: different versions will drift apart.
pub const RESULTS_VERSION: u32 = 1;

/// A microcontroller is short of flash and stack, and a branch costs it less than a product. It
/// takes other ways to the same answers.
const IS_BARE_METAL: bool = cfg!(target_os = "none");

/// Each instruction set that this processor has.
#[cfg(all(test, feature = "std"))]
fn simd_levels() -> std::vec::Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let mut levels = std::vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

/// Has `cargo test` run the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/concave.md")]
#[doc = include_str!("../docs/fighting.md")]
#[doc = include_str!("../docs/grid.md")]
#[doc = include_str!("../docs/lockstep.md")]
#[doc = include_str!("../docs/mover.md")]
#[doc = include_str!("../docs/solids.md")]
#[doc = include_str!("../docs/sweeps.md")]
#[doc = include_str!("../docs/tiles.md")]
#[doc = include_str!("../docs/units.md")]
#[doc = include_str!("../docs/world.md")]
#[cfg_attr(feature = "mint", doc = include_str!("../docs/floats.md"))]
#[cfg_attr(feature = "self-test", doc = include_str!("../docs/determinism.md"))]
#[cfg_attr(feature = "serde", doc = include_str!("../examples/hulls/README.md"))]
struct Manual;
