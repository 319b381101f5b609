//! Counting one call's instructions and stack.

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m::peripheral::{Peripherals, SYST};
use firmware::any;

use crate::Query;

/// Under QEMU with `-icount shift=10`, an instruction takes this many thousandths of a tick.
const TICKS_EACH: u64 = if cfg!(target_abi = "eabihf") { 25_600 } else { 16_384 };
const PAINT: u32 = 0xc0de_57ac;
const PAINTED_WORDS: usize = 1024;

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub instructions: u32,
    /// In bytes.
    pub stack: usize,
    pub hits: u32,
}

impl Reading {
    pub fn add(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.stack = self.stack.max(other.stack);
        self.hits += other.hits;
    }
}

pub struct Meter {
    /// What a call that does nothing takes.
    overhead: u32,
}

impl Meter {
    pub fn new() -> Self {
        let mut timer = Peripherals::take().unwrap().SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(0x00ff_ffff);
        timer.clear_current();
        timer.enable_counter();
        Self { overhead: Self { overhead: 0 }.read(|(), ()| false, &(), &()).instructions }
    }

    #[inline(never)]
    pub fn read<T>(&self, query: Query<T>, a: &T, b: &T) -> Reading {
        let top = cortex_m::register::msp::read() as *mut u32;
        // No interrupt is enabled and no call is made, so the words below the stack are unused.
        let mut depth = PAINTED_WORDS;
        while depth > 0 {
            unsafe { top.sub(depth).write_volatile(PAINT) };
            depth -= 1;
        }

        let start = SYST::get_current();
        let is_hit = any(query)(a, b);
        let ticks = start.wrapping_sub(SYST::get_current()) & 0x00ff_ffff;

        depth = PAINTED_WORDS;
        while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
            depth -= 1;
        }
        let instructions =
            u32::try_from((u64::from(ticks) * 1000 + TICKS_EACH / 2) / TICKS_EACH).unwrap();
        Reading {
            instructions: instructions - self.overhead,
            stack: 4 * depth,
            hits: is_hit.into(),
        }
    }
}
