//! Runs the library's self-test on an emulated board.
//!
//! Built with `GROUP` set to a digit, it runs only that group, and prints how many there are.

#![no_std]
#![no_main]

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
use fixcollide::self_test::{self, ALL, Family};
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use semihosting::println;

firmware::report_panics!();

const ONLY: Option<&[Family]> = match option_env!("GROUP") {
    Some(digit) => Some(ALL[(digit.as_bytes()[0] - b'0') as usize]),
    None => None,
};
const GROUPS: &[&[Family]] = if ONLY.is_some() { ONLY.as_slice() } else { ALL };

#[entry]
fn main() -> ! {
    let mut code = 0;
    let checksum = self_test::run(GROUPS, |family, got| {
        println!("{} gives {got:016x}, not {:016x}", family.name(), family.expected());
        code = 1;
    });
    match ONLY {
        Some(_) => println!("{}", const { ALL.len() }),
        None => println!("{checksum:016x}"),
    }
    semihosting::process::exit(code)
}
