#[cfg(feature = "std")]
#[test]
fn an_ordered_collection_has_the_checksum_of_a_slice() {
    use std::collections::{BTreeMap, BTreeSet, VecDeque};

    use fixcollide::{checksum, fx};

    let items = [(1_u8, fx!(2)), (3, fx!(-4))];
    let mut wrapped = VecDeque::from([items[1]]);
    wrapped.push_front(items[0]);
    let sums = [
        checksum(&items.to_vec()),
        checksum(&Box::<[_]>::from(items)),
        checksum(&wrapped),
        checksum(&BTreeSet::from([items[1], items[0]])),
        checksum(&BTreeMap::from([items[1], items[0]])),
    ];
    assert_eq!(sums, [checksum(&items[..]); 5]);
    assert_eq!(checksum(&String::from("é")), checksum("é"));
}

#[cfg(feature = "mint")]
mod floats {
    use fixcollide::dim3::{Dir3, Rot3, Vec3};
    use fixcollide::{Angle, Dir2, Fx, RangeError, Vec2, fx, vec2, vec3};
    use mint::{Point2, Point3, Quaternion, Vector2, Vector3};

    #[test]
    fn vectors_go_to_mint_and_come_back_checked() {
        assert_eq!(Vector2::<f32>::from(vec2!(1.5, -2)), Vector2 { x: 1.5, y: -2.0 });
        assert_eq!(Vec2::try_from(Point2 { x: 1.5, y: -2.0_f64 }), Ok(vec2!(1.5, -2)));
        assert_eq!(Vec2::try_from(Vector2 { x: 1e9, y: 0.0_f32 }), Err(RangeError::TooLarge));
        assert_eq!(Dir2::try_from(Vector2 { x: 0.0, y: -7.0_f32 }), Ok(Dir2::NEG_Y));
        assert_eq!(Vector2::<f64>::from(Dir2::X), Vector2 { x: 1.0, y: 0.0 });
    }

    #[test]
    fn so_do_those_of_space() {
        assert_eq!(Vector3::<f32>::from(vec3!(1.5, -2, 3)), Vector3 { x: 1.5, y: -2.0, z: 3.0 });
        assert_eq!(Vec3::try_from(Point3 { x: 1.5, y: -2.0, z: 3.0_f64 }), Ok(vec3!(1.5, -2, 3)));
        assert_eq!(
            Vec3::try_from(Vector3 { x: 0.0, y: 0.0, z: 1e9_f32 }),
            Err(RangeError::TooLarge)
        );
        assert_eq!(Dir3::try_from(Vector3 { x: 0.0, y: 0.0, z: -7.0_f32 }), Ok(Dir3::NEG_Z));
        assert_eq!(Vector3::<f64>::from(Dir3::Y), Vector3 { x: 0.0, y: 1.0, z: 0.0 });
    }

    #[test]
    fn a_quaternion_keeps_its_scalar_apart_and_is_normalized() {
        let quaternion = |x, y, z, s: f32| Quaternion { v: Vector3 { x, y, z }, s };
        assert_eq!(Quaternion::from(Rot3::IDENTITY), quaternion(0.0, 0.0, 0.0, 1.0));
        let yaw = Rot3::try_from(quaternion(0.0, 3.0, 0.0, 3.0));
        assert_eq!(yaw, Ok(Rot3::from_axis_angle(Dir3::Y, Angle::QUARTER)));
        assert_eq!(Rot3::try_from(quaternion(0.0, 0.0, 0.0, 0.0)), Err(RangeError::NotADirection));
        assert!(Rot3::try_from(quaternion(f32::NAN, 0.0, 0.0, 1.0)).is_err());
    }

    #[test]
    fn glam_turns_a_vector_as_we_do() {
        let [x, y, z] = [fx!(10), fx!(-70), fx!(200)].map(Angle::from_degrees);
        let (rotation, v) = (Rot3::from_euler(x, y, z), vec3!(1, -2, 3));
        let theirs =
            glam::Quat::from(Quaternion::from(rotation)) * glam::Vec3::from(Vector3::from(v));
        let back = Vec3::try_from(Vector3::from(theirs)).unwrap();
        assert!(back.is_within(rotation * v, Fx::STEP * 2), "{back} and {}", rotation * v);
    }
}
