//! How far the origin is from a corner, an edge or a face, exactly.

use core::cmp::Ordering;

use crate::math::round::{narrow_wide, saturate_wide};
use crate::math::{Dir3, Root, Steps3, Wide3};

/// Each `offset` leads from a point of the feature to the origin, and is under 2^34 steps long.
#[derive(Clone, Copy, Debug)]
pub enum Gap {
    Corner {
        offset: Steps3,
    },
    /// An endless line.
    Edge {
        along: Steps3,
        offset: Steps3,
    },
    /// An endless plane, behind which the gap is negative. The normal is not zero.
    Face {
        normal: Steps3,
        offset: Steps3,
    },
    /// A face along two axes, which needs no root.
    Upright {
        normal: Dir3,
        height: i64,
    },
}

/// A gap in whole steps.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub normal: Dir3,
    pub floor: i64,
    pub ceil: i64,
}

/// A number of 256 bits, as its high half and its low half.
type Huge = (u128, u128);

#[cfg_attr(not(target_os = "none"), inline(always))]
fn product(a: u128, b: u128) -> Huge {
    let (low, high) = a.carrying_mul(b, 0);
    (high, low)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn add_square((high, low): Huge, term: i128) -> Huge {
    let (low, carry) = term.unsigned_abs().carrying_mul(term.unsigned_abs(), low);
    (high + carry, low)
}

impl Gap {
    /// Out of the feature, toward the origin if that is outside.
    #[inline(always)]
    pub fn direction(self) -> Wide3 {
        match self {
            Self::Corner { offset } => offset.into(),
            Self::Edge { along, offset } => {
                let (square, reach) = (i128::from(along.dot(along)), along.wide_dot(offset));
                let across = |o: i64, a: i64| i128::from(o) * square - i128::from(a) * reach;
                Wide3([
                    across(offset.x, along.x),
                    across(offset.y, along.y),
                    across(offset.z, along.z),
                ])
            }
            Self::Face { normal, .. } => normal.into(),
            Self::Upright { normal, .. } => normal.q30().into(),
        }
    }

    /// Whether it is less than a radius, which is from 0 to 2^30 steps.
    #[inline(always)]
    pub fn is_under(self, radius: i64) -> bool {
        match self {
            Self::Corner { offset } => offset.is_under(radius),
            _ => self.cmp_to(radius).is_lt(),
        }
    }

    /// Compares it with a length that is not negative.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn cmp_to(self, length: i64) -> Ordering {
        match self {
            Self::Upright { height, .. } => height.cmp(&length),
            Self::Face { normal, offset } if normal.wide_dot(offset) < 0 => Ordering::Less,
            _ => self.cmp_size(length),
        }
    }

    /// Compares its magnitude with a length, by their squares.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn cmp_size(self, length: i64) -> Ordering {
        let square = |v: Steps3| v.wide_dot(v).unsigned_abs();
        let (over, under) = match self {
            Self::Corner { offset } => ((0, square(offset)), 1),
            Self::Edge { along, offset } => (
                Wide3::from(along).cross(offset).0.into_iter().fold((0, 0), add_square),
                square(along),
            ),
            Self::Face { normal, offset } => {
                (add_square((0, 0), normal.wide_dot(offset)), square(normal))
            }
            Self::Upright { height, .. } => return height.abs().cmp(&length),
        };
        over.cmp(&product(u128::from(length.unsigned_abs()).pow(2), under))
    }

    /// Past 2^32 steps, twice what an answer can hold, the length is only near.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn measure(self) -> Measure {
        match self {
            Self::Upright { normal, height } => Measure { normal, floor: height, ceil: height },
            Self::Corner { offset } => {
                let (normal, length, scale) = offset.polar();
                Measure { normal, floor: length.floor() << scale, ceil: length.ceil() << scale }
            }
            Self::Edge { offset, .. } | Self::Face { offset, .. } => self.measure_slanted(offset),
        }
    }

    /// Its measure, if whether it [is under](Self::is_under) `radius` is as wanted. Few searches get
    /// as far as an unwanted edge or face, and for those the measure is the cheaper test.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn measure_if(self, is_under: bool, radius: i64) -> Option<Measure> {
        if matches!(self, Self::Corner { .. }) && self.is_under(radius) != is_under {
            return None;
        }
        Some(self.measure()).filter(|measure| (measure.floor < radius) == is_under)
    }

    #[inline]
    fn measure_slanted(self, offset: Steps3) -> Measure {
        let normal = self.direction().direction();
        let estimate = normal.q30().wide_dot(offset);
        let doubt = i128::from(Dir3::DOUBT * offset.taxicab());
        let [least, most] =
            [estimate - doubt - 1, estimate + doubt].map(|q30| narrow_wide(q30 >> 30));
        if least == most {
            return Measure { normal, floor: least, ceil: least + 1 };
        }
        self.measure_exactly(normal, (estimate.abs() - doubt).max(0) >> 30)
    }

    /// Counts up from a length that the magnitude is known to reach: once or twice in most scenes,
    /// and under 200 times across the world.
    #[inline(never)]
    fn measure_exactly(self, normal: Dir3, reached: i128) -> Measure {
        let mut below = saturate_wide(reached);
        while self.cmp_size(below + 1).is_ge() {
            below += 1;
        }
        let above = below + i64::from(self.cmp_size(below).is_gt());
        let (floor, ceil) = if self.cmp_to(0).is_lt() { (-above, -below) } else { (below, above) };
        Measure { normal, floor, ceil }
    }
}

/// Whether a point is on the same side of a `ray` as a second ray is. Each `reach` is the dot
/// product of a ray with the point: 2^62 times 2^64.
#[inline(always)]
pub fn leans([ray, toward]: [Steps3; 2], [reach, reach_toward]: [i128; 2]) -> bool {
    i128::from(ray.dot(ray)) * reach_toward > i128::from(ray.dot(toward)) * reach
}

/// Orders depths of `overlap / |normal|`, from 0 to 2^31.5 steps, to one part in 2^28.
/// It is zero only if the overlap is.
#[inline(always)]
pub fn rank_of_depth(overlap: i128, normal: Steps3) -> u64 {
    let (square, excess) = cut_square(normal);
    let length = Root::of(square);
    length.divide_roughly((overlap >> excess).try_into().unwrap_or(u64::MAX), 30)
        + u64::from(overlap > 0)
}

/// The square of a vector that was first halved until it fits 31 bits, and how often that was.
#[inline(always)]
pub fn cut_square(v: Steps3) -> (u64, u32) {
    let sizes = v.map(i64::abs);
    let excess = sizes.width().saturating_sub(31);
    let square = |size: i64| (size >> excess).cast_unsigned().pow(2);
    (square(sizes.x) + square(sizes.y) + square(sizes.z), excess)
}

/// `over / under` in Q2.30, where that is from -1 to 1 and `under` is positive.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn share(over: i128, under: i128) -> i64 {
    let excess = 96_u32.saturating_sub(under.leading_zeros());
    crate::math::round::nearest_quotient(
        narrow_wide(over >> excess) << 30,
        narrow_wide(under >> excess),
    )
}
