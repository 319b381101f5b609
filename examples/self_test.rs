//! Runs the library's self-test on this machine. Exits 1 if any family's bits differ.

use std::process::ExitCode;

use fixcollide::self_test;

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    let checksum = self_test::run(self_test::ALL, |family, got| {
        println!("{} gives {got:016x}, not {:016x}", family.name(), family.expected());
        code = ExitCode::FAILURE;
    });
    println!("{checksum:016x}");
    code
}
