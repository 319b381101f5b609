//! What a move reports.

use crate::{Checksum, Checksummer, Dir2, Vec2};

/// The most [`touches`](Moved::touches) that one move lists.
pub const MAX_TOUCHES: usize = 8;

/// An obstacle that a body ran into, stood on or was pushed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Touch<Id = u32> {
    /// The obstacle's id.
    pub id: Id,
    /// Out of the obstacle, toward the body.
    pub normal: Dir2,
}

/// The outcome of [`Mover::move_and_slide`](crate::Mover::move_and_slide).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Moved<Id = u32> {
    /// How far to move the body.
    pub travel: Vec2,
    /// The part of `travel` that came from being carried or pushed.
    pub carried: Vec2,
    /// What it stands on at the end.
    pub floor: Option<Touch<Id>>,
    /// A wall that it met on the way: of several, the one that it moved at most squarely.
    pub wall: Option<Touch<Id>>,
    /// A ceiling that it met on the way, chosen likewise.
    pub ceiling: Option<Touch<Id>>,
    /// Whether there was no room for it: an obstacle pushed it against another, or it started
    /// inside one and found no way out. It has made no move of its own, and may overlap them.
    pub is_crushed: bool,
    /// Whether it touched over [`MAX_TOUCHES`] obstacles, so that `touches` has only the least ids.
    pub has_more_touches: bool,
    /// In order, and then `None`.
    touches: [Option<Touch<Id>>; MAX_TOUCHES],
}

impl<Id: Copy + Ord> Moved<Id> {
    /// Each obstacle that it touched, once, in order of id. Of two normals on one obstacle, it has
    /// the more vertical. See also [`has_more_touches`](Self::has_more_touches).
    pub fn touches(&self) -> impl Iterator<Item = Touch<Id>> + use<Id> {
        self.touches.into_iter().flatten()
    }

    pub(super) const NOWHERE: Self = Self {
        travel: Vec2::ZERO,
        carried: Vec2::ZERO,
        floor: None,
        wall: None,
        ceiling: None,
        is_crushed: false,
        has_more_touches: false,
        touches: [None; MAX_TOUCHES],
    };

    pub(super) fn list(&mut self, mut touch: Touch<Id>) {
        let rank = |Touch { normal, .. }: Touch<Id>| (normal.y().abs(), normal.y(), normal.x());
        for place in &mut self.touches {
            let listed = place.get_or_insert(touch);
            if listed.id == touch.id {
                *listed = core::cmp::max_by_key(*listed, touch, |&touch| rank(touch));
                return;
            }
            if listed.id > touch.id {
                core::mem::swap(listed, &mut touch);
            }
        }
        self.has_more_touches = true;
    }
}

impl<Id: Checksum> Checksum for Touch<Id> {
    fn add_to(&self, sum: &mut Checksummer) {
        (&self.id, self.normal).add_to(sum);
    }
}

impl<Id: Checksum> Checksum for Moved<Id> {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.travel, self.carried, &self.floor, &self.wall, &self.ceiling).add_to(sum);
        (self.is_crushed, self.has_more_touches, &self.touches).add_to(sum);
    }
}
