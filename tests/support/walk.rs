//! Judges a move by geometry that shares no code with the kernel or the mover.

use fixcollide::{Either, Moved, Mover, Obstacle, Tile, TileMap, Up, Vec2};

use crate::kinds::Shape;
use crate::oracle::{Body, Point, add, cross, dot, float, hull, length, point, steps, sub};

pub type Id = Either<[u16; 2], u32>;

/// A tile map, by rows.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub origin: Vec2,
    pub size: Vec2,
    pub up: Up,
    pub rows: Vec<Vec<Tile>>,
}

impl Tiles {
    pub const NONE: Self =
        Self { origin: Vec2::ZERO, size: Vec2::ONE, up: Up::Y, rows: Vec::new() };

    pub fn cells(&self) -> [u16; 2] {
        [self.rows.first().map_or(0, Vec::len), self.rows.len()].map(|n| n.try_into().unwrap())
    }

    pub fn tile(&self, [column, row]: [u16; 2]) -> Tile {
        self.rows[usize::from(row)][usize::from(column)]
    }

    pub fn map(&self) -> TileMap<impl Fn(u16, u16) -> Tile + Copy> {
        let tile = |column, row| self.tile([column, row]);
        TileMap::new(self.origin, self.size, self.cells(), self.up, tile).unwrap()
    }

    /// Each tile that is not empty.
    pub fn pieces(&self) -> impl Iterator<Item = ([u16; 2], Body)> {
        let [columns, rows] = self.cells();
        let cells = (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]));
        cells.filter_map(|cell| Some((cell, self.piece(cell)?)))
    }

    fn piece(&self, cell: [u16; 2]) -> Option<Body> {
        let [width, height] = point(self.size);
        let thick = |sixteenths: u8| height * i128::from(sixteenths.min(16)) / 16;
        // The heights of the two corners on the left, and of the two on the right.
        let [a, b, c, d] = match self.tile(cell) {
            Tile::Empty | Tile::Floor(0, 0) | Tile::Ceiling(0, 0) => return None,
            Tile::Solid => [0, height, 0, height],
            Tile::OneWay => [height; 4],
            Tile::Floor(left, right) => [0, thick(left), 0, thick(right)],
            Tile::Ceiling(left, right) => {
                [height, height - thick(left), height, height - thick(right)]
            }
        };
        let min =
            add(point(self.origin), [width * i128::from(cell[0]), height * i128::from(cell[1])]);
        let corners = [[0, a], [0, b], [width, c], [width, d]]
            .map(|[x, y]| add(min, [x, if self.up == Up::Y { y } else { height - y }]));
        Some(Body { corners: hull(corners.into()), radius: 0 })
    }

    /// Labels each cell, and a ring of them round the map, so that two have the same label if a
    /// path that keeps off whole solid tiles joins them.
    fn rooms(&self) -> Vec<Vec<Option<[usize; 2]>>> {
        let [columns, rows] = self.cells().map(|n| usize::from(n) + 2);
        let is_solid = |x: usize, y: usize| {
            self.rows.get(y.wrapping_sub(1)).and_then(|row| row.get(x.wrapping_sub(1)))
                == Some(&Tile::Solid)
        };
        let mut rooms = vec![vec![None; columns]; rows];
        for seed in (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y])) {
            let mut open = vec![seed];
            while let Some([x, y]) = open.pop() {
                if x < columns && y < rows && !is_solid(x, y) && rooms[y][x].is_none() {
                    rooms[y][x] = Some(seed);
                    open.extend([
                        [x + 1, y],
                        [x, y + 1],
                        [x.wrapping_sub(1), y],
                        [x, y.wrapping_sub(1)],
                    ]);
                }
            }
        }
        rooms
    }
}

/// A body and its bounds.
pub struct Solid {
    body: Body,
    bounds: [Point; 2],
}

impl Solid {
    pub fn new(body: Body) -> Self {
        let side = |pick: fn(i128, i128) -> i128, margin| {
            [0, 1].map(|i| body.corners.iter().map(|c| c[i]).reduce(pick).unwrap() + margin)
        };
        Self { bounds: [side(i128::min, -body.radius), side(i128::max, body.radius)], body }
    }

