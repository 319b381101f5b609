use fixcollide::dim3::{Aabb, Dir3, Hull, Obb, Pose, Rot3, Sphere, Vec3};
use fixcollide::{Angle, Dir2, Fx, MAX_REACH, Vec2, axes, contact, fx, overlaps, project, vec3};
use proptest::prelude::*;

use crate::arbitrary::{Scale, seeded};
use crate::arbitrary3::{Shape, any_pair, any_rotation};
use crate::contract::assert_near;
use crate::contract3::{Judge, way};
use crate::oracle::float;
use crate::oracle3::{Body, dot};

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_answer_keeps_the_contract((a, b) in any_pair()) {
        Judge::new(&a, &b).check_all();
    }

    #[test]
    fn a_projection_spans_the_solid((shape, _) in any_pair(), rotation in any_rotation()) {
        let (axis, body) = (rotation * Dir3::X, Body::of(&shape));
        let all = body.corners.iter().map(|&corner| dot(corner, way(axis)));
        let [min, max] = [all.clone().min(), all.max()].map(|q30| float(q30.unwrap()) / 2_f64.powi(30));
        let shadow = project(&shape, axis);
        assert_near(shadow.min.to_f64() * 65536.0, min - float(body.radius), 0.01, "min");
        assert_near(shadow.max.to_f64() * 65536.0, max + float(body.radius), 0.01, "max");
    }
}

pub fn degrees(x: i16, y: i16, z: i16) -> Rot3 {
    let [x, y, z] = [x, y, z].map(|angle| Angle::from_degrees(angle.into()));
    Rot3::from_euler(x, y, z)
}

fn cube(center: Vec3, rotation: Rot3) -> Shape {
    Obb::new(Pose::new(center, rotation), Vec3::splat(fx!(0.5))).unwrap().into()
}

#[test]
fn a_unit_cube_overlaps_a_turned_one_beside_it() {
    let a = cube(Vec3::ZERO, Rot3::IDENTITY);
    let b = cube(vec3!(-0.4, 0.7, -0.5), degrees(-45, 35, 0));
    assert!(overlaps(&a, &b));
    Judge::new(&a, &b).check_all();
}

#[test]
fn boxes_that_only_two_edges_separate_do_not_overlap() {
    // A ridge along x, and over it a keel along z.
    let (a, b) = (cube(Vec3::ZERO, degrees(45, 0, 0)), cube(vec3!(0, 1.5, 0), degrees(0, 0, 45)));
    assert!(!overlaps(&a, &b));
    let parting: Vec<_> =
        axes(&a, &b).enumerate().filter(|(_, axis)| axis.depth <= Fx::ZERO).collect();
    assert!(matches!(parting[..], [(6.., axis)] if axis.normal == Dir3::NEG_Y), "{parting:?}");
    assert!(overlaps(&a, &b.moved(vec3!(0, -0.1, 0))));
}

#[test]
fn two_boxes_have_15_axes_or_3_if_they_are_aligned() {
    let (turn, beside) = (degrees(10, 20, 30), vec3!(0.3, 0.2, -0.4));
    let count = |first, second| axes(&cube(Vec3::ZERO, first), &cube(beside, second)).count();
    assert_eq!(count(turn, degrees(-50, 5, 71)), 15);
    assert_eq!(count(Rot3::IDENTITY, turn), 15);
    assert_eq!(count(turn, turn), 3);
    assert_eq!(count(Rot3::IDENTITY, degrees(90, 180, 0)), 3);
}

#[test]
fn ties_go_up_then_down_then_to_x_z_and_back() {
    // Each bar leaves no short way out along the axes that it is long in.
    let way_out = |min, max| {
        let block = Aabb::new(min, max).unwrap();
        let ball = Sphere::new(Vec3::ZERO, fx!(0.5)).unwrap();
        let small = Aabb::from_center(Vec3::ZERO, Vec3::splat(fx!(0.5))).unwrap();
        let normal = contact(&small, &block).unwrap().normal;
        assert_eq!(contact(&ball, &block).unwrap().normal, normal);
        normal
    };
    assert_eq!(way_out(vec3!(-1, -1, -1), vec3!(1, 1, 1)), Dir3::Y);
    assert_eq!(way_out(vec3!(-1, -1, -1), vec3!(1, 9, 1)), Dir3::NEG_Y);
    assert_eq!(way_out(vec3!(-1, -9, -1), vec3!(1, 9, 1)), Dir3::X);
    assert_eq!(way_out(vec3!(-1, -9, -1), vec3!(9, 9, 1)), Dir3::Z);
    assert_eq!(way_out(vec3!(-1, -9, -1), vec3!(9, 9, 9)), Dir3::NEG_Z);
    assert_eq!(way_out(vec3!(-1, -9, -9), vec3!(9, 9, 9)), Dir3::NEG_X);
}

