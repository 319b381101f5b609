//! Sure estimates of where a point is beside a rotated box, from dot products alone.
//!
//! A place in the box is `Σ xᵢ hᵢ`, for half axes `hᵢ` and shares `xᵢ` from -1 to 1. The square of
//! its distance from a point `p` is
//!
//! ```text
//! p·p - Σ xᵢ (2 hᵢ·p - xᵢ hᵢ·hᵢ) + 2 Σ xᵢ xⱼ hᵢ·hⱼ
//! ```
//!
//! Without the last sum, each share could be chosen by itself. Rounding leaves a box so nearly
//! square that this sum is tiny, and every estimate here allows for all that it could be worth.

use crate::IS_BARE_METAL;
use crate::math::Steps3;
use crate::math::round::{signed_like, top_bit};

/// The bits after the point of a share.
const PLACES: u32 = 16;

/// More than an estimate of a square loses to its shifts.
const SLIP: i64 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Gram {
    /// `hᵢ·hᵢ`
    squares: Steps3,
    /// `hᵢ·p`
    reaches: Steps3,
    /// `hⱼ·hₖ`, for the other two axes.
    skews: Steps3,
    /// `p·p`
    point: i64,
}

impl Gram {
    /// The point is given from the centre, and its components are under 2^30.
    #[inline(always)]
    pub fn new([u, v, w]: [Steps3; 3], point: Steps3) -> Self {
        Self {
            squares: Steps3::new(u.dot(u), v.dot(v), w.dot(w)),
            reaches: Steps3::new(u.dot(point), v.dot(point), w.dot(point)),
            skews: Steps3::new(v.dot(w), w.dot(u), u.dot(v)),
            point: point.dot(point),
        }
    }

    /// The most that the other half axes can add to a reach.
    #[inline(always)]
    fn skew(&self) -> i64 {
        self.skews.taxicab()
    }

    /// How far the point is past the end of each half axis, times the length of that.
    #[inline(always)]
    fn past(&self) -> Steps3 {
        self.reaches.map(i64::abs) - self.squares
    }

    /// Which end of each half axis the point is past, or 0.
    #[inline(always)]
    pub fn sides(&self) -> Steps3 {
        self.past().zip(self.reaches, |past, reach| signed_like((past > 0).into(), reach))
    }

    /// Whether the nearest place surely has the shares of [`Self::sides`] where those are not 0,
    /// and is short of the ends otherwise.
    #[inline(always)]
    pub fn is_sure_of_sides(&self) -> bool {
        self.past().map(i64::abs).least() > self.skew()
    }

    #[inline(always)]
    pub fn is_inside(&self) -> bool {
        self.past().most() < -self.skew()
    }

    /// Whether the point is inside or nearer than `radius`, unless that is in doubt.
    #[inline(always)]
    pub fn overlaps(&self, radius: i64) -> Option<bool> {
        let (excess, doubt) = if radius == 0 {
            (self.past().most(), self.skew())
        } else {
            let rounding = self.squares.taxicab() >> (2 * PLACES);
            (self.square_by(self.shares()?) - radius * radius, 2 * self.skew() + rounding + SLIP)
        };
        (excess.abs() > doubt).then_some(excess < 0)
    }

    /// Bounds on the square of the distance, the greater of which is positive.
    ///
    /// The skew, and the rounding of a share, leave a slope of at most `2c` along that share. Its
    /// curvature is at least `hᵢ·hᵢ / 2`, so a better share could gain only `2c² / hᵢ·hᵢ`.
    #[inline(always)]
    pub fn fine_square(&self) -> Option<[i64; 2]> {
        let shares = self.shares()?;
        let Steps3 { x, y, z } = shares.zip(self.reaches, signed_like);
        if self.skew() >= (self.squares.least() / 2).min(1 << 29) {
            return None;
        }
        let skewed = self.skews.dot(Steps3::new(y * z, z * x, x * y)) >> (2 * PLACES - 1);
        let Steps3 { x, y, z } = self.squares.map(|square| {
            let slope = self.skew() + (square >> PLACES) + 1;
            (2 * slope * slope) >> top_bit(square.cast_unsigned())
        });
        let square = self.square_by(shares) + skewed;
        Some([square - (x + y + z) - 2 * SLIP, square + SLIP])
    }

    /// The sizes of the best shares if the box were square, rounded down. `None` if a length is 64
    /// units or more, which keeps products under 2^62, or if the processor may be slow to divide.
    #[inline(always)]
    fn shares(&self) -> Option<Steps3> {
        let Steps3 { x, y, z } = self.squares;
        let is_small = (x | y | z | self.point) >> 44 == 0;
        let share = |reach: i64, square: i64| {
            let over = reach.abs().min(square).cast_unsigned() << PLACES;
            over.checked_div(square.cast_unsigned()).unwrap_or(0).cast_signed()
        };
        (is_small && !IS_BARE_METAL).then(|| self.reaches.zip(self.squares, share))
    }

    /// The square of the distance from the place with these shares, without the sum for skew.
    #[inline(always)]
    fn square_by(&self, shares: Steps3) -> i64 {
        let reached = self.squares.zip(shares, |square, share| (square * share) >> PLACES);
        self.point - (shares.dot(self.reaches.map(i64::abs) * 2 - reached) >> PLACES)
    }
}
