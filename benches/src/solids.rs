//! Rows for two solids at a time. parry runs through its general entry points, and through its own
//! routine for the pair where it has one.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::dim3::{Aabb, Hull, Obb, Shape, Sphere, Vec3};
use fixcollide::{Fx, closest_points, contact, distance, overlaps, sweep, sweep_both};
use parry3d::math::Vector;
use parry3d::query::{self, ClosestPoints, ContactManifold, ShapeCastOptions, details};
use parry3d::shape::SupportMap;

use crate::cases::Question::{self, Contact, Distance, Overlap, Sweep};
use crate::cases::Twist::{self, Corners, Huge, Overlapping, Tiny, Usual};
use crate::pairs::kept;
use crate::solid_bodies::{PAIRS, Scene, Solid, Theirs};
use crate::table::{Contender, Table};

const ALL: &[Question] = &Question::ALL;

/// The quicker ways that a user of parry has to answer a question about one kind of pair.
type Direct<A, B> = for<'a> fn(&'a Scene<A, B>, Question) -> Vec<Contender<'a>>;

pub fn rows(table: &mut Table) -> Result<()> {
    pair_rows::<Sphere, Sphere>(table, "3D sphere", ALL, Usual, spheres)?;
    pair_rows::<Aabb, Aabb>(table, "3D AABB", ALL, Usual, upright_boxes)?;
    pair_rows::<Obb, Obb>(table, "3D box", ALL, Usual, boxes)?;
    pair_rows::<Hull<16>, Hull<16>>(table, "3D 16-corner hull", ALL, Usual, by_support)?;
    pair_rows::<Hull<64>, Hull<64>>(table, "3D 64-corner hull", ALL, Usual, by_support)?;
    pair_rows::<Sphere, Obb>(table, "3D sphere and box", ALL, Usual, sphere_and)?;
    pair_rows::<Sphere, Hull<16>>(table, "3D sphere and hull", ALL, Usual, sphere_and)?;
    pair_rows::<Shape<16>, Shape<16>>(table, "3D mixed enum", ALL, Usual, |_, _| Vec::new())?;
    both_moving(table, "3D box sweep, both moving")
}

pub fn varied_rows(table: &mut Table) -> Result<()> {
    pair_rows::<Hull<16>, Hull<16>>(table, "3D hull", &[Overlap, Contact], Corners(5), by_support)?;
    pair_rows::<Hull<64>, Hull<64>>(table, "3D hull", &[Contact], Corners(32), by_support)?;
    for twist in [Overlapping(1), Overlapping(100)] {
        pair_rows::<Obb, Obb>(table, "3D box", &[Contact], twist, boxes)?;
        pair_rows::<Hull<16>, Hull<16>>(table, "3D hull", &[Contact], twist, by_support)?;
    }
    for twist in [Tiny, Huge] {
        pair_rows::<Shape<16>, Shape<16>>(
            table,
            "3D mixed enum",
            &[Contact, Sweep],
            twist,
            |_, _| Vec::new(),
        )?;
    }
    Ok(())
}

const OPTIONS: ShapeCastOptions = ShapeCastOptions {
    max_time_of_impact: 1.0,
    target_distance: 0.0,
    stop_at_penetration: true,
    compute_impact_geometry_on_penetration: true,
};

fn is_apart(points: &ClosestPoints) -> bool {
    matches!(black_box(points), ClosestPoints::WithinMargin(..))
}

fn pair_rows<A: Solid, B: Solid>(
    table: &mut Table,
    kind: &str,
    questions: &[Question],
    twist: Twist,
    direct: Direct<A, B>,
) -> Result<()> {
    for &question in questions {
        let row = format!("{kind} {}{twist}", question.name());
        if table.wants(&row) {
            let scene = &Scene::<A, B>::new(question.percent(), twist, &mut table.dice())?;
            let mut contenders = Vec::from(general(scene, question));
            contenders.extend(direct(scene, question));
            table.race(&row, PAIRS, contenders)?;
        }
    }
    Ok(())
}

