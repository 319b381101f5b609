//! The mover, in seeded levels and in levels drawn for one purpose.

use std::cell::Cell;
use std::process::Command;

use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Dir2, Either, Frac, Fx, MAX_TOUCHES, Moved, Mover,
    Obstacle, Polygon, Pose, Scenery, Segment, Tile, Touch, Turn, Up, Vec2, fx, vec2,
};

use crate::kinds::Shape;
use crate::levels::{Dice, drawn};
use crate::oracle::point;
use crate::walk::{Id, Level, Solid, Tiles};

const PLAIN: Mover = Mover::new(Up::Y);
const HERO: Mover = Mover { step: fx!(0.3), snap: fx!(0.3), ..PLAIN };
const GRAVITY: Vec2 = vec2!(0, -0.05);

fn block(min: Vec2, max: Vec2) -> Shape {
    Aabb::new(min, max).unwrap().into()
}

fn polygon(corners: &[Vec2]) -> Shape {
    Shape::Polygon(Polygon::from_slice(corners).unwrap())
}

fn crate_at(feet: Vec2) -> Shape {
    block(vec2!(-0.375, 0), vec2!(0.375, 0.875)).moved(feet)
}

/// A box, a capsule, a circle and a diamond, each 0.75 wide and standing on `feet`.
fn bodies(feet: Vec2) -> [Shape; 4] {
    [
        crate_at(Vec2::ZERO),
        Capsule::new(vec2!(0, 0.375), vec2!(0, 0.5), fx!(0.375)).unwrap().into(),
        Circle::new(vec2!(0, 0.375), fx!(0.375)).unwrap().into(),
        polygon(&[vec2!(0, 0), vec2!(0.375, 0.375), vec2!(0, 0.75), vec2!(-0.375, 0.375)]),
    ]
    .map(|body| body.moved(feet))
}

fn feet(body: &Shape) -> Vec2 {
    Vec2::new(body.bounds().center().x, body.bounds().min().y)
}

fn of_tiles(lines: &[&str]) -> Level {
    Level::new(drawn(lines), Vec::new())
}

fn of_shapes(shapes: impl IntoIterator<Item = Shape>) -> Level {
    Level::new(Tiles::NONE, (0..).zip(shapes).map(|(id, shape)| Obstacle::new(id, shape)).collect())
}

fn go(level: &Level, mover: &Mover, body: &mut Shape, by: Vec2) -> Moved<Id> {
    let outcome = level.check(mover, body, by);
    *body = body.moved(outcome.travel);
    outcome
}

/// Calls `each` with a run of moves in each seeded level, each from where the one before ended.
fn roam(
    seeds: u64,
    count: u32,
    has_platforms: bool,
    mut each: impl FnMut(&Level, &Mover, &Shape, Vec2) -> Moved<Id>,
) {
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let level = dice.level(has_platforms);
        let (mut mover, mut body, mut by) = (PLAIN, Shape::Point(Vec2::ZERO), Vec2::ZERO);
        for n in 0..count {
            // A body soon leaves the platforms behind.
            if n % if has_platforms { 2 } else { 25 } == 0 {
                (mover, body) = (dice.mover(level.tiles.up), dice.body_in(&level));
            }
            if n == 0 || dice.one_in(2) {
                by = dice.way();
            }
            body = body.moved(each(&level, &mover, &body, by).travel);
        }
    }
}

#[test]
fn a_million_moves_never_end_overlapping_or_beyond_a_wall() {
    let (mut stopped, mut slid) = (0, 0);
    roam(4000, 250, false, |level, mover, body, by| {
        let outcome = level.check(mover, body, by);
        stopped += u32::from(outcome.travel != by);
        slid += u32::from(outcome.travel != by && outcome.travel != Vec2::ZERO);
        outcome
    });
    assert!(stopped > 400_000 && slid > 200_000, "{stopped} were stopped and {slid} slid");
}

