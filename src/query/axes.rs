//! The separating axis theorem laid open, for drawing and for debugging.

use super::face::Face;
use super::features::Features;
use super::search::Pair;
use super::walk::{self, Walk};
use crate::math::round::nearest;
use crate::math::{Dir2, Fx, Root, Vec2, Wide};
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

pub(super) fn in_turn<'a>(a: View<'a>, b: View<'a>) -> impl Iterator<Item = Axis> + 'a {
    let (mut walk, mut finished) = (Walk::default(), false);
    core::iter::from_fn(move || {
        let mut spares = Default::default();
        let pair = Pair::new(a, b, &mut spares);
        let (normal, depth) = match walk.step(&pair) {
            Some(face) => Face { is_tied: true, ..face }.measure(),
            None if core::mem::replace(&mut finished, true) => return None,
            None => between_corners(&pair)?,
        };
        Some(Axis { normal, depth: Fx::saturating(depth + pair.radius().steps()) })
    })
}

/// The deciding direction and the cores' overlap along it, unless it is some face's.
fn between_corners(pair: &Pair<'_>) -> Option<(Dir2, i64)> {
    let face = walk::search(pair, None, Some(())).ok()?;
    let features = Features::new(pair, face);
    let Some([on_a, on_b]) = features.nearest_corners() else {
        return (!features.a.is_face() && !features.b.is_face()).then(|| features.face.measure());
    };
    let apart = on_a - on_b;
    let (length, normal) = (apart.length(), apart.direction());
    Some((normal, -apart.length_squared().map_or(length, |square| Root::of(square).floor())))
}
