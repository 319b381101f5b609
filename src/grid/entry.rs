//! What goes into a grid, and what it is kept in.

use core::array;

use crate::shape::Bounds;

/// Room for one entry of a [`Grid`](crate::Grid): 64 bytes in 2D.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Slot<const D: usize = 2>([[i32; 8]; D]);

impl<const D: usize> Slot<D> {
    /// What to fill new storage with.
    pub const EMPTY: Self = Self([[0; 8]; D]);
}

impl<const D: usize> Default for Slot<D> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// What a [`Grid`](crate::Grid) knows of one shape.
///
/// ```
/// use fixcollide::{Bounds, Entry, vec2};
///
/// const BULLETS: u32 = 1 << 3;
/// let bounds = Bounds::new(vec2!(0, 0), vec2!(0.1, 0.1));
/// let never_paired_with_bullets = Entry::new(7, bounds).layers(BULLETS).mask(!BULLETS);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry<const D: usize = 2> {
    pub(crate) region: Region<D>,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) id: u32,
}

impl Entry {
    /// An entry in layer 1, the lowest bit, that pairs with every layer.
    /// Give each entry of a grid its own id.
    #[inline]
    #[must_use]
    pub const fn new(id: u32, bounds: Bounds) -> Self {
        Self { region: Region::of(bounds), layers: 1, mask: u32::MAX, id }
    }
}

impl<const D: usize> Entry<D> {
    /// Sets the layers that it is in, a bit each.
    #[inline]
    #[must_use]
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the layers that it pairs with.
    #[inline]
    #[must_use]
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// How many words an entry takes: the least corner, the greatest, layers, mask and id.
    pub(super) const WORDS: usize = 2 * D + 3;

    #[inline]
    pub(super) fn word(&self, index: usize) -> i32 {
        let rest = [self.layers, self.mask, self.id].map(u32::cast_signed);
        let mut words = self.region.min.iter().chain(&self.region.max).chain(&rest);
        words.nth(index).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn from_words(word: impl Fn(usize) -> i32) -> Self {
        let region = Region { min: array::from_fn(&word), max: array::from_fn(|d| word(D + d)) };
        let [layers, mask, id] = array::from_fn(|i| word(2 * D + i).cast_unsigned());
        Self { region, layers, mask, id }
    }
}

/// Bounds in any number of dimensions, in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region<const D: usize> {
    pub min: [i32; D],
    pub max: [i32; D],
}

impl Region<2> {
    #[inline]
    pub const fn of(bounds: Bounds) -> Self {
        Self { min: bounds.min().to_bits(), max: bounds.max().to_bits() }
    }
}

impl<const D: usize> Region<D> {
    /// All that is within `reach` of `point` along each axis. Distances saturate, so the greatest
    /// reach takes in the whole world.
    #[inline]
    pub fn around(point: [i32; D], reach: i32) -> Self {
        if reach == i32::MAX {
            return Self { min: [i32::MIN; D], max: [i32::MAX; D] };
        }
        let (min, max) =
            (point.map(|p| p.saturating_sub(reach)), point.map(|p| p.saturating_add(reach)));
        Self { min, max }
    }

    #[inline]
    pub fn size(&self) -> [u32; D] {
        array::from_fn(|d| self.max[d].wrapping_sub(self.min[d]).cast_unsigned())
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (0..D).fold(true, |all, d| {
            all & (self.min[d] <= other.max[d]) & (other.min[d] <= self.max[d])
        })
    }

    /// Whether `inner` is inside without touching, which shows that the world's edge has not cut it.
    #[inline]
    pub fn surrounds(&self, inner: &Self) -> bool {
        (0..D)
            .fold(true, |all, d| all & (self.min[d] < inner.min[d]) & (inner.max[d] < self.max[d]))
    }

    /// Whether any of this is within `range` of `point`.
    #[inline]
    pub fn is_near(&self, point: [i32; D], range: i32) -> bool {
        let gap = |d: usize| point[d].abs_diff(point[d].max(self.min[d]).min(self.max[d]));
        range == i32::MAX || is_within::<D>(gap, range)
    }

    /// Whether all of this is within `range` of `point`.
    #[inline]
    pub fn is_all_near(&self, point: [i32; D], range: i32) -> bool {
        is_within::<D>(
            |d| point[d].abs_diff(self.min[d]).max(point[d].abs_diff(self.max[d])),
            range,
        )
    }
}

#[inline]
fn is_within<const D: usize>(component: impl Fn(usize) -> u32, range: i32) -> bool {
    let square = |length: u32| u64::from(length) * u64::from(length);
    (0..D).map(component).map(square).fold(0, u64::saturating_add) <= square(range.unsigned_abs())
}
