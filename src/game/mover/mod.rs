//! Move and slide.
//!
//! A move has three stages: `ride` goes with the obstacles that move, `escape` gets out of any
//! overlap, and `walk` makes the body's own move, with `slip` for where a tie or rounding would hold
//! it. But for an escape, the body only ever moves by sweeps that `cast` has found exactly clear,
//! which is why it needs no skin.

pub(super) mod body;
pub(super) mod cast;
mod escape;
mod moved;
pub(super) mod near;
mod ride;
mod slip;
mod walk;

pub use moved::{MAX_TOUCHES, Moved, Touch};

use body::Body;
use cast::{Caster, Floors, Moving};
use near::{Kept, Near};
use walk::Walk;

use crate::shape::Spare;
use crate::{Angle, Checksum, Checksummer, Convex, Frac, Fx, Scenery, Up, Vec2};

/// How a body moves through [`Scenery`]. These are only settings: nothing is kept between moves.
///
/// ```
/// use fixcollide::{Aabb, Mover, Up, fx, vec2};
///
/// const HERO: Mover = Mover { step: fx!(0.3), ..Mover::new(Up::Y) };
/// let level = [Aabb::new(vec2!(-9, -1), vec2!(9, 0))?, Aabb::new(vec2!(4, 0), vec2!(5, 9))?];
/// let body = Aabb::new(vec2!(0, 1), vec2!(1, 3))?;
///
/// let moved = HERO.move_and_slide(&body, vec2!(6, -4), &level);
/// assert_eq!(body.moved(moved.travel).min(), vec2!(3, 0));
/// assert_eq!((moved.floor.unwrap().id, moved.wall.unwrap().id), (0, 1));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mover {
    /// Which way is up. With `None`, every surface is a wall, one-way obstacles stop nothing, and
    /// the other settings have no effect.
    pub up: Option<Up>,
    /// The steepest floor, and the steepest ceiling. Anything steeper is a wall.
    pub max_slope: Angle,
    /// The highest ledge that it walks up.
    pub step: Fx,
    /// The furthest that it is drawn down to stay on the ground while it walks.
    pub snap: Fx,
    /// Whether it falls through one-way obstacles. One tick of falling is enough.
    pub drops: bool,
}

impl Mover {
    /// For a game that is seen from above, and has no floor.
    pub const TOP_DOWN: Self = Self { up: None, ..Self::new(Up::Y) };

    /// For a game that is seen from the side: floors of up to 45°, no steps and no snapping.
    #[must_use]
    pub const fn new(up: Up) -> Self {
        let max_slope = Angle::from_bits(1 << 29);
        Self { up: Some(up), max_slope, step: Fx::ZERO, snap: Fx::ZERO, drops: false }
    }

    /// Moves `shape` by as much of `by` as `scenery` allows, sliding along what it meets. Obstacles
    /// that have moved in this tick carry it and push it first.
    ///
    /// Moved by the `travel` of the answer, it overlaps nothing solid unless it `is_crushed`.
    pub fn move_and_slide<S: Scenery + ?Sized>(
        &self,
        shape: &impl Convex,
        by: Vec2,
        scenery: &S,
    ) -> Moved<S::Id> {
        self.move_body(Body::new(shape, &mut Spare::default()), by, scenery)
    }

    fn move_body<S: Scenery + ?Sized>(
        &self,
        body: Body<'_>,
        by: Vec2,
        scenery: &S,
    ) -> Moved<S::Id> {
        let mut kept = Kept::<S>::new();
        let margin = by.x.abs().max(by.y.abs()) + self.step.max(self.snap).max(Fx::ZERO);
        // The square round a long move holds far more than its path does.
        let near = if margin <= body.size() * 2 {
            Near::gather(scenery, body.bounds().grown(margin + walk::FOOT), &mut kept)
        } else {
            Near::new(scenery)
        };
        let floors = self.up.map(|up| Floors { up, least_rise: self.least_rise() });
        let one_way = floors.filter(|_| !self.drops);
        let caster = Caster { near: &near, one_way, moving: Moving::AtEnd };
        Walk::new(self, floors, caster, body, by).finish()
    }

    /// The cosine of the steepest floor, less enough that a slope of just that angle still counts
    /// once its corners are rounded.
    fn least_rise(&self) -> Frac {
        Frac::from_bits((self.max_slope.cos().to_bits() - (1 << 14)).max(1))
    }
}

impl Checksum for Mover {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.up, self.max_slope, self.step, self.snap, self.drops).add_to(sum);
    }
}
