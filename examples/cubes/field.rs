//! The simulation: a field of cubes, and the shots that fly through it.

use anyhow::Result;
use fixcollide::dim3::{Dir3, Obb, Pose, Rot3, Sphere, Vec3};
use fixcollide::{Angle, Checksum, Checksummer, Entry, Fx, Grid, Slot, contact, fx, shape};

use crate::dice::Dice;

pub const SHOT: Sphere = shape!(Sphere::new(Vec3::ZERO, fx!(0.1)));
/// Further than a cube is wide, so a shot that was not swept would often pass through.
const SHOT_SPEED: Fx = fx!(3);
/// Each cube has about the cube of this to itself, however many there are.
const SPACING: Fx = fx!(3);
/// How many pairs of cubes are fetched at a time.
pub const BATCH: usize = 64;

/// A place that moves, and turns back at the walls.
#[derive(Clone, Copy)]
pub struct Shot {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// What a cube needs, besides its shape, in order to move.
#[derive(Clone, Copy)]
pub struct Tumble {
    pub half_extents: Vec3,
    pub rotation: Rot3,
    pub velocity: Vec3,
}

pub struct Field {
    /// From the middle to each wall.
    pub reach: Fx,
    /// A cube's id is its index in each of these.
    pub cubes: Vec<Obb>,
    pub is_whole: Vec<bool>,
    /// Empty if the cubes stay still.
    pub tumbles: Vec<Tumble>,
    /// How far cubes turn in a frame. They take these in turn.
    pub spins: [Rot3; 64],
    pub shots: Vec<Shot>,
    pub hits: u64,
    pub contacts: u64,
    /// Of every hit and contact so far.
    history: Checksummer,
    grid: Grid<Vec<Slot<3>>, 3>,
    pairs: Vec<(u32, u32)>,
}

fn heading(dice: &mut Dice) -> Dir3 {
    dice.offset::<Vec3>(Fx::ONE).normalize().unwrap_or(Dir3::X)
}

/// With each component reversed that would take `position` further beyond a wall.
fn turned_back(position: Vec3, velocity: Vec3, reach: Fx) -> Vec3 {
    let turn = |at: Fx, speed: Fx| {
        if (-reach..=reach).contains(&at) { speed } else { -at.signum() * speed.abs() }
    };
    let (p, v) = (position, velocity);
    Vec3::new(turn(p.x, v.x), turn(p.y, v.y), turn(p.z, v.z))
}

fn entries<'a>(cubes: &'a [Obb], is_whole: &'a [bool]) -> impl Iterator<Item = Entry<3>> + 'a {
    let whole = (0..).zip(cubes).filter(|&(id, _)| is_whole[id as usize]);
    whole.map(|(id, cube)| Entry::new(id, cube.bounds()))
}

impl Field {
    pub fn new(count: u32, shots: u32, is_moving: bool, seed: u64) -> Result<Self> {
        let mut dice = Dice::new(seed);
        let across = (1..=i32::MAX).find(|n| n.pow(3).cast_unsigned() >= count).unwrap_or(1);
        let (reach, count) = (SPACING * across / 2, count as usize);

        let mut cubes = Vec::with_capacity(count);
        let mut tumbles = Vec::with_capacity(if is_moving { count } else { 0 });
        for _ in 0..count {
            let half_extents = Vec3::splat(fx!(0.5)) + dice.offset(fx!(0.25));
            let rotation = Rot3::from_euler(dice.angle(), dice.angle(), dice.angle());
            cubes.push(Obb::new(Pose::new(dice.offset(reach), rotation), half_extents)?);
            let velocity = dice.offset(fx!(0.05));
            tumbles.extend(is_moving.then_some(Tumble { half_extents, rotation, velocity }));
        }
        let spins = [(); _]
            .map(|()| Rot3::from_axis_angle(heading(&mut dice), Angle::from_degrees(fx!(2))));
        let fire =
            |_| Shot { position: dice.offset(reach), velocity: heading(&mut dice) * SHOT_SPEED };
        let shots = (0..shots).map(fire).collect();

        let (is_whole, pairs) = (vec![true; count], vec![(0, 0); tumbles.len()]);
        let mut grid = Grid::new(SPACING, vec![Slot::EMPTY; count]);
        if !is_moving {
            grid.set_static(entries(&cubes, &is_whole))?;
        }
        let history = Checksummer::new();
        Ok(Self {
            reach,
            cubes,
            is_whole,
            tumbles,
            spins,
            shots,
            hits: 0,
            contacts: 0,
            history,
            grid,
            pairs,
        })
    }

    pub fn frame(&mut self) -> Result<()> {
        if !self.tumbles.is_empty() {
            self.tumble()?;
            self.find_contacts()?;
        }
        self.shoot();
        Ok(())
    }

    fn tumble(&mut self) -> Result<()> {
        let spins = self.spins.iter().cycle();
        for ((cube, tumble), &spin) in self.cubes.iter_mut().zip(&mut self.tumbles).zip(spins) {
            tumble.velocity = turned_back(cube.center(), tumble.velocity, self.reach);
            tumble.rotation = spin * tumble.rotation;
            let pose = Pose::new(cube.center() + tumble.velocity, tumble.rotation);
            *cube = Obb::new(pose, tumble.half_extents)?;
        }
        Ok(self.grid.set_moving(entries(&self.cubes, &self.is_whole))?)
    }

    fn find_contacts(&mut self) -> Result<()> {
        let pairs = match self.grid.pairs(&mut self.pairs) {
            Ok(pairs) => pairs,
            Err(full) => {
                self.pairs.resize(2 * full.needed(), (0, 0));
                self.grid.pairs(&mut self.pairs)?
            }
        };
        let mut others = Vec::with_capacity(BATCH);
        for batch in pairs.chunks(BATCH) {
            // These may be anywhere in memory. Fetched together, they share the wait.
            others.clear();
            others.extend(batch.iter().map(|&(_, b)| self.cubes[b as usize]));
            for (&(a, b), other) in batch.iter().zip(&others) {
                if let Some(touch) = contact(&self.cubes[a as usize], other) {
                    (a, b, touch).add_to(&mut self.history);
                    self.contacts += 1;
                }
            }
        }
        Ok(())
    }

    /// Each shot destroys the first cube in its way, and flies on.
    fn shoot(&mut self) {
        for Shot { position, velocity } in &mut self.shots {
            let cubes = self.grid.search(|id| &self.cubes[id as usize]);
            let shot = SHOT.moved(*position);
            let impact = cubes.filter(|id| self.is_whole[id as usize]).sweep(&shot, *velocity);
            if let Some(impact) = impact {
                self.is_whole[impact.id as usize] = false;
                impact.add_to(&mut self.history);
                self.hits += 1;
            }
            *position += *velocity;
            *velocity = turned_back(*position, *velocity, self.reach);
        }
    }

    /// All the memory that grows with the number of cubes.
    pub fn bytes(&self) -> usize {
        let slots = self.cubes.len() * size_of::<Slot<3>>();
        let cubes = size_of_val(&*self.cubes) + size_of_val(&*self.is_whole);
        slots + cubes + size_of_val(&*self.tumbles) + size_of_val(&*self.pairs)
    }
}

impl Checksum for Field {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.history.finish(), self.cubes.as_slice(), self.is_whole.as_slice()).add_to(sum);
    }
}
