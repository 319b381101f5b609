//! Racing contenders on one question, and printing who won.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::json;

use crate::Options;

pub type Dice = Xoshiro256PlusPlus;

const LEAST_ROUNDS: usize = 9;
const LEAST_TIME: Duration = Duration::from_millis(300);

/// One way to answer a row's question. Each call is one round, and returns how many hits it found.
pub struct Contender<'a> {
    name: &'static str,
    run: Box<dyn FnMut() -> usize + 'a>,
    times: Vec<Duration>,
    hits: usize,
}

pub fn contender<'a>(name: &'static str, run: impl FnMut() -> usize + 'a) -> Contender<'a> {
    Contender { name, run: Box::new(run), times: Vec::new(), hits: 0 }
}

pub fn ours<'a>(run: impl FnMut() -> usize + 'a) -> Contender<'a> {
    contender("fixcollide", run)
}

pub struct Table {
    options: Options,
    rows: usize,
}

impl Table {
    pub fn new(options: Options) -> Self {
        Self { options, rows: 0 }
    }

    pub fn has_rows(&self) -> bool {
        self.rows > 0
    }

    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    /// The same numbers for every caller, so that a row's scene does not depend on the filter.
    pub fn dice(&self) -> Dice {
        Dice::seed_from_u64(self.seed())
    }

    pub fn wants(&self, row: &str) -> bool {
        row.contains(&self.options.filter)
    }

    /// Races `contenders`, ours first, each of which answers `questions` questions a round.
    ///
    /// They take turns, so that a slow spell of the machine falls on all alike.
    pub fn race(
        &mut self,
        row: &str,
        questions: u32,
        mut contenders: Vec<Contender<'_>>,
    ) -> Result<()> {
        if !self.wants(row) {
            return Ok(());
        }
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
            for Contender { run, times, hits, .. } in &mut contenders {
                let start = Instant::now();
                *hits += run();
                times.push(start.elapsed());
            }
            rounds += 1;
        }

        let mut results = Vec::new();
        let expected = contenders[0].hits;
        for Contender { name, mut times, hits, .. } in contenders {
            let agrees = expected > 0 && hits.abs_diff(expected) <= expected / 50;
            ensure!(agrees, "{row}: fixcollide found {expected} hits, but {name} found {hits}");
            times.sort();
            results.push((name, times[rounds / 2].as_secs_f64() * 1e9 / f64::from(questions)));
        }
        results[1..].sort_by(|a, b| a.1.total_cmp(&b.1));
        self.print(row, results[0].1, &results[1..])
    }

    fn print(&mut self, row: &str, ours_ns: f64, peers: &[(&str, f64)]) -> Result<()> {
        let (&(peer, peer_ns), slower) = peers.split_first().context("a row needs a peer")?;
        self.rows += 1;
        if self.options.json {
            println!(
                "{}",
                json!({ "row": row, "ours_ns": ours_ns, "peer": peer, "peer_ns": peer_ns })
            );
            return Ok(());
        }
        if self.rows == 1 {
            println!(
                "| row | fixcollide | fastest peer | its time | ratio |\n|---|--:|---|--:|--:|"
            );
        }
        let ratio = peer_ns / ours_ns;
        println!("| {row} | {} | {peer} | {} | {ratio:.1} |", time(ours_ns), time(peer_ns));
        for &(peer, peer_ns) in slower.iter().filter(|_| self.options.all) {
            println!("| | | {peer} | {} | {:.1} |", time(peer_ns), peer_ns / ours_ns);
        }
        Ok(())
    }
}

fn time(ns: f64) -> String {
    match ns {
        ..1e3 => format!("{ns:.1} ns"),
        ..1e6 => format!("{:.1} µs", ns / 1e3),
        _ => format!("{:.2} ms", ns / 1e6),
    }
}
