//! Rows for two shapes at a time.

use std::hint::black_box;

use anyhow::Result;
use c2_sys::{c2Circle, c2CircletoCircleManifold, c2Manifold, c2v};
use fixcollide::{
    Aabb, Capsule, Circle, Convex, Fx, Motion, Obb, Polygon, Pose, Shape, Vec2, closest_points,
    contact, contains, distance, manifold, overlaps, project,
};
use parry2d::math::{Pose as FloatPose, Vector};
use parry2d::query::{
    self, ClosestPoints, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher,
    details,
};
use parry2d::shape::{Cuboid, SharedShape};

use crate::bodies::{Body, Kind, Scene, outline};
use crate::box2d;
use crate::table::{Contender, Table, contender, ours};

pub fn rows(table: &mut Table) -> Result<()> {
    pair_rows::<Circle, Circle>(table, "circle")?;
    pair_rows::<Aabb, Aabb>(table, "AABB")?;
    pair_rows::<Obb, Obb>(table, "rotated box")?;
    pair_rows::<Polygon, Polygon>(table, "8-gon")?;
    pair_rows::<Capsule, Capsule>(table, "capsule")?;
    pair_rows::<Circle, Obb>(table, "circle and rotated box")?;
    pair_rows::<Circle, Polygon>(table, "circle and 8-gon")?;
    pair_rows::<Shape, Shape>(table, "mixed enum")?;
    containment::<Obb>(table, "point in rotated box")?;
    containment::<Polygon>(table, "point in 8-gon")?;
    projection(table, "8-gon projection")?;
    placing::<Obb>(table, "placing a box")?;
    placing::<Polygon>(table, "placing an 8-gon")
}

/// A type that users pass to the queries.
pub trait Typed: Convex + Copy {
    const KIND: Kind;
    fn from_shape(shape: Shape) -> Self;
    fn placed(&self, pose: Pose) -> Self;
}

macro_rules! typed {
    ($($type:ty: $kind:ident, $pattern:pat => $inner:ident, |$shape:ident, $pose:ident| $place:expr;)*) => {$(
        impl Typed for $type {
            const KIND: Kind = Kind::$kind;

            fn from_shape(shape: Shape) -> Self {
                let Some($pattern) = Some(shape) else { panic!("a shape of another kind") };
                $inner
            }

            #[inline]
            fn placed(&self, $pose: Pose) -> Self {
                let $shape = self;
                $place
            }
        }
    )*};
}

typed! {
    Vec2: Point, Shape::Point(point) => point, |point, pose| pose.to_world(*point);
    Circle: Circle, Shape::Circle(circle) => circle, |circle, pose| circle.moved(pose.position);
    Aabb: Aabb, Shape::Aabb(aabb) => aabb, |aabb, pose| aabb.moved(pose.position);
    Obb: Box, Shape::Obb(obb) => obb, |obb, pose| obb.at(pose);
    Capsule: Capsule, Shape::Capsule(capsule) => capsule, |capsule, pose| capsule.at(pose);
    Polygon: Octagon, Shape::Polygon(polygon) => polygon, |polygon, pose| polygon.at(pose);
    Shape: Mixed, shape => shape, |shape, pose| shape.at(pose);
}

fn unplaced<T: Typed>(bodies: &[Body]) -> Vec<(T, Pose, Motion)> {
    bodies.iter().map(|body| (T::from_shape(body.local), body.pose, body.motion)).collect()
}

/// Our round, on each shape with its motion. The peers take a shape and a pose, so placing the
/// shapes is timed too.
pub fn placed_round<'a, A: Typed + 'a, B: Typed + 'a>(
    scene: &'a Scene,
    mut test: impl FnMut(&(A, Motion), &(B, Motion)) -> bool + 'a,
) -> Contender<'a> {
    let (a, b) = (unplaced::<A>(&scene.a), unplaced::<B>(&scene.b));
    ours(move || {
        let a: Vec<_> =
            a.iter().map(|(shape, pose, motion)| (shape.placed(*pose), *motion)).collect();
        let b: Vec<_> =
            b.iter().map(|(shape, pose, motion)| (shape.placed(*pose), *motion)).collect();
        scene.count(&a, &b, &mut test)
    })
}

