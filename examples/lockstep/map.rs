//! The battlefield, which both peers make from the seed: a chequerboard of districts, each with a
//! building and a squad. More units mean more districts, so the crowd is always as dense.

use fixcollide::{Aabb, Fx, Obb, Pose, Shape, ShapeError, Vec2, fx};

use crate::dice::Dice;

pub const SQUAD: u32 = 50;
pub const DISTRICT: Fx = fx!(20);

/// Each is also its layer in the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Team {
    Red = 1,
    Blue = 2,
}

impl Team {
    pub fn enemy(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }
}

pub struct Map {
    /// How many units it is made for.
    pub units: u32,
    /// How many districts make a row.
    pub across: u32,
    /// The middle of each district, where its squad starts and its fallen return.
    pub homes: Vec<Vec2>,
    pub buildings: Vec<Shape>,
}

impl Map {
    pub fn new(units: u32, dice: &mut Dice) -> Result<Self, ShapeError> {
        let squads = units.div_ceil(SQUAD);
        let across = (squads - 1).isqrt() + 1;
        let middle = |index: u32| DISTRICT * index.cast_signed() + DISTRICT / 2;
        let homes: Vec<_> =
            (0..squads).map(|i| Vec2::new(middle(i % across), middle(i / across))).collect();

        let building = |&home: &Vec2| {
            let center = home + Vec2::splat(DISTRICT / 2) + dice.offset(fx!(1.5));
            let half_extents = Vec2::splat(fx!(2)) + dice.offset(fx!(1));
            Ok(match dice.below(2) {
                0 => Aabb::from_center(center, half_extents)?.into(),
                _ => Obb::new(Pose::new(center, dice.angle()), half_extents)?.into(),
            })
        };
        let buildings = homes.iter().map(building).collect::<Result<_, _>>()?;
        Ok(Self { units, across, homes, buildings })
    }

    pub fn team(&self, squad: u32) -> Team {
        let is_light_square = (squad % self.across + squad / self.across).is_multiple_of(2);
        if is_light_square { Team::Red } else { Team::Blue }
    }
}
