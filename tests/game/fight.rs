//! Hitboxes and pushboxes, and the `fighter` example.

#[path = "../../examples/fighter/moves.rs"]
#[allow(dead_code, reason = "only the program prints names")]
mod moves;
#[path = "../../examples/fighter/network.rs"]
mod network;
#[path = "../../examples/fighter/rollback.rs"]
mod rollback;
#[path = "../../examples/fighter/rules.rs"]
mod rules;
#[path = "../../examples/fighter/script.rs"]
mod script;

use fixcollide::{
    Aabb, Capsule, Facing, FrameData, Fx, Strike, Vec2, checksum, fx, overlaps, separate_pushboxes,
    vec2,
};
use proptest::prelude::*;

use crate::arbitrary::{Scale, Shape, any_fx, any_vec2, seeded};
use crate::oracle::{Body, point};
use rules::{Fight, Input, Player, WALLS};

fn flip(v: Vec2) -> Vec2 {
    Vec2::new(-v.x, v.y)
}

fn mirror_image(player: Player) -> Player {
    Player {
        position: flip(player.position),
        velocity: flip(player.velocity),
        facing: -player.facing,
        landed: player.landed.map(|(attack, s)| (attack, Strike { center: flip(s.center), ..s })),
        ..player
    }
}

fn inputs(seed: u64, frame: u32) -> [Input; 2] {
    [0, 1].map(|player| script::input(seed, player, frame))
}

fn played(seed: u64, frames: u32) -> Vec<Fight> {
    let advance = |fight: &mut Fight, frame| {
        fight.advance(inputs(seed, frame));
        Some(*fight)
    };
    (0..frames).scan(Fight::new(Facing::Right), advance).collect()
}

#[test]
fn a_fight_with_the_sides_exchanged_is_its_mirror_image() {
    let (mut hits, mut cornered, mut crossed) = (0, 0, 0);
    for seed in 0..10 {
        let mut exchanged = Fight::new(Facing::Left);
        for (frame, fight) in (0..).zip(played(seed, 10_000)) {
            exchanged.advance(inputs(seed, frame));
            assert_eq!(exchanged.players, fight.players.map(mirror_image), "frame {frame}");

            let [a, b] = fight.players.map(|player| player.boxes().pushbox());
            let both = a.bounds().union(b.bounds());
            assert!(!overlaps(&a, &b) && WALLS[0] <= both.min().x && both.max().x <= WALLS[1]);
            let is_pressed = a.bounds().meets(b.bounds());
            cornered +=
                u32::from(is_pressed && (both.min().x == WALLS[0] || both.max().x == WALLS[1]));
            crossed += u32::from(fight.players[0].facing == Facing::Left);
            hits += fight.players.iter().filter_map(|player| player.landed).count();
        }
    }
    assert!(hits > 500 && cornered > 50 && crossed > 500, "{hits}, {cornered}, {crossed}");
}

#[test]
fn the_sync_test_rolls_back_on_every_frame_and_ends_as_a_plain_run() {
    let timeline = rollback::sync_test(1, 10_000, Fight::advance).unwrap();
    assert_eq!(timeline.rollbacks, 10_000 - rollback::CHECK_DISTANCE - 1);
    assert_eq!(timeline.frames_replayed, 8 * timeline.rollbacks);
    assert!(timeline.history == played(1, 10_000));
}

