//! The character's frame data, as it stands at (0, 0) facing right. All of it is constant.

use fixcollide::{Aabb, Capsule, Circle, FrameData, Shape, Vec2, fx, shape, vec2};

type Frame = FrameData<'static, Shape<4>>;

const PUSHBOX: Aabb = shape!(Aabb::new(vec2!(-0.3, 0), vec2!(0.35, 1.4)));
const TRUNK: Shape<4> = Shape::Aabb(shape!(Aabb::new(vec2!(-0.3, 0), vec2!(0.4, 1.45))));
const HEAD: Shape<4> = Shape::Circle(shape!(Circle::new(vec2!(0.1, 1.6), fx!(0.2))));
const ARM: Shape<4> = Shape::Aabb(shape!(Aabb::new(vec2!(0.3, 1.3), vec2!(0.8, 1.5))));
const FIST: Shape<4> = Shape::Aabb(shape!(Aabb::new(vec2!(0.6, 1.3), vec2!(1.1, 1.6))));
const LEG: Shape<4> =
    Shape::Capsule(shape!(Capsule::new(vec2!(0.3, 0.7), vec2!(1.3, 0.3), fx!(0.15))));

/// The name and the damage multiplier of each hurtbox, in the order that every frame lists them.
pub const TARGETS: [(&str, u8); 3] = [("head", 2), ("trunk", 1), ("limb", 1)];

pub const STANDING: Frame = Frame { hitboxes: &[], hurtboxes: &[HEAD, TRUNK], pushbox: PUSHBOX };

/// An attack. Its three phases end at these counts of frames.
pub struct Move {
    pub name: &'static str,
    startup: u8,
    active: u8,
    pub recovery: u8,
    extended: Frame,
    pub damage: u8,
    pub stun: u8,
    pub knockback: Vec2,
}

pub const JAB: Move = Move {
    name: "jab",
    startup: 3,
    active: 6,
    recovery: 13,
    extended: Frame { hitboxes: &[FIST], hurtboxes: &[HEAD, TRUNK, ARM], ..STANDING },
    damage: 3,
    stun: 11,
    knockback: vec2!(0.07, 0),
};

pub const KICK: Move = Move {
    name: "kick",
    startup: 8,
    active: 12,
    recovery: 27,
    extended: Frame { hitboxes: &[LEG], hurtboxes: &[HEAD, TRUNK, LEG], ..STANDING },
    damage: 9,
    stun: 19,
    knockback: vec2!(0.09, 0.11),
};

impl Move {
    /// The limb stays out, and can be hit, until the move has recovered.
    pub fn frame(&self, age: u8) -> Frame {
        if age < self.startup {
            STANDING
        } else if age < self.active {
            self.extended
        } else {
            Frame { hitboxes: &[], ..self.extended }
        }
    }
}
