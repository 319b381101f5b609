//! Any shape, in a form that is cheap to move.

use crate::math::Steps;
use crate::math::round::quotient;
use crate::shape::{Core, Spare, View};
use crate::{Aabb, Bounds, Convex, Fx, Sweep, Up, Vec2, overlaps, ray, sweep};

#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    core: Core<'a>,
    /// The bounds, from the origin, where the edge of the world cannot cut them.
    extent: Bounds,
    /// The same shape, if it is an upright box within the world. Its queries are quicker.
    upright: Option<Aabb>,
    pub is_ray: bool,
}

impl<'a> Body<'a> {
    /// A shape with no area would slip between two that touch, so it gets a radius of one step.
    pub fn new(shape: &'a impl Convex, spare: &'a mut Spare) -> Self {
        let core = shape.view().core(spare);
        let least = if core.count < 3 { Fx::STEP } else { Fx::ZERO };
        let upright = match shape.view() {
            View::Aabb(aabb) if least == Fx::ZERO => Some(*aabb),
            _ => None,
        };
        Self { upright, ..Self::of(Core { radius: core.radius.max(least), ..core }, false) }
    }

    /// As it is, even with no area.
    pub fn exactly(shape: &'a dyn Convex, spare: &'a mut Spare) -> Self {
        Self::of(shape.view().core(spare), false)
    }

    /// The least body there is.
    pub fn speck(center: Vec2) -> Self {
        Self::of(Core::new(center, &[Vec2::ZERO], 1, Fx::STEP), false)
    }

    pub fn ray(from: Vec2) -> Self {
        Self::of(Core::new(from, &[Vec2::ZERO], 1, Fx::ZERO), true)
    }

    fn of(core: Core<'a>, is_ray: bool) -> Self {
        let extent = View::Corners(Core { origin: Vec2::ZERO, ..core }).bounds();
        Self { core, extent, upright: None, is_ray }
    }

    /// As much of `offset` as it can be moved by.
    #[inline]
    pub fn within_world(&self, offset: Vec2) -> Vec2 {
        Steps::between(self.core.origin, Steps::of(offset).from(self.core.origin).position())
            .narrow()
    }

    #[inline]
    pub fn moved(&self, offset: Vec2) -> Self {
        let origin = Steps::of(offset).from(self.core.origin).position();
        let twice_center = self.core.twice_center + Steps::between(self.core.origin, origin) * 2;
        let upright =
            self.upright.and_then(|aabb| aabb.within_world(Steps::of(offset).from(aabb.min())));
        Self { core: Core { origin, twice_center, ..self.core }, upright, ..*self }
    }

    /// The bounds of its path, less a step all round: what does not meet these can only touch it.
    #[inline]
    pub fn inside_of_path(&self, by: Vec2) -> Bounds {
        let (by, rest, inset) = (Steps::of(by), Steps::default(), i64::from(!self.is_ray));
        let inset = Steps::new(inset, inset);
        let [min, max] = self.corners_of_bounds();
        Bounds::new(
            (min + inset + by.min(rest)).position(),
            (max - inset + by.max(rest)).position(),
        )
    }

    #[inline]
    fn corners_of_bounds(&self) -> [Steps; 2] {
        [self.extent.min(), self.extent.max()].map(|side| Steps::of(side).from(self.core.origin))
    }

    /// The offsets that keep it and its origin in the world, or no further out than they are.
    pub fn room(&self) -> Bounds {
        let (edge, rest) = (Steps::of(Vec2::splat(Fx::MAX)), Steps::default());
        let ([min, max], origin) = (self.corners_of_bounds(), Steps::of(self.core.origin));
        let (least, most) = (-edge - min.min(origin), edge - max.max(origin));
        Bounds::new(least.min(rest).saturate(), most.max(rest).saturate())
    }

    /// The longer side of its bounds.
    pub fn size(&self) -> Fx {
        let size = self.extent.max() - self.extent.min();
        size.x.max(size.y)
    }

    /// How far `point` is above its lowest part.
    pub fn height_of(&self, point: Vec2, up: Up) -> Fx {
        let [min, max] = self.corners_of_bounds();
        Fx::saturating(up.signed(point.y.steps()) - up.signed(min.y).min(up.signed(max.y)))
    }

    /// A speck at the mean of its corners.
    pub fn heart(&self) -> Self {
        let add = |(sum, count), &corner| (sum + Steps::of(corner), count + 1);
        let (sum, count) = self.core.corners().iter().fold((Steps::default(), 0), add);
        let mean = sum.map(|sum| quotient(sum, count));
        Self::speck(mean.from(self.core.origin).position())
    }

    #[inline(never)]
    pub fn overlaps(&self, other: &dyn Convex) -> bool {
        overlaps(self, &other)
    }

    #[inline(never)]
    pub fn cast(&self, by: Vec2, at: &dyn Convex) -> Sweep {
        if self.is_ray { ray(self.core.origin, by, &at) } else { self.sweep(by, at) }
    }

    /// As `cast`, but what a ray only grazes is clear.
    #[inline(never)]
    pub fn sweep(&self, by: Vec2, at: &dyn Convex) -> Sweep {
        sweep(self, by, &at)
    }

    /// If it touches `other` corner to corner and nowhere else, the two ways that it can slide
    /// off along a face, each with that face's outward normal. Neither is of unit length.
    pub fn ways_round(&self, other: &dyn Convex) -> Option<[(Steps, Steps); 2]> {
        let mut spare = Spare::default();
        let (own, other) = (&self.core, other.view().core(&mut spare));
        if own.radius != Fx::ZERO || other.radius != Fx::ZERO {
            return None;
        }
        let shared = |i| (0..other.count).find(|&j| own.world(i) == other.world(j)).map(|j| (i, j));
        let (i, j) = (0..own.count).find_map(shared)?;
        // The corner of the Minkowski difference is the wider of the two corners on each side.
        let wider = |its: Steps, own: Steps, side: i64| {
            if its.is_zero() || its.cross(own).signum() == side { own } else { its }
        };
        let first = wider(other.edge(j), -own.edge(i), -1);
        let last = wider(-other.edge(other.previous(j)), own.edge(own.previous(i)), 1);
        (first.cross(last) > 0).then_some([(first, -first.perp()), (last, last.perp())])
    }
}

impl Convex for Body<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        self.upright.as_ref().map_or(View::Corners(self.core), View::Aabb)
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        let [min, max] = self.corners_of_bounds();
        Bounds::ordered(min.position(), max.position())
    }
}
