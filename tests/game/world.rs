//! The world: its answers, rollback, refusals and stored form.

use fixcollide::{
    Aabb, Angle, Circle, Collider, Compound, Event, Form, Fx, Mover, Polygon, Pose, Scratch,
    Segment, Shape, Slot, Tracker, Up, Vec2, World, WorldError, checksum, fx, shape, vec2,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::referee::{Probe, Referee, Stage, parts};

pub const BALL: Circle = shape!(Circle::new(Vec2::ZERO, fx!(0.5)));

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    /// Up to `reach` either way, and often a whole number, so that shapes touch and tie.
    pub fn vec2(&mut self, reach: u32) -> Vec2 {
        let unit = if self.below(2) == 0 { 1 << 16 } else { 1 };
        let most = (reach << 16) / unit;
        Vec2::from_bits([(); 2].map(|()| {
            (self.below(2 * most + 1).cast_signed() - most.cast_signed()) * unit.cast_signed()
        }))
    }

    fn pose(&mut self) -> Pose {
        let angle = self.0.next_u32() & [0, 3 << 30, u32::MAX][self.below(3) as usize];
        Pose::new(self.vec2(6), Angle::from_bits(angle))
    }

    pub fn shape(&mut self) -> Shape {
        let [p, q, r] = [(); 3].map(|()| self.vec2(2));
        let shape: Shape = match self.below(6) {
            0 => Vec2::ZERO.into(),
            1 => Segment::new(p, q).unwrap().into(),
            2 => Aabb::new(p.min(q), p.max(q)).unwrap().into(),
            3 => Shape::Polygon(Polygon::hull(&[p, q, r]).unwrap()),
            _ => Circle::new(Vec2::ZERO, p.x.abs()).unwrap().into(),
        };
        shape.at(self.pose())
    }

    fn collider(&mut self) -> Collider {
        let mut it = Collider::moving(match self.below(6) {
            0 => Form::Table { index: self.below(2), pose: self.pose() },
            _ => self.shape().into(),
        });
        (it.layers, it.mask) = (1 + self.below(3), !self.below(3));
        it.weight = [0, 1, 1, 1, 5, u16::MAX][self.below(6) as usize];
        [it.is_static, it.is_sensor, it.is_one_way] = [3, 6, 6].map(|odds| self.below(odds) == 0);
        it
    }

    fn probe(&mut self) -> Probe {
        Probe {
            shape: self.shape(),
            from: self.vec2(8),
            by: self.vec2(12),
            range: self.vec2(6).x.abs(),
            mask: !self.below(3),
            ignored: self.below(ROOM),
            has_sensors: self.below(2) == 0,
        }
    }

    fn change(&mut self, world: &mut Stage) {
        let id = self.below(ROOM);
        let is_there = world.get(id).is_some();
        match self.below(8) {
            0 => assert_eq!(world.remove(id).is_some(), is_there),
            1 => assert_eq!(world.move_by(id, self.vec2(2)).is_ok(), is_there),
            2 => assert_eq!(world.edit(id, |it| it.is_static ^= true).is_ok(), is_there),
            3 if self.below(2) == 0 => world.advance(|_, _| self.vec2(1)),
            3 => world.advance(|_, _| Vec2::ZERO),
            _ => assert_eq!(world.insert(id, self.collider()).unwrap().is_some(), is_there),
        }
    }
}

const ROOM: u32 = 24;

pub fn scratch(room: usize) -> Scratch<Vec<Slot>> {
    Scratch::new(fx!(1), vec![Slot::EMPTY; room])
}

pub fn ball(at: Vec2) -> Collider {
    Collider::moving(BALL.moved(at))
}

pub fn block(min: Vec2, max: Vec2) -> Collider {
    Collider::fixed(Aabb::new(min, max).unwrap())
}

#[test]
fn answers_equal_brute_force_through_changes_and_rollbacks() {
    let parts = parts();
    let table = parts.each_ref().map(|parts| Compound::new(parts).unwrap());
    for seed in 0..60 {
        let (mut dice, mut referee) = (Dice::new(seed), Referee::new(ROOM as usize, &table));
        let mut saved = referee.world.clone();
        for _ in 0..50 {
            match dice.below(12) {
                0 => saved = referee.world.clone(),
                1 => referee.world.copy_from(&saved).unwrap(),
                2 | 3 => referee.check_separation(),
                _ => (0..=dice.below(4)).for_each(|_| dice.change(&mut referee.world)),
            }
            referee.check_queries(&dice.probe());
            referee.check_events();
        }
    }
}

