//! An upright box against another, or against a sphere. The difference of their cores is an
//! upright box, whose six faces need no search and no multiplication.

use core::hint::select_unpredictable;

use super::answers::Query;
use super::gap::Gap;
use super::pair::{Pair, Places};
use crate::math::{Dir3, Steps3};

/// The least corner of a box, and its greatest.
pub type Extent = [Steps3; 2];

/// The faces' normals. Of two that tie, the earlier wins.
const NORMALS: [Dir3; 6] = [Dir3::Y, Dir3::NEG_Y, Dir3::X, Dir3::Z, Dir3::NEG_Z, Dir3::NEG_X];

/// What there is for each of [`NORMALS`], from that for the positive axes and for the negative.
#[inline(always)]
fn by_face(positive: Steps3, negative: Steps3) -> [i64; 6] {
    [positive.y, negative.y, positive.x, positive.z, negative.z, negative.x]
}

/// How far `a` must move along each axis to clear `b`, in the positive direction and the negative.
#[inline(always)]
pub fn ways_out([a_min, a_max]: Extent, [b_min, b_max]: Extent) -> [Steps3; 2] {
    [b_max - a_min, a_max - b_min]
}

/// Twice the middle of what two boxes have in common, or along an axis that parts them, of the gap.
#[inline(always)]
pub fn twice_shared([a_min, a_max]: Extent, [b_min, b_max]: Extent) -> Steps3 {
    a_min.max(b_min) + a_max.min(b_max)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn solve<Q: Query>(pair: &Pair<'_>, a: Extent, b: Extent) -> Q::Answer {
    let [positive, negative] = ways_out(a, b);
    let least = positive.min(negative).least();
    // So that a yes or no with no radius needs no `least`, and compares only 32 bits.
    let all_over = |limit: i64| {
        let Steps3 { x, y, z } =
            positive.zip(negative, |p, n| i64::from((p > limit) & (n > limit)));
        x & y & z != 0
    };
    if let (true, Some(overlapping)) = (all_over(0), Q::IF_OVERLAPPING) {
        return overlapping;
    }
    if let (false, Some(apart)) = (all_over(-pair.radius()), Q::IF_APART) {
        return apart;
    }
    if least < 0 {
        let offset = negative.min(Steps3::default()) - positive.min(Steps3::default());
        let middle = twice_shared(a, b);
        return Q::answer(pair, Gap::Corner { offset }, |_, _| [middle + offset, middle - offset]);
    }
    let (depths, mut normal) = (by_face(positive, negative), Dir3::Y);
    for face in (0..NORMALS.len()).rev() {
        normal = select_unpredictable(depths[face] == least, NORMALS[face], normal);
    }
    Q::answer(pair, Gap::Upright { normal, height: -least }, |_, _| facing(a, b, normal))
}

/// The middle of where the faces that `normal` parts are opposite each other.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn facing(a: Extent, b: Extent, normal: Dir3) -> Places {
    let (middle, sign) = (twice_shared(a, b), normal.q30().signum());
    let only = |v: Steps3, wanted: i64| v.zip(sign, |c, sign| c & -i64::from(sign == wanted));
    let place = |if_positive, if_negative| {
        only(middle, 0) + (only(if_positive, 1) + only(if_negative, -1)) * 2
    };
    [place(a[0], a[1]), place(b[1], b[0])]
}
