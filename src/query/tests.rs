//! Every fast path gives the bits of the walk.

use core::fmt::Debug;

use proptest::prelude::*;

use super::distance::Distance;
use super::overlap::Overlap;
use super::search::{Pair, Query, solve};
use super::{ClosestPoints, Contact, Manifold, walk};
use crate::Convex;
use crate::arbitrary::{Shape, any_pair, seeded};

fn assert_all_paths_agree<Q: Query<Answer: PartialEq + Debug>>(
    a: &Shape,
    b: &Shape,
    tidy: fn(Q::Answer) -> Q::Answer,
) {
    let mut spares = Default::default();
    let pair = Pair::new(a.view(), b.view(), &mut spares);
    let expected = tidy(walk::solve::<Q>(&pair));
    assert_eq!(tidy(solve::<Q>(a, b)), expected);

    #[cfg(feature = "std")]
    if pair.is_near() && super::lanes::fit(&pair) {
        for level in crate::simd_levels() {
            assert_eq!(tidy(super::lanes::solve::<Q>(level, &pair)), expected, "{level:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[cfg(feature = "std")]
    #[test]
    fn lanes_find_the_face_that_a_sweep_enters_by(((a, b), [by, _]) in crate::arbitrary::any_moving_pair()) {
        use super::motion::entry::{Entry, by_walking};
        // Of two parallel faces, either may be named.
        let summary = |entry| match entry {
            Entry::Face(face) => Ok((face.measure(), face.is_tied)),
            other => Err(core::mem::discriminant(&other)),
        };
        let (mut spares, motion) = (Default::default(), crate::math::Steps::of(by));
        let pair = Pair::new(a.view(), b.view(), &mut spares);
        for level in crate::simd_levels().into_iter().filter(|_| pair.is_near() && super::lanes::fit(&pair)) {
            prop_assert_eq!(summary(super::lanes::entry(level, &pair, motion)), summary(by_walking(&pair, motion)));
        }
    }

    #[test]
    fn fast_paths_give_the_same_bits((a, b) in any_pair()) {
        assert_all_paths_agree::<Overlap>(&a, &b, |answer| answer);
        assert_all_paths_agree::<Contact>(&a, &b, |answer| answer);
        assert_all_paths_agree::<Manifold>(&a, &b, |answer| answer);
        assert_all_paths_agree::<Distance>(&a, &b, |steps| steps.clamp(0, i32::MAX.into()));
        assert_all_paths_agree::<ClosestPoints>(&a, &b, |answer| answer);
    }
}