/// Points spread evenly over a sphere, along a spiral that turns by the golden angle.
pub fn globe(count: u32, radius: f64) -> Vec<Vec3> {
    let point = |i: u32| {
        let y = 1.0 - f64::from(2 * i + 1) / f64::from(count);
        let ((sin, cos), ring) = ((2.399_963 * f64::from(i)).sin_cos(), (1.0 - y * y).sqrt());
        Vec3::try_from([ring * cos, y, ring * sin].map(|c| c * radius)).unwrap()
    };
    (0..count).map(point).collect()
}

#[test]
fn round_hulls_of_64_corners_that_nearly_share_a_centre() {
    let ball =
        |radius| fixcollide::dim3::Shape::Hull(Hull::<64>::from_slice(&globe(64, radius)).unwrap());
    for (radius, offset) in [(3.0, vec3!(0.001, -0.002, 0.0005)), (8191.0, Vec3::ZERO)] {
        let turned = ball(radius).at(Pose::new(offset, degrees(17, 40, -63)));
        Judge::new(&turned, &ball(radius)).check_contact();
    }
}

/// A globe, a cylinder, a cone or a flat disc, each of 64 corners and squashed at random.
pub fn any_large_hull() -> impl Strategy<Value = fixcollide::dim3::Shape<64>> {
    let sizes = prop::sample::select(vec![fx!(0.001), fx!(1), fx!(5000)]);
    (0..4, [sizes.clone(), sizes], any_rotation()).prop_map(|(kind, [wide, high], rotation)| {
        let rim = |i: u32, y| {
            let Vec2 { x, y: z } = Dir2::from_angle(Angle::from_bits(i << 26)) * fx!(1);
            Vec3::new(x, y, z)
        };
        let points: Vec<Vec3> = match kind {
            0 => globe(64, 1.0),
            1 => (0..64).map(|i| rim(i & !1, if i % 2 == 0 { fx!(1) } else { fx!(-1) })).collect(),
            _ => (1..64).map(|i| rim(i, fx!(0))).chain([vec3!(0, 1, 0)]).collect(),
        };
        let scale = Vec3::new(wide, if kind == 3 { Fx::ZERO } else { high }, wide);
        let hull = Hull::<64>::from_slice(&points).unwrap();
        hull.at_scaled(Pose::new(Vec3::ZERO, rotation), scale).unwrap().into()
    })
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn hulls_of_64_corners_keep_the_contract(
        a in any_large_hull(),
        b in prop_oneof![3 => any_large_hull(), 1 => Just(Sphere::new(Vec3::ZERO, fx!(0.5)).unwrap().into())],
        offset in Scale::any().prop_flat_map(Scale::vec3),
    ) {
        let a = a.moved(offset);
        let judge = Judge::new(&a, &b);
        judge.check_contact();
        judge.check_distance();
    }
}

/// One of each kind at the limit of size.
pub fn giants() -> [Shape; 5] {
    let [x, y, z] = [Dir3::X, Dir3::Y, Dir3::Z].map(|axis| axis * MAX_REACH);
    [
        Sphere::new(Vec3::ZERO, MAX_REACH).unwrap().into(),
        Hull::new([x, y, z, -x, -y, -z]).unwrap().into(),
        Obb::new(Pose::IDENTITY, x).unwrap().into(),
        Obb::new(Pose::IDENTITY, vec3!(5792, 0, 5792)).unwrap().into(),
        Aabb::from_center(Vec3::ZERO, vec3!(4729, 4729, 4729)).unwrap().into(),
    ]
}

/// The giants, upright and turned, at opposite corners of the world and just touching one.
pub fn giants_at_the_ends() -> Vec<Shape> {
    let beside = Vec3::new(Fx::MIN + MAX_REACH * 2, Fx::MIN, Fx::MIN);
    let places = [Vec3::splat(Fx::MIN), beside, Vec3::splat(Fx::MAX)].into_iter();
    let poses =
        places.flat_map(|at| [Rot3::IDENTITY, degrees(45, 35, 10)].map(|turn| Pose::new(at, turn)));
    poses.flat_map(|pose| giants().map(|giant| giant.at(pose))).collect()
}

#[test]
fn the_largest_solids_at_the_corners_of_the_world() {
    let placed = giants_at_the_ends();
    for a in &placed {
        for b in &placed {
            Judge::new(a, b).check_all();
        }
    }
}
