//! The simulation: all that a peer does in a tick, in fixed point.
//!
//! Between the steps at the start of a tick and the pushes at its end, the world is only read. So
//! steering, shooting and the crowd's separation can all run at once, each on any number of threads.

use fixcollide::{
    Angle, Checksum, Checksummer, Circle, Collider, Dir2, Fx, Polygon, Pose, Scratch, Slot, Turn,
    Vec2, World, WorldError, WorldView, fx, shape, vec2,
};
use rayon::prelude::*;

use crate::dice::Dice;
use crate::map::{Map, SQUAD, Team};

pub const INFANTRY: Circle = shape!(Circle::new(Vec2::ZERO, fx!(0.5)));
pub const VEHICLE: Polygon = shape!(Polygon::from_slice(&[
    vec2!(1.3, 0.3),
    vec2!(0.6, 0.7),
    vec2!(-1.1, 0.7),
    vec2!(-1.1, -0.7),
    vec2!(0.6, -0.7),
    vec2!(1.3, -0.3),
]));

pub const SHOT: Circle = shape!(Circle::new(Vec2::ZERO, fx!(0.05)));

/// As a multiple of a soldier's.
pub const VEHICLE_WEIGHT: u16 = 4;
pub const SPEED: Fx = fx!(0.08);
pub const STEERING: Turn = Turn::from_degrees(fx!(4));
/// How near to its post a unit counts as having arrived.
pub const RALLY: Fx = fx!(0.25);
pub const RANGE: Fx = fx!(4);
/// Each unit looks for a target once in this many ticks.
pub const RELOAD: u32 = 8;
pub const HEALTH: u32 = 40;
/// Further than a soldier is wide, so a shot that was not swept would often pass through.
pub const SHOT_SPEED: Fx = fx!(2.5);
pub const SHOT_TICKS: u32 = 2;
/// The layer of the buildings. Each team is one too.
const BUILDINGS: u32 = 4;

type View<'a> = WorldView<'a, Vec<Slot>>;

/// Sends a squad to form up around a place.
#[derive(Clone, Copy)]
pub struct Command {
    pub squad: u32,
    pub goal: Vec2,
}

/// Where a unit stands in its squad's formation: five ranks of nine, and a column of vehicles.
fn post(id: u32) -> Vec2 {
    let (rank, file) = ((id % SQUAD / 10).cast_signed(), (id % 10).cast_signed());
    let across = if file == 0 { fx!(-6.5) } else { fx!(1.25) * (file - 4) };
    Vec2::new(across, fx!(2) * (rank - 2))
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub heading: Angle,
    /// How it will move at the start of the next tick.
    pub step: Vec2,
    /// Its place in the formation.
    pub post: Vec2,
    pub health: u32,
    pub team: Team,
    pub is_vehicle: bool,
}

impl Unit {
    /// Turns toward a goal that lies this `way`, and returns the step to take.
    fn steer(&mut self, way: Vec2) -> Vec2 {
        if way.length_squared() <= RALLY.squared() {
            return Vec2::ZERO;
        }
        if !self.is_vehicle {
            return way.normalize().map_or(Vec2::ZERO, |direction| direction * SPEED);
        }
        self.heading = self.heading.turn_towards(way.angle(), STEERING);
        // It turns on the spot until its goal is ahead.
        let ahead = Dir2::from_angle(self.heading);
        if way.along(ahead) > RALLY { ahead * SPEED } else { Vec2::ZERO }
    }
}

impl Checksum for Unit {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.heading, self.step, self.health).add_to(sum);
    }
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub position: Vec2,
    pub velocity: Vec2,
    pub team: Team,
    pub ticks_left: u32,
}

impl Shot {
    /// A unit's shot at the nearest enemy, if no building is in the way.
    fn aim(body: &Collider, view: View<'_>) -> Option<Self> {
        let team = if body.layers == Team::Red as u32 { Team::Red } else { Team::Blue };
        let position = body.position();
        let target = view.mask(team.enemy() as u32).nearest(position, RANGE)?;
        let way = view.get(target.id)?.position() - position;
        let is_in_sight = view.mask(BUILDINGS).ray(position, way).is_none();
        let velocity = way.normalize().filter(|_| is_in_sight)? * SHOT_SPEED;
        Some(Self { position, velocity, team, ticks_left: SHOT_TICKS })
    }

    /// Flies for a tick. It ends on the first enemy or building in its way, and returns that id.
    fn fly(&mut self, view: View<'_>) -> Option<u32> {
        let targets = view.mask(self.team.enemy() as u32 | BUILDINGS);
        let impact = targets.sweep(&SHOT.moved(self.position), self.velocity);
        self.position += self.velocity;
        self.ticks_left = if impact.is_some() { 0 } else { self.ticks_left - 1 };
        impact.map(|impact| impact.id)
    }
}

