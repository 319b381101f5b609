//! How queries see a shape, whatever its type.

use super::{Aabb, Bounds, Circle, Obb};
use crate::math::{Fx, Steps, Vec2};
use crate::space::{self, Kernel, Vector};

/// Any shape: what the queries take. It cannot be implemented outside this crate.
///
/// `Convex` alone is a 2D shape, and `Convex<Vec3>` is a [solid](crate::dim3).
///
/// ```
/// use fixcollide::{Convex, Fx};
///
/// fn top(shape: &impl Convex) -> Fx {
///     shape.bounds().max().y
/// }
/// ```
pub trait Convex<V: Vector = Vec2> {
    #[doc(hidden)]
    fn view(&self) -> space::View<'_, V>;

    /// The least upright box that holds the shape, cut off at the edge of the world.
    #[inline(always)]
    fn bounds(&self) -> Bounds<V> {
        V::Kernel::bounds(self.view())
    }
}

impl<V: Vector, T: Convex<V> + ?Sized> Convex<V> for &T {
    #[inline(always)]
    fn view(&self) -> space::View<'_, V> {
        T::view(self)
    }
}

impl Convex for Vec2 {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Round(Circle::point(*self))
    }
}

/// A shape, sorted by the fast paths that it can take. Matching on it costs nothing where the
/// shape's type is known.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Round(Circle),
    Aabb(&'a Aabb),
    Obb(&'a Obb),
    Corners(Core<'a>),
}

/// Room for the corners of a shape that does not store them all.
pub type Spare = [Vec2; 4];

impl<'a> View<'a> {
    #[inline(always)]
    pub fn core(self, spare: &'a mut Spare) -> Core<'a> {
        match self {
            Self::Round(circle) => Core::new(circle.center(), &[Vec2::ZERO; 8], 1, circle.radius()),
            Self::Aabb(aabb) => aabb.core(spare),
            Self::Obb(obb) => obb.core(spare),
            Self::Corners(core) => core,
        }
    }

    /// The core, if this is a circle or a box with area.
    #[inline(always)]
    pub fn symmetric_core(self, spare: &'a mut Spare) -> Option<Core<'a>> {
        match self {
            Self::Aabb(aabb) => aabb.parallelogram(spare),
            Self::Obb(obb) => obb.parallelogram(spare),
            Self::Round(_) => Some(self.core(spare)),
            Self::Corners(_) => None,
        }
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let (origin, low, high, radius) = match self {
            Self::Aabb(aabb) => return (*aabb).into(),
            Self::Round(circle) => (circle.center(), Vec2::ZERO, Vec2::ZERO, circle.radius()),
            Self::Obb(obb) => {
                let [p, q] = obb.half();
                let reach = p.abs().max(q.abs());
                (obb.center(), -reach, reach, Fx::ZERO)
            }
            Self::Corners(core) => {
                let first = core.corner(0);
                let widen = |(low, high): (Vec2, Vec2), &c| (low.min(c), high.max(c));
                let (low, high) = core.padded.iter().fold((first, first), widen);
                (core.origin, low, high, core.radius)
            }
        };
        let radius = Steps::of(Vec2::splat(radius));
        let [min, max] = [Steps::of(low) - radius, Steps::of(high) + radius];
        Bounds::ordered(min.from(origin).position(), max.from(origin).position())
    }
}

/// Any shape, as the general path sees it.
#[derive(Clone, Copy, Debug)]
pub struct Core<'a> {
    pub origin: Vec2,
    /// Twice the point that answers are rounded toward: the origin, but for an `Aabb` of odd
    /// width, whose middle lies between two steps.
    pub twice_center: Steps,
    /// The corners, as offsets from the origin: counter-clockwise, no two alike and no three in
    /// line. After them comes the first again, as often as their storage has room.
    pub padded: &'a [Vec2],
    /// How many corners there are: at least one.
    pub count: usize,
    pub radius: Fx,
}

impl<'a> Core<'a> {
    #[inline(always)]
    pub fn new(origin: Vec2, padded: &'a [Vec2], count: usize, radius: Fx) -> Self {
        Self { origin, twice_center: Steps::of(origin) * 2, padded, count, radius }
    }

    #[inline(always)]
    pub fn corners(&self) -> &'a [Vec2] {
        self.padded.get(..self.count).unwrap_or(self.padded)
    }

    #[inline(always)]
    pub fn corner(&self, i: usize) -> Vec2 {
        self.padded.get(i).copied().unwrap_or_default()
    }

    /// Where corner `i` is in the world, or beyond its edge.
    #[inline(always)]
    pub fn world(&self, i: usize) -> Steps {
        Steps::of(self.corner(i)).from(self.origin)
    }

    #[inline(always)]
    pub fn next(&self, i: usize) -> usize {
        core::hint::select_unpredictable(i + 1 < self.count, i + 1, 0)
    }

    #[inline(always)]
    pub fn previous(&self, i: usize) -> usize {
        core::hint::select_unpredictable(i == 0, self.count, i) - 1
    }

    /// From corner `i` to the next: at most 2^30 steps long.
    #[inline(always)]
    pub fn edge(&self, i: usize) -> Steps {
        // Narrowing tells a 32-bit processor that products of this need only one multiplication.
        Steps::of(Steps::between(self.corner(i), self.corner(self.next(i))).narrow())
    }

    /// How many faces there are. A segment has two, back to back, and a point has none.
    #[inline(always)]
    pub fn faces(&self) -> usize {
        if self.count > 1 { self.count } else { 0 }
    }
}
