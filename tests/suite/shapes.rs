use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Dir2, Fx, MAX_REACH, Obb, Polygon, Pose, Segment,
    ShapeError, Vec2, fx, shape, vec2,
};
use proptest::prelude::*;

use crate::arbitrary::{Scale, Shape, any_angle, any_fx, any_pair, any_vec2, seeded};
use crate::contract::assert_near;
use crate::oracle::{self, Body, Point, cross, dot, float, hull, point, sub};

fn points() -> impl Strategy<Value = Vec<Vec2>> {
    let small = Scale::any().prop_filter("it must fit", |scale| scale.quarter < 1 << 27);
    small.prop_flat_map(|scale| prop::collection::vec(scale.vec2(), 0..8))
}

/// Whether walking the points goes once round their hull, along its edges and never back.
fn is_convex_outline(points: &[Point]) -> bool {
    let corners = hull(points.to_vec());
    let lap =
        |points: &[Point]| Body { corners: points.to_vec(), radius: 0 }.edges().collect::<Vec<_>>();
    let area = |points: &[Point]| lap(points).iter().map(|&(p, q)| cross(p, q)).sum::<i128>();
    let sign = area(points).signum();
    let runs_along_the_hull = |&(p, q): &(Point, Point)| {
        corners.iter().all(|&corner| sign * cross(sub(q, p), sub(corner, p)) >= 0)
    };
    area(points).abs() == area(&corners) && lap(points).iter().all(runs_along_the_hull)
}

/// The rules that every query relies on.
fn assert_valid(shape: &Shape) {
    let reach = oracle::size(shape);
    assert!(
        reach
            <= float(oracle::steps(MAX_REACH))
                + if matches!(shape, Shape::Aabb(_)) { 1.0 } else { 1e-6 }
    );
    if let Shape::Polygon(polygon) = shape.moved(-oracle::origin(shape)) {
        let mut corners: Vec<Point> = polygon.corners().map(point).collect();
        let expected = hull(corners.clone());
        let first = corners.iter().position(|corner| *corner == expected[0]).unwrap();
        corners.rotate_left(first);
        assert_eq!(corners, expected);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_hull_has_the_right_corners(points in points()) {
        let expected = hull(points.iter().copied().map(point).collect());
        match Polygon::<5>::hull(&points) {
            Ok(polygon) => {
                assert_valid(&polygon.into());
                prop_assert_eq!(hull(polygon.corners().map(point).collect()), expected);
            }
            Err(ShapeError::NoPoints) => prop_assert!(points.is_empty()),
            Err(error) => prop_assert_eq!((error, expected.len() > 5), (ShapeError::TooManyCorners, true)),
        }
    }

    #[test]
    fn exactly_the_convex_outlines_are_polygons(points in points()) {
        let exact: Vec<Point> = points.iter().copied().map(point).collect();
        let expected = if hull(exact.clone()).len() < 3 {
            Err(ShapeError::NoArea)
        } else if is_convex_outline(&exact) {
            Polygon::<8>::hull(&points)
        } else {
            Err(ShapeError::NotConvex)
        };
        prop_assert_eq!(Polygon::from_slice(&points), expected);
    }

    #[test]
    fn placing_rounds_each_corner_once(
        shape in Scale::any().prop_flat_map(Scale::shape),
        angle in any_angle(),
        scale in prop_oneof![Just(Vec2::ONE), any_fx().prop_map(Vec2::splat), any_vec2(), Scale { quarter: 32768, is_lattice: true }.vec2()],
    ) {
        let shape = shape.moved(-oracle::origin(&shape));
        let (body, [sx, sy]) = (Body::of(&shape), scale.to_f64());
        let (sin, cos) = angle.to_radians_f64().sin_cos();
        let exact = |&[x, y]: &Point| [cos * sx * float(x) - sin * sy * float(y), sin * sx * float(x) + cos * sy * float(y)];
        let corners: Vec<[f64; 2]> = body.corners.iter().map(exact).collect();
        let radius = float(body.radius) * sx.abs();
        let reach = corners.iter().map(|c| c[0].hypot(c[1])).fold(0.0, f64::max) + radius;

        match shape.at_scaled(Pose::new(Vec2::ZERO, angle), scale) {
            Ok(placed) => {
                assert_valid(&placed);
                prop_assert!(scale != Vec2::ONE || placed == shape.at(Pose::new(Vec2::ZERO, angle)));
                let (placed, tolerance) = (Body::of(&placed), 0.71 + reach / 2_f64.powi(27));
                assert_near(float(placed.radius), radius, 0.5, "the radius");
                for turn in 0..16 {
                    let [dx, dy] = Dir2::from_angle(Angle::from_bits(turn << 28)).to_f64();
                    let got = placed.corners.iter().map(|c| float(c[0]) * dx + float(c[1]) * dy);
                    let expected = corners.iter().map(|c| c[0] * dx + c[1] * dy);
                    assert_near(got.fold(f64::MIN, f64::max), expected.fold(f64::MIN, f64::max), tolerance, "the reach");
                }
            }
            Err(ShapeError::UnevenScale) => prop_assert!(body.radius > 0 && scale.x.to_bits().abs_diff(0) != scale.y.to_bits().abs_diff(0)),
            Err(error) => prop_assert_eq!((error, reach > 2_f64.powi(29) - 2.0), (ShapeError::TooLarge, true)),
        }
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
