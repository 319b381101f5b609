//! Many circles or spheres, and the same as the peers want them.

use std::array::from_fn;

use anyhow::Result;
use fixcollide::{Entry, Fx};
use rand::RngExt;

use super::parry::bounding_volume::Aabb;
use super::parry::math::Vector;
use super::{Ball, D, Direction, Point, float, trees};
use crate::cases::Layout;
use crate::table::Dice;

/// A centre and a radius.
pub type Disc = (Vector, f32);

/// Where a number of balls may fall.
pub struct Scatter {
    layout: Layout,
    count: f64,
    clumps: [[f64; D]; 20],
}

#[expect(clippy::cast_precision_loss, reason = "there are two or three dimensions")]
fn side_of(volume: f64) -> f64 {
    volume.powf(1.0 / D as f64)
}

impl Scatter {
    pub fn new(layout: Layout, count: u32, dice: &mut Dice) -> Self {
        let count = f64::from(count);
        let clumps = from_fn(|_| from_fn(|_| dice.random_range(0.0..40.0 * side_of(count))));
        Self { layout, count, clumps }
    }

    pub fn balls(&self, count: u32, dice: &mut Dice) -> Result<Vec<Ball>> {
        let (side, clump_side) = (2.0 * side_of(self.count), 2.0 * side_of(self.count / 320.0));
        let ball = |clump: &[f64; D]| {
            let share: [f64; D] = from_fn(|_| dice.random());
            let along = (share[0] - 0.5) * self.count / 2.0;
            let center: [f64; D] = from_fn(|d| match self.layout {
                Layout::Uniform => share[d] * side,
                Layout::Clumped => clump[d] + share[d] * clump_side,
                Layout::MixedSizes => share[d] * side * 4.0,
                Layout::Line if d == 0 => along,
                Layout::Diagonal => along,
                Layout::Spot | Layout::Line => 0.0,
            });
            let radius = match self.layout {
                Layout::MixedSizes => 0.05 * 1000_f64.powf(dice.random::<f64>().powi(8)),
                _ => dice.random_range(0.3..0.5),
            };
            Ok(Ball::new(center.try_into()?, radius.try_into()?)?)
        };
        self.clumps.iter().cycle().take(count as usize).map(ball).collect()
    }

    /// Up to 0.1 on each axis, and such that the layout lasts.
    pub fn drift(&self, dice: &mut Dice) -> Point {
        let free: [i32; D] = from_fn(|_| dice.random_range(-6500..=6500));
        Point::from_bits(from_fn(|d| match self.layout {
            Layout::Spot => 6500,
            Layout::Line if d > 0 => 0,
            Layout::Diagonal => free[0],
            _ => free[d],
        }))
    }
}

/// A move of this length, in any direction.
pub fn stride(length: Fx, dice: &mut Dice) -> Result<Point> {
    Ok(Direction::try_from(from_fn::<f64, D, _>(|_| dice.random_range(-1.0..1.0)))? * length)
}

pub fn discs(balls: &[Ball]) -> Vec<Disc> {
    balls.iter().map(|ball| (float(ball.center()), ball.radius().to_f32())).collect()
}

pub fn boxes(discs: &[Disc]) -> impl Iterator<Item = (usize, Aabb)> {
    discs.iter().map(|&(center, radius)| trees::square(center, radius)).enumerate()
}

pub fn entries(first_id: u32, balls: &[Ball]) -> impl Iterator<Item = Entry<D>> {
    (first_id..).zip(balls).map(|(id, ball)| Entry::new(id, ball.bounds()))
}
