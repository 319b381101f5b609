use std::collections::BTreeSet;

use fixcollide::dim3::{Aabb, Dir3, Pose, Rot3, Shape, Vec3};
use fixcollide::{Angle, Fx, vec3};
use proptest::prelude::*;

use crate::arbitrary::{any_angle, any_fx, seeded};
use crate::arbitrary3::{any_rotation, any_vec3};
use crate::clouds::{product, turned};
use crate::contract::assert_near;
use crate::contract3::{is_saturated, way};
use crate::oracle::{float, steps};
use crate::oracle3::{Body, ZERO, cross, dot, length, point, sub, unit};

fn about(axis: [f64; 3], angle: Angle) -> [f64; 4] {
    let (sin, cos) = (angle.to_radians_f64() / 2.0).sin_cos();
    [axis[0] * sin, axis[1] * sin, axis[2] * sin, cos]
}

/// A quaternion and its negative are the same rotation.
fn assert_rotation(got: Rot3, expected: [f64; 4]) {
    assert_eq!(Rot3::from_bits(got.to_bits()), Ok(got));
    let pairs = || got.to_f64().into_iter().zip(expected);
    let sign = pairs().map(|(got, expected)| got * expected).sum::<f64>().signum();
    for (got, expected) in pairs() {
        assert_near(got * sign, expected, 2_f64.powi(-27), "a component");
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn rotations_agree_with_floats(axis in any_vec3(), [x, y, z] in [any_angle(), any_angle(), any_angle()]) {
        let axis = axis.normalize().unwrap_or(Dir3::Z);
        let (first, second) = (Rot3::from_axis_angle(axis, x), Rot3::from_euler(x, y, z));
        assert_rotation(first, about(axis.to_f64(), x));
        let [x, y, z] = [(Dir3::X, x), (Dir3::Y, y), (Dir3::Z, z)].map(|(axis, by)| about(axis.to_f64(), by));
        assert_rotation(second, product(z, product(y, x)));
        assert_rotation(second * first, product(second.to_f64(), first.to_f64()));
        assert_rotation(second * second.inverse(), [0.0, 0.0, 0.0, 1.0]);
    }

    #[test]
    fn a_turned_vector_agrees_with_floats(rotation in any_rotation(), v in any_vec3()) {
        let (most, tolerance) = (float(steps(Fx::MAX)), 0.5 + length(point(v)) / 2_f64.powi(27));
        let expected = turned(rotation.to_f64(), point(v).map(float));
        for (got, expected) in point(rotation * v).into_iter().zip(expected) {
            assert_near(float(got), expected.clamp(-most, most), tolerance, "a component");
        }
        let direction = v.normalize().unwrap_or(Dir3::X);
        let expected = turned(rotation.to_f64(), direction.to_f64());
        for (got, expected) in (rotation * direction).to_f64().into_iter().zip(expected) {
            assert_near(got, expected, 2_f64.powi(-27), "a direction's component");
        }
    }

    #[test]
    fn vector_operators_work_on_each_component(a in any_vec3(), b in any_vec3(), k in any_fx()) {
        let each = |combine: &dyn Fn(Fx, Fx) -> Fx| Vec3::new(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z));
        prop_assert_eq!([a + b, a - b, a * b], [each(&|a, b| a + b), each(&|a, b| a - b), each(&|a, b| a * b)]);
        prop_assert_eq!([-a, a * k, a / k], [each(&|a, _| -a), each(&|a, _| a * k), each(&|a, _| a / k)]);
    }

    #[test]
    fn products_and_lengths_are_exact(a in any_vec3(), b in any_vec3(), range in any_fx()) {
        let (p, q, most) = (point(a), point(b), i128::from(i64::MAX));
        prop_assert_eq!(i128::from(a.dot(b).to_bits()), dot(p, q).clamp(-most, most));
        prop_assert_eq!(a.cross(b).map(|c| i128::from(c.to_bits())), cross(p, q));
        let square = dot(sub(p, q), sub(p, q));
        let above = square.isqrt() + i128::from(square.isqrt().pow(2) < square);
        prop_assert_eq!(steps(a.distance(b)), above.min(steps(Fx::MAX)));
        prop_assert_eq!(a.is_within(b, range), above <= steps(range));
        prop_assert_eq!(Vec3::ZERO.cmp_distance(a, b), dot(p, p).cmp(&dot(q, q)));
        prop_assert!(a.clamp_length(range.abs()).length() <= range.abs());
    }

    #[test]
    fn a_direction_is_right_and_a_slide_never_presses_in(from in any_vec3(), to in any_vec3(), v in any_vec3()) {
        let (offset, normal) = (sub(point(to), point(from)), from.direction_to(to));
        prop_assert_eq!(normal.is_none(), offset == ZERO);
        let Some(normal) = normal else { return Ok(()) };
        prop_assert_eq!(Dir3::from_bits(normal.to_bits()), Ok(normal));
        for (got, expected) in normal.to_f64().into_iter().zip(unit(offset)) {
            assert_near(got, expected, 3.0 / 2_f64.powi(30), "a component");
        }
        let slid = v.slide(normal);
        if !is_saturated(slid) {
            prop_assert!(dot(point(slid), offset) >= 0);
            let tolerance = 4.0 + length(point(v)) / 2_f64.powi(26);
            assert_near(float(dot(point(slid), way(normal)) >> 30), 0.0, tolerance, "the lift");
        }
    }
}

#[test]
fn all_24_quarter_turns_are_exact() {
    let quarters = |n: u32| Angle::from_bits((n % 4) << 30);
    let all: Vec<_> =
        (0..64).map(|n| Rot3::from_euler(quarters(n), quarters(n / 4), quarters(n / 16))).collect();
    let (v, block) = (
        Vec3::from_bits([i32::MAX, 1 << 30, -77]),
        Aabb::new(Vec3::ZERO, vec3!(1, 2, 8000.00002)).unwrap(),
    );
    let mut images = BTreeSet::new();
    for rotation in all.iter().flat_map(|&after| all.iter().map(move |&before| after * before)) {
        let exact = |v| turned(rotation.to_f64(), point(v).map(float)).map(f64::round);
        for (got, expected) in point(rotation * v).into_iter().zip(exact(v)) {
            assert_near(float(got), expected, 0.0, "a component");
        }
        let placed: Shape = block.at(Pose::new(Vec3::ZERO, rotation));
        assert!(matches!(placed, Shape::Aabb(_)));
        assert_eq!(
            Body::of(&placed).corners,
            Body::upright(ZERO, point(rotation * block.max())).corners
        );
        images.insert((rotation * v).to_bits());
    }
    assert_eq!(images.len(), 24);
}

#[test]
fn a_million_products_do_not_drift_in_length() {
    let axis = vec3!(1, -2, 3).normalize().unwrap();
    for angle in [1, 12_345_678, 0x7654_3210].map(Angle::from_bits) {
        let (spin, mut rotation) = (Rot3::from_axis_angle(axis, angle), Rot3::IDENTITY);
        for _ in 0..1_000_000 {
            rotation = spin * rotation;
            let square: i64 = rotation.to_bits().map(|c| i64::from(c).pow(2)).iter().sum();
            assert!(square.abs_diff(1 << 60) < 1 << 32);
        }
    }
}
