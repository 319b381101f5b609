//! The battle of the `lockstep` example. Nothing else in the playground knows its insides.

use fixcollide::{Form, Shape};
use wasm_bindgen::prelude::*;

use crate::battle::INFANTRY;
use crate::map::{DISTRICT, Team};
use crate::outline::corners_and_radius;
use crate::peer::Peer;
use crate::thrown;

/// Two peers, who share only their commands.
#[wasm_bindgen]
pub struct Crowd([Peer; 2]);

#[wasm_bindgen]
impl Crowd {
    /// `units` is at least 1.
    #[wasm_bindgen(constructor)]
    pub fn new(units: u32, seed: u32) -> Result<Self, JsError> {
        let peer = |team| Peer::new(team, units, seed.into()).map_err(thrown);
        Ok(Self([peer(Team::Red)?, peer(Team::Blue)?]))
    }

    /// Runs one tick on both peers, and returns how many contacts each resolved.
    pub fn tick(&mut self) -> Result<u64, JsError> {
        let [red, blue] = &mut self.0;
        let commands = [red.commands(), blue.commands()].concat();
        blue.battle.tick(&commands).map_err(thrown)?;
        red.battle.tick(&commands).map_err(thrown)
    }

    pub fn time(&self) -> u32 {
        self.0[0].battle.time
    }

    /// Of each peer, as `lockstep` prints them.
    pub fn checksums(&self) -> Vec<String> {
        self.0.iter().map(|peer| format!("{:016x}", peer.checksum())).collect()
    }

    /// The side of the square map, whose corner is at (0, 0).
    pub fn side(&self) -> f64 {
        f64::from(self.0[0].battle.map.across) * DISTRICT.to_f64()
    }

    /// The width of the grid's cells for soldiers.
    pub fn cell() -> f64 {
        (INFANTRY.radius() * 2).to_f64()
    }

    /// Packed as by `pack`.
    pub fn buildings(&self) -> Vec<f32> {
        pack(self.0[0].battle.map.buildings.iter())
    }

    /// Packed as by `pack`.
    pub fn units(&self, is_red: bool) -> Vec<f32> {
        let battle = &self.0[0].battle;
        let bodies = battle.units.iter().zip(battle.world.iter());
        pack(bodies.filter_map(|(unit, (_, body))| match &body.form {
            Form::Shape(shape) if (unit.team == Team::Red) == is_red => Some(shape),
            _ => None,
        }))
    }

    /// Both ends of the last move of each shot in flight: four numbers a shot.
    pub fn shots(&self) -> Vec<f32> {
        let shots = self.0[0].battle.shots.iter();
        let ends = shots.flat_map(|shot| [shot.position - shot.velocity, shot.position]);
        ends.flat_map(fixcollide::Vec2::to_f32).collect()
    }
}

/// For each shape its radius, how many corners it has, and then their coordinates.
fn pack<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Vec<f32> {
    let mut numbers = Vec::new();
    for (corners, radius) in shapes.map(corners_and_radius) {
        #[expect(clippy::cast_precision_loss, reason = "a shape has at most 8 corners")]
        numbers.extend([radius.to_f32(), corners.len() as f32]);
        numbers.extend(corners.iter().flat_map(|corner| corner.to_f32()));
    }
    numbers
}
