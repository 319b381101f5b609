//! The two forms of the result, and saving it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use heck::ToShoutySnakeCase;
use serde_json::json;

use crate::polytope::{Polytope, whole};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Rust,
    Json,
}

impl Format {
    pub fn of(path: Option<&Path>) -> Self {
        let ending = path.and_then(Path::extension).unwrap_or_default();
        if ending.eq_ignore_ascii_case("json") { Self::Json } else { Self::Rust }
    }
}

/// The raw bits of the corners of one or more hulls.
///
/// An array of constants needs equal counts, so a hull with fewer repeats its last corner. The JSON
/// does too, which gives both forms the same checksum.
pub struct Hulls(Vec<Vec<[i32; 3]>>);

impl Hulls {
    pub fn new(hulls: &[Polytope]) -> Self {
        let count = hulls.iter().map(|hull| hull.corners.len()).max().unwrap_or_default();
        let mut all = Vec::new();
        for hull in hulls {
            let mut corners: Vec<_> = hull.corners.iter().copied().map(whole).collect();
            corners.sort_unstable();
            corners.resize(count, corners[corners.len() - 1]);
            all.push(corners);
        }
        all.sort_unstable();
        Self(all)
    }

    pub fn corners(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    /// An array, even of one hull, with each hull on a line.
    pub fn json(&self) -> String {
        let hull = |corners| format!("  {}", json!({ "origin": [0, 0, 0], "offsets": corners }));
        format!("[\n{}\n]\n", self.0.iter().map(hull).collect::<Vec<_>>().join(",\n"))
    }

    /// One constant that imports nothing into the module around it.
    pub fn rust(&self, name: &str, as_array: bool) -> String {
        let indent = if as_array { "        " } else { "    " };
        let hull = |corners: &Vec<_>| {
            let corner = |bits| format!("{indent}    Vec3::from_bits({bits:?}),");
            let corners = corners.iter().map(corner).collect::<Vec<_>>().join("\n");
            format!("{indent}fixcollide::shape!(Hull::new([\n{corners}\n{indent}]))")
        };
        let mut value = self.0.iter().map(hull).collect::<Vec<_>>().join(",\n");
        let mut kind = format!("fixcollide::dim3::Hull<{}>", self.corners());
        if as_array {
            (kind, value) =
                (format!("[{kind}; {}]", self.0.len()), format!("    [\n{value},\n    ]"));
        }
        format!(
            "/// Written by `hulls` from a mesh. Coordinates are in steps of 1/65536 unit.\n\
             #[rustfmt::skip]\n\
             #[allow(clippy::unreadable_literal)]\n\
             pub const {}: {kind} = {{\n    use fixcollide::dim3::{{Hull, Vec3}};\n{value}\n}};\n",
            identifier(name),
        )
    }
}

/// Only ASCII capitals, digits and underscores, which spell no keyword.
fn identifier(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), " ").to_shouty_snake_case();
    match name.chars().next() {
        None => "MESH".into(),
        Some('0'..='9') => format!("MESH_{name}"),
        Some(_) => name,
    }
}

/// Replaces the file in one move, so that it is never half written.
pub fn save(path: &Path, text: &str, mesh: &Path) -> Result<()> {
    let path = if path.exists() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    ensure!(path != fs::canonicalize(mesh).unwrap_or_default(), "it is the mesh itself");
    ensure!(path.is_file() || !path.exists(), "it is not an ordinary file");
    let folder = path.parent().unwrap_or(&path);
    // The default for a temporary file is that only its owner may read it.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(&path)?;
    Ok(())
}
