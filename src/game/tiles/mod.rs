//! Tile maps, over the user's own storage.

mod path;
mod tile;

use core::fmt;

pub use tile::Tile;

use path::Ruler;
use tile::TileShape;

use super::mover::body::Body;
use super::mover::cast::{Caster, Floors, Moving};
use super::mover::near::Near;
use crate::math::Steps;
use crate::math::round::quotient;
use crate::shape::Spare;
use crate::{Bounds, Checksum, Checksummer, Convex, Frac, Hit, Obstacle, Scenery, Up, Vec2};

/// A grid of [`Tile`]s that a function looks up, so that they stay wherever the game keeps them.
///
/// Columns count toward +x and rows toward +y, whichever way is up. Outside the map is empty, and
/// the function is never asked about it.
///
/// ```
/// use fixcollide::{Dir2, Tile, TileMap, Up, Vec2, vec2};
///
/// const LEVEL: [&[u8; 4]; 2] = [b"   #", b"####"];
/// let map = TileMap::new(Vec2::ZERO, vec2!(16, 16), [4, 2], Up::NegY, |column, row| {
///     if LEVEL[usize::from(row)][usize::from(column)] == b'#' { Tile::Solid } else { Tile::Empty }
/// })?;
/// let shot = map.ray(vec2!(0, 8), vec2!(500, 0)).unwrap();
/// assert_eq!((shot.cell, shot.hit.point, shot.hit.normal), ([3, 0], vec2!(48, 8), Dir2::NEG_X));
/// # Ok::<(), fixcollide::TileMapError>(())
/// ```
#[derive(Clone, Copy)]
pub struct TileMap<F = fn(u16, u16) -> Tile> {
    origin: Vec2,
    tile_size: Vec2,
    cells: [u16; 2],
    rulers: [Ruler; 2],
    up: Up,
    tiles: F,
}

/// The tile that a ray or a sweep runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TileHit {
    /// Its column and row.
    pub cell: [u16; 2],
    /// The hit, in which the tile is `b`.
    pub hit: Hit,
    /// Whether the path starts inside the tiles. No surface is met then, so the time and the travel
    /// are zero, the normal is up, and the point is the middle of the shape's bounds.
    pub was_overlapping: bool,
}

impl<F: Fn(u16, u16) -> Tile + Copy> TileMap<F> {
    /// A map of `[columns, rows]` whose corner with the least coordinates is at `origin`.
    /// `tiles` is given a column and a row.
    ///
    /// # Errors
    /// If a side of a tile is under 16 steps or over 4,096 units, or the map leaves the world.
    pub const fn new(
        origin: Vec2,
        tile_size: Vec2,
        [columns, rows]: [u16; 2],
        up: Up,
        tiles: F,
    ) -> Result<Self, TileMapError> {
        let Steps { x, y } = Steps::of(tile_size);
        if !matches!((x, y), (16..=0x1000_0000, 16..=0x1000_0000)) {
            Err(TileMapError::TileSize)
        } else if Steps::new(x * columns as i64, y * rows as i64).from(origin).is_position() {
            let rulers = [
                Ruler::new(origin.x, tile_size.x, columns),
                Ruler::new(origin.y, tile_size.y, rows),
            ];
            Ok(Self { origin, tile_size, cells: [columns, rows], rulers, up, tiles })
        } else {
            Err(TileMapError::OutsideWorld)
        }
    }

    /// The column and row that `point` is in, if it is on the map. A point on a line between two
    /// cells is in the greater.
    #[must_use]
    pub fn cell_at(&self, point: Vec2) -> Option<[u16; 2]> {
        let offset = Steps::between(self.origin, point);
        let Steps { x, y } = offset.zip(Steps::of(self.tile_size), quotient);
        let [column, row] = [u16::try_from(x).ok()?, u16::try_from(y).ok()?];
        let is_on_map =
            offset.x.min(offset.y) >= 0 && column < self.cells[0] && row < self.cells[1];
        is_on_map.then_some([column, row])
    }

