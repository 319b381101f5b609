//! Rays and sweeps through tile maps.

use std::cell::Cell;

use fixcollide::{
    Aabb, Circle, Dir2, Frac, Fx, Mover, Polygon, Scenery, Sweep, Tile, TileMap, TileMapError, Up,
    Vec2, fx, ray, sweep, vec2,
};

use crate::kinds::Shape;
use crate::levels::{Dice, drawn};
use crate::oracle::{Body, add, point};
use crate::walk::{Level, Solid, Tiles};

/// Each tile as a shape of the kernel's.
fn shapes(tiles: &Tiles) -> Vec<([u16; 2], Polygon)> {
    let corner = |c: &[i128; 2]| Vec2::from_bits(c.map(|c| c.try_into().unwrap()));
    let hull = |body: Body| Polygon::hull(&body.corners.iter().map(corner).collect::<Vec<_>>());
    tiles.pieces().map(|(cell, body)| (cell, hull(body).unwrap())).collect()
}

/// When testing every tile finds the first hit, and which tiles are hit then.
fn first_of_all(
    tiles: &Tiles,
    shapes: &[([u16; 2], Polygon)],
    by: Vec2,
    cast: impl Fn(&Polygon) -> Sweep,
) -> (Option<Frac>, Vec<[u16; 2]>) {
    let up = tiles.up.direction();
    let hits = shapes.iter().filter_map(|(cell, shape)| {
        let outcome = cast(shape);
        let lands = matches!(outcome, Sweep::Hit(hit) if hit.normal.dot(up) > Frac::ZERO && by.along(up) < Fx::ZERO);
        Some((outcome.hit()?.time, *cell)).filter(|_| lands || tiles.tile(*cell) != Tile::OneWay)
    });
    let hits: Vec<_> = hits.collect();
    let time = hits.iter().map(|hit| hit.0).min();
    (time, hits.iter().filter(|hit| Some(hit.0) == time).map(|hit| hit.1).collect())
}

#[test]
fn a_ray_finds_the_first_tile_and_a_face_that_is_in_the_open() {
    let mut faces = 0;
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let level = Level::new(dice.tiles(), Vec::new());
        let (tiles, shapes) = (&level.tiles, shapes(&level.tiles));
        for _ in 0..100 {
            let (from, by) = (dice.vec2(fx!(6)), dice.way());
            let found = tiles.map().ray(from, by);
            let (time, cells) = first_of_all(tiles, &shapes, by, |tile| ray(from, by, tile));
            assert_eq!(found.map(|found| found.hit.time), time, "{from} by {by} in {tiles:?}");
            let Some(found) = found else { continue };
            assert!(cells.contains(&found.cell));
            if !found.was_overlapping && tiles.tile(found.cell) != Tile::OneWay && by != Vec2::ZERO
            {
                // There is air just off the face, to one side of the point or the other.
                let (off, aside) =
                    (found.hit.normal * fx!(0.0002), found.hit.normal.perp() * fx!(0.004));
                let is_air = |aside| {
                    let center = add(point(found.hit.point), point(off + aside));
                    level.is_clear(&Solid::new(Body { radius: 1, ..Body::at(center) }))
                };
                assert!(
                    [aside, -aside, Vec2::ZERO].into_iter().any(is_air),
                    "{from} by {by}: {found:?} in {tiles:?}"
                );
                faces += 1;
            }
        }
    }
    assert!(faces > 3000, "{faces} faces were hit");
}

#[test]
fn a_sweep_finds_the_first_tile_and_stops_clear_of_them_all() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let mut tiles = dice.tiles();
        // Testing each alone cannot tell which one-way tiles a body is already on its way through.
        tiles
            .rows
            .iter_mut()
            .flatten()
            .filter(|tile| **tile == Tile::OneWay)
            .for_each(|tile| *tile = Tile::Empty);
        let (shapes, level) = (shapes(&tiles), Level::new(tiles, Vec::new()));
        for _ in 0..50 {
            let (body, by) = (dice.shape(fx!(0.8)).moved(dice.vec2(fx!(6))), dice.way());
            let is_bare =
                matches!(Body::of(&body), Body { corners, radius: 0 } if corners.len() < 3);
            let grown = if is_bare { body.rounded(Fx::STEP).unwrap() } else { body };
            let found = level.tiles.map().sweep(&body, by);
            let (time, cells) =
                first_of_all(&level.tiles, &shapes, by, |tile| sweep(&grown, by, tile));
            assert_eq!(found.map(|found| found.hit.time), time, "{body:?} by {by}");
            let Some(found) = found else { continue };
            assert!(cells.contains(&found.cell));
            assert_eq!(found.was_overlapping, !level.is_clear(&Solid::moving(&body)));
            let stopped = Solid::moving(&body.moved(found.hit.travel));
            assert!(found.was_overlapping || level.is_clear(&stopped));
            assert!(
                found.hit.travel.is_within(by * found.hit.time, fx!(0.01)),
                "{body:?} by {by}: {found:?}"
            );
        }
    }
}

