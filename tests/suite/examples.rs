//! The example programs, run as users run them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

/// The exit code, and the lines of standard output.
pub fn run(example: &str, arguments: &[&str]) -> (i32, Vec<String>) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--profile", "test", "--example", example, "--"]);
    let output = cargo.args(arguments).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    (output.status.code().unwrap(), lines)
}

fn scratch(name: &str) -> String {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name).to_str().unwrap().to_owned()
}

fn inspect(name: &str, cases: impl AsRef<[u8]>, arguments: &[&str]) -> (i32, Vec<Value>) {
    fs::write(scratch(name), cases).unwrap();
    let (code, lines) = run("inspect", &[&[scratch(name).as_str()], arguments].concat());
    (code, lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect())
}

const SUNK: &str =
    r#"{"query": "contact", "a": {"circle": 1, "at": [0, 2.5]}, "b": {"box": [2, 1], "deg": 90}}"#;

fn sunk() -> Value {
    json!({ "overlap": true, "depth": 0.5, "normal": [0.0, 1.0], "push": [0.0, 0.5], "point": [0.0, 1.75] })
}

#[test]
fn inspect_reads_a_file_however_it_was_saved() {
    let windows = format!("\u{feff}\r\n{SUNK}\r\n \t\r\n{SUNK}");
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("{SUNK}\n{SUNK}\n").into_bytes(), windows.into_bytes(), utf16] {
        assert_eq!(inspect("saved.jsonl", bytes, &[]), (0, vec![sunk(), sunk()]));
    }
}

