//! Rows for the least deep of two boxes' axes. parry measures them all too, but lists none.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Convex, Fx, Obb, Vector, axes, dim3};

use crate::bodies::{Kind, Scene};
use crate::cases::Twist::Usual;
use crate::pairs::{cuboid, peer, placed_round};
use crate::solid_bodies;
use crate::table::Table;

#[inline]
fn is_deep<V: Vector>(a: &impl Convex<V>, b: &impl Convex<V>) -> bool {
    black_box(axes(a, b).min_by_key(|axis| axis.depth)).is_some_and(|axis| axis.depth > Fx::ZERO)
}

/// Given the widest gap of each family of axes, with its direction.
#[inline]
fn has_no_gap<T, const N: usize>(gaps: [(f32, T); N]) -> bool {
    let widest = gaps.into_iter().reduce(|a, b| if a.0 > b.0 { a } else { b });
    black_box(widest).is_some_and(|(gap, _)| gap < 0.0)
}

pub fn of_boxes(table: &mut Table) -> Result<()> {
    use parry2d::query::sat::cuboid_cuboid_find_local_separating_normal_oneway as faces;
    const ROW: &str = "rotated box axes";
    if !table.wants(ROW) {
        return Ok(());
    }
    let scene = &Scene::new([Kind::Box; 2], 60, Usual, &mut table.dice())?.with_fewer_pairs();
    let ours = placed_round::<Obb, Obb>(scene, |(a, _), (b, _)| is_deep(a, b));
    let theirs = peer("parry", scene, cuboid, |a, b| {
        let pose = a.1.inv_mul(&b.1);
        has_no_gap([faces(&a.0, &b.0, &pose), faces(&b.0, &a.0, &pose.inverse())])
    });
    table.race(ROW, scene.len(), vec![ours, theirs])
}

pub fn of_solid_boxes(table: &mut Table) -> Result<()> {
    use parry3d::query::sat::{
        cuboid_cuboid_find_local_separating_edge_twoway as edges,
        cuboid_cuboid_find_local_separating_normal_oneway as faces,
    };
    const ROW: &str = "3D box axes";
    if !table.wants(ROW) {
        return Ok(());
    }
    let scene = &solid_bodies::Scene::<dim3::Obb, dim3::Obb>::new(60, Usual, &mut table.dice())?
        .with_fewer_pairs();
    let theirs = scene.peer("parry", |a, b| {
        let (pose, a, b) = (a.pose.inv_mul(&b.pose), &a.shape, &b.shape);
        has_no_gap([faces(a, b, &pose), faces(b, a, &pose.inverse()), edges(a, b, &pose)])
    });
    table.race(ROW, solid_bodies::FEWER_PAIRS, vec![scene.ours(|a, _, b| is_deep(a, b)), theirs])
}
