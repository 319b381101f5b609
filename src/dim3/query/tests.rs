//! Each quick search must find what the walk, which serves any pair, finds.

use proptest::prelude::*;

use super::answers::{Distance, Overlap};
use super::pair::Pair;
use super::{axes, motion};
use crate::arbitrary::seeded;
use crate::arbitrary3::{any_moving_pair, any_pair};
use crate::dim3::Vec3;
use crate::{Contact, Fx, Sweep};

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
