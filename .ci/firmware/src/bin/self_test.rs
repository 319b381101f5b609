//! Runs the library's self-test on an emulated board.

#![no_std]
#![no_main]

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use semihosting::println;

firmware::report_panics!();

#[entry]
fn main() -> ! {
    let mut code = 0;
    let checksum = fixcollide::self_test::run(|family, got| {
        println!("{} gives {got:016x}, not {:016x}", family.name(), family.expected());
        code = 1;
    });
    println!("{checksum:016x}");
    semihosting::process::exit(code)
}
