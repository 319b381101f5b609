//! A candidate way out, and the rule that chooses between two.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use crate::math::round::narrow_wide;
use crate::math::{Dir2, Root, Steps, Vec2};

/// One shape of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

impl Side {
    /// Puts what belongs to this side and to the other in the order `[a, b]`, or takes it out.
    #[inline(always)]
    pub fn order<T: Copy>(self, [own, other]: [T; 2]) -> [T; 2] {
        select_unpredictable(self == Self::A, [own, other], [other, own])
    }
}

/// A face of one core, and how far the other core reaches past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// How far the cores overlap along the normal, times its length: negative if they are apart.
    /// It is under 2^63, being a length of 2^30 times an offset of under 2^33.
    pub overlap: i64,
    /// Out of `b` and toward `a`, as long as the face is.
    normal: Vec2,
    /// The corner of each core that reaches furthest into the other, as `[a, b]`. Where a whole
    /// face does, it is the corner that the face starts from.
    corners: [u8; 2],
    pub owner: Side,
    /// Whether the other core meets this face with a face of its own. [`Face::shallower`] finds
    /// that out, since two such faces always tie.
    pub parallel: bool,
}

impl Face {
    /// The face along `edge` that starts at corner `own` of its owner's core.
    #[inline(always)]
    pub fn new(owner: Side, edge: Steps, overlap: i64, own: usize, other: usize) -> Self {
        let normal = select_unpredictable(owner == Side::A, edge.perp(), -edge.perp()).narrow();
        let corners = owner.order([own, other]).map(|i| i.to_le_bytes()[0]);
        Self { overlap, normal, corners, owner, parallel: false }
    }

    #[inline(always)]
    pub fn normal(&self) -> Steps {
        Steps::of(self.normal)
    }

    #[inline(always)]
    pub fn corners(&self) -> [usize; 2] {
        self.corners.map(usize::from)
    }

    #[inline(always)]
    fn length_squared(&self) -> u64 {
        self.normal().dot(self.normal()).cast_unsigned()
    }

    #[inline(always)]
    pub fn length(&self) -> Root {
        Root::of(self.length_squared())
    }

    /// The unit normal, and how far the cores overlap along it, rounded up.
    #[inline(always)]
    pub fn measure(&self) -> (Dir2, i64) {
        let length = self.length();
        (Dir2::exactly_along(self.normal(), length), length.divide_up(self.overlap))
    }

    /// Whether the cores are `radius` or more apart along the normal.
    #[inline]
    pub fn separates(&self, radius: i64) -> bool {
        let (gap, radius) = (u128::from(self.overlap.unsigned_abs()), radius.unsigned_abs());
        // 2^126 against 2^60 * 2^60.
        self.overlap <= 0
            && gap * gap >= u128::from(radius * radius) * u128::from(self.length_squared())
    }

    /// The face of less depth, compared exactly, with the contract's rule for a tie.
    #[inline(always)]
    pub fn shallower(self, other: Self) -> Self {
        let (ours, theirs) = (self.depth_against(&other), other.depth_against(&self));
        if ours.0 == theirs.0 {
            return self.break_tie(other, ours.1.cmp(&theirs.1));
        }
        select_unpredictable(ours.0 < theirs.0, self, other)
    }

    /// Depth is `overlap / length`. Squaring that, keeping its sign, and multiplying through by
    /// both squared lengths leaves integers of 126 + 60 bits: here, the high part and the low.
    #[inline(always)]
    fn depth_against(&self, other: &Self) -> (i128, u64) {
        const LOW: i128 = (1 << 64) - 1;
        let square = i128::from(self.overlap) * i128::from(self.overlap.abs());
        let scale = other.length_squared();
        let low = ((square & LOW).cast_unsigned() * u128::from(scale)).cast_signed();
        let high = i128::from(narrow_wide(square >> 64)) * i128::from(scale.cast_signed());
        (high + (low >> 64), u64::try_from(low & LOW).unwrap_or_default())
    }

    /// Ties go by values alone, never by the order of corners, which a mirror would reverse.
    #[inline]
    fn break_tie(self, other: Self, depth: Ordering) -> Self {
        let (p, q) = (self.normal(), other.normal());
        let more_vertical = (q.y * p.x).abs().cmp(&(p.y * q.x).abs());
        let then_y_then_x = (q.y.signum(), q.x.signum()).cmp(&(p.y.signum(), p.x.signum()));
        match depth.then(more_vertical).then(then_y_then_x) {
            Ordering::Less => self,
            Ordering::Greater => other,
            // One direction twice. Keep the longer face, whichever shape is called `a`.
            Ordering::Equal if p.dot(p) >= q.dot(q) => Self { parallel: true, ..self },
            Ordering::Equal => Self { parallel: true, ..other },
        }
    }
}
