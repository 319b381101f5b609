//! All that the page knows of geometry. It reads a case as `inspect` does, asks fixcollide, and
//! hands back floats to draw. web/types.d.ts describes what it writes.

mod at_rest;
mod crowd;
mod figure;
mod in_motion;
mod scene;

#[path = "../../../inspect/answer.rs"]
mod answer;
#[path = "../../../inspect/case.rs"]
mod case;
#[path = "../../../inspect/flat.rs"]
#[allow(dead_code, reason = "the page has a camera, so it need not centre a case")]
mod flat;
#[path = "../../../common/outline.rs"]
mod outline;
#[path = "../../../inspect/solid.rs"]
mod solid;
#[path = "../../../inspect/written.rs"]
mod written;

#[path = "../../../lockstep/battle.rs"]
mod battle;
#[path = "../../../common/dice.rs"]
mod dice;
#[path = "../../../lockstep/map.rs"]
mod map;
#[path = "../../../lockstep/peer.rs"]
#[allow(dead_code, reason = "only the example's own program plants a desync")]
mod peer;

use wasm_bindgen::JsError;

/// Shows the whole chain of causes, as the command-line examples do.
fn thrown(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(&format!("{:#}", error.into()))
}
