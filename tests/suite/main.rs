//! Tests through the public API. They are one program, so that they link once.

#[path = "../support/arbitrary.rs"]
mod arbitrary;
#[path = "../support/contract.rs"]
mod contract;
#[path = "../support/motion.rs"]
mod motion;
#[path = "../support/oracle.rs"]
mod oracle;
#[path = "../support/outlines.rs"]
mod outlines;
#[path = "../support/scene.rs"]
mod scene;

mod checksums;
mod examples;
mod grid;
#[cfg(feature = "mint")]
mod interop;
mod math;
mod queries;
mod shapes;
#[cfg(feature = "serde")]
mod storage;
mod sweeps;
mod symmetry;
