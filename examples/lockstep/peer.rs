//! One player's machine: its own copy of the battle, and its own choice of commands.

use anyhow::Result;
use fixcollide::{Fx, checksum};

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
        let mut battle = Battle::new(units, seed)?;
        let mut dice = Dice::new(seed ^ (team as u64) << 32);
        if team == Team::Blue {
            for last in 1..units {
                battle.roster.swap(last as usize, dice.below(last + 1) as usize);
            }
        }
        Ok(Self { battle, team, dice })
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
    pub fn flip_a_bit(&mut self) {
        let x = &mut self.battle.units[0].position.x;
        *x = Fx::from_bits(x.to_bits() ^ 1);
    }
}
