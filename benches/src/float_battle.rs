//! The `lockstep` battle as it would be written in floats for speed: a peer's broad phase, inline
//! code for two circles, and Box2D for every other contact.

use std::f32::consts::{PI, TAU};

use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom::Rect;
use fixcollide::Shape;
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Rot2, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::PointQuery;
use parry2d::shape::ConvexPolygon;

use crate::battle::{Battle, HEALTH, INFANTRY, RALLY, RANGE, RELOAD, SPEED, STEERING, VEHICLE};
use crate::bodies::{float, outline};
use crate::box2d;
use crate::map::{SQUAD, Team};
use crate::pairs::circle_contact;
use crate::trees::{self, MovingBvh};

#[derive(Clone, Copy)]
pub enum Index {
    OneBvh { upkeep: u32 },
    BvhPerTeam { upkeep: u32 },
    Broccoli,
}

impl Index {
    pub fn name(self) -> &'static str {
        if matches!(self, Self::Broccoli) { "broccoli and Box2D" } else { "parry and Box2D" }
    }
}

#[derive(Clone, Copy)]
struct Unit {
    position: Vector,
    heading: f32,
    post: Vector,
    health: u32,
    target: Option<u32>,
    team: Team,
    is_vehicle: bool,
}

pub struct FloatBattle {
    index: Index,
    start: (u32, Vec<Unit>),
    time: u32,
    units: Vec<Unit>,
    homes: Vec<Vector>,
    goals: Vec<Vector>,
    forms: Forms,
    /// Each unit's pose and bounds, as placed for this tick.
    placed: Vec<(Pose, Aabb)>,
    buildings: Bvh,
    teams: [MovingBvh; 2],
    leaves: Vec<(Rect<f32>, u32)>,
    pairs: Vec<(u32, u32)>,
}

struct Forms {
    radius: f32,
    steering: f32,
    infantry: box2d::Shape,
    vehicle: box2d::Shape,
    vehicle_outline: ConvexPolygon,
    buildings: Vec<box2d::Shape>,
}