/// A peer's round, with both bodies in one form.
pub fn peer<'a, T: 'a>(
    name: &'static str,
    scene: &'a Scene,
    form: fn(&Body) -> T,
    test: impl FnMut(&T, &T) -> bool + 'a,
) -> Contender<'a> {
    contender(name, scene.round((form, form), test))
}

/// Makes sure that the whole answer is worked out, and says whether there is one.
#[inline]
#[expect(clippy::needless_pass_by_value, reason = "it takes a temporary, and must not copy it")]
pub fn kept<T>(answer: Option<T>) -> bool {
    black_box(&answer);
    answer.is_some()
}

pub fn parry(body: &Body) -> (SharedShape, FloatPose) {
    body.parry.clone()
}

fn cuboid(body: &Body) -> (Cuboid, FloatPose) {
    (*body.parry.0.as_cuboid().unwrap(), body.parry.1)
}

pub fn disc(body: &Body) -> (Vector, f32) {
    (body.parry.1.translation, outline(&body.local).1)
}

fn min_max(body: &Body) -> (Vector, Vector) {
    let bounds = body.parry.0.compute_aabb(&body.parry.1);
    (bounds.mins, bounds.maxs)
}

fn pair_rows<A: Typed, B: Typed>(table: &mut Table, name: &str) -> Result<()> {
    let rows = ["overlap", "contact", "manifold", "distance", "closest points"]
        .map(|query| format!("{name} {query}"));
    if !rows.iter().any(|row| table.wants(row)) {
        return Ok(());
    }
    let kinds = [A::KIND, B::KIND];
    let scene = &Scene::new(kinds, 60, &mut table.dice())?;
    let mut race = |row, ours, mut peers: Vec<_>| {
        peers.insert(0, ours);
        table.race(row, Scene::PAIRS, peers)
    };
    race(
        &rows[0],
        placed_round::<A, B>(scene, |(a, _), (b, _)| overlaps(a, b)),
        overlap_peers(scene, kinds),
    )?;
    race(
        &rows[1],
        placed_round::<A, B>(scene, |(a, _), (b, _)| kept(contact(a, b))),
        contact_peers(scene, kinds),
    )?;
    // A circle's manifold is its contact.
    if A::KIND != Kind::Circle {
        let ours = placed_round::<A, B>(scene, |(a, _), (b, _)| kept(manifold(a, b)));
        race(&rows[2], ours, manifold_peers(scene, kinds))?;
    }
    let ours = placed_round::<A, B>(scene, |(a, _), (b, _)| black_box(distance(a, b)) > Fx::ZERO);
    race(&rows[3], ours, distance_peers(scene, kinds))?;
    let ours = placed_round::<A, B>(scene, |(a, _), (b, _)| kept(closest_points(a, b)));
    race(&rows[4], ours, closest_point_peers(scene))
}

fn overlap_peers(scene: &Scene, kinds: [Kind; 2]) -> Vec<Contender<'_>> {
    let mut peers = vec![
        peer("parry", scene, parry, |a, b| {
            query::intersection_test(&a.1, &*a.0, &b.1, &*b.0).unwrap().intersecting
        }),
        peer("Box2D", scene, proxy, |a, b| box2d::distance(a, b).distance <= 0.0),
        box2d_manifold(scene),
    ];
    peers.extend(match kinds {
        [Kind::Circle, Kind::Circle] => Some(peer("inline f32", scene, disc, |a, b| {
            a.0.distance_squared(b.0) < (a.1 + b.1) * (a.1 + b.1)
        })),
        [Kind::Aabb, _] => {
            Some(peer("inline f32", scene, min_max, |a, b| (a.0.cmplt(b.1) & b.0.cmplt(a.1)).all()))
        }
        [Kind::Box, _] => Some(peer("parry", scene, cuboid, |a, b| {
            details::intersection_test_cuboid_cuboid(&a.1.inv_mul(&b.1), &a.0, &b.0)
        })),
        _ => None,
    });
    peers
}

