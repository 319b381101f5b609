//! What users have stored must always load, so the text here never changes.

use fixcollide::{
    Aabb, Angle, Capsule, Circle, Dir2, Obb, Polygon, Pose, Segment, ShapeError,
    checksum_serialized, contact, fx, vec2,
};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{from_str, json, to_string};
use twox_hash::XxHash64;

use crate::arbitrary::{Shape, any_pair, seeded};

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
}
