//! Building and placing shapes, checked against the oracle. Each check panics if it is broken.

use fixcollide::{Angle, Dir2, MAX_REACH, Polygon, Pose, ShapeError, Vec2};

use super::contract::assert_near;
use super::oracle::{self, Body, Point, cross, dot, float, hull, point, sub};

type Shape = fixcollide::Shape<16>;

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
pub fn assert_valid(shape: &Shape) {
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

/// The hull of any points, and the polygon that they outline.
pub fn check_points(points: &[Vec2]) {
    let exact: Vec<Point> = points.iter().copied().map(point).collect();
    let corners = hull(exact.clone());
    let is_too_large = exact.iter().any(|&p| dot(p, p) > oracle::steps(MAX_REACH).pow(2));

    let wrapped = Polygon::<6>::hull(points);
    let expected = match corners.len() {
        _ if is_too_large => Err(ShapeError::TooLarge),
        0 => Err(ShapeError::NoPoints),
        7.. => Err(ShapeError::TooManyCorners),
        _ => Ok(corners.clone()),
    };
    assert_eq!(wrapped.map(|polygon| hull(polygon.corners().map(point).collect())), expected);
    if let Ok(polygon) = wrapped {
        assert_valid(&polygon.into());
    }

    let expected = match corners.len() {
        _ if is_too_large => Err(ShapeError::TooLarge),
        ..3 => Err(ShapeError::NoArea),
        _ if is_convex_outline(&exact) => wrapped,
        _ => Err(ShapeError::NotConvex),
    };
    assert_eq!(Polygon::from_slice(points), expected);
}

/// Each corner is rounded once.
pub fn check_placing(shape: &Shape, angle: Angle, scale: Vec2) {
    // The least position has no negative, so one move may leave it a step short.
    let shape = (0..2).fold(*shape, |shape, _| shape.moved(-oracle::origin(&shape)));
    let (body, [sx, sy]) = (Body::of(&shape), scale.to_f64());
    let (sin, cos) = angle.to_radians_f64().sin_cos();
    let exact = |&[x, y]: &Point| {
        [cos * sx * float(x) - sin * sy * float(y), sin * sx * float(x) + cos * sy * float(y)]
    };
    let corners: Vec<[f64; 2]> = body.corners.iter().map(exact).collect();
    let radius = float(body.radius) * sx.abs();
    let reach = corners.iter().map(|c| c[0].hypot(c[1])).fold(0.0, f64::max) + radius;

    match shape.at_scaled(Pose::new(Vec2::ZERO, angle), scale) {
        Ok(placed) => {
            assert_valid(&placed);
            assert!(scale != Vec2::ONE || placed == shape.at(Pose::new(Vec2::ZERO, angle)));
            let (placed, tolerance) = (Body::of(&placed), 0.71 + reach / 2_f64.powi(27));
            assert_near(float(placed.radius), radius, 0.5, "the radius");
            for turn in 0..16 {
                let [dx, dy] = Dir2::from_angle(Angle::from_bits(turn << 28)).to_f64();
                let got = placed.corners.iter().map(|c| float(c[0]) * dx + float(c[1]) * dy);
                let expected = corners.iter().map(|c| c[0] * dx + c[1] * dy);
                assert_near(
                    got.fold(f64::MIN, f64::max),
                    expected.fold(f64::MIN, f64::max),
                    tolerance,
                    "the reach",
                );
            }
        }
        Err(ShapeError::UnevenScale) => assert!(
            body.radius > 0 && scale.x.to_bits().abs_diff(0) != scale.y.to_bits().abs_diff(0)
        ),
        Err(error) => {
            assert_eq!((error, reach > 2_f64.powi(29) - 2.0), (ShapeError::TooLarge, true));
        }
    }
}
