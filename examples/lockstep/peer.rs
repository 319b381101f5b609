//! One player's machine: its own copy of the battle, and its own choice of commands.

use anyhow::Result;
use fixcollide::{Vec2, WorldError, checksum};

use crate::battle::{Battle, Command};
use crate::dice::Dice;
use crate::map::{DISTRICT, Team};

/// A squad gets a new command about once in this many ticks.
const PATIENCE: u32 = 150;

pub struct Peer {
    pub battle: Battle,
    team: Team,
    /// Private to this peer. The other learns only of the commands that come of it.
    dice: Dice,
}

impl Peer {
    pub fn new(team: Team, units: u32, seed: u64) -> Result<Self> {
        let dice = Dice::new(seed ^ (team as u64) << 32);
        Ok(Self { battle: Battle::new(units, seed)?, team, dice })
    }

    /// Sends some of this team's squads toward the districts next to theirs.
    pub fn commands(&mut self) -> Vec<Command> {
        let map = &self.battle.map;
        let own = (0..).zip(&map.homes).filter(|&(squad, _)| map.team(squad) == self.team);
        let order = |(squad, &home)| {
            let is_due = self.battle.time == 0 || self.dice.below(PATIENCE) == 0;
            is_due.then(|| Command { squad, goal: home + self.dice.offset(DISTRICT) })
        };
        own.filter_map(order).collect()
    }

    pub fn checksum(&self) -> u64 {
        checksum(&self.battle)
    }

    /// The smallest fault there can be: one step in one coordinate of one unit.
    pub fn flip_a_bit(&mut self) -> Result<(), WorldError> {
        self.battle.world.edit(0, |unit| {
            let x = unit.position().x.to_bits();
            unit.move_by(Vec2::from_bits([(x ^ 1) - x, 0]));
        })
    }
}
