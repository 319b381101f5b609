//! Rays and linear sweeps: a ray from the origin through the rounded difference.
//!
//! Two spheres (`round`), two upright boxes (`slabs`), and a point and a box (`pierce`) are solved
//! in closed form. For the rest, `shadow` decides exactly whether the line meets the difference.
//! Then `portal` finds the face that it comes in by, or `advancement` closes in on a rounded
//! surface or a graze.

mod advancement;
mod pierce;
mod portal;
mod round;
mod shadow;
mod slabs;

use shadow::Passing;

use super::answers::round;
use super::pair::{Pair, Places};
use super::simplex::Triangle;
use crate::math::{Dir3, Frac, Steps3, Vec3, Wide3};
use crate::query::motion::moment::Moment;
use crate::query::{ClosestPoints, Contact, Hit, Sweep};

/// What is not inlined takes a copy, so that the closed forms keep theirs in registers.
#[derive(Clone, Copy)]
struct Cast<'a> {
    pair: Pair<'a>,
    moves: [Vec3; 2],
    /// Of `a`, relative to `b`.
    motion: Steps3,
    is_ray: bool,
}

/// Sweeps a pair whose shapes move by `moves`, as `[a, b]`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn cast(pair: &Pair<'_>, moves: [Vec3; 2], is_ray: bool) -> Sweep<Vec3> {
    let cast = Cast::new(pair, moves, is_ray);
    if cast.motion.is_zero() {
        return cast.at_rest();
    }
    match (pair.a.upright(), pair.b.upright()) {
        _ if pair.a.is_point() && pair.b.is_point() => cast.between_spheres(),
        (Some(a), Some(b)) if pair.radius() == 0 => cast.through_slabs(a, b),
        _ => match cast.point_and_box() {
            Some(edges) if pair.radius() == 0 => cast.pierce(edges),
            Some(edges) if cast.passes_wide(edges) => Sweep::Clear,
            _ => cast.follow(),
        },
    }
}

/// A sweep by the general path.
#[cfg(test)]
pub fn follow(pair: &Pair<'_>, moves: [Vec3; 2]) -> Sweep<Vec3> {
    Cast::new(pair, moves, false).follow()
}

/// A point's sweep against a box, in 128 bits whatever their size.
#[cfg(test)]
pub fn pierce_widely(pair: &Pair<'_>, moves: [Vec3; 2], is_ray: bool) -> Option<Sweep<Vec3>> {
    let cast = Cast::new(pair, moves, is_ray);
    Some(cast.pierce_widely(cast.point_and_box()?, pair.twice_apart()))
}

/// For cores that overlap, the places that would meet first if `a` came from afar with `motion`.
pub fn first_to_meet(pair: &Pair<'_>, motion: Steps3) -> Places {
    let Passing::Piercing(portal) = shadow::passing(pair, motion) else {
        return [pair.a.twice_center(), pair.b.twice_center()];
    };
    let face = portal::refine(pair, motion, portal, |_, _| false).unwrap_or(portal);
    face.mix(pair, face.weights(-motion))
}

impl<'a> Cast<'a> {
    #[inline(always)]
    fn new(pair: &Pair<'a>, moves: [Vec3; 2], is_ray: bool) -> Self {
        Self { pair: *pair, moves, motion: Steps3::between(moves[1], moves[0]), is_ray }
    }

    /// The box's edges, if the pair is a box and a point or a sphere.
    #[inline(always)]
    fn point_and_box(&self) -> Option<[Steps3; 3]> {
        match (&self.pair.a, &self.pair.b) {
            (point, other) | (other, point) if point.is_point() => other.edges(),
            _ => None,
        }
    }

    /// Touching counts for a ray, and for a pair that could never overlap.
    #[inline(always)]
    fn counts_touch(&self) -> bool {
        self.is_ray || self.pair.is_flat()
    }

    /// For shapes that either overlap at the start or never will.
    #[inline(never)]
    fn overlapping_or_clear(self) -> Sweep<Vec3> {
        Sweep::of_contact(self.pair.solve::<Contact<Vec3>>())
    }

    /// For shapes that stay as they are for a while, or for good.
    #[inline(never)]
    fn at_rest(self) -> Sweep<Vec3> {
        match self.overlapping_or_clear() {
            Sweep::Clear if self.counts_touch() => {
                Sweep::of_touch(self.pair.solve::<ClosestPoints<Vec3>>())
            }
            outcome => outcome,
        }
    }

    #[inline(never)]
    fn follow(self) -> Sweep<Vec3> {
        match shadow::passing(&self.pair, self.motion) {
            Passing::Piercing(portal) => self.through(portal),
            Passing::WithinRadius => self.advance(false),
            Passing::Grazing if self.counts_touch() => self.advance(true),
            Passing::Grazing | Passing::Missing => Sweep::Clear,
        }
    }

    /// For a line that goes through the inside of the difference, or of its face if it is flat.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn through(&self, portal: Triangle) -> Sweep<Vec3> {
        // The line comes in after the plane of the furthest corner, and before the portal.
        let mut started_within = false;
        let face = portal::refine(&self.pair, self.motion, portal, |normal, [portal, furthest]| {
            started_within = normal.wide_dot(portal) > 0;
            started_within || normal.wide_dot(self.motion - furthest) > 0
        });
        match face {
            Some(face) => self.by_face(face.normal(), face.0[0].at, || {
                face.mix(&self.pair, face.weights(-self.motion))[1]
            }),
            None if started_within => self.overlapping_or_clear(),
            None => Sweep::Clear,
        }
    }

    /// For a line that comes in by the face with this normal and corner. `on_b` gives twice the
    /// place where it does so.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn by_face(
        &self,
        normal: Steps3,
        corner: Steps3,
        on_b: impl FnOnce() -> Steps3,
    ) -> Sweep<Vec3> {
        let (over, under) = (-normal.wide_dot(corner), -normal.wide_dot(self.motion));
        let moment = Moment { over, under, is_exact: true };
        if over < 0 {
            return self.overlapping_or_clear();
        } else if !moment.is_in_time(over == under && self.counts_touch())
            || (over == 0 && self.pair.is_flat())
        {
            return Sweep::Clear;
        }
        let reached = self.motion.zip(normal, moment.travel());
        let lands = normal.wide_dot(reached) == -over;
        self.hit(moment.time(), Wide3::from(normal).direction(), (reached, lands), on_b)
    }

    /// The travel is what was `reached`. If that `lands` on `b`, a flat pair stops short of it, or
    /// it would pass through on the next tick.
    ///
    /// `on_b` gives twice the place on `b` that is hit, as it is at the start. It is not asked if
    /// just one shape is a point.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn hit(
        &self,
        time: Frac,
        normal: Dir3,
        (reached, lands): (Steps3, bool),
        on_b: impl FnOnce() -> Steps3,
    ) -> Sweep<Vec3> {
        let (Pair { a, b }, moved) = (&self.pair, |i: usize| Steps3::of(self.moves[i]).share(time));
        let point = match [a, b].map(|core| core.is_point() && core.radius == 0) {
            [true, false] => (a.origin + moved(0)).saturate(),
            [false, true] => (b.origin + moved(1)).saturate(),
            // Halfway between the place on each, so that neither is favoured.
            _ => round(&self.pair, (on_b() - reached + moved(0) + moved(1)) * 2),
        };
        let is_short = lands && self.pair.is_flat();
        let short = if is_short { normal.q30().signum() } else { Steps3::default() };
        Sweep::Hit(Hit { time, normal, point, travel: (reached + short).saturate() })
    }
}