fn general<A: Solid, B: Solid>(scene: &Scene<A, B>, question: Question) -> [Contender<'_>; 2] {
    macro_rules! parry {
        ($query:ident($($more:expr),*), $judge:expr) => {
            scene.peer("parry", |a, b| {
                let (a_shape, b_shape) = (A::any(&a.shape), B::any(&b.shape));
                $judge(query::$query(&a.pose, a_shape, &b.pose, b_shape, $($more),*).unwrap())
            })
        };
    }
    match question {
        Overlap => [
            scene.ours(|a, _, b| overlaps(a, b)),
            parry!(intersection_test(), |test: query::ShapeIntersection| test.intersecting),
        ],
        Contact => [scene.ours(|a, _, b| kept(contact(a, b))), parry!(contact(0.0), kept)],
        Distance => [
            scene.ours(|a, _, b| black_box(distance(a, b)) > Fx::ZERO),
            parry!(distance(), |gap: query::ShapeDistance| black_box(gap.distance) > 0.0),
        ],
        Question::ClosestPoints => [
            scene.ours(|a, _, b| kept(closest_points(a, b))),
            parry!(closest_points(f32::MAX), |points| is_apart(&points)),
        ],
        Sweep => [
            scene.ours(|a, by, b| kept(sweep(a, by, b).hit())),
            scene.peer("parry", |a, b| {
                let (a_shape, b_shape, still) = (A::any(&a.shape), B::any(&b.shape), Vector::ZERO);
                kept(
                    query::cast_shapes(&a.pose, a.by, a_shape, &b.pose, still, b_shape, OPTIONS)
                        .unwrap(),
                )
            }),
        ],
    }
}

/// A contender that calls a routine of parry's with the pose of `b` relative to `a`.
macro_rules! direct {
    ($scene:ident, |$pose:ident, $a:ident, $b:ident $(, $by:ident)?| $test:expr) => {
        $scene.peer("parry", move |a, b| {
            let ($pose, $a, $b) = (&a.pose.inv_mul(&b.pose), &a.shape, &b.shape);
            $(let $by = a.pose.rotation.inverse() * -a.by;)?
            $test
        })
    };
}

fn by_support<A, B>(scene: &Scene<A, B>, question: Question) -> Vec<Contender<'_>>
where
    A: Solid<Float: SupportMap>,
    B: Solid<Float: SupportMap>,
{
    vec![match question {
        Overlap => direct!(scene, |pose, a, b| {
            details::intersection_test_support_map_support_map(pose, a, b)
        }),
        Contact => direct!(scene, |pose, a, b| {
            kept(details::contact_support_map_support_map(pose, a, b, 0.0))
        }),
        Distance => direct!(scene, |pose, a, b| {
            black_box(details::distance_support_map_support_map(pose, a, b)) > 0.0
        }),
        Question::ClosestPoints => direct!(scene, |pose, a, b| {
            is_apart(&details::closest_points_support_map_support_map(pose, a, b, f32::MAX))
        }),
        Sweep => direct!(scene, |pose, a, b, by| {
            kept(details::cast_shapes_support_map_support_map(pose, by, a, b, OPTIONS))
        }),
    }]
}

fn boxes<T: Solid<Float = parry3d::shape::Cuboid>>(
    scene: &Scene<T, T>,
    question: Question,
) -> Vec<Contender<'_>> {
    let (mut contenders, mut manifold) =
        (by_support(scene, question), ContactManifold::<(), ()>::new());
    contenders.push(match question {
        Overlap => {
            direct!(scene, |pose, a, b| details::intersection_test_cuboid_cuboid(pose, a, b))
        }
        Contact => direct!(scene, |pose, a, b| {
            manifold.clear();
            details::contact_manifold_cuboid_cuboid(pose, a, b, 0.0, &mut manifold);
            !black_box(&manifold).points.is_empty()
        }),
        _ => return contenders,
    });
    contenders
}