    /// The first tile on the [`ray`](crate::ray) from `from` to `from + by`.
    #[must_use]
    pub fn ray(&self, from: Vec2, by: Vec2) -> Option<TileHit> {
        self.cast(&Body::ray(from), by)
    }

    /// The first tile that `shape` runs into in a [`sweep`](crate::sweep) by `by`. Moved by the
    /// travel, it overlaps no solid tile, even in a corner.
    ///
    /// A point or a bare segment gets a radius of one step, or it could slip between two tiles.
    #[must_use]
    pub fn sweep(&self, shape: &impl Convex, by: Vec2) -> Option<TileHit> {
        self.cast(&Body::new(shape, &mut Spare::default()), by)
    }

    fn cast(&self, body: &Body<'_>, by: Vec2) -> Option<TileHit> {
        let one_way = Some(Floors { up: self.up, least_rise: Frac::from_bits(1) });
        let caster = Caster { near: &Near::new(self), one_way, moving: Moving::AtEnd };
        let inside = |cell| {
            let hit = Hit {
                normal: self.up.direction(),
                point: body.bounds().center(),
                ..Hit::default()
            };
            TileHit { cell, hit, was_overlapping: true }
        };
        let mut least = None;
        caster.overlapped(body, &mut |cell, _| least = Some(cell.min(least.unwrap_or(cell))));
        if let Some(cell) = least {
            return Some(inside(cell));
        }
        let (travel, strike) = if body.is_ray {
            caster.first(body, by).map(|strike| (strike.hit.travel, strike))
        } else {
            let (travel, strike) = caster.advance(body, by);
            strike.map(|strike| (travel, strike))
        }?;
        // A ray that starts between two tiles overlaps neither.
        Some(if body.is_ray && strike.is_hidden && strike.hit.time == Frac::ZERO {
            inside(strike.id)
        } else {
            TileHit { cell: strike.id, hit: Hit { travel, ..strike.hit }, was_overlapping: false }
        })
    }
}

impl<F: Fn(u16, u16) -> Tile + Copy> Scenery for TileMap<F> {
    type Id = [u16; 2];
    type Shape<'a>
        = TileShape
    where
        F: 'a;

    fn along<'a>(
        &'a self,
        bounds: Bounds,
        by: Vec2,
        mut visit: impl FnMut(Obstacle<Self::Shape<'a>, [u16; 2]>) -> Frac,
    ) {
        let ([x, y], min, max) = (self.rulers, bounds.min(), bounds.max());
        let spans = [x.span([min.x, max.x], by.x), y.span([min.y, max.y], by.y)];
        let is_empty = |[column, row]: [u16; 2]| matches!((self.tiles)(column, row), Tile::Empty);
        path::follow(spans, is_empty, |[column, row]| {
            let tile = (self.tiles)(column, row);
            let offset = Steps::new(column.into(), row.into())
                .zip(Steps::of(self.tile_size), |n, size| n * size);
            let shape = tile.shape(offset.from(self.origin).narrow(), self.tile_size, self.up)?;
            let is_one_way = tile == Tile::OneWay;
            Some(visit(Obstacle { is_one_way, ..Obstacle::new([column, row], shape) }))
        });
    }
}

impl<F> fmt::Debug for TileMap<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap")
            .field("origin", &self.origin)
            .field("tile_size", &self.tile_size)
            .field("cells", &self.cells)
            .field("up", &self.up)
            .finish_non_exhaustive()
    }
}

impl Checksum for TileHit {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.cell, self.hit, self.was_overlapping).add_to(sum);
    }
}

/// Why a [`TileMap`] was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TileMapError {
    /// A side of a tile is under 16 steps or over 4,096 units.
    TileSize,
    /// The far corner of the map is outside the range of [`Fx`](crate::Fx).
    OutsideWorld,
}

impl fmt::Display for TileMapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TileSize => "each side of a tile must be from 1/4096 unit to 4096 units",
            Self::OutsideWorld => {
                "the tile map reaches 32768 or beyond: use smaller tiles, or a lower origin"
            }
        })
    }
}

impl core::error::Error for TileMapError {}
