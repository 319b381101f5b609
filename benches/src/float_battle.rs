//! The `lockstep` battle as it would be written in floats for speed: parry's tree, inline code for
//! circles, and Box2D for every other shape.

use std::cmp::Ordering;
use std::f32::consts::{PI, TAU};

use boxdd_sys::ffi::b2ShapeProxy;
use fixcollide::{Angle, Collider, Shape};
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Rot2, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::PointQuery;
use parry2d::shape::ConvexPolygon;

use crate::battle::{
    Battle, HEALTH, INFANTRY, RALLY, RANGE, RELOAD, SHOT, SHOT_SPEED, SHOT_TICKS, SPEED, STEERING,
    VEHICLE, VEHICLE_WEIGHT,
};
use crate::bodies::{float, outline, radians};
use crate::box2d;
use crate::map::{SQUAD, Team};
use crate::pairs::circle_contact;
use crate::sweeps::ray_at_disc;
use crate::trees::{self, MovingBvh};

/// How the units are indexed. Rows try each, and the fastest counts.
#[derive(Clone, Copy)]
pub struct Index {
    pub upkeep: u32,
    pub has_a_tree_per_team: bool,
}

#[derive(Clone, Copy)]
struct Unit {
    position: Vector,
    heading: f32,
    rotation: Rot2,
    step: Vector,
    post: Vector,
    health: u32,
    team: Team,
    is_vehicle: bool,
}

#[derive(Clone, Copy)]
struct Shot {
    position: Vector,
    velocity: Vector,
    team: Team,
    ticks_left: u32,
}

#[derive(Clone)]
struct State {
    time: u32,
    units: Vec<Unit>,
    shots: Vec<Shot>,
}

/// A shape as Box2D collides it, and as it sweeps it.
type Form = (box2d::Shape, b2ShapeProxy);

pub struct FloatBattle {
    index: Index,
    start: State,
    state: State,
    homes: Vec<Vector>,
    goals: Vec<Vector>,
    infantry: Form,
    vehicle: Form,
    vehicle_outline: ConvexPolygon,
    shot: Form,
    buildings: Vec<Form>,
    /// Each unit's pose and bounds, as placed for this tick.
    placed: Vec<(Pose, Aabb)>,
    /// Each unit's step in this tick, and what the crowd has asked of it so far.
    moves: Vec<(Vector, Vector)>,
    building_tree: Bvh,
    unit_trees: [MovingBvh; 2],
    pairs: Vec<(u32, u32)>,
}

fn form(shape: &Shape) -> Form {
    let (corners, radius) = outline(shape);
    let shape = box2d::Shape::new(&corners, radius);
    (shape, shape.proxy())
}

fn swept(bounds: Aabb, by: Vector) -> Aabb {
    Aabb::new(bounds.mins + by.min(Vector::ZERO), bounds.maxs + by.max(Vector::ZERO))
}

impl FloatBattle {
    pub fn new(battle: &Battle, index: Index) -> Self {
        let unit = |(unit, (_, body)): (&crate::battle::Unit, (u32, &Collider))| Unit {
            position: float(body.position()),
            heading: radians(Angle::ZERO.turn_to(unit.heading)),
            rotation: Rot2::new(radians(Angle::ZERO.turn_to(unit.heading))),
            step: float(unit.step),
            post: float(unit.post),
            health: unit.health,
            team: unit.team,
            is_vehicle: unit.is_vehicle,
        };
        let shot = |&crate::battle::Shot { position, velocity, team, ticks_left }| Shot {
            position: float(position),
            velocity: float(velocity),
            team,
            ticks_left,
        };
        let units = battle.units.iter().zip(battle.world.iter()).map(unit).collect();
        let shots = battle.shots.iter().map(shot).collect();
        let state = State { time: battle.time, units, shots };
        let bounds = battle.map.buildings.iter().map(|b| Aabb::from_points(outline(b).0));
        Self {
            index,
            start: state.clone(),
            state,
            homes: battle.map.homes.iter().copied().map(float).collect(),
            goals: battle.goals.iter().copied().map(float).collect(),
            infantry: form(&INFANTRY.into()),
            vehicle: form(&VEHICLE.into()),
            vehicle_outline: ConvexPolygon::from_convex_polyline(outline(&VEHICLE.into()).0)
                .unwrap(),
            shot: form(&SHOT.into()),
            buildings: battle.map.buildings.iter().map(form).collect(),
            placed: vec![(Pose::IDENTITY, Aabb::new_invalid()); battle.units.len()],
            moves: vec![(Vector::ZERO, Vector::ZERO); battle.units.len()],
            building_tree: Bvh::from_iter(
                BvhBuildStrategy::Binned,
                (battle.units.len()..).zip(bounds),
            ),
            unit_trees: Default::default(),
            pairs: Vec::new(),
        }
    }

    /// Runs this many ticks from the start, and returns how many contacts they resolved.
    pub fn replay(&mut self, ticks: u32) -> usize {
        self.state.time = self.start.time;
        self.state.units.clone_from(&self.start.units);
        self.state.shots.clone_from(&self.start.shots);
        let tick = |_| {
            self.state.time += 1;
            self.march();
            self.find_pairs();
            self.fight();
            self.separate()
        };
        (0..ticks).map(tick).sum()
    }

