//! Slopes, steps, snapping and one-way platforms.

use super::*;

#[test]
fn slopes_keep_the_pace_and_the_ground_both_ways() {
    let hills = of_tiles(&[
        r"    /#\           ",
        r"   /###\   ab\    ",
        r"  /#####cd/###cd  ",
        r"##################",
    ]);
    for (start, speed) in [(vec2!(1, 1), fx!(0.125)), (vec2!(17, 1), fx!(-0.1237))] {
        for mut body in bodies(start) {
            let mut highest = Fx::ZERO;
            for _ in 0..128 {
                let outcome = go(
                    &hills,
                    &Mover { snap: fx!(0.2), ..PLAIN },
                    &mut body,
                    Vec2::new(speed, GRAVITY.y),
                );
                assert_eq!((outcome.travel.x, outcome.floor.is_some()), (speed, true), "{body:?}");
                assert_eq!(hills.slide(&HERO, &body, GRAVITY * 99).travel, Vec2::ZERO, "it slips");
                highest = highest.max(feet(&body).y);
            }
            assert_eq!((highest, feet(&body).y), (fx!(4), fx!(1)));
        }
    }
}

#[test]
fn a_slope_that_is_too_steep_is_a_wall() {
    let level = of_tiles(&["    /", "   /#", "  /##", "#####"]);
    let mover = Mover { max_slope: Angle::from_degrees(fx!(40)), ..HERO };
    for body in &bodies(vec2!(1, 1))[..3] {
        let stopped = settle(&level, &mover, *body, vec2!(0.125, -0.05), 20).unwrap();
        let outcome = level.check(&mover, &stopped, vec2!(0.125, -0.05));
        assert!(outcome.wall.is_some() && outcome.floor.is_some() && feet(&stopped).y == Fx::ONE);
        // From high up it slides to the foot, past every seam, however hard it pushes.
        for by in [vec2!(0, -0.125), vec2!(3, -0.125)] {
            let slid = settle(&level, &mover, body.moved(vec2!(2, 2)), by, 99).unwrap();
            assert!(feet(&slid).is_within(feet(&stopped), fx!(0.001)), "{slid:?}");
        }
    }
}

#[test]
fn a_body_wedged_between_steep_slopes_stands() {
    let side = polygon(&[vec2!(0, 0), vec2!(2, 9), vec2!(2, 0)]);
    let level = of_shapes([side, side.mirrored()]);
    for body in bodies(vec2!(0.3, 7)) {
        let rested = settle(&level, &PLAIN, body, vec2!(0, -1), 30).unwrap();
        assert_eq!(level.check(&PLAIN, &rested, GRAVITY).floor.unwrap().normal, Dir2::Y);
    }
}

#[test]
fn steps_are_climbed_up_to_their_limit_at_any_speed() {
    let ground = block(vec2!(-9, -1), vec2!(9, 0));
    let mover = Mover { max_slope: Angle::from_degrees(fx!(20)), ..HERO };
    for (height, end) in
        [(fx!(0.3), vec2!(1.5, 0.3)), (fx!(0.301), Vec2::ZERO), (fx!(0.5), Vec2::ZERO)]
    {
        let level = of_shapes([ground, block(vec2!(1, 0), Vec2::new(fx!(9), height))]);
        for (speed, ticks) in [(fx!(1.5), 1), (fx!(0.125), 12), (fx!(0.0078125), 192)] {
            for mut body in bodies(Vec2::ZERO) {
                for _ in 0..ticks {
                    let outcome = go(&level, &mover, &mut body, Vec2::new(speed, GRAVITY.y));
                    assert!(
                        outcome.floor.is_some() && (outcome.wall.is_none() || end == Vec2::ZERO)
                    );
                }
                let is_stopped = feet(&body).y == Fx::ZERO && feet(&body).x < Fx::ONE;
                assert!(
                    if end == Vec2::ZERO { is_stopped } else { feet(&body) == end },
                    "{height} {speed} {body:?}"
                );
            }
        }
    }
}

#[test]
fn a_step_needs_ground_to_start_from_and_room_above() {
    let by = vec2!(0.5, -0.05);
    let open = of_tiles(&[" _", "##"]);
    assert_eq!(open.check(&HERO, &crate_at(vec2!(0.5, 1)), by).travel, vec2!(0.5, 0.25));
    assert_eq!(open.check(&PLAIN, &crate_at(vec2!(0.5, 1)), by).travel, vec2!(0.125, 0));
    assert_eq!(open.check(&HERO, &crate_at(vec2!(0.5, 1.1)), by).travel.x, fx!(0.125));
    let low = of_tiles(&[" #", " _", "##"]);
    assert_eq!(low.check(&HERO, &crate_at(vec2!(0.5, 1)), by).travel, vec2!(0.125, 0));
}

#[test]
fn snapping_follows_the_ground_down_but_not_off_a_cliff_or_in_a_jump() {
    let (level, body) = (of_tiles(&["_   ", "##  ", "####"]), crate_at(vec2!(0.5, 2.25)));
    let down = level.check(&HERO, &body, vec2!(1, -0.05));
    assert_eq!((down.travel, down.floor.unwrap().id), (vec2!(1, -0.25), Either::First([1, 1])));
    for (mover, by) in [(PLAIN, vec2!(1, -0.05)), (HERO, vec2!(2, -0.05)), (HERO, vec2!(1, 0.01))] {
        let outcome = level.check(&mover, &body, by);
        assert_eq!((outcome.travel, outcome.floor), (by, None));
    }
}

#[test]
fn one_way_platforms_hold_only_from_above_and_can_be_dropped_through() {
    let tiles = of_tiles(&["========", "========", "        ", "########"]);
    let planks = [3, 4].map(|y| block(vec2!(0, -0.25), vec2!(8, 0)).moved(vec2!(0, 1) * y));
    let planks = planks.map(|plank| Obstacle::new(0, plank).one_way()).into();
    for level in [tiles, Level::new(drawn(&["########"]), planks)] {
        for mut body in bodies(vec2!(1.9, 1)) {
            assert_eq!(go(&level, &HERO, &mut body, vec2!(0, 4)).travel, vec2!(0, 4));
            assert_eq!(go(&level, &HERO, &mut body, vec2!(0, -99)).travel, vec2!(0, -1));
            for floor in [fx!(3), fx!(1)] {
                let drop = go(&level, &Mover { drops: true, ..HERO }, &mut body, vec2!(0, -0.01));
                assert_eq!((drop.travel, drop.floor), (vec2!(0, -0.01), None));
                // Not even the joint of two tiles catches it now.
                assert_eq!(go(&level, &HERO, &mut body, vec2!(1, -0.01)).travel, vec2!(1, -0.01));
                assert!(go(&level, &HERO, &mut body, vec2!(0, -99)).floor.is_some());
                assert_eq!(feet(&body).y, floor);
            }
            assert_eq!(
                level.check(&Mover::TOP_DOWN, &body.moved(vec2!(0, 5)), vec2!(0, -4)).travel,
                vec2!(0, -4)
            );
        }
    }
}
