//! The simulation: all that a peer does in a tick, in fixed point.

use fixcollide::{
    Angle, Checksum, Checksummer, Circle, Collider, Fx, Polygon, Pose, Rot2, Scratch, Slot, Turn,
    Vec2, World, WorldError, fx, shape, vec2,
};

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
    /// Its place in the formation.
    pub post: Vec2,
    pub health: u32,
    pub team: Team,
    pub is_vehicle: bool,
}

impl Unit {
    /// Turns `body` toward `goal`, and returns the step that it takes.
    fn step(&mut self, goal: Vec2, body: &mut Collider) -> Vec2 {
        let way = goal - body.position();
        if way.length_squared() <= RALLY.squared() {
            return Vec2::ZERO;
        }
        if !self.is_vehicle {
            return way.normalize().map_or(Vec2::ZERO, |direction| direction * SPEED);
        }
        self.heading = self.heading.turn_towards(way.angle(), STEERING);
        let rotation = Rot2::from_angle(self.heading);
        body.form = VEHICLE.at(Pose { position: body.position(), rotation }).into();
        // It turns on the spot until its goal is ahead.
        let ahead = rotation.direction();
        if way.along(ahead) > RALLY { ahead * SPEED } else { Vec2::ZERO }
    }
}

impl Checksum for Unit {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.heading, self.health).add_to(sum);
    }
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub position: Vec2,
    pub velocity: Vec2,
    pub team: Team,
    pub ticks_left: u32,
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
    pairs: Vec<(u32, u32)>,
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
                Unit { heading, post, health: HEALTH, team, is_vehicle },
                Some(body.layers(team as u32)),
            )
        };
        let (units, mut bodies): (Vec<_>, Vec<_>) = (0..count).map(muster).unzip();
        bodies.extend(map.buildings.iter().map(|&b| Some(Collider::fixed(b).layers(BUILDINGS))));

        let scratch = Scratch::new(INFANTRY.radius() * 2, vec![Slot::EMPTY; bodies.len()]);
        let (world, goals) = (World::new(bodies), map.homes.clone());
        let (shots, pairs) = (Vec::new(), vec![(0, 0); 8 * units.len()]);
        Ok(Self { map, time: 0, units, world, goals, shots, scratch, pairs })
    }

    /// Runs one tick, and returns how many contacts it resolved.
    pub fn tick(&mut self, commands: &[Command]) -> Result<u64, WorldError> {
        self.time += 1;
        for command in commands {
            self.goals[command.squad as usize] = command.goal;
        }
        self.march();
        self.fight()?;
        let mut outcome = self.world.separate(&mut self.scratch, &mut self.pairs);
        if let Err(WorldError::BufferFull { needed }) = outcome {
            self.pairs.resize(2 * needed, (0, 0));
            outcome = self.world.separate(&mut self.scratch, &mut self.pairs);
        }
        outcome.map(u64::from)
    }

    fn march(&mut self) {
        self.world.advance(|id, body| {
            let (unit, squad) = (&mut self.units[id as usize], (id / SQUAD) as usize);
            if unit.health == 0 {
                body.move_by(self.map.homes[squad] + unit.post - body.position());
                unit.health = HEALTH;
            }
            unit.step(self.goals[squad] + unit.post, body)
        });
    }

    fn fight(&mut self) -> Result<(), WorldError> {
        let view = self.world.index(&mut self.scratch)?;

        // Each unit whose turn it is shoots at the nearest enemy, if no building is in the way.
        let ready = (self.time % RELOAD..).step_by(RELOAD as usize);
        let ready = ready.map_while(|id| Some((self.units.get(id as usize)?.team, view.get(id)?)));
        self.shots.extend(ready.filter_map(|(team, body)| {
            let position = body.position();
            let target = view.mask(team.enemy() as u32).nearest(position, RANGE)?;
            let way = view.get(target.id)?.position() - position;
            let is_in_sight = view.mask(BUILDINGS).ray(position, way).is_none();
            let velocity = way.normalize().filter(|_| is_in_sight)? * SHOT_SPEED;
            Some(Shot { position, velocity, team, ticks_left: SHOT_TICKS })
        }));

        // A shot ends on the first enemy or building in its way.
        self.shots.retain_mut(|shot| {
            let targets = view.mask(shot.team.enemy() as u32 | BUILDINGS);
            let impact = targets.sweep(&SHOT.moved(shot.position), shot.velocity);
            if let Some(unit) = impact.and_then(|impact| self.units.get_mut(impact.id as usize)) {
                unit.health = unit.health.saturating_sub(1);
            }
            shot.position += shot.velocity;
            shot.ticks_left -= 1;
            impact.is_none() && shot.ticks_left > 0
        });
        Ok(())
    }
}

impl Checksum for Battle {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.time, &self.world, &*self.units, &*self.goals, &*self.shots).add_to(sum);
    }
}
