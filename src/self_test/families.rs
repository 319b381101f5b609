//! One round of each family: make a case, and add its answers to the sum.

use super::cases::{Cases, Shape};
use crate::{
    Aabb, Angle, Bounds, Checksum, Checksummer, Circle, Dir2, Entry, Full, Fx, Grid, Impact,
    Meeting, Motion, Neighbor, Polygon, Pose, Slot, Turn, Vec2, query,
};

pub fn scalars(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b, t, n) = (cases.any_fx(), cases.any_fx(), cases.any_fx(), cases.any_bits());
    (a + b, a - b, -a, a * b, a / b, a % b, a * n, a / n, a.abs(), a.signum()).add_to(sum);
    (a.sqrt(), a.lerp(b, t), a.move_towards(b, t), a.floor(), a.ceil(), a.round()).add_to(sum);
    (a.floor_to_int(), a.ceil_to_int(), a.round_to_int()).add_to(sum);
    let wide = a.wide_mul(b);
    (wide + t.squared(), wide - t.squared(), wide / t, wide.sqrt(), Fx::from_ratio(n, a.to_bits()))
        .add_to(sum);
}

pub fn vectors(cases: &mut Cases, sum: &mut Checksummer) {
    let (p, q, r, t) = (cases.any_vec2(), cases.any_vec2(), cases.any_vec2(), cases.any_fx());
    (
        p.dot(q),
        p.cross(q),
        p.length(),
        p.distance(q),
        p.is_within(q, t),
        p.cmp_distance(q, r) as i8,
    )
        .add_to(sum);
    (p.normalize(), p.direction_to(q), p.clamp_length(t), p.move_towards(q, t), p.lerp(q, t))
        .add_to(sum);
    let normal = r.normalize().unwrap_or(Dir2::Y);
    (p.along(normal), p.project_onto(normal), p.slide(normal), p.reflect(normal), normal * t)
        .add_to(sum);
    let other = q.normalize().unwrap_or(Dir2::X);
    (normal.dot(other), normal.cross(other), normal.angle()).add_to(sum);
    Bounds::new(p, q).grown(t).union(Bounds::new(r, r)).add_to(sum);
}

pub fn angles(cases: &mut Cases, sum: &mut Checksummer) {
    let place = cases.new_scene();
    let (angle, v, turn, t) = (cases.angle(), cases.any_vec2(), cases.turn(), cases.any_fx());
    (angle.sin_cos(), v.angle(), angle.turn_to(v.angle()), angle.turn_towards(v.angle(), turn))
        .add_to(sum);
    (
        Angle::from_degrees(t),
        angle.to_degrees(),
        Turn::from_degrees(t),
        turn * t,
        turn * angle.sin(),
    )
        .add_to(sum);
    let pose = Pose::new(place, angle);
    pose.rotation.angle().add_to(sum);
    (pose.to_world(v), pose.to_local(v), pose.inverse(), pose * Pose::new(v, v.angle()))
        .add_to(sum);
}

pub fn shapes(cases: &mut Cases, sum: &mut Checksummer) {
    let pose = Pose::new(cases.new_scene(), cases.angle());
    let outline = [(); 4].map(|()| cases.vec2());
    Polygon::<10>::from_slice(&outline).map_err(|error| error as u8).err().add_to(sum);
    let shape = cases.shape_near(Vec2::ZERO);
    (shape.at(pose), shape.mirrored(), shape.at(pose).bounds(), shape.rounded(cases.fx()).ok())
        .add_to(sum);
    let scale = cases.any_vec2();
    (shape.at_scaled(pose, scale).ok(), shape.at_scaled(pose, Vec2::splat(scale.x)).ok())
        .add_to(sum);
}

pub fn overlap(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.pair();
    (query::overlaps(&a, &b), query::contains(&a, b.bounds().center())).add_to(sum);
}

pub fn contact(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.pair();
    query::contact(&a, &b).add_to(sum);
}

pub fn manifold(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.pair();
    query::manifold(&a, &b).add_to(sum);
}

pub fn distance(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.pair();
    (query::distance(&a, &b), query::closest_points(&a, &b)).add_to(sum);
}

pub fn axes(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.pair();
    for axis in query::axes(&a, &b) {
        (axis, query::project(&a, axis.normal)).add_to(sum);
    }
}

pub fn ray(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, by, b, _) = cases.moving_pair();
    query::ray(a.bounds().center(), by, &b).add_to(sum);
}

pub fn sweep(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, a_by, b, b_by) = cases.moving_pair();
    query::sweep_both(&a, a_by, &b, b_by).add_to(sum);
}

pub fn turning(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, a_by, b, b_by) = cases.moving_pair();
    let [of_a, of_b] = [a_by, b_by].map(|by| Motion { by, turn: cases.turn() });
    query::sweep_turning(&a, of_a, &b, of_b).add_to(sum);
}

const CROWD: usize = 24;

/// Shapes of every kind and size, in a grid that fits a microcontroller's stack.
struct Crowd {
    place: Vec2,
    /// Each is repeated, at four places.
    shapes: [Shape; CROWD / 4],
    offsets: [Vec2; CROWD],
    grid: Grid<[Slot; CROWD]>,
}

