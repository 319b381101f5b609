//! One round of the families for tile maps and the mover.

use super::cases::Cases;
use crate::{Checksum, Checksummer, Fx, Mover, Obstacle, Tile, TileMap, Up, Vec2};

const TILES: [Tile; 8] = [
    Tile::Solid,
    Tile::Solid,
    Tile::OneWay,
    Tile::Floor(0, 16),
    Tile::Floor(8, 0),
    Tile::Floor(4, 4),
    Tile::Ceiling(16, 0),
    Tile::Ceiling(3, 11),
];

/// Eight by eight tiles around `place`, a quarter of them filled, unless that is refused.
fn map_around(
    place: Vec2,
    up: Up,
    cases: &mut Cases,
) -> Option<TileMap<impl Fn(u16, u16) -> Tile + Copy + use<>>> {
    let size = Vec2::splat(cases.fx().abs() + cases.fx().abs());
    let kinds = [(); 64].map(|()| cases.below(32).to_le_bytes()[0]);
    let tile = move |column, row| {
        let kind = kinds.get(usize::from(row * 8 + column));
        kind.and_then(|&kind| TILES.get(usize::from(kind))).copied().unwrap_or_default()
    };
    TileMap::new(place - size * 4, size, [8, 8], up, tile).ok()
}

/// A place that leaves room for a map, and which way is up.
fn new_scene(cases: &mut Cases) -> (Vec2, Up) {
    (cases.new_scene() / 2, if cases.below(2) == 0 { Up::Y } else { Up::NegY })
}

pub fn tiles(cases: &mut Cases, sum: &mut Checksummer) {
    let (place, up) = new_scene(cases);
    let Some(map) = map_around(place, up, cases) else { return };
    let (from, by) = (place + cases.vec2(), cases.vec2() * 4);
    (map.cell_at(from), map.ray(from, by), map.sweep(&cases.shape_near(place), by)).add_to(sum);
}

pub fn mover(cases: &mut Cases, sum: &mut Checksummer) {
    let (place, up) = new_scene(cases);
    let Some(map) = map_around(place, up, cases) else { return };
    let platforms = [0_u32, 1].map(|id| Obstacle {
        id,
        shape: cases.shape_near(place).moved(cases.vec2()),
        motion: cases.vec2() / 2,
        is_one_way: id == 1,
    });
    let mover = Mover {
        up: (cases.below(4) > 0).then_some(up),
        step: cases.fx().max(Fx::ZERO),
        snap: cases.fx(),
        drops: cases.below(8) == 0,
        ..Mover::new(up)
    };
    let mut body = cases.shape_near(place);
    for _ in 0..4 {
        let outcome = mover.move_and_slide(&body, cases.vec2(), &(&map, &platforms));
        body = body.moved(outcome.travel);
        outcome.add_to(sum);
    }
}
