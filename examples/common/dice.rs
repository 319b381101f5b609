//! Seeded chance, for the scenes.

use fixcollide::{Angle, Fx, Vector};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Random numbers from a generator whose output is fixed for good, as a lockstep game needs.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    pub fn angle(&mut self) -> Angle {
        Angle::from_bits(self.0.next_u32())
    }

    /// Up to `reach` either way along each axis.
    pub fn offset<V: Vector>(&mut self, reach: Fx) -> V {
        let mut shares = V::default().to_bits();
        shares.as_mut().fill_with(|| self.0.next_u32().cast_signed() >> 15);
        V::from_bits(shares) * reach
    }
}
