//! What happens along a path: the poses on it, and the steps that the kernel took.

use fixcollide::{Frac, Fx, Sweep, Vector, closest_points, overlaps};
use serde::Serialize;

use crate::figure::{Figure, Outline, Point, point};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InMotion {
    /// Both shapes at even times, from the start of the tick to its end.
    trail: Vec<[Outline; 2]>,
    /// Both shapes at the hit, if there is one.
    impact: Option<[Outline; 2]>,
    /// What a test of the last poses alone would say.
    ends_overlapping: bool,
    steps: Vec<Step>,
}

/// One round of conservative advancement.
#[derive(Serialize)]
struct Step {
    time: f64,
    gap: f64,
    outlines: [Outline; 2],
    /// The closest points.
    between: Option<[Point; 2]>,
}

impl InMotion {
    /// `at` gives both shapes at any time, and `trace` each time and gap of the advancement.
    pub fn of<V: Vector, F: Figure<V>>(
        outcome: Sweep<V>,
        trace: &[(Frac, Fx)],
        stretches: i32,
        at: impl Fn(Frac) -> [F; 2],
    ) -> Self {
        let outlines = |time| at(time).each_ref().map(Outline::of);
        let step = |&(time, gap): &(Frac, Fx)| {
            let [a, b] = at(time);
            let between = closest_points(&a, &b).map(|near| [near.on_a, near.on_b].map(point));
            Step { time: time.to_f64(), gap: gap.to_f64(), outlines: outlines(time), between }
        };
        let (stretch, [a, b]) = (Frac::ONE.to_bits() / stretches, at(Frac::ONE));
        Self {
            trail: (0..=stretches).map(|i| outlines(Frac::from_bits(i * stretch))).collect(),
            impact: outcome.hit().map(|hit| outlines(hit.time)),
            ends_overlapping: overlaps(&a, &b),
            steps: trace.iter().map(step).collect(),
        }
    }
}
