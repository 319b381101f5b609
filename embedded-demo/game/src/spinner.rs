//! The polygon that turns in the middle of the court, like the hand of a clock.

use fixcollide::{
    Angle, Frac, Fx, Hit, Motion, Polygon, Pose, Turn, Vec2, fx, shape, sweep_turning, vec2,
};

use crate::ball::Ball;

const HUB: Vec2 = vec2!(2.5, 2.5);
const OUTLINE: Polygon<4> =
    shape!(Polygon::new([vec2!(0.75, 0), vec2!(0, 0.2), vec2!(-0.2, 0), vec2!(0, -0.2)]));

const TURN_PER_FRAME: Turn = Turn::from_degrees(fx!(3));
const RADIANS_PER_FRAME: Fx = fx!(0.05236);

#[derive(Default)]
pub struct Spinner {
    pub angle: Angle,
}

impl Spinner {
    pub const fn shape(&self) -> Polygon<4> {
        OUTLINE.at(Pose::new(HUB, self.angle))
    }

    /// Where the ball would meet the spinner during this frame, while both move.
    pub fn sweep(&self, ball: &Ball) -> Option<Hit> {
        let flight = Motion { by: ball.velocity, ..Motion::STILL };
        let spin = Motion { turn: TURN_PER_FRAME, ..Motion::STILL };
        sweep_turning(&ball.shape(), flight, &self.shape(), spin).hit()
    }

    pub fn turn(&mut self, share_of_frame: Frac) {
        self.angle += TURN_PER_FRAME * share_of_frame;
    }

    pub fn velocity_at(point: Vec2) -> Vec2 {
        (point - HUB).perp() * RADIANS_PER_FRAME
    }
}
