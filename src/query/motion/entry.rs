//! Where a line that is known to meet the rounded Minkowski difference first does so.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::moment::{Crossing, Moment, headroom, rough_product, sure_sizes};
use crate::math::round::{narrow_wide, saturate_wide, signed_like};
use crate::math::{Dir2, Steps, fine_root};
use crate::query::face::{Depth, Face};
use crate::query::search::Pair;
use crate::query::walk;
use crate::shape::Core;

/// How fast `motion` deepens the overlap along a face: 2^30 times at most 2^32.5.
#[inline(always)]
pub fn closing_rate(face: &Face, motion: Steps) -> i64 {
    -face.normal().dot(motion)
}

/// Of two faces that the motion closes on, the one that it reaches later.
#[inline(always)]
pub fn later(p: Face, q: Face, motion: Steps) -> Face {
    let lead = |face: &Face, other: &Face| {
        i128::from(face.depth.overlap) * i128::from(closing_rate(other, motion))
    };
    p.lesser(q, lead(&p, &q).cmp(&lead(&q, &p)))
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// A face parts the cores at the start, and the motion does not close on it.
    Behind,
    /// The cores overlap at the start.
    Inside,
    Face(Face),
    /// As `[a, b]`.
    Corners([Steps; 2]),
}

/// For shapes with no radius: the last face that the path has yet to cross.
#[inline(always)]
pub fn of_cores(pair: &Pair<'_>, motion: Steps) -> Entry {
    #[cfg(feature = "std")]
    if motion.is_inside(1 << 31)
        && crate::query::lanes::fit(pair)
        && let Some(level) = crate::query::lanes::level()
    {
        return crate::query::lanes::entry(level, pair, motion);
    }
    by_walking(pair, motion)
}

#[inline(never)]
pub fn by_walking(pair: &Pair<'_>, motion: Steps) -> Entry {
    let mut last = None;
    for face in walk::faces(pair).filter(|face| face.depth.overlap <= 0) {
        match closing_rate(&face, motion) {
            1.. => last = Some(last.map_or(face, |last| later(last, face, motion))),
            // A ray may run along a face, and come in by the one before it.
            0 if face.depth.overlap == 0 => {}
            _ => return Entry::Behind,
        }
    }
    last.map_or(Entry::Inside, Entry::Face)
}

/// For shapes with a radius.
#[inline(always)]
pub fn of_rounded(pair: &Pair<'_>, motion: Steps) -> Entry {
    #[cfg(feature = "std")]
    if pair.a.count.max(pair.b.count) <= 8 {
        use crate::math::round::ones;
        use crate::query::face::Side;
        use crate::query::ring::{face, rising};
        // A loop for each core, so that the owner is known at compile time.
        let mut front = Front::new(pair, motion);
        for i in ones(rising(&pair.a, motion)) {
            if let Some(entry) = front.try_face(face(pair, Side::A, i.into())) {
                return entry;
            }
        }
        for i in ones(rising(&pair.b, -motion)) {
            if let Some(entry) = front.try_face(face(pair, Side::B, i.into())) {
                return entry;
            }
        }
        return front.corner();
    }
    rounded_by_walking(pair, motion)
}

#[inline(never)]
pub fn rounded_by_walking(pair: &Pair<'_>, motion: Steps) -> Entry {
    let mut front = Front::new(pair, motion);
    let mut faces = walk::faces(pair).filter(|face| closing_rate(face, motion) > 0);
    faces.find_map(|face| front.try_face(face)).unwrap_or_else(|| front.corner())
}

/// Seen along the motion, the front of the difference is a row of flat faces with an arc between
/// each two, and the line is in front of exactly one of these.
struct Front<'a> {
    pair: &'a Pair<'a>,
    motion: Steps,
    /// The corner next to the line on its left, or failing that on its right, has the least rank.
    rank: i128,
    nearest: [Steps; 2],
}

impl<'a> Front<'a> {
    #[inline(always)]
    fn new(pair: &'a Pair<'a>, motion: Steps) -> Self {
        Self { pair, motion, rank: i128::MAX, nearest: Default::default() }
    }

