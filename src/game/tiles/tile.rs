//! The kinds of tile, and their shapes.

use crate::math::Steps;
use crate::shape::{Core, View};
use crate::{Aabb, Bounds, Checksum, Checksummer, Convex, Fx, Up, Vec2};

/// What is in one cell of a [`TileMap`](crate::TileMap).
///
/// A slope gives its thickness at its left and right edges, in sixteenths of the tile. Over 16
/// counts as 16.
///
/// | Rising to the right | Tiles |
/// |---|---|
/// | by one tile in one | `Floor(0, 16)` |
/// | by one tile in two | `Floor(0, 8)`, `Floor(8, 16)` |
/// | not at all: a slab | `Floor(8, 8)` |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// The whole cell.
    Solid,
    /// The top edge, which stops only what comes from above.
    OneWay,
    /// A slope that stands on the bottom edge.
    Floor(u8, u8),
    /// A slope that hangs from the top edge.
    Ceiling(u8, u8),
}

impl Tile {
    /// Its shape in the cell from `min` to `min + size`, whose sides are at least 16 steps.
    #[inline]
    pub(super) fn shape(self, min: Vec2, size: Vec2, up: Up) -> Option<TileShape> {
        let cell = Aabb::clipped(Bounds::ordered(min, Steps::of(size).from(min).narrow()));
        let (left, right, hangs) = match self {
            Self::Empty | Self::Floor(0, 0) | Self::Ceiling(0, 0) => return None,
            Self::Solid => return Some(TileShape { cell, corners: [Vec2::ZERO; 4], count: 0 }),
            Self::OneWay => (0, 0, true),
            Self::Floor(left, right) => (left, right, false),
            Self::Ceiling(left, right) => (left, right, true),
        };
        let thickness =
            |sixteenths: u8| Fx::saturating((size.y.steps() * i64::from(sixteenths.min(16))) >> 4);
        let (left, right, zero) = (thickness(left), thickness(right), Fx::ZERO);
        // Counter-clockwise: the flat base, and then the end of each side that has any length.
        let (base, sides) = if hangs == (up == Up::Y) {
            let base = [size, Vec2::new(zero, size.y)];
            (base, [(base[1], -left), (base[0], -right)])
        } else {
            let base = [Vec2::ZERO, Vec2::new(size.x, zero)];
            (base, [(base[1], right), (base[0], left)])
        };
        let mut shape = TileShape { cell, corners: [base[0], base[1], base[0], base[0]], count: 2 };
        for (foot, length) in sides.into_iter().filter(|side| side.1 != zero) {
            *shape.corners.get_mut(usize::from(shape.count))? = foot + Vec2::new(zero, length);
            shape.count += 1;
        }
        Some(shape)
    }
}

/// A tile in its place. Unlike a `Polygon`, it is known to be valid, and costs nothing to check.
#[derive(Clone, Copy, Debug)]
pub struct TileShape {
    cell: Aabb,
    /// From the cell's `min`. There are none if it fills the cell.
    corners: [Vec2; 4],
    count: u8,
}

impl Convex for TileShape {
    #[inline]
    fn view(&self) -> View<'_> {
        if self.count == 0 {
            return View::Aabb(&self.cell);
        }
        let core = Core::new(self.cell.min(), &self.corners, self.count.into(), Fx::ZERO);
        View::Corners(Core { twice_center: self.cell.twice_center(), ..core })
    }
}

impl Checksum for Tile {
    fn add_to(&self, sum: &mut Checksummer) {
        match *self {
            Self::Empty => [0, 0, 0],
            Self::Solid => [1, 0, 0],
            Self::OneWay => [2, 0, 0],
            Self::Floor(left, right) => [3, left, right],
            Self::Ceiling(left, right) => [4, left, right],
        }
        .add_to(sum);
    }
}