    /// What the mover makes of `shape`.
    pub fn moving(shape: &Shape) -> Self {
        let body = Body::of(shape);
        Self::new(Body { radius: body.radius.max((body.corners.len() < 3).into()), ..body })
    }

    pub fn moved(&self, offset: Point) -> Self {
        Self { body: self.body.moved(offset), bounds: self.bounds.map(|side| add(side, offset)) }
    }

    /// All that it covers in a straight move.
    pub fn swept(&self, by: Point) -> Self {
        let corners = hull([self.body.corners.clone(), self.body.moved(by).corners].concat());
        Self::new(Body { corners, ..self.body })
    }

    /// One of the two has area or a radius.
    pub fn overlaps(&self, other: &Self) -> bool {
        let ([min, max], [its_min, its_max]) = (self.bounds, other.bounds);
        if min[0] >= its_max[0]
            || min[1] >= its_max[1]
            || its_min[0] >= max[0]
            || its_min[1] >= max[1]
        {
            return false;
        }
        let (a, b, radius) = (&self.body, &other.body, self.body.radius + other.body.radius);
        let parts = |a: &Body, b: &Body| {
            a.edges().any(|(p, q)| b.corners.iter().all(|&c| cross(sub(q, p), sub(c, p)) <= 0))
        };
        let is_near = |a: &Body, b: &Body| {
            b.corners.iter().any(|&c| {
                let by_corner =
                    a.corners.iter().any(|&p| dot(sub(c, p), sub(c, p)) < radius.pow(2));
                by_corner
                    || a.edges().any(|(p, q)| {
                        let (edge, to) = (sub(q, p), sub(c, p));
                        (0..=dot(edge, edge)).contains(&dot(edge, to))
                            && cross(edge, to).pow(2) < radius.pow(2) * dot(edge, edge)
                    })
            })
        };
        let cores_overlap = a.corners.len() + b.corners.len() > 2 && !parts(a, b) && !parts(b, a);
        cores_overlap || radius > 0 && (is_near(a, b) || is_near(b, a))
    }

    /// A point well inside, times `scale`, and that scale.
    fn middle(&self) -> (Point, i128) {
        let corners = &self.body.corners;
        (corners.iter().copied().fold([0, 0], add), corners.len().try_into().unwrap())
    }
}

/// Tiles and obstacles, and the oracle's own picture of them.
pub struct Level {
    pub tiles: Tiles,
    pub obstacles: Vec<Obstacle<Shape>>,
    /// Each with its motion.
    solids: Vec<(Solid, Point)>,
    rooms: Vec<Vec<Option<[usize; 2]>>>,
}

impl Level {
    pub fn new(tiles: Tiles, obstacles: Vec<Obstacle<Shape>>) -> Self {
        let of_tiles = tiles.pieces().filter(|&(cell, _)| tiles.tile(cell) != Tile::OneWay);
        let others = obstacles.iter().filter(|obstacle| !obstacle.is_one_way);
        let solids = (of_tiles.map(|(_, body)| (Solid::new(body), [0, 0])))
            .chain(others.map(|other| (Solid::new(Body::of(&other.shape)), point(other.motion))))
            .collect();
        Self { rooms: tiles.rooms(), tiles, obstacles, solids }
    }

    pub fn slide(&self, mover: &Mover, shape: &Shape, by: Vec2) -> Moved<Id> {
        mover.move_and_slide(shape, by, &(self.tiles.map(), self.obstacles.as_slice()))
    }

    /// Whether `body` overlaps nothing solid at the end of the tick.
    pub fn is_clear(&self, body: &Solid) -> bool {
        !self.solids.iter().any(|(solid, _)| body.overlaps(solid))
    }

    /// As `is_clear`, at the start of the tick.
    pub fn was_clear(&self, body: &Solid) -> bool {
        !self.solids.iter().any(|(solid, motion)| match motion {
            [0, 0] => body.overlaps(solid),
            _ => body.moved(*motion).overlaps(solid),
        })
    }

