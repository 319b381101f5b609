//! What every move promises, in seeded levels.

use super::*;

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
