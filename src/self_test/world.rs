//! One round of the family for worlds.

use super::cases::Cases;
use crate::{
    Aabb, Checksum, Checksummer, Circle, Collider, Fx, Impact, Neighbor, Polygon, Scratch, Shape,
    Slot, Tracker, Vec2, World,
};

const COUNT: usize = 8;

fn collider_near(place: Vec2, cases: &mut Cases) -> Option<Collider> {
    let (p, q) = (cases.vec2(), cases.vec2());
    let shape = match cases.below(4) {
        0 => Aabb::new(p.min(q), p.max(q)).ok()?.into(),
        1 => Shape::Polygon(Polygon::hull(&[p, q, cases.vec2()]).ok()?),
        _ => Circle::new(Vec2::ZERO, p.x.abs()).ok()?.into(),
    };
    let mut collider = Collider::moving(shape.moved(place + cases.vec2() * 2));
    (collider.layers, collider.mask) = (1 + cases.below(3), !cases.below(2));
    collider.weight = cases.below(8).try_into().ok()?;
    [collider.is_static, collider.is_sensor] = [5, 8].map(|odds| cases.below(odds) == 0);
    Some(collider)
}

pub fn world(cases: &mut Cases, sum: &mut Checksummer) {
    let place = cases.new_scene();
    let mut places = [(); COUNT].map(|()| collider_near(place, cases));
    let mut world = World::new(&mut places);
    let mut scratch = Scratch::new(cases.fx(), [Slot::EMPTY; COUNT]);
    let mut tracker = Tracker::new([(0, 0); COUNT * (COUNT - 1)]);
    for _ in 0..2 {
        world.advance(|_, _| if cases.below(2) == 0 { cases.vec2() / 4 } else { Vec2::ZERO });
        (world.separate(&mut scratch, &mut [(0, 0); COUNT * COUNT]).ok(), &world).add_to(sum);
        let Ok(view) = world.index(&mut scratch) else { return };
        tracker.update(&view).into_iter().flatten().for_each(|event| event.add_to(sum));

        let (from, by) = (place + cases.vec2(), cases.vec2() * 2);
        view.k_nearest(from, Fx::MAX, &mut [Neighbor::default(); 2]).add_to(sum);
        view.ray_all(from, by, &mut [Impact::default(); COUNT]).ok().add_to(sum);
    }
}

/// Enough pairs of circles to fill a batch, and part of another.
pub fn contacts(cases: &mut Cases, sum: &mut Checksummer) {
    let place = cases.new_scene();
    let world =
        World::new([(); COUNT].map(|()| {
            Circle::new(place + cases.vec2(), cases.fx().abs()).ok().map(Collider::moving)
        }));
    let pairs = [(); 90].map(|()| (cases.below(8), cases.below(9)));
    if let Ok(view) = world.index(&mut Scratch::new(Fx::ONE, [Slot::EMPTY; COUNT])) {
        view.contacts(&pairs).for_each(|found| found.add_to(sum));
    }
}
