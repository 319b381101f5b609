//! Separating crowds.

use fixcollide::{
    Circle, Collider, Fx, Polygon, Scratch, Segment, Slot, Vec2, World, WorldError, fx, overlaps,
    vec2,
};

use crate::referee::Stage;
use crate::world::{BALL, Dice, ball, block, scratch};

#[test]
fn a_giant_cannot_push_a_unit_through_a_wall_of_no_thickness() {
    let wall = Collider::fixed(Segment::new(vec2!(1, -99), vec2!(1, 99)).unwrap());
    let giant = Collider::moving(Circle::new(vec2!(-20, 0), fx!(40)).unwrap()).weight(999).mask(2);
    let mut world = World::new([Some(wall), Some(giant), Some(ball(Vec2::ZERO).layers(2))]);
    assert_eq!(world.separate(&mut scratch(3), &mut [(0, 0); 4]), Ok(1));
    assert_eq!(world.get(2).unwrap().position(), vec2!(0.5, 0));
}

fn deepest(world: &Stage, scratch: &mut Scratch<Vec<Slot>>, buffer: &mut [(u32, u32)]) -> Fx {
    let view = world.index(scratch).unwrap();
    let contacts = view.contacts(view.pairs(buffer).unwrap());
    contacts.map(|(_, _, contact)| contact.depth).max().unwrap_or_default()
}

#[test]
fn units_on_one_spot_spread_into_a_clump() {
    let (mut world, mut scratch) = (World::new(vec![Some(ball(Vec2::ZERO)); 50]), scratch(50));
    let mut buffer = [(0, 0); 1300];
    for _ in 0..100 {
        world.separate(&mut scratch, &mut buffer).unwrap();
    }
    assert!(deepest(&world, &mut scratch, &mut buffer) < fx!(0.01));
    assert!(world.iter().all(|(_, unit)| unit.position().is_within(Vec2::ZERO, fx!(6))));
}

/// The point is in a sharp corner between two walls of no thickness, the worst place for it.
#[test]
fn two_thousand_units_ordered_to_one_point_settle_and_none_goes_through_a_wall() {
    const UNITS: u32 = 2000;
    let walls =
        [vec2!(300, 200), vec2!(300, -200)].map(|end| Segment::new(Vec2::ZERO, end).unwrap());
    let is_between_walls =
        |at: Vec2| at.y.abs() * 3 < at.x * 2 && !walls.iter().any(|w| overlaps(&BALL.moved(at), w));
    let mut dice = Dice::new(1);
    let unit = |id: u32| {
        let [x, y] = [id / 50 + 40, id % 50].map(|n| fx!(1.1) * n.cast_signed());
        let at = Vec2::new(x, y - fx!(27)) + dice.vec2(1) / 20;
        ball(at).weight(if id.is_multiple_of(10) { 4 } else { 1 })
    };
    let colliders = (0..UNITS).map(unit).chain(walls.map(Collider::fixed));
    let mut world: Stage = World::new(colliders.map(Some).collect());
    let (mut scratch, mut buffer) = (scratch(2002), vec![(0, 0); 100_000]);

    let mut before = world.clone();
    for _ in 0..1200 {
        before.copy_from(&world).unwrap();
        world.advance(|_, unit| (vec2!(1, 0) - unit.position()).clamp_length(fx!(0.08)));
        world.separate(&mut scratch, &mut buffer).unwrap();
        assert!((0..UNITS).all(|id| is_between_walls(world.get(id).unwrap().position())));
    }

    let places = |world: &Stage| world.iter().map(|(_, it)| it.position()).collect::<Vec<_>>();
    let ways = places(&before).into_iter().zip(places(&world)).map(|(a, b)| a.distance(b));
    let pace = ways.fold(Fx::ZERO, |sum, way| sum + way) / UNITS.cast_signed();
    assert!(pace < fx!(0.008), "they have slowed to a tenth of their speed: {pace}");
    // Packed like a honeycomb, they would fill the corner out to 54.3.
    let extent = places(&world).into_iter().map(Vec2::length).max().unwrap();
    assert!((fx!(54)..fx!(60)).contains(&extent), "they have arrived, uncrushed: {extent}");
    assert!(deepest(&world, &mut scratch, &mut buffer) < fx!(0.5));
}

#[test]
fn a_walker_shoves_a_lighter_unit_and_is_stopped_by_any_other() {
    for (weight, is_shoved) in [(1, false), (2, false), (4, true)] {
        let units = [ball(Vec2::ZERO).weight(weight), ball(vec2!(1, 0)).weight(2)];
        let (mut world, mut scratch) = (World::new(units.map(Some)), scratch(2));
        for _ in 0..80 {
            world.advance(|id, _| if id == 0 { vec2!(0.125, 0) } else { Vec2::ZERO });
            world.separate(&mut scratch, &mut [(0, 0); 4]).unwrap();
        }
        let [walker, other] = [0, 1].map(|id| world.get(id).unwrap().position().x);
        assert!(if is_shoved { other > fx!(4) } else { other == fx!(1) }, "{weight}: {other}");
        assert!(other - walker >= fx!(0.875));
    }
}

#[test]
fn a_unit_slides_along_a_lone_wall_as_far_as_it_is_pushed() {
    let wall = block(vec2!(-9, -1), vec2!(9, 0)).layers(2);
    let post = |at| Collider::moving(Circle::new(at, fx!(2)).unwrap()).weight(u16::MAX).mask(1);
    // Touching it, and sunk in it. The post is at (-1.2, 1.6) from the unit, and pushes it by 0.5.
    for start in [vec2!(0, 0.5), vec2!(0, 0.375)] {
        let mut world = World::new([ball(start), post(start + vec2!(-1.2, 1.6)), wall].map(Some));
        world.separate(&mut scratch(3), &mut [(0, 0); 4]).unwrap();
        let end = world.get(0).unwrap().position();
        assert!(end.y == fx!(0.5) && (end.x - fx!(0.3)).abs() < fx!(0.001), "{end:?}");
    }
}

