//! Testing many pushes in one scene. Nearly all are blocked, and mostly by the same few parts.

use super::laid::{Piece, Solid};
use super::pairs::{self, DOUBT};
use super::seams;
use crate::space::Vector;

/// How two parts block a push: by a number of steps that it could change and still be blocked.
pub type Test<V> = fn(Piece<'_, V>, Piece<'_, V>) -> Option<i64>;

/// The quicker test, which learns nothing of other pushes.
pub fn at_all<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> Option<i64> {
    pairs::overlaps(a, b).then_some(0)
}

pub fn by_how_much<V: Vector>(a: Piece<'_, V>, b: Piece<'_, V>) -> Option<i64> {
    pairs::contact(a, b).map(|contact| contact.depth.steps() - DOUBT)
}

/// The indices of the parts that blocked the last push, which are tested first.
#[derive(Default)]
pub struct Suspects([usize; 2]);

impl Suspects {
    /// `None` exactly if the scene [`is_clear_after`](super::union::is_clear_after) the push.
    pub fn block<V: Vector>(
        &mut self,
        scene: (Solid<'_, V>, Solid<'_, V>),
        push: V,
        test: Test<V>,
    ) -> Option<i64> {
        let block = |a: Solid<'_, V>, b: Solid<'_, V>| {
            let [i, j] = self.0;
            let mut blocks = |(p, q): (Piece<'_, V>, Piece<'_, V>)| {
                test(p, q).inspect(|_| self.0 = [p.index, q.index])
            };
            let mut others = pairs::within(a, b, 0).filter(|(p, q)| [p.index, q.index] != [i, j]);
            blocks((a.piece(i), b.piece(j)))
                .or_else(|| others.find_map(blocks))
                .or_else(|| seams::any_wedged(a, b, &mut |_| true).then_some(0))
        };
        pairs::after(scene, push, block).unwrap_or(Some(0))
    }
}
