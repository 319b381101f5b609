//! Doing what ggrs asks: saving, loading and advancing a fight.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use fixcollide::{Facing, checksum};
use ggrs::{GgrsRequest, PredictRepeatLast, SessionBuilder};

use super::rules::{Fight, Input};
use super::script;

/// How far the sync test rolls back.
pub const CHECK_DISTANCE: usize = 8;

pub struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Fight;
    type Address = SocketAddr;
}

/// A fight as one machine knows it.
pub struct Timeline {
    fight: Fight,
    /// The fight after each frame. A rollback rewrites its end.
    pub history: Vec<Fight>,
    pub rollbacks: usize,
    pub frames_replayed: usize,
}

impl Timeline {
    pub fn new() -> Self {
        let fight = Fight::new(Facing::Right);
        Self { fight, history: Vec::new(), rollbacks: 0, frames_replayed: 0 }
    }

    pub fn handle(
        &mut self,
        requests: Vec<GgrsRequest<Config>>,
        mut advance: impl FnMut(&mut Fight, [Input; 2]),
    ) -> Result<()> {
        for request in requests {
            match request {
                // Without a checksum, ggrs would have nothing to compare, and every test would pass.
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.fight), Some(checksum(&self.fight).into()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.fight = cell.load().context("ggrs loaded a frame that was not saved")?;
                    self.frames_replayed += self.history.drain(usize::try_from(frame)?..).count();
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    advance(&mut self.fight, [inputs[0].0, inputs[1].0]);
                    self.history.push(self.fight);
                }
            }
        }
        Ok(())
    }
}

/// Plays by the rules in `advance`, rolling back on every frame, and fails if a replay differs.
pub fn sync_test(
    seed: u64,
    frames: u32,
    mut advance: impl FnMut(&mut Fight, [Input; 2]),
) -> Result<Timeline> {
    let mut session = SessionBuilder::<Config>::new()
        .with_max_prediction_window(CHECK_DISTANCE + 1)
        .with_check_distance(CHECK_DISTANCE)
        .start_synctest_session()?;
    let mut timeline = Timeline::new();
    for frame in 0..frames {
        for player in [0, 1] {
            session.add_local_input(player.into(), script::input(seed, player, frame))?;
        }
        timeline.handle(session.advance_frame()?, &mut advance)?;
    }
    Ok(timeline)
}