/// A manifold holds a contact, so every manifold peer is also a contact peer.
fn contact_peers(scene: &Scene, kinds: [Kind; 2]) -> Vec<Contender<'_>> {
    let mut peers = manifold_peers(scene, kinds);
    peers.push(peer("parry", scene, parry, |a, b| {
        kept(query::contact(&a.1, &*a.0, &b.1, &*b.0, 0.0).unwrap())
    }));
    match kinds {
        [Kind::Circle, Kind::Circle] => peers.extend([
            peer("inline f32", scene, disc, |&a, &b| kept(circle_contact(a, b))),
            peer("c2", scene, disc, |&a, &b| {
                let [a, b] = [a, b].map(|(p, r)| c2Circle { p: c2v { x: p.x, y: p.y }, r });
                // All-zero bits are a valid manifold, and the pointer is to a local.
                let mut manifold: c2Manifold = unsafe { std::mem::zeroed() };
                unsafe { c2CircletoCircleManifold(a, b, &raw mut manifold) };
                black_box(&manifold).count > 0
            }),
        ]),
        [Kind::Aabb, _] => {
            peers.push(peer("inline f32", scene, min_max, |a, b| kept(aabb_contact(a, b))));
        }
        _ => {}
    }
    peers
}

fn manifold_peers(scene: &Scene, kinds: [Kind; 2]) -> Vec<Contender<'_>> {
    fn is_hit(manifold: &mut ContactManifold<(), ()>) -> bool {
        let hit = black_box(&manifold).points.iter().any(|point| point.dist < 0.0);
        // The next pair has nothing to do with this one.
        manifold.clear();
        hit
    }
    let mut reused = ContactManifold::new();
    let mut peers = vec![
        box2d_manifold(scene),
        peer("parry", scene, parry, move |a, b| {
            let (pose, dispatcher) = (a.1.inv_mul(&b.1), DefaultQueryDispatcher);
            let (a, b) = (&*a.0, &*b.0);
            dispatcher
                .contact_manifold_convex_convex(&pose, a, b, None, None, 0.0, &mut reused)
                .unwrap();
            is_hit(&mut reused)
        }),
    ];
    if matches!(kinds[0], Kind::Aabb | Kind::Box) {
        let mut reused = ContactManifold::new();
        peers.push(peer("parry", scene, cuboid, move |a, b| {
            details::contact_manifold_cuboid_cuboid(
                &a.1.inv_mul(&b.1),
                &a.0,
                &b.0,
                0.0,
                &mut reused,
            );
            is_hit(&mut reused)
        }));
    }
    peers
}

fn distance_peers(scene: &Scene, kinds: [Kind; 2]) -> Vec<Contender<'_>> {
    let mut peers = closest_point_peers(scene);
    peers.push(peer("parry", scene, parry, |a, b| {
        black_box(query::distance(&a.1, &*a.0, &b.1, &*b.0).unwrap().distance) > 0.0
    }));
    peers.extend(match kinds {
        [Kind::Circle, Kind::Circle] => Some(peer("inline f32", scene, disc, |a, b| {
            black_box(a.0.distance(b.0) - a.1 - b.1) > 0.0
        })),
        [Kind::Aabb, _] => Some(peer("inline f32", scene, min_max, |a, b| {
            black_box((a.0 - b.1).max(b.0 - a.1).max(Vector::ZERO).length()) > 0.0
        })),
        _ => None,
    });
    peers
}

