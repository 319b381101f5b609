//! One round of each family of solids.

use super::cases::Cases;
use super::families::add_list;
use crate::dim3::{Aabb, Dir3, Hull, Obb, Pose, Rot3, Sphere, Vec3};
use crate::{
    Bounds, Checksum, Checksummer, Entry, Fx, Grid, Impact, Neighbor, ShapeError, Slot, query,
};

/// Room for more corners than one block of lanes takes.
type Shape = crate::dim3::Shape<12>;

impl Cases {
    fn vec3(&mut self) -> Vec3 {
        Vec3::new(self.fx(), self.fx(), self.fx())
    }

    fn any_vec3(&mut self) -> Vec3 {
        Vec3::new(self.any_fx(), self.any_fx(), self.any_fx())
    }

    /// As [`Self::new_scene`].
    fn new_space(&mut self) -> Vec3 {
        let place = self.new_scene();
        Vec3::new(place.x, place.y, self.any_fx())
    }

    fn rotation(&mut self) -> Rot3 {
        Rot3::from_euler(self.angle(), self.angle(), self.angle())
    }

    fn try_solid(&mut self) -> Result<Shape, ShapeError> {
        let (p, q) = (self.vec3(), self.vec3());
        Ok(match self.below(7) {
            0 => Vec3::ZERO.into(),
            1 => Sphere::new(Vec3::ZERO, p.x.abs())?.into(),
            2 => Aabb::new(p.min(q), p.max(q))?.into(),
            3 | 4 => Obb::new(Pose::new(Vec3::ZERO, self.rotation()), p.abs())?.into(),
            _ => Shape::Hull(Hull::new([(); 12].map(|()| self.vec3()))?),
        })
    }

    fn solid_near(&mut self, place: Vec3) -> Shape {
        self.try_solid().unwrap_or(Shape::Point(Vec3::ZERO)).moved(place + self.vec3())
    }

    /// Mostly near each other, and sometimes across the world.
    fn solids(&mut self) -> (Shape, Shape) {
        let place = self.new_space();
        let other = if self.below(8) == 0 { self.any_vec3() } else { place };
        (self.solid_near(place), self.solid_near(other))
    }
}

pub fn vectors(cases: &mut Cases, sum: &mut Checksummer) {
    let (p, q, r, t) = (cases.new_space(), cases.any_vec3(), cases.any_vec3(), cases.any_fx());
    (p.dot(q), p.cross(q), p.distance(q), p.is_within(q, t), p.move_towards(q, t)).add_to(sum);
    let normal = r.normalize().unwrap_or(Dir3::Y);
    (p.along(normal), p.slide(normal), p.reflect(normal), normal.cross(Dir3::X)).add_to(sum);
    let pose = Pose::new(p, Rot3::from_axis_angle(normal, cases.angle()) * cases.rotation());
    (pose, pose.to_world(q), pose.to_local(q), pose.rotation * normal).add_to(sum);
}

pub fn shapes(cases: &mut Cases, sum: &mut Checksummer) {
    let pose = Pose::new(cases.new_space(), cases.rotation());
    let hull = Hull::<12>::from_slice(&[(); 16].map(|()| cases.vec3()));
    (hull.ok(), hull.err().map(|error| error as u8)).add_to(sum);
    let (shape, scale) = (cases.solid_near(Vec3::ZERO), cases.any_vec3());
    (shape.at(pose), shape.at(pose).bounds(), shape.mirrored(), shape.at_scaled(pose, scale).ok())
        .add_to(sum);
}

pub fn contact(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.solids();
    (query::overlaps(&a, &b), query::contact(&a, &b)).add_to(sum);
}

pub fn distance(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.solids();
    (query::distance(&a, &b), query::closest_points(&a, &b)).add_to(sum);
}

pub fn axes(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.solids();
    for axis in &mut query::axes(&a, &b) {
        (axis, query::project(&a, axis.normal)).add_to(sum);
    }
}

pub fn sweep(cases: &mut Cases, sum: &mut Checksummer) {
    let (a, b) = cases.solids();
    let way = if cases.below(8) == 0 { cases.any_vec3() } else { cases.vec3() * 2 };
    let b_by = if cases.below(4) == 0 { cases.any_vec3() } else { Vec3::ZERO };
    let a = a.moved(-way);
    query::sweep_both(&a, way * 2 + b_by, &b, b_by).add_to(sum);
    query::ray(a.bounds().center(), way * 2, &b).add_to(sum);
}

pub fn grid(cases: &mut Cases, sum: &mut Checksummer) {
    const CROWD: usize = 12;
    let place = cases.new_space();
    let shapes = [(); 3].map(|()| cases.solid_near(place));
    let offsets = [(); CROWD].map(|()| cases.vec3() * 3);
    let shape = |id: u32| shapes[id as usize % 3].moved(offsets[id as usize % CROWD]);
    let mut slots = [Slot::EMPTY; CROWD];
    let mut grid = Grid::new(cases.fx(), &mut slots[..]);
    let entry = |id| Entry::new(id, shape(id).bounds());
    grid.set_moving((0..).take(CROWD).map(entry)).is_ok().add_to(sum);
    add_list(grid.pairs(&mut [(0, 0); 40]), sum);

    let (search, at, way) = (grid.search(shape), place + cases.vec3(), cases.vec3() * 4);
    add_list(search.in_region(Bounds::new(at, at + way), &mut [0; CROWD]), sum);
    add_list(search.in_radius(at, way.x.abs(), &mut [0; CROWD]), sum);
    search.k_nearest(at, Fx::MAX, &mut [Neighbor::default(); 3]).add_to(sum);
    add_list(search.ray_all(at - way, way * 2, &mut [Impact::default(); 6]), sum);
    search.sweep(&shapes[0].moved(-way), way * 2).add_to(sum);
}
