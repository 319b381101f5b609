//! What users have stored must always load, so the text here never changes.

use fixcollide::dim3::{self, Dir3, Hull, Rot3, Sphere, Vec3};
use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Dir2, Obb, Polygon, Pose, Segment, ShapeError,
    checksum_serialized, contact, fx, vec2, vec3,
};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, json, to_string};
use twox_hash::XxHash64;

use crate::arbitrary::{Shape, any_pair, seeded};
use crate::arbitrary3::{self, any_rotation, any_vec3};
use crate::queries3::giants;

#[test]
fn the_stored_forms() -> Result<(), Box<dyn std::error::Error>> {
    let (p, q, r) = (vec2!(1, 0), vec2!(0, 2), fx!(0.5));
    let shapes: [(Shape, &str); 7] = [
        (p.into(), r#"{"point":[65536,0]}"#),
        (Circle::new(p, r)?.into(), r#"{"circle":{"center":[65536,0],"radius":32768}}"#),
        (
            Segment::new(p, q)?.into(),
            r#"{"segment":{"origin":[0,0],"offsets":[[65536,0],[0,131072]]}}"#,
        ),
        (
            Capsule::new(p, q, r)?.into(),
            r#"{"capsule":{"origin":[0,0],"offsets":[[65536,0],[0,131072]],"radius":32768}}"#,
        ),
        (Aabb::new(-p, q)?.into(), r#"{"aabb":{"min":[-65536,0],"max":[0,131072]}}"#),
        (
            Obb::new(Pose::from_position(q), p + q)?.into(),
            r#"{"obb":{"center":[0,131072],"offsets":[[65536,131072],[-65536,131072]]}}"#,
        ),
        (
            Polygon::new([p, q, -p])?.moved(p).into(),
            r#"{"polygon":{"origin":[65536,0],"offsets":[[-65536,0],[65536,0],[0,131072]],"radius":0}}"#,
        ),
    ];
    for (shape, text) in shapes {
        assert_eq!((to_string(&shape)?.as_str(), from_str::<Shape>(text)?), (text, shape));
    }
    let pose = r#"{"position":[65536,0],"rotation":[0,1073741824]}"#;
    assert_eq!(from_str::<Pose>(pose)?, Pose::new(p, Angle::QUARTER));
    Ok(())
}

#[test]
fn the_stored_forms_of_solids() -> Result<(), Box<dyn std::error::Error>> {
    fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: &T, text: &str) {
        assert_eq!((to_string(value).unwrap().as_str(), &from_str(text).unwrap()), (text, value));
    }
    let solid = |shape: dim3::Shape, text| check(&shape, text);
    let (p, q, r) = (vec3!(1, 0, 0), vec3!(0, 2, 0), vec3!(0, 0, 0.5));
    solid(p.into(), r#"{"point":[65536,0,0]}"#);
    solid(Sphere::new(q, fx!(1))?.into(), r#"{"sphere":{"center":[0,131072,0],"radius":65536}}"#);
    solid(
        dim3::Aabb::new(-p, q + r)?.into(),
        r#"{"aabb":{"min":[-65536,0,0],"max":[0,131072,32768]}}"#,
    );
    solid(
        dim3::Obb::new(dim3::Pose::from_position(r), p + q + r)?.into(),
        r#"{"obb":{"center":[0,0,32768],"half_axes":[[65536,0,0],[0,131072,0],[0,0,32768]]}}"#,
    );
    solid(
        Hull::new([p, q, r, -p])?.moved(p).into(),
        r#"{"hull":{"origin":[65536,0,0],"offsets":[[65536,0,0],[0,131072,0],[0,0,32768],[-65536,0,0]]}}"#,
    );
    check(&Dir3::NEG_Z, "[0,0,-1073741824]");
    check(&Bounds::new(p, q), r#"{"min":[0,0,0],"max":[65536,131072,0]}"#);
    check(
        &dim3::Pose::new(p, Rot3::from_axis_angle(Dir3::Y, Angle::QUARTER)),
        r#"{"position":[65536,0,0],"rotation":[0,759250125,0,759250125]}"#,
    );
    Ok(())
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(value: serde_json::Value) -> String {
    serde_json::from_value::<T>(value).unwrap_err().to_string()
}

#[test]
fn loading_refuses_what_the_constructors_refuse() {
    let polygon =
        |offsets| json!({ "polygon": { "origin": [0, 0], "offsets": offsets, "radius": 0 } });
    let parabola = |count: i32| polygon(json!((0..count).map(|x| [x, x * x]).collect::<Vec<_>>()));
    let cases = [
        (json!({ "circle": { "center": [0, 0], "radius": -1 } }), ShapeError::NegativeRadius),
        (json!({ "aabb": { "min": [1, 0], "max": [0, 0] } }), ShapeError::NegativeExtent),
        (
            json!({ "obb": { "center": [0, 0], "offsets": [[i32::MIN, 0], [0, 1]] } }),
            ShapeError::TooLarge,
        ),
        (
            json!({ "segment": { "origin": [0, 0], "offsets": [[0, 0], [0, 1 << 30]] } }),
            ShapeError::TooLarge,
        ),
        (polygon(json!([[0, 0], [2, 2], [2, 0], [0, 2]])), ShapeError::NotConvex),
        (polygon(json!([])), ShapeError::NoPoints),
        (parabola(17), ShapeError::TooManyCorners),
        (parabola(65), ShapeError::TooManyCorners),
    ];
    for (value, error) in cases {
        assert_eq!(refusal::<Shape>(value), error.message());
    }
    assert!(refusal::<Dir2>(json!([1, 1])).contains("length 1"));
}

#[test]
fn loading_refuses_solids_that_queries_could_not_answer_for() {
    let hull = |offsets| json!({ "hull": { "origin": [0, 0, 0], "offsets": offsets } });
    let curve =
        |count: i32| hull(json!((0..count).map(|x| [x, x * x, x * x * x]).collect::<Vec<_>>()));
    let obb = |half_axes| json!({ "obb": { "center": [0, 0, 0], "half_axes": half_axes } });
    let cases = [
        (json!({ "sphere": { "center": [0, 0, 0], "radius": -1 } }), ShapeError::NegativeRadius),
        (json!({ "aabb": { "min": [0, 0, 1], "max": [0, 0, 0] } }), ShapeError::NegativeExtent),
        (obb(json!([[i32::MIN, 0, 0], [i32::MIN, 0, 0], [0, 0, 1]])), ShapeError::TooLarge),
        (obb(json!([[1 << 29, 0, 0], [0, 0, 0], [-1, 0, 0]])), ShapeError::TooLarge),
        (hull(json!([[0, 1, 1 << 29]])), ShapeError::TooLarge),
        (hull(json!([])), ShapeError::NoPoints),
        (curve(9), ShapeError::TooManyCorners),
        (curve(65), ShapeError::TooManyCorners),
    ];
    for (value, error) in cases {
        assert_eq!(refusal::<dim3::Shape>(value), error.message());
    }
    assert!(refusal::<Dir3>(json!([1, 1, 1])).contains("length 1"));
    assert!(refusal::<Rot3>(json!([i32::MIN, i32::MIN, i32::MIN, i32::MIN])).contains("length 1"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_shape_comes_back_the_same((a, b) in any_pair()) {
        let state = (a, b.mirrored(), contact(&a, &b));
        prop_assert_eq!(from_str(&to_string(&state).unwrap()).ok(), Some(state));

        let mut bytes = [0; 1024];
        let bytes = postcard::to_slice(&state, &mut bytes).unwrap();
        prop_assert_eq!(postcard::from_bytes(bytes), Ok(state));
        prop_assert_eq!(checksum_serialized(&state), Ok(XxHash64::oneshot(0, bytes)));
    }

    #[test]
    fn any_solid_comes_back_the_same_however_it_is_placed(
        (a, b) in arbitrary3::any_pair(),
        giant in prop::sample::select(giants().to_vec()),
        (rotation, scale) in (any_rotation(), any_vec3()),
    ) {
        let pose = dim3::Pose::new(Vec3::ZERO, rotation);
        let placed = [a.at(pose), b.mirrored(), giant.at(pose), giant.at(pose).at(pose)];
        let state = (placed, a.at_scaled(pose, scale).ok(), pose, contact(&a, &b));
        prop_assert_eq!(from_str(&to_string(&state).unwrap()).ok(), Some(state));
    }
}
