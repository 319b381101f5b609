use std::f64::consts::TAU;

use fixcollide::{Angle, Dir2, Frac, Fx, Pose, RangeError, Rot2, Turn, Vec2, Wide, fx, vec2};
use proptest::prelude::*;

use crate::arbitrary::{any_angle, any_bits, any_fx, any_vec2, seeded};
use crate::contract::{assert_direction, assert_near, is_saturated};
use crate::oracle::{cross, dot, float, length, point, steps, sub};

fn saturated(steps: i128) -> i128 {
    steps.clamp(-i128::from(i32::MAX), i32::MAX.into())
}

fn divided(n: i128, d: i128) -> i128 {
    saturated(n.checked_div(d).unwrap_or(n.signum() << 40))
}

fn ceil_root(square: i128) -> i128 {
    square.isqrt() + i128::from(square.isqrt().pow(2) < square)
}

fn assert_vector(got: Vec2, expected: [f64; 2], tolerance: f64) {
    for (got, expected) in point(got).into_iter().zip(expected) {
        assert_near(
            float(got),
            expected.clamp(-2_f64.powi(31), 2_f64.powi(31)),
            tolerance,
            "a component",
        );
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn operators_round_toward_zero_and_saturate(a in any_fx(), b in any_fx(), n in any_bits()) {
        let (x, y, k) = (steps(a), steps(b), i128::from(n));
        prop_assert_eq!([a + b, a - b, -a, a.abs()].map(steps), [x + y, x - y, -x, x.abs()].map(saturated));
        prop_assert_eq!([a * b, a * n].map(steps), [x * y / 65536, x * k].map(saturated));
        prop_assert_eq!([a / b, a / n].map(steps), [divided(x << 16, y), divided(x, k)]);
        prop_assert_eq!(steps(a % b), x.checked_rem(y).unwrap_or(0));
        prop_assert_eq!(steps(a.sqrt()), (x.max(0) << 16).isqrt());
        prop_assert_eq!(steps([a, b, -a].into_iter().sum()), saturated(x + y + saturated(-x)));
        prop_assert_eq!(steps(a.lerp(b, Fx::from_bits(n))), saturated(x + (y - x) * k / 65536));
        prop_assert_eq!(steps(a.move_towards(b, Fx::from_bits(n))), y.clamp(x - k.max(0), x + k.max(0)));
    }

    #[test]
    fn clamping_and_wrapping_take_any_limits(v in any_vec2(), min in any_vec2(), max in any_vec2()) {
        let clamped = [0, 1].map(|i| point(v)[i].max(point(min)[i]).min(point(max)[i]));
        prop_assert_eq!(point(v.clamp(min, max)), clamped);
        prop_assert_eq!(steps(v.x.rem_euclid(v.y)), steps(v.x).checked_rem_euclid(steps(v.y)).unwrap_or(0));
    }

    #[test]
    fn fractions_add_and_saturate(a in any_bits(), b in any_bits()) {
        let (p, q, x, y) = (Frac::from_bits(a), Frac::from_bits(b), i128::from(a), i128::from(b));
        prop_assert_eq!([p + q, p - q].map(|n| i128::from(n.to_bits())), [x + y, x - y].map(saturated));
    }

    #[test]
    fn radians_round_to_the_nearest(radians in any_fx(), bits in any::<i64>(), shift in 0..64) {
        let turn = Turn::from_radians(radians);
        assert_near(float(turn.to_bits().into()), radians.to_f64() / TAU * 2_f64.powi(32), 0.51, "a turn");
        prop_assert_eq!(Angle::from_radians(radians), Angle::ZERO + turn);
        prop_assert_eq!(Turn::from_radians(-radians), -Turn::from_radians(radians.max(-Fx::MAX)));

        let (turn, most) = (Turn::from_bits(bits >> shift), Fx::MAX.to_f64());
        let angle = Angle::ZERO + turn;
        for (got, expected) in [(turn.to_radians(), turn.to_radians_f64()), (angle.to_radians(), angle.to_radians_f64())] {
            assert_near(got.to_f64(), expected.clamp(-most, most), 0.501 / 65536.0, "radians");
        }
    }

    #[test]
    fn conversions_round_as_they_say(a in any_fx(), n in any_bits(), d in any_bits()) {
        let value = a.to_f64();
        let rounded = [a.floor_to_int(), a.ceil_to_int(), a.round_to_int()].map(f64::from);
        prop_assert_eq!(rounded.to_vec(), [value.floor(), value.ceil(), value.round()]);
        for (whole, expected) in [a.floor(), a.ceil(), a.round()].into_iter().zip(rounded) {
            assert_near(whole.to_f64(), expected, if expected.abs() < 32768.0 { 0.0 } else { 2e-5 }, "a whole number");
        }
        prop_assert_eq!(Fx::try_from(value), Ok(a));
        prop_assert_eq!(Fx::try_from(n).ok(), i16::try_from(n).ok().map(Fx::from));
        let twice = divided(i128::from(n) << 17, d.into());
        if twice.abs() < i128::from(i32::MAX) {
            prop_assert_eq!(steps(Fx::from_ratio(n, d)), twice.midpoint(twice.signum()));
        }
    }

    #[test]
    fn wide_numbers_are_exact(p in any_vec2(), q in any_vec2(), d in any_fx()) {
        let wide = |n: i128| n.clamp(-i128::from(i64::MAX), i64::MAX.into());
        let (along, across) = (wide(dot(point(p), point(q))), cross(point(p), point(q)));
        let got = [p.dot(q), p.cross(q), p.dot(q) + p.cross(q), p.dot(q) - p.cross(q)];
        prop_assert_eq!(got.map(|n| i128::from(n.to_bits())), [along, across, along + across, along - across].map(wide));
        prop_assert_eq!(steps(p.dot(q).sqrt()), saturated(along.max(0).isqrt()));
        prop_assert_eq!(steps(p.dot(q) / d), divided(along, steps(d)));
        prop_assert_eq!(steps(p.dot(q) / p.cross(q)), divided(along << 16, across));
    }

    #[test]
    fn distances_are_exact_across_the_world(p in any_vec2(), q in any_vec2(), r in any_vec2(), range in any_fx()) {
        let square = |to: Vec2| dot(sub(point(to), point(p)), sub(point(to), point(p)));
        prop_assert_eq!(steps(p.distance(q)), saturated(ceil_root(square(q))));
        prop_assert_eq!(p.is_within(q, range), ceil_root(square(q)) <= steps(range));
        prop_assert_eq!(p.cmp_distance(q, r), square(q).cmp(&square(r)));
        prop_assert_eq!(p.direction_to(q).is_none(), p == q);
        if let Some(direction) = p.direction_to(q) {
            assert_direction(direction, sub(point(q), point(p)));
        }
    }

    #[test]
    fn moving_and_clamping_keep_to_the_line(p in any_vec2(), q in any_vec2(), most in any_fx()) {
        let part = |v: [i128; 2]| v.map(|c| float(c) * (float(steps(most).max(0)) / length(v).max(1.0)).min(1.0));
        let step = part(sub(point(q), point(p)));
        assert_vector(p.move_towards(q, most), [0, 1].map(|i| float(point(p)[i]) + step[i]), 6.0);
        assert_vector(p.clamp_length(most), part(point(p)), 2.0);
        prop_assert!(p.clamp_length(most).length() <= most.max(Fx::ZERO));
        prop_assert!(most <= Fx::ZERO || p == q || p.move_towards(q, most) != p);
    }

    #[test]
    fn projecting_sliding_and_reflecting(v in any_vec2(), angle in any_angle()) {
        let normal = Dir2::from_angle(angle);
        let (n, p) = (normal.to_f64(), point(v).map(float));
        let along = p[0] * n[0] + p[1] * n[1];
        assert_vector(v.project_onto(normal), n.map(|c| c * along), 1.5);
        // These two are rounded outward, by enough to cover the normal's own error.
        let outward = 3.5 + length(point(v)) / 2_f64.powi(27);
        assert_vector(v.slide(normal), [0, 1].map(|i| p[i] - n[i] * along), outward);
        assert_vector(v.reflect(normal), [0, 1].map(|i| p[i] - 2.0 * n[i] * along), outward);
    }

    #[test]
    fn sine_and_cosine_are_close_and_symmetric(angle in any_angle()) {
        let (radians, (sin, cos)) = (f64::from(angle.to_bits()) / 2_f64.powi(32) * TAU, angle.sin_cos());
        assert_near(sin.to_f64(), libm::sin(radians), 2_f64.powi(-29), "the sine");
        assert_near(cos.to_f64(), libm::cos(radians), 2_f64.powi(-29), "the cosine");
        prop_assert_eq!((-angle).sin_cos(), (-sin, cos));
        prop_assert_eq!((Angle::HALF - angle).sin_cos(), (sin, -cos));
        prop_assert_eq!((angle + Angle::QUARTER).sin_cos(), (cos, -sin));
        prop_assert!(Dir2::from_bits(Dir2::from_angle(angle).to_bits()).is_ok());
    }

    #[test]
    fn the_arctangent_is_close_and_symmetric(v in any_vec2()) {
        let [x, y] = v.to_f64();
        let error = Angle::from_radians_f64(libm::atan2(y, x)).unwrap().turn_to(v.angle());
        prop_assert!(error.to_bits().abs() <= 2, "{error:?}");
        if !is_saturated(v) {
            prop_assert_eq!(Vec2::new(v.x, -v.y).angle(), -v.angle());
        }
    }

    #[test]
    fn turning_takes_the_short_way(from in any_angle(), to in any_angle(), most in any::<i64>(), shift in 0..64) {
        let (way, most) = (from.turn_to(to), Turn::from_bits(most >> shift));
        prop_assert!(from + way == to && -Turn::HALF < way && way <= Turn::HALF);
        let left = from.turn_towards(to, most).turn_to(to);
        prop_assert_eq!(left.abs(), (way.abs() - most.max(Turn::ZERO)).max(Turn::ZERO));
    }

    #[test]
    fn poses_transform_and_come_back(position in any_vec2(), angle in any_angle(), v in any_vec2()) {
        let pose = Pose::new(position, angle);
        let ([cos, sin], [x, y]) = (pose.rotation.direction().to_f64(), point(v).map(float));
        let [px, py] = point(position).map(float);
        assert_vector(pose.to_world(v), [px + cos * x - sin * y, py + sin * x + cos * y], 1.01);
        if !is_saturated(pose.to_world(v)) {
            assert_vector(pose.to_local(pose.to_world(v)), [x, y], 2.0 + x.hypot(y) / 2_f64.powi(28));
        }
    }
}

#[test]
fn friction_stops_both_directions_alike() {
    let (mut left, mut right) = (fx!(-5), fx!(5));
    for _ in 0..200 {
        (left, right) = (left * fx!(0.9), right * fx!(0.9));
        assert_eq!(left, -right);
    }
    assert_eq!(right, Fx::ZERO);
}

#[test]
fn quarter_turns_are_exact() {
    let (one, zero) = (Frac::ONE, Frac::ZERO);
    let quarters =
        [0_i16, 90, 180, -90].map(|degrees| Angle::from_degrees(degrees.into()).sin_cos());
    assert_eq!(quarters, [(zero, one), (one, zero), (zero, -one), (-one, zero)]);
    assert_eq!(vec2!(-3, 3).angle().to_degrees(), fx!(135));
}

#[test]
fn a_rotation_composed_a_million_times_keeps_its_length() {
    let step = Rot2::from_angle(Angle::from_bits(12_345_678));
    let total = (0..1_000_000).fold(Rot2::IDENTITY, |total, _| total * step);
    assert!(Dir2::from_bits(total.direction().to_bits()).is_ok());
    let drift = total.angle().turn_to(Angle::from_bits(12_345_678_u32.wrapping_mul(1_000_000)));
    assert!(drift.abs() < Turn::from_degrees(fx!(0.1)), "{drift:?}");
}

#[test]
fn bad_floats_are_refused() {
    assert_eq!(Fx::try_from(f64::NAN), Err(RangeError::NotFinite));
    assert_eq!(Fx::try_from(32768.0_f32), Err(RangeError::TooLarge));
    assert_eq!(Fx::try_from(-32768.0), Ok(Fx::MIN));
    assert_eq!(Angle::from_degrees_f64(f64::INFINITY), Err(RangeError::NotFinite));
    assert_eq!(Angle::from_degrees_f64(-7110.0), Ok(Angle::QUARTER));
    assert_eq!(Turn::from_degrees_f64(720.0), Ok(Turn::FULL * 2));
    assert_eq!(Dir2::try_from([0.0, 0.0]), Err(RangeError::NotADirection));
    assert_eq!(Dir2::try_from([-1e-300, 0.0]), Ok(Dir2::NEG_X));
    assert_eq!(Dir2::try_from([0.0, 3.0_f32]), Ok(Dir2::Y));
    assert_eq!(Dir2::try_from([f32::NAN, 1.0]), Err(RangeError::NotFinite));
}

#[test]
fn numbers_print_as_decimals() {
    assert_eq!(
        format!("{} {:.1} {:?}", fx!(-2.5), vec2!(1, 0.26), Wide::from(fx!(3))),
        "-2.5 (1.0, 0.3) 3"
    );
    assert_eq!(
        format!("{:.1} {} {:.1}", Dir2::NEG_X, -Angle::QUARTER, Turn::FULL * 2),
        "(-1.0, 0.0) -90° 720.0°"
    );
}
