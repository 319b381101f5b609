//! From any bytes to shapes and moves. A few bytes give small whole numbers, where ties and
//! degenerate shapes abound, or the ends of the range; more bytes give any value.

use fixcollide::dim3::{Rot3, Vec3};
use fixcollide::{Angle, Fx, Turn, Vec2};
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};

use crate::kinds::{KINDS, Shape, fitted};
use crate::kinds3;

pub struct Input<'a> {
    bytes: Unstructured<'a>,
    /// The lattice has `1 << shift` steps between its points.
    shift: u8,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut input = Self { bytes: Unstructured::new(bytes), shift: 0 };
        input.shift = input.below(28);
        input
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.bytes.arbitrary().unwrap_or_default()
    }

    pub fn below(&mut self, limit: u8) -> u8 {
        self.any::<u8>() % limit
    }

    pub fn fx(&mut self) -> Fx {
        const ENDS: [i32; 8] =
            [i32::MIN, -i32::MAX, -1 << 30, -1 << 29, 1 << 29, (1 << 29) + 1, 1 << 30, i32::MAX];
        let byte: u8 = self.any();
        let on_lattice = i32::from((byte << 4).cast_signed() >> 4) << self.shift;
        Fx::from_bits(match byte >> 4 {
            0..10 => on_lattice,
            10 => on_lattice + 1,
            11 => on_lattice - 1,
            12 => ENDS[usize::from(byte % 8)],
            13 => self.any(),
            _ => self.any::<i32>() >> (28 - self.shift),
        })
    }

    pub fn vec2(&mut self) -> Vec2 {
        Vec2::new(self.fx(), self.fx())
    }

    pub fn anywhere(&mut self) -> Vec2 {
        self.vec2() * (1 << self.below(20))
    }

    pub fn scale(&mut self) -> Vec2 {
        let mut factor = || Fx::from_bits(self.any::<i32>() >> self.below(24)) + Fx::ONE;
        let x = factor();
        Vec2::new(x, [x, -x, factor()][usize::from(self.below(3))])
    }

    pub fn angle(&mut self) -> Angle {
        let eighths = self.below(16);
        Angle::from_bits(if eighths < 8 { u32::from(eighths) << 29 } else { self.any() })
    }

    /// Up to 512 revolutions either way.
    pub fn turn(&mut self) -> Turn {
        Turn::from_bits(i64::from(self.any::<i32>()) << 10 >> self.below(24))
    }

    pub fn points(&mut self, least: u8) -> Vec<Vec2> {
        (0..least + self.below(15)).map(|_| self.vec2()).collect()
    }

    pub fn shape(&mut self) -> Shape {
        let (kind, radius, angle) = (self.below(KINDS), self.fx().abs(), self.angle());
        let points = if kind < 7 { vec![self.vec2(), self.vec2()] } else { self.points(2) };
        fitted(kind, points, radius, angle)
    }

    pub fn pair(&mut self) -> (Shape, Shape) {
        let (place, offset, a) = (self.anywhere(), self.vec2(), self.shape());
        let b = if self.below(8) == 7 { a } else { self.shape() };
        (a.moved(place), b.moved(place + offset))
    }

    pub fn vec3(&mut self) -> Vec3 {
        Vec3::new(self.fx(), self.fx(), self.fx())
    }

    pub fn rotation(&mut self) -> Rot3 {
        Rot3::from_euler(self.angle(), self.angle(), self.angle())
    }

    pub fn cloud(&mut self, least: u8, most: u8) -> Vec<Vec3> {
        (0..least + self.below(most - least + 1)).map(|_| self.vec3()).collect()
    }

    fn solid(&mut self) -> kinds3::Shape {
        let (kind, radius, rotation) =
            (self.below(kinds3::KINDS), self.fx().abs(), self.rotation());
        kinds3::fitted(kind, &self.cloud(2, if kind < 11 { 2 } else { 12 }), radius, rotation)
    }

    pub fn solids(&mut self) -> (kinds3::Shape, kinds3::Shape) {
        let (place, offset, a) = (self.vec3() * (1 << self.below(20)), self.vec3(), self.solid());
        let b = if self.below(8) == 7 { a } else { self.solid() };
        (a.moved(place), b.moved(place + offset))
    }
}
