//! Rows for one shape at a time: a point in it, its shadow, and placing it.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Aabb, Circle, Obb, Polygon, Shape, Vec2, contains, project};
use parry2d::math::Vector;

use crate::bodies::{Body, Kind, Scene, outline};
use crate::box2d;
use crate::cases::Twist::Usual;
use crate::pairs::{Typed, cuboid, disc, kept, min_max, parry, placed_round};
use crate::table::{Table, contender, ours};

pub fn rows(table: &mut Table) -> Result<()> {
    containment::<Circle>(table, "point in circle")?;
    containment::<Aabb>(table, "point in AABB")?;
    containment::<Obb>(table, "point in rotated box")?;
    containment::<Polygon>(table, "point in 8-gon")?;
    containment::<Shape>(table, "point in mixed enum")?;
    projection(table, "8-gon projection")?;
    placing::<Obb>(table, "placing a box")?;
    placing::<Polygon>(table, "placing an 8-gon")
}

fn containment<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([T::KIND, Kind::Point], 60, Usual, &mut table.dice())?;
    let point = |body: &Body| body.parry.1.translation;
    let mut contenders = vec![
        placed_round::<T, Vec2>(scene, |(shape, _), (point, _)| contains(shape, *point)),
        contender(
            "parry",
            scene.round((parry, point), |a, &point| a.0.contains_point(&a.1, point)),
        ),
        contender(
            "Box2D",
            scene.round((Body::box2d, point), |a, &point| a.shape.contains(&a.pose, point)),
        ),
    ];
    contenders.extend(match T::KIND {
        Kind::Circle => Some(contender(
            "inline f32",
            scene.round((disc, point), |a, &point| a.0.distance_squared(point) < a.1 * a.1),
        )),
        Kind::Aabb => Some(contender(
            "inline f32",
            scene.round((min_max, point), |a, &point| (a.0.cmplt(point) & point.cmplt(a.1)).all()),
        )),
        Kind::Box => Some(contender(
            "inline f32",
            scene.round((cuboid, point), |a, &point| {
                a.1.inverse_transform_point(point).abs().cmplt(a.0.half_extents).all()
            }),
        )),
        _ => None,
    });
    table.race(row, Scene::PAIRS, contenders)
}

/// Counts the shadows that reach past (0, 0).
fn projection(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([Kind::Polygon; 2], 60, Usual, &mut table.dice())?;
    let forms = (
        |body: &Body| Polygon::<8>::from_shape(&body.local).at(body.pose),
        |body: &Body| body.pose.rotation.direction(),
    );
    let corners = |body: &Body| {
        <[Vector; 8]>::try_from(outline(&Shape::from_shape(&body.local).at(body.pose)).0).unwrap()
    };
    let axis = |body: &Body| Vector::from(body.pose.rotation.direction().to_f32());
    let contenders = vec![
        ours(scene.round(forms, |shape, &axis| black_box(&project(shape, axis)).max.to_bits() > 0)),
        contender(
            "inline f32",
            scene.round((corners, axis), |corners, &axis| {
                let widen = |(min, max): (f32, f32), at: f32| {
                    (if at < min { at } else { min }, if at > max { at } else { max })
                };
                black_box(&corners.iter().map(|c| c.dot(axis)).fold((f32::MAX, f32::MIN), widen)).1
                    > 0.0
            }),
        ),
    ];
    table.race(row, Scene::PAIRS, contenders)
}

/// Each shape at each pose, against Box2D doing the same to a polygon.
fn placing<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([T::KIND; 2], 60, Usual, &mut table.dice())?;
    let forms = (|body: &Body| T::from_shape(&body.local), |body: &Body| body.pose);
    let theirs = (|body: &Body| body.box2d().shape.polygon(), |body: &Body| body.box2d().pose);
    let contenders = vec![
        ours(scene.round(forms, |shape, &pose| kept(Some(shape.placed(pose))))),
        contender(
            "Box2D",
            scene.round(theirs, |shape, pose| kept(Some(box2d::place(shape, pose)))),
        ),
    ];
    table.race(row, Scene::PAIRS, contenders)
}
