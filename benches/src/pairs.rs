//! Rows for two shapes at a time.

use std::hint::black_box;

use anyhow::{Result, bail};
use c2_sys::{c2Circle, c2CircletoCircleManifold, c2Manifold, c2v};
use fixcollide::{
    Aabb, Capsule, Circle, Convex, Fx, Motion, Obb, Polygon, Pose, Segment, Shape, Vec2,
    closest_points, contact, distance, manifold, overlaps,
};
use parry2d::math::{Pose as FloatPose, Vector};
use parry2d::query::{
    self, ClosestPoints, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher,
    details,
};
use parry2d::shape::{Cuboid, SharedShape};

use crate::bodies::{AnyShape, Body, Kind, Scene};
use crate::box2d;
use crate::cases::Twist::{self, Corners, Huge, Overlapping, Rounded, Tiny, Usual};
use crate::table::{Contender, Table, contender, ours};

const ALL: &[&str] = &["overlap", "contact", "manifold", "distance", "closest points"];

/// A circle's manifold is its contact.
const ROUND: &[&str] = &["overlap", "contact", "distance", "closest points"];

pub fn rows(table: &mut Table) -> Result<()> {
    pair_rows::<Circle, Circle>(table, "circle", ROUND, Usual)?;
    pair_rows::<Aabb, Aabb>(table, "AABB", ALL, Usual)?;
    pair_rows::<Obb, Obb>(table, "rotated box", ALL, Usual)?;
    pair_rows::<Polygon, Polygon>(table, "8-gon", ALL, Usual)?;
    pair_rows::<Capsule, Capsule>(table, "capsule", ALL, Usual)?;
    pair_rows::<Circle, Aabb>(table, "circle and AABB", &["overlap", "contact"], Usual)?;
    pair_rows::<Circle, Obb>(table, "circle and rotated box", ROUND, Usual)?;
    pair_rows::<Circle, Polygon>(table, "circle and 8-gon", ROUND, Usual)?;
    pair_rows::<Shape, Shape>(table, "mixed enum", ALL, Usual)
}

pub fn varied_rows(table: &mut Table) -> Result<()> {
    pair_rows::<Polygon, Polygon>(table, "polygon", &["overlap", "contact"], Corners(3))?;
    pair_rows::<Polygon, Polygon>(table, "polygon", &["contact"], Corners(5))?;
    for (corners, queries) in [
        (16, &["overlap", "contact"][..]),
        (32, &["contact"]),
        (64, &["overlap", "contact", "distance"]),
    ] {
        pair_rows::<Polygon<64>, Polygon<64>>(table, "polygon", queries, Corners(corners))?;
    }
    for twist in [Rounded, Overlapping(1), Overlapping(100), Tiny, Huge] {
        pair_rows::<Polygon, Polygon>(table, "8-gon", &["contact"], twist)?;
    }
    for twist in [Overlapping(1), Overlapping(100), Tiny, Huge] {
        pair_rows::<Circle, Circle>(table, "circle", &["contact"], twist)?;
    }
    for twist in [Overlapping(1), Overlapping(100), Tiny, Huge] {
        pair_rows::<Shape, Shape>(table, "mixed enum", &["contact"], twist)?;
    }
    Ok(())
}

/// A type that users pass to the queries.
pub trait Typed: Convex + Copy {
    const KIND: Kind;
    fn from_shape(shape: &AnyShape) -> Self;
    fn placed(&self, pose: Pose) -> Self;
}