#[test]
fn inspect_names_the_line_and_the_cause_and_goes_on() {
    let padded = |length: usize| format!("{SUNK}{}", " ".repeat(length - SUNK.len()));
    let bad = [
        (SUNK.replace("deg", "dge"), "b.dge: unknown field"),
        (SUNK.replace("[0, 2.5]", "[0, 40000]"), "a.at[1]: a number must be from -32768"),
        (SUNK.replace("[0, 2.5]", "[0, 2,5]"), "a.at: expected two numbers"),
        (SUNK.replace("[2, 1]", "[2, -1]"), "b: box: the box has a negative extent"),
        (SUNK.replace("\"deg\"", "\"circle\""), "b: a body has one shape"),
        (SUNK.replace("\"circle\": 1,", ""), "a: a body needs a shape"),
        (format!("{SUNK} {SUNK}"), "trailing characters"),
        (SUNK.replace("contact", "ray"), "a: a ray has no shape"),
        (String::from(r#"{"query": "contact", "a": {"circle": 1}, "b": [1]}"#), "b: invalid type"),
        (String::from("a title"), "a case is one JSON object"),
        (padded((1 << 20) + 1), "the line is over 1 MiB"),
        (padded(3 << 20), "the line is over 1 MiB"),
    ];
    let lines: Vec<&str> = bad.iter().map(|case| case.0.as_str()).collect();
    let (code, answers) =
        inspect("bad.jsonl", format!("\n{}\n{}\r\n", lines.join("\n"), padded(1 << 20)), &[]);
    assert_eq!((code, answers.len(), answers.last()), (1, bad.len() + 1, Some(&sunk())));
    for ((number, answer), (_, cause)) in (2..).zip(&answers).zip(&bad) {
        let error = answer["error"].as_str().unwrap();
        assert!(error.starts_with(&format!("line {number}: {cause}")), "{error}");
    }
}

#[test]
fn inspect_draws_both_shapes_the_axes_and_the_push() {
    assert_eq!(inspect("drawn.jsonl", SUNK, &["--svg", &scratch("case.svg")]).0, 0);
    let picture = fs::read_to_string(scratch("case.svg")).unwrap();
    for id in ["a", "b", "axes", "push"] {
        assert!(picture.contains(&format!("id=\"{id}\"")), "{id} is not drawn");
    }
    assert_eq!(inspect("empty.jsonl", "", &["--svg", &scratch("empty.svg")]).0, 2);
}

#[test]
fn inspect_answers_and_draws_a_sweep() {
    let case = r#"{"query": "sweep", "a": {"circle": 1, "by": [8, 0]}, "b": {"box": [1, 1], "at": [4, 0]}}"#;
    let hit = json!({ "outcome": "hit", "time": 0.25, "normal": [-1.0, 0.0], "point": [3.0, 0.0], "travel": [2.0, 0.0] });
    assert_eq!(inspect("sweep.jsonl", case, &["--svg", &scratch("sweep.svg")]), (0, vec![hit]));
    let picture = fs::read_to_string(scratch("sweep.svg")).unwrap();
    assert!(picture.contains("path-of-a") && picture.contains("hit at time 0.25"));
}

#[test]
fn only_the_scene_without_sweeps_has_escapes() {
    let (code, lines) = run("tunnelling", &[]);
    assert_eq!((code, lines.len()), (0, 3));
    for line in &lines[1..] {
        let counts: Vec<u32> =
            line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        assert!(matches!(counts[..], [many, 0] if many > 500), "{line}");
    }
}

/// A change to this checksum that is not a change to the example must raise `RESULTS_VERSION`.
#[test]
fn lockstep_stays_in_sync_and_gives_the_known_checksum() {
    let (code, lines) =
        run("lockstep", &["--units", "500", "--ticks", "300", "--svg", &scratch("battle.svg")]);
    assert_eq!(
        (code, lines.last().unwrap().as_str()),
        (0, "in sync after 300 ticks, checksum ec8f5fd60e108570")
    );
    assert!(fs::read_to_string(scratch("battle.svg")).unwrap().matches("<path").count() > 500);
}

#[test]
fn lockstep_gives_one_checksum_on_any_number_of_threads() {
    let [one, more @ ..] = ["1", "2", "5"].map(|threads| {
        let (code, lines) =
            run("lockstep", &["--units", "5000", "--ticks", "6", "--threads", threads]);
        assert_eq!(code, 0);
        lines.last().unwrap().clone()
    });
    assert_eq!(more, [one.clone(), one]);
}

#[test]
fn lockstep_names_the_tick_of_a_desync() {
    let (code, lines) = run("lockstep", &["--units", "1", "--ticks", "9", "--desync-at", "9"]);
    assert_eq!(code, 1);
    assert!(lines.last().unwrap().starts_with("desync at tick 9:"));
}

#[test]
fn inspect_answers_solids_and_names_a_mix_of_dimensions() {
    let sunk = r#"{"query": "contact", "a": {"sphere": 1, "at": [0, 2.5, 0]}, "b": {"box3": [2, 1, 1], "rot": [{"axis": [0, 0, 5], "deg": 90}]}}"#;
    let bad = [
        (sunk.replace("sphere", "circle"), "`circle` is 2D and `box3` is 3D"),
        (sunk.replace("[0, 2.5, 0]", "[0, 2.5]"), "a.at: expected three numbers"),
        (sunk.replace("[0, 0, 5]", "[0, 0, 0]"), "b: rot[0].axis: a direction"),
        (
            sunk.replace(r#""box3": [2, 1, 1]"#, r#""hull3": [[2, 1, 1]]"#),
            "b: hull3: the hull is flat",
        ),
    ];
    let lines: Vec<&str> = bad.iter().map(|case| case.0.as_str()).chain([sunk]).collect();
    let (code, answers) = inspect("solids.jsonl", lines.join("\n"), &[]);
    let expected = json!({ "overlap": true, "depth": 0.5, "normal": [0.0, 1.0, 0.0], "push": [0.0, 0.5, 0.0], "point": [0.0, 1.75, 0.0] });
    assert_eq!((code, answers.last()), (1, Some(&expected)));
    for (answer, (_, cause)) in answers.iter().zip(&bad) {
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}

/// A change to these checksums that is not a change to the example must raise `RESULTS_VERSION`.
#[test]
fn cubes_gives_the_known_checksums_in_at_most_200_bytes_a_cube() {
    for (more, ending) in [
        (&[][..], "274 hits in 30 frames, checksum b1260aad77f33487"),
        (&["--moving"], "289 hits and 9333 contacts in 30 frames, checksum 6fa59ce1ca29ee81"),
    ] {
        let (code, lines) = run("cubes", &[&["--cubes", "2000", "--frames", "30"], more].concat());
        assert_eq!((code, lines[2].as_str()), (0, ending));
        let bytes: u32 = lines[1].split_whitespace().nth_back(3).unwrap().parse().unwrap();
        assert!(bytes <= 200, "{}", lines[1]);
    }
}
