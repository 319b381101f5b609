//! A shape whose parts have been placed once for a whole query, with their bounds.
//!
//! It answers exactly as a bare shape does, which places a part each time that it is looked at.
//! That is what a microcontroller's stack can afford, so bare metal never lays a shape out.

use super::geometry::Parts;
use super::pairs::{self, DOUBT, narrow, widen};
use super::part::Place;
use super::{Compound, Part};
use crate::IS_BARE_METAL;
use crate::math::round::{self, limit};
use crate::math::{Fx, Steps3};
use crate::shape::{Bounds, Convex, MAX_REACH};
use crate::space::{Vector, zip};

/// A compound of more parts than this stays bare.
const ROOM: usize = 16;

pub type Visit<'a, V> = &'a mut dyn FnMut(&dyn Convex<V>);

/// Either shape of a query.
pub type Solid<'a, V> = &'a Figure<'a, V>;

#[expect(missing_debug_implementations, reason = "it has no public name")]
pub struct Figure<'a, V: Vector> {
    whole: &'a dyn Parts<V>,
    count: usize,
    laid: Option<&'a Laid<'a, V>>,
    /// How far it has moved from where `whole` is. Only one that is laid out can have.
    offset: V,
}

struct Laid<'a, V: Vector> {
    parts: &'a [(&'a dyn Convex<V>, Bounds<V>)],
    /// Shows a part moved by an offset.
    with_shifted: &'a dyn Fn(usize, V, Visit<'_, V>),
    /// No edge of the world stops a move that is shorter than this, by taxicab.
    leeway: i64,
}

impl<'a, V: Vector> Figure<'a, V> {
    #[inline]
    pub fn bare(whole: &'a dyn Parts<V>) -> Self {
        Self { whole, count: whole.part_count(), laid: None, offset: V::default() }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn piece(&'a self, index: usize) -> Piece<'a, V> {
        Piece { of: self, index }
    }

    #[inline]
    fn laid(&self) -> Option<&Laid<'a, V>> {
        self.laid.filter(|_| !IS_BARE_METAL)
    }

    /// A bit for each part that is known to be over `steps` from `other`, all the while that
    /// `other` moves by `motion`. It only saves asking the kernel.
    #[inline]
    pub fn far_from(&self, other: Piece<'_, V>, motion: Steps3, steps: i64) -> u32 {
        self.laid().zip(self.window(other, motion, steps)).map_or(0, |(laid, window)| {
            let is_far = |(_, bounds): &(_, Bounds<V>)| u32::from(!bounds.meets(window));
            laid.parts.iter().rfold(0, |bits, part| bits << 1 | is_far(part))
        })
    }

    /// What the stored bounds of a part must meet, to come within `steps` of `other`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn window(&self, other: Piece<'_, V>, motion: Steps3, steps: i64) -> Option<Bounds<V>> {
        // A distance saturates, so the greatest limit rules out nothing.
        let bounds = other.known_bounds().filter(|_| steps < Fx::MAX.steps())?;
        let side = |side: V, motion: Steps3, margin: i64| {
            let mut bits = side.to_bits();
            for (own, by) in bits.as_mut().iter_mut().zip((motion - widen(self.offset)).to_array())
            {
                // Bounds are cut off at the edge of the world, and so must this be.
                *own = round::narrow(limit(
                    i64::from(*own) + by + margin,
                    i32::MIN.into(),
                    i32::MAX.into(),
                ));
            }
            V::from_bits(bits)
        };
        let (still, margin) = (Steps3::default(), steps + DOUBT);
        Some(Bounds::ordered(
            side(bounds.min(), motion.min(still), -margin),
            side(bounds.max(), motion.max(still), margin),
        ))
    }

