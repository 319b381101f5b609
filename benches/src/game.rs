//! Rows for the mover, a world's tick and a rollback, beside rapier.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{
    Aabb, Capsule, Circle, Collider, Fx, Mover, Scratch, Slot, Up, Vec2, World, fx, vec2,
};
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{
    ActiveCollisionTypes, BroadPhaseBvh, ColliderBuilder, ColliderHandle, ColliderSet,
    CollisionPipeline, IslandManager, NarrowPhase, Pose, QueryFilter, RigidBodySet, SharedShape,
};

use crate::bodies::float;
use crate::dice::Dice;
use crate::table::{Table, contender, ours};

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
    fn step(&mut self, pipeline: &mut CollisionPipeline) {
        let Self { islands, broad_phase, narrow_phase, bodies, colliders } = self;
        pipeline.step(0.0, islands, broad_phase, narrow_phase, bodies, colliders, &(), &());
    }

    fn contacts(&self) -> usize {
        let deepest = self.narrow_phase.contact_pairs().filter_map(|p| p.find_deepest_contact());
        deepest.filter(|(_, contact)| contact.dist < 0.0).count()
    }
}

pub fn rows(table: &mut Table) -> Result<()> {
    mover(table)?;
    for (size, count) in [("1k", 1_000), ("10k", 10_000)] {
        crowd(table, size, count)?;
    }
    Ok(())
}

/// A capsule walks on a floor of tiles, with a block to run into on every eighth.
fn mover(table: &mut Table) -> Result<()> {
    const TILES: i16 = 1000;
    let (mut dice, mut rapier, mut walls) =
        (Dice::new(table.seed()), Rapier::default(), Vec::new());
    let floor = (0..TILES).map(|x| Vec2::new(Fx::from_int(x), fx!(-0.5)));
    for center in floor.clone().chain(floor.clone().step_by(8).map(|tile| tile + vec2!(0, 1))) {
        walls.push(Some(Collider::fixed(Aabb::from_center(center, vec2!(0.5, 0.5))?)));
        rapier.colliders.insert(ColliderBuilder::cuboid(0.5, 0.5).translation(float(center)));
    }
    rapier.step(&mut CollisionPipeline::new());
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
    table.race("mover, a capsule walking on tiles", strolls.len().try_into()?, contenders)
}

/// Circles drift to and fro, each overlapping about one other.
fn crowd(table: &mut Table, size: &str, count: u32) -> Result<()> {
    const TICKS: u32 = 16;
    let rows = ["world tick", "save and restore"].map(|row| format!("{row}, {size} circles"));
    if !rows.iter().any(|row| table.wants(row)) {
        return Ok(());
    }
    let (mut dice, mut rapier) = (Dice::new(table.seed()), Rapier::default());
    let (mut units, mut drifts) = (Vec::new(), Vec::<(ColliderHandle, Vec2)>::new());
    for _ in 0..count {
        let center = dice.offset(fx!(0.9) * count.isqrt().cast_signed());
        units.push(Some(Collider::moving(Circle::new(center, fx!(0.5))?)));
        let ball = ColliderBuilder::ball(0.5).active_collision_types(ActiveCollisionTypes::all());
        drifts.push((
            rapier.colliders.insert(ball.translation(float(center))),
            dice.offset(fx!(0.08)),
        ));
    }
    let mut scratch = Scratch::new(fx!(1), vec![Slot::EMPTY; units.len()]);
    let (mut buffer, mut pipeline) = (vec![(0, 0); 4 * units.len()], CollisionPipeline::new());
    let mut world = World::new(units);
    let ways = || (0..TICKS).map(|tick| if tick < TICKS / 2 { 1 } else { -1 });

    let mut our_tick = |way: i32| {
        world.advance(|id, _| drifts[id as usize].1 * way);
        let view = world.index(&mut scratch).unwrap();
        view.contacts(&mut buffer).unwrap().map(black_box).fold(0, |count, _| count + 1)
    };
    let mut its_tick = |way: i32| {
        for &(handle, drift) in &drifts {
            let ball = &mut rapier.colliders[handle];
            ball.set_translation(ball.translation() + float(drift * way));
        }
        rapier.step(&mut pipeline);
        rapier.contacts()
    };
    // So that rapier has its contacts to save, even if the first row is not wanted.
    ways().for_each(|way| _ = its_tick(way));
    let contenders = vec![
        ours(|| ways().map(&mut our_tick).sum()),
        contender("rapier", || ways().map(&mut its_tick).sum()),
    ];
    table.race(&rows[0], TICKS, contenders)?;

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
    table.race(&rows[1], 1, contenders)
}
