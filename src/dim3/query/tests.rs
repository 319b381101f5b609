//! Each quick search must find what the walk, which serves any pair, finds.

use proptest::prelude::*;

use super::answers::{Distance, Overlap};
use super::boxes::Boxes;
use super::gram::Gram;
use super::pair::Pair;
use super::{axes, motion, point};
use crate::arbitrary::seeded;
use crate::arbitrary3::{any_moving_pair, any_pair, any_rotation};
use crate::dim3::{Obb, Pose, Sphere, Vec3};
use crate::math::Steps3;
use crate::{ClosestPoints, Contact, Fx, Sweep, distance, vec3};

/// Of up to `2^bits` steps each way.
fn vector(bits: u32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-1 << bits..=1 << bits).prop_map(Vec3::from_bits)
}

/// Around (0, 0, 0), and sometimes thin or sheared.
fn rotated_box(bits: u32) -> impl Strategy<Value = Obb> {
    let shear = prop_oneof![3 => Just(Vec3::ZERO), 1 => (0..16_u32).prop_flat_map(vector)];
    let thinning = prop_oneof![3 => Just(0), 1 => 0..12];
    (vector(bits), thinning, [any_rotation(), any_rotation()], shear).prop_map(
        |(size, thinning, [first, second], shear)| {
            let [x, y, z] = size.to_bits().map(i32::abs);
            let obb =
                Obb::new(Pose::new(Vec3::ZERO, first), Vec3::from_bits([x, y >> thinning, z]));
            obb.unwrap().at_scaled(Pose::new(Vec3::ZERO, second), vec3!(1, 1, 1) + shear).unwrap()
        },
    )
}

/// The centre is often a few steps from where the nearest feature changes, and the radius a few
/// steps from the distance.
fn sphere_and_box() -> impl Strategy<Value = (Sphere, Obb)> {
    let share = prop_oneof![Just(Fx::ONE), (0..3 << 16).prop_map(Fx::from_bits)];
    let extra = prop::option::weighted(0.8, prop_oneof![-2..=2, -9999..=9999]);
    let place = (prop::array::uniform3(share), (0..6_u32).prop_flat_map(vector), extra);
    ((4..24_u32).prop_flat_map(rotated_box), place).prop_map(|(obb, ([r, s, t], nudge, extra))| {
        let [u, v, w] = obb.half_axes();
        let center = u * r - v * s + w * t + nudge;
        let radius = extra.map_or(0, |extra| distance(&center, &obb).to_bits() + extra).max(0);
        (Sphere::new(center, Fx::from_bits(radius)).unwrap(), obb)
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_search_finds_the_gap_of_the_walk((a, b) in any_pair()) {
        let pair = Pair::of(&a, &b);
        prop_assert_eq!(pair.solve::<Overlap>(), pair.solve_by_walking::<Overlap>());
        let distances = [pair.solve::<Distance>(), pair.solve_by_walking::<Distance>()];
        let [quick, walked] = distances.map(|steps| Fx::saturating(steps.max(0)));
        prop_assert_eq!(quick, walked);
    }

    #[test]
    fn an_estimate_changes_no_answer((sphere, obb) in sphere_and_box()) {
        let pair = Pair::of(&sphere, &obb);
        prop_assert_eq!(pair.solve::<Overlap>(), pair.solve_by_walking::<Overlap>());
        prop_assert_eq!(pair.solve::<Distance>().max(0), pair.solve_by_walking::<Distance>().max(0));
        if pair.b.upright().is_none() {
            let sides = Gram::new(obb.half_axes().map(Steps3::of), pair.a.origin).sides();
            let checked = point::exactly::<Contact<Vec3>>(&pair, sides, false);
            prop_assert_eq!(pair.solve::<Contact<Vec3>>(), checked);
            let checked = point::exactly::<ClosestPoints<Vec3>>(&pair, sides, false);
            prop_assert_eq!(pair.solve::<ClosestPoints<Vec3>>(), checked);
        }
    }

    #[test]
    fn small_boxes_find_the_axis_of_large_ones(
        (a, b, offset) in (0..18_u32).prop_flat_map(|bits| (rotated_box(bits), rotated_box(bits), vector(bits))),
        is_twin: bool,
    ) {
        let b = if is_twin { a } else { b }.moved(offset);
        let pair = Pair::of(&a, &b);
        let edges = [pair.a, pair.b].map(|core| core.edges().unwrap());
        let boxes = Boxes { edges: edges.as_flattened().try_into().unwrap(), apart: pair.twice_apart() };
        for is_ranked in [false, true].into_iter().filter(|_| boxes.is_small()) {
            let expected = boxes.search::<i128>(is_ranked);
            prop_assert_eq!(boxes.search::<i64>(is_ranked), expected);
            prop_assert_eq!(boxes.search_small(is_ranked), expected);
        }
    }

    #[test]
    fn a_box_is_pierced_alike_at_either_width(
        (sphere, obb) in sphere_and_box(),
        aim in (0..24_u32).prop_flat_map(vector),
        is_ray: bool,
    ) {
        let (from, by) = (sphere.center(), aim - sphere.center());
        let (pair, moves) = (Pair::of(&from, &obb), [by, Vec3::ZERO]);
        if pair.b.upright().is_none() && by != Vec3::ZERO {
            let expected = motion::pierce_widely(&pair, moves, is_ray);
            prop_assert_eq!(Some(motion::cast(&pair, moves, is_ray)), expected);
        }
    }

    #[test]
    fn only_a_sphere_that_misses_passes_wide(
        (sphere, obb) in sphere_and_box(),
        by in (0..26_u32).prop_flat_map(vector),
    ) {
        let (pair, moves) = (Pair::of(&sphere, &obb), [by, Vec3::ZERO]);
        if pair.radius() > 0 && by != Vec3::ZERO {
            prop_assert_eq!(motion::cast(&pair, moves, false), motion::follow(&pair, moves));
        }
    }

    /// They may choose differently between depths that agree to one part in 2^28.
    #[test]
    fn every_search_finds_the_depth_of_the_walk((a, b) in any_pair()) {
        let pair = Pair::of(&a, &b);
        let depth = |contact: Option<Contact<Vec3>>| contact.map_or(0, |it| it.depth.steps());
        let walked = depth(pair.solve_by_walking::<Contact<Vec3>>());
        let is_near = |other: i64| (other - walked).abs() <= i64::from(walked > 0) + (walked >> 28);
        prop_assert!(is_near(depth(pair.solve::<Contact<Vec3>>())));
        if walked > pair.radius() {
            prop_assert!(is_near(pair.radius() - axes::shallowest(&pair).measure().floor));
        }
    }

    #[test]
    fn every_closed_form_finds_the_time_of_the_portal(((a, b), moves) in any_moving_pair()) {
        let pair = Pair::of(&a, &b);
        let timed = |sweep: Sweep<Vec3>| (core::mem::discriminant(&sweep), sweep.hit().map(|hit| hit.time));
        if !pair.is_flat() && moves[0] != moves[1] && !(pair.a.is_point() && pair.b.is_point()) {
            prop_assert_eq!(timed(motion::cast(&pair, moves, false)), timed(motion::follow(&pair, moves)));
        }
    }
}
