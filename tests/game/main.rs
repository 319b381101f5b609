//! Tests of what games build on the queries.

#[path = "../support/kinds.rs"]
mod kinds;
#[path = "../support/levels.rs"]
mod levels;
#[path = "../support/oracle.rs"]
#[allow(dead_code, reason = "these tests need only some of it")]
mod oracle;
#[path = "../support/walk.rs"]
mod walk;

mod mover;
mod tiles;