#[test]
fn a_different_change_after_a_rollback_leaves_no_stale_wall() {
    let (saved, mut scratch) = (World::new([Some(block(vec2!(0, 0), vec2!(1, 1)))]), scratch(1));
    for offset in [vec2!(10, 0), vec2!(0, 10), vec2!(-10, 0), Vec2::ZERO] {
        let mut world = saved;
        world.move_by(0, offset).unwrap();
        assert!(world.index(&mut scratch).unwrap().nearest(offset, Fx::ZERO).is_some());
    }
}

#[test]
fn a_restored_world_replays_to_the_same_checksum() {
    let parts = parts();
    let table = parts.each_ref().map(|parts| Compound::new(parts).unwrap());
    let play = |state: &mut (Stage, Tracker<Vec<_>>), scratch: &mut Scratch<_, _>, seed| {
        let (mut dice, (world, tracker)) = (Dice::new(seed), state);
        let tick = |_| {
            dice.change(world);
            world.separate(scratch, &mut [(0, 0); 301]).unwrap();
            let events: Vec<_> = tracker.update(&world.index(scratch).unwrap()).unwrap().collect();
            checksum(&(&*world, &*tracker, events.as_slice()))
        };
        (0..100).map(tick).collect::<Vec<_>>()
    };
    let mut state = (World::new(vec![None; 24]), Tracker::new(vec![(0, 0); 600]));
    let mut used = scratch(24).with_table(&table);
    play(&mut state, &mut used, 1);
    let saved = state.clone();
    let expected = play(&mut state, &mut used, 2);

    for other_future in 3..8 {
        state = saved.clone();
        assert_ne!(play(&mut state, &mut used, other_future), expected);
        state.0.copy_from(&saved.0).unwrap();
        state.1.copy_from(&saved.1).unwrap();
        assert_eq!(play(&mut state, &mut used, 2), expected);
    }
    let mut fresh = Scratch::new(fx!(40), vec![Slot::EMPTY; 99]).with_table(&table);
    assert_eq!(play(&mut saved.clone(), &mut fresh, 2), expected);
}

#[test]
fn neither_the_order_of_insertion_nor_the_storage_matters() {
    let mut dice = Dice::new(1);
    let crowd: Vec<_> = (0..40).map(|id| (id, ball(dice.vec2(2)))).collect();
    let (mut array, mut places) = (World::new([None; 40]), [None; 64]);
    let mut borrowed = World::new(&mut places[..]);
    let mut boxed = World::new(vec![None; 99].into_boxed_slice());
    for (&(id, it), &(other_id, other)) in crowd.iter().zip(crowd.iter().rev()) {
        array.insert(id, it).unwrap();
        borrowed.insert(other_id, other).unwrap();
    }
    boxed.copy_from(&borrowed).unwrap();
    let (mut scratch, mut buffer) = (scratch(40), [(0, 0); 822]);
    assert!(array.separate(&mut scratch, &mut buffer).unwrap() > 0);
    borrowed.separate(&mut scratch, &mut buffer).unwrap();
    boxed.separate(&mut scratch, &mut buffer).unwrap();
    assert!(array == borrowed && array == boxed);
    assert_eq!([checksum(&borrowed), checksum(&boxed)], [checksum(&array); 2]);
}

#[test]
fn every_refusal_leaves_the_state_as_it_was() {
    let places = [vec2!(0, 0), vec2!(0.5, 0), vec2!(0, 0.5)];
    let mut world = World::new(places.map(|at| Some(ball(at))));
    let (saved, mut enough) = (world, scratch(3));
    assert_eq!(world.insert(3, ball(Vec2::ZERO)), Err(WorldError::WorldFull { needed: 4 }));
    assert_eq!(world.move_by(9, Vec2::ONE), Err(WorldError::NoCollider { id: 9 }));
    let longer = World::new([None, None, None, None, Some(ball(Vec2::ZERO)), None]);
    assert_eq!(world.copy_from(&longer), Err(WorldError::WorldFull { needed: 5 }));
    let outcome = world.separate(&mut scratch(2), &mut [(0, 0); 3]);
    assert_eq!(outcome, Err(WorldError::ScratchFull { needed: 3 }));
    let outcome = world.separate(&mut enough, &mut [(0, 0); 6]);
    assert_eq!(outcome, Err(WorldError::BufferFull { needed: 7 }));
    assert_eq!(world, saved);

    let mut tracker = Tracker::new([(0, 0); 3]);
    let view = world.index(&mut enough).unwrap();
    assert_eq!(tracker.update(&view.ignoring(0)).unwrap().count(), 1);
    assert_eq!(tracker.update(&view.ignoring(1)).unwrap().count(), 2);
    assert_eq!(tracker.update(&view).err(), Some(WorldError::BufferFull { needed: 4 }));
    assert_eq!(tracker.pairs(), [(0, 2)]);
    assert!(tracker.update(&view.ignoring(2)).unwrap().eq([Event::Begin(0, 1), Event::End(0, 2)]));

    for make in [Collider::moving, Collider::fixed] {
        world.insert(2, make(Form::Table { index: 0, pose: Pose::IDENTITY })).unwrap();
        let saved = world;
        let outcome = world.separate(&mut enough, &mut [(0, 0); 3]);
        assert_eq!((outcome, world), (Err(WorldError::NotInTable { id: 2 }), saved));
        assert!(world.index(&mut enough).is_err(), "and again");
    }
}

