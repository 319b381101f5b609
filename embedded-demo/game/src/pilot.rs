//! Who steers: the player, or the game itself once the buttons are left alone.

use fixcollide::{Fx, fx};

use crate::paddle::{self, Paddle};

/// How many frames pass without a press before the game plays itself.
pub const PATIENCE: u32 = 150;

/// Where on the paddle to catch the ball. Changing it keeps a rally from repeating.
const AIMS: [Fx; 5] = [fx!(0.6), fx!(-0.3), fx!(0.8), fx!(-0.7), fx!(0.2)];
const FRAMES_PER_AIM: u32 = 64;

/// Which buttons are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buttons {
    /// Button A.
    pub left: bool,
    /// Button B.
    pub right: bool,
}

impl Buttons {
    /// Neither.
    pub const NONE: Self = Self { left: false, right: false };
}

pub struct Pilot {
    pub idle_frames: u32,
}

impl Pilot {
    pub const UNATTENDED: Self = Self { idle_frames: PATIENCE };

    /// The buttons that the paddle should obey in this frame.
    pub fn choose(&mut self, pressed: Buttons, paddle: &Paddle, ball_x: Fx) -> Buttons {
        self.idle_frames =
            if pressed == Buttons::NONE { self.idle_frames.wrapping_add(1) } else { 0 };
        if self.idle_frames <= PATIENCE {
            return pressed;
        }
        let aim = AIMS[(self.idle_frames / FRAMES_PER_AIM) as usize % AIMS.len()];
        let error = ball_x - aim - paddle.x;
        Buttons { left: error < -paddle::SPEED, right: error > paddle::SPEED }
    }
}
