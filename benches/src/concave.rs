//! Rows for compounds, and for making convex shapes of outlines and of points.

use std::f32::consts::TAU;
use std::hint::black_box;

use anyhow::Result;
use fixcollide::dim3::{Hull, Obb, Pose, Sphere, Vec3};
use fixcollide::{
    Circle, Compound, Fx, Geometry, Polygon, Vec2, closest_points, contact, contains, decompose,
    distance, fx, overlaps, ray, sweep, sweep_both, vec3,
};
use parry2d::math::{Pose as FloatPose, Vector};
use parry2d::query::{self, ClosestPoints, Ray, ShapeCastOptions};
use parry2d::shape::{SharedShape, TriMesh};
use parry2d::transformation::{convex_hull_idx, hertel_mehlhorn_idx};
use rand::RngExt;

use crate::bodies::{Body, Kind, Scene, float};
use crate::cases::{Question, Twist};
use crate::pairs::{Typed, kept, proxy};
use crate::table::{Contender, Dice, Table, contender, ours};
use crate::{box2d, solid_bodies};

/// How many outlines or sets of points there are in a round.
const INPUTS: u32 = 256;

pub fn rows(table: &mut Table) -> Result<()> {
    for question in Question::ALL {
        compounds(table, "circle and compound", question, false)?;
    }
    both_moving(table, "circle and compound sweep, both moving")?;
    containment(table, "point in compound")?;
    rays(table, "ray at a compound")?;
    compounds(table, "compound", Question::Contact, true)?;
    solid_compound(table, "3D sphere and compound contact")?;
    decomposition(table, 16)?;
    decomposition(table, 256)?;
    hull(table, 8)?;
    hull(table, 200)?;
    solid_hull(table, "3D hull of 64 points")
}

/// Every other corner points inward.
fn star(corners: u16, radius: f32, dice: &mut Dice) -> Result<Vec<Vec2>> {
    let corner = |i: u16| {
        let angle = (f32::from(i) + dice.random_range(-0.2..0.2)) * TAU / f32::from(corners);
        let reach = dice.random_range(if i.is_multiple_of(2) { 1.1..1.4 } else { 0.5..0.7 });
        Ok((Vector::from_angle(angle) * reach * radius).to_array().try_into()?)
    };
    (0..corners).map(corner).collect()
}

/// One side of a pair: a circle, or a star of five points in its place. Everyone has the same parts.
struct Figure<'a> {
    body: &'a Body,
    parts: Vec<Polygon>,
    parry: SharedShape,
    box2d: Vec<(box2d::Body, box2d::Proxy)>,
}

impl<'a> Figure<'a> {
    fn new(body: &'a Body, is_star: bool, dice: &mut Dice) -> Result<Self> {
        let for_box2d = |body: &Body| (body.box2d(), proxy(body));
        if !is_star {
            let (parry, box2d) = (body.parry.0.clone(), vec![for_box2d(body)]);
            return Ok(Self { body, parts: Vec::new(), parry, box2d });
        }
        let parts = decompose(&star(10, 1.0, dice)?, &mut [Polygon::<8>::default(); 8])?.to_vec();
        let part = |&part: &Polygon| Body::new(&part.into(), body.pose, body.motion);
        let bodies = parts.iter().map(part).collect::<Result<Vec<_>>>()?;
        let shapes =
            bodies.iter().map(|part| (FloatPose::IDENTITY, part.parry.0.clone())).collect();
        let box2d = bodies.iter().map(for_box2d).collect();
        Ok(Self { body, parts, parry: SharedShape::compound(shapes), box2d })
    }

    fn all(bodies: &'a [Body], are_stars: bool, dice: &mut Dice) -> Result<Vec<Self>> {
        bodies.iter().map(|body| Self::new(body, are_stars, dice)).collect()
    }
}

