//! Every axis that the separating axis theorem tests, for any pair.

mod boxes;

use self::boxes::Boxes;
use super::answers::Query;
use super::gap::{Gap, Measure, rank_of_depth};
use super::pair::{Pair, Places};
use super::wireframe::Wireframe;
use crate::math::{Dir3, Fx, Steps3, Vec3, Wide3};
use crate::query::Axis;

/// Of a normal and its opposite, the one that wins a tie.
pub fn upward(normal: Steps3) -> Steps3 {
    normal.negated_if((normal.y, normal.x, normal.z) < (0, 0, 0))
}

/// The normals that might be those of faces of the difference, by number: first two for each edge
/// of `a` and of `b`, from the faces beside it, and then one for each pair of edges.
struct Normals<'a> {
    pair: Pair<'a>,
    frames: [Wireframe<'a>; 2],
}

impl<'a> Normals<'a> {
    fn of(pair: Pair<'a>) -> Self {
        Self { pair, frames: [Wireframe::of(pair.a), Wireframe::of(pair.b)] }
    }

    fn faces(&self) -> usize {
        2 * (self.frames[0].len() + self.frames[1].len())
    }

    fn len(&self) -> usize {
        self.faces() + self.frames[0].len() * self.frames[1].len()
    }

    fn of_face(&self, number: usize) -> Option<Steps3> {
        let ([a, b], i) = (&self.frames, number / 2);
        let edge = a.edge(i).or_else(|| b.edge(i - a.len()))?;
        Some(edge.along.cross(edge.wings[number % 2])).filter(|normal| !normal.is_zero())
    }

    /// The shorter way out along an axis, unless it has none or is of two edges that cannot meet
    /// that way.
    fn way_out(&self, number: usize) -> Option<(Steps3, Gap)> {
        let Some(number) = number.checked_sub(self.faces()) else {
            return self.of_face(number).map(|normal| self.shorter_way(normal));
        };
        let [a, b] = &self.frames;
        let (a, b) = (a.edge(number.checked_div(b.len())?)?, b.edge(number.checked_rem(b.len())?)?);
        // Two edges make a face of the difference if the rest of each core falls away behind them.
        let makes_a_face = |normal: Steps3| {
            let wings = [-a.wings[0], -a.wings[1], b.wings[0], b.wings[1]];
            wings.iter().all(|&wing| wing.is_zero() || normal.wide_dot(wing) < 0)
        };
        let normal = a.along.cross(b.along);
        (!normal.is_zero() && (makes_a_face(normal) || makes_a_face(-normal)))
            .then(|| self.shorter_way(normal))
            .filter(|&(normal, _)| makes_a_face(normal))
    }

    /// As [`Self::way_out`], unless an earlier face has the same axis.
    fn new_way_out(&self, number: usize) -> Option<Gap> {
        let (normal, gap) = self.way_out(number)?;
        (!self.has_face_along(normal, number.min(self.faces()))).then_some(gap)
    }

    fn shorter_way(&self, normal: Steps3) -> (Steps3, Gap) {
        let up = upward(normal);
        let [ahead, behind] = [up, -up].map(|way| self.pair.furthest(way.into()).at);
        let (normal, at) =
            if up.wide_dot(ahead + behind) <= 0 { (up, ahead) } else { (-up, behind) };
        (normal, Gap::Face { normal, offset: -at })
    }

    /// Whether one of the first `count` face normals is parallel to `way`.
    fn has_face_along(&self, way: Steps3, count: usize) -> bool {
        let is_parallel = |normal| Wide3::from(way).cross(normal).is_zero();
        (0..count).filter_map(|i| self.of_face(i)).any(is_parallel)
    }
}

/// For cores that overlap, the shortest way out.
#[inline(never)]
pub fn shallowest(pair: &Pair<'_>) -> Gap {
    let normals = Normals::of(*pair);
    let depth = |&(normal, gap): &(Steps3, Gap)| match gap {
        Gap::Face { offset, .. } => rank_of_depth(-normal.wide_dot(offset), normal),
        _ => u64::MAX,
    };
    let best = (0..normals.len()).filter_map(|number| normals.way_out(number)).min_by_key(depth);
    best.map_or(Gap::Upright { normal: Dir3::Y, height: 0 }, |(_, gap)| gap)
}

pub fn in_turn(pair: Pair<'_>) -> impl Iterator<Item = Axis<Vec3>> {
    listed(pair, Boxes::of(&pair))
}

/// Works from the cores' wireframes, unless they are known to be `boxes`.
fn listed(pair: Pair<'_>, mut boxes: Option<Boxes>) -> impl Iterator<Item = Axis<Vec3>> {
    let normals = boxes.is_none().then(|| Normals::of(pair));
    let (mut numbers, mut least) = (0..normals.as_ref().map_or(0, Normals::len), None::<Fx>);
    let mut finished = false;
    core::iter::from_fn(move || {
        let axis = |gap: Gap| {
            let Measure { normal, floor, .. } = gap.measure();
            Axis { normal, depth: Fx::saturating(pair.radius() - floor) }
        };
        let next = match &normals {
            Some(normals) => numbers.find_map(|number| normals.new_way_out(number)),
            None => boxes.as_mut()?.next_gap(),
        };
        if let Some(axis) = next.map(axis) {
            least = Some(least.map_or(axis.depth, |least| least.min(axis.depth)));
            return Some(axis);
        }
        // Boxes whose cores overlap have no other way out.
        let is_settled = boxes.is_some() && least > Some(Fx::saturating(pair.radius()));
        if is_settled || core::mem::replace(&mut finished, true) {
            return None;
        }
        pair.solve::<Deciding>().map(axis).filter(|last| least.is_none_or(|it| last.depth < it))
    })
}

/// The gap between the cores, of either sign.
struct Deciding;

impl Query for Deciding {
    type Answer = Option<Gap>;
    const IF_APART: Option<Self::Answer> = None;
    const IF_OVERLAPPING: Option<Self::Answer> = None;

    fn answer(_: &Pair<'_>, gap: Gap, _: impl FnOnce(Dir3, i64) -> Places) -> Option<Gap> {
        Some(gap)
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::arbitrary::seeded(4000))]

    #[test]
    fn boxes_list_the_axes_of_their_wireframes((a, b) in crate::arbitrary3::any_pair()) {
        let pair = Pair::of(&a, &b);
        if Boxes::of(&pair).is_some() {
            let expected: std::vec::Vec<_> = listed(pair, None).collect();
            assert_eq!(in_turn(pair).collect::<std::vec::Vec<_>>(), expected);
        }
    }
}
