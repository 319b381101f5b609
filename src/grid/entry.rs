//! What goes into a grid, and what it is kept in.

use core::array;
use core::cell::Cell;

use crate::math::round::product;
use crate::shape::Bounds;
use crate::space::Vector;

/// Room for one entry of a [`Grid`](crate::Grid): 64 bytes in 2D, and 96 in 3D.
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

impl<const D: usize> Entry<D> {
    /// An entry in layer 1, the lowest bit, that pairs with every layer.
    /// Give each entry of a grid its own id.
    #[inline]
    #[must_use]
    pub fn new(id: u32, bounds: Bounds<impl Vector<Bits = [i32; D]>>) -> Self {
        Self { region: Region::of(bounds), layers: 1, mask: u32::MAX, id }
    }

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

    #[inline(always)]
    pub(super) fn columns(&self) -> Columns<i32, D> {
        let Region { min, max } = self.region;
        let (layers, mask, id) =
            (self.layers.cast_signed(), self.mask.cast_signed(), self.id.cast_signed());
        Columns { min, max, layers, mask, id }
    }
}

/// Something for each word of an entry: the word, a column of such words, or lanes of them.
#[derive(Clone, Copy, Debug)]
pub struct Columns<T, const D: usize> {
    pub min: [T; D],
    pub max: [T; D],
    pub layers: T,
    pub mask: T,
    pub id: T,
}

impl<T: Copy, const D: usize> Columns<T, D> {
    /// Which column is which.
    #[inline(always)]
    pub fn numbered(of: impl Fn(usize) -> T) -> Self {
        let id = of(2 * D + 2);
        let (mut min, mut max) = ([id; D], [id; D]);
        for d in 0..D {
            (min[d], max[d]) = (of(d), of(D + d));
        }
        Self { min, max, layers: of(2 * D), mask: of(2 * D + 1), id }
    }

    #[inline(always)]
    pub fn nth(&self, n: usize) -> T {
        match n.checked_sub(2 * D) {
            None if n < D => self.min[n],
            None => self.max[n - D],
            Some(0) => self.layers,
            Some(1) => self.mask,
            Some(_) => self.id,
        }
    }

    #[inline(always)]
    pub fn map<U: Copy>(&self, convert: impl Fn(T) -> U) -> Columns<U, D> {
        Columns::numbered(
            #[inline(always)]
            |n| convert(self.nth(n)),
        )
    }
}

impl<'a, W, const D: usize> Columns<&'a [W], D> {
    /// Columns of `len` words that start `stride` apart.
    #[inline(always)]
    pub fn cut(words: &'a [W], stride: usize, len: usize) -> Option<Self> {
        Self::numbered(|n| words.get(n * stride..).unwrap_or_default()).window(0, len)
    }

    /// `len` entries from `start` on. The compiler then knows that one bounds check serves all.
    #[inline(always)]
    pub fn window(&self, start: usize, len: usize) -> Option<Self> {
        let part = |column: &'a [W]| column.get(start..)?.get(..len);
        let (mut min, mut max) = (self.min, self.max);
        for d in 0..D {
            (min[d], max[d]) = (part(min[d])?, part(max[d])?);
        }
        Some(Self {
            min,
            max,
            layers: part(self.layers)?,
            mask: part(self.mask)?,
            id: part(self.id)?,
        })
    }

    #[inline(always)]
    pub fn evened(&self) -> Option<Self> {
        self.window(0, self.id.len())
    }
}

impl<const D: usize> Columns<&[Cell<i32>], D> {
    #[inline(always)]
    pub fn set(&self, i: usize, words: &Columns<i32, D>) {
        for n in 0..Entry::<D>::WORDS {
            if let Some(cell) = self.nth(n).get(i) {
                cell.set(words.nth(n));
            }
        }
    }
}

impl<const D: usize> Columns<&[i32], D> {
    #[inline(always)]
    pub fn entry(&self, i: usize) -> Option<Entry<D>> {
        self.id.get(i)?;
        let Columns { min, max, layers, mask, id } = self.map(
            #[inline(always)]
            |column| column.get(i).copied().unwrap_or_default(),
        );
        let (layers, mask, id) = (layers.cast_unsigned(), mask.cast_unsigned(), id.cast_unsigned());
        Some(Entry { region: Region { min, max }, layers, mask, id })
    }
}

/// Bounds in any number of dimensions, in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region<const D: usize> {
    pub min: [i32; D],
    pub max: [i32; D],
}

impl<const D: usize> Region<D> {
    pub const WORLD: Self = Self { min: [i32::MIN; D], max: [i32::MAX; D] };
    /// Inside out, so that any point widens it to that point.
    pub const NOWHERE: Self = Self { min: [i32::MAX; D], max: [i32::MIN; D] };

    #[inline(always)]
    pub fn of(bounds: Bounds<impl Vector<Bits = [i32; D]>>) -> Self {
        Self { min: bounds.min().to_bits(), max: bounds.max().to_bits() }
    }

    /// All that is within `reach` of `point` along each axis. Distances saturate, so the greatest
    /// reach takes in the whole world.
    #[inline(always)]
    pub fn around(point: [i32; D], reach: i32) -> Self {
        if reach == i32::MAX {
            return Self::WORLD;
        }
        Self { min: point, max: point }.grown(reach)
    }

    #[inline(always)]
    pub fn grown(&self, margin: i32) -> Self {
        let min = self.min.map(|side| side.saturating_sub(margin));
        Self { min, max: self.max.map(|side| side.saturating_add(margin)) }
    }

    #[inline(always)]
    pub fn size(&self) -> [u32; D] {
        zip(self.max, self.min, |max, min| max.wrapping_sub(min).cast_unsigned())
    }

    /// Whether `inner` is inside without touching, which shows that the world's edge has not cut it.
    #[inline(always)]
    pub fn surrounds(&self, inner: &Self) -> bool {
        (0..D)
            .fold(true, |all, d| all & (self.min[d] < inner.min[d]) & (inner.max[d] < self.max[d]))
    }

    /// Whether any of this is within `range` of `point`.
    #[inline(always)]
    pub fn is_near(&self, point: [i32; D], range: i32) -> bool {
        let nearest = zip(zip(point, self.min, i32::max), self.max, i32::min);
        let gaps = zip(point, nearest, i32::abs_diff);
        range == i32::MAX || is_within::<D>(gaps, range)
    }
}

#[inline(always)]
fn is_within<const D: usize>(offset: [u32; D], range: i32) -> bool {
    let square = |length: u32| product(length, length);
    offset.into_iter().map(square).fold(0, u64::saturating_add) <= square(range.unsigned_abs())
}

/// Combines two values for each axis. The remainder shows even a build that is optimized for size
/// that no index is out of bounds.
#[inline(always)]
pub fn zip<A: Copy, B: Copy, T, const D: usize>(
    a: [A; D],
    b: [B; D],
    combine: impl Fn(A, B) -> T,
) -> [T; D] {
    array::from_fn(|d| combine(a[d % D], b[d % D]))
}