#[test]
fn moving_platforms_never_push_a_body_beyond_a_wall() {
    let (mut carried, mut crushed) = (0, 0);
    roam(600, 100, true, |level, mover, body, by| {
        let outcome = level.check(mover, body, by);
        carried += u32::from(outcome.carried != Vec2::ZERO);
        crushed += u32::from(outcome.is_crushed);
        outcome
    });
    assert!(carried > 1000 && crushed > 100, "{carried} were carried and {crushed} crushed");
}

#[test]
fn any_numbers_give_a_sound_move() {
    let ends = [i32::MIN, -i32::MAX, -1 << 29, -70_000, -1, 0, 1, 3, 70_000, 1 << 29, i32::MAX];
    for seed in 0..20_000 {
        let mut dice = Dice::new(seed);
        let mut any = || Fx::from_bits(dice.pick(&ends));
        let [place, by, motion, settings] = [(); 4].map(|()| Vec2::new(any(), any()));
        let reach = dice.pick(&[fx!(0.0001), fx!(1), fx!(8000)]);
        dice.is_lattice &= reach >= Fx::ONE;
        let [body, a, b, c] =
            [(); 4].map(|()| dice.shape(reach).moved(place + dice.vec2(reach * 2)));
        let motion = if dice.one_in(3) { motion } else { Vec2::ZERO };
        let obstacles = vec![
            Obstacle::new(0, a),
            Obstacle::new(0, b),
            Obstacle { motion, ..Obstacle::new(1, c) },
        ];
        let max_slope = Angle::from_degrees(dice.fx(fx!(120)));
        let mover = Mover { step: settings.x, snap: settings.y, max_slope, ..dice.mover(Up::Y) };
        let _ = Level::new(Tiles::NONE, obstacles).check(&mover, &body, by);
    }
}

/// What a move comes to, with each vector converted.
fn summary(
    outcome: &Moved<Id>,
    convert: fn(Vec2) -> Vec2,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let sides = [outcome.floor, outcome.wall, outcome.ceiling].map(|touch| touch.is_some());
    (
        convert(outcome.travel),
        convert(outcome.carried),
        sides,
        outcome.is_crushed,
        outcome.touches().count(),
    )
}

/// Checks that `convert`, which negates x or y, turns each move into that of the converted level.
fn check_symmetry(convert: fn(Vec2) -> Vec2, shape: fn(Shape) -> Shape, tiles: fn(&mut Tiles)) {
    let is_flip = convert(Vec2::ONE).y < Fx::ZERO;
    let turned = |up| if is_flip == (up == Up::Y) { Up::NegY } else { Up::Y };
    for has_platforms in [false, true] {
        roam(300, 50, has_platforms, |level, mover, body, by| {
            let mut image = Tiles { up: turned(level.tiles.up), ..level.tiles.clone() };
            tiles(&mut image);
            let obstacles: Vec<_> = (level.obstacles.iter())
                .map(|&it| Obstacle { shape: shape(it.shape), motion: convert(it.motion), ..it })
                .collect();
            let outcome = level.slide(mover, body, by);
            let other = Mover { up: mover.up.map(turned), ..*mover };
            let seen = other.move_and_slide(
                &shape(*body),
                convert(by),
                &(image.map(), obstacles.as_slice()),
            );
            assert_eq!(
                summary(&outcome, convert),
                summary(&seen, |v| v),
                "{mover:?} {body:?} by {by}\n{outcome:?}\n{seen:?}"
            );
            outcome
        });
    }
}

#[test]
fn a_mirrored_level_mirrors_every_move() {
    check_symmetry(
        |v| Vec2::new(-v.x, v.y),
        Shape::mirrored,
        |tiles| {
            for row in &mut tiles.rows {
                row.reverse();
                for tile in row {
                    if let Tile::Floor(left, right) | Tile::Ceiling(left, right) = tile {
                        std::mem::swap(left, right);
                    }
                }
            }
        },
    );
}

