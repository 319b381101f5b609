//! Testing many pushes in one scene. Nearly all are blocked, and mostly by the same few parts.

use super::laid::{Piece, Solid};
use super::pairs::{self, DOUBT, widen};
use super::seams;
use crate::space::Vector;

/// What was learnt from the last push that was blocked. It saves time, and changes no answer.
pub struct Blocked<'a, V: Vector> {
    scene: (Solid<'a, V>, Solid<'a, V>),
    push: V,
    /// The parts that then overlapped.
    suspects: [usize; 2],
    /// They do so after any push that is fewer steps than this from that one.
    depth: i64,
}

impl<'a, V: Vector> Blocked<'a, V> {
    pub fn new(scene: (Solid<'a, V>, Solid<'a, V>)) -> Self {
        Self { scene, push: V::default(), suspects: [0; 2], depth: 0 }
    }

    /// Whether every push within `slack` steps of this one is known to be blocked.
    pub fn surrounds(&self, push: V, slack: i64) -> bool {
        (widen(push) - widen(self.push)).is_under((self.depth - slack).max(0))
    }

    /// As [`is_clear_after`](super::union::is_clear_after).
    pub fn lets_through(&mut self, push: V) -> bool {
        let is_clear = |a: Solid<'_, V>, b: Solid<'_, V>| {
            let [i, j] = self.suspects;
            let mut blocks = |(p, q): (Piece<'_, V>, Piece<'_, V>)| {
                pairs::contact(p, q).is_some_and(|contact| {
                    (self.push, self.suspects) = (push, [p.index, q.index]);
                    self.depth = contact.depth.steps() - DOUBT;
                    true
                })
            };
            if blocks((a.piece(i), b.piece(j)))
                || pairs::within(a, b, 0).filter(|(p, q)| [p.index, q.index] != [i, j]).any(blocks)
            {
                return false;
            }
            !seams::any_wedged(a, b, &mut |_| true)
        };
        pairs::after(self.scene, push, is_clear) == Some(true)
    }
}