macro_rules! typed {
    ($($type:ty: $kind:ident, $pattern:pat => $inner:expr, |$shape:ident, $pose:ident| $place:expr;)*) => {$(
        impl Typed for $type {
            const KIND: Kind = Kind::$kind;

            fn from_shape(shape: &AnyShape) -> Self {
                let Some($pattern) = Some(*shape) else { panic!("a shape of another kind") };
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
    Segment: Segment, Shape::Segment(segment) => segment, |segment, pose| segment.at(pose);
    Polygon: Polygon, Shape::Polygon(polygon) => narrowed(&polygon), |polygon, pose| polygon.at(pose);
    Polygon<64>: Polygon, Shape::Polygon(polygon) => polygon, |polygon, pose| polygon.at(pose);
    Shape: Mixed, shape => narrowed_shape(&shape), |shape, pose| shape.at(pose);
}

fn narrowed(polygon: &Polygon<64>) -> Polygon {
    let corners: Vec<_> = polygon.corners().collect();
    Polygon::hull(&corners).and_then(|hull| hull.rounded(polygon.radius())).unwrap()
}

fn narrowed_shape(shape: &AnyShape) -> Shape {
    match *shape {
        Shape::Point(point) => point.into(),
        Shape::Circle(circle) => circle.into(),
        Shape::Segment(segment) => segment.into(),
        Shape::Capsule(capsule) => capsule.into(),
        Shape::Aabb(aabb) => aabb.into(),
        Shape::Obb(obb) => obb.into(),
        Shape::Polygon(ref polygon) => narrowed(polygon).into(),
    }
}

fn unplaced<T: Typed>(bodies: &[Body]) -> Vec<(T, Pose, Motion)> {
    bodies.iter().map(|body| (T::from_shape(&body.local), body.pose, body.motion)).collect()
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

pub fn cuboid(body: &Body) -> (Cuboid, FloatPose) {
    (*body.parry.0.as_cuboid().unwrap(), body.parry.1)
}

pub fn disc(body: &Body) -> (Vector, f32) {
    (body.parry.1.translation, body.parry.0.as_ball().unwrap().radius)
}

pub fn min_max(body: &Body) -> (Vector, Vector) {
    let bounds = body.parry.0.compute_aabb(&body.parry.1);
    (bounds.mins, bounds.maxs)
}

fn pair_rows<A: Typed, B: Typed>(
    table: &mut Table,
    name: &str,
    queries: &[&str],
    twist: Twist,
) -> Result<()> {
    for &query in queries {
        let row = format!("{name} {query}{twist}");
        if !table.wants(&row) {
            continue;
        }
        let kinds = [A::KIND, B::KIND];
        let scene = &Scene::new(kinds, 60, twist, &mut table.dice())?;
        macro_rules! ours {
            (|$a:ident, $b:ident| $test:expr) => {
                placed_round::<A, B>(scene, |($a, _), ($b, _)| $test)
            };
        }
        let (ours, mut contenders) = match query {
            "overlap" => (ours!(|a, b| overlaps(a, b)), overlap_peers(scene, kinds)),
            "contact" => (ours!(|a, b| kept(contact(a, b))), contact_peers(scene, kinds)),
            "manifold" => (ours!(|a, b| kept(manifold(a, b))), manifold_peers(scene, kinds)),
            "distance" => {
                (ours!(|a, b| black_box(distance(a, b)) > Fx::ZERO), distance_peers(scene, kinds))
            }
            "closest points" => {
                (ours!(|a, b| kept(closest_points(a, b))), closest_point_peers(scene))
            }
            _ => bail!("{row}: no such query"),
        };
        contenders.insert(0, ours);
        table.race(&row, scene.len(), contenders)?;
    }
    Ok(())
}

fn overlap_peers(scene: &Scene, kinds: [Kind; 2]) -> Vec<Contender<'_>> {
    let mut peers = vec![peer("parry", scene, parry, |a, b| {
        query::intersection_test(&a.1, &*a.0, &b.1, &*b.0).unwrap().intersecting
    })];
    peers
        .extend(scene.if_box2d(|| {
            peer("Box2D", scene, proxy, |a, b| box2d::distance(a, b).distance <= 0.0)
        }));
    peers.extend(box2d_manifold(scene));
    peers.extend(match kinds {
        [Kind::Circle, Kind::Circle] => Some(peer("inline f32", scene, disc, |a, b| {
            a.0.distance_squared(b.0) < (a.1 + b.1) * (a.1 + b.1)
        })),
        [Kind::Aabb, _] => {
            Some(peer("inline f32", scene, min_max, |a, b| (a.0.cmplt(b.1) & b.0.cmplt(a.1)).all()))
        }
        [Kind::Circle, Kind::Aabb] => Some(contender(
            "inline f32",
            scene.round((disc, min_max), |a, b| {
                a.0.distance_squared(a.0.clamp(b.0, b.1)) < a.1 * a.1
            }),
        )),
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
    let mut peers = vec![peer("parry", scene, parry, move |a, b| {
        let (pose, dispatcher) = (a.1.inv_mul(&b.1), DefaultQueryDispatcher);
        let (a, b) = (&*a.0, &*b.0);
        dispatcher
            .contact_manifold_convex_convex(&pose, a, b, None, None, 0.0, &mut reused)
            .unwrap();
        is_hit(&mut reused)
    })];
    peers.extend(box2d_manifold(scene));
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
    let mut peers = vec![peer("parry", scene, parry, |a, b| {
        let points = query::closest_points(&a.1, &*a.0, &b.1, &*b.0, f32::MAX).unwrap();
        matches!(black_box(&points), ClosestPoints::WithinMargin(..))
    })];
    peers.extend(scene.if_box2d(|| {
        peer("Box2D", scene, proxy, |a, b| black_box(&box2d::distance(a, b)).distance > 0.0)
    }));
    peers
}

pub fn proxy(body: &Body) -> box2d::Proxy {
    (body.box2d().shape.proxy(), body.box2d().pose)
}

fn box2d_manifold(scene: &Scene) -> Option<Contender<'_>> {
    scene.if_box2d(|| {
        peer("Box2D", scene, Body::box2d, |a, b| {
            box2d::depth(&a.shape.collide(&a.pose, &b.shape, &b.pose).0) > 0.0
        })
    })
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
