//! Rows for casts of length 20 through a map of 256 by 256 tiles, of which one in twenty is solid.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Aabb, Tile, TileMap, Up, Vec2, fx, vec2};
use parry2d::math::{IVector, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Voxels;
use rand::RngExt;

use crate::bodies::float;
use crate::dim2::scatter::stride;
use crate::pairs::kept;
use crate::table::{Contender, Table, contender, ours};
use crate::trees::{self, Path};

const SIDE: u16 = 256;
const CASTS: u32 = 10_000;

pub fn rows(table: &mut Table) -> Result<()> {
    row(table, "tile map ray", None)?;
    row(table, "tile map sweep", Some(Aabb::from_center(Vec2::ZERO, vec2!(0.4, 0.4))?))
}

fn row(table: &mut Table, row: &str, swept: Option<Aabb>) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let (dice, side) = (&mut table.dice(), usize::from(SIDE));
    let level: &Vec<bool> = &(0..side * side).map(|_| dice.random_ratio(1, 20)).collect();
    let is_solid = |x: u16, y: u16| level[usize::from(y) * side + usize::from(x)];
    let tile = |x, y| if is_solid(x, y) { Tile::Solid } else { Tile::Empty };
    let map = TileMap::new(Vec2::ZERO, vec2!(1, 1), [SIDE; 2], Up::Y, tile)?;

    // No path leaves the map.
    let path = |_| {
        let from = Vec2::try_from([0, 1].map(|_| dice.random_range(21.0..f32::from(SIDE - 21))))?;
        Ok((from, stride(fx!(20), dice)?))
    };
    let paths = &(0..CASTS).map(path).collect::<Result<Vec<_>>>()?;

    let cells = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    let solid =
        cells.filter(|&(x, y)| is_solid(x, y)).map(|(x, y)| IVector::new(x.into(), y.into()));
    let solid: Vec<_> = solid.collect();
    let voxels = &Voxels::new(Vector::ONE, &solid);
    let boxes = solid.iter().map(|cell| trees::square(cell.as_vec2() + 0.5, 0.5));
    let bvh = &Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());

    // For an upright box, the time at which it reaches a leaf of the tree is the answer.
    let half = swept.map_or(0.0, |shape| shape.max().x.to_f32());
    let by_tree = peer("parry", paths, move |path| {
        let crossed = trees::crossing(path, half);
        kept(bvh.find_best(1.0, |node, _| crossed(node), |id, _| bvh.leaf_node(id).map(&crossed)))
    });
    let contenders = if let Some(shape) = swept {
        // parry's cast through voxels misses some tiles, so it is no peer.
        vec![
            ours(move || {
                paths.iter().filter(|&&(at, by)| kept(map.sweep(&shape.moved(at), by))).count()
            }),
            by_tree,
        ]
    } else {
        vec![
            ours(move || paths.iter().filter(|&&(from, by)| kept(map.ray(from, by))).count()),
            by_tree,
            peer("parry", paths, |(from, by)| {
                kept(voxels.cast_local_ray_and_get_normal(&Ray::new(from, by), 1.0, true))
            }),
            peer("inline f32", paths, |path| {
                kept(walk(path, |at| {
                    level[(at.y * i32::from(SIDE) + at.x).cast_unsigned() as usize]
                }))
            }),
        ]
    };
    table.race(row, CASTS, contenders)
}

fn peer<'a>(
    name: &'static str,
    paths: &[(Vec2, Vec2)],
    hits: impl Fn(Path) -> bool + 'a,
) -> Contender<'a> {
    let paths: Vec<Path> = paths.iter().map(|&(from, by)| (float(from), float(by))).collect();
    contender(name, move || black_box(&paths).iter().filter(|&&path| hits(path)).count())
}

/// Steps from cell to cell, and gives the first solid one, with the time and the normal.
#[inline]
fn walk((from, by): Path, is_solid: impl Fn(IVector) -> bool) -> Option<(IVector, f32, Vector)> {
    let (way, period) = (by.signum(), by.recip().abs());
    let (mut cell, step) = (from.as_ivec2(), way.as_ivec2());
    let mut next = (cell.as_vec2() + way.max(Vector::ZERO) - from).abs() * period;
    let (mut time, mut normal) = (0.0, Vector::Y);
    while time <= 1.0 {
        if is_solid(cell) {
            return Some((cell, time, normal));
        }
        if next.x < next.y {
            (time, normal) = (next.x, Vector::new(-way.x, 0.0));
            (cell.x, next.x) = (cell.x + step.x, next.x + period.x);
        } else {
            (time, normal) = (next.y, Vector::new(0.0, -way.y));
            (cell.y, next.y) = (cell.y + step.y, next.y + period.y);
        }
    }
    None
}
