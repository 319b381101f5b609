//! How deeply two shapes overlap, and the way out.

use super::face::{Face, Side};
use super::features::{Features, Spot};
use super::search::{Goal, Pair, solve};
use super::upright::Upright;
use crate::math::round::{nearest, product, signed_like};
use crate::math::{Dir2, Fx, Steps, Vec2};
use crate::shape::{Convex, Core};

/// How shape `a` overlaps shape `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Contact {
    /// The shortest way out: out of `b`, toward `a`.
    pub normal: Dir2,
    /// How far that is, rounded up. It is at least one step.
    pub depth: Fx,
    /// The minimum translation vector: `a` moved by it does not overlap `b`.
    pub push: Vec2,
    /// Between the two surfaces, in the middle of where they face each other.
    pub point: Vec2,
}

/// How `a` overlaps `b`, if it does. Touching is not overlapping.
///
/// Of two ways out that are exactly as deep, the more vertical wins, then +y, then +x.
///
/// ```
/// use fixcollide::{Aabb, Circle, Dir2, contact, fx, overlaps, vec2};
///
/// let floor = Aabb::new(vec2!(-10, -1), vec2!(10, 0))?;
/// let ball = Circle::new(vec2!(3, 0.75), fx!(1))?;
/// let hit = contact(&ball, &floor).unwrap();
/// assert_eq!((hit.normal, hit.depth), (Dir2::Y, fx!(0.25)));
/// assert!(!overlaps(&ball.moved(hit.push), &floor));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[inline]
#[must_use]
pub fn contact(a: &impl Convex, b: &impl Convex) -> Option<Contact> {
    let views = (a.view(), b.view());
    match Upright::pair(views) {
        Some(pair) => pair.contact(),
        None => solve(views, Goal::Contact, |_| None, of_face),
    }
}

#[inline(always)]
pub(super) fn of_face(pair: &Pair<'_>, face: Face) -> Option<Contact> {
    if face.overlap <= 0 || face.parallel {
        return of_features(Bodies::of(pair), &Features::new(pair, face));
    }
    // Most contacts are one corner through one face, which `of_features` would also find.
    let [i, j] = face.corners();
    let [_, corner] = face.owner.order([pair.a.world(i), pair.b.world(j)]);
    Bodies::of(pair).across(&face, Spot::at(corner, face.owner == Side::B))
}

#[inline]
pub(super) fn of_features(bodies: Bodies, features: &Features) -> Option<Contact> {
    match features.nearest_corners() {
        Some(corners) => bodies.around(corners),
        None => bodies.across(&features.face, Spot::middle(features.stretch())),
    }
}

/// What rounding an answer needs to know of each shape, as `[a, b]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bodies {
    pub twice_centers: [Steps; 2],
    pub radii: [i64; 2],
}

impl Bodies {
    #[inline(always)]
    pub fn of(Pair { a, b }: &Pair<'_>) -> Self {
        let radii = [a, b].map(|core: &Core<'_>| core.radius.steps());
        Self { twice_centers: [a.twice_center, b.twice_center], radii }
    }

    #[inline(always)]
    pub fn radius(&self) -> i64 {
        self.radii[0] + self.radii[1]
    }

    /// The contact of shapes whose cores meet across a face.
    #[inline(always)]
    fn across(&self, face: &Face, spot: Spot) -> Option<Contact> {
        let (normal, depth) = face.measure();
        let depth = depth + self.radius();
        (depth > 0).then(|| self.contact(normal, depth, spot))
    }

    /// The contact of shapes whose cores are nearest at these corners.
    #[inline(always)]
    pub fn around(&self, [on_a, on_b]: [Steps; 2]) -> Option<Contact> {
        let apart = on_a - on_b;
        let length = apart.length_under(self.radius())?;
        let depth = self.radius() - length.floor();
        Some(self.contact(Dir2::along(apart, length), depth, Spot::between(on_a, on_b)))
    }

    #[inline(always)]
    pub fn contact(&self, normal: Dir2, depth: i64, spot: Spot) -> Contact {
        let point = self.point(normal, depth, spot);
        let depth = Fx::saturating(depth);
        let [x, y] = normal.to_bits().map(|component| outward(component, depth));
        Contact { normal, depth, push: Steps::new(x, y).narrow(), point }
    }

    /// Moves `spot` along the normal to halfway between the surfaces.
    #[inline(always)]
    pub fn point(&self, normal: Dir2, depth: i64, spot: Spot) -> Vec2 {
        // Halfway is `depth / 2 - radius` from a corner, toward its own shape's inside.
        let [from_a, from_b] = self.radii.map(|radius| depth - 2 * radius);
        let shift = spot.from_a * from_a - (4 - spot.from_a) * from_b;
        // 2^30 times at most 2^32.
        let Steps { x, y } = normal.q30() * shift;
        self.round(spot.sum + Steps::new(nearest(x, 31), nearest(y, 31)))
    }

    /// Rounds a point given in quarter steps toward `a`, or failing that toward `b`. Rounding
    /// relative to the world would change when the scene is shifted or mirrored.
    #[inline(always)]
    pub fn round(&self, quarters: Steps) -> Vec2 {
        let round = |quarters: i64, a: i64, b: i64| {
            let up = quarters < 2 * a + i64::from(a < b);
            (quarters + 3 * i64::from(up)) >> 2
        };
        let [a, b] = self.twice_centers;
        Steps::new(round(quarters.x, a.x, b.x), round(quarters.y, a.y, b.y)).saturate()
    }
}

/// One component of `normal * length`, rounded away from zero by enough to cover the normal's own
/// rounding, so that a move by it gains at least `length` along the true normal.
#[inline(always)]
fn outward(component: i32, length: Fx) -> i64 {
    let size = component.unsigned_abs();
    let most = size + u32::from(!size.is_multiple_of(1 << 30));
    let steps = product(most, length.to_bits().cast_unsigned()).div_ceil(1 << 30);
    signed_like(steps.cast_signed(), component.into())
}
