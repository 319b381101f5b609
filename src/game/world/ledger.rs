//! What a separation notes for each moving id. It is kept in the caller's buffer for pairs, so that
//! neither the saved world nor the caller needs more storage.

use crate::Vec2;

/// One place of the buffer.
pub type Place = (u32, u32);

/// How far the crowd has pushed each id, from `first` on.
pub struct Pushes<'a> {
    pub first: u32,
    pub places: &'a mut [Place],
}

impl Pushes<'_> {
    #[inline]
    pub const fn read((x, y): Place) -> Vec2 {
        Vec2::from_bits([x.cast_signed(), y.cast_signed()])
    }

    #[inline]
    pub const fn write(push: Vec2) -> Place {
        (push.x.to_bits().cast_unsigned(), push.y.to_bits().cast_unsigned())
    }

    #[inline]
    pub fn get(&self, id: u32) -> Vec2 {
        let place = self.places.get(id.wrapping_sub(self.first) as usize);
        place.copied().map_or(Vec2::ZERO, Self::read)
    }

    #[inline]
    pub fn set(&mut self, id: u32, push: Vec2) {
        if let Some(place) = self.places.get_mut(id.wrapping_sub(self.first) as usize) {
            *place = Self::write(push);
        }
    }

    /// Each id from `first` on, and its push.
    #[inline]
    pub fn numbered(first: u32, places: &[Place]) -> impl Iterator<Item = (u32, Vec2)> + use<'_> {
        (first..u32::MAX).zip(places.iter().copied().map(Pushes::read))
    }
}

/// A bit for each id from `first` on, in the first word of each place.
pub struct Marks<'a> {
    pub first: u32,
    pub places: &'a mut [Place],
}

impl Marks<'_> {
    /// How many places this many ids take.
    #[inline]
    pub const fn places(ids: usize) -> usize {
        ids.div_ceil(32)
    }

    #[inline]
    pub fn set(&mut self, id: u32) {
        let offset = id.wrapping_sub(self.first);
        if let Some((bits, _)) = self.places.get_mut(offset as usize / 32) {
            *bits |= 1 << (offset % 32);
        }
    }

    #[inline]
    pub fn has(&self, id: u32) -> bool {
        let offset = id.wrapping_sub(self.first);
        self.places
            .get(offset as usize / 32)
            .is_some_and(|(bits, _)| bits >> (offset % 32) & 1 != 0)
    }
}
