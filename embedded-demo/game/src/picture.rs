//! The game as 25 lights.

use fixcollide::{Fx, Vec2, vec2};

use crate::Game;

const SIDE: usize = 5;

/// How much an LED shines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    /// Nothing is here.
    Off,
    /// A brick or the spinner.
    Dim,
    /// The ball or the paddle.
    Bright,
}

/// One frame for the LED matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// From the top, each from the left.
    pub rows: [[Light; SIDE]; SIDE],
}

impl Picture {
    /// What the game looks like now.
    #[must_use]
    pub fn of(game: &Game) -> Self {
        let mut picture = Self { rows: [[Light::Off; SIDE]; SIDE] };
        let bricks = game.bricks().map(|brick| brick.center());
        for point in bricks.chain(game.spinner().corners()) {
            picture.plot(point, Light::Dim);
        }
        let (paddle, half_led) = (game.paddle().center(), vec2!(0.5, 0));
        for point in [paddle - half_led, paddle + half_led, game.ball().center()] {
            picture.plot(point, Light::Bright);
        }
        picture
    }

    fn plot(&mut self, point: Vec2, light: Light) {
        let index = |n: Fx| usize::try_from(n.floor_to_int()).ok().filter(|&i| i < SIDE);
        if let (Some(x), Some(y)) = (index(point.x), index(point.y)) {
            self.rows[SIDE - 1 - y][x] = light;
        }
    }
}
