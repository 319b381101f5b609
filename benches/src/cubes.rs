//! Rows for the scenes of the `cubes` example, beside the same scenes on parry and its tree.

use std::hint::black_box;

use anyhow::Result;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::query::{ContactManifold, ShapeCastOptions, details};
use parry3d::shape::{Ball, Cuboid};

use crate::dim3::trees::{self, MovingBvh, UPKEEP};
use crate::field::{BATCH, Field, SHOT};
use crate::solid_bodies::float;
use crate::table::{Table, contender, ours};

pub fn rows(table: &mut Table) -> Result<()> {
    for (cubes, shots) in [(50_000, 64), (500_000, 1000)] {
        for (kind, is_moving) in [("still", false), ("moving", true)] {
            let row = format!("frame of {cubes} {kind} cubes, {shots} projectiles");
            if table.wants(&row) {
                race(table, &row, cubes, shots, is_moving)?;
            }
        }
    }
    Ok(())
}

/// Cubes are mended after each round, so that the field does not empty.
fn race(table: &mut Table, row: &str, cubes: u32, shots: u32, is_moving: bool) -> Result<()> {
    let frames = if is_moving { 1 } else { 60 };
    let draft = &Field::new(cubes, shots, true, table.seed())?;
    let mut field = Field::new(cubes, shots, is_moving, table.seed())?;
    let mut contenders = vec![ours(move || {
        (field.hits, field.contacts) = (0, 0);
        (0..frames).for_each(|_| field.frame().unwrap());
        field.is_whole.fill(true);
        usize::try_from(field.hits + field.contacts).unwrap()
    })];
    for &upkeep in &UPKEEP[..if is_moving { 2 } else { 1 }] {
        let mut field = FloatField::new(draft);
        contenders.push(contender("parry", move || {
            let frame = |_| if is_moving { field.tumble(upkeep) } else { 0 } + field.shoot();
            let found = (0..frames).map(frame).sum();
            field.is_whole.fill(true);
            found
        }));
    }
    table.race(row, frames, contenders)
}

struct FloatField {
    reach: f32,
    cubes: Vec<(Pose, Cuboid)>,
    is_whole: Vec<bool>,
    velocities: Vec<Vector>,
    spins: Vec<Rotation>,
    /// Positions and velocities.
    shots: Vec<(Vector, Vector)>,
    tree: MovingBvh,
    pairs: Vec<(u32, u32)>,
}

fn turned_back(position: Vector, velocity: Vector, reach: f32) -> Vector {
    let is_out = position.abs().cmpgt(Vector::splat(reach));
    Vector::select(is_out, velocity.copysign(-position), velocity)
}

impl FloatField {
    fn new(field: &Field) -> Self {
        let rotation = |ours: fixcollide::dim3::Rot3| Rotation::from_array(ours.to_f32());
        let cubes = field.cubes.iter().zip(&field.tumbles).map(|(cube, tumble)| {
            let pose = Pose::from_parts(float(cube.center()), rotation(tumble.rotation));
            (pose, Cuboid::new(float(tumble.half_extents)))
        });
        let cubes: Vec<_> = cubes.collect();
        let mut tree = MovingBvh::default();
        tree.update(cubes.iter().map(|(pose, cube)| cube.aabb(pose)).enumerate(), u32::MAX);
        Self {
            reach: field.reach.to_f32(),
            is_whole: field.is_whole.clone(),
            velocities: field.tumbles.iter().map(|tumble| float(tumble.velocity)).collect(),
            spins: field.spins.map(rotation).into(),
            shots: field.shots.iter().map(|s| (float(s.position), float(s.velocity))).collect(),
            tree,
            pairs: Vec::new(),
            cubes,
        }
    }

    /// Returns how many contacts there are.
    fn tumble(&mut self, upkeep: u32) -> usize {
        let motions = self.velocities.iter_mut().zip(self.spins.iter().cycle());
        let boxes = self.cubes.iter_mut().zip(motions).map(|((pose, cube), (velocity, spin))| {
            *velocity = turned_back(pose.translation, *velocity, self.reach);
            *pose =
                Pose::from_parts(pose.translation + *velocity, (spin * pose.rotation).normalize());
            cube.aabb(pose)
        });
        self.tree.update(boxes.enumerate(), upkeep);
        self.pairs.clear();
        self.tree.pairs(&mut self.pairs);

        let mut manifold = ContactManifold::<(), ()>::new();
        let mut touches = |(a, b): &&((Pose, Cuboid), (Pose, Cuboid))| {
            manifold.clear();
            details::contact_manifold_cuboid_cuboid(
                &a.0.inv_mul(&b.0),
                &a.1,
                &b.1,
                0.0,
                &mut manifold,
            );
            !black_box(&manifold).points.is_empty()
        };
        // As in the example, cubes are fetched a batch at a time.
        let (mut batch, cubes) = (Vec::new(), &self.cubes);
        let count = |pairs: &[(u32, u32)]| {
            batch.clear();
            batch.extend(pairs.iter().map(|&(a, b)| (cubes[a as usize], cubes[b as usize])));
            batch.iter().filter(&mut touches).count()
        };
        self.pairs.chunks(BATCH).map(count).sum()
    }

    /// Returns how many hits there are.
    fn shoot(&mut self) -> usize {
        let (ball, mut hits) = (Ball::new(SHOT.radius().to_f32()), 0);
        for (from, by) in &mut self.shots {
            let crossed = trees::crossing((*from, *by), ball.radius);
            let time = |id: u32, until| {
                let (pose, cube) = self.is_whole[id as usize].then(|| &self.cubes[id as usize])?;
                let start = Pose::from_translation(pose.inverse_transform_point(*from));
                let options = ShapeCastOptions::with_max_time_of_impact(until);
                let by = pose.rotation.inverse() * *by;
                let hit =
                    details::cast_shapes_support_map_support_map(&start, by, cube, &ball, options);
                black_box(hit).map(|hit| hit.time_of_impact)
            };
            if let Some((id, _)) = self.tree.bvh.find_best(1.0, |node, _| crossed(node), time) {
                self.is_whole[id as usize] = false;
                hits += 1;
            }
            *from += *by;
            *by = turned_back(*from, *by, self.reach);
        }
        hits
    }
}
