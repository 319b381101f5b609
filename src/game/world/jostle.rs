//! How two units of a crowd share the push that parts them.
//!
//! Sharing every overlap by weight would not do. Each rank of a crowd that walks toward one point
//! would lean on the next, and the middle would be crushed flat. So an overlap is first paid for
//! out of the steps that made it, which passes no load on.

use core::cmp::Ordering;

use super::Collider;
use crate::{Contact, Dir2, Fx, Shape, Vec2, contact, fx};

/// A unit, and how far the crowd has pushed it so far.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub id: u32,
    pub collider: &'a Collider,
    pub shape: &'a Shape,
    pub push: Vec2,
}

/// How much further each of two units is pushed, if they overlap.
#[inline]
pub fn jostle(a: &Unit<'_>, b: &Unit<'_>) -> Option<[Vec2; 2]> {
    let hit = shifted_contact(a, b, Vec2::ZERO)?;
    let place = |unit: &Unit<'_>| unit.collider.position() + unit.push;
    let is_tie = hit.normal == Dir2::Y && place(a) == place(b);
    let Contact { normal, push, .. } = if is_tie { scattered(a, b).unwrap_or(hit) } else { hit };

    let (a, b) = (a.collider, b.collider);
    let steps = [-a.motion().along(normal), b.motion().along(normal)].map(|s| s.max(Fx::ZERO));
    Some(if steps == [Fx::ZERO; 2] {
        let share = push * share(a, b);
        [share, share - push]
    } else {
        let [of_a, of_b] = retreats(a, b, hit.depth, steps);
        [normal * of_a, normal * -of_b]
    })
}

/// The contact of two units as they are pushed, with `a` moved on by `nudge`. Shifting both changes
/// nothing but its point, so only one is moved, and a circle if possible, which is the least to copy.
/// It is inlined so that the unused point folds away.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn shifted_contact(a: &Unit<'_>, b: &Unit<'_>, nudge: Vec2) -> Option<Contact> {
    let offset = a.push - b.push + nudge;
    match (a.shape, b.shape) {
        (Shape::Circle(a), Shape::Circle(b)) => contact(&a.moved(offset), b),
        (a, b @ Shape::Circle(_)) => contact(a, &b.moved(-offset)),
        (a, b) => contact(&a.moved(offset), b),
    }
}

/// How much of a push falls to `a`.
#[inline]
fn share(a: &Collider, b: &Collider) -> Fx {
    let [own, other] = [a.weight, b.weight].map(i32::from);
    if own == other { fx!(0.5) } else { Fx::from_ratio(other, own + other) }
}

/// How far each of two units gives way, when they have taken these steps toward each other.
#[inline]
fn retreats(a: &Collider, b: &Collider, depth: Fx, [of_a, of_b]: [Fx; 2]) -> [Fx; 2] {
    // The heavier may stay a step deep in the lighter, and that is what shoves it aside.
    let shove = match a.weight.cmp(&b.weight) {
        Ordering::Greater => of_a,
        Ordering::Less => of_b,
        Ordering::Equal => Fx::ZERO,
    };
    let both = of_a + of_b;
    let undone = (depth - shove).max(Fx::ZERO).min(both);
    let by_a = if undone == both { of_a } else { undone * (of_a / both) };
    // Parting them in full on every tick would keep a crowd that is under pressure trembling.
    let rest = (depth - undone) / 2;
    let share = rest * share(a, b);
    [by_a + share, undone - by_a + rest - share]
}

/// Units on one spot would all part vertically, into a file. This parts them by way of a nudge of
/// up to 128 steps that their ids choose.
#[cold]
fn scattered(a: &Unit<'_>, b: &Unit<'_>) -> Option<Contact> {
    /// 2^32 over the golden ratio.
    const ODD: u32 = 0x9e37_79b9;
    let [.., x, y] = (a.id.wrapping_mul(ODD) ^ b.id).wrapping_mul(ODD).to_le_bytes();
    let nudge = Vec2::from_bits([x, y].map(|byte| byte.cast_signed().into()));
    shifted_contact(a, b, nudge).map(|hit| Contact { push: nudge + hit.push, ..hit })
}
