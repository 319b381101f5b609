//! How many dimensions some points take up.

use crate::math::Steps3;

/// The line, plane or space that some vectors span. Each is at most 2^31 steps long.
#[derive(Clone, Copy, Debug)]
pub enum Span {
    Point,
    Line { along: Steps3 },
    Plane { normal: Steps3 },
    Space,
}

impl Span {
    #[inline]
    pub const fn with(self, v: Steps3) -> Self {
        match self {
            Self::Point if !v.is_zero() => Self::Line { along: v },
            Self::Line { along } if !along.cross(v).is_zero() => {
                Self::Plane { normal: along.cross(v) }
            }
            Self::Plane { normal } if normal.wide_dot(v) != 0 => Self::Space,
            _ => self,
        }
    }

    #[inline]
    pub const fn is_flat(self) -> bool {
        !matches!(self, Self::Space)
    }
}
