//! The level, as it would sit in flash. One unit is one tile, and y runs down the screen.

use fixcollide::{Aabb, Obstacle, Tile, TileMap, Up, Vec2, shape, vec2};

pub const COLUMNS: u16 = 39;
pub const ROWS: u16 = 14;

const LEVEL: [&[u8; COLUMNS as usize]; ROWS as usize] = [
    br"#######################################",
    br"##7                                 Y##",
    br"#7                                   Y#",
    br"#                                     #",
    br"#                                     #",
    br"#                       ###===####    #",
    br"#                       #     #  #    #",
    br"#                       #     #  #    #",
    br"#                       #     #  #    #",
    br"#                       #  F  #  #    #",
    br"#                       #######  #    #",
    br"#     /#cd                            #",
    br"#  _ /####cd ab##      ##             #",
    br"#################^^^^^^################",
];

pub const START: Vec2 = vec2!(1.5, 13);

pub fn letter([column, row]: [u16; 2]) -> u8 {
    LEVEL[usize::from(row)][usize::from(column)]
}

fn tile(column: u16, row: u16) -> Tile {
    match letter([column, row]) {
        b'#' => Tile::Solid,
        b'=' => Tile::OneWay,
        b'/' => Tile::Floor(0, 16),
        b'a' => Tile::Floor(0, 8),
        b'b' => Tile::Floor(8, 16),
        b'c' => Tile::Floor(16, 8),
        b'd' => Tile::Floor(8, 0),
        b'7' => Tile::Ceiling(16, 0),
        b'Y' => Tile::Ceiling(0, 16),
        b'_' => Tile::Floor(4, 4),
        b'^' => Tile::Floor(8, 8),
        _ => Tile::Empty,
    }
}

pub const MAP: TileMap =
    match TileMap::new(Vec2::ZERO, Vec2::ONE, [COLUMNS, ROWS], Up::NegY, tile as _) {
        Ok(map) => map,
        Err(_) => panic!("the level must fit in the world"),
    };

/// The ferry over the spikes, and the lift.
pub fn platforms(tick: u32) -> [Obstacle<Aabb>; 2] {
    const FERRY: Aabb = shape!(Aabb::new(vec2!(17, 12), vec2!(19, 12.5)));
    const LIFT: Aabb = shape!(Aabb::new(vec2!(34, 12), vec2!(38, 12.5)));
    [
        shuttle(Obstacle::new(0, FERRY), vec2!(0.0625, 0), 64, tick),
        shuttle(Obstacle::new(1, LIFT).one_way(), vec2!(0, -0.0625), 120, tick),
    ]
}

/// Where a platform that goes out for `ticks` and back again is at the end of `tick`.
fn shuttle(home: Obstacle<Aabb>, speed: Vec2, ticks: u32, tick: u32) -> Obstacle<Aabb> {
    let offset = |tick: u32| speed * (ticks - ticks.abs_diff(tick % (2 * ticks))).cast_signed();
    let motion = offset(tick) - offset(tick.saturating_sub(1));
    Obstacle { shape: home.shape.moved(offset(tick)), motion, ..home }
}
