//! A level with slopes, a step, and one-way and moving platforms, on a `Mover` and a `TileMap`.

mod game;
mod level;
mod screen;

use std::process::ExitCode;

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

fn main() -> ExitCode {
    let played = if Options::parse().replay {
        Ok(replay())
    } else {
        screen::play().map(|game| (game, checksum(&game)))
    };
    match played {
        Ok((Game { tick, deaths, has_won, .. }, sum)) => {
            let outcome = if has_won { "reached the flag" } else { "gave up" };
            println!("{outcome} after {tick} ticks and {deaths} deaths, checksum {sum:016x}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("platformer: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn replay() -> (Game, u64) {
    let (mut game, mut sum) = (Game::NEW, Checksummer::new());
    for (deed, ticks, input) in SCRIPT {
        for _ in 0..ticks {
            game.advance(input);
            game.add_to(&mut sum);
        }
        println!("tick {:3}: {deed}, to {:.2}", game.tick, game.feet);
    }
    (game, sum.finish())
}