#[test]
fn the_sync_test_catches_one_step_that_a_rollback_does_not_restore() {
    let mut calls = 0;
    let outcome = rollback::sync_test(1, 1000, |fight, inputs| {
        fight.advance(inputs);
        calls += 1;
        fight.players[1].position.x += Fx::from_bits((calls == 4000).into());
    });
    let error = outcome.err().unwrap();
    assert!(matches!(error.downcast_ref(), Some(ggrs::GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn two_peers_roll_back_and_end_as_a_plain_run() {
    for timeline in network::play(2, 400).unwrap() {
        assert!(timeline.rollbacks > 10);
        assert_eq!(checksum(&timeline.history[..]), checksum(&played(2, 400)[..]));
    }
}

fn span(min: i32, max: i32) -> Aabb {
    Aabb::new(Vec2::from_bits([min, 0]), Vec2::from_bits([max, 1])).unwrap()
}

#[test]
fn pushboxes_share_the_overlap_unless_a_wall_prevents_it() {
    let pushes =
        |a, b, tie| separate_pushboxes([a, b], [-20, 20].map(Fx::from_bits), tie).map(Fx::to_bits);
    assert_eq!(pushes(span(0, 10), span(6, 16), Facing::Right), [-2, 2]);
    assert_eq!(pushes(span(0, 10), span(7, 17), Facing::Right), [-2, 2]);
    assert_eq!(pushes(span(6, 16), span(9, 19), Facing::Right), [-6, 1]);
    assert_eq!(pushes(span(10, 20), span(15, 25), Facing::Right), [0, -15]);
    assert_eq!(pushes(span(10, 20), span(15, 25), Facing::Left), [-10, -5]);
    assert_eq!(
        pushes(span(0, 10), span(0, 10).moved(Vec2::from_bits([0, 1])), Facing::Left),
        [0, 0]
    );
    assert_eq!(pushes(span(-15, 15), span(-10, 20), Facing::Left), [-5, 0]);
}

#[test]
fn the_spark_is_at_the_centre_of_the_overlap() {
    let body = Aabb::new(vec2!(-1, 0), vec2!(1, 6)).unwrap();
    let hitboxes = [body.moved(vec2!(0, 6)), Aabb::new(vec2!(1, 4), vec2!(4, 9)).unwrap()];
    let frame = FrameData { hitboxes: &hitboxes, hurtboxes: &[body], pushbox: body };
    let at = |x: Fx, facing| frame.at(Vec2::new(x, Fx::ZERO), facing);
    let strikes: Vec<_> = at(fx!(10), Facing::Left).strikes(at(fx!(8.5), Facing::Right)).collect();
    assert_eq!(strikes, [Strike { hitbox: 1, hurtbox: 0, center: vec2!(8.25, 5) }]);
}

#[test]
fn the_spark_of_two_blades_is_where_they_cross() {
    let blade = [Capsule::new(vec2!(1, 0), vec2!(9, 4), fx!(0.125)).unwrap()];
    let frame = FrameData { hitboxes: &blade, hurtboxes: &blade, pushbox: span(0, 1) };
    let (a, b) = (frame.at(Vec2::ZERO, Facing::Right), frame.at(vec2!(14, 0), Facing::Left));
    assert!(a.strikes(b).next().unwrap().center.is_within(vec2!(7, 3), Fx::from_bits(4)));
}

#[test]
fn every_hurtbox_of_hundreds_can_be_struck() {
    let row: Vec<_> = (0..200).map(|i| span(2 * i, 2 * i + 2)).collect();
    let frame = FrameData { hitboxes: &[span(-390, -120)], hurtboxes: &row, pushbox: span(0, 1) };
    let [a, b] = [Facing::Left, Facing::Right].map(|facing| frame.at(Vec2::ZERO, facing));
    assert!(a.strikes(b).map(|strike| strike.hurtbox).eq(60..195));
}

fn facings() -> impl Strategy<Value = Facing> {
    prop_oneof![Just(Facing::Left), Just(Facing::Right)]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn pushboxes_end_apart_and_inside_and_favour_no_side(
        spans in [(-30..30, 1..25), (-30..30, 1..25)], walls in [-25..=25, -25..=25], tie in facings(),
    ) {
        let (boxes, walls) = (spans.map(|(min, width)| span(min, min + width)), walls.map(Fx::from_bits));
        let pushes = separate_pushboxes(boxes, walls, tie);
        let mirrored = separate_pushboxes(boxes.map(Aabb::mirrored), walls.map(|x| -x), -tie);
        prop_assert_eq!(mirrored, pushes.map(|push| -push));
        prop_assert_eq!(separate_pushboxes([boxes[1], boxes[0]], walls, -tie), [pushes[1], pushes[0]]);

        let moved = [0, 1].map(|i| boxes[i].moved(Vec2::new(pushes[i], Fx::ZERO)));
        let (left, right) = (walls[0].min(walls[1]), walls[0].max(walls[1]));
        if boxes[0].size().x + boxes[1].size().x <= right - left {
            prop_assert!(!overlaps(&moved[0], &moved[1]));
            prop_assert!(moved.iter().all(|b| left <= b.min().x && b.max().x <= right));
            prop_assert_eq!(separate_pushboxes(moved, walls, tie), [Fx::ZERO; 2]);
        }
    }

    #[test]
    fn pushboxes_anywhere_give_way_in_opposite_directions(at in any_vec2(), aside in any_fx(), tie in facings()) {
        let body = Aabb::new(vec2!(-5000, 0), vec2!(5000, 1)).unwrap().moved(at);
        let boxes = [body, body.moved(Vec2::new(aside, Fx::ZERO))];
        let pushes = separate_pushboxes(boxes, [Fx::MIN, Fx::MAX], tie);
        let [a, b] = [0, 1].map(|i| boxes[i].moved(Vec2::new(pushes[i], Fx::ZERO)));
        prop_assert!(!overlaps(&a, &b) && pushes[0].signum() * pushes[1].signum() <= Fx::ZERO);
    }

    #[test]
    fn strikes_are_the_overlaps_and_mirror_exactly(
        (hit, hurt, offset) in Scale::any().prop_flat_map(|scale| {
            let shapes = prop::collection::vec(scale.shape(), 0..=3);
            (shapes.clone(), shapes, scale.vec2())
        }),
        at in Scale { quarter: 1 << 27, is_lattice: false }.vec2(),
        facing in [facings(), facings()],
    ) {
        let frame = FrameData::<Shape> { hitboxes: &hit, hurtboxes: &hurt, pushbox: span(0, 1) };
        let (a, b) = (frame.at(at, facing[0]), frame.at(at + offset, facing[1]));
        let strikes: Vec<Strike> = a.strikes(b).collect();

        let mut expected = Vec::new();
        for (i, hit) in (0..).zip(a.hitboxes()) {
            for (j, hurt) in (0..).zip(b.hurtboxes()) {
                let bodies = [Body::of(&hit), Body::of(&hurt)];
                let depth = bodies[0].meeting(&bodies[1]).depth();
                expected.extend((depth > 0).then_some((i, j, bodies)));
            }
        }
        prop_assert_eq!(strikes.len(), expected.len());
        for (strike, (i, j, bodies)) in strikes.iter().zip(expected) {
            prop_assert_eq!((strike.hitbox, strike.hurtbox), (i, j));
            for body in bodies {
                let gap = body.gap_to(point(strike.center));
                prop_assert!(gap <= 4.0, "{gap} steps outside");
            }
        }

        let mirrored = frame.at(flip(at), -facing[0]).strikes(frame.at(flip(at + offset), -facing[1]));
        let flipped = strikes.iter().map(|&s| Strike { center: flip(s.center), ..s });
        prop_assert!(mirrored.eq(flipped));
    }
}
