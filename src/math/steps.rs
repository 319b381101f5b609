//! The kernel's own vectors: exact, where [`Vec2`] and [`Vec3`] would saturate.

#![allow(clippy::inline_always, reason = "callers that want both length and direction share work")]

use super::round::{limit, low, narrow, product, top_bit};
use super::{Dir2, Dir3, Frac, Fx, Root, Vec2, Vec3, operator};

/// What is the same in any number of dimensions.
macro_rules! steps {
    ($Steps:ident { $($c:ident),* } for $Vec:ident and $Dir:ident) => {
        /// A vector in steps, wide enough for any offset across the world and any corner beyond
        /// its edge.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $Steps {
            $(pub $c: i64),*
        }

        impl $Steps {
            #[inline]
            pub const fn new($($c: i64),*) -> Self {
                Self { $($c),* }
            }

            #[inline]
            pub const fn of(v: $Vec) -> Self {
                Self { $($c: v.$c.steps()),* }
            }

            /// The offset that leads from one position to another.
            #[inline]
            pub const fn between(from: $Vec, to: $Vec) -> Self {
                Self { $($c: to.$c.steps() - from.$c.steps()),* }
            }

            #[inline]
            pub const fn dot(self, other: Self) -> i64 {
                0 $(+ self.$c * other.$c)*
            }

            /// For two vectors that may both span the world.
            #[inline]
            pub const fn wide_dot(self, other: Self) -> i128 {
                0 $(+ self.$c as i128 * other.$c as i128)*
            }

            /// This share of a vector of up to 2^32 steps, to the nearest step.
            #[inline]
            pub const fn share(self, share: Frac) -> Self {
                Self { $($c: share.of(self.$c)),* }
            }

            #[inline]
            pub const fn signum(self) -> Self {
                Self { $($c: self.$c.signum()),* }
            }

            #[inline]
            pub const fn is_zero(self) -> bool {
                0 $(| self.$c)* == 0
            }

            /// Whether this is zero on every axis but one, or on all.
            #[inline]
            pub const fn is_upright(self) -> bool {
                0 $(+ (self.$c != 0) as u8)* <= 1
            }

            /// The sum of the components' magnitudes, which is never less than the length.
            #[inline]
            pub const fn taxicab(self) -> i64 {
                0 $(+ self.$c.abs())*
            }

            #[inline]
            pub const fn negated_if(self, condition: bool) -> Self {
                let flip = -(condition as i64);
                Self { $($c: (self.$c ^ flip) - flip),* }
            }

            #[inline]
            pub const fn min(self, other: Self) -> Self {
                Self { $($c: limit(self.$c, i64::MIN, other.$c)),* }
            }

            #[inline]
            pub const fn max(self, other: Self) -> Self {
                Self { $($c: limit(self.$c, other.$c, i64::MAX)),* }
            }

            /// With each component converted.
            #[inline]
            pub fn map(self, convert: impl Fn(i64) -> i64) -> Self {
                Self { $($c: convert(self.$c)),* }
            }

            /// With each component combined with the same one of `other`.
            #[inline]
            pub fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
                Self { $($c: combine(self.$c, other.$c)),* }
            }

            /// Whether this is inside the world.
            #[inline]
            pub const fn is_position(self) -> bool {
                (0 $(| self.$c.wrapping_add(1 << 31))*) >> 32 == 0
            }

            /// Whether every component is within `±reach`, exclusive, where that is positive.
            #[inline]
            pub const fn is_inside(self, reach: i64) -> bool {
                let (shift, width) = (reach - 1, (2 * reach - 1).cast_unsigned());
                $(((self.$c + shift).cast_unsigned() < width))&*
            }

            /// The squared length, unless it needs over 64 bits.
            #[inline]
            pub const fn length_squared(self) -> Option<u64> {
                if !self.is_inside(1 << 32) {
                    return None;
                }
                let square = 0_u64;
                $(
                    let side = low(self.$c.unsigned_abs());
                    let Some(square) = square.checked_add(product(side, side)) else { return None };
                )*
                Some(square)
            }

            /// The squared length, if no component is over 2^31.
            #[inline]
            const fn short_square(self) -> u64 {
                0_i64 $(.wrapping_add(self.$c.wrapping_mul(self.$c)))*.cast_unsigned()
            }

            /// Whether the length is less than `limit`, which is from 0 to 2^31.
            #[inline]
            pub const fn is_under(self, limit: i64) -> bool {
                // Squares that wrap are ruled out by the other test, and this needs no branch.
                self.is_position() & (self.short_square() < (limit * limit).cast_unsigned())
            }

            /// The length, if [`Self::is_under`].
            #[cfg_attr(not(target_os = "none"), inline(always))]
            pub const fn length_under(self, limit: i64) -> Option<Root> {
                if self.is_under(limit) { Some(Root::of(self.short_square())) } else { None }
            }

            /// Whether the length is at most `room`, which is at most 2^30.
            #[inline]
            pub const fn fits(self, room: i64) -> bool {
                room >= 0 && self.is_inside(room + 1) && self.dot(self) <= room * room
            }

            /// The length, rounded up. Past 2^32 steps, twice what an answer can hold, it is only
            /// near.
            #[cfg_attr(not(target_os = "none"), inline(always))]
            pub fn length(self) -> i64 {
                #[cfg(feature = "std")]
                if self.is_inside(1 << 30) {
                    return super::root::hardware::ceil(self.dot(self));
                }
                let (_, length, scale) = self.measured();
                length.ceil() << scale
            }

            /// The direction, which is +y for a zero vector.
            #[inline]
            pub const fn direction(self) -> $Dir {
                self.polar().0
            }

            /// The direction, and the length and shift of [`Self::measured`], for one root.
            #[inline(always)]
            pub const fn polar(self) -> ($Dir, Root, u32) {
                let (v, length, scale) = self.measured();
                (if v.is_zero() { $Dir::Y } else { $Dir::along(v, length) }, length, scale)
            }

            /// This vector, or a quarter of it if its square needs over 64 bits; the length of
            /// that; and the shift that restores it.
            #[inline(always)]
            pub const fn measured(self) -> (Self, Root, u32) {
                let (v, scale, square) = if let Some(square) = self.length_squared() {
                    (self, 0, square)
                } else {
                    core::hint::cold_path();
                    let quarter = Self { $($c: self.$c / 4),* };
                    (quarter, 2, quarter.short_square())
                };
                (v, Root::of(square), scale)
            }

            /// As a vector, which the caller has shown it to fit.
            #[inline]
            pub const fn narrow(self) -> $Vec {
                $Vec::from_bits([$(narrow(self.$c)),*])
            }

            /// As an answer: each component saturates at `±Fx::MAX`.
            #[inline]
            pub const fn saturate(self) -> $Vec {
                $Vec::new($(Fx::saturating(self.$c)),*)
            }

            /// As a position, for which [`Fx::MIN`] is as good as any other.
            #[inline]
            pub const fn position(self) -> $Vec {
                if self.is_position() {
                    return self.narrow();
                }
                core::hint::cold_path();
                Self { $($c: limit(self.$c, Fx::MIN.steps(), Fx::MAX.steps())),* }.narrow()
            }

            /// This offset, taken from `origin`.
            #[inline]
            pub const fn from(self, origin: $Vec) -> Self {
                Self { $($c: origin.$c.steps() + self.$c),* }
            }
        }

        operator!(-$Steps, |a| $Steps { $($c: -a.$c),* });
        operator!($Steps + $Steps, |a, b| $Steps { $($c: a.$c + b.$c),* });
        operator!($Steps - $Steps, |a, b| $Steps { $($c: a.$c - b.$c),* });
        operator!($Steps * i64, |a, n| $Steps { $($c: a.$c * n),* });
    };
}

steps!(Steps { x, y } for Vec2 and Dir2);
steps!(Steps3 { x, y, z } for Vec3 and Dir3);

impl Steps {
    #[inline]
    pub const fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub const fn wide_cross(self, other: Self) -> i128 {
        self.perp().wide_dot(other)
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    pub const fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Steps3 {
    #[inline]
    pub const fn from_array([x, y, z]: [i64; 3]) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub const fn to_array(self) -> [i64; 3] {
        [self.x, self.y, self.z]
    }

    /// The least component.
    #[inline]
    pub fn least(self) -> i64 {
        self.x.min(self.y).min(self.z)
    }

    /// The greatest component.
    #[inline]
    pub fn most(self) -> i64 {
        self.x.max(self.y).max(self.z)
    }

    /// The least `n` for which every component is in `-2^n..2^n`.
    #[inline]
    pub const fn width(self) -> u32 {
        // Each bit is set where it differs from the one below.
        let Self { x, y, z } = self;
        top_bit(((x ^ (x << 1)) | (y ^ (y << 1)) | (z ^ (z << 1)) | 1).cast_unsigned())
    }

    /// The product of the two lengths must be under 2^63.
    #[inline]
    pub const fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}
