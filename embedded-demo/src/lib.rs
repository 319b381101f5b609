//! The micro:bit as a games console. The same code drives the v1, the v2 and QEMU's v1.

#![no_std]

use breakout::{Buttons, Game, Light, Picture};
use embedded_hal::digital::InputPin;
use microbit::Board;
use microbit::display::blocking::Display;
use microbit::hal::Timer;
use microbit::hal::gpio::{Input, Pin, PullUp};
use microbit::pac::TIMER0;

/// The two buttons and the LED matrix.
pub struct Console {
    button_a: Pin<Input<PullUp>>,
    button_b: Pin<Input<PullUp>>,
    display: Display,
    timer: Timer<TIMER0>,
}

impl Console {
    /// The console, unless the board has been taken already.
    #[must_use]
    pub fn take() -> Option<Self> {
        let board = Board::take()?;
        let mut display = Display::new(board.display_pins);
        display.set_delay_ms(1);
        Some(Self {
            // QEMU lacks the board's pull-up resistors, and would read both buttons as pressed.
            button_a: board.buttons.button_a.into_pullup_input().degrade(),
            button_b: board.buttons.button_b.into_pullup_input().degrade(),
            display,
            timer: Timer::new(board.TIMER0),
        })
    }

    /// Plays one frame, and shows it for 24 ms on a v1 or 30 ms on a v2.
    pub fn play_frame(&mut self, game: &mut Game) {
        if let Some(event) = game.step(self.buttons()) {
            defmt::info!("{}, score {}", event, game.score());
        }
        self.show(&Picture::of(game));
    }

    fn buttons(&mut self) -> Buttons {
        Buttons {
            left: self.button_a.is_low() == Ok(true),
            right: self.button_b.is_low() == Ok(true),
        }
    }

    /// An LED is either on or off, so a dim one is on for less of the time. Two short rounds
    /// flicker less than one long one.
    fn show(&mut self, picture: &Picture) {
        for _ in 0..2 {
            for (least, milliseconds) in [(Light::Dim, 5), (Light::Bright, 10)] {
                let leds = picture.rows.map(|row| row.map(|light| u8::from(light >= least)));
                self.display.show(&mut self.timer, leds, milliseconds);
            }
        }
    }
}
