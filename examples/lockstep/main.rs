//! Two peers play one battle in lockstep, and check after every tick that they agree.
//!
//! They share nothing but commands and checksums.

mod battle;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/dice.rs"]
mod dice;
mod map;
mod peer;
mod picture;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, value_parser};
use indicatif::ProgressBar;

use map::Team;
use peer::Peer;

/// Two peers simulate one RTS battle, and compare checksums after every tick.
///
/// Exits 1 if they ever differ.
#[derive(Parser)]
struct Options {
    /// How many units fight. The map grows with them
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    units: u32,
    /// How long the battle lasts
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    ticks: u32,
    /// Chooses the map and the commands
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many threads share each tick. It changes no checksum
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Draw the last tick
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Flip one bit in one peer at this tick, counting from 1
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u32).range(1..))]
    desync_at: Option<u32>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    if let Some(tick) = options.desync_at.filter(|&tick| tick > options.ticks) {
        let message = format!("--desync-at {tick} is after the last tick: raise --ticks");
        Options::command().error(ErrorKind::ArgumentConflict, message).exit();
    }
    match run(&options) {
        Ok(in_sync) => ExitCode::from(u8::from(!in_sync)),
        Err(error) => {
            eprintln!("lockstep: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(options: &Options) -> Result<bool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.into());
    pool.use_current_thread().build_global()?;
    let mut red = Peer::new(Team::Red, options.units, options.seed)?;
    let mut blue = Peer::new(Team::Blue, options.units, options.seed)?;
    let buildings = red.battle.map.buildings.len();
    println!("{} units among {buildings} buildings, seed {}", options.units, options.seed);

    let progress = ProgressBar::new(options.ticks.into());
    let (mut busy, mut contacts) = (Duration::ZERO, 0);
    let (mut tick, mut sums) = (0, [0; 2]);
    while tick < options.ticks && sums[0] == sums[1] {
        tick += 1;
        let commands = [red.commands(), blue.commands()].concat();

        let start = Instant::now();
        contacts += red.battle.tick(&commands)?;
        blue.battle.tick(&commands)?;
        busy += start.elapsed();

        if options.desync_at == Some(tick) {
            blue.flip_a_bit()?;
        }
        sums = [red.checksum(), blue.checksum()];
        progress.inc(1);
        // A bar is drawn only on a terminal, and a log should show signs of life too.
        if progress.is_hidden() && tick % options.ticks.div_ceil(10) == 0 {
            eprintln!("tick {tick} of {}", options.ticks);
        }
    }
    progress.finish_and_clear();

    if let Some(file) = &options.svg {
        picture::save(file, &red.battle)?;
    }
    let milliseconds = (busy / tick / 2).as_secs_f64() * 1e3;
    println!(
        "{milliseconds:.3} ms per tick for each peer, {} contacts per tick",
        contacts / u64::from(tick)
    );
    match sums {
        [red, blue] if red == blue => println!("in sync after {tick} ticks, checksum {red:016x}"),
        [red, blue] => println!("desync at tick {tick}: red has {red:016x}, blue has {blue:016x}"),
    }
    Ok(sums[0] == sums[1])
}