#[test]
fn a_seam_gives_the_normal_of_the_surface() {
    let tiles = drawn(&["  #  /", "  # /#", "  ####"]);
    let map = tiles.map();
    let square = Shape::from(Aabb::new(vec2!(-1, 0), vec2!(0, 0.5)).unwrap());
    let diamond =
        Polygon::new([vec2!(0, 0), vec2!(-0.5, 0.5), vec2!(-1, 0), vec2!(-0.5, -0.5)]).unwrap();
    for by in [vec2!(1, -1), vec2!(1, 0), vec2!(1, 1), vec2!(0.25, -1), vec2!(1, 0.25)] {
        let from = vec2!(2, 1) - by;
        assert_eq!(map.ray(from, by * 2).unwrap().hit.normal, Dir2::NEG_X);
        for body in [square, diamond.into()] {
            assert_eq!(map.sweep(&body.moved(from), by * 2).unwrap().hit.normal, Dir2::NEG_X);
        }
    }
    for by in [vec2!(0.5, -0.5), vec2!(0.5, 0), vec2!(0, -0.5)] {
        let (from, slope) = (vec2!(5, 2) - by, vec2!(-1, 1).normalize().unwrap());
        for found in [map.ray(from, by * 2), map.sweep(&square.moved(from), by * 2)] {
            assert!(found.unwrap().hit.normal.cross(slope).abs() < Frac::from_bits(4));
            assert_eq!(tiles.tile(found.unwrap().cell), Tile::Floor(0, 16));
        }
    }
}

