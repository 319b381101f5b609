use std::fs;
use std::path::{Path, PathBuf};

/// As for rustdoc, a block that names no language is Rust.
fn has_rust(page: &str) -> bool {
    let fences = page.lines().filter_map(|line| line.trim().strip_prefix("```"));
    fences.step_by(2).any(|language| language.is_empty() || language.starts_with("rust"))
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let library = fs::read_to_string(root.join("src/lib.rs")).unwrap();
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = files
        .filter(|file| file.extension().is_some_and(|extension| extension == "md"))
        .filter(|page| has_rust(&fs::read_to_string(page).unwrap()))
        .collect();
    assert!(!pages.is_empty());
    for page in pages {
        let include = format!("include_str!(\"../docs/{}\")", page.file_name().unwrap().display());
        assert!(library.contains(&include), "add {include} to `Manual` in src/lib.rs");
    }
}