#[test]
fn y_down_is_y_up_flipped() {
    check_symmetry(
        |v| Vec2::new(v.x, -v.y),
        |shape| shape.mirrored().at(Pose::new(Vec2::ZERO, Angle::HALF)),
        |tiles| tiles.rows.reverse(),
    );
}

/// Offers all of its obstacles backward and twice over, whatever it is asked for.
struct Careless<S>(S, Cell<u32>);

impl<S: Scenery> Scenery for Careless<S> {
    type Id = S::Id;
    type Shape<'a>
        = S::Shape<'a>
    where
        S: 'a;

    fn along<'a>(
        &'a self,
        _: Bounds,
        _: Vec2,
        mut visit: impl FnMut(Obstacle<S::Shape<'a>, S::Id>) -> Frac,
    ) {
        self.1.update(|calls| calls + 1);
        let mut all = Vec::new();
        self.0.along(Bounds::WORLD, Vec2::ZERO, |obstacle| {
            all.push(obstacle);
            Frac::ONE
        });
        for &obstacle in all.iter().chain(&all).rev() {
            visit(obstacle);
        }
    }
}

#[test]
fn neither_order_nor_culling_changes_a_move() {
    roam(200, 50, true, |level, mover, body, by| {
        // As the parts of compounds do, several share each id.
        let parts: Vec<_> =
            level.obstacles.iter().map(|&it| Obstacle { id: it.id / 4, ..it }).collect();
        let scenery = (level.tiles.map(), parts.as_slice());
        let careless = mover.move_and_slide(body, by, &Careless(scenery, Cell::new(0)));
        assert_eq!(mover.move_and_slide(body, by, &scenery), careless);
        careless
    });
}

#[test]
fn a_short_move_asks_the_scenery_once() {
    let tiles = drawn(&[" _#", "###"]);
    let scenery = Careless(tiles.map(), Cell::new(0));
    let outcome = HERO.move_and_slide(&crate_at(vec2!(0.5, 1)), vec2!(0.25, -0.05), &scenery);
    assert_eq!((outcome.travel, scenery.1.get()), (vec2!(0.25, 0.25), 1));
}

#[test]
fn a_flat_floor_of_many_tiles_loses_no_step() {
    let level = of_tiles(&[&"#=".repeat(30), &"#".repeat(60)]);
    let thin = [vec2!(0, 0).into(), Segment::new(vec2!(0, 0), vec2!(0, 1)).unwrap().into()];
    let thin = thin.map(|shape: Shape| shape.moved(vec2!(30, 2.00002)));
    for body in bodies(vec2!(30, 2)).into_iter().chain(thin) {
        for (mover, fall) in [(PLAIN, fx!(-0.05)), (HERO, fx!(-7)), (PLAIN, Fx::ZERO)] {
            for speed in [fx!(0.125), fx!(-0.125), fx!(0.1237), fx!(-0.00002)] {
                let mut body = body;
                for _ in 0..200 {
                    let outcome = go(&level, &mover, &mut body, Vec2::new(speed, fall));
                    assert_eq!(outcome.travel, Vec2::new(speed, Fx::ZERO));
                    assert_eq!((outcome.floor.unwrap().normal, outcome.wall), (Dir2::Y, None));
                }
            }
        }
    }
}

