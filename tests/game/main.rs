//! Tests of what games build on the queries. They are one program, so that they link once.

#[path = "../support/arbitrary.rs"]
#[allow(dead_code, reason = "these tests need only some of it")]
mod arbitrary;
#[path = "../support/concave.rs"]
mod concave;
#[path = "../support/levels.rs"]
mod levels;
#[path = "../support/oracle.rs"]
#[allow(dead_code, reason = "these tests need only some of it")]
mod oracle;
#[path = "../support/world.rs"]
mod referee;
#[path = "../support/walk.rs"]
mod walk;

mod compound;
mod crowd;
mod fight;
mod mover;
mod tiles;
mod world;

use arbitrary::kinds;
