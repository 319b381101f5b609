//! The separating axis theorem laid open, for drawing and for debugging.

use super::face::Face;
use super::features::Features;
use super::search::Pair;
use super::walk::{self, Walk};
use crate::math::round::nearest;
use crate::math::{Dir2, Fx, Root, Wide};
use crate::shape::{Convex, Spare};

/// The shadow of a shape on a line through (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Projection {
    /// The least dot product of a point of the shape with the line's direction.
    pub min: Wide,
    /// The greatest.
    pub max: Wide,
}

/// The shadow of `shape` on the line through (0, 0) along `axis`.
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
pub fn project(shape: &impl Convex, axis: Dir2) -> Projection {
    let mut spare = Spare::default();
    let core = shape.view().core(&mut spare);
    // Under 2^32 steps times 2^30.
    let along = (0..core.count).map(|i| core.world(i).dot(axis.q30()));
    let (min, max) = along.fold((i64::MAX, i64::MIN), |(min, max), at| (min.min(at), max.max(at)));
    let radius = core.radius.steps() << 30;
    let wide = |q46| Wide::from_bits(nearest(q46, 14));
    Projection { min: wide(min - radius), max: wide(max + radius) }
}

/// A direction in which `a` might be moved clear of `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Axis {
    /// The direction.
    pub normal: Dir2,
    /// How far `a` must go that way, rounded up. If it is not positive, this axis separates them.
    pub depth: Fx,
}

/// The axes that decide whether `a` overlaps `b`: one for each face of `a`, then of `b`, and last
/// the line between their nearest corners, where no face lies between those.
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
pub fn axes<'a>(a: &'a impl Convex, b: &'a impl Convex) -> impl Iterator<Item = Axis> + 'a {
    let (mut walk, mut finished) = (Walk::default(), false);
    core::iter::from_fn(move || {
        let mut spares = Default::default();
        let pair = Pair::new(a.view(), b.view(), &mut spares);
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
