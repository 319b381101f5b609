//! Where parts meet. Touching is not overlapping, so a shape with no thickness can lie in a seam,
//! or travel down one, and overlap no part. And a part may name a face that its neighbour hides.

use core::cmp::Reverse;

use super::geometry::When;
use super::laid::{Piece, Solid};
use super::pairs::{
    self, compass, gap, is_planar, is_within, may_be_within, narrow, pieces, steepness, unit,
    widen, with_point,
};
use crate::math::{Frac, Fx, Steps3};
use crate::query::{Axis, Hit, Sweep};
use crate::space::{Kernel, Vector};

/// How many steps the rounding of a point or a travel can leave between things that touch.
const SLACK: i64 = 2;

/// Only a shape with no area or volume does not overlap itself.
fn is_thin<V: Vector>(piece: Piece<'_, V>) -> bool {
    !pairs::overlaps(piece, piece)
}

/// The parts of `shape` that could fit a seam of `other`.
fn thin_pieces<'a, V: Vector>(
    shape: Solid<'a, V>,
    other: Solid<'_, V>,
) -> impl Iterator<Item = Piece<'a, V>> {
    let has_seams = other.count() > 1;
    pieces(shape).filter(move |&piece| has_seams && is_thin(piece))
}

fn are_opposite<V: Vector>(m: V::Direction, n: V::Direction) -> bool {
    // Each component is within 2 of the true one.
    (unit::<V>(m) + unit::<V>(n)).is_inside(5)
}

/// For shapes whose parts do not overlap, tests points of one that are in a seam of the other.
pub fn any_wedged<V: Vector>(
    a: Solid<'_, V>,
    b: Solid<'_, V>,
    test: &mut dyn FnMut(V) -> bool,
) -> bool {
    let mut any_of = |shape: Solid<'_, V>, solid: Solid<'_, V>| {
        thin_pieces(shape, solid).any(|thin| any_wedged_in(solid, thin, test))
    };
    pairs::within(a, b, 0).next().is_some() && (any_of(a, b) || any_of(b, a))
}

fn any_wedged_in<V: Vector>(
    solid: Solid<'_, V>,
    thin: Piece<'_, V>,
    test: &mut dyn FnMut(V) -> bool,
) -> bool {
    let is_wedged = |point: &V| is_within(*point, thin, 0) && is_inside(*point, solid);
    let bounds = thin.bounds();
    if bounds.min() == bounds.max() {
        return is_wedged(&bounds.min()) && test(bounds.min());
    }
    let touches =
        pieces(solid).filter(|&piece| may_be_within(thin, piece, 0)).filter_map(|piece| {
            let near = pairs::nearest(thin, piece).filter(|near| near.distance == Fx::ZERO)?;
            (!is_thin(piece)).then_some((piece, near))
        });
    touches.clone().any(|(p, at_p)| {
        touches.clone().filter(|(_, at_q)| at_q.normal != at_p.normal).any(|(q, at_q)| {
            if is_planar::<V>() {
                return are_opposite::<V>(at_p.normal, at_q.normal)
                    && shared_middle(thin, [p, q]).is_some_and(&mut *test);
            }
            // What the three share is mostly what some two of them share, so try the middles.
            let seam = pairs::nearest(p, q).map(|seam| seam.on_a);
            [at_p.on_a, at_p.on_b].into_iter().chain(seam).find(is_wedged).is_some_and(&mut *test)
        })
    })
}

/// The middle of the stretch of a segment in the plane that touches both parts, if it has length.
fn shared_middle<V: Vector>(segment: Piece<'_, V>, parts: [Piece<'_, V>; 2]) -> Option<V> {
    let (min, max) = (segment.bounds().min(), segment.bounds().max());
    let width: V = narrow(Steps3::new(widen(max - min).x, 0, 0));
    let [from, to] =
        if is_within(min, segment, 0) { [min, max] } else { [min + width, max - width] };
    let entry = |from: V, to: V| {
        let [p, q] = parts.map(|part| pairs::ray(from, to - from, part).hit());
        Some(core::cmp::max_by_key(p?, q?, |hit| hit.time))
    };
    let (first, last) = (entry(from, to)?, entry(to, from)?);
    // Each time is rounded down.
    let has_length = first.time.to_bits() < Frac::ONE.to_bits() - 1 - last.time.to_bits();
    // Only the middle of the segment gives a side to round toward that a mirror keeps.
    let (own, middle) = (widen(min) + widen(max), widen(first.point) + widen(last.point));
    has_length.then(|| narrow(middle.zip(own, |twice, own| (twice + i64::from(twice < own)) >> 1)))
}

