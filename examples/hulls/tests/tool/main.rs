//! The tool as its users run it, on meshes made here.

mod meshes;
mod reading;
mod shapes;
mod writing;

use std::fs;
use std::process::Command;

use fixcollide::dim3::{Hull, Vec3};
use tempfile::TempDir;

/// A scratch folder to run the tool in.
struct Folder(TempDir);

impl Folder {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.0.path().join(name), contents).unwrap();
        folder
    }

    /// Standard output and error on success, and the message on a refusal.
    fn run(&self, arguments: &[&str]) -> Result<(String, String), String> {
        let mut tool = Command::new(env!("CARGO_BIN_EXE_hulls"));
        let output = tool.current_dir(&self.0).args(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        if output.status.success() {
            return Ok((out, err));
        }
        assert!(matches!(output.status.code(), Some(1 | 2)) && out.is_empty(), "{err}");
        Err(err)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn run(obj: impl AsRef<[u8]>, options: &[&str]) -> Result<(String, String), String> {
    Folder::with("mesh.obj", obj).run(&[&["mesh.obj"], options].concat())
}

/// The hulls as serde loads them, and the report.
fn hulls_and_report(obj: impl AsRef<[u8]>, options: &[&str]) -> (Vec<Hull<64>>, String) {
    let (json, report) = run(obj, &[&["--format", "json"], options].concat()).unwrap();
    let hulls: Vec<Hull<64>> = serde_json::from_str(&json).unwrap();
    for hull in &hulls {
        // Loading lets a flat hull through, and building does not.
        Hull::<64>::from_slice(&hull.corners().collect::<Vec<_>>()).unwrap();
    }
    (hulls, report)
}

fn hulls(obj: impl AsRef<[u8]>, options: &[&str]) -> Vec<Hull<64>> {
    hulls_and_report(obj, options).0
}

fn point(at: [f64; 3]) -> Vec3 {
    #[expect(clippy::cast_possible_truncation, reason = "the meshes fit")]
    Vec3::from_bits(at.map(|units| (units * 65_536.0).round() as i32))
}
