//! What stands still: the bricks and the walls, in a grid.

use fixcollide::{Aabb, Entry, Fx, Grid, Impact, Slot, Vec2, shape, vec2};

use crate::ball::Ball;

const COLUMNS: u32 = 5;
/// The bricks have the first ids, and the walls the rest.
const BRICKS: u32 = 2 * COLUMNS;
const IDS: u32 = BRICKS + 3;

/// Thin, so that the ball fits between the lowest row and the spinner.
const FIRST_BRICK: Aabb = shape!(Aabb::new(vec2!(0, 3.6), vec2!(1, 4)));
const WALLS: [Aabb; 3] = [
    shape!(Aabb::new(vec2!(-1, -1), vec2!(0, 6))),
    shape!(Aabb::new(vec2!(5, -1), vec2!(6, 6))),
    shape!(Aabb::new(vec2!(-1, 5), vec2!(6, 6))),
];

pub struct Court {
    grid: Grid<[Slot; IDS as usize]>,
    /// A bit for each id. Filtering by it spares the grid from being built again.
    broken: u32,
}

impl Court {
    pub fn new() -> Self {
        let mut grid = Grid::new(Fx::ONE, [Slot::EMPTY; IDS as usize]);
        let entries = (0..IDS).map(|id| Entry::new(id, shape_of(id).bounds()));
        grid.set_static(entries).expect("there is a slot for each id");
        Self { grid, broken: 0 }
    }

    /// The first brick or wall that the ball would run into during this frame.
    pub fn sweep(&self, ball: &Ball) -> Option<Impact> {
        let standing = self.grid.search(shape_of).filter(|id| self.is_standing(id));
        standing.sweep(&ball.shape(), ball.velocity)
    }

    /// Breaks what has this id if it is a brick, and says whether it was.
    pub fn strike(&mut self, id: u32) -> bool {
        let is_brick = id < BRICKS;
        self.broken |= u32::from(is_brick) << id;
        is_brick
    }

    pub fn restore_bricks(&mut self) {
        self.broken = 0;
    }

    pub fn bricks(&self) -> impl Iterator<Item = Aabb> {
        (0..BRICKS).filter(|&id| self.is_standing(id)).map(shape_of)
    }

    pub fn broken(&self) -> u32 {
        self.broken
    }

    fn is_standing(&self, id: u32) -> bool {
        self.broken & (1 << id) == 0
    }
}

fn shape_of(id: u32) -> Aabb {
    if let Some(wall) = id.checked_sub(BRICKS) {
        return WALLS[wall as usize];
    }
    let [column, row] = [id % COLUMNS, id / COLUMNS].map(|n| Fx::ONE * n.cast_signed());
    FIRST_BRICK.moved(Vec2::new(column, row))
}
