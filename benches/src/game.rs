//! Rows for the mover, a world's contacts and events, and a rollback, beside rapier.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use fixcollide::{
    Aabb, Capsule, Circle, Collider, Fx, Motion, Mover, Scratch, Shape, Slot, Tracker, Up, Vec2,
    World, fx, vec2,
};
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, BroadPhaseBvh, ColliderBuilder, ColliderHandle,
    ColliderSet, CollisionEvent, CollisionPipeline, ContactPair, EventHandler, IslandManager,
    NarrowPhase, Pose, QueryFilter, RigidBodySet, SharedShape, SoftBodySet, SoftBodyTearEvent,
};

use crate::bodies::{Body, Kind, float, random_shape};
use crate::cases::Twist;
use crate::dice::Dice;
use crate::pairs::Typed;
use crate::table::{Table, contender, ours, tally};

/// All of rapier's state that a collision pipeline needs to go on from.
#[derive(Clone, Default)]
struct Rapier {
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
}

impl Rapier {
    fn step(&mut self, pipeline: &mut CollisionPipeline, events: &dyn EventHandler) {
        let Self { islands, broad_phase, narrow_phase, bodies, colliders } = self;
        pipeline.step(0.0, islands, broad_phase, narrow_phase, bodies, colliders, &(), events);
    }

    fn contacts(&self) -> usize {
        let deepest = self.narrow_phase.contact_pairs().filter_map(|p| p.find_deepest_contact());
        deepest.filter(|(_, contact)| contact.dist < 0.0).count()
    }
}

/// Counts beginnings and ends.
#[derive(Default)]
struct Events(AtomicUsize);

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.store(self.0.load(Relaxed) + 1, Relaxed);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Contacts,
    Events,
    Rollback,
}

pub fn rows(table: &mut Table) -> Result<()> {
    let scenes = [
        ("world tick, 16 circles", Task::Contacts, Kind::Circle, 16),
        ("world tick, 1k circles", Task::Contacts, Kind::Circle, 1_000),
        ("world tick, 10k circles", Task::Contacts, Kind::Circle, 10_000),
        ("world tick, 10k mixed shapes", Task::Contacts, Kind::Mixed, 10_000),
        ("world events, 10k sensors", Task::Events, Kind::Circle, 10_000),
        ("save and restore, 1k circles", Task::Rollback, Kind::Circle, 1_000),
        ("save and restore, 10k circles", Task::Rollback, Kind::Circle, 10_000),
    ];
    scenes.into_iter().try_for_each(|(row, task, kind, count)| crowd(table, row, task, kind, count))
}

/// A capsule walks on a floor of tiles, with a block to run into on every eighth.
pub fn mover(table: &mut Table) -> Result<()> {
    const ROW: &str = "mover, a capsule walking on tiles";
    const TILES: i16 = 1000;
    if !table.wants(ROW) {
        return Ok(());
    }
    let (mut dice, mut rapier, mut walls) =
        (Dice::new(table.seed()), Rapier::default(), Vec::new());
    let floor = (0..TILES).map(|x| Vec2::new(Fx::from_int(x), fx!(-0.5)));
    for center in floor.clone().chain(floor.clone().step_by(8).map(|tile| tile + vec2!(0, 1))) {
        walls.push(Some(Collider::fixed(Aabb::from_center(center, vec2!(0.5, 0.5))?)));
        rapier.colliders.insert(ColliderBuilder::cuboid(0.5, 0.5).translation(float(center)));
    }
    rapier.step(&mut CollisionPipeline::new(), &());
    let mut scratch = Scratch::new(fx!(1), vec![Slot::EMPTY; walls.len()]);
    let world = World::new(walls);
    let view = world.index(&mut scratch)?;

    // Each starts just clear of rapier's skin, and falls far enough to land.
    let free = (0..).zip(floor).filter(|(x, _)| x % 8 != 0);
    let walk =
        |(_, tile)| (tile + vec2!(0, 1.42), Vec2::new(dice.offset::<Vec2>(fx!(0.4)).x, fx!(-0.1)));
    let strolls: &Vec<_> = &free.map(walk).collect();

    let hero = Capsule::new(vec2!(0, -0.5), vec2!(0, 0.5), fx!(0.4))?;
    let mover = Mover { step: fx!(0.3), snap: fx!(0.3), ..Mover::new(Up::Y) };
    let lands = |&&(at, by): &&(Vec2, Vec2)| {
        black_box(mover.move_and_slide(&hero.moved(at), by, &view)).floor.is_some()
    };

    let Rapier { broad_phase, narrow_phase, bodies, colliders, .. } = &rapier;
    let dispatcher = narrow_phase.query_dispatcher();
    let queries = broad_phase.as_query_pipeline(dispatcher, bodies, colliders, QueryFilter::new());
    let (capsule, ledge) = (SharedShape::capsule_y(0.5, 0.4), CharacterLength::Absolute(0.3));
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep { max_height: ledge, ..CharacterAutostep::default() }),
        snap_to_ground: Some(ledge),
        ..KinematicCharacterController::default()
    };
    let is_grounded = |&&(at, by): &&(Vec2, Vec2)| {
        let pose = Pose::from_translation(float(at));
        black_box(controller.move_shape(1.0, &queries, &*capsule, &pose, float(by), |_| ()))
            .grounded
    };
    let contenders = vec![
        ours(|| strolls.iter().filter(lands).count()),
        contender("rapier", || strolls.iter().filter(is_grounded).count()),
    ];
    table.race(ROW, strolls.len().try_into()?, contenders)
}

