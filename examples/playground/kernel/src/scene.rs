//! One case, for the page to draw and to point at.

use anyhow::anyhow;
use fixcollide::dim3::{Dir3, Rot3, Vec3};
use fixcollide::{Angle, Fx, Vec2, Vector, distance, ray, trace_turning};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::at_rest::AtRest;
use crate::case::{Case, LONGEST_LINE};
use crate::figure::{Figure, Outline, Point, point};
use crate::in_motion::InMotion;
use crate::{answer, flat, solid, thrown};

#[wasm_bindgen]
pub struct Scene(Case);

#[wasm_bindgen]
impl Scene {
    /// Throws if `inspect` would refuse the case.
    #[wasm_bindgen(constructor)]
    pub fn new(case: &str) -> Result<Self, JsError> {
        if case.len() > LONGEST_LINE {
            return Err(thrown(anyhow!("the case is over 1 MiB")));
        }
        Case::parse(case.as_bytes()).map(Self).map_err(thrown)
    }

    /// The line that `inspect` prints.
    pub fn answer(&self) -> String {
        answer::to(&self.0).to_string()
    }

    /// As JSON.
    pub fn drawing(&self) -> Result<String, JsError> {
        let drawing = match &self.0 {
            Case::Flat(case) => Drawing::of_flat(case),
            Case::Solid(case) => Drawing::of_solid(case),
        };
        serde_json::to_string(&drawing).map_err(thrown)
    }

    /// The index of the nearest flat shape within `slack` of a point.
    #[wasm_bindgen(js_name = bodyNear)]
    pub fn body_near(&self, at: &[f64], slack: f64) -> Option<usize> {
        let Case::Flat(case) = &self.0 else { return None };
        let at = Vec2::try_from(<[f64; 2]>::try_from(at).ok()?).ok()?;
        let gaps = [&case.a, &case.b].map(|shape| distance(shape, &at));
        least(gaps.map(|gap| (gap.to_f64() <= slack).then_some(gap)))
    }

    /// The index of the first solid that a ray meets.
    #[wasm_bindgen(js_name = bodyAlong)]
    pub fn body_along(&self, from: &[f64], by: &[f64]) -> Option<usize> {
        let Case::Solid(case) = &self.0 else { return None };
        let [from, by] = [from, by].map(|v| Vec3::try_from(<[f64; 3]>::try_from(v).ok()?).ok());
        least([&case.a, &case.b].map(|shape| Some(ray(from?, by?, shape).hit()?.time)))
    }
}

/// A quaternion turned further about `axis`, as the axis and then the degrees of a case's `rot`.
#[wasm_bindgen]
pub fn turned(quaternion: &[f64], axis: &[f64], degrees: f64) -> Result<Vec<f64>, JsError> {
    let before = Rot3::try_from(<[f64; 4]>::try_from(quaternion)?)?;
    let axis = Dir3::try_from(<[f64; 3]>::try_from(axis)?)?;
    let after = Rot3::from_axis_angle(axis, Angle::from_degrees_f64(degrees)?) * before;
    let [x, y, z, cosine] = after.to_f64();
    let sine = x.hypot(y).hypot(z);
    let [x, y, z] = if sine > 0.0 { [x, y, z].map(|part| part / sine) } else { [0.0, 1.0, 0.0] };
    Ok(vec![x, y, z, 2.0 * sine.atan2(cosine).to_degrees()])
}

fn least<T: Ord + Copy>(keys: [Option<T>; 2]) -> Option<usize> {
    (0..2).filter(|&i| keys[i].is_some()).min_by_key(|&i| keys[i])
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawing {
    bodies: [Body; 2],
    /// For a `contact`.
    at_rest: Option<AtRest>,
    /// For a `sweep` or a `ray`.
    in_motion: Option<InMotion>,
}

#[derive(Serialize)]
struct Body {
    outline: Outline,
    origin: Point,
    /// Where its own axes point.
    frame: Vec<Point>,
    /// Of a solid, as a quaternion.
    rotation: Option<[f64; 4]>,
}

impl Drawing {
    fn of_flat(case: &flat::Case) -> Self {
        let in_motion = case.sweep().map(|outcome| {
            let (mut trace, [of_a, of_b]) = (Vec::new(), case.motions);
            let _ =
                trace_turning(&case.a, of_a, &case.b, of_b, |time, gap| trace.push((time, gap)));
            InMotion::of(outcome, &trace, 32, |time| case.at(time))
        });
        let frames = case.poses.map(|pose| frame(pose.position, |axis| pose.rotation * axis));
        Self::new([&case.a, &case.b], frames, in_motion)
    }

    fn of_solid(case: &solid::Case) -> Self {
        let at = |time| [case.a.moved(case.moves[0] * time), case.b.moved(case.moves[1] * time)];
        let in_motion = case.sweep().map(|outcome| InMotion::of(outcome, &[], 4, at));
        let frames = case.poses.map(|pose| frame(pose.position, |axis| pose.rotation * axis));
        let mut drawing = Self::new([&case.a, &case.b], frames, in_motion);
        for (body, pose) in drawing.bodies.iter_mut().zip(case.poses) {
            body.rotation = Some(pose.rotation.to_f64());
        }
        drawing
    }

    fn new<V: Vector, F: Figure<V>>(
        [a, b]: [&F; 2],
        [of_a, of_b]: [(Point, Vec<Point>); 2],
        in_motion: Option<InMotion>,
    ) -> Self {
        let body = |shape, (origin, frame)| Body {
            outline: Outline::of(shape),
            origin,
            frame,
            rotation: None,
        };
        let at_rest = in_motion.is_none().then(|| AtRest::of(a, b));
        Self { bodies: [body(a, of_a), body(b, of_b)], at_rest, in_motion }
    }
}

/// An origin, and each axis as `rotate` turns it.
fn frame<V: Vector>(origin: V, rotate: impl Fn(V) -> V) -> (Point, Vec<Point>) {
    // As long as any shape, so that rounding it moves none of their corners by more than a step.
    const LENGTH: Fx = fixcollide::MAX_REACH;
    let axis = |i: usize| {
        let mut bits = V::default().to_bits();
        bits.as_mut()[i] = LENGTH.to_bits();
        point(rotate(V::from_bits(bits))).iter().map(|c| c / LENGTH.to_f64()).collect()
    };
    let origin = point(origin);
    let directions = (0..origin.len()).map(axis).collect();
    (origin, directions)
}
