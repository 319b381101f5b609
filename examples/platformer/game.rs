//! The rules. All of the state is plain data, so a copy of it is a saved game.

use fixcollide::{Aabb, Checksum, Checksummer, Either, Fx, Mover, Up, Vec2, fx, shape, vec2};

use crate::level::{self, MAP, START};

const HERO: Aabb = shape!(Aabb::new(vec2!(-0.375, -0.875), vec2!(0.375, 0)));
const MOVER: Mover = Mover { step: fx!(0.3), snap: fx!(0.3), ..Mover::new(Up::NegY) };

// In tiles and ticks.
const RUN: Fx = fx!(0.125);
const JUMP: Fx = fx!(0.3);
const GRAVITY: Fx = fx!(0.016);

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// -1 for left, 1 for right.
    pub run: i32,
    pub jumps: bool,
    pub drops: bool,
}

#[derive(Clone, Copy)]
pub struct Game {
    pub tick: u32,
    pub deaths: u32,
    pub has_won: bool,
    pub feet: Vec2,
    fall: Fx,
    is_standing: bool,
}

impl Game {
    pub const NEW: Self =
        Self { tick: 0, deaths: 0, has_won: false, feet: START, fall: Fx::ZERO, is_standing: true };

    pub fn hero(&self) -> Aabb {
        HERO.moved(self.feet)
    }

    pub fn advance(&mut self, input: Input) {
        self.tick += 1;
        self.fall = if input.jumps && self.is_standing { -JUMP } else { self.fall + GRAVITY };

        let mover = Mover { drops: input.drops, ..MOVER };
        let scenery = (MAP, level::platforms(self.tick));
        let outcome =
            mover.move_and_slide(&self.hero(), Vec2::new(RUN * input.run, self.fall), &scenery);
        self.feet += outcome.travel;
        self.is_standing = outcome.floor.is_some();
        if self.is_standing || outcome.ceiling.is_some() && self.fall < Fx::ZERO {
            self.fall = Fx::ZERO;
        }

        let is_spike = |id| matches!(id, Either::First(cell) if level::letter(cell) == b'^');
        if outcome.is_crushed || outcome.touches().any(|touch| is_spike(touch.id)) {
            *self = Self { tick: self.tick, deaths: self.deaths + 1, ..Self::NEW };
        }
        self.has_won |= MAP.cell_at(self.hero().center()).map(level::letter) == Some(b'F');
    }
}

impl Checksum for Game {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.tick, self.deaths, self.has_won, self.feet, self.fall, self.is_standing).add_to(sum);
    }
}
