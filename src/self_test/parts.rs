//! One round of the families for shapes of several parts.

use super::cases::{Cases, Shape};
use crate::{
    Aabb, Checksum, Checksummer, Compound, Facing, FrameData, Polygon, Pose, Turn, Vec2,
    closest_points, decompose, separate_pushboxes, sweep,
};

/// A sweep that starts inside is a contact, so these two queries reach all of a compound's code.
pub fn concave(cases: &mut Cases, sum: &mut Checksummer) {
    let (place, mut angle) = (cases.new_scene(), cases.angle());
    // A star is simple unless its corners coincide, which on a lattice they often do.
    let outline = [(); 8].map(|()| {
        angle += Turn::FULL / 8;
        let (reach, (sin, cos)) = (cases.vec2().abs(), angle.sin_cos());
        Vec2::new(reach.x * cos.to_fx().round(), reach.y * sin.to_fx().round())
    });
    let mut buffer = [Polygon::<5>::default(); 6];
    let parts = decompose(&outline, &mut buffer);
    (parts.ok(), parts.err().map(|error| error as u8)).add_to(sum);
    if let Ok(whole) = parts.and_then(Compound::new) {
        let (whole, way) = (whole.at(Pose::new(place, cases.angle())), cases.vec2());
        let shape = cases.shape_near(place - way);
        (closest_points(&shape, &whole), sweep(&shape, way * 2, &whole)).add_to(sum);
    }
}

pub fn fight(cases: &mut Cases, sum: &mut Checksummer) {
    let place = cases.new_scene();
    let shapes: [Shape; 2] = [(); 2].map(|()| cases.shape_near(Vec2::ZERO));
    let Ok(pushbox) = Aabb::new(-cases.vec2().abs(), cases.vec2().abs()) else { return };
    let frame = FrameData { hitboxes: &shapes, hurtboxes: &shapes, pushbox };
    let [of_a, of_b, tie] =
        [(); 3].map(|()| if cases.below(2) == 0 { Facing::Left } else { Facing::Right });
    let (a, b) = (frame.at(place, of_a), frame.at(place + cases.vec2(), of_b));
    a.strikes(b).for_each(|strike| strike.add_to(sum));
    let walls = [(); 2].map(|()| place.x + cases.fx() * 3);
    separate_pushboxes([a.pushbox(), b.pushbox()], walls, tie).add_to(sum);
}
