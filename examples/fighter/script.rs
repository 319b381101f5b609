//! Seeded input, in place of two people.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rules::{Attack, Input};

/// How many frames each input is held for.
const HOLD: u32 = 9;

/// What `player` presses on `frame`.
pub fn input(seed: u64, player: u8, frame: u32) -> Input {
    let seed = fixcollide::checksum(&(seed, player, frame / HOLD));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Input {
        stick: [-1, 0, 1, 1, 1][random.random_range(0..5)],
        jump: random.random_ratio(1, 8),
        attack: match random.random_range(0..8) {
            0 | 1 => Some(Attack::Jab),
            2 => Some(Attack::Kick),
            _ => None,
        },
    }
}
