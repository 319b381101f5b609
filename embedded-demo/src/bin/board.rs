//! The game on a real board: it runs for ever, and logs over RTT.

#![no_std]
#![no_main]

use breakout::Game;
use firmware::Console;
use {defmt_rtt as _, panic_probe as _};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut console = defmt::unwrap!(Console::take());
    let mut game = Game::new();
    loop {
        console.play_frame(&mut game);
    }
}
