//! The two forms, and the file that they go to.

use std::fs;

use fixcollide::dim3::Hull;

use crate::meshes::{cube, trough};
use crate::{Folder, run};

// The tool's own output, which a test below keeps true. After a change that alters it, that test
// leaves the new text in `target/tmp`.
include!("written/block.rs");
include!("written/trough.rs");

fn assert_written(file: &str, compiled: &str, options: &[&str]) {
    let (rust, _) = run(trough().obj(), options).unwrap();
    fs::write(format!("{}/{file}", env!("CARGO_TARGET_TMPDIR")), &rust).unwrap();
    assert_eq!(rust, compiled.replace("\r\n", "\n"));
}

fn loaded<const N: usize>(options: &[&str]) -> Vec<Hull<N>> {
    let (json, _) = run(trough().obj(), &[&["--format", "json"], options].concat()).unwrap();
    serde_json::from_str(&json).unwrap()
}

#[test]
fn the_rust_compiles_and_equals_the_json() {
    assert_written("block.rs", include_str!("written/block.rs"), &["--name", "block"]);
    assert_eq!(loaded(&[]), [BLOCK]);
    let options = ["--name", "trough", "--split", "3"];
    assert_written("trough.rs", include_str!("written/trough.rs"), &options);
    assert_eq!(loaded(&options), TROUGH);
}

#[test]
fn any_name_becomes_an_identifier_and_nothing_more() {
    let (plain, _) = run(cube(1.0).obj(), &["--name", "plain"]).unwrap();
    for (name, constant) in [
        ("oldRock.v2", "OLD_ROCK_V2"),
        ("3d ship", "MESH_3D_SHIP"),
        ("Self", "SELF"),
        ("_", "MESH"),
        ("岩", "MESH"),
        ("a = 0; fn b() {} const c", "A_0_FN_B_CONST_C"),
    ] {
        let file = format!("{name}.obj");
        let folder = Folder::with(&file, format!("o */ \" {name}\n{}", cube(1.0).obj()));
        assert_eq!(folder.run(&[&file]).unwrap().0, plain.replace("PLAIN", constant));
    }
}

#[test]
fn a_refusal_leaves_every_file_as_it_was() {
    let folder = Folder::with("cube.obj", cube(1.0).obj());
    folder.run(&["cube.obj", "-o", "cube.json"]).unwrap();
    let saved = folder.read("cube.json");
    assert_eq!(serde_json::from_str::<Vec<Hull>>(&saved).unwrap().len(), 1);

    for (options, cause) in [
        (["-o", "cube.json", "--scale", "1e9"], "too large"),
        (["-o", "new.json", "--scale", "1e-9"], "flat"),
        (["-o", "./cube.obj", "--scale", "1"], "the mesh itself"),
        (["-o", ".", "--scale", "1"], "not an ordinary file"),
        (["-o", "missing/cube.rs", "--scale", "1"], "cannot write"),
    ] {
        let message = folder.run(&[&["cube.obj"], &options[..]].concat()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!((folder.read("cube.json"), folder.read("cube.obj")), (saved, cube(1.0).obj()));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}