    /// The entry, if the line is in front of this face.
    #[inline(always)]
    fn try_face(&mut self, face: Face) -> Option<Entry> {
        let Self { pair, motion, .. } = *self;
        // A parallel face of the other core adds to this one's length in the difference.
        let [start, mut corner] = pair.start_and_deepest(&face);
        let mut level = face.owner.pick(&pair.b, &pair.a).edge(face.deepest);
        if level.cross(face.edge) != 0 {
            level = Steps::default();
        } else if level.dot(face.edge) > 0 {
            (corner, level) = (corner + level, -level);
        }
        let low = face.owner.order([start, corner]);
        let high = face.owner.order([start + face.edge, corner + level]);

        let [low_aside, high_aside] = [aside(motion, low), aside(motion, high)];
        let shift = Shift::new(&face, motion, pair.radius().steps());
        let (is_left, is_right) = (shift.side(high_aside).is_gt(), shift.side(low_aside).is_lt());
        if is_left | is_right {
            let rank =
                select_unpredictable(is_left, high_aside.into(), (1 << 64) - i128::from(low_aside));
            self.nearest = either(rank <= self.rank, either(is_left, high, low), self.nearest);
            self.rank = self.rank.min(rank);
            return None;
        }
        // Two parallel faces round the time differently. Taking the longer does not depend on which
        // shape is called `a`.
        (level.dot(level) <= face.depth.length_squared)
            .then_some(Entry::Face(Face { is_tied: !level.is_zero(), ..face }))
    }

    /// The entry, if the line is in front of no face.
    #[inline(always)]
    fn corner(&self) -> Entry {
        let has_faces = self.rank < i128::MAX;
        Entry::Corners(if has_faces {
            self.nearest
        } else {
            leading_corners(self.pair, self.motion)
        })
    }
}

/// Chooses each coordinate on its own, which keeps them in registers.
#[inline(always)]
fn either(is_first: bool, first: [Steps; 2], second: [Steps; 2]) -> [Steps; 2] {
    let choose = |p, q| select_unpredictable(is_first, p, q);
    [first[0].zip(second[0], choose), first[1].zip(second[1], choose)]
}

/// How far aside the radius carries a face: `radius * cross(normal, motion) / length`.
struct Shift {
    per_radius: Depth,
    radius: i64,
    /// Rounded up.
    length: i64,
}

impl Shift {
    #[inline(always)]
    fn new(face: &Face, motion: Steps, radius: i64) -> Self {
        let per_radius = Depth { overlap: face.normal().cross(motion), ..face.depth };
        Self { per_radius, radius, length: face.edge.length() }
    }

    /// Compares `aside` with it, exactly.
    #[inline(always)]
    fn side(&self, aside: i64) -> Ordering {
        let Self { per_radius, radius, length } = *self;
        // Each term is 2^63 times 2^30, and the first is off by less than `aside`.
        let excess = i128::from(aside) * i128::from(length)
            - i128::from(per_radius.overlap) * i128::from(radius);
        if excess.unsigned_abs() > u128::from(aside.unsigned_abs()) {
            return excess.cmp(&0);
        }
        Depth { overlap: aside, length_squared: radius * radius }.compare_exactly(per_radius)
    }
}

/// How far to the left of the line a corner of the difference is, times the motion's length.
/// Saturating changes no comparison, since a radius is worth at most 2^62.5.
#[inline(always)]
fn aside(motion: Steps, [on_a, on_b]: [Steps; 2]) -> i64 {
    saturate_wide(motion.wide_cross(on_b - on_a))
}

/// The corner of each core that is furthest toward the other along the motion.
#[inline]
pub fn leading_corners(pair: &Pair<'_>, motion: Steps) -> [Steps; 2] {
    let furthest = |core: &Core<'_>, way: Steps| {
        core.world((0..core.count).max_by_key(|&i| Steps::of(core.corner(i)).dot(way)).unwrap_or(0))
    };
    [furthest(&pair.a, motion), furthest(&pair.b, -motion)]
}

/// When the path reaches a face, pushed out by `radius`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn across(face: &Face, motion: Steps, radius: i64) -> Moment {
    let (gap, rate) = (-i128::from(face.depth.overlap), closing_rate(face, motion));
    if radius == 0 {
        return Moment { over: gap, under: rate.into(), is_exact: true };
    }
    // One unit of the margin is worth `|motion| / rate` steps of travel. On a path that is nearly
    // parallel to the face, the margin needs bits after the point to keep that under a step.
    let places = (rate.leading_zeros() + 1).saturating_sub(motion.taxicab().leading_zeros());
    let square = i128::from(radius * radius) * i128::from(face.depth.length_squared);
    let (margin, is_exact) = fine_root(square.unsigned_abs(), places);
    let over = (gap << places) - margin - i128::from(!is_exact);
    Moment { over, under: i128::from(rate) << places, is_exact }
}

