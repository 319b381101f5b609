//! Rewriting the results in the manual.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::chart;
use crate::results::{GOAL, Group, HEADER, Row, Score, figure, groups};

const START: &str = "<!-- results: written by --write-docs -->";
const END: &str = "<!-- end of results -->";
const CHART: &str = "pictures/speed.svg";

pub fn write(rows: &[Row]) -> Result<()> {
    let seed = rows.first().context("there are no rows to write")?.seed;
    ensure!(rows.iter().all(|row| row.seed == seed), "the rows are from more than one seed");
    for (heading, _) in crate::GROUPS {
        let count = groups(rows).iter().filter(|group| group.heading == *heading).count();
        ensure!(count == 1, "the page needs one whole run, but `{heading}` comes {count} times");
    }

    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let path = docs.join("speed.md");
    let page = fs::read_to_string(&path).context("cannot read docs/speed.md")?;
    let (before, after) = page
        .split_once(START)
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
        .with_context(|| format!("docs/speed.md needs `{START}` and then `{END}`"))?;
    fs::create_dir_all(docs.join("pictures"))?;
    svg::save(docs.join(CHART), &chart::draw(rows)).context("cannot write the chart")?;
    fs::write(path, format!("{before}{START}\n\n{}\n{END}{after}", results(rows, seed)?))
        .context("cannot write docs/speed.md")
}

fn results(all: &[Row], seed: u64) -> Result<String> {
    let mut text = String::new();
    let Score { rows, at_goal, mean } = Score::of(all);
    writeln!(
        text,
        "With `--seed {seed}`, **{at_goal} of {rows} rows** have a ratio of {GOAL} or more, and the \
         geometric mean is **{}**.\n\n\
         | group | rows | at {GOAL} or more | geometric mean |\n|---|--:|--:|--:|",
        figure(mean)
    )?;
    for Group { heading, rows } in groups(all) {
        let Score { rows, at_goal, mean } = Score::of(rows);
        let anchor = heading.to_lowercase().replace(',', "").replace(' ', "-");
        writeln!(text, "| [{heading}](#{anchor}) | {rows} | {at_goal} | {} |", figure(mean))?;
    }
    writeln!(text, "\n![The ratio of each row below, on a logarithmic scale]({CHART})")?;
    for Group { heading, rows } in groups(all) {
        writeln!(text, "\n### {heading}\n\n{HEADER}")?;
        rows.iter().try_for_each(|row| writeln!(text, "{row}"))?;
    }
    Ok(text)
}