#[test]
fn no_seam_in_a_wall_or_a_ceiling_catches() {
    let shaft = ["###", "# #", "# #", "# #", "# #", "# #", "# #", "# #", "# #", "###"];
    let boxes = (0..10).map(|y| block(vec2!(2, 0), vec2!(3, 1)).moved(vec2!(0, 1) * y));
    for (level, mover) in
        [(of_tiles(&shaft), HERO), (of_shapes(boxes), PLAIN), (of_tiles(&shaft), Mover::TOP_DOWN)]
    {
        for body in bodies(vec2!(1.625, 5)) {
            for by in
                [vec2!(0.5, -0.125), vec2!(0.0625, -0.125), vec2!(0.5, 0.125), vec2!(0.125, 0.125)]
            {
                let mut body = body;
                for _ in 0..20 {
                    let outcome = go(&level, &mover, &mut body, by);
                    assert_eq!(outcome.travel, Vec2::new(Fx::ZERO, by.y), "{body:?}");
                    assert_eq!((outcome.floor, outcome.ceiling), (None, None));
                    assert!(outcome.touches().all(|touch| touch.normal == Dir2::NEG_X));
                }
            }
        }
    }
    let roof = of_tiles(&["########", "        "]);
    for body in bodies(vec2!(1, 0)) {
        let mut body = body.moved(Vec2::new(Fx::ZERO, Fx::ONE - body.bounds().max().y));
        for _ in 0..40 {
            let outcome = go(&roof, &PLAIN, &mut body, vec2!(0.125, 0.25));
            assert_eq!(
                (outcome.travel, outcome.ceiling.unwrap().normal),
                (vec2!(0.125, 0), Dir2::NEG_Y)
            );
        }
    }
}

#[test]
fn a_point_cannot_slip_between_two_tiles() {
    let mut point = Shape::Point(vec2!(1, 3));
    let outcome = go(&of_tiles(&["##"]), &PLAIN, &mut point, vec2!(0, -9));
    assert_eq!((feet(&point).y, outcome.touches().count()), (Fx::ONE + Fx::STEP, 2));
}

/// Makes the same move over and over, and returns where the body rests, if it does.
fn settle(level: &Level, mover: &Mover, mut body: Shape, by: Vec2, ticks: u32) -> Option<Shape> {
    let mut seen = Vec::new();
    for _ in 0..ticks {
        let travel = level.slide(mover, &body, by).travel;
        if travel == Vec2::ZERO {
            return Some(body);
        }
        seen.push(body.bounds().min());
        body = body.moved(travel);
        let again = seen.iter().position(|&place| place == body.bounds().min());
        assert!(
            again.is_none(),
            "it jitters: {mover:?} {body:?} by {by}: {:?}\n{:?}\n{:?}",
            &seen[again.unwrap()..],
            level.tiles,
            level.obstacles
        );
    }
    None
}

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
                    level.obstacles.iter().all(|wall| fixcollide::overlaps(&further, &wall.shape)),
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

/// A tick in which `platform` moves on by its motion.
fn tick(tiles: &Tiles, platform: &mut Obstacle<Shape>, body: &mut Shape, by: Vec2) -> Moved<Id> {
    platform.shape = platform.shape.moved(platform.motion);
    go(&Level::new(tiles.clone(), vec![*platform]), &HERO, body, by)
}

fn moving(shape: Shape, motion: Vec2) -> Obstacle<Shape> {
    Obstacle { motion, ..Obstacle::new(7, shape) }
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
    let floor = Obstacle::new(0, Segment::new(vec2!(-99, 0), vec2!(99, 0)).unwrap().into());
    let (mut press, mut body) =
        (moving(block(vec2!(-9, 1), vec2!(9, 9)), vec2!(0, -0.125)), crate_at(Vec2::ZERO));
    for ticks in 1..=8 {
        press.shape = press.shape.moved(press.motion);
        let outcome = go(&Level::new(Tiles::NONE, vec![floor, press]), &HERO, &mut body, GRAVITY);
        if outcome.is_crushed {
            assert_eq!(
                (outcome.travel, outcome.floor.unwrap().id),
                (Vec2::ZERO, Either::Second(0))
            );
        }
        assert!(feet(&body).y >= Fx::ZERO && (ticks > 4 || outcome.is_crushed == (ticks > 1)));
    }
}

