//! The rules. A fight is plain data, so saving it is a copy.

use fixcollide::{
    Checksum, Checksummer, Facing, Fighter, Fx, Shape, Strike, Vec2, fx, separate_pushboxes, vec2,
};
use serde::{Deserialize, Serialize};

use super::moves::{JAB, KICK, Move, STANDING, TARGETS};

pub const WALLS: [Fx; 2] = [fx!(-4), fx!(4)];
const WALK: Fx = fx!(0.055);
const JUMP: Fx = fx!(0.27);
const GRAVITY: Fx = fx!(0.014);
const FRICTION: Fx = fx!(0.87);
const HEALTH: u8 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// 1 for forward and -1 for back.
    pub stick: i8,
    pub jump: bool,
    pub attack: Option<Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attack {
    Jab,
    Kick,
}

impl Attack {
    pub fn data(self) -> &'static Move {
        match self {
            Self::Jab => &JAB,
            Self::Kick => &KICK,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Free,
    Attacking { attack: Attack, age: u8, has_hit: bool },
    Stunned { frames: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub action: Action,
    pub health: u8,
    pub wins: u32,
    /// What this player hit on this frame.
    pub landed: Option<(Attack, Strike)>,
}

impl Player {
    fn new(facing: Facing, wins: u32) -> Self {
        let (position, velocity) = (facing * vec2!(-1.5, 0), Vec2::ZERO);
        Self {
            position,
            velocity,
            facing,
            action: Action::Free,
            health: HEALTH,
            wins,
            landed: None,
        }
    }

    pub fn boxes(&self) -> Fighter<'static, Shape<4>> {
        let frame = match self.action {
            Action::Attacking { attack, age, .. } => attack.data().frame(age),
            Action::Free | Action::Stunned { .. } => STANDING,
        };
        frame.at(self.position, self.facing)
    }

    fn act(&mut self, input: Input, opponent: Vec2) {
        let is_grounded = self.position.y == Fx::ZERO && self.velocity.y == Fx::ZERO;
        if is_grounded && self.action == Action::Free {
            self.facing = Facing::towards(self.position, opponent).unwrap_or(self.facing);
            self.velocity.x = self.facing * WALK * i32::from(input.stick.signum());
            self.velocity.y = if input.jump { JUMP } else { Fx::ZERO };
        } else if is_grounded {
            self.velocity.x *= FRICTION;
        }
        self.action = match (self.action, input.attack) {
            (Action::Free, Some(attack)) => Action::Attacking { attack, age: 0, has_hit: false },
            (Action::Attacking { attack, age, has_hit }, _) if age < attack.data().recovery => {
                Action::Attacking { attack, age: age + 1, has_hit }
            }
            (Action::Stunned { frames: frames @ 1.. }, _) => Action::Stunned { frames: frames - 1 },
            _ => Action::Free,
        };
        self.position += self.velocity;
        self.velocity.y -= GRAVITY;
        if self.position.y <= Fx::ZERO {
            (self.position.y, self.velocity.y) = (Fx::ZERO, Fx::ZERO);
        }
    }

    /// A move hits once, and the first hurtbox in the list that it meets is the one that counts.
    fn strike(&mut self, opponent: &Self) {
        self.landed = None;
        if let Action::Attacking { attack, age, has_hit: false } = self.action
            && let Some(strike) = self.boxes().strikes(opponent.boxes()).next()
        {
            self.landed = Some((attack, strike));
            self.action = Action::Attacking { attack, age, has_hit: true };
        }
    }

    fn suffer(&mut self, opponent: &Self) {
        let Some((attack, strike)) = opponent.landed else { return };
        let (attack, (_, multiplier)) = (attack.data(), TARGETS[strike.hurtbox as usize]);
        self.health = self.health.saturating_sub(attack.damage * multiplier);
        self.velocity = opponent.facing * attack.knockback;
        self.action = Action::Stunned { frames: attack.stun };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    pub players: [Player; 2],
    /// The way that the first player faces when a round starts.
    pub start: Facing,
}

impl Fight {
    pub fn new(start: Facing) -> Self {
        Self { players: [Player::new(start, 0), Player::new(-start, 0)], start }
    }

    /// Each stage reads the players as the last one left them, so neither goes first.
    pub fn advance(&mut self, inputs: [Input; 2]) {
        if self.players.iter().any(|player| player.health == 0) {
            let [a, b] = self.players.map(|player| player.wins + u32::from(player.health > 0));
            self.players = [Player::new(self.start, a), Player::new(-self.start, b)];
        }

        let [a, b] = self.players;
        self.players[0].act(inputs[0], b.position);
        self.players[1].act(inputs[1], a.position);

        // Exactly on top of the other, the first player goes back the way it came.
        let pushboxes = self.players.map(|player| player.boxes().pushbox());
        let pushes = separate_pushboxes(pushboxes, WALLS, -self.players[0].facing);
        for (player, push) in self.players.iter_mut().zip(pushes) {
            player.position.x += push;
        }

        for stage in [Player::strike, Player::suffer] {
            let [a, b] = self.players;
            stage(&mut self.players[0], &b);
            stage(&mut self.players[1], &a);
        }
    }
}

impl Checksum for Action {
    fn add_to(&self, sum: &mut Checksummer) {
        match *self {
            Self::Free => 0_u8.add_to(sum),
            Self::Attacking { attack, age, has_hit } => {
                (1_u8, attack as u8, age, has_hit).add_to(sum);
            }
            Self::Stunned { frames } => (2_u8, frames).add_to(sum),
        }
    }
}

impl Checksum for Player {
    fn add_to(&self, sum: &mut Checksummer) {
        let Self { position, velocity, facing, action, health, wins, landed } = *self;
        let landed = landed.map(|(attack, strike)| (attack as u8, strike));
        (position, velocity, facing, action, health, wins, landed).add_to(sum);
    }
}

impl Checksum for Fight {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.players, self.start).add_to(sum);
    }
}
