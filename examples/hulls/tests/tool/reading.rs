//! Files as programs export them, and files that are refused.

use crate::meshes::{ball, cube, sheet, tilt};
use crate::{hulls, hulls_and_report, run};

const VERTICES: &str = "v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nv 1 1.5 1\n";
const FACES: &str = "f 1 2 3 4\nf 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1\n";

fn pyramid() -> String {
    format!("{VERTICES}{FACES}")
}

#[test]
fn exports_give_the_same_hull() {
    let clean = pyramid();
    let after_vertices = |tail: &str| VERTICES.replace('\n', &format!(" {tail}\n")) + FACES;
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', " \t"),
        clean.replace('\n', " # note\n\n"),
        clean.replace(" 2 ", " 2 \\\r\n "),
        clean.replace("1.5", "+15E-001"),
        clean.trim_end().into(),
        format!("\u{feff}{clean}"),
        format!("mtllib missing file.mtl\nusemtl\nmtllib C:\\maps\\\n{clean}"),
        clean.replace("f ", "o part\ng a b\ns off\nusemtl red\nf "),
        after_vertices("1.0"),
        after_vertices("0.5 0.5 0.5"),
        after_vertices("255 0 0 255"),
        format!("{VERTICES}vt 0\nvn nan nan nan\nf 1/1 2/1/1 3//1 4/9/9\nf 1/1/1 5// 2/0/0\n"),
        format!("{VERTICES}f -5 -4 -3 -2\nf -5 -1 -4\n"),
        format!("{FACES}{VERTICES}"),
        VERTICES.into(),
    ];
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = [b"# W\xfcrfel\no \x95\x5c\n", clean.as_bytes()].concat();
    let expected = hulls(&clean, &[]);
    assert_eq!(expected[0].corners().len(), 5);
    for file in texts.map(String::into_bytes).into_iter().chain([utf16, legacy]) {
        assert_eq!(hulls(&file, &[]), expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn lines_and_loose_points_are_left_out_and_counted() {
    let guides = pyramid() + "v 9 9 9\nv 0 9 0\nv 1e9 0 0\nl 1 6 7\np 8\n";
    let (found, report) = hulls_and_report(guides, &[]);
    assert_eq!(found, hulls(pyramid(), &[]));
    assert!(report.contains("left out: 3 vertices"), "{report}");
}

#[test]
fn scale_brings_a_large_mesh_within_reach() {
    let message = run(cube(10_000.0).obj(), &[]).unwrap_err();
    assert!(message.contains("too large") && message.contains("--scale 1e-1"), "{message}");
    assert_eq!(hulls(cube(10_000.0).obj(), &["--scale", "1e-1"]), hulls(cube(1000.0).obj(), &[]));
}

#[test]
fn refusals_name_the_cause() {
    let square = || sheet([[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
    let with = |from, to| pyramid().replacen(from, to, 1);
    let cases: [(String, &[&str], &str); 20] = [
        (" \n".into(), &[], "the file is empty"),
        ("# Blender\no Empty\n".into(), &[], "no vertices"),
        ("solid a\nfacet normal 0 0 1\nvertex 0 0 0\n".into(), &[], "not an OBJ"),
        ("glTF\u{2}\0\0\0".into(), &[], "not an OBJ"),
        (with("v 2 0 2", "V 2 0 2"), &[], "line 3: \"V\""),
        (square().obj(), &[], "flat"),
        (square().map(tilt).obj(), &["--split", "4"], "flat"),
        (with("1.5", "NaN"), &[], "line 5: a coordinate is NaN"),
        (with("1.5", "1e999"), &[], "line 5: a coordinate is NaN or infinite"),
        (with("1.5", "1,5"), &[], "line 5: a vertex needs"),
        (with("v 2 0 0", "v 2 0"), &[], "line 2: a vertex needs"),
        (with("f 1 5 2", "f 1 x 2"), &[], "line 7: a face needs"),
        (with("f 1 5 2", "f 1 5"), &[], "line 7: a face needs"),
        (with("f 1 5 2", "f 1 6 2"), &[], "not among the file's 5"),
        (with("f 1 5 2", "f 0 -9 2"), &[], "not among the file's 5"),
        (pyramid() + "surf 0 1 0 1 1 2 3 4\n", &[], "line 11: a free-form surface"),
        (VERTICES.into(), &["--split", "4"], "needs faces"),
        (ball().obj(), &["--scale", "8000"], "Raise --corners or lower --scale"),
        (pyramid(), &["--scale", "NaN"], "above zero"),
        (pyramid(), &["--corners", "65"], "4..=64"),
    ];
    for (file, options, cause) in cases {
        let message = run(file, options).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}