#[test]
fn a_one_way_lift_leaves_its_rider_under_a_ceiling() {
    let (tiles, mut body) = (drawn(&["##", "  "]), crate_at(vec2!(1, 0)));
    let mut lift = moving(block(vec2!(0, -0.1), vec2!(2, 0)), vec2!(0, 0.5)).one_way();
    let outcome = tick(&tiles, &mut lift, &mut body, Vec2::ZERO);
    assert_eq!((outcome.travel, outcome.is_crushed, outcome.floor), (vec2!(0, 0.125), false, None));
}

#[test]
fn a_body_gets_out_the_short_way_whatever_the_seams() {
    let level = of_tiles(&[
        "#       ", "#       ", "########", "########", "########", "########", "########",
        "########",
    ]);
    for (start, end) in [
        (vec2!(4.3, 5.7), vec2!(4.3, 6)),
        (vec2!(4, 3.5), vec2!(4, 6)),
        (vec2!(1.25, 5.75), vec2!(1.375, 6)),
        (vec2!(7.2, 2), vec2!(8.375, 2)),
    ] {
        let mut body = crate_at(start);
        assert!(!go(&level, &HERO, &mut body, Vec2::ZERO).is_crushed);
        assert_eq!(feet(&body), end);
    }
    let mut freed = 0;
    for seed in 0..2000 {
        let mut dice = Dice::new(seed);
        let (level, body) = (dice.level(false), dice.shape(fx!(0.6)).moved(dice.vec2(fx!(5))));
        freed += u32::from(!level.check(&dice.mover(level.tiles.up), &body, Vec2::ZERO).is_crushed);
    }
    assert!(freed > 1950, "{freed} got out");
}

#[test]
fn a_body_that_is_too_tall_for_a_corridor_stays_in_it() {
    let level = of_tiles(&["#########", "         ", "#########"]);
    let outcome = level.check(&HERO, &block(vec2!(4, 1), vec2!(5, 2.5)), vec2!(1, -1));
    assert_eq!((outcome.travel, outcome.is_crushed), (Vec2::ZERO, true));
}

#[test]
fn a_full_list_of_touches_says_so() {
    let level = of_tiles(&["############"]);
    for (width, has_more) in [(fx!(8), false), (fx!(8.5), true)] {
        let outcome =
            level.check(&PLAIN, &block(vec2!(0, 2), Vec2::new(width, fx!(3))), vec2!(0, -5));
        let least = (0..).map(|column| Either::First([column, 0])).take(MAX_TOUCHES);
        assert!(outcome.touches().map(|touch| touch.id).eq(least));
        assert_eq!(outcome.has_more_touches, has_more);
    }
}

#[test]
fn the_edge_of_the_world_stops_a_body() {
    let body = crate_at(vec2!(32000, 0));
    let outcome = Mover::TOP_DOWN.move_and_slide(&body, vec2!(9000, 5), &[] as &[Shape]);
    assert_eq!(body.moved(outcome.travel).bounds().max(), Vec2::new(Fx::MAX, fx!(5.875)));
    assert_eq!(outcome.travel.x, Fx::MAX - fx!(32000.375));
}

#[cfg(feature = "serde")]
#[test]
fn settings_and_outcomes_survive_storage() {
    let outcome = of_tiles(&[" #", "##"]).slide(&HERO, &crate_at(vec2!(0.5, 1)), vec2!(1, -1));
    let saved = (HERO, outcome, moving(crate_at(Vec2::ZERO), Vec2::ONE), Tile::Floor(0, 8));
    let loaded = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    assert_eq!((saved, fixcollide::checksum(&saved)), (loaded, fixcollide::checksum(&loaded)));
}

#[test]
fn the_platformer_replays_to_the_flag() {
    let arguments =
        ["run", "--quiet", "--profile", "test", "--example", "platformer", "--", "--replay"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let last = String::from_utf8(output.stdout).unwrap().lines().last().map(String::from);
    assert_eq!(
        last.unwrap(),
        "reached the flag after 681 ticks and 0 deaths, checksum e01fffb63b6c8ea5"
    );
}
