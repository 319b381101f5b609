//! The centre of what two convex shapes have in common.
//!
//! A contact's point will not do: where two blades cross, it is by the end that is nearest to
//! coming free. Instead the overlap is measured in upright columns. Their height is a concave
//! function of x, so a search finds one that is inside, and from there the first and the last.

use crate::math::{Fx, Vec2};
use crate::query::{distance, overlaps, ray};
use crate::shape::{Convex, View};
use crate::space::zip;

/// Enough to narrow the width of a shape to a step, by a third each time.
const ROUNDS: u32 = 56;

/// Halfway across the overlap, and halfway up it there, each rounded toward zero.
#[inline]
pub fn center_of_overlap(a: &impl Convex, b: &impl Convex) -> Option<Vec2> {
    let common = overlaps(a, b).then(|| a.bounds().intersection(b.bounds()))??;
    if let (View::Aabb(_), View::Aabb(_)) = (a.view(), b.view()) {
        // Every column is the same, and the search below would come to this.
        return Some(zip(common.min(), common.max(), i32::midpoint));
    }
    let column = |x: i32| {
        let ([a_low, a_high], [b_low, b_high]) = (chord(a, x), chord(b, x));
        [a_low.max(b_low), a_high.min(b_high)]
    };
    let height = |x| {
        let [low, high] = column(x);
        i64::from(high) - i64::from(low)
    };

    let ends = [common.min(), common.max()].map(|corner| corner.x.to_bits());
    let inside = climb(ends, height);
    let [left, right] = ends.map(|end| furthest(inside, end, |x| height(x) >= 0));
    let x = left.midpoint(right);
    let [low, high] = column(x);
    if low <= high {
        return Some(Vec2::from_bits([x, low.midpoint(high)]));
    }
    // The overlap is under a step wide, so one of the two is steep, and near the whole gap.
    let misses_by = |point: &Vec2| distance(point, a).max(distance(point, b));
    [low, high].map(|y| Vec2::from_bits([x, y])).into_iter().min_by_key(misses_by)
}

/// Where the upright line at `x`, which is within the bounds of `shape`, enters and leaves it.
#[inline(never)]
fn chord(shape: &impl Convex, x: i32) -> [i32; 2] {
    let around = shape.bounds().grown(Fx::from_bits(1));
    let [below, above] = [around.min(), around.max()].map(|end| Vec2::new(Fx::from_bits(x), end.y));
    let surface = |from: Vec2, to: Vec2| ray(from, to - from, shape).hit().map_or(to, |h| h.point);
    [surface(below, above).y.to_bits(), surface(above, below).y.to_bits()]
}

/// A place between two ends where a concave `height` is not negative, or else is greatest.
fn climb([mut left, mut right]: [i32; 2], height: impl Fn(i32) -> i64) -> i32 {
    for _ in 0..ROUNDS {
        // A shape is at most 2^30 steps wide.
        let third = (right - left) / 3;
        let (near, far) = (left + third, right - third);
        let (at_near, at_far) = (height(near), height(far));
        if at_near >= 0 || left == right {
            return near;
        } else if at_near < at_far {
            left = near + 1;
        } else {
            right = far - 1;
        }
    }
    left
}

/// The last place on the way from `inside` to `end` that `is_inside`.
fn furthest(mut inside: i32, mut end: i32, is_inside: impl Fn(i32) -> bool) -> i32 {
    if is_inside(end) {
        return end;
    }
    for _ in 0..u32::BITS - inside.abs_diff(end).leading_zeros() {
        let middle = inside + (end - inside) / 2;
        *(if is_inside(middle) { &mut inside } else { &mut end }) = middle;
    }
    inside
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::center_of_overlap;
    use crate::arbitrary::{Scale, seeded};
    use crate::{Aabb, Polygon, Vec2};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn upright_boxes_give_the_bits_of_the_search(
            [p, q, r, s] in Scale::any().prop_flat_map(|scale| prop::array::uniform(scale.vec2())),
        ) {
            let boxes = [(p, q), (r, s)].map(|(p, q)| (p.min(q) / 2, p.max(q) / 2));
            let [a, b] = boxes.map(|(min, max)| Aabb::new(min, max).unwrap());
            let [c, d] = boxes.map(|(min, max)| {
                let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
                Polygon::<4>::hull(&corners).unwrap()
            });
            prop_assert_eq!(center_of_overlap(&a, &b), center_of_overlap(&c, &d));
        }
    }
}
