//! Levels to move through: drawn as text, or seeded. Half of the seeded ones keep to a lattice,
//! where seams, ties and exact fits abound.

use fixcollide::{
    Aabb, Angle, Fx, Mover, Obstacle, Polygon, Pose, Segment, Tile, Up, Vec2, fx, vec2,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::kinds::{KINDS, Shape, fitted};
use crate::walk::{Level, Solid, Tiles};

const LETTERS: [(char, Tile); 15] = [
    (' ', Tile::Empty),
    ('#', Tile::Solid),
    ('=', Tile::OneWay),
    ('/', Tile::Floor(0, 16)),
    ('\\', Tile::Floor(16, 0)),
    ('a', Tile::Floor(0, 8)),
    ('b', Tile::Floor(8, 16)),
    ('c', Tile::Floor(16, 8)),
    ('d', Tile::Floor(8, 0)),
    ('_', Tile::Floor(4, 4)),
    ('7', Tile::Ceiling(16, 0)),
    ('Y', Tile::Ceiling(0, 16)),
    ('p', Tile::Ceiling(0, 8)),
    ('q', Tile::Ceiling(8, 16)),
    ('r', Tile::Ceiling(11, 3)),
];

/// Unit tiles with y up, and (0, 0) at the bottom left.
pub fn drawn(lines: &[&str]) -> Tiles {
    let tile = |letter| LETTERS.iter().find(|known| known.0 == letter).unwrap().1;
    Tiles {
        rows: lines.iter().rev().map(|line| line.chars().map(tile).collect()).collect(),
        ..Tiles::NONE
    }
}

pub struct Dice {
    random: Xoshiro256PlusPlus,
    pub is_lattice: bool,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed), is_lattice: seed.is_multiple_of(2) }
    }

    pub fn one_in(&mut self, n: u32) -> bool {
        self.random.random_ratio(1, n)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    pub fn fx(&mut self, most: Fx) -> Fx {
        let unit = if self.is_lattice { fx!(0.25).to_bits() } else { 1 };
        let most = most.to_bits() / unit;
        Fx::from_bits(self.random.random_range(-most..=most) * unit)
    }

    pub fn vec2(&mut self, most: Fx) -> Vec2 {
        Vec2::new(self.fx(most), self.fx(most))
    }

    fn angle(&mut self) -> Angle {
        Angle::from_bits(
            self.random.random::<u32>() & if self.is_lattice { 3 << 30 } else { u32::MAX },
        )
    }

    /// Of any kind, around (0, 0).
    pub fn shape(&mut self, reach: Fx) -> Shape {
        let points = (0..self.random.random_range(2..=6)).map(|_| self.vec2(reach)).collect();
        fitted(self.random.random_range(0..KINDS), points, self.fx(reach).abs() / 2, self.angle())
    }

    /// From a few steps to several times across a level.
    pub fn way(&mut self) -> Vec2 {
        let most = self.pick(&[fx!(0.0001), fx!(0.3), fx!(0.3), fx!(1), fx!(1), fx!(4), fx!(40)]);
        self.vec2(if self.is_lattice { most.max(fx!(0.25)) } else { most })
    }

    pub fn mover(&mut self, up: Up) -> Mover {
        Mover {
            up: (!self.one_in(4)).then_some(up),
            max_slope: Angle::from_degrees(self.pick(&[
                fx!(0),
                fx!(30),
                fx!(45),
                fx!(45),
                fx!(70),
            ])),
            step: self.pick(&[fx!(0), fx!(0.25), fx!(0.6)]),
            snap: self.pick(&[fx!(0), fx!(0.5)]),
            drops: self.one_in(8),
        }
    }

    /// Ten by ten around (0, 0), walled in, and cut into rooms by a row and a column.
    pub fn tiles(&mut self) -> Tiles {
        let walls = [0; 2].map(|_| [0, self.random.random_range(0..10), 9]);
        let mut tile = |column, row| match self.random.random_range(0..10) {
            _ if walls[0].contains(&column) || walls[1].contains(&row) => Tile::Solid,
            0 => Tile::Solid,
            1..=3 => self.pick(&LETTERS).1,
            _ => Tile::Empty,
        };
        let rows = (0..10).map(|row| (0..10).map(|column| tile(column, row)).collect()).collect();
        let size = Vec2::ONE + if self.one_in(3) { self.vec2(fx!(0.5)) } else { Vec2::ZERO };
        Tiles { origin: size * -5, size, up: self.pick(&[Up::Y, Up::NegY]), rows }
    }

    /// Shapes of every kind, among long walls with little or no thickness that close them in.
    pub fn obstacles(&mut self) -> Vec<Obstacle<Shape>> {
        let line = Shape::from(Segment::new(vec2!(-8000, 0), vec2!(8000, 0)).unwrap());
        let sliver =
            Polygon::new([vec2!(-8000, 0), vec2!(8000, 0), vec2!(0, 0.01)]).unwrap().into();
        let mut shapes = Vec::new();
        for quarter in 0..4 {
            let turn = Pose::new(Vec2::ZERO, Angle::from_bits(quarter << 30));
            shapes.push(line.moved(vec2!(0, 6)).at(turn));
            let pose = Pose::new(self.vec2(fx!(9)), self.angle());
            shapes.push(self.pick(&[line, sliver]).at(pose));
        }
        shapes.extend((0..10).map(|_| self.shape(fx!(1.5)).moved(self.vec2(fx!(6)))));
        let obstacle = |(id, shape)| Obstacle { is_one_way: id > 14, ..Obstacle::new(id, shape) };
        (0..).zip(shapes).map(obstacle).collect()
    }

    pub fn platforms(&mut self) -> Vec<Obstacle<Shape>> {
        let plank = Shape::from(Aabb::new(vec2!(-1, -0.25), vec2!(1, 0)).unwrap());
        let mut platform = |id| {
            let shape = if self.one_in(2) { plank } else { self.shape(fx!(1.5)) };
            let shape = shape.moved(self.vec2(fx!(4)));
            Obstacle { id, shape, motion: self.vec2(fx!(0.5)), is_one_way: self.one_in(3) }
        };
        (100..104).map(&mut platform).collect()
    }

    /// Tiles or polygons, and sometimes moving platforms too.
    pub fn level(&mut self, has_platforms: bool) -> Level {
        let (tiles, mut obstacles) = if self.one_in(2) {
            (self.tiles(), Vec::new())
        } else {
            (Tiles::NONE, self.obstacles())
        };
        if has_platforms {
            obstacles.extend(self.platforms());
        }
        Level::new(tiles, obstacles)
    }

    /// A body that overlaps nothing at the start of the tick.
    pub fn body_in(&mut self, level: &Level) -> Shape {
        self.placed_in(level, |dice| dice.shape(fx!(0.6)))
    }

    pub fn placed_in(&mut self, level: &Level, shape: impl Fn(&mut Self) -> Shape) -> Shape {
        let mut body = || shape(self).moved(self.vec2(fx!(4)));
        std::iter::repeat_with(&mut body)
            .find(|body| level.was_clear(&Solid::moving(body)))
            .unwrap()
    }
}
