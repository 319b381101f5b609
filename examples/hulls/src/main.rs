//! Turns an OBJ mesh into convex hulls that fixcollide loads.
//!
//! From the reader on, a point is in steps of 1/65536 unit, and a whole number of them.

mod cells;
mod enclose;
mod gap;
mod obj;
mod output;
mod plane;
mod polytope;
mod split;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use fixcollide::MAX_REACH;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;

use crate::enclose::enclose;
use crate::obj::Mesh;
use crate::output::Format;
use crate::polytope::Polytope;

/// Steps in a unit.
const UNIT: f64 = 65_536.0;

/// Writes the convex hull of an OBJ mesh, or hulls that follow a concave one, for fixcollide.
///
/// The result always holds the mesh. How much larger it is goes to standard error.
#[derive(Parser)]
struct Options {
    /// The mesh, as Wavefront OBJ
    mesh: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to write [default: json for a FILE that ends in .json, otherwise rust]
    #[arg(long)]
    format: Option<Format>,
    /// The most corners of a hull, from 4 to 64
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u8).range(4..=64))]
    corners: u8,
    /// Follow a concave mesh with up to this many hulls, from 2 to 64
    #[arg(long, value_name = "HULLS", value_parser = value_parser!(u8).range(2..=64))]
    split: Option<u8>,
    /// Leave the inside of a closed mesh empty, as for a room
    #[arg(long, requires = "split")]
    hollow: bool,
    /// Multiply every coordinate by this
    #[arg(long, default_value_t = 1.0, value_parser = positive, allow_negative_numbers = true)]
    scale: f64,
    /// The name of the Rust constant [default: that of the mesh's file]
    #[arg(long)]
    name: Option<String>,
}

fn positive(text: &str) -> Result<f64> {
    let number: f64 = text.parse()?;
    ensure!(number.is_finite() && number > 0.0, "it must be a finite number above zero");
    Ok(number)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let mesh = load(options).with_context(|| options.mesh.display().to_string())?;
    let surface = mesh.surface();
    let parts = match options.split {
        Some(most) => split::split(&mesh, surface.as_ref(), most, options.hollow)?,
        None => vec![mesh.points.clone()],
    };
    let fits = parts.into_iter().map(|part| enclose(part, options.corners.into()));
    let (hulls, excesses): (Vec<_>, Vec<_>) = fits.collect::<Result<_>>()?;

    let stored = output::Hulls::new(&hulls);
    let text = match options.format.unwrap_or_else(|| Format::of(options.output.as_deref())) {
        Format::Json => stored.json(),
        Format::Rust => {
            let stem = options.mesh.file_stem().unwrap_or_default().to_string_lossy();
            stored.rust(options.name.as_deref().unwrap_or(&stem), options.split.is_some())
        }
    };
    match &options.output {
        Some(path) => output::save(path, &text, &options.mesh)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => io::stdout().write_all(text.as_bytes()).context("cannot write the result")?,
    }

    eprintln!("hulls: {}, with up to {} corners", hulls.len(), stored.corners());
    let gap = surface.map(|surface| gap::widest(&surface, &hulls));
    report(&mesh, gap, excesses.into_iter().fold(0.0, f64::max));
    Ok(())
}

/// Reads the mesh, and refuses one that no hull can stand for.
fn load(options: &Options) -> Result<Mesh> {
    let mut mesh = obj::read(&fs::read(&options.mesh)?)?;
    let reach = mesh.points.iter().map(|p| p.x.hypot(p.y).hypot(p.z)).fold(0.0, f64::max);
    let limit = MAX_REACH.to_f64();
    ensure!(
        reach * options.scale <= limit,
        "the mesh is too large: it reaches {:.1} units from (0, 0, 0), and the limit is {limit}. \
         Move it nearer, or pass --scale {:.0e} or less",
        reach * options.scale,
        10_f64.powf((limit / reach).log10().floor()),
    );
    for point in &mut mesh.points {
        *point = (*point * options.scale * UNIT).round();
    }
    ensure!(
        Polytope::seed(&mesh.points).is_ok(),
        "the mesh is flat: it is under 2/65536 unit thick. Give it a thickness, or if it is only \
         tiny, raise --scale"
    );
    Ok(mesh)
}

fn report(mesh: &Mesh, gap: Option<f64>, excess: f64) {
    let size = Aabb::from_points(mesh.points.iter().copied()).extents();
    let length = |steps: f64| {
        format!(
            "{:.5} units ({:.1}% of its length)",
            steps / UNIT,
            100.0 * steps / size.max_element()
        )
    };
    let Vector { x, y, z } = size / UNIT;
    eprintln!("mesh: {} vertices, {x:.3} x {y:.3} x {z:.3} units", mesh.points.len());
    if let Some(gap) = gap {
        eprintln!("widest gap to the mesh: about {}", length(gap));
    }
    eprintln!("added by the corner limit: at most {}", length(excess));
    if mesh.loose > 0 {
        eprintln!("left out: {} vertices that are in no face", mesh.loose);
    }
}
