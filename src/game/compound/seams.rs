//! Where parts meet. Touching is not overlapping, so a shape with no thickness can lie in a seam,
//! or travel down one, and overlap no part. And a part may name a face that its neighbour hides.

use core::cmp::Reverse;

use super::geometry::{Geometry, When};
use super::pairs::{self, Piece, centrality, compass, gap, narrow, steepness, unit};
use crate::math::{Frac, Fx, Steps3};
use crate::query::{Axis, Hit, Sweep};
use crate::shape::Convex;
use crate::space::{Kernel, Vector};

/// How many steps the rounding of a point or a travel can leave between things that touch.
const SLACK: i64 = 2;

fn is_thin<V: Vector>(piece: Piece<'_, V>) -> bool {
    !pairs::overlaps(piece, piece)
}

/// The parts of `shape` that could fit a seam of `other`.
fn thin_pieces<V: Vector, G: Geometry<V>>(
    shape: &impl Geometry<V>,
    _other: &G,
) -> impl Iterator<Item = impl Convex<V> + Copy> {
    shape.pieces().take_while(|_| G::HAS_SEAMS).filter(|piece| is_thin(piece))
}

fn are_opposite<V: Vector>(m: V::Direction, n: V::Direction) -> bool {
    // Each component is within 2 of the true one.
    (unit::<V>(m) + unit::<V>(n)).is_inside(5)
}

/// For shapes whose parts do not overlap, whether one lies in a seam of the other.
pub fn is_wedged<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>) -> bool {
    suspects(a, b).any(|point| is_inside(point, b))
        || suspects(b, a).any(|point| is_inside(point, a))
}

/// A point at which [`is_wedged`] holds.
pub fn wedged_point<V: Vector>(a: &impl Geometry<V>, b: &impl Geometry<V>) -> Option<V> {
    let is_better = |point, best: Option<V>| {
        best.is_none_or(|best| centrality((a, b), point) < centrality((a, b), best))
    };
    let of_a = suspects(a, b).map(|point| (point, true));
    of_a.chain(suspects(b, a).map(|point| (point, false))).fold(None, |best, (point, is_of_a)| {
        let is_wedged = || if is_of_a { is_inside(point, b) } else { is_inside(point, a) };
        if is_better(point, best) && is_wedged() { Some(point) } else { best }
    })
}

/// Points of the thin parts of `shape`, one of which is inside `solid` if any is.
fn suspects<V: Vector>(
    shape: &impl Geometry<V>,
    solid: &impl Geometry<V>,
) -> impl Iterator<Item = V> {
    thin_pieces(shape, solid).flat_map(move |thin| {
        let (min, max) = (thin.bounds().min(), thin.bounds().max());
        let point = (min == max && gap(&thin, &min) == 0).then_some(min);
        point.into_iter().chain((min != max).then(|| middles(thin, solid)).into_iter().flatten())
    })
}