#[test]
fn a_ray_from_a_corner_under_a_ceiling_gets_the_normal_of_a_face() {
    let found = drawn(&["##", r" \"]).map().ray(vec2!(1, 1), vec2!(0, -0.25)).unwrap();
    assert_eq!((found.cell, Some(found.hit.normal)), ([1, 0], vec2!(1, 1).normalize()));
}

#[test]
fn a_ray_from_between_tiles_starts_inside() {
    let tiles = drawn(&["##", "##"]);
    for from in [vec2!(1, 1), vec2!(1, 0.5), vec2!(0.5, 1), vec2!(0.5, 0.5)] {
        for by in [vec2!(5, 0), vec2!(0, -5), vec2!(3, 4), Vec2::ZERO] {
            let found = tiles.map().ray(from, by).unwrap();
            assert!(found.was_overlapping && found.hit.point == from, "{from} by {by}");
        }
    }
    assert_eq!(tiles.map().ray(vec2!(1, 2), vec2!(1, 1)), None);
}

#[test]
fn one_way_tiles_stop_only_what_comes_from_above() {
    for (up, top) in [(Up::Y, fx!(1)), (Up::NegY, fx!(0))] {
        let tiles = Tiles { up, ..drawn(&["="]) };
        let (middle, way) = (vec2!(0.5, 0.5), up.direction() * fx!(4));
        let ball = |center| Circle::new(center, fx!(0.25)).unwrap();
        assert_eq!(tiles.map().ray(middle + way, way * -2).unwrap().hit.point.y, top);
        assert_eq!(tiles.map().sweep(&ball(middle + way), way * -2).unwrap().hit.point.y, top);
        assert_eq!(tiles.map().ray(middle - way, way * 2), None);
        assert_eq!(tiles.map().sweep(&ball(middle - way), way * 2), None);
        assert_eq!(tiles.map().ray(Vec2::new(fx!(-1), top), vec2!(4, 0)), None);
    }
}

#[test]
fn the_cost_follows_the_path() {
    let reads = Cell::new(0);
    let wall_at_100 = |column, _| {
        reads.update(|reads| reads + 1);
        if column == 100 { Tile::Solid } else { Tile::Empty }
    };
    let map =
        TileMap::new(vec2!(-30000, -30000), Vec2::ONE, [60000; 2], Up::Y, wall_at_100).unwrap();
    let ball = Circle::new(Vec2::ZERO, fx!(0.5)).unwrap();
    for by in [vec2!(10000, 10000), vec2!(-10000, 7001), vec2!(3, -10000)] {
        assert_eq!(map.ray(Vec2::ZERO, by), None);
        assert!((10_000..=30_020).contains(&reads.take()));
        assert_eq!(map.sweep(&ball, by), None);
        assert!((10_000..=50_020).contains(&reads.take()));
        assert_eq!(Mover::new(Up::Y).move_and_slide(&ball, by, &map).travel, by);
        assert!((10_000..=50_100).contains(&reads.take()));
    }
    assert_eq!(map.ray(vec2!(-29890, 0), vec2!(-30000, 20000)).unwrap().cell, [100, 30005]);
    assert_eq!(map.ray(vec2!(-29910, 0), vec2!(30000, 20000)).unwrap().cell, [100, 30006]);
    assert!(reads.take() < 100);

    let tiny = TileMap::new(Vec2::ZERO, Vec2::from_bits([16; 2]), [90; 2], Up::Y, wall_at_100);
    assert_eq!(tiny.unwrap().ray(vec2!(-30000, -10000), vec2!(30003, 10001)), None);
    assert!((90..=270).contains(&reads.take()));
}

#[test]
fn no_cell_on_a_path_is_missed_at_any_scale() {
    let mut dice = Dice::new(5);
    let mut any = |bits: u32| {
        let [shift, x, y] = [(); 3].map(|()| dice.fx(Fx::MAX).to_bits());
        Vec2::from_bits([x, y].map(|it| it >> (31 - bits + shift.unsigned_abs() % bits)))
    };
    let mut met = 0;
    for _ in 0..3000 {
        let (origin, size) = (any(31), any(26).abs() + Vec2::from_bits([16; 2]));
        let Ok(map) = TileMap::new(origin, size, [12; 2], Up::Y, |_, _| Tile::Solid) else {
            continue;
        };
        // It ends by a corner of a cell, where the least error would show.
        let end = origin + size * 6 + any(2);
        let Ok(body) = Aabb::new(end, end + any(27).abs()) else { continue };
        let start = body.moved(any(30));
        let (by, mut visited) = (body.min() - start.min(), Vec::new());
        let time_at = |[column, row]: [u16; 2]| {
            let min = origin + Vec2::new(size.x * i32::from(column), size.y * i32::from(row));
            Some(sweep(&start, by, &Aabb::new(min, min + size).unwrap()).hit()?.time)
        };
        let until = time_at([6, 6]).unwrap_or(Frac::ONE);
        map.along(start.bounds(), by, |found| {
            visited.push(found.id);
            until
        });
        for cell in (0..12).flat_map(|column| (0..12).map(move |row| [column, row])) {
            if time_at(cell).is_some_and(|time| time <= until) {
                assert!(visited.contains(&cell), "{map:?} {start:?} {by}");
                met += 1;
            }
        }
    }
    assert!(met > 20_000);
}

#[test]
fn an_upright_box_moves_as_a_polygon_with_its_corners_does() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (level, half) = (dice.level(true), dice.vec2(Fx::ONE).abs());
        let (tiles, mover) = (level.tiles.map(), dice.mover(level.tiles.up));
        let upright = Aabb::from_center(Vec2::ZERO, half).unwrap();
        let at = dice.body_in(&level).bounds().center();
        let (upright, scenery) = (upright.moved(at), (tiles, level.obstacles.as_slice()));
        let polygon = upright.rounded(Fx::ZERO).unwrap();
        for by in [(); 20].map(|()| dice.way()) {
            assert_eq!(tiles.sweep(&upright, by), tiles.sweep(&polygon, by));
            assert_eq!(
                mover.move_and_slide(&upright, by, &scenery),
                mover.move_and_slide(&polygon, by, &scenery)
            );
        }
    }
}

#[test]
fn outside_the_map_is_empty_and_never_read() {
    let tiles = drawn(&["##"]);
    let map = tiles.map();
    assert_eq!(map.ray(vec2!(-30000, 0.5), Vec2::new(Fx::MAX, Fx::ZERO)).unwrap().cell, [0, 0]);
    assert_eq!(map.ray(Vec2::splat(Fx::MAX), Vec2::splat(Fx::MIN)).unwrap().cell, [0, 0]);
    assert_eq!(map.ray(vec2!(-1, -9), vec2!(0, 99)), None);
    let points = [vec2!(0, 0), vec2!(1, 0.9), vec2!(2, 0), vec2!(0, 1), vec2!(-0.1, 0)];
    assert_eq!(
        points.map(|point| map.cell_at(point)),
        [Some([0, 0]), Some([1, 0]), None, None, None]
    );
}

#[test]
fn a_map_past_the_limits_is_refused() {
    let refusal =
        |size, cells| TileMap::new(Vec2::ZERO, size, cells, Up::Y, |_, _| Tile::Solid).err();
    for size in [vec2!(0, 1), vec2!(1, -1), vec2!(0.0002, 1), vec2!(1, 4097)] {
        assert_eq!(refusal(size, [1, 1]), Some(TileMapError::TileSize));
    }
    assert_eq!(refusal(vec2!(16, 16), [2048, 1]), Some(TileMapError::OutsideWorld));
    assert_eq!(refusal(vec2!(16, 4096), [2047, 7]), None);
}
