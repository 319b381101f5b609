//! From a case to a line of JSON. An `f64` holds every fixed-point value exactly, and is printed so
//! that it reads back the same.

use fixcollide::dim3::Vec3;
use fixcollide::{Convex, Sweep, Vec2, Vector, contact, distance};
use serde_json::{Value, json};

use crate::case::Case;

pub fn to(case: &Case) -> Value {
    match case {
        Case::Flat(case) => match case.sweep() {
            Some(sweep) => in_motion(sweep, !case.is_turning()),
            None => at_rest(&case.a, &case.b),
        },
        Case::Solid(case) => match case.sweep() {
            Some(sweep) => in_motion(sweep, true),
            None => at_rest(&case.a, &case.b),
        },
    }
}

trait Printed: Vector {
    fn json(self) -> Value;
    fn direction(direction: Self::Direction) -> Value;
}

macro_rules! printed {
    ($($vector:ty),*) => {$(
        impl Printed for $vector {
            fn json(self) -> Value {
                json!(self.to_f64())
            }

            fn direction(direction: Self::Direction) -> Value {
                json!(direction.to_f64())
            }
        }
    )*};
}
printed!(Vec2, Vec3);

fn in_motion<V: Printed>(sweep: Sweep<V>, has_travel: bool) -> Value {
    match sweep {
        Sweep::Clear => json!({ "outcome": "clear" }),
        Sweep::Overlapping(_) => json!({ "outcome": "overlapping" }),
        Sweep::Undecided(hit) => json!({ "outcome": "undecided", "time": hit.time.to_f64() }),
        Sweep::Hit(hit) => {
            let mut answer = json!({
                "outcome": "hit",
                "time": hit.time.to_f64(),
                "normal": V::direction(hit.normal),
                "point": hit.point.json(),
            });
            if has_travel {
                answer["travel"] = hit.travel.json();
            }
            answer
        }
    }
}

fn at_rest<V: Printed>(a: &impl Convex<V>, b: &impl Convex<V>) -> Value {
    match contact(a, b) {
        Some(hit) => json!({
            "overlap": true,
            "depth": hit.depth.to_f64(),
            "normal": V::direction(hit.normal),
            "push": hit.push.json(),
            "point": hit.point.json(),
        }),
        None => json!({ "overlap": false, "distance": distance(a, b).to_f64() }),
    }
}
