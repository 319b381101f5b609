//! Telling whether two sets of static colliders are the same, without reading them.
//!
//! A count of changes would not do: after a rollback, a different change brings it back to the
//! same number. So a world keeps the sum of a 64-bit hash of each, which depends on them alone.
//! Stamps are never stored or sent, so they may differ between platforms.

use core::hash::{Hash, Hasher};

#[inline(never)]
pub fn stamp(value: &impl Hash) -> u64 {
    let mut mixer = Mixer(0);
    value.hash(&mut mixer);
    mixer.finish()
}

/// The hash behind `checksum` would link a panic path into every program that has a world.
struct Mixer(u64);

impl Hasher for Mixer {
    fn write_u32(&mut self, word: u32) {
        /// 2^64 over the golden ratio.
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        // After two rounds, each bit of the word has reached every bit of the state.
        let round = |state: u64| (state ^ state >> 29).wrapping_mul(ODD);
        self.0 = round(round(self.0.wrapping_add(ODD) ^ u64::from(word))).rotate_left(32);
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u32(byte.into());
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