fn closest_point_peers(scene: &Scene) -> Vec<Contender<'_>> {
    vec![
        peer("Box2D", scene, proxy, |a, b| black_box(&box2d::distance(a, b)).distance > 0.0),
        peer("parry", scene, parry, |a, b| {
            let points = query::closest_points(&a.1, &*a.0, &b.1, &*b.0, f32::MAX).unwrap();
            matches!(black_box(&points), ClosestPoints::WithinMargin(..))
        }),
    ]
}

pub fn proxy(body: &Body) -> (boxdd_sys::ffi::b2ShapeProxy, FloatPose) {
    (body.box2d.shape.proxy(), body.box2d.pose)
}

fn box2d_manifold(scene: &Scene) -> Contender<'_> {
    peer(
        "Box2D",
        scene,
        |body| body.box2d,
        |a, b| box2d::depth(&a.shape.collide(&a.pose, &b.shape, &b.pose).0) > 0.0,
    )
}

/// The normal, the depth and the point.
#[inline]
pub fn circle_contact(a: (Vector, f32), b: (Vector, f32)) -> Option<(Vector, f32, Vector)> {
    let (apart, reach) = (a.0 - b.0, a.1 + b.1);
    (apart.length_squared() < reach * reach).then(|| {
        let length = apart.length();
        let normal = if length > 0.0 { apart / length } else { Vector::Y };
        (normal, reach - length, b.0 + normal * (b.1 - (reach - length) / 2.0))
    })
}

#[inline]
fn aabb_contact(a: &(Vector, Vector), b: &(Vector, Vector)) -> Option<(Vector, f32, Vector)> {
    let (positive, negative) = (b.1 - a.0, a.1 - b.0);
    let overlap = positive.min(negative);
    (overlap.min_element() > 0.0).then(|| {
        let axis = if overlap.x < overlap.y { Vector::X } else { Vector::Y };
        let normal = axis * (negative - positive).signum();
        (normal, overlap.min_element(), (a.0.max(b.0) + a.1.min(b.1)) / 2.0)
    })
}

fn containment<T: Typed>(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([T::KIND, Kind::Point], 60, &mut table.dice())?;
    let point = |body: &Body| body.parry.1.translation;
    let box2d = |body: &Body| body.box2d;
    let mut contenders = vec![
        placed_round::<T, Vec2>(scene, |(shape, _), (point, _)| contains(shape, *point)),
        contender(
            "parry",
            scene.round((parry, point), |a, &point| a.0.contains_point(&a.1, point)),
        ),
        contender(
            "Box2D",
            scene.round((box2d, point), |a, &point| a.shape.contains(&a.pose, point)),
        ),
    ];
    if T::KIND == Kind::Box {
        let test = |a: &(Cuboid, FloatPose), &point: &Vector| {
            a.1.inverse_transform_point(point).abs().cmplt(a.0.half_extents).all()
        };
        contenders.push(contender("inline f32", scene.round((cuboid, point), test)));
    }
    table.race(row, Scene::PAIRS, contenders)
}

/// Counts the shadows that reach past (0, 0).
fn projection(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new([Kind::Octagon; 2], 60, &mut table.dice())?;
    let forms = (
        |body: &Body| Polygon::from_shape(body.local.at(body.pose)),
        |body: &Body| body.pose.rotation.direction(),
    );
    let corners =
        |body: &Body| <[Vector; 8]>::try_from(outline(&body.local.at(body.pose)).0).unwrap();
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
    let scene = &Scene::new([T::KIND; 2], 60, &mut table.dice())?;
    let forms = (|body: &Body| T::from_shape(body.local), |body: &Body| body.pose);
    let theirs = (|body: &Body| body.box2d.shape.polygon(), |body: &Body| body.box2d.pose);
    let contenders = vec![
        ours(scene.round(forms, |shape, &pose| kept(Some(shape.placed(pose))))),
        contender(
            "Box2D",
            scene.round(theirs, |shape, pose| kept(Some(box2d::place(shape, pose)))),
        ),
    ];
    table.race(row, Scene::PAIRS, contenders)
}