fn compounds(table: &mut Table, name: &str, question: Question, are_both: bool) -> Result<()> {
    let row = format!("{name} {}", question.name());
    if !table.wants(&row) {
        return Ok(());
    }
    let dice = &mut table.dice();
    let scene =
        &Scene::new([Kind::Circle; 2], question.percent(), Twist::Usual, dice)?.with_fewer_pairs();
    let (a, b) = (&Figure::all(&scene.a, are_both, dice)?, &Figure::all(&scene.b, true, dice)?);

    let ours = if are_both {
        our_round(scene, (a, b), question, placed_star)
    } else {
        our_round(scene, (a, b), question, placed_circle)
    };
    let contenders = vec![
        ours,
        contender("parry", || scene.count(a, b, |a, b| by_parry(question, a, b))),
        contender("Box2D", || scene.count(a, b, |a, b| by_box2d(question, a, b))),
    ];
    table.race(&row, Scene::FEWER_PAIRS, contenders)
}

fn placed_circle(figure: &Figure<'_>) -> Circle {
    Circle::from_shape(&figure.body.local).moved(figure.body.pose.position)
}

fn placed_star<'a>(figure: &'a Figure<'a>) -> Compound<'a> {
    Compound::new(&figure.parts).unwrap().at(figure.body.pose)
}

fn our_round<'a, A: Geometry + 'a>(
    scene: &'a Scene,
    (a, b): (&'a [Figure<'a>], &'a [Figure<'a>]),
    question: Question,
    place: fn(&'a Figure<'a>) -> A,
) -> Contender<'a> {
    ours(move || {
        let a: Vec<_> = a.iter().map(|figure| (place(figure), figure.body.motion.by)).collect();
        let b: Vec<_> = b.iter().map(placed_star).collect();
        scene.count(&a, &b, |(a, by), b| match question {
            Question::Overlap => overlaps(a, b),
            Question::Contact => kept(contact(a, b)),
            Question::Distance => black_box(distance(a, b)) > Fx::ZERO,
            Question::ClosestPoints => kept(closest_points(a, b)),
            Question::Sweep => kept(sweep(a, *by, b).hit()),
        })
    })
}

#[inline]
fn by_parry(question: Question, a: &Figure<'_>, b: &Figure<'_>) -> bool {
    let (a_pose, b_pose) = (&a.body.parry.1, &b.body.parry.1);
    let (by, b_by) = (a.body.float_by, b.body.float_by);
    let (a, b) = (&*a.parry, &*b.parry);
    match question {
        Question::Overlap => query::intersection_test(a_pose, a, b_pose, b).unwrap().intersecting,
        Question::Contact => kept(query::contact(a_pose, a, b_pose, b, 0.0).unwrap()),
        Question::Distance => {
            black_box(query::distance(a_pose, a, b_pose, b).unwrap().distance) > 0.0
        }
        Question::ClosestPoints => {
            let points = query::closest_points(a_pose, a, b_pose, b, f32::MAX).unwrap();
            matches!(black_box(points), ClosestPoints::WithinMargin(..))
        }
        Question::Sweep => {
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            kept(query::cast_shapes(a_pose, by, a, b_pose, b_by, b, options).unwrap())
        }
    }
}

/// Box2D has no compounds, so this tries each two parts.
#[inline]
fn by_box2d(question: Question, a: &Figure<'_>, b: &Figure<'_>) -> bool {
    let by = a.body.float_by - b.body.float_by;
    let pairs = a.box2d.iter().flat_map(|a| b.box2d.iter().map(move |b| (a, b)));
    let mut depths = pairs
        .clone()
        .map(|((a, _), (b, _))| box2d::depth(&a.shape.collide(&a.pose, &b.shape, &b.pose).0));
    match question {
        Question::Overlap => depths.any(|depth| depth > 0.0),
        Question::Contact => black_box(depths.fold(0.0, f32::max)) > 0.0,
        Question::Distance | Question::ClosestPoints => {
            let mut gaps = pairs.map(|(a, b)| box2d::distance(&a.1, &b.1).distance);
            kept(gaps.try_fold(f32::MAX, |least, gap| (gap > 0.0).then(|| least.min(gap))))
        }
        Question::Sweep => {
            let hits = pairs.map(|(a, b)| box2d::sweep(&a.1, by, &b.1)).filter(|cast| cast.hit);
            kept(hits.map(|cast| cast.fraction).reduce(f32::min))
        }
    }
}

