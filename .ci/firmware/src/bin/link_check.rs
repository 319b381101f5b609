//! Calls every query on input that the compiler cannot see. It is linked, and never run.
//!
//! There is no allocator, and the panic handler calls a function that does not exist, so the link
//! succeeds only if nothing needs either.

#![no_std]
#![no_main]

use firmware::{any, keep};
use fixcollide::dim3::{self, Dir3, Hull, Rot3, Sphere, Vec3};
use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Convex, Dir2, Entry, Fx, Grid, Impact, Meeting, Motion,
    Neighbor, Obb, Polygon, Pose, Segment, Shape, Slot, Turn, Vec2, axes, closest_points, contact,
    contains, distance, manifold, overlaps, project, ray, sweep_both, sweep_turning,
};

firmware::forbid_panics!();

fn math() {
    let (n, v, normal) = (|| any(Fx::ONE), || any(Vec2::ONE), || any(Dir2::X));
    let (angle, turn, pose) = (|| any(Angle::ZERO), || any(Turn::ZERO), || any(Pose::IDENTITY));
    keep!(n() + n(), n() * n(), n() / n(), n() % n(), n() / any(1), n().sqrt(), n().lerp(n(), n()));
    keep!(
        n().move_towards(n(), n()),
        Fx::from_ratio(any(1), any(1)),
        v().dot(v()) / v().cross(v())
    );
    keep!(v().length(), v().normalize(), v().clamp_length(n()), v().move_towards(v(), n()));
    keep!(v().is_within(v(), n()), v().cmp_distance(v(), v()), v().angle(), v().lerp(v(), n()));
    keep!(v().reflect(normal()), v().project(normal()), v().slide(normal()), normal() * n());
    keep!(angle().sin_cos(), angle().turn_towards(angle(), turn()), Angle::from_degrees(n()));
    keep!(turn() * n(), turn() / any(1), pose() * pose(), pose().inverse(), pose().to_local(v()));
}

fn shapes() {
    let (n, v, pose) = (|| any(Fx::ONE), || any(Vec2::ONE), || any(Pose::IDENTITY));
    let points = || any(&[Vec2::ONE][..]);
    keep!(Circle::new(v(), n()), Segment::new(v(), v()), Capsule::new(v(), v(), n()));
    keep!(Aabb::new(v(), v()), Aabb::from_center(v(), v()), Obb::new(pose(), v()));
    keep!(Polygon::<8>::from_slice(points()), Polygon::<64>::hull(points()));
    let shape = || any(<Shape>::Point(Vec2::ZERO));
    keep!(shape().at(pose()), shape().at_scaled(pose(), v()), shape().moved(v()));
    keep!(shape().mirrored(), shape().rounded(n()), shape().bounds());
}

fn queries(a: &impl Convex, b: &impl Convex) {
    keep!(overlaps(a, b), contact(a, b), manifold(a, b), distance(a, b), closest_points(a, b));
    let (v, motion) = (|| any(Vec2::ONE), || any(Motion::STILL));
    keep!(ray(v(), v(), a), sweep_both(a, v(), b, v()), sweep_turning(a, motion(), b, motion()));
    keep!(contains(a, any(Vec2::ONE)), project(a, any(Dir2::X)), axes(a, b).last());
}

fn grid() {
    let (n, v, region) = (|| any(Fx::ONE), || any(Vec2::ONE), || any(<Bounds>::WORLD));
    let (mut slots, shape) = ([Slot::EMPTY; 4], any(<Shape>::Point(Vec2::ZERO)));
    let mut grid = Grid::new(n(), any(&mut slots[..]));
    let entries = || (0..any(1)).map(|id| any(Entry::new(id, region())));
    keep!(grid.set_static(entries()), grid.set_moving(entries()));
    keep!(grid.pairs(any(&mut [(0, 0)][..])));
    let search = grid.search(|_| &shape).mask(any(1)).ignoring(any(1));
    keep!(search.ray(v(), v()), search.sweep(&shape, v()));
    keep!(search.sweep_all(&shape, v(), any(&mut [Impact::default()][..])));
    keep!(search.meetings(|_| v(), any(&mut [Meeting::default()][..])));
    keep!(
        search.in_region(region(), any(&mut [0][..])),
        search.in_radius(v(), n(), any(&mut [0][..]))
    );
    keep!(
        search.nearest(v(), n()),
        search.k_nearest(v(), n(), any(&mut [Neighbor::default()][..]))
    );
}

fn solids() {
    let (n, v, normal) = (|| any(Fx::ONE), || any(Vec3::ONE), || any(Dir3::X));
    let (angle, pose) = (|| any(Angle::ZERO), || any(dim3::Pose::IDENTITY));
    keep!(v().dot(v()), v().cross(v()), v().move_towards(v(), n()), v().reflect(normal()));
    keep!(Rot3::from_euler(angle(), angle(), angle()) * normal(), normal().cross(normal()));
    keep!(pose() * pose(), pose().inverse(), Rot3::from_axis_angle(normal(), angle()));
    keep!(Sphere::new(v(), n()), dim3::Aabb::new(v(), v()), dim3::Obb::new(pose(), v()));
    keep!(Hull::new(any([Vec3::ONE; 4])), Hull::<64>::from_slice(any(&[Vec3::ONE][..])));

    let shape = || any(<dim3::Shape>::Point(Vec3::ZERO));
    keep!(
        shape().at(pose()),
        shape().at_scaled(pose(), v()),
        shape().moved(v()),
        shape().mirrored()
    );
    let (a, b) = (&shape(), &shape());
    keep!(overlaps(a, b), contact(a, b), distance(a, b), closest_points(a, b), contains(a, v()));
    keep!(ray(v(), v(), a), sweep_both(a, v(), b, v()), project(a, normal()), axes(a, b).last());

    let mut slots = [Slot::EMPTY; 4];
    let mut grid = Grid::new(n(), any(&mut slots[..]));
    keep!(grid.set_moving((0..any(1)).map(|id| Entry::new(id, shape().bounds()))));
    let search = grid.search(|_| a);
    keep!(grid.pairs(any(&mut [(0, 0)][..])), search.sweep(b, v()), search.nearest(v(), n()));
    keep!(search.in_region(b.bounds(), any(&mut [0][..])));
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    math();
    shapes();
    grid();
    solids();
    let mixed = any(<Shape>::Point(Vec2::ZERO));
    queries(&mixed, &any(mixed));
    if let (Shape::Circle(circle), Shape::Obb(obb), Shape::Polygon(polygon)) =
        any((mixed, mixed, mixed))
    {
        queries(&circle, &polygon);
        queries(&obb, &any(obb));
    }
}