impl Crowd {
    fn with(
        cases: &mut Cases,
        sum: &mut Checksummer,
        queries: fn(&Self, &mut Cases, &mut Checksummer),
    ) {
        let place = cases.new_scene();
        let shapes = core::array::from_fn(|_| cases.shape_near(place));
        let offsets = core::array::from_fn(|_| cases.vec2() * 4);
        let mut crowd =
            Self { place, shapes, offsets, grid: Grid::new(cases.fx(), [Slot::EMPTY; CROWD]) };
        let Self { shapes, offsets, grid, .. } = &mut crowd;
        let entry = |id| {
            Entry::new(id, Self::at(shapes, offsets, id).bounds().swept(Self::motion(offsets, id)))
                .layers(id % 3 + 1)
        };
        (
            grid.set_static((0..3).map(entry)).is_ok(),
            grid.set_moving((3..).take(CROWD - 3).map(entry)).is_ok(),
        )
            .add_to(sum);
        queries(&crowd, cases, sum);
    }

    fn at(shapes: &[Shape; CROWD / 4], offsets: &[Vec2; CROWD], id: u32) -> Shape {
        shapes[id as usize % shapes.len()].moved(offsets[id as usize % CROWD])
    }

    fn motion(offsets: &[Vec2; CROWD], id: u32) -> Vec2 {
        if id < 3 { Vec2::ZERO } else { offsets[id as usize % CROWD] / -8 }
    }

    fn shape(&self, id: u32) -> Shape {
        Self::at(&self.shapes, &self.offsets, id)
    }
}

pub fn add_list<T: Checksum>(list: Result<&[T], Full>, sum: &mut Checksummer) {
    (list.ok(), list.err().map(|full| full.needed() as u64)).add_to(sum);
}

pub fn pairs(cases: &mut Cases, sum: &mut Checksummer) {
    Crowd::with(cases, sum, |crowd, _, sum| {
        add_list(crowd.grid.pairs(&mut [(0, 0); 100]), sum);
        let search = crowd.grid.search(|id| crowd.shape(id)).mask(1);
        add_list(
            search.meetings(|id| Crowd::motion(&crowd.offsets, id), &mut [Meeting::default(); 24]),
            sum,
        );
    });
}

pub fn searches(cases: &mut Cases, sum: &mut Checksummer) {
    Crowd::with(cases, sum, |crowd, cases, sum| {
        let (search, at, range) = (
            crowd.grid.search(|id| crowd.shape(id)).mask(1),
            crowd.place + cases.vec2(),
            cases.fx().abs() * 4,
        );
        add_list(search.in_region(Bounds::new(at, at + cases.vec2() * 3), &mut [0; CROWD]), sum);
        add_list(search.in_radius(at, range, &mut [0; CROWD]), sum);
        (search.nearest(at, Fx::MAX), search.k_nearest(at, range, &mut [Neighbor::default(); 5]))
            .add_to(sum);
    });
}

pub fn casts(cases: &mut Cases, sum: &mut Checksummer) {
    Crowd::with(cases, sum, |crowd, cases, sum| {
        let (search, way) = (crowd.grid.search(|id| crowd.shape(id)).ignoring(5), cases.vec2() * 4);
        let (from, shape) = (crowd.place - way, cases.shape_near(crowd.place - way));
        (search.ray(from, way * 2), search.sweep(&shape, way * 2)).add_to(sum);
        let mut impacts = [Impact::default(); 16];
        add_list(search.ray_all(from, way * 2, &mut impacts), sum);
        add_list(search.sweep_all(&shape, way * 2, &mut impacts), sum);
    });
}

/// Enough circles of one size for the grid to be read by rows, for casts to walk it, and for its
/// pairs to be sorted by radix.
pub fn swarm(cases: &mut Cases, sum: &mut Checksummer) {
    const SWARM: usize = 72;
    let place = cases.new_scene();
    let centers = [(); SWARM].map(|()| place + cases.vec2());
    let radius = cases.fx().abs() / 4;
    let circle = |id: u32| {
        let center = centers[id as usize % SWARM];
        Circle::new(center, radius).map_or(Shape::Point(center), Shape::Circle)
    };
    let mut slots = [Slot::EMPTY; SWARM];
    let mut grid = Grid::new(radius, &mut slots[..]);
    let entry = |id| Entry::new(id, circle(id).bounds()).layers(id % 3 + 1).mask(id % 16);
    grid.set_moving((0..).take(SWARM).map(entry)).is_ok().add_to(sum);
    add_list(grid.pairs_where(|a, b| (a ^ b) % 7 != 0, &mut [(0, 0); 500]), sum);

    let (search, from, way) = (grid.search(circle), place + cases.vec2(), cases.vec2() * 2);
    (search.ray(from, way), search.nearest(from, Fx::MAX)).add_to(sum);
    add_list(search.in_radius(from, radius, &mut [0; SWARM]), sum);
}

/// More shapes than one batch holds, and not a whole number of vectors.
pub fn batches(cases: &mut Cases, sum: &mut Checksummer) {
    const COUNT: usize = 75;
    let place = cases.new_scene();
    let circles = [(); COUNT].map(|()| {
        let center = place + cases.vec2() * 2;
        Circle::new(center, cases.fx().abs()).unwrap_or(Circle::point(center))
    });
    let [first, ..] = circles;
    add_list(crate::overlapping(&first, &circles, &mut [0; COUNT]), sum);
    if let Ok(square) = Aabb::from_center(place, cases.vec2().abs()) {
        add_list(crate::overlapping(&square, &circles, &mut [0; COUNT]), sum);
    }
}
