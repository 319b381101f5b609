//! Rows for many spheres, from the same files as those for many circles.

#![allow(
    clippy::duplicate_mod,
    reason = "parry2d and parry3d have the same names, but share no trait"
)]

#[path = "many/crowds.rs"]
mod crowds;
#[path = "many/meetings.rs"]
mod meetings;
#[path = "many/scatter.rs"]
mod scatter;
#[path = "many/searches.rs"]
mod searches;
#[path = "many/trees.rs"]
pub mod trees;

use anyhow::Result;
use fixcollide::dim3::{Dir3 as Direction, Sphere as Ball, Vec3 as Point};
use parry3d as parry;

use crate::cases::Ask;
use crate::cases::Layout::{Clumped, Diagonal, Line, MixedSizes, Spot, Uniform};
use crate::solid_bodies::float;
use crate::table::Table;

const D: usize = 3;

pub fn pair_rows(table: &mut Table) -> Result<()> {
    let scenes = [
        ("3D all pairs, 16", Uniform, 16, 0),
        ("3D all pairs, 10k", Uniform, 10_000, 0),
        ("3D all pairs, 100k", Uniform, 100_000, 0),
        ("3D all pairs, 1M", Uniform, 1_000_000, 0),
        ("3D all pairs, 10k in dense clumps", Clumped, 10_000, 0),
        ("3D all pairs, 100k in dense clumps", Clumped, 100_000, 0),
        ("3D all pairs, 10k of sizes 1:1000", MixedSizes, 10_000, 0),
        ("3D all pairs, 100k of sizes 1:1000", MixedSizes, 100_000, 0),
        ("3D all pairs, 100 in one spot", Spot, 100, 0),
        ("3D all pairs, 1k in one spot", Spot, 1_000, 0),
        ("3D all pairs, 10k in one line", Line, 10_000, 0),
        ("3D all pairs, 100k in one line", Line, 100_000, 0),
        ("3D all pairs, 10k on a diagonal", Diagonal, 10_000, 0),
        ("3D all pairs, 100k on a diagonal", Diagonal, 100_000, 0),
    ];
    crowds::rows(table, &scenes, crowds::listed, |crowd| Ok(vec![crowd.by_grid()?]))
}

pub fn grid_rows(table: &mut Table) -> Result<()> {
    for (name, ask) in Ask::ALL {
        searches::grid_row(table, &format!("3D {name}"), (ask, Uniform, 10_000), |_| None)?;
    }
    meetings::row(table, "3D grid meetings, 10k", meetings::by_grid)
}