fn upright_boxes(scene: &Scene<Aabb, Aabb>, question: Question) -> Vec<Contender<'_>> {
    let gaps = |a: &Theirs<Aabb>, b: &Theirs<Aabb>| {
        (a.pose.translation - b.pose.translation).abs()
            - a.shape.half_extents
            - b.shape.half_extents
    };
    let mut contenders = boxes(scene, question);
    contenders.push(match question {
        Overlap => scene.peer("inline f32", move |a, b| gaps(a, b).max_element() < 0.0),
        Contact => scene.peer("inline f32", move |a, b| {
            let (gaps, apart) = (gaps(a, b), a.pose.translation - b.pose.translation);
            let depth = -gaps.max_element();
            kept((depth > 0.0).then(|| {
                let normal = Vector::AXES[gaps.max_position()].copysign(apart);
                let [a, b] = [a, b].map(|it| (it.pose.translation, it.shape.half_extents));
                let point = ((a.0 - a.1).max(b.0 - b.1) + (a.0 + a.1).min(b.0 + b.1)) / 2.0;
                (normal, depth, normal * depth, point)
            }))
        }),
        Distance => scene
            .peer("inline f32", move |a, b| black_box(gaps(a, b).max(Vector::ZERO).length()) > 0.0),
        _ => return contenders,
    });
    contenders
}

/// parry's routines for two balls are the plain float code, given only the offset.
fn spheres(scene: &Scene<Sphere, Sphere>, question: Question) -> Vec<Contender<'_>> {
    macro_rules! balls {
        (|$pose:ident, $a:ident, $b:ident, $by:pat_param| $test:expr) => {
            scene.peer("parry", |a, b| {
                let $pose =
                    &parry3d::math::Pose::from_translation(b.pose.translation - a.pose.translation);
                let ($a, $b, $by) = (&a.shape, &b.shape, -a.by);
                $test
            })
        };
    }
    vec![match question {
        Overlap => {
            balls!(|pose, a, b, _| details::intersection_test_ball_ball(pose.translation, a, b))
        }
        Contact => {
            balls!(|pose, a, b, _| kept(details::contact_ball_ball(pose, a, b, 0.0)))
        }
        Distance => {
            balls!(|pose, a, b, _| black_box(details::distance_ball_ball(a, pose.translation, b))
                > 0.0)
        }
        Question::ClosestPoints => balls!(|pose, a, b, _| is_apart(
            &details::closest_points_ball_ball(pose, a, b, f32::MAX)
        )),
        Sweep => {
            balls!(|pose, a, b, by| kept(details::cast_shapes_ball_ball(pose, by, a, b, OPTIONS)))
        }
    }]
}

/// Projecting the centre is all that a sphere needs at rest.
fn sphere_and<T>(scene: &Scene<Sphere, T>, question: Question) -> Vec<Contender<'_>>
where
    T: Solid<Float: SupportMap + query::PointQuery>,
{
    use query::PointQuery;
    let gap = |a: &Theirs<Sphere>, b: &Theirs<T>| {
        b.shape.distance_to_point(&b.pose, a.pose.translation, true) - a.shape.radius
    };
    let facing = |a: &Theirs<Sphere>, b: &Theirs<T>, is_solid| {
        let center = a.pose.translation;
        let nearest = b.shape.project_point(&b.pose, center, is_solid);
        let (normal, length) = (center - nearest.point).normalize_and_length();
        let sign = if nearest.is_inside { -1.0 } else { 1.0 };
        black_box((nearest.point, normal * sign, length * sign - a.shape.radius)).2
    };
    vec![match question {
        Overlap => scene.peer("parry", move |a, b| gap(a, b) < 0.0),
        Contact => scene.peer("parry", move |a, b| facing(a, b, false) < 0.0),
        Distance => scene.peer("parry", move |a, b| black_box(gap(a, b)) > 0.0),
        Question::ClosestPoints => scene.peer("parry", move |a, b| facing(a, b, true) > 0.0),
        Sweep => return by_support(scene, question),
    }]
}

/// The second box moves across the path of the first.
fn both_moving(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::<Obb, Obb>::new(10, Usual, &mut table.dice())?;
    let ours =
        scene.ours(|a, by, b| kept(sweep_both(a, by, b, Vec3::new(by.y, by.z, by.x) / 4).hit()));
    let theirs = scene.peer("parry", |a, b| {
        let by = a.pose.rotation.inverse() * (Vector::new(a.by.y, a.by.z, a.by.x) / 4.0 - a.by);
        let pose = &a.pose.inv_mul(&b.pose);
        kept(details::cast_shapes_support_map_support_map(pose, by, &a.shape, &b.shape, OPTIONS))
    });
    table.race(row, PAIRS, vec![ours, theirs])
}
