//! Getting out from inside.
//!
//! The push of one obstacle may only lead into the next, as between two tiles. So straight ways
//! out are tried too, and the shortest wins, of those that pass through no other wall.

use super::body::Body;
use super::cast::{Caster, is_on};
use crate::math::Steps;
use crate::{Contact, Convex, Frac, Fx, Scenery, Up, Vec2, contact};

/// How many obstacles a way out may leave, one after another.
const TRIES: u32 = 4;

/// Across and upward. Of two that are as short, the earlier wins.
const WAYS: [[i32; 2]; 8] = [[0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0]];

/// A short move that `is_allowed` and leaves `body` overlapping nothing solid, if it finds one.
pub fn way_out<S: Scenery + ?Sized>(
    caster: Caster<'_, '_, S>,
    body: &Body<'_>,
    up: Option<Up>,
    is_allowed: &dyn Fn(Vec2) -> bool,
) -> Option<Vec2> {
    let caster = Caster { one_way: None, ..caster };
    let pushed = pushed_out(caster, body);
    if pushed == Some(Vec2::ZERO) {
        return pushed;
    }
    // A body that is only squeezed must not shoot out of the far end of a corridor.
    let is_buried = caster.any_overlapped(&body.heart(), &|_| true);
    let limit = if is_buried { Fx::MAX } else { body.size() };
    let straight = WAYS.into_iter().filter_map(|[across, upward]| {
        let way = Vec2::from_bits([across, up.unwrap_or(Up::Y).signed(upward)]);
        straight_out(caster, body, way, limit)
    });
    (straight.chain(pushed))
        .filter(|&out| is_allowed(out) && passes_no_wall(caster, body, out))
        .min_by_key(|out| out.length_squared())
}

/// Whether the body's heart enters nothing on the way `out`, and nor does the rest of it.
///
/// A body that is sunk in a floor and a wall at once may have to cross a seam in one of them. That
/// is let pass on a way so short that the heart stays where the body was.
fn passes_no_wall<S: Scenery + ?Sized>(
    caster: Caster<'_, '_, S>,
    body: &Body<'_>,
    out: Vec2,
) -> bool {
    let heart = body.heart();
    let (is_short, mut is_open) = (body.overlaps(&heart.moved(out)), true);
    caster.strikes(body, out, &mut |strike| {
        is_open &= is_short && caster.any_overlapped(body, &|shape| is_on(strike.hit.point, shape));
        Frac::ONE
    });
    is_open && caster.first(&heart, out).is_none()
}

/// Follows the push of the deepest overlap, a few times.
fn pushed_out<S: Scenery + ?Sized>(caster: Caster<'_, '_, S>, body: &Body<'_>) -> Option<Vec2> {
    let mut out = Vec2::ZERO;
    for _ in 0..=TRIES {
        let (body, mut deepest) = (body.moved(out), None);
        caster.overlapped(&body, &mut |id, shape| {
            let rank = |c: Contact| (c.depth, c.normal.y().abs(), id, c.push.to_bits());
            deepest = deepest.max(contact(&body, &shape).map(rank));
        });
        let Some((.., push)) = deepest else { return Some(out) };
        out += Vec2::from_bits(push);
    }
    None
}

/// The least multiple of `way`, up to `limit` on each axis, that leaves `body` in the open.
fn straight_out<S: Scenery + ?Sized>(
    caster: Caster<'_, '_, S>,
    body: &Body<'_>,
    way: Vec2,
    limit: Fx,
) -> Option<Vec2> {
    let mut steps = 0_i32;
    for _ in 0..=TRIES {
        let (body, mut hop) = (body.moved(way * steps), 0);
        caster.overlapped(&body, &mut |_, shape| hop = hop.max(steps_out(&body, way, shape)));
        if hop == 0 {
            return Some(way * steps);
        }
        steps = steps.checked_add(hop).filter(|&steps| steps <= limit.to_bits())?;
    }
    None
}

/// How many times `way` takes `body` out of `shape`, found by sweeping back from past its bounds.
fn steps_out(body: &Body<'_>, way: Vec2, shape: &dyn Convex) -> i32 {
    let least = |steps: Steps| {
        let on_axis = steps.zip(Steps::of(way), |n, way| if way == 0 { i64::MAX } else { n.abs() });
        Fx::saturating(on_axis.x.min(on_axis.y)).to_bits()
    };
    let (own, its) = (body.bounds(), shape.bounds());
    let (ahead, behind) =
        (Steps::between(own.min(), its.max()), Steps::between(its.min(), own.max()));
    let way_bits = Steps::of(way);
    let past = least(Steps::new(
        if way_bits.x > 0 { ahead.x } else { behind.x },
        if way_bits.y > 0 { ahead.y } else { behind.y },
    ));
    let back = body.moved(way * past).sweep(way * -past, shape).hit();
    (past - back.map_or(0, |hit| least(Steps::of(hit.travel)))).max(1)
}
