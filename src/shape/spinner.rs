//! Turning any core again and again, in borrowed storage.

use super::{Core, outline, place, reach};
use crate::math::{Rot2, Steps, Vec2};

/// A core, and room to turn it in.
pub struct Spinner<'a> {
    core: Core<'a>,
    is_sturdy: bool,
    room: &'a mut [Vec2],
}

impl<'a> Spinner<'a> {
    /// `room` must hold the corners twice.
    #[inline(always)]
    pub fn new(core: Core<'a>, room: &'a mut [Vec2]) -> Self {
        Self { core, is_sturdy: outline::is_sturdy(core.corners(), reach::room(core.radius)), room }
    }

    /// The core as placing would leave it, turned about its origin and moved to `origin`.
    #[inline(always)]
    pub fn at(&mut self, origin: Vec2, rotation: Rot2) -> Core<'_> {
        let Core { padded, count, radius, .. } = self.core;
        if rotation == Rot2::IDENTITY {
            return Core::new(origin, padded, count, radius);
        }
        let (turned, hull) =
            self.room.split_at_mut_checked(self.room.len() / 2).unwrap_or_default();
        let mut first = None;
        let mut corners = self.core.corners().iter().map(|&corner| {
            let offset = rotation.turn(Steps::of(corner));
            if self.is_sturdy { offset.narrow() } else { place::within_reach(offset, radius) }
        });
        for place in turned.iter_mut() {
            *place = corners.next().or(first).unwrap_or_default();
            first.get_or_insert(*place);
        }
        let corners = turned.get(..count).unwrap_or_default();
        if !self.is_sturdy
            && !outline::is_core(corners)
            && let Ok(count) = outline::wrap_into(corners, hull)
        {
            return Core::new(origin, hull, count.into(), radius);
        }
        Core::new(origin, turned, count, radius)
    }
}
