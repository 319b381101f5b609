//! Turning exact places into points that shift, mirror and swap with the scene.

use super::face::Face;
use super::search::Pair;
use crate::math::round::{narrow, nearest};
use crate::math::{Dir2, Fx, Steps, Vec2};

/// A place on the stretch where two features face each other, as the mean of four corners.
/// They lie on both cores, so the mean is somewhere in between.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub sum: Steps,
    /// How many of the four belong to `a`.
    pub from_a: i64,
}

impl Spot {
    /// The corner that is opposite `face`.
    #[inline(always)]
    pub fn opposite(face: &Face, corner: Steps) -> Self {
        Self { sum: corner * 4, from_a: face.owner.pick(0, 4) }
    }

    #[inline(always)]
    pub fn between(on_a: Steps, on_b: Steps) -> Self {
        Self { sum: (on_a + on_b) * 2, from_a: 2 }
    }

    /// Halfway between two ends of a stretch, whose sums are even.
    #[inline(always)]
    pub fn middle([p, q]: [Self; 2]) -> Self {
        let sum = p.sum + q.sum;
        Self { sum: Steps::new(sum.x >> 1, sum.y >> 1), from_a: (p.from_a + q.from_a) >> 1 }
    }
}

/// What rounding an answer needs to know of each shape, as `[a, b]`.
#[derive(Clone, Copy, Debug)]
pub struct Bodies {
    pub twice_centers: [Steps; 2],
    pub radii: [i64; 2],
}

impl Bodies {
    #[inline(always)]
    pub fn of(Pair { a, b }: &Pair<'_>) -> Self {
        Self {
            twice_centers: [a.twice_center, b.twice_center],
            radii: [a.radius.steps(), b.radius.steps()],
        }
    }

    #[inline(always)]
    pub fn radius(&self) -> i64 {
        self.radii[0] + self.radii[1]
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

    /// Rounds a point that is given in quarter steps.
    #[inline(always)]
    pub fn round(&self, quarters: Steps) -> Vec2 {
        let [a, b] = self.twice_centers;
        Steps::new(toward(quarters.x, a.x, b.x), toward(quarters.y, a.y, b.y)).saturate()
    }
}

/// Rounds quarter steps toward the centre of `a`, or failing that of `b`, each given doubled.
/// Rounding relative to the world would change when the scene is shifted or mirrored.
#[inline(always)]
pub fn toward(quarters: i64, a: i64, b: i64) -> i64 {
    let up = quarters < 2 * a + i64::from(a < b);
    (quarters + 3 * i64::from(up)) >> 2
}

/// One component of `normal * length`, rounded away from zero by enough to cover a component that
/// is short by `doubt`, so that a move by it gains at least `length` along the true normal.
#[inline(always)]
pub fn outward(component: i32, doubt: i64, length: Fx) -> i64 {
    let component = i64::from(component);
    let (sign, below_one) = ((component >> 63) | 1, (1 << 30) - 1);
    let most = narrow(component + sign * doubt);
    (i64::from(most) * length.steps() + (below_one & !(component >> 63))) >> 30
}
