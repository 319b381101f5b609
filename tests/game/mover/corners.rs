//! Coming to rest, and only where something holds the body.

use super::*;

#[test]
fn acute_and_obtuse_corners_bring_a_body_to_rest() {
    let wall = Shape::from(Segment::new(Vec2::ZERO, vec2!(90, 0)).unwrap());
    for opening in [5, 20, 45, 89, 90, 120, 150, 170] {
        for facing in (0..360).step_by(15) {
            let angle =
                |halves: i32| Angle::from_degrees(Fx::from_ratio(2 * facing + halves * opening, 2));
            let level = of_shapes([-1, 1].map(|side| wall.at(Pose::new(Vec2::ZERO, angle(side)))));
            let out = Dir2::from_angle(angle(0));
            for body in bodies(out * fx!(20) + out.perp() * fx!(0.1)) {
                let rested = settle(&level, &Mover::TOP_DOWN, body, out * fx!(-3), 400).unwrap();
                // It is right in the corner: a hundredth further in is inside both walls.
                let further = rested.moved(out * fx!(-0.01));
                assert!(
                    level.obstacles.iter().all(|wall| overlaps(&further, &wall.shape)),
                    "{opening} {facing} {rested:?}"
                );
                for mover in [PLAIN, HERO] {
                    settle(&level, &mover, body, out * fx!(-3), 60);
                }
            }
        }
    }
}

#[test]
fn the_foot_of_a_slope_that_is_barely_too_steep_is_a_place_to_stand() {
    let ray = Shape::from(Segment::new(Vec2::ZERO, vec2!(90, 0)).unwrap());
    let turned = |degrees| ray.at(Pose::new(Vec2::ZERO, Angle::from_degrees(degrees)));
    let mover = Mover { max_slope: Angle::from_degrees(fx!(30)), ..HERO };
    for floor in [fx!(10), fx!(26.5), fx!(29.9)] {
        for wall in [fx!(30.5), fx!(33), fx!(45)] {
            let level = of_shapes([turned(floor + fx!(180)), turned(wall)]);
            for body in bodies(vec2!(-2, 0)).into_iter().chain([vec2!(-2, 0).into()]) {
                for by in [vec2!(0.8, -0.2), vec2!(0.11, -0.7)] {
                    let rested = settle(&level, &mover, body, by, 200).unwrap();
                    assert!(level.check(&mover, &rested, by).floor.is_some());
                }
            }
        }
    }
}

#[test]
fn the_same_move_never_goes_round_in_circles() {
    let mut rested = 0;
    for seed in 0..4000 {
        let mut dice = Dice::new(seed);
        let level = dice.level(false);
        let (mover, body) = (dice.mover(level.tiles.up), dice.body_in(&level));
        rested += u32::from(settle(&level, &mover, body, dice.vec2(fx!(1)), 60).is_some());
    }
    assert!(rested > 3000, "{rested} came to rest");
}

/// A square and a ball as wide as a tile, standing on (0, 0).
fn snug_bodies() -> [Shape; 2] {
    [block(vec2!(-0.5, 0), vec2!(0.5, 1)), Circle::new(vec2!(0, 0.5), fx!(0.5)).unwrap().into()]
}

/// A clear move that gains on `by`: from where the body is, or along an axis from a step aside.
fn way_on(level: &Level, body: &Shape, by: Vec2) -> Option<(Vec2, Vec2)> {
    let turned = |degrees| Dir2::from_angle(by.angle() + Turn::from_degrees(Fx::from_int(degrees)));
    let fan = (-80..=80).step_by(10).map(|degrees| (Vec2::ZERO, turned(degrees) * fx!(0.01)));
    let axes = [Dir2::X, Dir2::Y, Dir2::NEG_X, Dir2::NEG_Y];
    let gaps = (axes.into_iter().filter(|&axis| by.along(axis) * 8 > by.length()))
        .flat_map(|axis| [-1, 1].map(|side| (axis.perp() * Fx::from_bits(side), axis * fx!(0.1))));
    fan.chain(gaps)
        .find(|&(aside, way)| level.is_clear(&Solid::moving(&body.moved(aside)).swept(point(way))))
}

