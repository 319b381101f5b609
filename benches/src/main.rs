//! Times fixcollide beside its peers. docs/speed.md has the method and the results.

mod axes;
mod batches;
#[path = "../../examples/lockstep/battle.rs"]
mod battle;
mod bodies;
mod box2d;
mod cases;
mod chart;
mod concave;
mod cubes;
#[path = "../../examples/common/dice.rs"]
mod dice;
mod dim2;
mod dim3;
#[path = "../../examples/cubes/field.rs"]
#[expect(dead_code, reason = "only the example reports its memory")]
mod field;
mod fight;
mod float_battle;
mod game;
#[path = "../../examples/lockstep/map.rs"]
mod map;
mod math;
#[path = "../../examples/common/outline.rs"]
mod outline;
mod page;
mod pairs;
#[path = "../../examples/lockstep/peer.rs"]
#[expect(dead_code, reason = "only its commands are needed here")]
mod peer;
mod results;
mod rivals;
mod singles;
mod solid_bodies;
mod solid_singles;
mod solids;
mod sweeps;
mod table;
mod tick;
mod tiles;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use dim2::trees;
use table::{Rows, Table};

/// Each heading of the table, and what runs under it.
const GROUPS: &[(&str, &[Rows])] = &[
    ("Two shapes", &[pairs::rows, axes::of_boxes]),
    ("Points and placing", &[singles::rows]),
    ("Rays and sweeps", &[sweeps::rows]),
    ("Shapes, varied", &[pairs::varied_rows, sweeps::varied_rows]),
    ("One against many", &[batches::rows]),
    ("Tiles and fighters", &[game::mover, tiles::rows, fight::rows]),
    ("All pairs", &[dim2::pair_rows]),
    ("Grid", &[dim2::grid_rows]),
    ("World", &[game::rows, dim2::world_rows]),
    ("Two solids", &[solids::rows, axes::of_solid_boxes]),
    ("3D points, rays and placing", &[solid_singles::rows]),
    ("Solids, varied", &[solids::varied_rows]),
    ("3D all pairs", &[dim3::pair_rows]),
    ("3D grid", &[dim3::grid_rows]),
    ("Compounds and hulls", &[concave::rows]),
    ("Whole frames", &[tick::rows, cubes::rows]),
    ("Math", &[math::rows]),
];

/// Times fixcollide beside its peers, on the same questions in the same run.
#[derive(Clone, Parser)]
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
    /// Rewrite the results in docs/speed.md and draw docs/pictures/speed.svg, from a run of every
    /// row, or from the saved output of --json
    #[arg(long, value_name = "SAVED", conflicts_with = "filter")]
    #[expect(clippy::option_option, reason = "this is how clap spells an optional value")]
    write_docs: Option<Option<PathBuf>>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let rows = match &options.write_docs {
        Some(Some(saved)) => results::load(saved)?,
        _ => Table::new(&options).run(GROUPS)?,
    };
    if options.write_docs.is_some() {
        page::write(&rows)?;
    }
    Ok(())
}
