//! Rows for rays and sweeps between two shapes. The first shape heads for the middle of the scene,
//! so that about one pair in ten starts overlapping and about half of the rest hit.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{
    Aabb, Capsule, Circle, Motion, Obb, Polygon, Segment, Shape, Sweep, Vec2, ray, sweep,
    sweep_both, sweep_turning,
};
use parry2d::math::Vector;
use parry2d::query::{self, NonlinearRigidMotion, Ray, ShapeCastOptions};

use crate::bodies::{Body, Kind, Scene, float, radians};
use crate::box2d;
use crate::cases::Twist::{self, BothMoving, Corners, Huge, Tiny, Usual};
use crate::pairs::{Typed, disc, kept, min_max, parry, peer, placed_round, proxy};
use crate::table::{Contender, Table, contender};
pub use crate::trees::ray_at_disc;

pub fn rows(table: &mut Table) -> Result<()> {
    rays::<Circle>(table, "ray at a circle")?;
    rays::<Aabb>(table, "ray at an AABB")?;
    rays::<Capsule>(table, "ray at a capsule")?;
    rays::<Obb>(table, "ray at a rotated box")?;
    rays::<Polygon>(table, "ray at an 8-gon")?;
    rays::<Shape>(table, "ray at a mixed enum")?;
    sweeps::<Circle, Circle, false>(table, "circle", Usual)?;
    sweeps::<Aabb, Aabb, false>(table, "AABB", Usual)?;
    sweeps::<Obb, Obb, false>(table, "rotated box", Usual)?;
    sweeps::<Polygon, Polygon, false>(table, "8-gon", Usual)?;
    sweeps::<Capsule, Capsule, false>(table, "capsule", Usual)?;
    sweeps::<Circle, Segment, false>(table, "circle and segment", Usual)?;
    sweeps::<Circle, Polygon, false>(table, "circle and 8-gon", Usual)?;
    sweeps::<Shape, Shape, false>(table, "mixed enum", Usual)?;
    sweeps::<Shape, Shape, true>(table, "mixed enum", BothMoving)?;
    turning::<Obb>(table, "turning box sweep")?;
    turning::<Polygon>(table, "turning 8-gon sweep")?;
    turning::<Shape>(table, "turning mixed enum sweep")
}

pub fn varied_rows(table: &mut Table) -> Result<()> {
    sweeps::<Polygon, Polygon, false>(table, "polygon", Corners(3))?;
    sweeps::<Polygon<64>, Polygon<64>, false>(table, "polygon", Corners(16))?;
    sweeps::<Polygon<64>, Polygon<64>, false>(table, "polygon", Corners(64))?;
    sweeps::<Shape, Shape, false>(table, "mixed enum", Tiny)?;
    sweeps::<Shape, Shape, false>(table, "mixed enum", Huge)
}

#[inline]
fn is_hit(outcome: &Sweep) -> bool {
    *black_box(outcome) != Sweep::Clear
}

fn moving<T>(form: fn(&Body) -> T) -> impl Fn(&Body) -> (T, Vector) {
    move |body| (form(body), body.float_by)
}

fn rays<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([Kind::Point, T::KIND], 5, Usual, &mut table.dice())?;
    let start = |body: &Body| (body.parry.1.translation, body.float_by);
    let mut contenders = vec![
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
            scene.round((start, Body::box2d), |&(from, by), b| {
                black_box(&b.shape.ray(&b.pose, from, by)).hit
            }),
        ),
    ];
    contenders.extend(inline(scene, T::KIND));
    table.race(row, Scene::PAIRS, contenders)
}

/// With `BOTH`, the second shape moves too.
fn sweeps<A: Typed, B: Typed, const BOTH: bool>(
    table: &mut Table,
    name: &str,
    twist: Twist,
) -> Result<()> {
    let row = &format!("{name} sweep{twist}");
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([A::KIND, B::KIND], 10, twist, &mut table.dice())?;
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let second = |by: &Vector| if BOTH { *by } else { Vector::ZERO };
    let mut contenders = vec![
        placed_round::<A, B>(scene, |(a, of_a), (b, of_b)| {
            is_hit(&if BOTH { sweep_both(a, of_a.by, b, of_b.by) } else { sweep(a, of_a.by, b) })
        }),
        contender(
            "parry",
            scene.round((moving(parry), moving(parry)), move |(a, by), (b, b_by)| {
                kept(
                    query::cast_shapes(&a.1, *by, &*a.0, &b.1, second(b_by), &*b.0, options)
                        .unwrap(),
                )
            }),
        ),
    ];
    contenders.extend(scene.if_box2d(|| {
        let round = scene.round((moving(proxy), moving(proxy)), move |(a, by), (b, b_by)| {
            black_box(&box2d::sweep(a, by - second(b_by), b)).hit
        });
        contender("Box2D", round)
    }));
    contenders.extend(inline(scene, B::KIND));
    table.race(row, scene.len(), contenders)
}

/// Plain floats, for a point or a shape that is cast at one of its own `kind`.
fn inline(scene: &Scene, kind: Kind) -> Option<Contender<'_>> {
    Some(match kind {
        Kind::Aabb => contender(
            "inline f32",
            scene.round((moving(min_max), min_max), |&(a, by), &b| kept(aabb_sweep(a, by, b))),
        ),
        Kind::Circle => contender(
            "inline f32",
            scene.round((moving(disc), disc), |&(a, by), b| {
                kept(ray_at_disc(a.0, by, (b.0, a.1 + b.1)).map(|time| {
                    let normal = (a.0 + by * time - b.0).normalize_or(Vector::Y);
                    (time, normal, b.0 + normal * b.1)
                }))
            }),
        ),
        _ => return None,
    })
}

/// The time, the normal and the point.
#[inline]
fn aabb_sweep(
    a: (Vector, Vector),
    by: Vector,
    b: (Vector, Vector),
) -> Option<(f32, Vector, Vector)> {
    let (low, high) = ((b.0 - a.1) / by, (b.1 - a.0) / by);
    let enters = low.min(high);
    let time = enters.max_element().max(0.0);
    (time < low.max(high).min_element().min(1.0)).then(|| {
        let normal = if enters.x > enters.y { Vector::X } else { Vector::Y } * -by.signum();
        (time, normal, (a.0 + by * time).max(b.0).midpoint((a.1 + by * time).min(b.1)))
    })
}

/// Both shapes turn by up to 45 degrees, the most that Box2D allows in a step, and the first moves.
fn turning<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([T::KIND; 2], 10, Usual, &mut table.dice())?.with_fewer_pairs();
    let rigid = |body: &Body| {
        let Motion { by, turn } = body.motion;
        (
            body.parry.0.clone(),
            NonlinearRigidMotion::new(body.parry.1, Vector::ZERO, float(by), radians(turn)),
        )
    };
    let path = |body: &Body| box2d::path(&body.box2d(), body.float_by, radians(body.motion.turn));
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