/// How a line passes the disc around a corner of the difference.
#[derive(Clone, Copy, Debug)]
pub struct Chord {
    pub crossing: Crossing,
    motion: Steps,
    /// How far to the left of the line the corner is, times the motion's length.
    aside: i64,
}

impl Chord {
    /// `None` if the line misses, or the motion ends short. The motion is not zero, and the radius
    /// is just over 2^30 at most.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(corner: Steps, motion: Steps, radius: i64) -> Option<Self> {
        let aside = saturate_wide(motion.wide_cross(corner));
        let speed_squared = motion.wide_dot(motion);
        let squares =
            [reach_squared(speed_squared, radius), u128::from(aside.unsigned_abs()).pow(2)];
        let along = motion.wide_dot(corner);
        // The root is most of the work, and only an entry within the tick needs it.
        if (along > speed_squared) & !(corner - motion).is_under(radius + 1) {
            return None;
        }
        let is_past = (along < 0) | corner.is_under(radius);
        let crossing = Crossing::new(along, speed_squared, squares, is_past)?;
        Some(Self { crossing, motion, aside })
    }

    /// The direction from the corner to where the line enters, and a vector with the true signs of
    /// that, however small a component is. With no radius it is against the motion.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn normal(&self) -> (Dir2, Steps) {
        let (half, aside) =
            (self.crossing.rough_half.cast_signed(), self.aside << self.crossing.scale);
        let Steps { x, y } = self.motion.map(|c| c << headroom(self.motion.taxicab()));
        let rough = Steps::new(
            rough_product(aside, y) - rough_product(half, x),
            -rough_product(aside, x) - rough_product(half, y),
        );
        match sure_sizes([rough.x, rough.y]) {
            Some([x, y]) => (Steps::new(x, y).zip(rough, signed_like).direction(), rough.signum()),
            None => self.exact_normal(),
        }
    }

    #[cfg_attr(feature = "std", cold)]
    fn exact_normal(self) -> (Dir2, Steps) {
        let (half, aside) = (
            i128::from(self.crossing.half().max((self.aside == 0).into())),
            i128::from(self.aside << self.crossing.scale),
        );
        let (x, y) = (i128::from(self.motion.x), i128::from(self.motion.y));
        let (x, y) = (aside * y - half * x, -aside * x - half * y);
        let excess = 97_u32.saturating_sub((x.unsigned_abs() | y.unsigned_abs()).leading_zeros());
        let cut = |v: i128| signed_like(narrow_wide(v.abs() >> excess), narrow_wide(v >> 64));
        let sign = |v: i128| match v.cmp(&0) {
            Ordering::Less => -1,
            Ordering::Equal => 0,
            Ordering::Greater => 1,
        };
        (Steps::new(cut(x), cut(y)).direction(), Steps::new(sign(x), sign(y)))
    }
}

/// `(radius * |motion|)²`: just over 2^125 at most.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn reach_squared(motion_squared: i128, radius: i64) -> u128 {
    motion_squared.unsigned_abs() * u128::from((radius * radius).unsigned_abs())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Chord, Steps};

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(50_000))]

        #[test]
        fn a_rough_half_chord_gives_the_exact_normal_and_time(
            bits: [i32; 5],
            [speed, size] in [0..32_u32, 2..32],
        ) {
            let motion = Steps::new((bits[0] >> speed).into(), (bits[1] >> speed | 1).into());
            let [x, y, radius] = [2, 3, 4].map(|i| i64::from(bits[i] >> size));
            let chord = Chord::new(motion + Steps::new(x, y), motion, 2 * radius.abs());
            if let Some(chord) = chord.filter(|it| it.crossing.entering().cmp_start().is_ge()) {
                prop_assert_eq!(chord.normal(), chord.exact_normal());
                let crossing = chord.crossing;
                prop_assert_eq!(crossing.rough_half >> crossing.scale, crossing.half() >> crossing.scale);
            }
        }
    }
}
