//! Rows for one solid at a time: a point in it, a ray at it, its shadow, and placing it.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::dim3::{Aabb, Dir3, Hull, Obb, Shape, Sphere, Vec3};
use fixcollide::{contains, project, ray};
use parry3d::glamx::Mat3A;
use parry3d::math::Vector;
use parry3d::query::Ray;
use parry3d::shape::SupportMap;

use crate::cases::Twist::Usual;
use crate::pairs::kept;
use crate::solid_bodies::{PAIRS, Scene, Solid};
use crate::table::Table;

pub fn rows(table: &mut Table) -> Result<()> {
    point_rows::<Sphere>(table, "sphere")?;
    point_rows::<Aabb>(table, "AABB")?;
    point_rows::<Obb>(table, "box")?;
    point_rows::<Hull<16>>(table, "hull")?;
    point_rows::<Shape<16>>(table, "mixed enum")?;
    projection(table, "3D hull projection")?;
    placing_boxes(table, "3D placing a box")?;
    placing_hulls(table, "3D placing a hull")
}

fn point_rows<T: Solid>(table: &mut Table, kind: &str) -> Result<()> {
    let row = format!("3D point in {kind}");
    if table.wants(&row) {
        let scene = &Scene::<Vec3, T>::new(60, Usual, &mut table.dice())?;
        let theirs = scene
            .peer("parry", |a, b| T::any(&b.shape).contains_point(&b.pose, a.pose.translation));
        table.race(
            &row,
            PAIRS,
            vec![scene.ours(|&point, _, shape| contains(shape, point)), theirs],
        )?;
    }
    let row = format!("3D ray at {kind}");
    if table.wants(&row) {
        let scene = &Scene::<Vec3, T>::new(5, Usual, &mut table.dice())?;
        let theirs = scene.peer("parry", |a, b| {
            kept(T::any(&b.shape).cast_ray_and_get_normal(
                &b.pose,
                &Ray::new(a.pose.translation, a.by),
                1.0,
                true,
            ))
        });
        table.race(
            &row,
            PAIRS,
            vec![scene.ours(|&from, by, shape| kept(ray(from, by, shape).hit())), theirs],
        )?;
    }
    Ok(())
}

fn projection(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::<Vec3, Hull<16>>::new(5, Usual, &mut table.dice())?;
    let ours = scene.ours(|_, by, hull| {
        let shadow = black_box(project(hull, by.normalize().unwrap_or(Dir3::Y)));
        shadow.min < shadow.max
    });
    let theirs = scene.peer("parry", |a, b| {
        let axis = a.by.normalize();
        let [min, max] =
            black_box([-axis, axis].map(|way| b.shape.support_point(&b.pose, way).dot(axis)));
        min < max
    });
    table.race(row, PAIRS, vec![ours, theirs])
}

/// Each box at each pose, as a centre and three half axes.
fn placing_boxes(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::<Obb, Vec3>::new(5, Usual, &mut table.dice())?;
    let ours = scene.unplaced(|a, b| kept(Some(a.shape.at(b.pose))));
    let theirs = scene.peer("inline f32", |a, b| {
        let (axes, half) = (Mat3A::from_quat(b.pose.rotation), a.shape.half_extents);
        kept(Some((
            b.pose.translation,
            axes.x_axis * half.x,
            axes.y_axis * half.y,
            axes.z_axis * half.z,
        )))
    });
    table.race(row, PAIRS, vec![ours, theirs])
}

fn placing_hulls(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::<Hull<16>, Vec3>::new(5, Usual, &mut table.dice())?;
    let ours = scene.unplaced(|a, b| kept(Some(a.shape.at(b.pose))));
    let mut placed = [Vector::ZERO.to_vec3a(); 16];
    let theirs = scene.peer("inline f32", move |a, b| {
        let axes = Mat3A::from_quat(b.pose.rotation);
        for (placed, corner) in placed.iter_mut().zip(a.shape.points()) {
            *placed = axes * corner.to_vec3a();
        }
        kept(Some((b.pose.translation, &placed)))
    });
    table.race(row, PAIRS, vec![ours, theirs])
}