fn thin_wall() -> Segment {
    Segment::new(vec2!(0, -9), vec2!(0, 9)).unwrap()
}

#[test]
fn a_long_nose_does_not_pull_a_unit_through_a_thin_wall() {
    let ship = Polygon::new([vec2!(2, 0), vec2!(-1, 1), vec2!(-1, -1)]).unwrap();
    let colliders = [Collider::moving(ship.moved(vec2!(-2, 0))), Collider::fixed(thin_wall())];
    let mut world = World::new(colliders.map(Some));
    world.advance(|_, _| vec2!(1.75, 0));
    world.separate(&mut scratch(2), &mut [(0, 0); 2]).unwrap();
    assert_eq!(world.get(0).unwrap().position(), vec2!(-2, 0));
}

#[test]
fn a_moving_wall_leaves_a_unit_on_the_side_that_it_started() {
    // Following it, running into its back, ahead of it, caught up by it, and passing it head on.
    let cases = [
        (-0.5, 1.0, 0.5),
        (-0.5, 1.375, 0.75),
        (0.5, 1.0, 1.5),
        (0.5, 0.125, 1.25),
        (0.5, -3.0, 1.25),
    ];
    for (from, step, to) in cases {
        let [from, step, to] = [from, step, to].map(|x: f64| Vec2::try_from([x, 0.0]).unwrap());
        let unit = Collider::moving(Circle::new(from, fx!(0.25)).unwrap());
        let mut world = World::new([Some(unit), Some(Collider::moving(thin_wall()).weight(0))]);
        world.advance(|id, _| if id == 0 { step } else { vec2!(1, 0) });
        world.separate(&mut scratch(2), &mut [(0, 0); 4]).unwrap();
        assert_eq!(world.get(0).unwrap().position(), to, "from {from:?} by {step:?}");
    }
}

#[test]
fn a_wall_that_a_view_hides_still_stops_its_units() {
    let units = [vec2!(-0.5, 0), vec2!(-0.75, 0)].map(ball);
    let mut world =
        World::new([units[0], units[1], Collider::fixed(thin_wall()).layers(2)].map(Some));
    let (mut scratch, mut buffer) = (scratch(3), [(0, 0); 4]);
    world.apply(world.index(&mut scratch).unwrap().mask(1).separation(&mut buffer).unwrap());
    let places = [0, 1].map(|id| world.get(id).unwrap().position());
    assert_eq!(places, [vec2!(-0.5, 0), vec2!(-1.125, 0)]);
}

#[test]
fn a_narrowed_view_separates_only_what_it_shows() {
    let places = [vec2!(0, 0), vec2!(0.5, 0), vec2!(0.25, 0.25)];
    let (world, mut scratch) = (World::new(places.map(|at| Some(ball(at)))), scratch(3));
    let (view, mut buffer) = (world.index(&mut scratch).unwrap(), [(0, 0); 7]);
    let separation = view.ignoring(2).separation(&mut buffer).unwrap();
    assert!(separation.travels().eq([(0, vec2!(-0.25, 0)), (1, vec2!(0.25, 0))]));
}

#[test]
fn the_buffer_that_is_needed_does_not_depend_on_ids_that_are_gone() {
    let mut world = World::new([Some(ball(Vec2::ZERO)); 9]);
    for id in [0, 1, 4, 8] {
        world.remove(id);
    }
    // Ids 2 to 7, their marks, and the ten pairs of five units.
    for room in [0, 6, 16] {
        let outcome = world.separate(&mut scratch(9), &mut vec![(0, 0); room]);
        assert_eq!(outcome, Err(WorldError::BufferFull { needed: 17 }));
    }
    assert!(world.separate(&mut scratch(9), &mut [(0, 0); 17]).is_ok());
}

#[test]
fn neither_the_cell_size_nor_the_threads_change_a_separation() {
    const COUNT: u32 = 9000;
    let mut dice = Dice::new(3);
    let collider = |id: u32| {
        let shape = dice.shape().moved(dice.vec2(90));
        let it = match id % 20 {
            0 => Collider::fixed(shape),
            1 => Collider::moving(shape).weight(0),
            2 | 3 => Collider::moving(shape),
            _ => ball(dice.vec2(90)),
        };
        Some(it.layers(1 + dice.below(3)).mask(!dice.below(3)))
    };
    let start: Stage = World::new((0..COUNT).map(collider).collect());
    let play = |cell_size, threads| {
        let mut scratch = Scratch::new(cell_size, vec![Slot::EMPTY; COUNT as usize])
            .with_threads(threads, |a, b| _ = rayon::join(a, b));
        let (mut world, mut dice, mut buffer) = (start.clone(), Dice::new(4), vec![(0, 0); 90_000]);
        for _ in 0..4 {
            world.advance(|id, _| if id % 3 == 0 { Vec2::ZERO } else { dice.vec2(1) / 8 });
            assert!(world.separate(&mut scratch, &mut buffer).unwrap() > 1000);
        }
        world
    };
    let expected = play(Fx::STEP, 1);
    for (cell_size, threads) in [(fx!(1), 1), (fx!(1), 2), (fx!(4), 5), (fx!(0.25), 8)] {
        assert!(play(cell_size, threads) == expected, "{cell_size}, {threads}");
    }
}