    /// Whether a straight move takes the middle of `body` into a solid that it is not near at first.
    pub fn is_entered(&self, body: &Solid, by: Point) -> bool {
        let (middle, scale) = body.middle();
        let speck = |radius| Solid::new(Body { radius, ..Body::at(middle.map(|c| c / scale)) });
        let (around, path) = (speck(4), speck(1).swept(by));
        // The mover rounds the middle its own way, so a graze by a step does not count.
        let is_entered = |solid: &Solid| {
            [[2, 0], [-2, 0], [0, 2], [0, -2]]
                .iter()
                .all(|&aside| path.moved(aside).overlaps(solid))
        };
        self.solids.iter().any(|(solid, _)| !around.overlaps(solid) && is_entered(solid))
    }

    /// Makes the move, and panics if it breaks a promise.
    pub fn check(&self, mover: &Mover, shape: &Shape, by: Vec2) -> Moved<Id> {
        let outcome = self.slide(mover, shape, by);
        let case = || {
            format!(
                "{mover:?}\n{shape:?} by {by}\n{outcome:?}\n{:?}\n{:?}",
                self.tiles, self.obstacles
            )
        };
        let start = Solid::moving(shape);
        let end = start.moved(point(outcome.travel));
        assert!(outcome.is_crushed || self.is_clear(&end), "it ends overlapping: {}", case());
        assert!(
            outcome.touches().is_sorted_by(|a, b| a.id < b.id),
            "touches are in order: {}",
            case()
        );

        if self.was_clear(&start) {
            let stir: f64 = self.obstacles.iter().map(|other| length(point(other.motion))).sum();
            assert!(stir > 0.0 || !outcome.is_crushed, "nothing moved to crush it: {}", case());
            let range = range(mover, length(point(by)) + 100.0 * stir);
            assert!(length(point(outcome.travel)) <= range, "it goes too far: {}", case());
            assert_eq!(self.room(&start), self.room(&end), "it is beyond tiles: {}", case());
            let mut walls = self.solids.iter().filter(|(_, motion)| *motion == [0, 0]);
            let is_beyond = walls.any(|(wall, _)| fences_off(wall, [&start, &end], range));
            assert!(!is_beyond, "it is beyond a wall: {}", case());
        }
        outcome
    }

    fn room(&self, body: &Solid) -> Option<[usize; 2]> {
        let (middle, scale) = body.middle();
        let [x, y] = [0, 1].map(|i| {
            let offset = middle[i] - point(self.tiles.origin)[i] * scale;
            let cell = offset.div_euclid(point(self.tiles.size)[i] * scale);
            usize::try_from(cell.clamp(-1, self.tiles.cells()[i].into()) + 1).unwrap()
        });
        self.rooms[y][x]
    }
}

/// How far from its start a body can be at any time in a move of this length, in steps.
fn range(mover: &Mover, length: f64) -> f64 {
    let flatness = (mover.max_slope.cos().to_f64() - 1e-4).max(1e-9);
    let hops = 17.0 * float(steps(mover.step).max(0)) + float(steps(mover.snap).max(0));
    (length + 256.0) * if mover.up.is_some() { 3.0 / flatness } else { 1.001 } + hops
}

/// Whether an edge of `wall` lies between the two places, with both its ends out of `range`, so
/// that there was no way round it.
fn fences_off(wall: &Solid, [start, end]: [&Solid; 2], range: f64) -> bool {
    let [min, max] = wall.bounds;
    if float(max[0] - min[0] + max[1] - min[1]) < range {
        return false;
    }
    let ((from, scale), (to, _)) = (start.middle(), end.middle());
    wall.body.edges().any(|(p, q)| {
        let [p, q] = [p, q].map(|corner| corner.map(|c| c * scale));
        let parts = |[a, b]: [Point; 2], ends: [Point; 2]| {
            ends.map(|c| cross(sub(b, a), sub(c, a)).signum()).iter().product::<i128>() < 0
        };
        parts([p, q], [from, to])
            && parts([from, to], [p, q])
            && [p, q].iter().all(|&corner| length(sub(corner, from)) > range * float(scale))
    })
}
