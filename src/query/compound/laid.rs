//! A compound whose parts have been placed once for a whole query, with their bounds.
//!
//! It answers exactly as the compound does, which places a part each time that it is looked at.
//! That is what a microcontroller's stack can afford, so bare metal never lays a compound out.

use super::geometry::Parts;
use super::pairs::{narrow, widen};
use super::{Compound, Part};
use crate::math::{Vec2, Vec3};
use crate::shape::{Bounds, Convex, MAX_REACH};
use crate::space::zip;

/// A compound of more parts than this is asked as it is.
const ROOM: usize = 16;

type Placed<P> = (<P as Part>::Placed, Bounds<<P as Part>::Vector>);

pub struct Laid<'a, P: Part> {
    whole: Compound<'a, P>,
    /// They are `offset` short of where `whole` has them.
    parts: &'a [Placed<P>],
    offset: P::Vector,
}

/// Asks about `whole`, laid out if there is room.
#[inline]
pub fn with_laid<'a, P: Part, T>(
    whole: &Compound<'a, P>,
    ask: impl FnOnce(&dyn Parts<P::Vector>) -> T,
) -> T
where
    Compound<'a, P>: Parts<P::Vector>,
    for<'b> Laid<'b, P>: Parts<P::Vector>,
{
    if cfg!(target_os = "none") || whole.parts.len() > ROOM {
        return ask(whole);
    }
    let mut parts = heapless::Vec::<Placed<P>, ROOM>::new();
    whole.parts().for_each(|part| _ = parts.push((part, part.bounds())));
    ask(&Laid { whole: *whole, parts: &parts, offset: P::Vector::default() })
}

macro_rules! laid {
    ($($Vec:ty),*) => {$(
        impl<P: Part<Vector = $Vec>> Parts<$Vec> for Laid<'_, P> {
            fn part_count(&self) -> usize {
                self.parts.len()
            }

            fn with_part(&self, index: usize, visit: &mut dyn FnMut(&dyn Convex<$Vec>)) {
                match self.parts.get(index) {
                    Some((part, _)) if self.offset == <$Vec>::ZERO => visit(part),
                    Some((part, _)) => visit(&part.shifted(self.offset)),
                    None => {}
                }
            }

            fn known_bounds(&self, index: usize) -> Option<Bounds<$Vec>> {
                let shifted = |side| zip(side, self.offset, i32::wrapping_add);
                let (_, bounds) = self.parts.get(index)?;
                Some(Bounds::ordered(shifted(bounds.min()), shifted(bounds.max())))
            }

            fn with_moved(&self, offset: $Vec, visit: &mut dyn FnMut(&dyn Parts<$Vec>)) {
                let whole = self.whole.moved(offset);
                let total = widen(self.offset) + widen(offset);
                // Any origin is within reach of its part, so no edge of the world stops these.
                let room = (1 << 31) - MAX_REACH.steps() - total.taxicab() - 2;
                let is_inland = |(_, bounds): &Placed<P>| {
                    [bounds.min(), bounds.max()].into_iter().all(|side| widen(side).is_inside(room))
                };
                let is_exact = whole.moved(-offset).pose == self.whole.pose;
                if is_exact && room > 0 && self.parts.iter().all(is_inland) {
                    visit(&Laid { whole, parts: self.parts, offset: narrow(total) });
                } else {
                    self.whole.with_moved(offset, visit);
                }
            }
        }
    )*};
}
laid!(Vec2, Vec3);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::geometry::When;
    use super::super::{Geometry, union};
    use crate::arbitrary::{Scale, any_angle, any_vec2, seeded};
    use crate::arbitrary3::{any_rotation, any_vec3};
    use crate::{Compound, Pose, Vector, closest_points, contact, dim3, distance, overlaps, sweep};

    /// Bare metal goes straight to `union`.
    fn check<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>, by: V) {
        assert_eq!(overlaps(a, b), union::overlaps(a, b));
        assert_eq!(contact(a, b), union::contact(a, b));
        assert_eq!(distance(a, b).steps(), union::distance(a, b));
        assert_eq!(closest_points(a, b), union::closest_points(a, b));
        let when = When { moves: [by, V::default()], is_ray: false };
        assert_eq!(sweep(a, by, b), union::cast(a, b, when));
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
        }
    }
}
