//! Being carried, pushed and crushed.

use super::*;

/// A tick in which `platform` moves on by its motion.
fn tick(tiles: &Tiles, platform: &mut Obstacle<Shape>, body: &mut Shape, by: Vec2) -> Moved<Id> {
    platform.shape = platform.shape.moved(platform.motion);
    go(&Level::new(tiles.clone(), vec![*platform]), &HERO, body, by)
}

#[test]
fn a_platform_at_the_edge_of_the_world_acts_as_it_does_inland() {
    for by in [vec2!(-0.1, 0), vec2!(-2, 0), vec2!(0, -3)] {
        let [inland, at_the_edge] = [vec2!(0, 0), vec2!(32767, 0)].map(|at| {
            let wall = moving(block(vec2!(-2, -9), vec2!(-1, 9)).moved(at), vec2!(5, 0));
            PLAIN.move_and_slide(&crate_at(at), by, &[wall])
        });
        assert_eq!(at_the_edge, inland);
    }
}

#[test]
fn a_rider_goes_exactly_with_its_platform() {
    for motion in [vec2!(0.1, 0), vec2!(0, 0.7), vec2!(0, -3), vec2!(-9, 0.013), vec2!(0.3, -0.4)] {
        for is_one_way in [false, true] {
            for mut body in bodies(Vec2::ZERO) {
                let mut platform =
                    Obstacle { is_one_way, ..moving(block(vec2!(-2, -0.1), vec2!(2, 0)), motion) };
                for walk in [fx!(0), fx!(0.1)].repeat(10) {
                    let outcome =
                        tick(&Tiles::NONE, &mut platform, &mut body, Vec2::new(walk, GRAVITY.y));
                    assert_eq!(
                        (outcome.carried, outcome.travel),
                        (motion, motion + Vec2::new(walk, Fx::ZERO))
                    );
                    assert_eq!(
                        outcome.floor,
                        Some(Touch { id: Either::Second(7), normal: Dir2::Y })
                    );
                }
            }
        }
    }
}

#[test]
fn a_wall_stops_a_rider_and_a_ledge_takes_it_off() {
    let (tiles, mut body) = (drawn(&["  #", "  #", "   "]), crate_at(vec2!(1, 1)));
    let mut ferry = moving(block(vec2!(-9, 0.5), vec2!(2, 1)), vec2!(1, 0));
    let outcome = tick(&tiles, &mut ferry, &mut body, GRAVITY);
    assert_eq!(
        (outcome.travel, outcome.wall.is_some(), outcome.is_crushed),
        (vec2!(0.625, 0), true, false)
    );

    let (tiles, mut body) = (drawn(&[" #"]), crate_at(vec2!(1, 1.5)));
    let mut lift = moving(block(vec2!(-1, 1), vec2!(1, 1.5)), vec2!(0, -2));
    let outcome = tick(&tiles, &mut lift, &mut body, GRAVITY);
    assert_eq!(
        (outcome.travel, outcome.floor.unwrap().id),
        (vec2!(0, -0.5), Either::First([1, 0]))
    );
}

#[test]
fn a_platform_pushes_a_body_up_a_slope_and_then_crushes_it() {
    let tiles = drawn(&["       #", "       #", "   /####", "########"]);
    for mut body in bodies(vec2!(1, 1)) {
        let mut ram = moving(block(vec2!(0, 1), vec2!(0.01, 9)), vec2!(0.25, 0));
        for ticks in 1..=25 {
            let outcome = tick(&tiles, &mut ram, &mut body, GRAVITY);
            assert_eq!(outcome.is_crushed, ticks == 25, "{ticks} {body:?}");
            assert!(ticks < 3 || outcome.touches().any(|touch| touch.id == Either::Second(7)));
        }
        assert_eq!(feet(&body), vec2!(6.625, 2));
    }
}

#[test]
fn a_fast_thin_platform_does_not_pass_through() {
    let mut body = crate_at(Vec2::ZERO);
    let mut blade =
        moving(Segment::new(vec2!(-50, -5), vec2!(-50, 5)).unwrap().into(), vec2!(100, 0));
    assert_eq!(tick(&Tiles::NONE, &mut blade, &mut body, Vec2::ZERO).travel, vec2!(50.375, 0));
}

#[test]
fn a_press_crushes_and_never_drives_a_body_through_the_floor() {
    let line = |from, to| Shape::from(Segment::new(from, to).unwrap());
    let floors: [&[Shape]; 3] = [
        &[line(vec2!(-99, 0), vec2!(99, 0))],
        &[block(vec2!(-99, -1), vec2!(99, 0))],
        // The middle of a body would fit through this slit.
        &[line(vec2!(-99, 0), vec2!(-0.01, 0)), line(vec2!(0.01, 0), vec2!(99, 0))],
    ];
    for (floor, speed) in floors.into_iter().flat_map(|it| [fx!(0.125), fx!(1.5)].map(|s| (it, s)))
    {
        for mut body in bodies(Vec2::ZERO) {
            let start = block(vec2!(-30, 1), vec2!(30, 50));
            let mut press = moving(start, Vec2::new(Fx::ZERO, -speed));
            for _ in 0..16 {
                press.shape = press.shape.moved(press.motion);
                let walls = floor.iter().map(|&shape| Obstacle::new(0, shape));
                let level = Level::new(Tiles::NONE, walls.chain([press]).collect());
                let outcome = go(&level, &HERO, &mut body, GRAVITY);
                assert!(feet(&body).y > fx!(-0.02), "{body:?} on {floor:?}");
                assert_eq!(outcome.is_crushed, overlaps(&body, &press.shape));
            }
        }
    }
}

#[test]
fn a_ram_does_not_drive_a_body_through_a_wall_that_it_is_a_little_way_into() {
    let wall = Obstacle::new(0, block(vec2!(0.25, -99), vec2!(0.5, 99)));
    let ram = moving(block(vec2!(-90, -99), vec2!(0.5, 99)), vec2!(1, 0));
    let level = Level::new(Tiles::NONE, vec![wall, ram]);
    let outcome = level.check(&Mover::TOP_DOWN, &crate_at(Vec2::ZERO), Vec2::ZERO);
    assert_eq!((outcome.travel, outcome.is_crushed), (Vec2::ZERO, true));
}

#[test]
fn a_one_way_lift_leaves_its_rider_under_a_ceiling() {
    let (tiles, mut body) = (drawn(&["##", "  "]), crate_at(vec2!(1, 0)));
    let mut lift = moving(block(vec2!(0, -0.1), vec2!(2, 0)), vec2!(0, 0.5)).one_way();
    let outcome = tick(&tiles, &mut lift, &mut body, Vec2::ZERO);
    assert_eq!((outcome.travel, outcome.is_crushed, outcome.floor), (vec2!(0, 0.125), false, None));
}
