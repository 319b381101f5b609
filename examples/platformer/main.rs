//! A level with slopes, a step, and one-way and moving platforms, on a `Mover` and a `TileMap`.

mod game;
mod level;
mod screen;

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Parser;
use fixcollide::{Checksum, Checksummer, checksum};

use game::{Game, Input};

/// Reach the flag. Left and right run, up jumps, and down stops and then drops through a platform.
#[derive(Parser)]
struct Options {
    /// Run scripted input with no terminal, and print a checksum of every tick
    #[arg(long)]
    replay: bool,
}

const WAIT: Input = Input { run: 0, jumps: false, drops: false };
const LEFT: Input = Input { run: -1, ..WAIT };
const RIGHT: Input = Input { run: 1, ..WAIT };

/// What it does, for how many ticks, and with what held.
const SCRIPT: [(&str, u32, Input); 10] = [
    ("runs over the step and the hills", 120, RIGHT),
    ("waits for the ferry", 2, WAIT),
    ("boards it", 12, RIGHT),
    ("rides it", 52, WAIT),
    ("runs under the lift", 112, RIGHT),
    ("waits for it", 160, WAIT),
    ("jumps up through it", 1, Input { jumps: true, ..WAIT }),
    ("rides it", 126, WAIT),
    ("runs to the trapdoor", 66, LEFT),
    ("drops through", 30, Input { drops: true, ..WAIT }),
];

fn main() -> Result<()> {
    let (game, sum) = if Options::parse().replay {
        replay()?
    } else {
        screen::play().map(|game| (game, checksum(&game)))?
    };
    let Game { tick, deaths, has_won, .. } = game;
    let outcome = if has_won { "reached the flag" } else { "gave up" };
    Ok(writeln!(stdout(), "{outcome} on tick {tick}, deaths: {deaths}, checksum {sum:016x}")?)
}

fn replay() -> Result<(Game, u64)> {
    let (mut game, mut sum) = (Game::NEW, Checksummer::new());
    for (deed, ticks, input) in SCRIPT {
        for _ in 0..ticks {
            game.advance(input);
            game.add_to(&mut sum);
        }
        writeln!(stdout(), "tick {:3}: {deed}, to {:.2}", game.tick, game.feet)?;
    }
    Ok((game, sum.finish()))
}
