//! An upright box against another, or against a circle. The difference of their cores is an
//! upright box, whose four faces need no search and no multiplication.

use core::hint::select_unpredictable;

use super::contact::Contact;
use super::manifold::{Manifold, ManifoldPoint};
use super::rounding::{Bodies, Spot};
use super::search::Query;
use crate::math::{Dir2, Fx, Steps};
use crate::shape::View;

/// The extent of one core along one axis.
#[derive(Clone, Copy)]
struct Interval {
    min: i64,
    max: i64,
}

/// Both cores along one axis.
#[derive(Clone, Copy)]
struct Shadows {
    a: Interval,
    b: Interval,
}

impl Shadows {
    /// How far `a` must move to clear `b` in the positive direction, and in the negative.
    #[inline(always)]
    fn ways_out(self) -> [i64; 2] {
        [self.b.max - self.a.min, self.a.max - self.b.min]
    }

    #[inline(always)]
    fn overlap(self) -> i64 {
        let [positive, negative] = self.ways_out();
        positive.min(negative)
    }

    /// The sign of the shorter way out, and the coordinates of the faces that it parts.
    #[inline(always)]
    fn faces(self) -> (i64, [i64; 2]) {
        let (Self { a, b }, [positive, negative]) = (self, self.ways_out());
        select_unpredictable(positive <= negative, (1, [a.min, b.max]), (-1, [a.max, b.min]))
    }

    /// The ends of what the two have in common.
    #[inline(always)]
    fn shared(self) -> [i64; 2] {
        [self.a.min.max(self.b.min), self.a.max.min(self.b.max)]
    }
}

#[derive(Clone, Copy)]
pub struct Upright {
    x: Shadows,
    y: Shadows,
    bodies: Bodies,
    /// Known at compile time, so that two boxes carry no code for a radius.
    has_circle: bool,
}

impl Upright {
    #[inline(always)]
    pub fn pair(a: View<'_>, b: View<'_>) -> Option<Self> {
        let parts = |view: View<'_>| match view {
            View::Round(circle) => Some((circle.center(), circle.center(), circle.radius(), true)),
            View::Aabb(aabb) => Some((aabb.min(), aabb.max(), Fx::ZERO, false)),
            _ => None,
        };
        let (a, b) = (parts(a)?, parts(b)?);
        let [a_min, a_max, b_min, b_max] = [a.0, a.1, b.0, b.1].map(Steps::of);
        let shadows = |of: fn(Steps) -> i64| Shadows {
            a: Interval { min: of(a_min), max: of(a_max) },
            b: Interval { min: of(b_min), max: of(b_max) },
        };
        let twice_centers = [a_min + a_max, b_min + b_max];
        let bodies = Bodies { twice_centers, radii: [a.2.steps(), b.2.steps()] };
        Some(Self { x: shadows(|v| v.x), y: shadows(|v| v.y), bodies, has_circle: a.3 || b.3 })
    }

    /// As long as the shortest line between the cores.
    #[inline(always)]
    fn gap(&self) -> Steps {
        Steps::new(self.x.overlap().min(0), self.y.overlap().min(0))
    }

    /// In steps, and not positive if the shapes touch or overlap.
    #[inline(always)]
    pub fn distance(&self) -> i64 {
        self.gap().length() - self.bodies.radius()
    }

    #[inline(always)]
    pub fn overlaps(&self) -> bool {
        let ([right, left], [up, down]) = (self.x.ways_out(), self.y.ways_out());
        let cores_overlap = (right > 0) & (left > 0) & (up > 0) & (down > 0);
        let radii_reach = self.gap().is_under(self.bodies.radius());
        cores_overlap | (self.has_circle && radii_reach)
    }

    #[inline(always)]
    pub fn contact(&self) -> Option<Contact> {
        if !self.overlaps() {
            return None;
        }
        let (wide, tall) = (self.x.overlap(), self.y.overlap());
        if self.has_circle && wide < 0 && tall < 0 {
            return Contact::corner_to_corner(
                &self.bodies,
                corners(self.x.faces().1, self.y.faces().1),
            );
        }
        let (normal, [on_a, on_b]) = self.way_out();
        let depth = wide.min(tall) + self.bodies.radius();
        Some(Contact::new(&self.bodies, normal, depth, Spot::between(on_a, on_b)))
    }

    /// The shorter way out, and opposite corners of the space between the faces that it parts.
    #[inline(always)]
    fn way_out(&self) -> (Dir2, [Steps; 2]) {
        let ((sign_x, faces_x), (sign_y, faces_y)) = (self.x.faces(), self.y.faces());
        select_unpredictable(
            self.y.overlap() <= self.x.overlap(),
            (Dir2::raw(0, sign_y << 30), corners(self.x.shared(), faces_y)),
            (Dir2::raw(sign_x << 30, 0), corners(faces_x, self.y.shared())),
        )
    }

    #[inline(always)]
    pub fn manifold(&self) -> Option<Manifold> {
        let (contact, (normal, [p, q])) = (self.contact()?, self.way_out());
        let along = normal.perp().q30().map(|c| i64::from(c != 0));
        let stretch = (q - p).zip(along, |size, is_along| size * is_along);
        if self.has_circle || stretch.is_zero() {
            return Some(Manifold::single(contact));
        }
        let end =
            |quarters| ManifoldPoint { point: self.bodies.round(quarters), depth: contact.depth };
        let (first, second) = (end((p + q - stretch) * 2), end((p + q + stretch) * 2));
        Some(Manifold { normal, first, second: Some(second) })
    }
}

#[inline(always)]
fn corners(x: [i64; 2], y: [i64; 2]) -> [Steps; 2] {
    [Steps::new(x[0], y[0]), Steps::new(x[1], y[1])]
}
