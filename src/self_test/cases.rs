//! Seeded input. Half of the scenes keep to a lattice, where ties and exact touches are common.

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{
    Aabb, Angle, Capsule, Circle, Fx, Obb, Polygon, Pose, Segment, ShapeError, Turn, Vec2,
};

/// Room for more corners than the vector path takes.
pub type Shape = crate::Shape<10>;

pub struct Cases {
    random: Xoshiro128PlusPlus,
    /// The scene's numbers are up to `4 << shift` steps.
    shift: u32,
    is_lattice: bool,
}

impl Cases {
    pub fn new(seed: u64) -> Self {
        Self { random: Xoshiro128PlusPlus::seed_from_u64(seed), shift: 0, is_lattice: false }
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.random.next_u32().checked_rem(limit).unwrap_or(0)
    }

    /// Of any size, or at an end of the range.
    pub fn any_bits(&mut self) -> i32 {
        match self.below(12) {
            0 => i32::MIN,
            1 => i32::MAX,
            2 => 0,
            _ => self.random.next_u32().cast_signed() >> self.below(32),
        }
    }

    pub fn any_fx(&mut self) -> Fx {
        Fx::from_bits(self.any_bits())
    }

    pub fn any_vec2(&mut self) -> Vec2 {
        Vec2::new(self.any_fx(), self.any_fx())
    }

    /// Chooses the size of the numbers that follow, and returns a place for them.
    pub fn new_scene(&mut self) -> Vec2 {
        self.shift = [0, 6, 16, 16, 22, 26, 27][self.below(7) as usize % 7];
        self.is_lattice = self.below(2) == 0;
        self.any_vec2()
    }

    pub fn fx(&mut self) -> Fx {
        let on_lattice = (self.below(9).cast_signed() - 4) << self.shift;
        Fx::from_bits(if self.is_lattice {
            on_lattice
        } else {
            self.random.next_u32().cast_signed() >> (29 - self.shift)
        })
    }

    pub fn vec2(&mut self) -> Vec2 {
        Vec2::new(self.fx(), self.fx())
    }

    pub fn angle(&mut self) -> Angle {
        let bits = self.random.next_u32();
        Angle::from_bits(if self.is_lattice { bits & 3 << 30 } else { bits })
    }

    /// Mostly under a revolution, and sometimes of any size.
    pub fn turn(&mut self) -> Turn {
        let shift = if self.below(6) == 0 { self.below(33) } else { 1 };
        Turn::from_bits(i64::from(self.any_bits()) << shift)
    }

    pub fn try_shape(&mut self) -> Result<Shape, ShapeError> {
        let (p, q, radius) = (self.vec2(), self.vec2(), self.fx().abs());
        Ok(match self.below(9) {
            0 => Vec2::ZERO.into(),
            1 => Circle::new(Vec2::ZERO, radius)?.into(),
            2 => Segment::new(p, q)?.into(),
            3 => Capsule::new(p, q, radius)?.into(),
            4 => Aabb::new(p.min(q), p.max(q))?.into(),
            5 => Obb::new(Pose::new(Vec2::ZERO, self.angle()), p.abs())?.into(),
            6 => Shape::Polygon(Polygon::hull(&[p, q, self.vec2(), self.vec2(), self.vec2()])?),
            7 => Shape::Polygon(Polygon::hull(&[p, q, self.vec2()])?.rounded(radius)?),
            _ => {
                let mut angle = self.angle();
                let ring = [(); 10].map(|()| {
                    angle += Turn::FULL / 10;
                    Vec2::new(p.x * angle.cos(), p.y * angle.sin())
                });
                Shape::Polygon(Polygon::hull(&ring)?)
            }
        })
    }

    pub fn shape_near(&mut self, place: Vec2) -> Shape {
        self.try_shape().unwrap_or(Shape::Point(Vec2::ZERO)).moved(place + self.vec2())
    }

    /// Mostly near each other, and sometimes across the world.
    pub fn pair(&mut self) -> (Shape, Shape) {
        let place = self.new_scene();
        let other = if self.below(8) == 0 { self.any_vec2() } else { place };
        (self.shape_near(place), self.shape_near(other))
    }

    /// A pair, with `a` drawn back so that its move takes it toward `b`.
    pub fn moving_pair(&mut self) -> (Shape, Vec2, Shape, Vec2) {
        let (a, b) = self.pair();
        let way = if self.below(8) == 0 { self.any_vec2() } else { self.vec2() * 2 };
        let b_by = if self.below(4) == 0 { self.any_vec2() } else { Vec2::ZERO };
        (a.moved(-way), way * 2 + b_by, b, b_by)
    }
}
