//! Times fixcollide beside its peers. docs/speed.md has the method and the results.

#[path = "../../examples/lockstep/battle.rs"]
mod battle;
mod bodies;
mod box2d;
mod casts;
mod crowds;
mod cubes;
#[path = "../../examples/common/dice.rs"]
mod dice;
#[path = "../../examples/cubes/field.rs"]
mod field;
mod float_battle;
mod game;
#[path = "../../examples/lockstep/map.rs"]
mod map;
#[path = "../../examples/common/outline.rs"]
mod outline;
mod pairs;
#[path = "../../examples/lockstep/peer.rs"]
#[expect(dead_code, reason = "only its commands are needed here")]
mod peer;
mod searches;
mod solid_bodies;
mod solids;
mod sweeps;
mod table;
mod tick;
mod trees;

use anyhow::{Result, ensure};
use clap::Parser;

use table::Table;

/// Times fixcollide beside its peers, on the same questions in the same run.
#[derive(Parser)]
struct Options {
    /// Run only the rows whose names contain this
    #[arg(default_value = "")]
    filter: String,
    /// Chooses the shapes and scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
    /// Also list every slower peer
    #[arg(long, conflicts_with = "json")]
    all: bool,
}

fn main() -> Result<()> {
    let mut table = Table::new(Options::parse());
    pairs::rows(&mut table)?;
    sweeps::rows(&mut table)?;
    crowds::rows(&mut table)?;
    searches::rows(&mut table)?;
    casts::rows(&mut table)?;
    tick::rows(&mut table)?;
    game::rows(&mut table)?;
    solids::rows(&mut table)?;
    cubes::rows(&mut table)?;
    ensure!(table.has_rows(), "no row's name contains that filter");
    Ok(())
}
