//! Tests through the public API. They are one program, so that they link once.

#[path = "../support/arbitrary.rs"]
mod arbitrary;
#[path = "../support/arbitrary3.rs"]
mod arbitrary3;
#[path = "../support/clouds.rs"]
mod clouds;
#[path = "../support/contract.rs"]
mod contract;
#[path = "../support/contract3.rs"]
mod contract3;
#[path = "../support/motion.rs"]
mod motion;
#[path = "../support/motion3.rs"]
mod motion3;
#[path = "../support/oracle.rs"]
mod oracle;
#[path = "../support/oracle3.rs"]
mod oracle3;
#[path = "../support/outlines.rs"]
mod outlines;
#[path = "../support/scene.rs"]
mod scene;

mod batches;
mod checksums;
mod examples;
mod grid;
mod interop;
mod manual;
mod math;
mod math3;
mod queries;
mod queries3;
mod shapes;
mod shapes3;
#[cfg(feature = "serde")]
mod storage;
mod sweeps;
mod sweeps3;
mod symmetry;
mod symmetry3;