impl FloatBattle {
    #[expect(clippy::cast_possible_truncation, reason = "the peers work in f32")]
    pub fn new(battle: &Battle, index: Index) -> Self {
        let unit = |unit: &crate::battle::Unit| Unit {
            position: float(unit.position),
            heading: unit.heading.to_radians_f64() as f32,
            post: float(unit.post),
            health: unit.health,
            target: unit.target,
            team: unit.team,
            is_vehicle: unit.is_vehicle,
        };
        let units: Vec<Unit> = battle.units.iter().map(unit).collect();
        let form = |shape: &Shape| {
            let (corners, radius) = outline(shape);
            box2d::Shape::new(&corners, radius)
        };
        let forms = Forms {
            radius: INFANTRY.radius().to_f32(),
            steering: STEERING.to_radians_f64() as f32,
            infantry: form(&INFANTRY.into()),
            vehicle: form(&VEHICLE.into()),
            vehicle_outline: ConvexPolygon::from_convex_polyline(outline(&VEHICLE.into()).0)
                .unwrap(),
            buildings: battle.map.buildings.iter().map(form).collect(),
        };
        let bounds = battle.map.buildings.iter().map(|b| Aabb::from_points(outline(b).0));
        Self {
            index,
            start: (battle.time, units.clone()),
            time: battle.time,
            homes: battle.map.homes.iter().copied().map(float).collect(),
            goals: battle.goals.iter().copied().map(float).collect(),
            forms,
            placed: vec![(Pose::IDENTITY, Aabb::new_invalid()); units.len()],
            buildings: Bvh::from_iter(BvhBuildStrategy::Binned, (units.len()..).zip(bounds)),
            units,
            teams: Default::default(),
            leaves: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// Runs this many ticks from the start, and returns how many contacts they resolved.
    pub fn replay(&mut self, ticks: u32) -> usize {
        self.time = self.start.0;
        self.units.clone_from(&self.start.1);
        let tick = |_| {
            self.time += 1;
            self.march();
            self.index_and_fight();
            self.separate()
        };
        (0..ticks).map(tick).sum()
    }

    fn march(&mut self) {
        let (speed, rally) = (SPEED.to_f32(), RALLY.to_f32());
        let (forms, vehicle) = (&self.forms, self.forms.vehicle.polygon());
        for (id, (unit, placed)) in self.units.iter_mut().zip(&mut self.placed).enumerate() {
            let squad = id / SQUAD as usize;
            if unit.health == 0 {
                (unit.position, unit.health) = (self.homes[squad] + unit.post, HEALTH);
            }
            let way = self.goals[squad] + unit.post - unit.position;
            let speed = if way.length_squared() > rally * rally { speed } else { 0.0 };
            if unit.is_vehicle {
                if speed > 0.0 {
                    let turn = (way.y.atan2(way.x) - unit.heading + PI).rem_euclid(TAU) - PI;
                    unit.heading += turn.clamp(-forms.steering, forms.steering);
                }
                let rotation = Rot2::new(unit.heading);
                let ahead = Vector::new(rotation.re, rotation.im);
                unit.position += ahead * if way.dot(ahead) > rally { speed } else { 0.0 };
                let pose = Pose::from_parts(unit.position, rotation);
                *placed = (pose, box2d::bounds(&vehicle, &pose));
            } else {
                unit.position += way.normalize_or_zero() * speed;
                *placed = (
                    Pose::from_translation(unit.position),
                    trees::square(unit.position, forms.radius),
                );
            }
        }
    }

    fn index_and_fight(&mut self) {
        let Self { units, placed, forms, teams, pairs, buildings, leaves, time, .. } = self;
        let (range, boxes) = (RANGE.to_f32(), || placed.iter().map(|placed| placed.1).enumerate());
        let measure = |units: &[Unit], from: &Unit, id: u32| {
            let (other, (pose, _)) = (&units[id as usize], &placed[id as usize]);
            (other.team != from.team).then(|| {
                if other.is_vehicle {
                    forms.vehicle_outline.distance_to_point(pose, from.position, true)
                } else {
                    (from.position.distance(other.position) - forms.radius).max(0.0)
                }
            })
        };
        let nearest = |bvh: &Bvh, units: &[Unit], from: &Unit| {
            trees::nearest(bvh, from.position, range, |id| measure(units, from, id))
        };
        pairs.clear();
        match self.index {
            Index::OneBvh { upkeep } => {
                let all = &mut teams[0];
                all.update(boxes(), upkeep);
                all.pairs(pairs);
                trees::pairs_between(&all.bvh, buildings, pairs);
                fight(units, *time, |units, from| nearest(&all.bvh, units, from));
            }
            Index::BvhPerTeam { upkeep } => {
                for (tree, team) in teams.iter_mut().zip([Team::Red, Team::Blue]) {
                    tree.update(boxes().filter(|&(id, _)| units[id].team == team), upkeep);
                    tree.pairs(pairs);
                    trees::pairs_between(&tree.bvh, buildings, pairs);
                }
                trees::pairs_between(&teams[0].bvh, &teams[1].bvh, pairs);
                let enemies = |from: &Unit| &teams[usize::from(from.team == Team::Red)].bvh;
                fight(units, *time, |units, from| nearest(enemies(from), units, from));
            }
            Index::Broccoli => {
                leaves.clear();
                let fixed = buildings
                    .leaves(|_| true)
                    .map(|id| (id as usize, buildings.leaf_node(id).unwrap().aabb()));
                leaves.extend(trees::leaves(boxes().chain(fixed)));
                let mut tree = broccoli::Tree::new(leaves);
                tree.find_colliding_pairs(|a, b| pairs.push((a.1.min(b.1), a.1.max(b.1))));
                fight(units, *time, |units, from| {
                    let (mut best, mut region) =
                        ((range, None), trees::rect(trees::square(from.position, range)));
                    tree.find_all_intersect_rect(AabbPin::new(&mut region), |_, leaf| {
                        let gap =
                            units.get(leaf.1 as usize).and_then(|_| measure(units, from, leaf.1));
                        best = gap
                            .filter(|&gap| gap <= best.0)
                            .map_or(best, |gap| (gap, Some(leaf.1)));
                    });
                    best.1
                });
            }
        }
    }

    fn separate(&mut self) -> usize {
        let Self { units, placed, forms, .. } = self;
        let mut contacts = 0;
        for (a, b) in self.pairs.iter().map(|&(a, b)| (a as usize, b as usize)) {
            let is_round = |id: usize| units.get(id).is_some_and(|unit| !unit.is_vehicle);
            let body = |id: usize| match units.get(id) {
                Some(unit) if unit.is_vehicle => (&forms.vehicle, &placed[id].0),
                Some(_) => (&forms.infantry, &placed[id].0),
                None => (&forms.buildings[id - units.len()], &Pose::IDENTITY),
            };
            let push = if is_round(a) && is_round(b) {
                let [a, b] = [a, b].map(|id| (placed[id].0.translation, forms.radius));
                circle_contact(a, b).map(|(normal, depth, _)| normal * depth)
            } else {
                let ((shape_a, pose_a), (shape_b, pose_b)) = (body(a), body(b));
                let (manifold, swapped) = shape_a.collide(pose_a, shape_b, pose_b);
                let (depth, normal) =
                    (box2d::depth(&manifold), box2d::from_vector(manifold.normal));
                let normal =
                    if swapped { pose_b.rotation * normal } else { -(pose_a.rotation * normal) };
                (depth > 0.0).then(|| normal * depth)
            };
            let Some(push) = push else { continue };
            if let Some(other) = units.get_mut(b) {
                other.position -= push / 2.0;
                units[a].position += push / 2.0;
            } else {
                units[a].position += push;
            }
            contacts += 1;
        }
        contacts
    }
}

fn fight(
    units: &mut [Unit],
    time: u32,
    mut find_target: impl FnMut(&[Unit], &Unit) -> Option<u32>,
) {
    for id in ((time % RELOAD) as usize..units.len()).step_by(RELOAD as usize) {
        units[id].target = find_target(units, &units[id]);
        if let Some(target) = units[id].target {
            units[target as usize].health = units[target as usize].health.saturating_sub(1);
        }
    }
}