    fn march(&mut self) {
        let (speed, rally, steering) = (SPEED.to_f32(), RALLY.to_f32(), radians(STEERING));
        let (vehicle, radius) = (self.vehicle.0.polygon(), self.infantry.1.radius);
        for (id, (unit, placed)) in self.state.units.iter_mut().zip(&mut self.placed).enumerate() {
            let squad = id / SQUAD as usize;
            if unit.health == 0 {
                (unit.position, unit.health) = (self.homes[squad] + unit.post, HEALTH);
            }
            unit.position += unit.step;
            self.moves[id] = (unit.step, Vector::ZERO);

            let way = self.goals[squad] + unit.post - unit.position;
            let speed = if way.length_squared() > rally * rally { speed } else { 0.0 };
            if unit.is_vehicle {
                let pose = Pose::from_parts(unit.position, unit.rotation);
                *placed = (pose, box2d::bounds(&vehicle, &pose));
                if speed > 0.0 {
                    let turn = (way.y.atan2(way.x) - unit.heading + PI).rem_euclid(TAU) - PI;
                    unit.heading += turn.clamp(-steering, steering);
                    unit.rotation = Rot2::new(unit.heading);
                }
                let ahead = Vector::new(unit.rotation.re, unit.rotation.im);
                unit.step = ahead * if way.dot(ahead) > rally { speed } else { 0.0 };
            } else {
                *placed =
                    (Pose::from_translation(unit.position), trees::square(unit.position, radius));
                unit.step = way.normalize_or_zero() * speed;
            }
        }
    }

    fn find_pairs(&mut self) {
        let Self { index, state, placed, moves, unit_trees, pairs, .. } = self;
        pairs.clear();
        // As in a world, a unit's bounds cover its last step.
        let boxes = || placed.iter().zip(&*moves).map(|(at, by)| swept(at.1, -by.0)).enumerate();
        if index.has_a_tree_per_team {
            for (tree, team) in unit_trees.iter_mut().zip([Team::Red, Team::Blue]) {
                tree.update(boxes().filter(|&(id, _)| state.units[id].team == team), index.upkeep);
            }
        } else {
            unit_trees[0].update(boxes(), index.upkeep);
        }
        for tree in unit_trees.iter_mut().filter(|tree| !tree.bvh.is_empty()) {
            tree.pairs(pairs);
        }
        trees::pairs_between(&unit_trees[0].bvh, &unit_trees[1].bvh, pairs);
    }

    fn enemies_of(&self, team: Team) -> &Bvh {
        &self.unit_trees[usize::from(self.index.has_a_tree_per_team && team == Team::Red)].bvh
    }

    fn body(&self, id: usize) -> (&Form, &Pose) {
        match self.state.units.get(id) {
            Some(unit) if unit.is_vehicle => (&self.vehicle, &self.placed[id].0),
            Some(_) => (&self.infantry, &self.placed[id].0),
            None => (&self.buildings[id - self.placed.len()], &Pose::IDENTITY),
        }
    }

    fn is_round(&self, id: usize) -> bool {
        self.state.units.get(id).is_some_and(|unit| !unit.is_vehicle)
    }

    fn aim(&self, &Unit { position, team, .. }: &Unit) -> Option<Shot> {
        let measure = |id: u32| {
            let (other, (pose, _)) = (&self.state.units[id as usize], &self.placed[id as usize]);
            (other.team != team).then(|| {
                if other.is_vehicle {
                    self.vehicle_outline.distance_to_point(pose, position, true)
                } else {
                    (position.distance(other.position) - self.infantry.1.radius).max(0.0)
                }
            })
        };
        let target = trees::nearest(self.enemies_of(team), position, RANGE.to_f32(), measure)?;
        let way = self.state.units[target as usize].position - position;
        let blocked = trees::cast(&self.building_tree, (position, way), 0.0, |id| {
            let cast = self.body(id as usize).0.0.ray(&Pose::IDENTITY, position, way);
            cast.hit.then_some(cast.fraction)
        });
        let velocity = way.try_normalize().filter(|_| blocked.is_none())? * SHOT_SPEED.to_f32();
        Some(Shot { position, velocity, team, ticks_left: SHOT_TICKS })
    }

    fn first_in_the_way(&self, shot: &Shot) -> Option<u32> {
        let (path, radius) = ((shot.position, shot.velocity), self.shot.1.radius);
        let time = |id: u32| {
            let (form, pose) = self.body(id as usize);
            if self.state.units.get(id as usize).is_some_and(|unit| unit.team == shot.team) {
                None
            } else if self.is_round(id as usize) {
                ray_at_disc(path.0, path.1, (pose.translation, radius + form.1.radius))
            } else {
                let cast = box2d::sweep(
                    &(self.shot.1, Pose::from_translation(path.0)),
                    path.1,
                    &(form.1, *pose),
                );
                cast.hit.then_some(cast.fraction)
            }
        };
        let unit = trees::cast(self.enemies_of(shot.team), path, radius, time);
        let building = trees::cast(&self.building_tree, path, radius, time);
        match (unit, building) {
            (Some(unit), Some(building)) if time(building) < time(unit) => Some(building),
            _ => unit.or(building),
        }
    }

