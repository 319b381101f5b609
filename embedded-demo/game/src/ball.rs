//! The ball, and how it bounces.

use fixcollide::{Circle, Dir2, Fx, Vec2, fx, shape, vec2};

const SHAPE: Circle = shape!(Circle::new(Vec2::ZERO, fx!(0.15)));
/// Just enough that a level flight between the side walls comes to an end.
const GRAVITY: Vec2 = vec2!(0, -0.0003);
/// Less than the paddle is thick, so the paddle needs no sweep.
pub const TOP_SPEED: Fx = fx!(0.2);

pub struct Ball {
    pub center: Vec2,
    /// In units a frame.
    pub velocity: Vec2,
}

impl Ball {
    pub const fn resting_at(center: Vec2) -> Self {
        Self { center, velocity: Vec2::ZERO }
    }

    pub const fn shape(&self) -> Circle {
        SHAPE.moved(self.center)
    }

    pub fn fall(&mut self) {
        self.velocity = (self.velocity + GRAVITY).clamp_length(TOP_SPEED);
    }

    pub fn bounce(&mut self, normal: Dir2, surface_velocity: Vec2) {
        let relative = self.velocity - surface_velocity;
        // A ball that was pushed into a wall may be on its way out already.
        if relative.along(normal) < Fx::ZERO {
            self.velocity = relative.reflect(normal) + surface_velocity;
        }
    }
}
