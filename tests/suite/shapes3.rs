use fixcollide::dim3::{Aabb, Hull, Obb, Pose, Rot3, Sphere, Vec3};
use fixcollide::{Angle, Fx, MAX_REACH, ShapeError, fx, vec3};
use proptest::prelude::*;

use crate::arbitrary::{Scale, any_fx, seeded};
use crate::arbitrary3::{any_pair, any_rotation, any_vec3};
use crate::clouds::{check_placing, check_points};
use crate::oracle::steps;
use crate::oracle3::{Body, add, origin, point, sub};
use crate::queries3::{giants, globe};

fn any_scale() -> impl Strategy<Value = Vec3> {
    let modest = Scale { quarter: 1 << 15, is_lattice: false };
    prop_oneof![modest.vec3(), any_fx().prop_map(Vec3::splat), any_vec3()]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_hull_keeps_exactly_the_true_corners(
        points in Scale::any().prop_flat_map(|scale| prop::collection::vec(scale.vec3(), 0..20)),
        is_flattened in prop::bool::weighted(0.1),
    ) {
        let flattened = |p: Vec3| if is_flattened { Vec3::new(p.x, p.y, p.x - p.y) } else { p };
        check_points(&points.into_iter().map(flattened).collect::<Vec<_>>());
    }

    #[test]
    fn placing_agrees_with_floats(
        shape in prop_oneof![3 => Scale::any().prop_flat_map(Scale::solid), 1 => prop::sample::select(giants().to_vec())],
        rotation in any_rotation(),
        scale in any_scale(),
    ) {
        check_placing(&shape, rotation, scale);
    }

    #[test]
    fn a_move_is_exact_up_to_the_edge_of_the_world((shape, _) in any_pair(), offset in any_vec3()) {
        let (moved, body) = (shape.moved(offset), Body::of(&shape));
        let made = sub(Body::of(&moved).corners[0], body.corners[0]);
        prop_assert_eq!(Body::of(&moved).corners, body.moved(made).corners);
        let edges = [moved.bounds().min(), moved.bounds().max(), origin(&moved)];
        for (i, asked) in point(offset).into_iter().enumerate() {
            let is_at_the_edge = edges.iter().any(|&p| point(p)[i].abs() >= steps(Fx::MAX));
            prop_assert!(made[i] == asked || is_at_the_edge);
        }
    }

    #[test]
    fn bounds_are_the_least_that_hold_a_solid((shape, _) in any_pair()) {
        let Body { corners, radius, .. } = Body::of(&shape);
        let end = |pick: fn(i128, i128) -> i128, radius| {
            let corner = corners.iter().copied().reduce(|p, q| [0, 1, 2].map(|i| pick(p[i], q[i])));
            add(corner.unwrap(), [radius; 3]).map(|c| c.clamp(steps(Fx::MIN), steps(Fx::MAX)))
        };
        let got = [shape.bounds().min(), shape.bounds().max()].map(point);
        prop_assert_eq!(got, [end(i128::min, -radius), end(i128::max, radius)]);
    }
}

#[test]
fn a_hull_holds_64_corners_among_any_number_of_points() {
    let inner = globe(2000, 7.0);
    let count = |corners| {
        let hull = Hull::<64>::from_slice(&[&inner[..], &globe(corners, 9.0), &inner].concat());
        hull.map(|hull| hull.corners().len())
    };
    assert_eq!((count(64), count(65)), (Ok(64), Err(ShapeError::TooManyCorners)));
}

#[test]
fn a_needle_at_the_limit_stays_within_it_when_it_is_slightly_turned() {
    let half_extents = vec3!(0.999, 1, 8191.99988);
    for (x, y) in (0..90).flat_map(|x| (0..90).map(move |y| (x, y))) {
        let [x, y] = [x, y].map(|n| Angle::from_degrees(fx!(0.02) * n));
        let pose = Pose::new(Vec3::ZERO, Rot3::from_euler(x, y, Angle::ZERO));
        let corners = Obb::new(pose, half_extents).unwrap().corners();
        assert!(corners.iter().all(|corner| corner.is_within(Vec3::ZERO, MAX_REACH)), "{pose:?}");
    }
}

#[test]
fn constructors_name_what_they_refuse() {
    let (zero, one, over) = (Vec3::ZERO, Vec3::ONE, MAX_REACH + Fx::STEP);
    let refusals = [
        (Sphere::new(zero, -Fx::STEP).err(), ShapeError::NegativeRadius),
        (Sphere::new(zero, over).err(), ShapeError::TooLarge),
        (Aabb::new(one, vec3!(1, 1, 0)).err(), ShapeError::NegativeExtent),
        (Aabb::new(Vec3::splat(Fx::MIN), Vec3::splat(Fx::MAX)).err(), ShapeError::TooLarge),
        (Aabb::from_center(Vec3::splat(Fx::MAX), one).err(), ShapeError::OutsideWorld),
        (Obb::new(Pose::IDENTITY, vec3!(1, -1, 1)).err(), ShapeError::NegativeExtent),
        (Obb::new(Pose::IDENTITY, Vec3::splat(fx!(4730))).err(), ShapeError::TooLarge),
        (Hull::new([zero, one, vec3!(1, 0, 0), vec3!(0, 1, 1)]).err(), ShapeError::NoVolume),
        (Hull::new([zero, one, one, vec3!(8192, 0, 1)]).err(), ShapeError::TooLarge),
    ];
    for (refusal, error) in refusals {
        assert_eq!(refusal, Some(error));
    }
}
