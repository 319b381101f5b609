//! The separating axis theorem laid open, for drawing and for debugging.

use super::boxes;
use super::face::{Face, Side};
use super::features::Features;
use super::rounding::Bodies;
use super::search::{Pair, Query};
use super::walk::Walk;
use crate::math::round::nearest;
use crate::math::{Dir2, Fx, Root, Steps, Vec2, Wide};
use crate::shape::{Convex, Spare, View};
use crate::space::{Kernel, Vector};

/// The shadow of a shape on a line through the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Projection {
    /// The least dot product of a point of the shape with the line's direction.
    pub min: Wide,
    /// The greatest.
    pub max: Wide,
}

/// The shadow of `shape` on the line through the origin along `axis`.
///
/// ```
/// use fixcollide::{Circle, Dir2, fx, project, vec2};
///
/// let shadow = project(&Circle::new(vec2!(5, 9), fx!(2))?, Dir2::X);
/// assert_eq!((shadow.min.to_fx(), shadow.max.to_fx()), (fx!(3), fx!(7)));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
#[must_use]
pub fn project<V: Vector>(shape: &impl Convex<V>, axis: V::Direction) -> Projection {
    V::Kernel::project(shape.view(), axis)
}

impl Projection {
    /// Of a core whose shadow has these ends, in steps times 2^30, and of its radius.
    #[inline]
    pub(crate) fn around([min, max]: [i64; 2], radius: i64) -> Self {
        let wide = |q46| Wide::from_bits(nearest(q46, 14));
        Self { min: wide(min - (radius << 30)), max: wide(max + (radius << 30)) }
    }
}

#[inline]
pub(super) fn shadow(shape: View<'_>, axis: Dir2) -> Projection {
    let mut spare = Spare::default();
    let core = shape.core(&mut spare);
    // Under 2^32 steps times 2^30.
    let along = (0..core.count).map(|i| core.world(i).dot(axis.q30()));
    let (min, max) = along.fold((i64::MAX, i64::MIN), |(min, max), at| (min.min(at), max.max(at)));
    Projection::around([min, max], core.radius.steps())
}

/// A direction in which `a` might be moved clear of `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Axis<V: Vector = Vec2> {
    /// The direction.
    pub normal: V::Direction,
    /// How far `a` must go that way, rounded up. If it is not positive, this axis separates them.
    pub depth: Fx,
}

/// The axes that decide whether `a` overlaps `b`: one for each face of `a`, then of `b`, and last
/// the line between their nearest corners, where no face lies between those.
///
/// For solids, the cross products of their edges follow the faces. Each axis comes once, pointing
/// the shorter way out: two boxes have 15, or 3 if they are aligned. A pair of edges that cannot be
/// the first to meet is left out.
///
/// The shapes overlap exactly when every depth is positive, and the least depth is then that of
/// their [`contact`](crate::contact).
///
/// ```
/// use fixcollide::{Aabb, Dir2, axes, fx, vec2};
///
/// let tile = Aabb::new(vec2!(0, 0), vec2!(4, 4))?;
/// let best = axes(&vec2!(3, 2), &tile).min_by_key(|axis| axis.depth).unwrap();
/// assert_eq!((best.normal, best.depth), (Dir2::X, fx!(1)));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
pub fn axes<'a, V: Vector>(
    a: &'a impl Convex<V>,
    b: &'a impl Convex<V>,
) -> impl Iterator<Item = Axis<V>> + 'a {
    V::Kernel::axes(a.view(), b.view())
}

#[inline]
pub(super) fn in_turn<'a>(a: View<'a>, b: View<'a>) -> impl Iterator<Item = Axis> + 'a {
    listed(a, b, of_boxes(a, b))
}

/// Walks round the faces, unless their axes are `known`.
#[inline]
pub(super) fn listed<'a>(
    a: View<'a>,
    b: View<'a>,
    known: Option<[Axis; 8]>,
) -> impl Iterator<Item = Axis> + 'a {
    let (mut known, mut walk) = (known.map(IntoIterator::into_iter), Walk::default());
    let (mut is_deep, mut finished) = (known.is_some(), false);
    core::iter::from_fn(move || {
        let next = match &mut known {
            Some(axes) => axes.next().inspect(|axis| is_deep &= axis.depth > Fx::ZERO),
            None => of_next_face(a, b, &mut walk),
        };
        if next.is_some() || is_deep || core::mem::replace(&mut finished, true) {
            return next;
        }
        between_corners(a, b)
    })
}

impl Axis {
    /// From the cores' overlap along it.
    #[inline]
    fn new((normal, overlap): (Dir2, i64), radius: i64) -> Self {
        Self { normal, depth: Fx::saturating(overlap + radius) }
    }
}

fn of_next_face(a: View<'_>, b: View<'_>, walk: &mut Walk) -> Option<Axis> {
    let mut spares = Default::default();
    let pair = Pair::new(a, b, &mut spares);
    Some(Axis::new(Face { is_tied: true, ..walk.step(&pair)? }.measure(), pair.radius().steps()))
}

/// Opposite faces share their root and their normal.
#[inline]
fn of_boxes(a: View<'_>, b: View<'_>) -> Option<[Axis; 8]> {
    let mut axes = [Axis::new((Dir2::Y, 0), 0); 8];
    for (i, (edge, overlaps)) in boxes::opposite_faces(a, b)?.into_iter().enumerate() {
        let (owner, at) = if i < 2 { (Side::A, i) } else { (Side::B, i + 2) };
        let face = Face { is_tied: true, ..Face::new(owner, edge, 0, 0, 0) };
        let length = face.depth.length();
        let normal = face.unit_normal(length);
        axes[at % 8] = Axis::new((normal, length.divide_up(overlaps[0])), 0);
        axes[(at + 2) % 8] = Axis::new((-normal, length.divide_up(overlaps[1])), 0);
    }
    Some(axes)
}

fn between_corners(a: View<'_>, b: View<'_>) -> Option<Axis> {
    Pair::new(a, b, &mut Default::default()).solve::<Deciding>()
}

/// The axis that decides, unless it is some face's.
pub(super) struct Deciding;

impl Query for Deciding {
    type Answer = Option<Axis>;
    const IF_APART: Option<Self::Answer> = None;
    const IF_OVERLAPPING: Option<Self::Answer> = Some(None);

    fn corner_to_corner(bodies: &Bodies, [on_a, on_b]: [Steps; 2]) -> Option<Axis> {
        let apart = on_a - on_b;
        // Past 2^32 steps, any depth saturates.
        let gap = apart.length_squared().map_or(1 << 32, |square| Root::of(square).floor());
        Some(Axis::new((apart.direction(), -gap), bodies.radius()))
    }

    fn corner_to_face(_: &Pair<'_>, _: &Face, _: Steps) -> Option<Axis> {
        None
    }

    fn aligned(pair: &Pair<'_>, Features { face, a, b }: &Features) -> Option<Axis> {
        (!a.is_face() && !b.is_face()).then(|| Axis::new(face.measure(), pair.radius().steps()))
    }
}
