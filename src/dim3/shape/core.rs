//! How queries see a solid, whatever its type.

use super::cloud::Cloud;
use crate::math::{Steps3, Vec3, Wide3};
use crate::shape::{Bounds, Convex};

/// Corners, and a radius. Only a point has a radius.
#[derive(Clone, Copy, Debug)]
pub struct Core<'a> {
    /// In the world, or beyond its edge. The corners are offsets from it, of at most 2^30 steps.
    pub origin: Steps3,
    pub corners: Corners<'a>,
    pub radius: i64,
}

#[derive(Clone, Copy, Debug)]
pub enum Corners<'a> {
    Point,
    /// An upright box of this size, whose least corner is the origin.
    Upright(Steps3),
    /// A box around the origin, with these half axes. They need not be at right angles.
    Box(&'a [Vec3; 3]),
    Cloud(Cloud<'a>),
}

impl Convex<Vec3> for Vec3 {
    #[inline(always)]
    fn view(&self) -> Core<'_> {
        Core { origin: Steps3::of(*self), corners: Corners::Point, radius: 0 }
    }
}

impl Core<'_> {
    #[inline(always)]
    pub fn is_point(&self) -> bool {
        matches!(self.corners, Corners::Point)
    }

    /// The least and the greatest corner in the world, if this is a point or an upright box.
    #[inline(always)]
    pub fn upright(&self) -> Option<[Steps3; 2]> {
        match self.corners {
            Corners::Point => Some([self.origin; 2]),
            Corners::Upright(size) => Some([self.origin, self.origin + size]),
            _ => None,
        }
    }

    /// The three edges, if this is a box. Those of a point are zero.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn edges(&self) -> Option<[Steps3; 3]> {
        // Narrowing tells a 32-bit processor that products of these need only one multiplication.
        let twice = |half: Vec3| Steps3::of((Steps3::of(half) * 2).narrow());
        match self.corners {
            Corners::Point => Some([Steps3::default(); 3]),
            Corners::Upright(Steps3 { x, y, z }) => {
                Some([Steps3::new(x, 0, 0), Steps3::new(0, y, 0), Steps3::new(0, 0, z)])
            }
            Corners::Box(&[u, v, w]) => Some([twice(u), twice(v), twice(w)]),
            Corners::Cloud(_) => None,
        }
    }

    /// Twice the middle of a box, or twice the origin of anything else.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn twice_center(&self) -> Steps3 {
        match self.corners {
            Corners::Upright(size) => self.origin * 2 + size,
            _ => self.origin * 2,
        }
    }

    /// How many corners there are. Some may be alike, or inside the others' hull.
    #[inline]
    pub fn count(&self) -> usize {
        match self.corners {
            Corners::Point => 1,
            Corners::Upright(_) | Corners::Box(_) => 8,
            Corners::Cloud(cloud) => cloud.count,
        }
    }

    #[inline]
    pub fn corner(&self, i: usize) -> Steps3 {
        match self.corners {
            Corners::Cloud(cloud) => cloud.corner(i),
            _ => self.box_corner(|bit, _| i >> bit & 1 == 1),
        }
    }

    /// The corner at the end of the edges that are `taken`.
    #[inline(always)]
    fn box_corner(&self, is_taken: impl Fn(u32, Steps3) -> bool) -> Steps3 {
        if let Corners::Box(&[u, v, w]) = self.corners {
            let part = |bit, half: Steps3| half.negated_if(!is_taken(bit, half));
            return part(0, Steps3::of(u)) + part(1, Steps3::of(v)) + part(2, Steps3::of(w));
        }
        let [u, v, w] = self.edges().unwrap_or_default();
        let part = |bit, edge: Steps3| edge * i64::from(is_taken(bit, edge));
        part(0, u) + part(1, v) + part(2, w)
    }

    /// A corner that is furthest along `way`, exactly.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn furthest(&self, way: Wide3) -> Steps3 {
        match self.corners {
            Corners::Point => Steps3::default(),
            Corners::Upright(size) => {
                let [x, y, z] = way.0;
                size.zip(Steps3::new((x > 0).into(), (y > 0).into(), (z > 0).into()), |c, n| c * n)
            }
            Corners::Box(_) => self.box_corner(
                #[inline(always)]
                |_, edge| way.sign_of_dot(edge).is_gt(),
            ),
            Corners::Cloud(ref cloud) => cloud.furthest(way),
        }
    }

    /// The least and the greatest dot product of a corner in the world with a unit vector: under
    /// 2^32.2 steps times 2^30.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn shadow(&self, axis: Steps3) -> [i64; 2] {
        let reach = |way: Steps3| self.furthest(way.into()).dot(axis);
        let [low, high] = match self.corners {
            Corners::Cloud(cloud) => cloud.shadow(axis),
            _ => [reach(-axis), reach(axis)],
        };
        [self.origin.dot(axis) + low, self.origin.dot(axis) + high]
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bounds(&self) -> Bounds<Vec3> {
        let [low, high] = match self.corners {
            Corners::Point => [Steps3::default(); 2],
            Corners::Upright(size) => [Steps3::default(), size],
            Corners::Box(&[u, v, w]) => {
                let size = |half: Vec3| Steps3::of(half).map(i64::abs);
                let half = size(u) + size(v) + size(w);
                [-half, half]
            }
            Corners::Cloud(cloud) => cloud.extent(),
        };
        let radius = Steps3::from_array([self.radius; 3]);
        let (min, max) = (self.origin + low - radius, self.origin + high + radius);
        Bounds::ordered(min.position(), max.position())
    }
}