/// Shapes drift to and fro, each overlapping about one other.
fn crowd(table: &mut Table, row: &str, task: Task, kind: Kind, count: u32) -> Result<()> {
    const TICKS: u32 = 16;
    if !table.wants(row) {
        return Ok(());
    }
    let (mut dice, mut shapes, mut rapier) =
        (Dice::new(table.seed()), table.dice(), Rapier::default());
    let (mut units, mut drifts) = (Vec::new(), Vec::<(ColliderHandle, Vec2)>::new());
    let width = if kind == Kind::Circle { fx!(1) } else { fx!(2) };
    for _ in 0..count {
        let center = dice.offset(width * fx!(0.9) * count.isqrt().cast_signed());
        let (local, pose) = if kind == Kind::Circle {
            (Circle::new(Vec2::ZERO, fx!(0.5))?.into(), fixcollide::Pose::from_position(center))
        } else {
            (
                random_shape(kind, Twist::Usual, &mut shapes)?,
                fixcollide::Pose::new(center, dice.angle()),
            )
        };
        let mut unit = Collider::moving(Shape::from_shape(&local).at(pose));
        let (shape, pose) = Body::new(&local, pose, Motion::default())?.parry;
        let mut its_unit = ColliderBuilder::new(shape)
            .position(pose)
            .active_collision_types(ActiveCollisionTypes::all());
        if task == Task::Events {
            unit = unit.sensor();
            its_unit = its_unit.sensor(true).active_events(ActiveEvents::COLLISION_EVENTS);
        }
        units.push(Some(unit));
        drifts.push((rapier.colliders.insert(its_unit), dice.offset(fx!(0.08))));
    }
    let mut scratch = Scratch::new(width, vec![Slot::EMPTY; units.len()]);
    let (mut buffer, mut pipeline) = (vec![(0, 0); 8 * units.len()], CollisionPipeline::new());
    let (mut tracker, events) = (Tracker::new(buffer.clone()), Events::default());
    let mut world = World::new(units);
    let ways = || (0..TICKS).map(|tick| if tick < TICKS / 2 { 1 } else { -1 });

    let mut our_tick = |way: i32| {
        world.advance(|id, _| drifts[id as usize].1 * way);
        let view = world.index(&mut scratch).unwrap();
        if task == Task::Events {
            return tally(tracker.update(&view).unwrap());
        }
        tally(view.contacts(view.pairs(&mut buffer).unwrap()))
    };
    let mut its_tick = |way: i32| {
        for &(handle, drift) in &drifts {
            let ball = &mut rapier.colliders[handle];
            ball.set_translation(ball.translation() + float(drift * way));
        }
        rapier.step(&mut pipeline, &events);
        if task == Task::Events { events.0.swap(0, Relaxed) } else { rapier.contacts() }
    };
    // So that both have their contacts, to go on from or to save.
    ways().for_each(|way| _ = (our_tick(way), its_tick(way)));
    if task != Task::Rollback {
        let contenders = vec![
            ours(|| ways().map(&mut our_tick).sum()),
            contender("rapier", || ways().map(&mut its_tick).sum()),
        ];
        return table.race(row, TICKS, contenders);
    }

    let (mut saved, mut its_saved) = (world.clone(), rapier.clone());
    let contenders = vec![
        ours(|| {
            saved.copy_from(black_box(&world)).unwrap();
            world.copy_from(black_box(&saved)).unwrap();
            1
        }),
        contender("rapier", || {
            its_saved.clone_from(black_box(&rapier));
            rapier.clone_from(black_box(&its_saved));
            1
        }),
    ];
    table.race(row, 1, contenders)
}
