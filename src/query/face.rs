//! A candidate way out, and the rule that chooses between two.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use crate::math::round::{high, narrow_wide, product, signed_like};
use crate::math::{Dir2, Root, Steps};

/// One shape of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

impl Side {
    #[inline(always)]
    pub fn pick<T>(self, if_a: T, if_b: T) -> T {
        select_unpredictable(self == Self::A, if_a, if_b)
    }

    /// Puts what belongs to this side and to the other in the order `[a, b]`, or takes it out.
    #[inline(always)]
    pub fn order<T: Copy>(self, [own, other]: [T; 2]) -> [T; 2] {
        [self.pick(own, other), self.pick(other, own)]
    }
}

/// How far two cores overlap along a face's normal, exactly: `overlap / sqrt(length_squared)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth {
    /// Negative if the cores are apart. It is under 2^63, being the face's length, at most 2^30,
    /// times an offset of under 2^33.
    pub overlap: i64,
    pub length_squared: i64,
}

impl Depth {
    /// Cuts it to 31 bits, after scaling the overlap and the squared length up by these many bits,
    /// which they must have to spare. Depths keep their order if `2 * overlap_bits - length_bits`
    /// is the same for each.
    #[inline(always)]
    pub fn rough(self, overlap_bits: u32, length_bits: u32) -> Rough {
        let overlap = high(self.overlap.unsigned_abs() << overlap_bits) >> 1;
        let square = signed_like((product(overlap, overlap) >> 31).cast_signed(), self.overlap);
        Rough {
            square,
            length: (high(self.length_squared.cast_unsigned() << length_bits) >> 1).into(),
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        let overlap_bits = (self.overlap.abs() | other.overlap.abs() | 1).leading_zeros();
        let length_bits = (self.length_squared | other.length_squared | 1).leading_zeros();
        match self.rough(overlap_bits, length_bits).is_below(other.rough(overlap_bits, length_bits))
        {
            (is_below, true) => select_unpredictable(is_below, Ordering::Less, Ordering::Greater),
            _ => self.compare_exactly(other),
        }
    }

    #[inline(never)]
    pub fn compare_exactly(self, other: Self) -> Ordering {
        self.against(other).cmp(&other.against(self))
    }

    /// Squaring both depths, keeping their signs, and multiplying through by both squared lengths
    /// leaves integers of 126 + 60 bits. This is one of them, as its high part and its low word.
    fn against(self, other: Self) -> (i128, u128) {
        const LOW: u128 = (1 << 64) - 1;
        let square = i128::from(self.overlap) * i128::from(self.overlap.abs());
        let lower =
            (square.cast_unsigned() & LOW) * u128::from(other.length_squared.cast_unsigned());
        let upper = i128::from(narrow_wide(square >> 64)) * i128::from(other.length_squared);
        (upper + (lower >> 64).cast_signed(), lower & LOW)
    }

    #[inline(always)]
    pub fn length(self) -> Root {
        Root::of(self.length_squared.cast_unsigned())
    }

    /// Whether the cores are `radius` or more apart along the normal.
    #[inline(always)]
    pub fn separates(self, radius: i64) -> bool {
        let square = |length: i64| u128::from(length.unsigned_abs()).pow(2);
        // 2^126 against 2^60 * 2^60.
        let needed = i128::from(radius * radius) * i128::from(self.length_squared);
        (self.overlap <= 0) & (square(self.overlap) >= needed.cast_unsigned())
    }
}

/// A [`Depth`] as a fraction of 31-bit terms: the first is off by under 3, and the second by under 1.
#[derive(Clone, Copy, Debug)]
pub struct Rough {
    square: i64,
    length: i64,
}

impl Rough {
    /// Whether this is the shallower, and whether that is certain.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> (bool, bool) {
        // Each product is off by under 2^33.
        let difference = self.square * other.length - other.square * self.length;
        (difference < 0, !(-1 << 34..1 << 34).contains(&difference))
    }
}

/// A face of one core, and how far the other core reaches past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub owner: Side,
    /// From the corner that it starts at to the next, so that its owner's inside is on the left.
    pub edge: Steps,
    pub depth: Depth,
    /// The owner's corner that it starts at.
    pub start: usize,
    /// The other core's corner that reaches furthest past it; of two, the start of their edge.
    pub deepest: usize,
    /// Whether another face is exactly as deep, as a parallel face of the other core always is.
    pub is_tied: bool,
}

impl Face {
    #[inline(always)]
    pub fn new(owner: Side, edge: Steps, overlap: i64, start: usize, deepest: usize) -> Self {
        let depth = Depth { overlap, length_squared: edge.dot(edge) };
        Self { owner, edge, depth, start, deepest, is_tied: false }
    }

    /// Out of `b` and toward `a`, as long as the face is.
    #[inline(always)]
    pub fn normal(&self) -> Steps {
        self.edge.perp().negated_if(self.owner == Side::B)
    }

    /// The unit normal, and how far the cores overlap along it, rounded up.
    #[inline(always)]
    pub fn measure(&self) -> (Dir2, i64) {
        let length = self.depth.length();
        (self.unit_normal(length), length.divide_up(self.depth.overlap))
    }

    /// Tied faces may differ in length, and a mirror or a swap changes which of them wins. So
    /// their normals get the rounding that depends on direction alone, which is slower.
    #[inline(always)]
    pub fn unit_normal(&self, length: Root) -> Dir2 {
        if self.is_tied {
            Dir2::exactly_along(self.normal(), length)
        } else {
            Dir2::along(self.normal(), length)
        }
    }

    /// The face of less depth, compared exactly.
    #[inline]
    pub fn shallower(self, other: Self) -> Self {
        self.lesser(other, self.depth.compare(other.depth))
    }

    /// Whichever face `order` puts first. Ties go by values alone, never by the order of corners,
    /// which a mirror would reverse.
    #[inline(always)]
    pub fn lesser(self, other: Self, order: Ordering) -> Self {
        match order {
            Ordering::Less => self,
            Ordering::Greater => other,
            Ordering::Equal => {
                let (p, q) = (self.normal(), other.normal());
                let order = (q.y * p.x)
                    .abs()
                    .cmp(&(p.y * q.x).abs())
                    .then_with(|| q.y.signum().cmp(&p.y.signum()))
                    .then_with(|| q.x.signum().cmp(&p.x.signum()));
                Self { is_tied: true, ..if order.is_le() { self } else { other } }
            }
        }
    }
}
