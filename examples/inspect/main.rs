//! Answers collision cases, one JSON object a line. docs/inspect.md gives the format.
//!
//! To report a wrong answer, send the line that gets it.

mod answer;
mod case;
#[path = "../common/mod.rs"]
mod common;
mod flat;
mod picture;
mod solid;
mod written;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::json;

use case::{Case, LONGEST_LINE};

/// Answers collision cases: one JSON object a line in, and one a line out.
///
/// Exits 1 if any line was refused, and 2 if a file could not be read or written.
#[derive(Parser)]
#[command(after_help = r#"A case:
  {"query": "contact", "a": {"circle": 1, "at": [0.5, 0]}, "b": {"box": [1, 2], "deg": 30}}"#)]
struct Options {
    /// The cases, or - for standard input
    file: PathBuf,
    /// Also draw the first case, which must be 2D
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(all_answered) => ExitCode::from(u8::from(!all_answered)),
        Err(error) => {
            eprintln!("inspect: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(options: &Options) -> Result<bool> {
    let cannot_read = || format!("cannot read {}", options.file.display());
    let bytes: Box<dyn Read> = match options.file.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(&options.file).with_context(cannot_read)?),
    };
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes));
    let mut out = io::stdout().lock();
    let (mut first, mut all_answered) = (None, true);

    for number in 1_u64.. {
        let case = match next_line(&mut text).with_context(cannot_read)? {
            Line::End => break,
            Line::TooLong => Err(anyhow!("the line is over 1 MiB: put one case on each line")),
            Line::Text(line) if line.trim_ascii().is_empty() => continue,
            Line::Text(line) => Case::parse(&line),
        };
        match &case {
            Ok(case) => writeln!(out, "{}", answer::to(case))?,
            Err(error) => {
                writeln!(out, "{}", json!({ "error": format!("line {number}: {error:#}") }))?;
            }
        }
        all_answered &= case.is_ok();
        first.get_or_insert(case);
    }

    match (&options.svg, first) {
        (Some(file), Some(Ok(Case::Flat(case)))) => picture::save(file, &case)?,
        (Some(_), Some(Ok(Case::Solid(_)))) => {
            bail!("nothing is drawn, since the first case is 3D")
        }
        (Some(_), Some(Err(_))) => bail!("nothing is drawn, since the first case was refused"),
        (Some(_), None) => bail!("nothing is drawn, since there are no cases"),
        (None, _) => {}
    }
    Ok(all_answered)
}

enum Line {
    Text(Vec<u8>),
    TooLong,
    End,
}

/// Holds no more of a line in memory than the limit and a line ending.
fn next_line(text: &mut impl BufRead) -> io::Result<Line> {
    let mut line = Vec::new();
    if text.take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)? == 0 {
        return Ok(Line::End);
    }
    let is_whole = line.pop_if(|last| *last == b'\n').is_some();
    line.pop_if(|last| *last == b'\r');
    if line.len() <= LONGEST_LINE {
        return Ok(Line::Text(line));
    }
    if !is_whole {
        text.skip_until(b'\n')?;
    }
    Ok(Line::TooLong)
}