/// Whether every way from `point` leads at once into or along a part. If any way is open, then so
/// is a point of the compass, or the way midway between two faces that meet there.
fn is_inside<V: Vector>(point: V, solid: Solid<'_, V>) -> bool {
    let touching = pieces(solid).filter(|&piece| is_within(point, piece, 0) && !is_thin(piece));
    let is_shut = |way| touching.clone().any(|piece| pairs::ray(point, way, piece) != Sweep::Clear);
    let holds_for_faces = |test: &dyn Fn(Steps3) -> bool| {
        let mut holds = true;
        for piece in touching.clone() {
            with_point(point, |point| {
                each_face(point, piece, &mut |normal| holds = holds && test(unit::<V>(normal)));
            });
        }
        holds
    };
    // In the plane these are all parallel, and the last two keep their precision in a narrow notch.
    let are_shut_between = |m: Steps3, n: Steps3| {
        let across = Steps3::new(n.y - m.y, m.x - n.x, 0);
        [m + n, across, -across].into_iter().all(|way| is_shut(narrow(way)))
    };
    // The compass has already gone between each two upright faces.
    compass().all(is_shut)
        && holds_for_faces(&|m| m.is_upright() || holds_for_faces(&|n| are_shut_between(m, n)))
}

/// Visits each hit where a thin part of one shape is swept into a seam of the other. A ray needs
/// none of this, since it hits what it grazes.
pub fn each_entry<V: Vector>(
    a: Solid<'_, V>,
    b: Solid<'_, V>,
    when: When<V>,
    visit: &mut dyn FnMut(Hit<V>),
) {
    let motion = when.motion();
    if when.is_ray || motion.is_zero() {
        return;
    }
    let cast = |p: Piece<'_, V>, q: Piece<'_, V>, is_ray| {
        if q.is_far_from(p, motion, 0) {
            return Sweep::Clear;
        }
        pairs::cast(p, q, When { is_ray, ..when })
    };
    for thin in thin_pieces(a, b) {
        each_entry_into(b, (thin, motion), &|q, is_ray| cast(thin, q, is_ray), visit);
    }
    for thin in thin_pieces(b, a) {
        each_entry_into(a, (thin, motion), &|p, is_ray| cast(p, thin, is_ray), visit);
    }
}

/// A path enters a seam where it starts to graze the second of two parts that touch, if it is
/// between them. In space, that is if it could not miss them both by being a step aside.
fn each_entry_into<V: Vector>(
    solid: Solid<'_, V>,
    (thin, motion): (Piece<'_, V>, Steps3),
    cast: &dyn Fn(Piece<'_, V>, bool) -> Sweep<V>,
    visit: &mut dyn FnMut(Hit<V>),
) {
    let grazes = pieces(solid).filter_map(|piece| {
        let graze = cast(piece, true).hit().filter(|graze| graze.time < Frac::ONE)?;
        (cast(piece, false) == Sweep::Clear).then_some((piece, graze))
    });
    let is_between = |p: Piece<'_, V>, q: Piece<'_, V>| {
        if is_planar::<V>() {
            return side(thin, motion, p) * side(thin, motion, q) < 0;
        }
        compass().all(|aside| {
            let is_met = |moved: Solid<'_, V>| {
                [p.index, q.index].iter().any(|&i| cast(moved.piece(i), true) != Sweep::Clear)
            };
            solid.after(aside, is_met) != Some(false)
        })
    };
    for (p, entry) in grazes.clone() {
        let mut earlier =
            grazes.clone().filter(|(q, at_q)| q.index != p.index && at_q.time <= entry.time);
        if earlier.any(|(q, _)| gap(p, q) == 0 && is_between(p, q)) {
            visit(entry);
        }
    }
}

/// 1 or -1, for the side of the path of `thin` that most of `piece` is on, in the plane.
fn side<V: Vector>(thin: Piece<'_, V>, motion: Steps3, piece: Piece<'_, V>) -> i64 {
    let fitting = if motion.is_inside(1 << 31) { motion } else { motion.map(|c| c / 2) };
    let across: V = narrow(Steps3::new(-fitting.y, fitting.x, 0));
    pairs::measure(across).map_or(0, |(across, _)| {
        let [own, other] = [thin, piece].map(|of| of.shadow(across));
        (other[0] + other[1] - own[0] - own[1]).signum()
    })
}

/// Whether `a` is at least `by` steps beyond `b` along `normal`, but for rounding.
fn is_parted<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, normal: V::Direction, by: i64) -> bool {
    let ([from, _], [_, to]) = (a.shadow(normal), b.shadow(normal));
    // The shadows' last bit changes with a shift, so keep the limit off the whole steps.
    from - to > ((by - SLACK) << 16) - (1 << 8)
}

