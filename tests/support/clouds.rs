//! The contract for building and placing solids. Each check panics if it is broken.

use fixcollide::dim3::{Hull, Pose, Rot3, Shape, Vec3};
use fixcollide::{Fx, MAX_REACH, ShapeError};

use super::contract::assert_near;
use super::oracle::{float, steps};
use super::oracle3::{Body, Pair, Point, ZERO, dot, length, origin, point, size, sub, unit};

fn is_within_reach(offset: Point) -> bool {
    dot(offset, offset) <= steps(MAX_REACH).pow(2)
}

/// A hull keeps exactly the true corners, or names what is wrong with the points.
pub fn check_points(points: &[Vec3]) {
    let body = Body::hull(points.iter().map(|&p| point(p)).collect());
    let expected = if points.is_empty() {
        Err(ShapeError::NoPoints)
    } else if !body.corners.iter().all(|&corner| is_within_reach(corner)) {
        Err(ShapeError::TooLarge)
    } else if Pair(&body, &Body::at(ZERO)).is_flat() {
        Err(ShapeError::NoVolume)
    } else if body.corners.len() > 12 {
        Err(ShapeError::TooManyCorners)
    } else {
        Ok(body.corners)
    };
    let mut got =
        Hull::<12>::from_slice(points).map(|hull| hull.corners().map(point).collect::<Vec<_>>());
    if let Ok(corners) = &mut got {
        corners.sort_unstable();
    }
    assert_eq!(got, expected);
}

/// Turns `v` by a quaternion `[x, y, z, w]` of any length, as `q v q⁻¹`.
pub fn turned(q: [f64; 4], v: [f64; 3]) -> [f64; 3] {
    let image = product(product(q, [v[0], v[1], v[2], 0.0]), [-q[0], -q[1], -q[2], q[3]]);
    [0, 1, 2].map(|i| image[i] / q.iter().map(|c| c * c).sum::<f64>())
}

/// Hamilton's product.
pub fn product(p: [f64; 4], q: [f64; 4]) -> [f64; 4] {
    let part = |i: usize, j: usize, k: usize| p[3] * q[i] + p[i] * q[3] + p[j] * q[k] - p[k] * q[j];
    let scalar = p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2];
    [part(0, 1, 2), part(1, 2, 0), part(2, 0, 1), scalar]
}

/// Placing agrees with floats, and refuses only what would not be valid.
pub fn check_placing<const N: usize>(shape: &Shape<N>, rotation: Rot3, scale: Vec3) {
    let shape = shape.moved(-(origin(shape) / 2));
    let shape = shape.moved(-origin(&shape));
    let (body, pose) = (Body::of(&shape), Pose::new(Vec3::from_bits([7, -9, 1 << 20]), rotation));
    let mut mirrored: Vec<_> = body.corners.iter().map(|&[x, y, z]| [-x, y, z]).collect();
    mirrored.sort_unstable();
    assert_eq!(Body::of(&shape.mirrored()).corners, mirrored);

    for (placed, scale) in [(Ok(shape.at(pose)), Vec3::ONE), (shape.at_scaled(pose, scale), scale)]
    {
        let factors = scale.to_f64();
        let scaled = |corner: &Point| [0, 1, 2].map(|i| float(corner[i]) * factors[i]);
        let ideal: Vec<_> =
            body.corners.iter().map(|c| turned(rotation.to_f64(), scaled(c))).collect();
        let radius = float(body.radius) * factors[0].abs();
        let reach =
            ideal.iter().map(|[x, y, z]| x.hypot(*y).hypot(*z)).fold(0.0, f64::max) + radius;
        // An Aabb of odd width loses a step before it is scaled.
        let lost =
            if matches!(shape, Shape::Aabb(_)) { length(point(scale)) / 65536.0 } else { 0.0 };
        let tolerance = 4.0 + lost + reach / 2_f64.powi(26);
        let is_uneven = body.radius > 0 && point(scale).map(i128::abs) != [steps(scale.x).abs(); 3];
        match placed {
            Err(ShapeError::TooLarge) => assert!(reach + tolerance > float(steps(MAX_REACH))),
            Err(error) => assert!(error == ShapeError::UnevenScale && is_uneven, "{error}"),
            Ok(placed) => {
                let got = Body::of(&placed);
                assert!(!is_uneven && size(&placed, &got) <= float(steps(MAX_REACH + Fx::STEP)));
                assert_near(float(got.radius), radius, 0.5, "the radius");
                let offsets = got.corners.iter().map(|&c| sub(c, point(pose.position)).map(float));
                assert_same_reach(&offsets.collect::<Vec<_>>(), &ideal, tolerance);
            }
        }
    }
}

/// Two sets of corners reach equally far toward each face, edge and corner of a cube.
fn assert_same_reach(got: &[[f64; 3]], ideal: &[[f64; 3]], tolerance: f64) {
    for way in (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]).filter(|&way| way != ZERO) {
        let [x, y, z] = unit(way);
        let reach = |corners: &[[f64; 3]]| {
            corners.iter().map(|c| c[0] * x + c[1] * y + c[2] * z).fold(f64::MIN, f64::max)
        };
        assert_near(reach(got), reach(ideal), tolerance, "the placed shape's reach");
    }
}
