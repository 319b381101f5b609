//! What was measured, and how it is put in words.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// The ratio that every row should reach.
pub const GOAL: f64 = 2.0;

pub const HEADER: &str =
    "| row | fixcollide | fastest peer | its time | ratio |\n|---|--:|---|--:|--:|";

/// It displays as a line under [`HEADER`], and serializes as a line of `--json`.
#[derive(Serialize, Deserialize)]
pub struct Row {
    #[serde(rename = "row")]
    pub name: String,
    pub ours_ns: f64,
    pub peer: String,
    pub peer_ns: f64,
    pub group: String,
    pub seed: u64,
}

/// Reads what `--json` printed.
pub fn load(path: &Path) -> Result<Vec<Row>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let rows = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    rows.collect::<Result<_, _>>()
        .with_context(|| format!("{} is not the output of --json", path.display()))
}

impl Row {
    pub fn ratio(&self) -> f64 {
        self.peer_ns / self.ours_ns
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, peer, .. } = self;
        let [ours, theirs] = [self.ours_ns, self.peer_ns].map(time);
        write!(f, "| {name} | {ours} | {peer} | {theirs} | {} |", figure(self.ratio()))
    }
}

pub struct Group<'a> {
    pub heading: &'a str,
    pub rows: &'a [Row],
}

pub fn groups(rows: &[Row]) -> Vec<Group<'_>> {
    let groups = rows.chunk_by(|a, b| a.group == b.group);
    groups.map(|rows| Group { heading: &rows[0].group, rows }).collect()
}

pub struct Score {
    pub rows: u32,
    pub at_goal: u32,
    /// The geometric mean of the ratios.
    pub mean: f64,
}

impl Score {
    pub fn of(all: &[Row]) -> Self {
        let (mut rows, mut at_goal, mut logs) = (0, 0, 0.0);
        for row in all {
            rows += 1;
            at_goal += u32::from(row.ratio() >= GOAL);
            logs += row.ratio().ln();
        }
        Self { rows, at_goal, mean: (logs / f64::from(rows)).exp() }
    }
}

/// A ratio, rounded down so that a row which misses the goal never seems to meet it.
pub fn figure(ratio: f64) -> String {
    match ratio {
        ..0.1 => format!("{:.3}", (ratio * 1000.0).floor() / 1000.0),
        ..1.0 => format!("{:.2}", (ratio * 100.0).floor() / 100.0),
        ..100.0 => format!("{:.1}", (ratio * 10.0).floor() / 10.0),
        _ => format!("{}", ratio.floor()),
    }
}

fn time(ns: f64) -> String {
    match ns {
        ..1.0 => format!("{ns:.2} ns"),
        ..1e3 => format!("{ns:.1} ns"),
        ..1e6 => format!("{:.1} µs", ns / 1e3),
        _ => format!("{:.2} ms", ns / 1e6),
    }
}
