//! Shots fly through a field of rotated, scaled cubes, and destroy what they hit.

#[path = "../common/dice.rs"]
#[expect(dead_code, reason = "other examples need the rest")]
mod dice;
mod field;

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Parser, value_parser};
use fixcollide::checksum;
use indicatif::ProgressIterator;

use field::Field;

/// Sweeps projectiles through a field of cubes, and times each frame.
#[derive(Parser)]
struct Options {
    /// How many cubes there are. The field grows with them
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    cubes: u32,
    /// How many projectiles are in flight
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u32).range(..=1_000_000))]
    projectiles: u32,
    /// How long it runs
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Also move and spin every cube, and find all their contacts
    #[arg(long)]
    moving: bool,
    /// Chooses the cubes and the projectiles' courses
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options { cubes, projectiles, frames, moving, seed } = Options::parse();
    let mut field = Field::new(cubes, projectiles, moving, seed)?;
    let kind = if moving { "moving" } else { "still" };
    println!("{cubes} {kind} cubes and {projectiles} projectiles, seed {seed}");

    let mut times = Vec::new();
    for _ in (0..frames).progress() {
        let start = Instant::now();
        field.frame()?;
        times.push(start.elapsed());
    }
    times.sort();

    let ms = |time: Duration| time.as_secs_f64() * 1e3;
    let (median, worst) = (ms(times[times.len() / 2]), ms(times[times.len() - 1]));
    let bytes = field.bytes() / field.cubes.len();
    println!("median frame {median:.3} ms, worst {worst:.3} ms, {bytes} bytes a cube");
    let Field { hits, contacts, .. } = field;
    let contacts = if moving { format!(" and {contacts} contacts") } else { String::new() };
    println!("{hits} hits{contacts} in {frames} frames, checksum {:016x}", checksum(&field));
    Ok(())
}
