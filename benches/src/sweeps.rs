//! Rows for rays and sweeps between two shapes. The first shape heads for the middle of the scene,
//! so that about one pair in ten starts overlapping and about half of the rest hit.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Circle, Motion, Obb, Polygon, Shape, Sweep, Vec2, ray, sweep, sweep_turning};
use parry2d::math::Vector;
use parry2d::query::{self, NonlinearRigidMotion, Ray, ShapeCastOptions};

use crate::bodies::{Body, Kind, Scene, float, radians};
use crate::box2d;
use crate::pairs::{Typed, disc, kept, parry, peer, placed_round, proxy};
use crate::table::{Table, contender};

pub fn rows(table: &mut Table) -> Result<()> {
    rays::<Circle>(table, "ray at a circle")?;
    rays::<Obb>(table, "ray at a rotated box")?;
    rays::<Polygon>(table, "ray at an 8-gon")?;
    sweeps::<Circle, Circle>(table, "circle sweep")?;
    sweeps::<Obb, Obb>(table, "rotated box sweep")?;
    sweeps::<Polygon, Polygon>(table, "8-gon sweep")?;
    sweeps::<Circle, Polygon>(table, "circle and 8-gon sweep")?;
    sweeps::<Shape, Shape>(table, "mixed enum sweep")?;
    turning::<Obb>(table, "turning box sweep")?;
    turning::<Polygon>(table, "turning 8-gon sweep")
}

#[inline]
fn is_hit(outcome: &Sweep) -> bool {
    *black_box(outcome) != Sweep::Clear
}

fn moving<T>(form: fn(&Body) -> T) -> impl Fn(&Body) -> (T, Vector) {
    move |body| (form(body), float(body.motion.by))
}

/// When a ray first comes within `radius` of `center`, within the tick.
#[inline]
pub fn ray_at_disc(from: Vector, by: Vector, (center, radius): (Vector, f32)) -> Option<f32> {
    let to_center = center - from;
    let (ahead, outside) = (to_center.dot(by), to_center.length_squared() - radius * radius);
    let square = ahead * ahead - by.length_squared() * outside;
    if outside < 0.0 {
        return Some(0.0);
    }
    (square >= 0.0 && ahead > 0.0)
        .then(|| (ahead - square.sqrt()) / by.length_squared())
        .filter(|&time| time <= 1.0)
}

fn rays<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([Kind::Point, T::KIND], 5, &mut table.dice())?;
    let start = |body: &Body| (body.parry.1.translation, float(body.motion.by));
    let contenders = vec![
        placed_round::<Vec2, T>(scene, |(from, motion), (shape, _)| {
            is_hit(&ray(*from, motion.by, shape))
        }),
        contender(
            "parry",
            scene.round((start, parry), |&(from, by), b| {
                kept(b.0.cast_ray_and_get_normal(&b.1, &Ray::new(from, by), 1.0, true))
            }),
        ),
        contender(
            "Box2D",
            scene.round((start, |body: &Body| body.box2d), |&(from, by), b| {
                black_box(&b.shape.ray(&b.pose, from, by)).hit
            }),
        ),
    ];
    table.race(row, Scene::PAIRS, contenders)
}

fn sweeps<A: Typed, B: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([A::KIND, B::KIND], 10, &mut table.dice())?;
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let mut contenders = vec![
        placed_round::<A, B>(scene, |(a, motion), (b, _)| is_hit(&sweep(a, motion.by, b))),
        contender(
            "parry",
            scene.round((moving(parry), parry), move |(a, by), b| {
                kept(
                    query::cast_shapes(&a.1, *by, &*a.0, &b.1, Vector::ZERO, &*b.0, options)
                        .unwrap(),
                )
            }),
        ),
        contender(
            "Box2D",
            scene.round((moving(proxy), proxy), |(a, by), b| {
                black_box(&box2d::sweep(a, *by, b)).hit
            }),
        ),
    ];
    if B::KIND == Kind::Circle {
        let test = |&(a, by): &((Vector, f32), Vector), b: &(Vector, f32)| {
            kept(ray_at_disc(a.0, by, (b.0, a.1 + b.1)).map(|time| {
                let normal = (a.0 + by * time - b.0).normalize_or(Vector::Y);
                (time, normal, b.0 + normal * b.1)
            }))
        };
        contenders.push(contender("inline f32", scene.round((moving(disc), disc), test)));
    }
    table.race(row, Scene::PAIRS, contenders)
}

/// Both shapes turn by up to 45 degrees, the most that Box2D allows in a step, and the first moves.
fn turning<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([T::KIND; 2], 10, &mut table.dice())?.with_fewer_pairs();
    let rigid = |body: &Body| {
        let Motion { by, turn } = body.motion;
        (
            body.parry.0.clone(),
            NonlinearRigidMotion::new(body.parry.1, Vector::ZERO, float(by), radians(turn)),
        )
    };
    let path =
        |body: &Body| box2d::path(&body.box2d, float(body.motion.by), radians(body.motion.turn));
    let contenders = vec![
        placed_round::<T, T>(scene, |(a, of_a), (b, of_b)| {
            is_hit(&sweep_turning(a, *of_a, b, *of_b))
        }),
        peer("parry", scene, rigid, |a, b| {
            kept(query::cast_shapes_nonlinear(&a.1, &*a.0, &b.1, &*b.0, 0.0, 1.0, true).unwrap())
        }),
        peer("Box2D", scene, path, box2d::time_of_impact),
    ];
    table.race(row, Scene::FEWER_PAIRS, contenders)
}
