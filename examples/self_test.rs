//! Runs the library's self-test on this machine. Exits 1 if any family's bits differ.

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    let checksum = fixcollide::self_test::run(|family, got| {
        println!("{} gives {got:016x}, not {:016x}", family.name(), family.expected());
        code = ExitCode::FAILURE;
    });
    println!("{checksum:016x}");
    code
}
