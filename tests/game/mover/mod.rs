//! The mover, in seeded levels and in levels drawn for one purpose.

mod corners;
mod ground;
mod inside;
mod platforms;
mod seams;
mod seeded;

use std::cell::Cell;
use std::process::Command;

use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Compound, Dir2, Either, Frac, Fx, MAX_TOUCHES, Moved,
    Mover, Obstacle, Polygon, Pose, Scenery, Segment, Tile, Touch, Turn, Up, Vec2, fx, overlaps,
    vec2,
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

fn moving(shape: Shape, motion: Vec2) -> Obstacle<Shape> {
    Obstacle { motion, ..Obstacle::new(7, shape) }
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
fn a_compound_is_the_same_scenery_as_its_parts() {
    let parts = [block(vec2!(-9, -1), vec2!(9, 0)), block(vec2!(2, 0), vec2!(3, 9))];
    let ell = Compound::new(&parts).unwrap().moved(vec2!(1, 1));
    let (body, by) = (crate_at(vec2!(0, 2)), vec2!(9, -9));
    let outcome = HERO.move_and_slide(&body, by, &ell);
    assert_eq!((outcome.travel, outcome.wall.unwrap().id), (vec2!(2.625, -1), 1));
    #[cfg(feature = "std")]
    assert_eq!(outcome, HERO.move_and_slide(&body, by, &ell.parts().collect::<Vec<_>>()));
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
    assert_eq!(last.unwrap(), "reached the flag on tick 681, deaths: 0, checksum e01fffb63b6c8ea5");
}