/// Along a seam, what `thin` and the two parts all share is what some two of the three share. These
/// are the middles of such stretches.
fn middles<V: Vector>(
    thin: impl Convex<V> + Copy,
    solid: &impl Geometry<V>,
) -> impl Iterator<Item = V> {
    let touches = solid.pieces().filter_map(move |piece| {
        let near = pairs::nearest(&thin, &piece).filter(|near| near.distance == Fx::ZERO)?;
        Some((piece, near))
    });
    touches.clone().flat_map(move |(p, at_p)| {
        let others = touches.clone().filter(move |(_, at_q)| at_q.normal != at_p.normal);
        others.flat_map(move |(q, at_q)| {
            // The middle of a slanted stretch is rounded off the seam, to one side or the other.
            let is_seam = are_opposite::<V>(at_p.normal, at_q.normal);
            let is_shared = move |point: &V| {
                let all: [Piece<'_, V>; 3] = [&thin, &p, &q];
                gap(point, &thin) == 0 || is_seam && all.iter().all(|&of| gap(point, of) <= SLACK)
            };
            let seam = pairs::nearest(&p, &q).map(|seam| seam.on_a);
            [at_p.on_a, at_p.on_b].into_iter().chain(seam).filter(is_shared)
        })
    })
}

/// Whether every way from `point` leads at once into or along a part. If any way is open, then so
/// is a point of the compass, or the way midway between two faces that meet there.
fn is_inside<V: Vector>(point: V, solid: &impl Geometry<V>) -> bool {
    let touching = solid.pieces().filter(|piece| gap(&point, piece) == 0);
    let is_shut = |way: V| {
        let ray = When { moves: [way, V::default()], is_ray: true };
        touching.clone().any(|piece| pairs::cast(&point, &piece, ray) != Sweep::Clear)
    };
    let holds_for_faces = |test: &dyn Fn(Steps3) -> bool| {
        let mut holds = true;
        for piece in touching.clone() {
            each_face(&point, &piece, &mut |normal| holds = holds && test(unit::<V>(normal)));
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

/// Where a thin part of one shape is swept into a seam of the other. A ray needs none of this,
/// since it hits what it grazes.
pub fn entries<V: Vector>(
    a: &impl Geometry<V>,
    b: &impl Geometry<V>,
    when: When<V>,
) -> impl Iterator<Item = Hit<V>> {
    let of_a = thin_pieces(a, b).flat_map(move |thin| {
        entries_into(b, move |piece, is_ray| pairs::cast(&thin, piece, When { is_ray, ..when }))
    });
    let of_b = thin_pieces(b, a).flat_map(move |thin| {
        entries_into(a, move |piece, is_ray| pairs::cast(piece, &thin, When { is_ray, ..when }))
    });
    let [a_by, b_by] = when.moves;
    (!when.is_ray && a_by != b_by).then_some(of_a.chain(of_b)).into_iter().flatten()
}

/// A path enters a seam where it starts to graze the second of two parts that touch, if it could
/// not miss them both by being a step aside.
fn entries_into<V: Vector>(
    solid: &impl Geometry<V>,
    cast: impl Fn(Piece<'_, V>, bool) -> Sweep<V> + Copy,
) -> impl Iterator<Item = Hit<V>> {
    let grazes = solid.pieces().enumerate().filter_map(move |(index, piece)| {
        let graze = cast(&piece, true).hit().filter(|graze| graze.time < Frac::ONE)?;
        (cast(&piece, false) == Sweep::Clear).then_some((index, piece, graze))
    });
    let is_hemmed_in = move |indices: [usize; 2]| {
        compass().filter_map(|aside| solid.displaced(aside)).all(|solid| {
            let mut sides = indices.iter().filter_map(|&index| solid.pieces().nth(index));
            sides.any(|piece| cast(&piece, true) != Sweep::Clear)
        })
    };
    grazes.clone().filter_map(move |(i, p, entry)| {
        let mut earlier =
            grazes.clone().filter(|(j, _, other)| *j != i && other.time <= entry.time);
        earlier.any(|(j, q, _)| gap(&p, &q) == 0 && is_hemmed_in([i, j])).then_some(entry)
    })
}

/// Whether `a` is at least `by` steps beyond `b` along `normal`, but for rounding.
fn is_parted<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>, normal: V::Direction, by: i64) -> bool {
    let ([from, _], [_, to]) = (pairs::shadow(a, normal), pairs::shadow(b, normal));
    // The shadows' last bit changes with a shift, so keep the limit off the whole steps.
    from - to > ((by - SLACK) << 16) - (1 << 8)
}

/// How many pairs of parts are at least `distance` steps apart along `normal`, of those that are
/// about that near.
pub fn count_parted<V: Vector>(
    a: &impl Geometry<V>,
    b: &impl Geometry<V>,
    normal: V::Direction,
    distance: i64,
) -> usize {
    pairs::of(a, b)
        .filter(|(p, q)| gap(p, q) <= distance + SLACK && is_parted(p, q, normal, distance))
        .count()
}

/// For shapes that touch, the normal of the whole where one pair of parts gave `own`.
///
/// At the mouth of a seam, that may be the seam's. The surface's then parts the same pairs, and
/// the neighbour too. In the tip of a notch it does not, but only a seam has a face opposite it.
pub fn outer_normal<V: Vector>(
    a: &impl Geometry<V>,
    b: &impl Geometry<V>,
    own: V::Direction,
    is_met: impl Fn(V::Direction) -> bool,
) -> V::Direction {
    let touching = pairs::of(a, b).filter(|(p, q)| gap(p, q) <= SLACK);
    if touching.clone().all(|(p, q)| is_parted(&p, &q, own, 0)) {
        return own;
    }
    let parted_by = |normal| touching.clone().filter(move |(p, q)| is_parted(p, q, normal, 0));
    let is_hidden = |normal: V::Direction| {
        parted_by(normal).filter_map(|(p, q)| pairs::nearest(&p, &q)).any(|near| {
            let has_faces = |normal: V::Direction, counts: fn(Piece<'_, V>) -> bool| {
                has_face(b, near.on_b, normal, counts) || has_face(a, near.on_a, -normal, counts)
            };
            // Where two corners touch, the kernel offers the vertical, though it may be no face's.
            let is_vertical = normal == V::Kernel::UP || -normal == V::Kernel::UP;
            has_faces(-normal, |piece| !is_thin(piece))
                || is_vertical && !has_faces(normal, |_| true)
        })
    };
    let rank = |&normal: &V::Direction| {
        let parted = Reverse(parted_by(normal).count());
        (is_hidden(normal), parted, normal != own, steepness(unit::<V>(normal)))
    };
    let replaces_own = |normal| {
        parted_by(own).all(|(p, q)| is_parted(&p, &q, normal, 0))
            || is_hidden(own) && !is_hidden(normal)
    };
    let mut best = own;
    for (p, q) in touching.clone() {
        each_face(&p, &q, &mut |normal| {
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

/// Whether a part that `counts` has a face at `point` with this outward normal.
fn has_face<V: Vector>(
    solid: &impl Geometry<V>,
    point: V,
    normal: V::Direction,
    counts: fn(Piece<'_, V>) -> bool,
) -> bool {
    // From behind the face, no line to a corner can pass for it.
    const BEHIND: Fx = Fx::from_bits(4);
    let (probe, mut is_found) = (point - normal * BEHIND, false);
    for piece in solid.pieces().filter(|piece| gap(&point, piece) <= SLACK && counts(piece)) {
        pairs::each_axis(&probe, &piece, &mut |face| {
            is_found |= are_opposite::<V>(face.normal, -normal)
                && (face.depth - BEHIND).steps().abs() <= SLACK;
        });
    }
    is_found
}
