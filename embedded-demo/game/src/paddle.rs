//! The paddle, and how it aims the ball.

use fixcollide::{Aabb, Angle, Dir2, Fx, Turn, Vec2, contact, fx, shape, vec2};

use crate::ball::Ball;
use crate::pilot::Buttons;

const SHAPE: Aabb = shape!(Aabb::new(vec2!(-1, 0), vec2!(1, 0.8)));
const LEFTMOST: Fx = fx!(1);
const RIGHTMOST: Fx = fx!(4);
/// In units a frame.
pub const SPEED: Fx = fx!(0.125);
/// How far from upright the ball leaves either end.
const SLANT: Turn = Turn::from_degrees(fx!(45));
/// Off the middle, so that a serve is slanted.
const TEE: Vec2 = vec2!(0.5, 1.1);

pub struct Paddle {
    pub x: Fx,
}

impl Paddle {
    pub const START: Self = Self { x: fx!(2) };

    pub const fn shape(&self) -> Aabb {
        SHAPE.moved(Vec2::new(self.x, Fx::ZERO))
    }

    pub fn tee(&self) -> Vec2 {
        TEE + Vec2::new(self.x, Fx::ZERO)
    }

    pub fn steer(&mut self, buttons: Buttons) {
        let direction = i32::from(buttons.right) - i32::from(buttons.left);
        self.x = (self.x + SPEED * direction).clamp(LEFTMOST, RIGHTMOST);
    }

    /// Sends the ball back up if they overlap, and says whether they did.
    ///
    /// The paddle can slide into the ball from the side, so the way out is the shortest one.
    pub fn bat(&self, ball: &mut Ball, speed: Fx) -> bool {
        let Some(overlap) = contact(&ball.shape(), &self.shape()) else { return false };
        ball.center += overlap.push;
        self.launch(ball, speed);
        true
    }

    pub fn launch(&self, ball: &mut Ball, speed: Fx) {
        let heading = Angle::QUARTER - SLANT * (ball.center.x - self.x);
        ball.velocity = Dir2::from_angle(heading) * speed;
    }
}