#[test]
fn a_body_rests_only_where_it_is_held() {
    let bodies = [&bodies(Vec2::ZERO)[..], &snug_bodies()].concat();
    // A diamond's tip is at the end of a face, or at a joint. Three walls wedge a square or a ball.
    let rare = [9454, 109_208, 78_350, 104_566];
    for seed in (0..4000).chain(rare) {
        let mut dice = Dice::new(seed);
        let level = dice.level(false);
        let body = dice.placed_in(&level, |dice| dice.pick(&bodies));
        let by = dice.vec2(fx!(1));
        if by.length() > fx!(0.05)
            && let Some(rested) = settle(&level, &Mover::TOP_DOWN, body, by, 60)
        {
            assert_eq!(way_on(&level, &rested, by), None, "seed {seed}: {rested:?} by {by}");
        }
        let (mover, fall) = (Mover::new(level.tiles.up), level.tiles.up.direction() * fx!(-0.25));
        let by = fall + Vec2::new(by.x, Fx::ZERO);
        if let Some(rested) = settle(&level, &mover, body, by, 60) {
            let outcome = level.slide(&mover, &rested, by);
            assert!(outcome.floor.is_some(), "seed {seed}: {rested:?} by {by} hangs: {outcome:?}");
        }
    }
}

/// Checks that each snug body goes from `start` to `end`, at a range of speeds.
fn check_arrives(lines: &[&str], movers: &[Mover], [start, by, end]: [Vec2; 3]) {
    let level = of_tiles(lines);
    for (mover, body) in movers.iter().flat_map(|mover| snug_bodies().map(|body| (mover, body))) {
        for by in (0..50).map(|faster| by + by * faster / 47) {
            let rested = settle(&level, mover, body.moved(start), by, 400);
            assert_eq!(rested.as_ref().map(feet), Some(end), "{mover:?} {body:?} by {by}");
        }
    }
}

#[test]
fn a_slant_leads_a_body_into_a_gap_that_fits_exactly() {
    let steep = Mover { max_slope: Angle::from_degrees(fx!(20)), ..PLAIN };
    let all = [Mover::TOP_DOWN, PLAIN, HERO, steep];
    let fall = [vec2!(0.7, 5), vec2!(0.1, -0.2), vec2!(2.5, 1)];
    check_arrives(&[r"\  #", r"#\ #", "## #", "## #", "####"], &all, fall);
    check_arrives(&["   #", "cd #", "## #", "## #", "####"], &all, fall);
    let funnel = [r"\   /", r"#\ /#", "## ##", "## ##", "#####"];
    check_arrives(&funnel, &[Mover::TOP_DOWN, steep], fall);

    let up = ["   ####", "      #", " ab####", "#######"];
    check_arrives(&up, &all[..3], [vec2!(0.5, 1), vec2!(0.1, -0.01), vec2!(5.5, 2)]);
    let down = ["   ####", r"\  ####", r"#\    #", "#######"];
    check_arrives(&down, &all, [vec2!(0.5, 3), vec2!(0.1, -0.05), vec2!(5.5, 1)]);
    let roof = [" Y#####", "  Y####", "      #", "#######"];
    check_arrives(&roof, &all, [vec2!(0, 2.2), vec2!(0.1, 0.02), vec2!(5.5, 1)]);
}

#[test]
fn a_body_does_not_balance_on_the_end_of_a_face() {
    let chamfered = polygon(&[vec2!(-3, 0), vec2!(0, 0), vec2!(3, 3), vec2!(-3, 3)]);
    for quarters in 0..4 {
        let pose = Pose::new(Vec2::ZERO, Angle::from_bits(quarters << 30));
        let (level, body) = (of_shapes([chamfered.at(pose)]), block(vec2!(0, -2), vec2!(1, -1)));
        let outcome = level.check(&Mover::TOP_DOWN, &body.at(pose), pose.to_world(vec2!(0, 3)));
        assert!(outcome.travel.is_within(pose.to_world(vec2!(1, 2)), Fx::from_bits(4)));
    }
}