fn both_moving(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let (dice, question) = (&mut table.dice(), Question::Sweep);
    let scene = &Scene::new([Kind::Circle; 2], question.percent(), Twist::BothMoving, dice)?
        .with_fewer_pairs();
    let (a, b) = (&Figure::all(&scene.a, false, dice)?, &Figure::all(&scene.b, true, dice)?);
    let contenders = vec![
        ours(|| {
            let a: Vec<_> = a.iter().map(|it| (placed_circle(it), it.body.motion.by)).collect();
            let b: Vec<_> = b.iter().map(|it| (placed_star(it), it.body.motion.by)).collect();
            scene.count(&a, &b, |(a, by), (b, b_by)| kept(sweep_both(a, *by, b, *b_by).hit()))
        }),
        contender("parry", || scene.count(a, b, |a, b| by_parry(question, a, b))),
        contender("Box2D", || scene.count(a, b, |a, b| by_box2d(question, a, b))),
    ];
    table.race(row, Scene::FEWER_PAIRS, contenders)
}

/// Our round of `test`, which is given a point with its move, and a star.
fn at_stars<'a>(
    scene: &'a Scene,
    stars: &'a [Figure<'a>],
    test: impl Fn(Vec2, Vec2, &Compound<'_>) -> bool + 'a,
) -> Contender<'a> {
    let points: Vec<_> = scene.a.iter().map(|it| (it.pose.position, it.motion.by)).collect();
    ours(move || {
        let stars: Vec<_> = stars.iter().map(placed_star).collect();
        scene.count(&points, &stars, |&(point, by), star| test(point, by, star))
    })
}

fn float_points(scene: &Scene) -> Vec<(Vector, Vector)> {
    scene.a.iter().map(|body| (body.parry.1.translation, body.float_by)).collect()
}

fn containment(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let dice = &mut table.dice();
    let scene =
        &Scene::new([Kind::Point, Kind::Circle], 60, Twist::Usual, dice)?.with_fewer_pairs();
    let (points, stars) = (&float_points(scene), &Figure::all(&scene.b, true, dice)?);
    let contenders = vec![
        at_stars(scene, stars, |point, _, star| contains(star, point)),
        contender("parry", || {
            scene.count(points, stars, |&(point, _), star| {
                star.parry.contains_point(&star.body.parry.1, point)
            })
        }),
        contender("Box2D", || {
            scene.count(points, stars, |&(point, _), star| {
                star.box2d.iter().any(|(part, _)| part.shape.contains(&part.pose, point))
            })
        }),
    ];
    table.race(row, Scene::FEWER_PAIRS, contenders)
}

fn rays(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let dice = &mut table.dice();
    let scene = &Scene::new([Kind::Point, Kind::Circle], 5, Twist::Usual, dice)?.with_fewer_pairs();
    let (rays, stars) = (&float_points(scene), &Figure::all(&scene.b, true, dice)?);
    let contenders = vec![
        at_stars(scene, stars, |from, by, star| kept(ray(from, by, star).hit())),
        contender("parry", || {
            scene.count(rays, stars, |&(from, by), star| {
                let (pose, ray) = (&star.body.parry.1, &Ray::new(from, by));
                kept(star.parry.cast_ray_and_get_normal(pose, ray, 1.0, true))
            })
        }),
        contender("Box2D", || {
            scene.count(rays, stars, |&(from, by), star| {
                let casts = star.box2d.iter().map(|(part, _)| part.shape.ray(&part.pose, from, by));
                kept(casts.filter(|cast| cast.hit).min_by(|p, q| p.fraction.total_cmp(&q.fraction)))
            })
        }),
    ];
    table.race(row, Scene::FEWER_PAIRS, contenders)
}