#[test]
fn a_path_that_would_start_outside_the_world_still_ends_where_the_collider_is() {
    let edge = Fx::MIN + fx!(1);
    let places = [Vec2::ZERO, Vec2::new(edge + fx!(5), Fx::ZERO)];
    let (mut world, mut scratch) = (World::new(places.map(|at| Some(ball(at)))), scratch(2));
    world.advance(|id, _| if id == 0 { vec2!(10, 0) } else { Vec2::ZERO });
    world.edit(0, |it| it.form = BALL.moved(Vec2::new(edge + fx!(4.5), Fx::ZERO)).into()).unwrap();
    let (view, mut buffer) = (world.index(&mut scratch).unwrap(), [(0, 0); 1]);
    // It covers 5.5 units, and touches the other half a unit before the end.
    let time = view.meetings(view.pairs(&mut buffer).unwrap()).next().unwrap().hit.time;
    assert!((time.to_fx() - fx!(5) / fx!(5.5)).abs() < fx!(0.001), "{time:?}");
}

#[test]
fn a_compound_that_was_squeezed_by_the_edge_of_the_world_is_indexed_along_its_whole_sweep() {
    // At the start its part would be 3 units beyond the edge, and is stopped there.
    let parts = [BALL.moved(vec2!(4, 0))];
    let table = [Compound::new(&parts).unwrap()];
    let inland = |x| Vec2::new(Fx::MAX - x, Fx::ZERO);
    let form = Form::Table { index: 0, pose: Pose::from_position(inland(fx!(1))) };
    let mut world = World::new([Collider::moving(form), ball(inland(fx!(9)))].map(Some));
    world.advance(|id, _| if id == 0 { vec2!(-10, 0) } else { Vec2::ZERO });

    let mut scratch = scratch(2).with_table(&table);
    let view = world.index(&mut scratch).unwrap();
    assert_eq!(view.meetings(&[(0, 1)]).count(), 1);
    assert_eq!(view.pairs(&mut [(0, 0); 1]).unwrap(), [(0, 1)]);
}

#[test]
fn a_collider_that_was_static_has_no_motion() {
    let mut world = World::new([Some(ball(Vec2::ZERO))]);
    world.advance(|_, _| vec2!(1, 0));
    for is_static in [true, false] {
        world.edit(0, |it| it.is_static = is_static).unwrap();
        assert_eq!(world.get(0).unwrap().motion(), Vec2::ZERO);
    }
}

#[test]
fn a_place_is_as_large_as_the_manual_says() {
    assert_eq!(size_of::<Option<Collider>>(), 104);
}

#[test]
fn threads_share_a_view() {
    let (world, mut scratch) = (World::new([Some(ball(Vec2::ZERO))]), scratch(1));
    let view = world.index(&mut scratch).unwrap();
    let found = std::thread::scope(|s| s.spawn(|| view.nearest(vec2!(2, 0), fx!(9))).join());
    assert_eq!(found.unwrap().unwrap().distance, fx!(1.5));
}

#[test]
fn scenery_is_read_no_further_than_is_of_interest() {
    use fixcollide::{Frac, Scenery};

    let post = |x| Some(Collider::fixed(BALL.moved(vec2!(2, 0) * x)));
    let world = World::new((1..=1000).map(post).collect::<Vec<_>>());
    let mut scratch = Scratch::new(fx!(1), vec![Slot::EMPTY; 1000]);
    let view = world.index(&mut scratch).unwrap();
    for (share, count) in [(Frac::ONE, 1000), (Frac::from_bits(1 << 22), 4)] {
        let mut seen = Vec::new();
        view.along(BALL.bounds(), vec2!(2048, 0), |obstacle| {
            seen.push(obstacle.id);
            share
        });
        seen.sort_unstable();
        assert_eq!(seen, (0..count).collect::<Vec<_>>());
    }
}

