//! The limit on a shape's size.

use super::{ShapeError, attempt};
use crate::math::{Fx, Steps, Vec2};

/// How far any part of a shape may be from the shape's own origin: 8,192 units.
pub const MAX_REACH: Fx = Fx::from_int(8192);

/// How far from the origin a corner may be under this radius.
#[inline]
pub const fn room(radius: Fx) -> i64 {
    MAX_REACH.steps() - radius.steps()
}

pub const fn check(corners: &[Vec2], radius: Fx) -> Result<(), ShapeError> {
    if radius.to_bits() < 0 {
        return Err(ShapeError::NegativeRadius);
    }
    let mut rest = corners;
    while let [corner, tail @ ..] = rest {
        if !Steps::of(*corner).fits(room(radius)) {
            return Err(ShapeError::TooLarge);
        }
        rest = tail;
    }
    Ok(())
}

/// The radius of these corners once `more` is added to it.
pub const fn grow(corners: &[Vec2], radius: Fx, more: Fx) -> Result<Fx, ShapeError> {
    if more.to_bits() < 0 {
        return Err(ShapeError::NegativeRadius);
    }
    let radius = Fx::saturating(radius.steps() + more.steps());
    attempt!(check(corners, radius));
    Ok(radius)
}

pub const fn check_extents(half_extents: Vec2) -> Result<(), ShapeError> {
    if half_extents.x.to_bits() < 0 || half_extents.y.to_bits() < 0 {
        return Err(ShapeError::NegativeExtent);
    }
    check(&[half_extents], Fx::ZERO)
}
