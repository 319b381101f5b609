//! What the programs share.

#![no_std]

/// Hides a value from the compiler.
pub use core::hint::black_box as any;

/// Makes sure that each value is worked out.
#[macro_export]
macro_rules! keep {
    ($($value:expr),* $(,)?) => { $(_ = $crate::any($value);)* };
}

/// For a program that runs: a panic is printed, and ends the emulator with a failure.
#[macro_export]
macro_rules! report_panics {
    () => {
        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            semihosting::println!("{info}");
            semihosting::process::exit(101)
        }
    };
}

/// For a program that is only linked: the link fails if anything can panic.
#[macro_export]
macro_rules! forbid_panics {
    () => {
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            unsafe extern "C" {
                safe fn a_panic_path_was_linked() -> !;
            }
            a_panic_path_was_linked()
        }
    };
}
