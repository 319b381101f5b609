//! Two solids, their Minkowski difference, and which search answers a query about it.

use super::answers::Query;
use super::gap::Gap;
use super::nearest::Stop;
use super::simplex::Vertex;
use super::{boxes, deepest, nearest, point, upright};
use crate::dim3::shape::{Cloud, Core, Corners, Span};
use crate::math::{Dir3, Steps3, Vec3, Wide3};
use crate::shape::Convex;

/// An offset between centres at which shapes cannot touch.
const FAR: i64 = 1 << 30;

/// Where the cores are nearest or deepest, as `[a, b]`, in halves of a step from the world's origin.
pub type Places = [Steps3; 2];

#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub a: Core<'a>,
    pub b: Core<'a>,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn of(a: &'a impl Convex<Vec3>, b: &'a impl Convex<Vec3>) -> Self {
        Self { a: a.view(), b: b.view() }
    }

    /// The sum of the radii: at most 2^30 steps, and 2^29 unless both are spheres.
    #[inline(always)]
    pub fn radius(&self) -> i64 {
        self.a.radius + self.b.radius
    }

    #[inline(always)]
    pub fn with_a_moved(&self, by: Steps3) -> Self {
        Self { a: Core { origin: self.a.origin + by, ..self.a }, b: self.b }
    }

    /// Twice the offset from the middle of `b` to that of `a`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn twice_apart(&self) -> Steps3 {
        self.a.twice_center() - self.b.twice_center()
    }

    /// A corner of the difference that is furthest along `way`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn furthest(&self, way: Wide3) -> Vertex {
        let [on_a, on_b] = match (&self.a.corners, &self.b.corners) {
            (Corners::Cloud(a), Corners::Cloud(b)) => Cloud::facing([a, b], way),
            (Corners::Point, Corners::Cloud(b)) => [Steps3::default(), b.furthest(way)],
            _ => [self.a.furthest(-way), self.b.furthest(way)],
        };
        Vertex { at: self.b.origin - self.a.origin + on_b - on_a, on_a: on_a.narrow() }
    }

    /// Whether the difference has no volume, so that the shapes could never overlap.
    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        self.radius() == 0
            && match (self.a.upright(), self.b.upright()) {
                (Some([a, a_end]), Some([b, b_end])) => (a_end - a + b_end - b).least() == 0,
                _ => self.corners_are_flat(),
            }
    }

    #[inline(never)]
    fn corners_are_flat(self) -> bool {
        let spread = |span, core: &Core<'_>| {
            (1..core.count()).map(|i| core.corner(i) - core.corner(0)).fold(span, Span::with)
        };
        spread(spread(Span::Point, &self.a), &self.b).is_flat()
    }

    /// Where one core is a point, the other's place is `gap` steps from it along the normal.
    #[inline(always)]
    pub fn places_by_point(&self, normal: Dir3, gap: i64) -> Option<Places> {
        let (a, b, across) = (self.a.origin * 2, self.b.origin * 2, normal.times(gap) * 2);
        match (self.a.is_point(), self.b.is_point()) {
            (true, _) => Some([a, a - across]),
            (_, true) => Some([b + across, b]),
            _ => None,
        }
    }

    /// Answers `Q` by the fastest way that suits the pair.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn solve<Q: Query>(&self) -> Q::Answer {
        let Self { a, b } = self;
        if a.is_point() && b.is_point() {
            let gap = Gap::Corner { offset: a.origin - b.origin };
            Q::answer(self, gap, |_, _| [a.origin * 2, b.origin * 2])
        } else if let (Some(a), Some(b)) = (a.upright(), b.upright()) {
            upright::solve::<Q>(self, a, b)
        } else {
            self.solve_slanted::<Q>()
        }
    }

    /// A search that is not inlined gets a copy, so that the others keep the pair in registers.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn solve_slanted<Q: Query>(&self) -> Q::Answer {
        let Self { a, b } = self;
        let far = || Q::IF_APART.unwrap_or_else(|| { *self }.solve_by_walking::<Q>());
        if let (Corners::Point, Corners::Box(&[u, v, w]))
        | (Corners::Box(&[u, v, w]), Corners::Point) = (a.corners, b.corners)
        {
            let (half_axes, offset) =
                ([Steps3::of(u), Steps3::of(v), Steps3::of(w)], a.origin - b.origin);
            if offset.is_inside(FAR) { point::solve::<Q>(self, half_axes, offset) } else { far() }
        } else if let (Some(of_a), Some(of_b)) = (a.edges(), b.edges()) {
            let apart = self.twice_apart();
            if apart.is_inside(2 * FAR) {
                boxes::solve::<Q>(&{ *self }, [of_a, of_b], apart)
            } else {
                far()
            }
        } else {
            { *self }.solve_by_walking::<Q>()
        }
    }

    /// Answers `Q` for any pair.
    #[inline(never)]
    pub fn solve_by_walking<Q: Query>(&self) -> Q::Answer {
        let stop =
            Stop { if_apart: Q::IF_APART.is_some(), if_overlapping: Q::IF_OVERLAPPING.is_some() };
        let found = nearest::search(self, stop);
        if let (true, Some(apart)) = (found.is_apart, Q::IF_APART) {
            return apart;
        }
        if let Some(gap) = found.gap {
            return Q::answer(self, gap, |normal, apart| {
                self.places_by_point(normal, apart).unwrap_or_else(|| found.simplex.nearest(self))
            });
        }
        if let (true, Some(overlapping)) = (found.simplex.is_solid(), Q::IF_OVERLAPPING) {
            return overlapping;
        }
        let (gap, face) = deepest::search(self, found.simplex);
        Q::answer(self, gap, |normal, apart| {
            self.places_by_point(normal, apart).unwrap_or_else(|| {
                if gap.cmp_to(0).is_eq() {
                    return found.simplex.nearest(self);
                }
                face.foot(self).unwrap_or_else(|| self.places_out_by(normal))
            })
        })
    }

    /// For cores that overlap, the places that part last as `a` leaves along `normal`.
    pub fn places_out_by(&self, normal: Dir3) -> Places {
        super::motion::first_to_meet(self, -normal.q30())
    }
}
