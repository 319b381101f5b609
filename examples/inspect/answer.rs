//! From a case to a line of JSON. An `f64` holds every fixed-point value exactly, and is printed so
//! that it reads back the same.

use fixcollide::{Sweep, contact, distance};
use serde_json::{Value, json};

use crate::case::Case;

pub fn to(case: &Case) -> Value {
    match case.sweep() {
        None => at_rest(case),
        Some(Sweep::Clear) => json!({ "outcome": "clear" }),
        Some(Sweep::Overlapping(_)) => json!({ "outcome": "overlapping" }),
        Some(Sweep::Undecided(hit)) => json!({ "outcome": "undecided", "time": hit.time.to_f64() }),
        Some(Sweep::Hit(hit)) => {
            let mut answer = json!({
                "outcome": "hit",
                "time": hit.time.to_f64(),
                "normal": hit.normal.to_f64(),
                "point": hit.point.to_f64(),
            });
            if !case.is_turning() {
                answer["travel"] = json!(hit.travel.to_f64());
            }
            answer
        }
    }
}

fn at_rest(Case { a, b, .. }: &Case) -> Value {
    match contact(a, b) {
        Some(hit) => json!({
            "overlap": true,
            "depth": hit.depth.to_f64(),
            "normal": hit.normal.to_f64(),
            "push": hit.push.to_f64(),
            "point": hit.point.to_f64(),
        }),
        None => json!({ "overlap": false, "distance": distance(a, b).to_f64() }),
    }
}
