//! Testing many pushes in one scene. Nearly all are blocked, and mostly by the same few parts.

use super::laid::{IS_BARE_METAL, Solid};
use super::pairs::{self, DOUBT, widen};
use super::seams;
use crate::math::Steps3;
use crate::space::Vector;

/// How many pits are remembered.
const PITS: usize = if IS_BARE_METAL { 1 } else { 8 };

/// Pushes that leave two parts overlapping: those within their depth of one that did.
#[derive(Clone, Copy, Default)]
struct Pit {
    center: Steps3,
    radius: i64,
}

/// What has been learnt from the pushes that were blocked. It saves time, and changes no answer.
pub struct Blocked<'a, V: Vector> {
    scene: (Solid<'a, V>, Solid<'a, V>),
    pits: [Pit; PITS],
    oldest: usize,
    /// The parts that blocked the last push.
    suspects: [usize; 2],
}

impl<'a, V: Vector> Blocked<'a, V> {
    pub fn new(scene: (Solid<'a, V>, Solid<'a, V>)) -> Self {
        Self { scene, pits: [Pit::default(); PITS], oldest: 0, suspects: [0; 2] }
    }

    /// Whether every push within `slack` steps of this one is known to be blocked.
    pub fn surrounds(&self, push: V, slack: i64) -> bool {
        let holds = |pit: &Pit| (widen(push) - pit.center).is_under((pit.radius - slack).max(0));
        self.pits.iter().fold(false, |any, pit| any | holds(pit))
    }

    /// As [`is_clear_after`](super::union::is_clear_after).
    pub fn lets_through(&mut self, push: V) -> bool {
        let is_clear = |a: Solid<'_, V>, b: Solid<'_, V>| {
            let [i, j] = self.suspects;
            let others = pairs::of(a, b).filter(|(p, q)| [p.index, q.index] != [i, j]);
            for (p, q) in core::iter::once((a.piece(i), b.piece(j))).chain(others) {
                if let Some(contact) = pairs::contact(p, q) {
                    let radius = contact.depth.steps() - DOUBT;
                    self.pits[self.oldest % PITS] = Pit { center: widen(push), radius };
                    (self.oldest, self.suspects) = (self.oldest + 1, [p.index, q.index]);
                    return false;
                }
            }
            !seams::any_wedged(a, b, &mut |_| true)
        };
        pairs::after(self.scene, push, is_clear) == Some(true)
    }
}