    fn fight(&mut self) {
        let mut shots = std::mem::take(&mut self.state.shots);
        let ready = self
            .state
            .units
            .iter()
            .skip((self.state.time % RELOAD) as usize)
            .step_by(RELOAD as usize);
        shots.extend(ready.filter_map(|unit| self.aim(unit)));
        shots.retain_mut(|shot| {
            let hit = self.first_in_the_way(shot);
            if let Some(unit) = hit.and_then(|id| self.state.units.get_mut(id as usize)) {
                unit.health = unit.health.saturating_sub(1);
            }
            shot.position += shot.velocity;
            shot.ticks_left -= 1;
            hit.is_none() && shot.ticks_left > 0
        });
        self.state.shots = shots;
    }

    /// Where a body is, once it has been pushed as far as the crowd has asked.
    fn pushed(&self, id: usize) -> Pose {
        let (pose, push) = (self.body(id).1, self.moves.get(id).map_or(Vector::ZERO, |it| it.1));
        Pose::from_parts(pose.translation + push, pose.rotation)
    }

    /// The normal and the depth of an overlap.
    fn contact(&self, [(a, pose_a), (b, pose_b)]: [(usize, Pose); 2]) -> Option<(Vector, f32)> {
        if self.is_round(a) && self.is_round(b) {
            let [a, b] = [pose_a, pose_b].map(|pose| (pose.translation, self.infantry.1.radius));
            return circle_contact(a, b).map(|(normal, depth, _)| (normal, depth));
        }
        let (manifold, swapped) = self.body(a).0.0.collide(&pose_a, &self.body(b).0.0, &pose_b);
        let (depth, normal) = (box2d::depth(&manifold), box2d::from_vector(manifold.normal));
        let normal = if swapped { pose_b.rotation * normal } else { -(pose_a.rotation * normal) };
        (depth > 0.0).then_some((normal, depth))
    }

    /// How far each of two units gives way, by the rule of `World::separate`.
    fn retreats(&self, [a, b]: [usize; 2], normal: Vector, depth: f32) -> [f32; 2] {
        let weights = [a, b].map(|id| if self.is_round(id) { 1 } else { VEHICLE_WEIGHT });
        let share = f32::from(weights[1]) / f32::from(weights[0] + weights[1]);
        let [of_a, of_b] = [-self.moves[a].0, self.moves[b].0].map(|by| by.dot(normal).max(0.0));
        if of_a + of_b == 0.0 {
            return [depth * share, depth * (1.0 - share)];
        }
        let shove = match weights[0].cmp(&weights[1]) {
            Ordering::Greater => of_a,
            Ordering::Less => of_b,
            Ordering::Equal => 0.0,
        };
        let undone = (depth - shove).clamp(0.0, of_a + of_b);
        let (by_a, rest) = (undone * of_a / (of_a + of_b), (depth - undone) / 2.0);
        [by_a + rest * share, undone - by_a + rest * (1.0 - share)]
    }

    /// Where a unit ends: out of any building, and then as far along its push as that allows.
    fn settled(&self, id: usize) -> Vector {
        let ((mut pose, bounds), mut push) = (self.placed[id], self.moves[id].1);
        let path = swept(bounds, push);
        for building in self.building_tree.intersect_aabb(&path).map(|id| id as usize) {
            if let Some((normal, depth)) = self.contact([(id, pose), (building, Pose::IDENTITY)]) {
                pose.translation += normal * depth;
                push -= normal * push.dot(normal).min(0.0);
            } else {
                let wall = (self.body(building).0.1, Pose::IDENTITY);
                let cast = box2d::sweep(&(self.body(id).0.1, pose), push, &wall);
                if cast.hit {
                    let normal = box2d::from_vector(cast.normal);
                    push -= normal * push.dot(normal) * (1.0 - cast.fraction);
                }
            }
        }
        pose.translation + push
    }

    fn separate(&mut self) -> usize {
        // What a crowd does depends on the order of its pairs, and a tree's is not fixed.
        for pair in &mut self.pairs {
            *pair = (pair.0.min(pair.1), pair.0.max(pair.1));
        }
        self.pairs.sort_unstable_by_key(|&(a, b)| u64::from(a) << 32 | u64::from(b));
        let mut contacts = 0;
        for ids @ [a, b] in self.pairs.iter().map(|&(a, b)| [a as usize, b as usize]) {
            if let Some((normal, depth)) = self.contact(ids.map(|id| (id, self.pushed(id)))) {
                let [of_a, of_b] = self.retreats(ids, normal, depth);
                self.moves[a].1 += normal * of_a;
                self.moves[b].1 -= normal * of_b;
                contacts += 1;
            }
        }
        for id in 0..self.placed.len() {
            self.state.units[id].position = self.settled(id);
        }
        contacts
    }
}
