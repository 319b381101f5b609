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

#[test]
fn a_body_rests_only_where_it_is_held() {
    for seed in 0..3000 {
        let mut dice = Dice::new(seed);
        let level = dice.level(false);
        let body = dice.placed_in(&level, |dice| dice.pick(&bodies(Vec2::ZERO)));
        // Off the lattice, since a body may balance on the end of a face that it meets head on.
        let by = dice.vec2(fx!(1)) + vec2!(0.013, 0.007);
        if let Some(heading) = by.normalize().filter(|_| by.length() > fx!(0.05))
            && let Some(rested) = settle(&level, &Mover::TOP_DOWN, body, by, 60)
        {
            for degrees in (-80..=80).step_by(10) {
                let way =
                    Dir2::from_angle(heading.angle() + Turn::from_degrees(Fx::from_int(degrees)));
                let path = Solid::moving(&rested).swept(point(way * fx!(0.01)));
                let is_open = level.is_clear(&path);
                assert!(
                    !is_open,
                    "seed {seed}: {rested:?} by {by} could go on at {degrees} degrees"
                );
            }
        }
        let (mover, fall) = (Mover::new(level.tiles.up), level.tiles.up.direction() * fx!(-0.25));
        let by = fall + Vec2::new(by.x, Fx::ZERO);
        if let Some(rested) = settle(&level, &mover, body, by, 60) {
            let outcome = level.slide(&mover, &rested, by);
            assert!(outcome.floor.is_some(), "seed {seed}: {rested:?} by {by} hangs: {outcome:?}");
        }
    }
}

#[test]
fn probe_gaps() {
    let square = block(vec2!(-0.5, 0), vec2!(0.5, 1));
    let ball: Shape = Circle::new(vec2!(0, 0.5), fx!(0.5)).unwrap().into();
    let cases: [(&str, &[&str], Vec2, Vec2, Vec2); 9] = [
        (
            "shaft",
            &[r"\   ", r"#\  ", "## #", "## #", "## #", "####"],
            vec2!(0.7, 6),
            vec2!(0.1, -0.2),
            vec2!(2.5, 1),
        ),
        (
            "shaftwall",
            &[r"\  #", r"#\ #", "## #", "## #", "## #", "####"],
            vec2!(0.7, 6),
            vec2!(0.1, -0.2),
            vec2!(2.5, 1),
        ),
        (
            "funnel",
            &[r"\   /", r"#\ /#", "## ##", "## ##", "## ##", "#####"],
            vec2!(0.7, 6),
            vec2!(0.1, -0.2),
            vec2!(2.5, 1),
        ),
        (
            "shaftcd",
            &[r"     ", r"cd  ", "## #", "## #", "## #", "####"].map(|l| &l[..4]),
            vec2!(0.7, 6),
            vec2!(0.1, -0.2),
            vec2!(2.5, 1),
        ),
        (
            "corridor up",
            &["   ####", "      #", "  /####", " /#####", "#######"],
            vec2!(0.5, 1),
            vec2!(0.1, -0.05),
            vec2!(5.5, 3),
        ),
        (
            "corridor up2",
            &["   ####", "      #", " ab####", "#######"],
            vec2!(0.5, 1),
            vec2!(0.1, -0.05),
            vec2!(5.5, 2),
        ),
        (
            "corridor down",
            &["   ####", r"\  ####", r"#\    #", "#######"],
            vec2!(0.5, 3),
            vec2!(0.1, -0.05),
            vec2!(5.5, 1),
        ),
        (
            "corridor roof",
            &[" Y#####", r"  Y####", r"      #", "#######"],
            vec2!(0.0, 2.2),
            vec2!(0.1, 0.02),
            vec2!(5.5, 1),
        ),
        (
            "corridor roof2",
            &[" Y#####", r"  Y####", r"      #", "  /####"],
            vec2!(0.0, 2.2),
            vec2!(0.1, 0.02),
            vec2!(5.5, 1),
        ),
    ];
    for (name, lines, start, by, end) in cases {
        let level = of_tiles(lines);
        for (m, mover) in [
            ("top", Mover::TOP_DOWN),
            ("plain", PLAIN),
            ("hero", HERO),
            ("steep", Mover { max_slope: Angle::from_degrees(fx!(20)), ..PLAIN }),
        ] {
            for (b, body) in [("square", square), ("ball", ball)] {
                let mut ends = std::collections::BTreeMap::new();
                for k in 0..50 {
                    let by = by + Vec2::from_bits([k * 137, k * 11]);
                    let by = if m == "top" && name.starts_with("corridor") {
                        Vec2::new(by.x, Fx::ZERO)
                    } else {
                        by
                    };
                    let r = settle(&level, &mover, body.moved(start), by, 400)
                        .map(|r| (feet(&r) - end).to_bits());
                    *ends.entry(r).or_insert(0) += 1;
                }
                if ends.keys().any(|k| *k != Some([0, 0])) {
                    println!("{name} {m} {b}: {:?}", ends.iter().take(6).collect::<Vec<_>>());
                }
            }
        }
    }
}
