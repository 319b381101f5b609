//! Calls every query on input that the compiler cannot see. It is linked, and never run.
//!
//! There is no allocator, and the panic handler calls a function that does not exist, so the link
//! succeeds only if nothing needs either.

#![no_std]
#![no_main]

use firmware::{any, keep};
use fixcollide::dim3::{self, Dir3, Hull, Rot3, Sphere, Vec3};
use fixcollide::{
    Aabb, Angle, Bounds, Capsule, Circle, Collider, Compound, Convex, Dir2, Entry, Facing,
    FrameData, Fx, Grid, Impact, Meeting, Motion, Mover, Neighbor, Obb, Obstacle, Polygon, Pose,
    Scratch, Segment, Shape, Slot, Table, Tile, TileMap, Tracker, Turn, Up, Vec2, World, axes,
    closest_points, contact, contains, decompose, distance, manifold, overlaps, project, ray,
    separate_pushboxes, sweep_both, sweep_turning,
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
    keep!(v().reflect(normal()), v().project_onto(normal()), v().slide(normal()), normal() * n());
    keep!(angle().sin_cos(), angle().turn_towards(angle(), turn()), Angle::from_degrees(n()));
    keep!(n().clamp(n(), n()), n().rem_euclid(n()), v().clamp(v(), v()));
    keep!(
        Angle::from_radians(n()),
        angle().to_radians(),
        Turn::from_radians(n()),
        turn().to_radians()
    );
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
    keep!(fixcollide::overlapping(&shape, any(&[shape][..]), any(&mut [0][..])));
    let search = grid.search(|_| &shape).mask(any(1)).ignoring(any(1));
    keep!(search.ray(v(), v()), search.sweep(&shape, v()));
    keep!(search.sweep_all(&shape, v(), any(&mut [Impact::default()][..])));
    keep!(search.overlapping(&shape, any(&mut [0][..])));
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

fn parts() {
    let (n, v, shape) = (|| any(Fx::ONE), || any(Vec2::ONE), any(<Shape>::Point(Vec2::ZERO)));
    let mut buffer = [Polygon::<8>::default(); 2];
    let parts = decompose(any(&[Vec2::ONE][..]), any(&mut buffer[..]));
    if let Ok(whole) = parts.and_then(Compound::new) {
        let (a, b) = (&whole.at(any(Pose::IDENTITY)).moved(v()).mirrored(), &shape);
        keep!(overlaps(a, b), contact(a, &any(whole)), distance(a, b), closest_points(b, a));
        keep!(ray(v(), v(), a), sweep_both(a, v(), b, v()), contains(a, v()), a.bounds());
        keep!(any(Mover::TOP_DOWN).move_and_slide(b, v(), a));
        world(Scratch::new(n(), [Slot::EMPTY; 4]).with_table(any(&[whole][..])));
    }
    if let Shape::Aabb(pushbox) = shape {
        let (shapes, facing) = ([shape], || any(Facing::Left));
        let frame = FrameData { hitboxes: any(&shapes[..]), hurtboxes: any(&shapes[..]), pushbox };
        let (a, b) = (frame.at(v(), facing()), frame.at(v(), facing()));
        keep!(a.strikes(b).last(), Facing::towards(v(), v()));
        keep!(separate_pushboxes([a.pushbox(), b.pushbox()], [n(), n()], facing()));
    }
}

fn mover() {
    let (v, shape) = (|| any(Vec2::ONE), any(<Shape>::Point(Vec2::ZERO)));
    if let Ok(map) = TileMap::new(v(), v(), any([1, 1]), any(Up::Y), |_, _| any(Tile::Solid)) {
        keep!(map.cell_at(v()), map.ray(v(), v()), map.sweep(&shape, v()));
        let platforms = [Obstacle::new(0, shape)];
        let moved = any(Mover::TOP_DOWN).move_and_slide(&shape, v(), &(&map, any(&platforms[..])));
        keep!(moved, moved.touches().last());
    }
}

fn world(mut scratch: Scratch<[Slot; 4], impl Table>) {
    let (n, v, shape) = (|| any(Fx::ONE), || any(Vec2::ONE), any(<Shape>::Point(Vec2::ZERO)));
    let (mut places, mut pairs, mut buffer) = ([None; 4], [(0, 0); 4], [(0, 0); 4]);
    let (mut world, mut tracker) =
        (World::new(any(&mut places[..])), Tracker::new(any(&mut pairs[..])));
    keep!(world.insert(any(0), any(Collider::fixed(shape))), world.remove(any(0)));
    keep!(world.move_by(any(0), v()), world.copy_from(&World::new(any(&[None][..]))));
    world.advance(|_, collider| collider.position() + v());
    keep!(world.separate(&mut scratch, any(&mut buffer[..])));
    let Ok(view) = world.index(&mut scratch) else { return };
    let view = view.mask(any(1)).seen_by(any(0));
    keep!(view.pairs(any(&mut buffer[..])), view.overlapping(&shape, any(&mut [0][..])));
    keep!(view.contacts(any(&buffer[..])).last(), view.meetings(any(&buffer[..])).last());
    keep!(
        tracker.update(&view).map(Iterator::last),
        tracker.copy_from(&any(Tracker::new([(0, 0)])))
    );
    keep!(view.in_region(shape.bounds(), any(&mut [0][..])), view.nearest(v(), n()));
    keep!(view.in_radius(v(), n(), any(&mut [0][..])), view.ray(v(), v()), view.sweep(&shape, v()));
    keep!(view.ray_all(v(), v(), any(&mut [Impact::default()][..])));
    keep!(view.sweep_all(&shape, v(), any(&mut [Impact::default()][..])));
    keep!(any(Mover::TOP_DOWN).move_and_slide(&shape, v(), &view));
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    math();
    shapes();
    grid();
    solids();
    parts();
    mover();
    world(Scratch::new(any(Fx::ONE), [Slot::EMPTY; 4]));
    let mixed = any(<Shape>::Point(Vec2::ZERO));
    queries(&mixed, &any(mixed));
    if let (Shape::Circle(circle), Shape::Obb(obb), Shape::Polygon(polygon)) =
        any((mixed, mixed, mixed))
    {
        queries(&circle, &polygon);
        queries(&obb, &any(obb));
    }
}
