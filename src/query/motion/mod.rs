//! Questions about shapes that move.
//!
//! A linear sweep is a ray through the Minkowski difference, solved in closed form: `line` decides
//! yes or no, `entry` finds the face or corner that the ray comes in by, and `moment` rounds the
//! time; `slabs` is a shortcut for boxes. A sweep with turning has no closed form, and is stepped
//! by `advancement`.

mod advancement;
pub(crate) mod entry;
mod line;
pub(crate) mod moment;
mod slabs;

#[cfg(test)]
pub(super) use line::cast;
pub(super) use line::cast_shapes;

use super::rounding::{Bodies, Spot};
use super::search::{Pair, Query};
use super::{ClosestPoints, Contact};
use crate::math::{Dir2, Frac, Fx, Steps, Turn, Vec2};
use crate::query::compound::geometry::{Geometry, When};
use crate::shape::Convex;
use crate::space::{Kernel, Vector};

/// Where and when shape `a` runs into shape `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit<V: Vector = Vec2> {
    /// How much of the tick has passed, from 0 to 1, rounded down.
    pub time: Frac,
    /// Out of `b`, toward `a`. Of two faces that are met at once, the more vertical wins, then +y,
    /// then +x, then +z.
    pub normal: V::Direction,
    /// Where they touch, at that time.
    pub point: V,
    /// How far `a` has moved by then, relative to `b`, rounded so that `a` moved by it does not
    /// overlap `b`. A body that turns must also be turned by `turn * time`.
    pub travel: V,
}

/// A placeholder, for filling buffers.
impl<V: Vector> Default for Hit<V> {
    fn default() -> Self {
        Self { time: Frac::ZERO, normal: V::Kernel::UP, point: V::default(), travel: V::default() }
    }
}

/// What happens along a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "serde", serde(bound(serialize = "Hit<V>: serde::Serialize")))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "Hit<V>: serde::Deserialize<'de>")))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Sweep<V: Vector = Vec2> {
    /// Nothing is in the way.
    Clear,
    /// The shapes overlap at the start. The time is 0, and the rest is their
    /// [`contact`](crate::contact), with its push as the travel.
    Overlapping(Hit<V>),
    /// `a` runs into `b`.
    Hit(Hit<V>),
    /// [`sweep_turning`] ran out of iterations. The path is clear up to this time, where the normal
    /// and the point are those of the gap that remains.
    Undecided(Hit<V>),
}

impl<V: Vector> Sweep<V> {
    /// The hit, of any kind. It is `None` only if the path is clear, so that a point-blank or
    /// undecided shot is not lost.
    #[inline]
    #[must_use]
    pub const fn hit(self) -> Option<Hit<V>> {
        match self {
            Self::Clear => None,
            Self::Overlapping(hit) | Self::Hit(hit) | Self::Undecided(hit) => Some(hit),
        }
    }

    /// For shapes that either overlap at the start, with this contact, or never will.
    #[inline(always)]
    pub(crate) fn of_contact(contact: Option<Contact<V>>) -> Self {
        contact.map_or(Self::Clear, |Contact { normal, push, point, .. }| {
            Self::Overlapping(Hit { time: Frac::ZERO, normal, point, travel: push })
        })
    }

    /// A hit at time 0 if shapes that are nearest like this are touching.
    #[inline(always)]
    pub(crate) fn of_touch(nearest: Option<ClosestPoints<V>>) -> Self {
        match nearest {
            Some(ClosestPoints { normal, distance, on_a, .. }) if distance == Fx::ZERO => {
                Self::Hit(Hit { normal, point: on_a, ..Hit::default() })
            }
            _ => Self::Clear,
        }
    }
}

impl Sweep {
    /// For shapes that either overlap at the start or never will.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn overlapping_or_clear(pair: Pair<'_>) -> Self {
        #[inline(never)]
        fn of_any(pair: Pair<'_>) -> Option<Contact> {
            pair.solve::<Contact>()
        }
        Self::of_contact(if pair.a.count + pair.b.count == 2 {
            Contact::corner_to_corner(&Bodies::of(&pair), [pair.a.world(0), pair.b.world(0)])
        } else {
            of_any(pair)
        })
    }
}

/// What a body does in one tick, at a steady rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motion {
    /// How far its origin moves.
    pub by: Vec2,
    /// How far it turns about its origin.
    pub turn: Turn,
}

impl Motion {
    /// No motion.
    pub const STILL: Self = Self { by: Vec2::ZERO, turn: Turn::ZERO };
}

/// Casts a ray from `from` to `from + by` at `shape`.
///
/// A ray hits what it only grazes or only just reaches, so nothing leaks between two tiles. From
/// the surface it hits at time 0, unless it leaves at once. From inside, its point is `from`.
///
/// ```
/// use fixcollide::{Aabb, Dir2, fx, ray, vec2};
///
/// let wall = Aabb::new(vec2!(4, 0), vec2!(5, 3))?;
/// let hit = ray(vec2!(0, 3), vec2!(16, 0), &wall).hit().unwrap();
/// assert_eq!((hit.time.to_fx(), hit.point, hit.normal), (fx!(0.25), vec2!(4, 3), Dir2::NEG_X));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
pub fn ray<V: Vector>(from: V, by: V, shape: &impl Geometry<V>) -> Sweep<V> {
    match shape.reply(&from, When { moves: [by, V::default()], is_ray: true }) {
        Sweep::Overlapping(hit) => Sweep::Overlapping(Hit { point: from, ..hit }),
        outcome => outcome,
    }
}

