#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fixcollide_fuzz::game(bytes));
