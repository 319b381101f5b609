//! Asking the scenery once for a whole move.

use crate::{Bounds, Frac, Obstacle, Scenery, Vec2};

/// Enough for the solid tiles round a body of about a tile's size.
const ROOM: usize = 16;

type Found<'a, S> = Obstacle<<S as Scenery>::Shape<'a>, <S as Scenery>::Id>;

/// Obstacles, each after its reach.
pub type Kept<'a, S> = heapless::Vec<(Bounds, Found<'a, S>), ROOM>;

/// Scenery with the obstacles of one region to hand. It changes no answer: a path that leaves the
/// region, or any path if they did not all fit, goes to the scenery itself.
pub struct Near<'a, 'b, S: Scenery + ?Sized> {
    scenery: &'b S,
    region: Option<Bounds>,
    kept: &'a [(Bounds, Found<'b, S>)],
}

impl<'a, 'b, S: Scenery + ?Sized> Near<'a, 'b, S> {
    pub fn new(scenery: &'b S) -> Self {
        Self { scenery, region: None, kept: &[] }
    }

    pub fn gather(scenery: &'b S, region: Bounds, kept: &'a mut Kept<'b, S>) -> Self {
        let mut do_all_fit = true;
        Self::ask(scenery, region, Vec2::ZERO, &mut |found| {
            do_all_fit &= kept.push((found.swept_bounds(), found)).is_ok();
            Frac::ONE
        });
        Self { scenery, region: do_all_fit.then_some(region), kept }
    }

    /// Calls `visit` with at least each obstacle on the path whose reach meets `within`.
    #[inline]
    pub fn each(
        &self,
        (bounds, by): (Bounds, Vec2),
        within: Bounds,
        mut visit: impl FnMut(&Found<'b, S>) -> Frac,
    ) {
        if self.region.is_some_and(|region| region.union(within) == region) {
            for (_, found) in self.kept.iter().filter(|(reach, _)| reach.meets(within)) {
                visit(found);
            }
        } else {
            let mut until = Frac::ONE;
            Self::ask(self.scenery, bounds, by, &mut |found| {
                if found.swept_bounds().meets(within) {
                    until = visit(&found);
                }
                until
            });
        }
    }

    /// By way of `dyn`, so that the scenery's search is compiled once.
    #[inline(never)]
    fn ask(scenery: &'b S, bounds: Bounds, by: Vec2, visit: &mut dyn FnMut(Found<'b, S>) -> Frac) {
        scenery.along(bounds, by, visit);
    }
}