impl Checksum for Shot {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.position, self.velocity, self.team as u8, self.ticks_left).add_to(sum);
    }
}

pub struct Battle {
    pub map: Map,
    pub time: u32,
    /// A unit's id is its index here. The buildings' ids follow on.
    pub units: Vec<Unit>,
    pub world: World<Vec<Option<Collider>>>,
    /// Where each squad is going.
    pub goals: Vec<Vec2>,
    pub shots: Vec<Shot>,

    // The rest is scratch: nothing in it affects the next tick.
    scratch: Scratch<Vec<Slot>>,
    buffer: Vec<(u32, u32)>,
}

impl Battle {
    pub fn new(count: u32, seed: u64) -> anyhow::Result<Self> {
        let mut dice = Dice::new(seed);
        let map = Map::new(count, &mut dice)?;
        let muster = |id: u32| {
            let (post, team) = (post(id), map.team(id / SQUAD));
            let position = map.homes[(id / SQUAD) as usize] + post + dice.offset(fx!(0.5));
            let (heading, is_vehicle) = (dice.angle(), id.is_multiple_of(10));
            let body = if is_vehicle {
                Collider::moving(VEHICLE.at(Pose::new(position, heading))).weight(VEHICLE_WEIGHT)
            } else {
                Collider::moving(INFANTRY.moved(position))
            };
            (
                Unit { heading, step: Vec2::ZERO, post, health: HEALTH, team, is_vehicle },
                Some(body.layers(team as u32)),
            )
        };
        let (units, mut bodies): (Vec<_>, Vec<_>) = (0..count).map(muster).unzip();
        bodies.extend(map.buildings.iter().map(|&b| Some(Collider::fixed(b).layers(BUILDINGS))));

        let scratch = Scratch::new(INFANTRY.radius() * 2, vec![Slot::EMPTY; bodies.len()])
            .with_threads(rayon::current_num_threads().try_into()?, |a, b| _ = rayon::join(a, b));
        let (world, goals) = (World::new(bodies), map.homes.clone());
        let (shots, buffer) = (Vec::new(), vec![(0, 0); 10 * units.len()]);
        Ok(Self { map, time: 0, units, world, goals, shots, scratch, buffer })
    }

    /// Runs one tick, and returns how many contacts it resolved.
    pub fn tick(&mut self, commands: &[Command]) -> Result<u64, WorldError> {
        self.time += 1;
        for command in commands {
            self.goals[command.squad as usize] = command.goal;
        }
        self.march();

        let Self { map, time, units, world, goals, shots, scratch, buffer } = self;
        let (view, ()) = rayon::join(|| world.index(scratch), || steer(units, goals, world));
        let view = view?;
        let (mut separation, hits) =
            rayon::join(|| view.separation(buffer), || fight(shots, *time, view, map.units));
        if let Err(WorldError::BufferFull { needed }) = separation {
            buffer.resize(3 * needed, (0, 0));
            separation = view.separation(buffer);
        }
        let separation = separation?;

        for id in hits {
            if let Some(unit) = units.get_mut(id as usize) {
                unit.health = unit.health.saturating_sub(1);
            }
        }
        world.apply(separation);
        Ok(separation.pairs.into())
    }

    /// The fallen return home, and every unit takes its step.
    fn march(&mut self) {
        self.world.advance(|id, body| {
            let unit = &mut self.units[id as usize];
            if unit.health == 0 {
                body.move_by(self.map.homes[(id / SQUAD) as usize] + unit.post - body.position());
                unit.health = HEALTH;
            }
            if unit.is_vehicle {
                body.form = VEHICLE.at(Pose::new(body.position(), unit.heading)).into();
            }
            unit.step
        });
    }
}

/// Each unit chooses its next step.
fn steer(units: &mut [Unit], goals: &[Vec2], world: &World<Vec<Option<Collider>>>) {
    let squads = units.par_chunks_mut(SQUAD as usize).zip(goals).zip(0..u32::MAX);
    squads.for_each(|((squad, &goal), number)| {
        let bodies = (number * SQUAD..).map_while(|id| world.get(id));
        for (unit, body) in squad.iter_mut().zip(bodies) {
            unit.step = unit.steer(goal + unit.post - body.position());
        }
    });
}

/// Each unit whose turn it is shoots, and every shot flies. Returns the ids that were hit.
fn fight(shots: &mut Vec<Shot>, time: u32, view: View<'_>, units: u32) -> Vec<u32> {
    let ready = (time % RELOAD..units).into_par_iter().step_by(RELOAD as usize);
    shots.par_extend(ready.filter_map(|id| Shot::aim(view.get(id)?, view)));
    let hits = shots.par_iter_mut().filter_map(|shot| shot.fly(view)).collect();
    shots.retain(|shot| shot.ticks_left > 0);
    hits
}

impl Checksum for Battle {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.time, &self.world, &*self.units, &*self.goals, &*self.shots).add_to(sum);
    }
}
