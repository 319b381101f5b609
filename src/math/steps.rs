//! The kernel's own vector: exact, where [`Vec2`] would saturate.

use super::round::{limit, low, narrow, product};
use super::{Dir2, Frac, Fx, Root, Vec2, operator};

/// A vector in steps, wide enough for any offset across the world and any corner beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    pub x: i64,
    pub y: i64,
}

impl Steps {
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn of(v: Vec2) -> Self {
        Self::new(v.x.steps(), v.y.steps())
    }

    /// The offset that leads from one position to another.
    #[inline]
    pub const fn between(from: Vec2, to: Vec2) -> Self {
        Self::new(to.x.steps() - from.x.steps(), to.y.steps() - from.y.steps())
    }

    #[inline]
    pub const fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub const fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    /// For two vectors that may both span the world.
    #[inline]
    pub const fn wide_dot(self, other: Self) -> i128 {
        self.x as i128 * other.x as i128 + self.y as i128 * other.y as i128
    }

    #[inline]
    pub const fn wide_cross(self, other: Self) -> i128 {
        self.perp().wide_dot(other)
    }

    /// This share of a vector of up to 2^32 steps, to the nearest step.
    #[inline]
    pub const fn share(self, share: Frac) -> Self {
        Self::new(share.of(self.x), share.of(self.y))
    }

    #[inline]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    #[inline]
    pub const fn is_zero(self) -> bool {
        self.x | self.y == 0
    }

    /// `|x| + |y|`, which is never less than the length.
    #[inline]
    pub const fn taxicab(self) -> i64 {
        self.x.abs() + self.y.abs()
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    pub const fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub const fn negated_if(self, condition: bool) -> Self {
        let flip = -(condition as i64);
        Self::new((self.x ^ flip) - flip, (self.y ^ flip) - flip)
    }

    /// Whether this is inside the world.
    #[inline]
    pub const fn is_position(self) -> bool {
        (self.x.wrapping_add(1 << 31) | self.y.wrapping_add(1 << 31)) >> 32 == 0
    }

    /// Whether both components are within `±reach`, exclusive, where that is positive.
    #[inline]
    pub const fn is_inside(self, reach: i64) -> bool {
        let (shift, width) = (reach - 1, (2 * reach - 1).cast_unsigned());
        ((self.x + shift).cast_unsigned() < width) & ((self.y + shift).cast_unsigned() < width)
    }

    /// The squared length, unless it needs over 64 bits.
    #[inline]
    pub const fn length_squared(self) -> Option<u64> {
        if !self.is_inside(1 << 32) {
            return None;
        }
        let (x, y) = (low(self.x.unsigned_abs()), low(self.y.unsigned_abs()));
        product(x, x).checked_add(product(y, y))
    }

    /// Whether the length is less than `limit`, which is from 0 to 2^31.
    #[inline]
    pub const fn is_under(self, limit: i64) -> bool {
        // Squares that wrap are ruled out by the other test, and this needs no branch.
        let square = self.x.wrapping_mul(self.x).wrapping_add(self.y.wrapping_mul(self.y));
        self.is_inside(1 << 31) & (square < limit * limit)
    }

    /// The length, if [`Self::is_under`].
    #[inline]
    pub const fn length_under(self, limit: i64) -> Option<Root> {
        if self.is_under(limit) { Some(Root::of(self.dot(self).cast_unsigned())) } else { None }
    }

    /// The length, rounded up. Past 2^32 steps, twice what an answer can hold, it is only near.
    #[inline]
    pub const fn length(self) -> i64 {
        let (_, length, scale) = self.measured();
        length.ceil() << scale
    }

    /// The direction, which is +y for a zero vector.
    #[inline]
    pub const fn direction(self) -> Dir2 {
        let (v, length, _) = self.measured();
        if v.is_zero() { Dir2::Y } else { Dir2::along(v, length) }
    }

    /// This vector, or a quarter of it if its square needs over 64 bits; the length of that; and
    /// the shift that restores it.
    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "callers that want both length and direction share it"
    )]
    const fn measured(self) -> (Self, Root, u32) {
        let (v, scale, square) = if let Some(square) = self.length_squared() {
            (self, 0, square)
        } else {
            core::hint::cold_path();
            let quarter = Self::new(self.x / 4, self.y / 4);
            (quarter, 2, quarter.dot(quarter).cast_unsigned())
        };
        (v, Root::of(square), scale)
    }

    /// As a vector, which the caller has shown it to fit.
    #[inline]
    pub const fn narrow(self) -> Vec2 {
        Vec2::from_bits([narrow(self.x), narrow(self.y)])
    }

    /// As an answer: each component saturates at `±Fx::MAX`.
    #[inline]
    pub const fn saturate(self) -> Vec2 {
        Vec2::new(Fx::saturating(self.x), Fx::saturating(self.y))
    }

    /// As a position, for which [`Fx::MIN`] is as good as any other.
    #[inline]
    pub const fn position(self) -> Vec2 {
        if self.is_position() {
            return self.narrow();
        }
        core::hint::cold_path();
        let (least, most) = (Fx::MIN.steps(), Fx::MAX.steps());
        Self::new(limit(self.x, least, most), limit(self.y, least, most)).narrow()
    }

    /// This offset, taken from `origin`.
    #[inline]
    pub const fn from(self, origin: Vec2) -> Self {
        Self::new(origin.x.steps() + self.x, origin.y.steps() + self.y)
    }
}

operator!(-Steps, |a| Steps::new(-a.x, -a.y));
operator!(Steps + Steps, |a, b| Steps::new(a.x + b.x, a.y + b.y));
operator!(Steps - Steps, |a, b| Steps::new(a.x - b.x, a.y - b.y));
operator!(Steps * i64, |a, n| Steps::new(a.x * n, a.y * n));
