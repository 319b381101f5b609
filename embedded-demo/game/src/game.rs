//! The rules, a frame at a time.

use fixcollide::{Aabb, Circle, Frac, Fx, Hit, Polygon, Vec2, checksum, fx};

use crate::ball::{self, Ball};
use crate::court::Court;
use crate::paddle::Paddle;
use crate::pilot::{Buttons, Pilot};
use crate::spinner::Spinner;

const LIVES: u8 = 3;
const SERVE_FRAMES: u8 = 20;
const FIRST_SPEED: Fx = fx!(0.1);
const SPEED_PER_POINT: Fx = fx!(0.002);

/// What is worth telling about a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub enum Event {
    /// The paddle sent the ball back.
    Batted,
    /// The ball bounced off the spinner.
    Deflected,
    /// A brick broke, and others remain.
    BrickBroken,
    /// The last brick broke, and they are all back.
    Cleared,
    /// The ball got past the paddle, and there is another.
    BallLost,
    /// The last ball was lost, and a new game has begun.
    GameOver {
        /// How many bricks the old game broke.
        score: u16,
    },
}

/// A game of breakout. When it is over, the next one starts.
pub struct Game {
    ball: Ball,
    court: Court,
    paddle: Paddle,
    pilot: Pilot,
    spinner: Spinner,
    frames_to_serve: u8,
    lives: u8,
    score: u16,
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// A game that plays itself until a button is pressed.
    #[must_use]
    pub fn new() -> Self {
        Self {
            ball: Ball::resting_at(Paddle::START.tee()),
            court: Court::new(),
            paddle: Paddle::START,
            pilot: Pilot::UNATTENDED,
            spinner: Spinner::default(),
            frames_to_serve: SERVE_FRAMES,
            lives: LIVES,
            score: 0,
        }
    }

    /// Plays one frame.
    pub fn step(&mut self, pressed: Buttons) -> Option<Event> {
        let buttons = self.pilot.choose(pressed, &self.paddle, self.ball.center.x);
        self.paddle.steer(buttons);
        if self.frames_to_serve > 0 {
            self.hold_ball();
            return None;
        }
        if self.ball.center.y < Fx::ZERO {
            return Some(self.lose_ball());
        }
        // The paddle goes first, since it can push the ball into a wall and the flight undoes that.
        let speed = self.speed();
        let is_batted = self.paddle.bat(&mut self.ball, speed);
        self.fly().or(is_batted.then_some(Event::Batted))
    }

    /// The ball.
    #[must_use]
    pub fn ball(&self) -> Circle {
        self.ball.shape()
    }

    /// The paddle.
    #[must_use]
    pub fn paddle(&self) -> Aabb {
        self.paddle.shape()
    }

    /// The turning polygon.
    #[must_use]
    pub fn spinner(&self) -> Polygon<4> {
        self.spinner.shape()
    }

    /// The bricks that still stand.
    pub fn bricks(&self) -> impl Iterator<Item = Aabb> {
        self.court.bricks()
    }

    /// How many bricks this game has broken.
    #[must_use]
    pub fn score(&self) -> u16 {
        self.score
    }

    /// A checksum of everything that changes.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        let Self { ball, court, paddle, pilot, spinner, frames_to_serve, lives, score } = self;
        let bodies = (ball.center, ball.velocity, court.broken(), paddle.x, spinner.angle);
        checksum(&(bodies, pilot.idle_frames, frames_to_serve, lives, score))
    }

    fn speed(&self) -> Fx {
        (FIRST_SPEED + SPEED_PER_POINT * i32::from(self.score)).min(ball::TOP_SPEED)
    }

    fn hold_ball(&mut self) {
        let speed = self.speed();
        self.frames_to_serve -= 1;
        self.ball.center = self.paddle.tee();
        self.paddle.launch(&mut self.ball, speed);
        self.spinner.turn(Frac::ONE);
    }

    /// A frame ends at its first hit. The time lost is too short to see.
    fn fly(&mut self) -> Option<Event> {
        self.ball.fall();
        let on_court = self.court.sweep(&self.ball);
        let is_first = |hit: &Hit| on_court.is_none_or(|other| hit.time < other.hit.time);

        if let Some(hit) = self.spinner.sweep(&self.ball).filter(is_first) {
            self.advance(hit.travel, hit.time);
            self.ball.bounce(hit.normal, Spinner::velocity_at(hit.point));
            Some(Event::Deflected)
        } else if let Some(impact) = on_court {
            self.advance(impact.hit.travel, impact.hit.time);
            self.ball.bounce(impact.hit.normal, Vec2::ZERO);
            self.court.strike(impact.id).then(|| self.score_brick())
        } else {
            self.advance(self.ball.velocity, Frac::ONE);
            None
        }
    }

    fn advance(&mut self, travel: Vec2, time: Frac) {
        self.ball.center += travel;
        self.spinner.turn(time);
    }

    fn score_brick(&mut self) -> Event {
        self.score = self.score.saturating_add(1);
        if self.bricks().next().is_some() {
            return Event::BrickBroken;
        }
        self.court.restore_bricks();
        self.tee_up();
        Event::Cleared
    }

    fn lose_ball(&mut self) -> Event {
        self.tee_up();
        self.lives -= 1;
        if self.lives > 0 {
            return Event::BallLost;
        }
        self.court.restore_bricks();
        self.lives = LIVES;
        Event::GameOver { score: core::mem::take(&mut self.score) }
    }

    fn tee_up(&mut self) {
        self.ball = Ball::resting_at(self.paddle.tee());
        self.frames_to_serve = SERVE_FRAMES;
    }
}
