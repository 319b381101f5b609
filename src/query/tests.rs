//! Every fast path gives the bits of the walk.

use core::fmt::Debug;
use std::vec::Vec;

use proptest::prelude::*;

use super::axes::{self, Deciding};
use super::distance::Distance;
use super::overlap::Overlap;
use super::search::{Pair, Query, solve};
use super::{ClosestPoints, Contact, Manifold, motion, walk};
use crate::arbitrary::{Scale, any_moving_pair, any_pair, seeded};
use crate::{Aabb, Angle, Convex, Dir2, Fx, MAX_REACH, Polygon, Vec2, fx};

/// One type for every shape, so that each query is compiled once.
type Any<'a> = &'a dyn Convex;

fn assert_all_paths_agree<Q: Query<Answer: PartialEq + Debug>>(
    a: Any<'_>,
    b: Any<'_>,
    tidy: fn(Q::Answer) -> Q::Answer,
) {
    let mut spares = Default::default();
    let pair = Pair::new(a.view(), b.view(), &mut spares);
    let expected = tidy(walk::solve::<Q>(&pair));
    assert_eq!(tidy(solve::<Q>(&a, &b)), expected);

    #[cfg(feature = "std")]
    if super::lanes::fit(&pair) {
        for level in crate::simd_levels() {
            assert_eq!(tidy(super::lanes::solve::<Q>(level, &pair)), expected, "{level:?}");
        }
    }
}

fn assert_all_queries_agree(a: Any<'_>, b: Any<'_>) {
    assert_all_paths_agree::<Overlap>(a, b, |answer| answer);
    assert_all_paths_agree::<Contact>(a, b, |answer| answer);
    assert_all_paths_agree::<Manifold>(a, b, |answer| answer);
    assert_all_paths_agree::<Distance>(a, b, |steps| steps.clamp(0, i32::MAX.into()));
    assert_all_paths_agree::<ClosestPoints>(a, b, |answer| answer);
    assert_all_paths_agree::<Deciding>(a, b, |answer| answer);
    assert!(crate::axes(&a, &b).eq(axes::listed(a.view(), b.view(), None)));
}

fn assert_all_sweeps_agree(a: Any<'_>, b: Any<'_>, moves: [Vec2; 2]) {
    let mut spares = Default::default();
    let pair = Pair::new(a.view(), b.view(), &mut spares);
    for is_ray in [false, true] {
        let quick = motion::cast_shapes(a.view(), b.view(), moves, is_ray);
        assert_eq!(quick, motion::cast(&pair, moves, is_ray));
    }

    #[cfg(feature = "std")]
    {
        use motion::entry::{Entry, by_walking, of_rounded, rounded_by_walking};
        // Of two parallel faces, either may be named.
        let summary = |entry| match entry {
            Entry::Face(face) => Ok((face.measure(), face.is_tied)),
            other => Err(core::mem::discriminant(&other)),
        };
        let by = crate::math::Steps::of(moves[0]);
        if pair.radius() != Fx::ZERO {
            let [quick, walked] = [of_rounded(&pair, by), rounded_by_walking(&pair, by)];
            if let [Entry::Corners(quick), Entry::Corners(walked)] = [quick, walked] {
                assert_eq!(quick, walked);
            }
            assert_eq!(summary(quick), summary(walked));
        }
        if super::lanes::fit(&pair) && by.is_inside(1 << 31) {
            for level in crate::simd_levels() {
                let found = super::lanes::entry(level, &pair, by);
                assert_eq!(summary(found), summary(by_walking(&pair, by)), "{level:?}");
            }
        }
    }
}

#[test]
fn the_furthest_corners_of_the_largest_shapes_give_the_same_bits() {
    for way in [Dir2::X, Dir2::Y, Dir2::NEG_X, Dir2::NEG_Y] {
        let (tip, side) = (way * MAX_REACH, way.perp() * fx!(100));
        let outlines =
            |tip| [&[tip][..], &[tip, side], &[tip, side, -side]].map(Polygon::<8>::hull);
        let [near, far] = [-tip, tip].map(|tip| outlines(tip).map(Result::unwrap));
        for (b, a) in near.iter().flat_map(|b| far.map(|a| (b, a))) {
            for nudge in -4..=4 {
                let a = a.moved(tip * 2 + way * Fx::from_bits(nudge));
                assert!(!crate::overlaps(&a, b));
                assert_all_queries_agree(&a, b);
                assert_all_queries_agree(b, &a);
                assert_all_sweeps_agree(&a, b, [way * fx!(-30000), Vec2::ZERO]);
                let is_hit = crate::sweep(&a, way * fx!(-30000), b).hit().is_some();
                assert!(is_hit || b.corners().len() < 3);
            }
        }
    }
}

/// Up to 64 corners on an arc of an ellipse, often evenly spaced, so that faces tie.
fn any_large(scale: Scale) -> impl Strategy<Value = Polygon<64>> {
    let even =
        (1..=64_u32).prop_map(|n| (0..n).map(|i| i * (u32::MAX / n).wrapping_add(1)).collect());
    let angles = prop_oneof![even, prop::collection::vec(any::<u32>(), 1..=64)];
    let radius = prop_oneof![Just(0), scale.bits()];
    (angles, 0..3_u32, [scale.vec2(), scale.vec2()], radius).prop_map(
        |(angles, arc, [radii, place], radius)| {
            let corner = |bits: u32| {
                let angle = Angle::from_bits(bits >> (arc / 2));
                Vec2::new(radii.x * angle.cos(), radii.y * angle.sin()) * fx!(0.999)
            };
            let hull = Polygon::hull(&angles.into_iter().map(corner).collect::<Vec<_>>()).unwrap();
            hull.rounded(Fx::from_bits(radius.abs() / 4)).unwrap_or(hull).moved(place)
        },
    )
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn fast_paths_give_the_same_bits((a, b) in any_pair()) {
        assert_all_queries_agree(&a, &b);
    }

    #[test]
    fn fast_sweeps_give_the_same_bits(((a, b), moves) in any_moving_pair()) {
        assert_all_sweeps_agree(&a, &b, moves);
        assert_all_sweeps_agree(&a.bounds().center(), &b, moves);
        if let (Ok(a), Ok(b)) = (Aabb::try_from(a.bounds()), Aabb::try_from(b.bounds())) {
            assert_all_sweeps_agree(&a, &b, moves);
        }
    }

    #[test]
    fn large_polygons_give_the_same_bits(
        (a, b, other, by) in Scale::any().prop_flat_map(|it| (any_large(it), any_large(it), it.shape(), it.vec2()))
    ) {
        assert_all_queries_agree(&a, &b);
        assert_all_queries_agree(&other, &b);
        assert_all_sweeps_agree(&a, &b, [by * 2, Vec2::ZERO]);
    }
}
