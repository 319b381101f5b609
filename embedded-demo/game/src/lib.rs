//! Breakout for a 5 by 5 display and two buttons, with no heap and no hardware in it.
//!
//! One unit is one LED. The origin is the bottom left corner of the display, and y is up.

#![no_std]

mod ball;
mod court;
mod game;
mod paddle;
mod picture;
mod pilot;
mod spinner;

pub use game::{Event, Game};
pub use picture::{Light, Picture};
pub use pilot::{Buttons, PATIENCE};

/// How long the game plays itself on QEMU.
pub const DEMO_FRAMES: u32 = 1500;
/// [`Game::checksum`] after [`DEMO_FRAMES`] with no button pressed, on every processor.
pub const DEMO_CHECKSUM: u64 = 0x61bc_6447_74ca_0ee3;
