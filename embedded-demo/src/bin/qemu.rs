//! The game on QEMU: it plays itself for a while, and must end on the same checksum as the host.

#![no_std]
#![no_main]

use breakout::{DEMO_CHECKSUM, DEMO_FRAMES, Game, Light, Picture};
use cortex_m_semihosting::debug::{self, EXIT_FAILURE, EXIT_SUCCESS, ExitStatus};
use defmt_semihosting as _;
use firmware::Console;

const FRAMES_PER_PRINT: u32 = 100;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut console = defmt::unwrap!(Console::take());
    let mut game = Game::new();
    for frame in 1..=DEMO_FRAMES {
        console.play_frame(&mut game);
        if frame % FRAMES_PER_PRINT == 0 {
            defmt::println!("frame {}", frame);
            print(&Picture::of(&game));
        }
    }
    defmt::println!("checksum {=u64:#018x}", game.checksum());
    defmt::assert!(game.checksum() == DEMO_CHECKSUM, "expected {=u64:#018x}", DEMO_CHECKSUM);
    exit(EXIT_SUCCESS)
}

fn print(picture: &Picture) {
    for row in picture.rows {
        let marks = row.map(|light| match light {
            Light::Off => '.',
            Light::Dim => '+',
            Light::Bright => '#',
        });
        defmt::println!("  {} {} {} {} {}", marks[0], marks[1], marks[2], marks[3], marks[4]);
    }
}

fn exit(status: ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    defmt::error!("{}", defmt::Display2Format(info));
    exit(EXIT_FAILURE)
}