    /// Asks about a compound moved by exactly `offset`, unless the edge of the world prevents that.
    #[inline]
    pub fn after<T>(&self, offset: V, mut ask: impl FnMut(Solid<'_, V>) -> T) -> Option<T> {
        let total = widen(self.offset) + widen(offset);
        if self.laid().is_some_and(|laid| total.taxicab() < laid.leeway) {
            return Some(ask(&Self { offset: narrow(total), ..*self }));
        }
        let mut answer = None;
        self.whole
            .with_moved([self.offset, offset], &mut |it| answer = Some(ask(&Figure::bare(it))));
        answer
    }
}

/// Asks about a convex shape, with its bounds at hand.
#[inline]
pub fn with_convex<V: Vector, T>(shape: &impl Convex<V>, ask: impl FnOnce(Solid<'_, V>) -> T) -> T {
    if IS_BARE_METAL {
        return ask(&Figure::bare(shape));
    }
    // With no leeway it is never shifted: only a compound is moved.
    let laid = Laid { parts: &[(shape, shape.bounds())], with_shifted: &|_, _, _| (), leeway: 0 };
    ask(&Figure { laid: Some(&laid), ..Figure::bare(shape) })
}

/// Asks about `whole`, laid out if there is room.
#[inline]
pub fn with_compound<'a, P: Part, T>(
    whole: &Compound<'a, P>,
    ask: impl FnOnce(Solid<'_, P::Vector>) -> T,
) -> T
where
    Compound<'a, P>: Parts<P::Vector>,
{
    if IS_BARE_METAL || whole.parts.len() > ROOM {
        return ask(&Figure::bare(whole));
    }
    let mut placed = heapless::Vec::<P::Placed, ROOM>::new();
    whole.parts().for_each(|part| _ = placed.push(part));
    let mut parts = heapless::Vec::<(&dyn Convex<P::Vector>, _), ROOM>::new();
    placed.iter().for_each(|part| _ = parts.push((part, part.bounds())));

    let all = pairs::bounds(parts.iter().map(|&(_, bounds)| bounds));
    let ends = [all.min(), all.max(), whole.pose.position()].map(|end| widen(end).map(i64::abs));
    let laid = Laid {
        parts: &parts,
        with_shifted: &|index, offset, visit| {
            if let Some(part) = placed.get(index) {
                visit(&part.shifted(offset));
            }
        },
        // Any origin is within reach of its part.
        leeway: (1 << 31) - MAX_REACH.steps() - 2 - ends[0].max(ends[1]).max(ends[2]).most(),
    };
    ask(&Figure { laid: Some(&laid), ..Figure::bare(whole) })
}

/// One part of a shape.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "it has no public name")]
pub struct Piece<'a, V: Vector> {
    of: Solid<'a, V>,
    pub index: usize,
}

impl<V: Vector> Piece<'_, V> {
    /// Asks about it, where it is in the world.
    #[inline]
    pub fn with(self, mut visit: impl FnMut(&dyn Convex<V>)) {
        let Self { of, index } = self;
        match of.laid() {
            Some(laid) if of.offset != V::default() => {
                (laid.with_shifted)(index, of.offset, &mut visit);
            }
            Some(laid) if let Some(&(part, _)) = laid.parts.get(index) => visit(part),
            _ => of.whole.with_part(index, &mut visit),
        }
    }

    /// As [`Figure::far_from`], for one part.
    #[inline]
    pub fn is_far_from(self, other: Piece<'_, V>, motion: Steps3, steps: i64) -> bool {
        let own = self.of.laid().and_then(|laid| laid.parts.get(self.index));
        own.zip(self.of.window(other, motion, steps)).is_some_and(|(own, it)| !own.1.meets(it))
    }

    /// Its bounds, if it need not be placed to find them.
    #[inline]
    pub fn known_bounds(self) -> Option<Bounds<V>> {
        let (_, bounds) = self.of.laid()?.parts.get(self.index)?;
        let shifted = |side| zip(side, self.of.offset, i32::wrapping_add);
        Some(Bounds::ordered(shifted(bounds.min()), shifted(bounds.max())))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::geometry::When;
    use super::super::{Geometry, union};
    use super::Figure;
    use crate::arbitrary::{Scale, any_angle, any_vec2, seeded};
    use crate::arbitrary3::{any_rotation, any_vec3};
    use crate::{
        Circle, Compound, Pose, Vector, closest_points, contact, dim3, distance, overlaps, sweep,
    };

    /// A bare shape goes straight to `union`, as on bare metal. The self-test covers what else
    /// differs there.
    fn check<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>, by: V) {
        let (p, q) = (&Figure::bare(a), &Figure::bare(b));
        assert_eq!(overlaps(a, b), union::overlaps(p, q));
        assert_eq!(contact(a, b), union::contact(p, q));
        assert_eq!(distance(a, b).steps(), union::distance(p, q));
        assert_eq!(closest_points(a, b), union::closest_points(p, q));
        let when = When { moves: [by, V::default()], is_ray: false };
        assert_eq!(sweep(a, by, b), union::cast(p, q, when));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn laying_out_shapes_changes_no_bit(
            (parts, shape, [near, by]) in Scale::any().prop_flat_map(|scale| {
                let moves = prop::array::uniform(scale.vec2());
                (prop::collection::vec(scale.shape(), 1..5), scale.shape(), moves)
            }),
            place in any_vec2(),
            angle in any_angle(),
        ) {
            let (whole, pose) = (Compound::new(&parts).unwrap(), Pose::new(place, angle));
            check(&shape.moved(place + near), &whole.at(pose), by);
            check(&whole, &shape.moved(near), by);
            check(&whole.mirrored().moved(near), &whole, by);
            let ball = Circle::new(place + near, by.x.abs()).unwrap();
            check(&whole.mirrored().at(pose), &ball, by);
            check(&ball.center(), &whole.at(pose), by);
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn laying_out_solids_changes_no_bit(
            (parts, solid, [near, by]) in Scale::any().prop_flat_map(|scale| {
                let moves = prop::array::uniform(scale.vec3());
                (prop::collection::vec(scale.solid(), 1..4), scale.solid(), moves)
            }),
            position in any_vec3(),
            rotation in any_rotation(),
        ) {
            let whole = Compound::new(&parts).unwrap().at(dim3::Pose { position, rotation });
            check(&solid.moved(position + near), &whole, by);
            let ball = dim3::Sphere::new(position + near, by.x.abs()).unwrap();
            check(&ball, &whole, by);
        }
    }
}
