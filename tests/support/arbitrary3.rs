//! Random solids that are often degenerate, often tied, and often at the end of the range.

use std::vec;

use fixcollide::dim3::{Rot3, Vec3};
use fixcollide::{Angle, Fx, closest_points, contact};
use proptest::prelude::*;

use super::arbitrary::{Scale, any_angle, any_bits};

#[path = "kinds3.rs"]
mod kinds3;

pub use kinds3::Shape;
use kinds3::{KINDS, fitted};

pub fn any_vec3() -> impl Strategy<Value = Vec3> + Clone {
    [any_bits(), any_bits(), any_bits()].prop_map(Vec3::from_bits)
}

fn euler(angle: impl Strategy<Value = Angle> + Clone) -> impl Strategy<Value = Rot3> + Clone {
    [angle.clone(), angle.clone(), angle].prop_map(|[x, y, z]| Rot3::from_euler(x, y, z))
}

pub fn any_rotation() -> impl Strategy<Value = Rot3> + Clone {
    euler(any_angle())
}

/// Quarter turns, some of them a hair off, which leave edges parallel or nearly so.
fn nearly_square() -> impl Strategy<Value = Rot3> + Clone {
    let hair = prop_oneof![2 => Just(0), 1 => (any::<u32>(), 12..32).prop_map(|(n, by)| n >> by)];
    euler((0..4_u32, hair).prop_map(|(quarters, hair)| Angle::from_bits(quarters << 30 | hair)))
}

impl Scale {
    pub fn vec3(self) -> impl Strategy<Value = Vec3> + Clone {
        [self.bits(), self.bits(), self.bits()].prop_map(Vec3::from_bits)
    }

    /// A solid around (0, 0, 0).
    pub fn solid(self) -> impl Strategy<Value = Shape> + Clone {
        self.solid_along(Rot3::IDENTITY)
    }

    /// A solid that is often square to `frame`.
    fn solid_along(self, frame: Rot3) -> impl Strategy<Value = Shape> + Clone {
        let turn = prop_oneof![nearly_square(), any_rotation()];
        (0..KINDS, prop::collection::vec(self.vec3(), 2..=9), self.bits(), turn).prop_map(
            move |(kind, points, radius, turn)| {
                fitted(kind, &points, Fx::from_bits(radius).abs(), frame * turn)
            },
        )
    }
}

/// Moved to within a few steps of touching `b`.
fn settled(a: Shape, b: &Shape) -> Shape {
    let closing = closest_points(&a, b).map(|near| near.on_b - near.on_a);
    a.moved(closing.or(contact(&a, b).map(|hit| hit.push)).unwrap_or_default())
}

/// Two solids, mostly near each other, anywhere in the world.
pub fn any_pair() -> impl Strategy<Value = (Shape, Shape)> {
    let frame = prop_oneof![2 => Just(Rot3::IDENTITY), 1 => any_rotation()];
    let scales = (Scale::any(), prop::option::weighted(0.2, Scale::any()));
    (scales, frame).prop_flat_map(|((scale, other), frame)| {
        let nudge = || prop_oneof![8 => Just(0), 1 => -1..=1];
        let nudge = [nudge(), nudge(), nudge()].prop_map(Vec3::from_bits);
        let offset = prop_oneof![1 => Just(Vec3::ZERO), 8 => scale.vec3()];
        let far = prop::option::weighted(0.1, any_vec3());
        let b = prop::option::weighted(0.85, other.unwrap_or(scale).solid_along(frame));
        let places = (any_vec3(), offset, far, prop::bool::weighted(0.25), nudge);
        (scale.solid_along(frame), b, places).prop_map(
            |(a, b, (place, offset, far, is_settled, nudge))| {
                let (a, b) = (a.moved(place), b.unwrap_or(a).moved(far.unwrap_or(place + offset)));
                (if is_settled { settled(a, &b) } else { a }.moved(nudge), b)
            },
        )
    })
}

/// Two solids and their moves, which often take one at the other, along it, or just up to it.
pub fn any_moving_pair() -> impl Strategy<Value = ((Shape, Shape), [Vec3; 2])> {
    (any_pair(), Scale::any()).prop_flat_map(|((a, b), scale)| {
        let (from, to) = (a.bounds(), b.bounds());
        let mut aims =
            vec![to.center() - from.center(), to.min() - from.max(), to.max() - from.max()];
        match b {
            Shape::Obb(obb) => aims.extend(obb.half_axes()),
            Shape::Hull(hull) => aims.extend(hull.corners().take(3).map(|c| c - from.center())),
            _ => {}
        }
        let way = prop_oneof![4 => prop::sample::select(aims), 3 => scale.vec3(), 1 => any_vec3()];
        let b_by = prop_oneof![2 => Just(Vec3::ZERO), 1 => scale.vec3(), 1 => any_vec3()];
        (way, -1..=3, 0..=2, b_by).prop_map(move |(way, ahead, back, b_by)| {
            ((a.moved(-way * back), b), [way * ahead + b_by, b_by])
        })
    })
}