/// A cross of three bars, at each pose.
fn solid_compound(table: &mut Table, row: &str) -> Result<()> {
    use parry3d::shape::{Compound as FloatCompound, SharedShape};
    if !table.wants(row) {
        return Ok(());
    }
    let halves = [vec3!(1.5, 0.3, 0.3), vec3!(0.3, 1.5, 0.3), vec3!(0.3, 0.3, 1.5)];
    let bars = halves.map(|half| Obb::new(Pose::IDENTITY, half).unwrap());
    let cross = Compound::new(&bars)?;
    let bar = |half: Vec3| {
        let [x, y, z] = half.to_f32();
        (parry3d::math::Pose::IDENTITY, SharedShape::cuboid(x, y, z))
    };
    let its_cross = FloatCompound::new(halves.map(bar).into());

    let scene = &solid_bodies::Scene::<Sphere, Sphere>::new(60, Twist::Usual, &mut table.dice())?
        .with_fewer_pairs();
    let contenders = vec![
        scene.unplaced(|a, b| kept(contact(&a.shape.moved(a.pose.position), &cross.at(b.pose)))),
        scene.peer("parry", |a, b| {
            kept(parry3d::query::contact(&a.pose, &a.shape, &b.pose, &its_cross, 0.0).unwrap())
        }),
    ];
    table.race(row, solid_bodies::FEWER_PAIRS, contenders)
}

/// A round that sums what `work` counts in each list.
fn each<'a, T: 'a>(
    lists: &'a [Vec<T>],
    mut work: impl FnMut(&[T]) -> usize,
) -> impl FnMut() -> usize {
    move || black_box(lists).iter().map(|list| work(list)).sum()
}

fn converted<T: Copy, U>(lists: &[Vec<T>], convert: fn(T) -> U) -> Vec<Vec<U>> {
    lists.iter().map(|list| list.iter().copied().map(convert).collect()).collect()
}

fn clouds<V: fixcollide::Vector>(points: usize, seed: u64) -> Vec<Vec<V>> {
    let mut dice = crate::dice::Dice::new(seed);
    (0..INPUTS).map(|_| (0..points).map(|_| dice.offset(fx!(50))).collect()).collect()
}

/// Counts the triangles that the parts would make, which is the same for any right answer.
fn decomposition(table: &mut Table, corners: u16) -> Result<()> {
    let row = format!("decomposing {corners} corners");
    if !table.wants(&row) {
        return Ok(());
    }
    let (mut dice, count) = (table.dice(), INPUTS * 16 / u32::from(corners));
    let outlines =
        (0..count).map(|_| star(corners, 50.0, &mut dice)).collect::<Result<Vec<_>>>()?;
    let (floats, mut buffer) =
        (converted(&outlines, float), vec![Polygon::<8>::default(); corners.into()]);
    let contenders = vec![
        ours(each(&outlines, |outline| {
            decompose(outline, &mut buffer)
                .unwrap()
                .iter()
                .map(|part| part.corners().len() - 2)
                .sum()
        })),
        contender(
            "parry",
            each(&floats, |outline| {
                let mesh = TriMesh::from_polygon(outline.to_vec()).unwrap();
                hertel_mehlhorn_idx(outline, mesh.indices()).iter().map(|part| part.len() - 2).sum()
            }),
        ),
    ];
    table.race(&row, count, contenders)
}

/// Counts the corners.
fn hull(table: &mut Table, points: usize) -> Result<()> {
    let row = format!("hull of {points} points");
    if !table.wants(&row) {
        return Ok(());
    }
    let clouds = clouds(points, table.seed());
    let (floats, for_box2d) =
        (converted(&clouds, float), converted(&clouds, |v| box2d::vector(float(v))));
    let mut contenders = vec![
        ours(each(&clouds, |cloud| {
            black_box(&Polygon::<32>::hull(cloud)).as_ref().unwrap().corners().len()
        })),
        contender("parry", each(&floats, |cloud| black_box(convex_hull_idx(cloud)).len())),
    ];
    if points <= box2d::MOST_CORNERS {
        let corners = |cloud: &[_]| black_box(&box2d::hull(cloud)).count.try_into().unwrap();
        contenders.push(contender("Box2D", each(&for_box2d, corners)));
    }
    table.race(&row, INPUTS, contenders)
}

fn solid_hull(table: &mut Table, row: &str) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let clouds = clouds::<Vec3>(64, table.seed());
    let floats = converted(&clouds, solid_bodies::float);
    let contenders = vec![
        ours(each(&clouds, |cloud| {
            black_box(&Hull::<64>::from_slice(cloud)).as_ref().unwrap().corners().len()
        })),
        contender(
            "parry",
            each(&floats, |cloud| black_box(parry3d::transformation::convex_hull(cloud)).0.len()),
        ),
    ];
    table.race(row, INPUTS, contenders)
}
