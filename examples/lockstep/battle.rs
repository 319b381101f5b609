//! The simulation: all that a peer does in a tick, in fixed point.

use fixcollide::{
    Angle, Checksum, Checksummer, Circle, Entry, Full, Fx, Grid, Polygon, Pose, Rot2, Shape, Slot,
    Turn, Vec2, contact, fx, shape, vec2,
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
    pub position: Vec2,
    pub heading: Angle,
    /// Its place in the formation.
    pub post: Vec2,
    pub health: u32,
    pub team: Team,
    pub is_vehicle: bool,
}

impl Unit {
    /// Takes a step toward `goal`, and updates `shape` to match.
    fn advance(&mut self, goal: Vec2, shape: &mut Shape) {
        let way = goal - self.position;
        let is_moving = way.length_squared() > RALLY.squared();
        if self.is_vehicle {
            if is_moving {
                self.heading = self.heading.turn_towards(way.angle(), STEERING);
            }
            let rotation = Rot2::from_angle(self.heading);
            // It turns on the spot until its goal is ahead.
            if is_moving && way.along(rotation.direction()) > RALLY {
                self.position += rotation.direction() * SPEED;
            }
            *shape = Shape::Polygon(VEHICLE.at(Pose { position: self.position, rotation }));
        } else {
            if is_moving && let Some(direction) = way.normalize() {
                self.position += direction * SPEED;
            }
            *shape = Shape::Circle(INFANTRY.moved(self.position));
        }
    }
}

impl Checksum for Unit {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.position, self.heading, self.health).add_to(sum);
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
    /// Where each squad is going.
    pub goals: Vec<Vec2>,
    pub shots: Vec<Shot>,

    // The rest is scratch: nothing in it affects the next tick.
    /// The order in which units enter the grid.
    pub roster: Vec<u32>,
    /// By id, as placed for the last tick's contacts.
    pub shapes: Vec<Shape>,
    grid: Grid<Vec<Slot>>,
    pairs: Vec<(u32, u32)>,
}

impl Battle {
    pub fn new(count: u32, seed: u64) -> anyhow::Result<Self> {
        let mut dice = Dice::new(seed);
        let map = Map::new(count, &mut dice)?;
        let muster = |id: u32| Unit {
            position: map.homes[(id / SQUAD) as usize] + post(id) + dice.offset(fx!(0.5)),
            post: post(id),
            heading: dice.angle(),
            health: HEALTH,
            team: map.team(id / SQUAD),
            is_vehicle: id.is_multiple_of(10),
        };
        let units: Vec<Unit> = (0..count).map(muster).collect();
        let mut shapes = vec![INFANTRY.into(); units.len()];
        shapes.extend(&map.buildings);

        let mut grid = Grid::new(INFANTRY.radius() * 2, vec![Slot::EMPTY; shapes.len()]);
        let buildings = (count..).zip(&map.buildings);
        grid.set_static(
            buildings.map(|(id, shape)| Entry::new(id, shape.bounds()).layers(BUILDINGS)),
        )?;

        let (goals, roster) = (map.homes.clone(), (0..count).collect());
        let pairs = vec![(0, 0); 8 * units.len()];
        Ok(Self { map, time: 0, units, goals, shots: Vec::new(), roster, shapes, grid, pairs })
    }

    /// Runs one tick, and returns how many contacts it resolved.
    pub fn tick(&mut self, commands: &[Command]) -> Result<u64, Full> {
        self.time += 1;
        for command in commands {
            self.goals[command.squad as usize] = command.goal;
        }
        self.march()?;
        self.aim();
        self.shoot();
        self.separate()
    }

    fn march(&mut self) -> Result<(), Full> {
        for (id, (unit, shape)) in self.units.iter_mut().zip(&mut self.shapes).enumerate() {
            let squad = id / SQUAD as usize;
            if unit.health == 0 {
                (unit.position, unit.health) = (self.map.homes[squad] + unit.post, HEALTH);
            }
            unit.advance(self.goals[squad] + unit.post, shape);
        }
        self.grid.set_moving(self.roster.iter().map(|&id| {
            let (unit, shape) = (&self.units[id as usize], &self.shapes[id as usize]);
            Entry::new(id, shape.bounds()).layers(unit.team as u32)
        }))
    }

    /// Each unit whose turn it is shoots at the nearest enemy in range, if no building is in the way.
    fn aim(&mut self) {
        let search = self.grid.search(|id| &self.shapes[id as usize]);
        let ready = self.units.iter().skip((self.time % RELOAD) as usize).step_by(RELOAD as usize);
        self.shots.extend(ready.filter_map(|&Unit { position, team, .. }| {
            let target = search.mask(team.enemy() as u32).nearest(position, RANGE)?;
            let way = self.units[target.id as usize].position - position;
            let is_in_sight = search.mask(BUILDINGS).ray(position, way).is_none();
            let velocity = way.normalize().filter(|_| is_in_sight)? * SHOT_SPEED;
            Some(Shot { position, velocity, team, ticks_left: SHOT_TICKS })
        }));
    }

    /// A shot ends on the first enemy or building in its way.
    fn shoot(&mut self) {
        let search = self.grid.search(|id| &self.shapes[id as usize]);
        self.shots.retain_mut(|shot| {
            let targets = search.mask(shot.team.enemy() as u32 | BUILDINGS);
            let impact = targets.sweep(&SHOT.moved(shot.position), shot.velocity);
            if let Some(unit) = impact.and_then(|impact| self.units.get_mut(impact.id as usize)) {
                unit.health = unit.health.saturating_sub(1);
            }
            shot.position += shot.velocity;
            shot.ticks_left -= 1;
            impact.is_none() && shot.ticks_left > 0
        });
    }

    /// Two units that overlap each give way by half. A building does not give way.
    fn separate(&mut self) -> Result<u64, Full> {
        let pairs = match self.grid.pairs(&mut self.pairs) {
            Ok(pairs) => pairs,
            Err(full) => {
                self.pairs.resize(2 * full.needed(), (0, 0));
                self.grid.pairs(&mut self.pairs)?
            }
        };
        let mut contacts = 0;
        for (a, b) in pairs.iter().map(|&(a, b)| (a as usize, b as usize)) {
            let Some(hit) = contact(&self.shapes[a], &self.shapes[b]) else { continue };
            if let Some(other) = self.units.get_mut(b) {
                other.position -= hit.push / 2;
                self.units[a].position += hit.push / 2;
            } else {
                self.units[a].position += hit.push;
            }
            contacts += 1;
        }
        Ok(contacts)
    }
}

impl Checksum for Battle {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.time, self.units.as_slice(), self.goals.as_slice(), self.shots.as_slice())
            .add_to(sum);
    }
}
