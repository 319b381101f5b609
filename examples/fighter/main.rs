//! Two players fight under rollback, on ggrs.
//!
//! ```sh
//! cargo run --release --example fighter                 # two peers over loopback UDP
//! cargo run --release --example fighter -- --synctest   # a rollback of 8 frames on every frame
//! ```

mod moves;
mod network;
mod rollback;
mod rules;
mod script;

use std::io::{Write, stdout};

use anyhow::{Result, bail};
use clap::{Parser, value_parser};
use fixcollide::checksum;

use rollback::Timeline;
use rules::Fight;

/// Two peers fight a scripted match over loopback UDP.
#[derive(Parser)]
struct Options {
    /// Play on one machine instead, and roll back 8 frames on every frame
    #[arg(long)]
    synctest: bool,
    /// How long to play [default: 1800, or 10000 with --synctest]
    #[arg(long, value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Chooses the players' input
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options { synctest, frames, seed } = Options::parse();
    let out = &mut stdout().lock();
    if synctest {
        let timeline = rollback::sync_test(seed, frames.unwrap_or(10_000), Fight::advance)?;
        summarize(out, "sync test", &timeline)?;
    } else {
        let [a, b] = network::play(seed, frames.unwrap_or(1800))?;
        list_hits(out, &a.history)?;
        summarize(out, "peer 1", &a)?;
        summarize(out, "peer 2", &b)?;
        if let Some(frame) = a.history.iter().zip(&b.history).position(|(a, b)| a != b) {
            bail!("desync on frame {frame}");
        }
    }
    Ok(writeln!(out, "in sync")?)
}

fn list_hits(out: &mut impl Write, history: &[Fight]) -> Result<()> {
    for (frame, Fight { players: [a, b], .. }) in history.iter().enumerate() {
        for (number, player) in [(1, a), (2, b)] {
            let Some((attack, strike)) = player.landed else { continue };
            let (attack, (target, _)) =
                (attack.data().name, moves::TARGETS[strike.hurtbox as usize]);
            writeln!(
                out,
                "frame {frame:4}: player {number} lands a {attack} on the {target} at {:.2}, \
                 health {} to {}",
                strike.center, a.health, b.health
            )?;
        }
    }
    Ok(())
}

fn summarize(out: &mut impl Write, name: &str, timeline: &Timeline) -> Result<()> {
    let Timeline { history, rollbacks, frames_replayed, .. } = timeline;
    let hits = history.iter().flat_map(|fight| fight.players).filter_map(|p| p.landed).count();
    Ok(writeln!(
        out,
        "{name}: {} frames, {hits} hits, {rollbacks} rollbacks of {frames_replayed} frames, \
         checksum {:016x}",
        history.len(),
        checksum(history.as_slice())
    )?)
}
