use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Fx, MAX_REACH, Obb, Polygon, Pose, Segment, ShapeError,
    Vec2, fx, shape, vec2,
};
use proptest::prelude::*;

use crate::arbitrary::{Scale, any_angle, any_fx, any_pair, any_vec2, seeded};
use crate::oracle::{self, Body, dot, float, point};
use crate::outlines::{assert_valid, check_placing, check_points};

fn points() -> impl Strategy<Value = Vec<Vec2>> {
    Scale::any().prop_flat_map(|scale| prop::collection::vec(scale.vec2(), 0..10))
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn hulls_are_right_and_exactly_the_convex_outlines_are_polygons(points in points()) {
        check_points(&points);
    }

    #[test]
    fn placing_rounds_each_corner_once(
        shape in Scale::any().prop_flat_map(Scale::shape),
        angle in any_angle(),
        scale in prop_oneof![Just(Vec2::ONE), any_fx().prop_map(Vec2::splat), any_vec2(), Scale { quarter: 32768, is_lattice: true }.vec2()],
    ) {
        check_placing(&shape, angle, scale);
    }

    #[test]
    fn a_shape_stays_valid_however_often_it_is_placed((mut shape, _) in any_pair(), angles in prop::collection::vec(any_angle(), 12)) {
        for angle in angles {
            shape = shape.at(Pose::new(Vec2::ZERO, angle)).mirrored();
            assert_valid(&shape);
        }
    }

    #[test]
    fn bounds_are_tight((shape, _) in any_pair()) {
        let Body { corners, radius } = Body::of(&shape);
        let reach = |sign: i128| [[sign, 0], [0, sign]].map(|way| {
            let furthest = corners.iter().map(|&corner| dot(corner, way)).max().unwrap() + radius;
            (sign * furthest).clamp(i32::MIN.into(), i32::MAX.into())
        });
        prop_assert_eq!([shape.bounds().min(), shape.bounds().max()].map(point), [reach(-1), reach(1)]);
    }

    #[test]
    fn rounding_adds_only_a_radius((shape, _) in any_pair(), radius in any_fx()) {
        let (before, added) = (Body::of(&shape), oracle::steps(radius));
        match shape.rounded(radius) {
            Ok(rounded) => {
                assert_valid(&rounded);
                let after = Body::of(&rounded);
                prop_assert_eq!((after.corners, after.radius), (before.corners, before.radius + added));
            }
            Err(ShapeError::NegativeRadius) => prop_assert!(added < 0),
            Err(_) => prop_assert!(oracle::size(&shape) + float(added) > 2_f64.powi(29) - 1e-6),
        }
    }
}

#[test]
fn bad_shapes_are_refused_by_name() {
    let just_over = MAX_REACH + Fx::STEP;
    assert_eq!(Circle::new(Vec2::ZERO, -Fx::STEP), Err(ShapeError::NegativeRadius));
    assert_eq!(Circle::new(Vec2::ZERO, just_over), Err(ShapeError::TooLarge));
    assert_eq!(Segment::new(Vec2::ZERO, Vec2::splat(Fx::MIN)), Err(ShapeError::TooLarge));
    assert_eq!(Capsule::new(Vec2::ZERO, vec2!(8000, 0), fx!(193)), Err(ShapeError::TooLarge));
    assert_eq!(Aabb::new(Vec2::ONE, Vec2::ZERO), Err(ShapeError::NegativeExtent));
    assert_eq!(Aabb::try_from(Bounds::WORLD), Err(ShapeError::TooLarge));
    assert_eq!(Aabb::from_center(Vec2::splat(Fx::MAX), Vec2::ONE), Err(ShapeError::OutsideWorld));
    assert_eq!(Obb::new(Pose::IDENTITY, vec2!(1, -1)), Err(ShapeError::NegativeExtent));
    assert_eq!(Obb::new(Pose::IDENTITY, vec2!(6000, 6000)), Err(ShapeError::TooLarge));
    let star = [vec2!(0, 5), vec2!(-3, -4), vec2!(5, 2), vec2!(-5, 2), vec2!(3, -4)];
    assert_eq!(Polygon::new(star), Err(ShapeError::NotConvex));
    assert!(ShapeError::NotConvex.to_string().contains("convex hull"));
}

#[test]
fn an_aabb_keeps_an_odd_width_through_moves_mirrors_and_quarter_turns() {
    let aabb = Aabb::new(Vec2::from_bits([1, 2]), Vec2::from_bits([4, 9])).unwrap();
    let turned =
        aabb.mirrored().moved(Vec2::from_bits([-1, 0])).at(Pose::new(Vec2::ZERO, Angle::QUARTER));
    assert_eq!(
        turned,
        Aabb::new(Vec2::from_bits([-9, -5]), Vec2::from_bits([-2, -2])).unwrap().into()
    );
    let tallest =
        Aabb::new(Vec2::from_bits([0, -1 << 29]), Vec2::from_bits([1, (1 << 29) - 1])).unwrap();
    assert_eq!(tallest.at_scaled(Pose::IDENTITY, Vec2::ONE), Ok(tallest.into()));
    assert_eq!(aabb.moved(Vec2::splat(Fx::MAX)).size(), aabb.size());
}

#[test]
fn shapes_are_placed_at_compile_time() {
    const POSE: Pose = Pose::new(vec2!(5, 5), Angle::from_degrees(fx!(30)));
    const WEDGE: [Vec2; 3] = [vec2!(0, 0), vec2!(2, 0), vec2!(0, 1)];
    static LEVEL: [Polygon<3>; 1] = [shape!(Polygon::new(WEDGE)).mirrored().at(POSE)];
    assert_eq!(LEVEL[0], Polygon::new(std::hint::black_box(WEDGE)).unwrap().mirrored().at(POSE));
}

#[test]
fn shapes_are_as_small_as_documented() {
    let sizes =
        [size_of::<Circle>(), size_of::<Aabb>(), size_of::<Obb>(), size_of::<fixcollide::Shape>()];
    assert_eq!(sizes, [12, 16, 24, 80]);
    assert_eq!(size_of::<fixcollide::Slot>(), 64);
}

#[test]
fn a_box_from_the_edge_of_the_world_is_scaled_with_one_rounding() {
    let [min, max] = [-6, -3].map(|y| Vec2::from_bits([i32::MIN, y]));
    let (angle, scale) = (Angle::from_degrees(fx!(45)), vec2!(1.03333, 1.03333));
    check_placing(&Aabb::new(min, max).unwrap().into(), angle, scale);
}
