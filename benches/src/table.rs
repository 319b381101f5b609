//! Racing contenders on one question, and printing who won.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::Options;
use crate::results::{HEADER, Row};

pub type Dice = Xoshiro256PlusPlus;

/// Races some rows, and skips the set-up of any that the table does not want.
pub type Rows = fn(&mut Table) -> Result<()>;

const LEAST_ROUNDS: usize = 9;
const LEAST_TIME: Duration = Duration::from_millis(300);

/// A contender's name, and its nanoseconds for one question.
type Timing = (&'static str, f64);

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

/// Counts the answers, and makes sure that each is worked out in full.
pub fn tally(answers: impl Iterator) -> usize {
    answers.fold(0, |count, answer| {
        black_box(&answer);
        count + 1
    })
}

pub struct Table {
    options: Options,
    heading: &'static str,
    rows: Vec<Row>,
    disagreements: Vec<String>,
}

impl Table {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), heading: "", rows: Vec::new(), disagreements: Vec::new() }
    }

    /// Prints each row as it ends. If any contenders disagree, it fails once the rest have run.
    pub fn run(mut self, groups: &[(&'static str, &[Rows])]) -> Result<Vec<Row>> {
        for &(heading, parts) in groups {
            self.heading = heading;
            parts.iter().try_for_each(|rows| rows(&mut self))?;
        }
        ensure!(self.disagreements.is_empty(), "{}", self.disagreements.join("\n"));
        ensure!(!self.rows.is_empty(), "no row's name contains that filter");
        Ok(self.rows)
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
        ensure!(contenders.len() > 1, "{row}: a row needs a peer");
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
            if expected == 0 || hits.abs_diff(expected) > expected / 50 {
                self.disagreements.push(format!(
                    "{row}: fixcollide found {expected} hits, but {name} found {hits}"
                ));
                return Ok(());
            }
            times.sort();
            results.push((name, times[rounds / 2].as_secs_f64() * 1e9 / f64::from(questions)));
        }
        results[1..].sort_by(|a, b| a.1.total_cmp(&b.1));
        self.record(row, results[0].1, results[1], &results[2..])
    }

    fn record(
        &mut self,
        name: &str,
        ours_ns: f64,
        fastest: Timing,
        slower: &[Timing],
    ) -> Result<()> {
        let against = |name: &str, (peer, peer_ns): Timing| Row {
            name: name.into(),
            ours_ns,
            peer: peer.into(),
            peer_ns,
            group: self.heading.into(),
            seed: self.seed(),
        };
        let row = against(name, fastest);
        if self.options.json {
            println!("{}", serde_json::to_string(&row)?);
        } else {
            if self.rows.last().is_none_or(|last| last.group != row.group) {
                println!("\n### {}\n\n{HEADER}", self.heading);
            }
            println!("{row}");
            for &peer in slower.iter().filter(|_| self.options.all) {
                println!("{}", against("", peer));
            }
        }
        self.rows.push(row);
        Ok(())
    }
}