/// How many pairs of parts are at least `distance` steps apart along `normal`, of those that are
/// about that near.
pub fn count_parted<V: Vector>(
    a: Solid<'_, V>,
    b: Solid<'_, V>,
    normal: V::Direction,
    distance: i64,
) -> usize {
    pairs::within(a, b, distance + SLACK)
        .filter(|&(p, q)| gap(p, q) <= distance + SLACK && is_parted(p, q, normal, distance))
        .count()
}

/// For shapes that touch, the normal of the whole where one pair of parts gave `own`.
///
/// At the mouth of a seam, that may be the seam's. The surface's then parts the same pairs, and
/// the neighbour too. In the tip of a notch it does not, but only a seam has a face opposite it.
pub fn outer_normal<V: Vector>(
    a: Solid<'_, V>,
    b: Solid<'_, V>,
    own: V::Direction,
    is_met: impl Fn(V::Direction) -> bool,
) -> V::Direction {
    let touching = pairs::within(a, b, SLACK).filter(|&(p, q)| gap(p, q) <= SLACK);
    if pairs::within(a, b, SLACK).all(|(p, q)| is_parted(p, q, own, 0) || gap(p, q) > SLACK) {
        return own;
    }
    let parted_by = |normal| touching.clone().filter(move |&(p, q)| is_parted(p, q, normal, 0));
    let is_hidden = |normal: V::Direction| {
        parted_by(normal).filter_map(|(p, q)| pairs::nearest(p, q)).any(|near| {
            // Where two corners touch, the kernel offers the vertical, though it may be no face's.
            let is_stray = (normal == V::Kernel::UP || -normal == V::Kernel::UP)
                && with_face(b, near.on_b, normal).next().is_none()
                && with_face(a, near.on_a, -normal).next().is_none();
            is_stray || is_covered(b, near.on_b, normal) || is_covered(a, near.on_a, -normal)
        })
    };
    let rank = |&normal: &V::Direction| {
        let parted = Reverse(parted_by(normal).count());
        (is_hidden(normal), parted, normal != own, steepness(unit::<V>(normal)))
    };
    let replaces_own = |normal| {
        parted_by(own).all(|(p, q)| is_parted(p, q, normal, 0))
            || is_hidden(own) && !is_hidden(normal)
    };
    let mut best = own;
    for (p, q) in touching.clone() {
        each_face(p, q, &mut |normal| {
            if normal != best && is_met(normal) && replaces_own(normal) {
                best = core::cmp::min_by_key(best, normal, rank);
            }
        });
    }
    best
}

/// Visits the normals along which two parts touch.
fn each_face<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, visit: &mut dyn FnMut(V::Direction)) {
    pairs::each_axis(a, b, &mut |Axis { normal, depth }| {
        if depth.steps().abs() <= SLACK {
            visit(normal);
        }
    });
}

/// The parts that have a face at `point` with this outward normal.
fn with_face<V: Vector>(
    solid: Solid<'_, V>,
    point: V,
    normal: V::Direction,
) -> impl Iterator<Item = Piece<'_, V>> {
    // From behind the face, no line to a corner can pass for it.
    const BEHIND: Fx = Fx::from_bits(4);
    pieces(solid).filter(move |&piece| is_within(point, piece, SLACK)).filter(move |&piece| {
        let mut is_found = false;
        with_point(point - normal * BEHIND, |behind| {
            pairs::each_axis(behind, piece, &mut |face| {
                is_found |= are_opposite::<V>(face.normal, -normal)
                    && (face.depth - BEHIND).steps().abs() <= SLACK;
            });
        });
        is_found
    })
}

/// Whether a seam with this normal starts at `point`, and no open face carries on from it.
fn is_covered<V: Vector>(solid: Solid<'_, V>, point: V, normal: V::Direction) -> bool {
    let covers = || with_face(solid, point, -normal).filter(|&cover| !is_thin(cover));
    covers().next().is_some()
        && with_face(solid, point, normal).all(|piece| {
            let mut seams = covers().map(|cover| pairs::nearest(cover, piece));
            seams.any(|seam| {
                seam.is_none_or(|seam| {
                    with_point(point, |point| !is_within(seam.on_b, point, SLACK))
                })
            })
        })
}