/// Moves `a` by `by` in a straight line, and finds when it first overlaps `b`, exactly.
///
/// Sliding along a surface or leaving it is clear, and pressing into it is a hit at time 0. A pair
/// with no area or volume, such as a point and a segment, sweeps like a [`ray`], and its travel stops short.
///
/// ```
/// use fixcollide::{Aabb, Sweep, sweep, vec2};
///
/// let floor = Aabb::new(vec2!(-99, -1), vec2!(99, 0))?;
/// let falling = Aabb::new(vec2!(0, 10), vec2!(1, 12))?;
/// let landed = falling.moved(sweep(&falling, vec2!(3, -30), &floor).hit().unwrap().travel);
/// assert_eq!(landed.min(), vec2!(1, 0));
/// assert_eq!(sweep(&landed, vec2!(5, 0), &floor), Sweep::Clear);
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
pub fn sweep<V: Vector>(a: &impl Geometry<V>, by: V, b: &impl Geometry<V>) -> Sweep<V> {
    sweep_both(a, by, b, V::default())
}

/// A [`sweep`] in which both shapes move.
///
/// To stop both at the hit without overlap, move `b` by `b_by * hit.time`, and `a` by that plus
/// `hit.travel`.
///
/// ```
/// use fixcollide::{Circle, fx, sweep_both, vec2};
///
/// let [a, b] = [vec2!(-5, 0), vec2!(5, 0)].map(|center| Circle::new(center, fx!(1)).unwrap());
/// let hit = sweep_both(&a, vec2!(12, 0), &b, vec2!(-4, 0)).hit().unwrap();
/// assert_eq!((hit.time.to_fx(), hit.point), (fx!(0.5), vec2!(2, 0)));
/// ```
#[inline]
pub fn sweep_both<V: Vector>(
    a: &impl Geometry<V>,
    a_by: V,
    b: &impl Geometry<V>,
    b_by: V,
) -> Sweep<V> {
    a.ask(b, When { moves: [a_by, b_by], is_ray: false })
}

/// A sweep in which 2D shapes turn about their origins while they move. The origin of a circle or
/// a box is its centre.
///
/// It stops within 1/1024 unit of contact, never past it, and only while the gap is closing: a
/// shape that starts that near and rolls along or lifts off is clear. After 64 iterations it is
/// [`Sweep::Undecided`], as is a turn of over 256 revolutions within reach of the other shape.
/// Where nothing turns but circles and points, it is exactly [`sweep_both`].
///
/// ```
/// use fixcollide::{Circle, Motion, Segment, Turn, fx, sweep_turning, vec2};
///
/// let blade = Segment::new(vec2!(0, 0), vec2!(3, 0))?;
/// let swing = Motion { turn: Turn::HALF, ..Motion::STILL };
/// let fly = Circle::new(vec2!(0, 2), fx!(0.01))?;
/// let hit = sweep_turning(&blade, swing, &fly, Motion::STILL).hit().unwrap();
/// assert_eq!((swing.turn * hit.time).to_degrees().round_to_int(), 90);
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
pub fn sweep_turning(
    a: &impl Convex,
    a_motion: Motion,
    b: &impl Convex,
    b_motion: Motion,
) -> Sweep {
    advancement::sweep(
        &Pair::new(a.view(), b.view(), &mut Default::default()),
        [a_motion, b_motion],
    )
}

/// [`sweep_turning`] laid open, for drawing and for debugging: it gives the same answer, and calls
/// `visit` with each time that conservative advancement reaches and the gap then, rounded down.
///
/// The last time is that of the hit. There are no calls if the shapes start overlapping, never come
/// within reach of each other, or are swept in closed form because nothing turns.
///
/// ```
/// use fixcollide::{Circle, Motion, Segment, Turn, fx, trace_turning, vec2};
///
/// let blade = Segment::new(vec2!(0, 0), vec2!(3, 0))?;
/// let swing = Motion { turn: Turn::HALF, ..Motion::STILL };
/// let fly = Circle::new(vec2!(0, 2), fx!(0.5))?;
/// let mut gaps = Vec::new();
/// let outcome = trace_turning(&blade, swing, &fly, Motion::STILL, |_, gap| gaps.push(gap));
/// assert!(outcome.hit().is_some());
/// assert_eq!(gaps[0], fx!(1.5));
/// assert!(gaps[gaps.len() - 1] < fx!(0.001));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
pub fn trace_turning(
    a: &impl Convex,
    a_motion: Motion,
    b: &impl Convex,
    b_motion: Motion,
    visit: impl FnMut(Frac, Fx),
) -> Sweep {
    let mut spares = Default::default();
    let pair = Pair::new(a.view(), b.view(), &mut spares);
    advancement::counted_sweep(&pair, [a_motion, b_motion], visit).0
}

/// Where a spot on the shapes is at `time`, on the surfaces that are `gap` apart along `normal`.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn point_at(
    pair: &Pair<'_>,
    [a_by, b_by]: [Vec2; 2],
    time: Frac,
    (normal, gap): (Dir2, i64),
    spot: Spot,
) -> Vec2 {
    let moved =
        Steps::of(a_by).share(time) * spot.from_a + Steps::of(b_by).share(time) * (4 - spot.from_a);
    Bodies::of(pair).point(normal, -gap, Spot { sum: spot.sum + moved, ..spot })
}