#[test]
fn a_mover_at_the_edge_of_the_world_meets_what_it_would_in_a_list() {
    use fixcollide::{Bounds, Frac, Scenery};

    let (dice, corner) = (&mut Dice::new(5), Vec2::splat(Fx::MIN));
    for _ in 0..300 {
        let mut near = || Collider::moving(dice.shape().moved(corner + dice.vec2(6).abs()));
        let mut world = World::new([(); 24].map(|()| Some(near())));
        world.advance(|_, _| dice.vec2(4));
        let mut scratch = Scratch::new(fx!(1), [Slot::EMPTY; 24]);
        let view = world.index(&mut scratch).unwrap();
        let mut all = Vec::new();
        view.along(Bounds::WORLD, Vec2::ZERO, |obstacle| {
            all.push(obstacle);
            Frac::ONE
        });
        let (mover, body, by) = (Mover::new(Up::Y), BALL.moved(corner), dice.vec2(6));
        assert_eq!(
            mover.move_and_slide(&body, by, &view),
            mover.move_and_slide(&body, by, all.as_slice())
        );
    }
}

#[test]
fn a_lift_carries_a_body_only_while_it_moves() {
    let lift = Collider::moving(Aabb::new(vec2!(-2, -1), vec2!(2, 0)).unwrap()).weight(0);
    let (mut world, mut scratch) = (World::new([Some(lift)]), scratch(1));
    let mut body = Aabb::new(vec2!(0, 0), vec2!(1, 2)).unwrap();
    for by in [vec2!(1, 0.5), vec2!(0, -3), Vec2::ZERO] {
        world.advance(|_, _| by);
        let view = world.index(&mut scratch).unwrap();
        let moved = Mover::new(Up::Y).move_and_slide(&body, vec2!(0, -0.1), &view);
        assert_eq!(moved.travel, by);
        body = body.moved(moved.travel);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::*;

    const WORLD: &str = concat!(
        r#"[null,{"form":{"shape":{"circle":{"center":[65536,0],"radius":32768}}},"layers":2,"#,
        r#""mask":5,"weight":3,"is_static":false,"is_sensor":false,"is_one_way":true,"#,
        r#""motion":[65536,0]},{"form":{"table":{"index":7,"pose":{"position":[0,0],"#,
        r#""rotation":[1073741824,0]}}},"layers":1,"mask":4294967295,"weight":1,"is_static":true,"#,
        r#""is_sensor":true,"is_one_way":false,"motion":[0,0]},null]"#
    );

    #[test]
    fn a_world_has_a_fixed_form_and_loads_into_any_storage() {
        let zone = Collider::fixed(Form::Table { index: 7, pose: Pose::IDENTITY }).sensor();
        let unit = ball(Vec2::ZERO).layers(2).mask(5).weight(3).one_way();
        let mut world = World::new([None, Some(unit), Some(zone), None]);
        world.advance(|_, _| vec2!(1, 0));
        assert_eq!(serde_json::to_string(&world).unwrap(), WORLD);

        assert_eq!(serde_json::from_str::<World<[_; 3]>>(WORLD).unwrap(), world);
        assert_eq!(serde_json::from_str::<World<[_; 40]>>(WORLD).unwrap(), world);
        #[cfg(feature = "std")]
        {
            let boxed: World<Box<[_]>> = serde_json::from_str(WORLD).unwrap();
            assert_eq!((checksum(&boxed), boxed.into_storage().len()), (checksum(&world), 4));
        }
        let error = serde_json::from_str::<World<[_; 2]>>(WORLD).unwrap_err().to_string();
        assert!(error.starts_with("place 2 is in use, but the array is only 2 long"), "{error}");
    }

    #[test]
    fn a_tracker_has_a_fixed_form_and_refuses_pairs_out_of_order() {
        let (world, mut scratch) = (World::new([Some(ball(Vec2::ZERO)); 2]), scratch(2));
        let mut tracker = Tracker::new([(0, 0); 3]);
        for count in [1, 0] {
            assert_eq!(tracker.update(&world.index(&mut scratch).unwrap()).unwrap().count(), count);
            assert_eq!(serde_json::to_string(&tracker).unwrap(), "[[0,1],null,null]");
        }
        let load = serde_json::from_str::<Tracker<[_; 2]>>;
        assert_eq!(load("[[0,1],null,null]").unwrap(), tracker);
        for bad in ["[[1,0]]", "[[0,2],[0,1]]", "[[0,1],[0,1]]", "[null,[0,1]]"] {
            assert!(load(bad).unwrap_err().to_string().contains("in order"), "{bad}");
        }
    }
}
