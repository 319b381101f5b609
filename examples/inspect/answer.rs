//! From a case to a line of JSON. An `f64` holds every fixed-point value exactly, and is printed so
//! that it reads back the same.

use fixcollide::{contact, distance};
use serde_json::{Value, json};

use crate::case::{Case, Query};

pub fn to(Case { query, a, b }: &Case) -> Value {
    match query {
        Query::Contact => match contact(a, b) {
            Some(hit) => json!({
                "overlap": true,
                "depth": hit.depth.to_f64(),
                "normal": hit.normal.to_f64(),
                "push": hit.push.to_f64(),
                "point": hit.point.to_f64(),
            }),
            None => json!({ "overlap": false, "distance": distance(a, b).to_f64() }),
        },
    }
}
