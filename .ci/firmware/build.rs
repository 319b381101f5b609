//! Gives each program that runs the memory map of its emulated board.

fn main() {
    let [folder, target] =
        ["CARGO_MANIFEST_DIR", "TARGET"].map(|name| std::env::var(name).unwrap());
    println!("cargo::rustc-link-search={folder}/memory/{target}");
    for program in ["self_test", "costs"] {
        if target.starts_with("riscv") {
            println!("cargo::rustc-link-arg-bin={program}=-Tmemory.x");
        }
        println!("cargo::rustc-link-arg-bin={program}=-Tlink.x");
    }
}
