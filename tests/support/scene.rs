//! A grid's answers, checked against brute force. Each check panics if they differ.

use std::fmt::Debug;

use fixcollide::dim3::{self, Vec3};
use fixcollide::{
    Bounds, Convex, Entry, Fx, Grid, Impact, Meeting, Neighbor, Search, Shape, Slot, Sweep, Vec2,
    Vector, distance, fx, ray, sweep, sweep_both,
};

use super::oracle::{Body, hull, point};
use super::oracle3;

/// What a scene needs to know of the plane, or of space.
pub trait Space: Vector {
    type Shape: Convex<Self> + Copy + Debug;

    fn moved(shape: Self::Shape, offset: Self) -> Self::Shape;

    /// Whether the oracle finds part of `shape` in the box between two corners.
    fn reaches(shape: &Self::Shape, corners: [Self; 2]) -> bool;
}

impl Space for Vec2 {
    type Shape = Shape<16>;

    fn moved(shape: Self::Shape, offset: Self) -> Self::Shape {
        shape.moved(offset)
    }

    fn reaches(shape: &Self::Shape, corners: [Self; 2]) -> bool {
        let [p, q] = corners.map(point);
        let region = Body { corners: hull(vec![p, q, [p[0], q[1]], [q[0], p[1]]]), radius: 0 };
        region.meeting(&Body::of(shape)).distance() <= 0
    }
}

impl Space for Vec3 {
    type Shape = dim3::Shape<12>;

    fn moved(shape: Self::Shape, offset: Self) -> Self::Shape {
        shape.moved(offset)
    }

    fn reaches(shape: &Self::Shape, corners: [Self; 2]) -> bool {
        let [p, q] = corners.map(oracle3::point);
        let (region, body) = (oracle3::Body::upright(p, q), oracle3::Body::of(shape));
        oracle3::Pair(&region, &body).way_out().distance <= 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Thing<V: Space> {
    pub id: u32,
    pub shape: V::Shape,
    pub layers: u32,
    pub mask: u32,
    pub is_static: bool,
    /// Its entry covers this move too.
    pub by: V,
}

/// Things with distinct ids.
#[derive(Clone, Debug)]
pub struct Scene<V: Space> {
    pub things: Vec<Thing<V>>,
    pub cell_size: Fx,
    /// Where searches look.
    pub spots: [V; 2],
    /// The layers that searches look in.
    pub mask: u32,
}

fn is_kept(id: u32) -> bool {
    !id.is_multiple_of(5)
}

fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_by_key(key);
    items
}

fn impact<V: Vector>(id: u32, outcome: Sweep<V>) -> Option<Impact<V>> {
    Some(Impact {
        id,
        hit: outcome.hit()?,
        was_overlapping: matches!(outcome, Sweep::Overlapping(_)),
    })
}

impl<V: Space<Bits = [i32; D]>, const D: usize> Scene<V> {
    /// With no slot to spare, and with the static part replaced after the moving one was filled.
    fn grid(&self) -> Grid<Vec<Slot<D>>, D> {
        let entries = |is_static| {
            let own = self.things.iter().filter(move |thing| thing.is_static == is_static);
            own.map(|t| {
                Entry::new(t.id, t.shape.bounds().swept(t.by)).layers(t.layers).mask(t.mask)
            })
        };
        let mut grid = Grid::new(self.cell_size, vec![Slot::EMPTY; self.things.len()]);
        grid.set_static(entries(true).skip(2)).unwrap();
        grid.set_moving(entries(false)).unwrap();
        grid.set_static(entries(true)).unwrap();
        grid
    }

    fn thing(&self, id: u32) -> &Thing<V> {
        self.things.iter().find(|thing| thing.id == id).unwrap()
    }

    fn search<'a>(
        &'a self,
        grid: &'a Grid<Vec<Slot<D>>, D>,
    ) -> Search<'a, V, impl Fn(u32) -> &'a V::Shape, impl Fn(u32) -> bool, D> {
        grid.search(|id| &self.thing(id).shape)
            .mask(self.mask)
            .filter(is_kept)
            .ignoring(self.things.first().map_or(0, |t| t.id))
    }

    fn is_wanted(&self, thing: &Thing<V>) -> bool {
        thing.layers & self.mask != 0 && is_kept(thing.id) && thing.id != self.things[0].id
    }

    fn wanted(&self) -> impl Iterator<Item = &Thing<V>> {
        self.things.iter().filter(|thing| self.is_wanted(thing))
    }

    /// The lesser id is first.
    fn may_pair(&self) -> impl Iterator<Item = (&Thing<V>, &Thing<V>)> {
        let all = self.things.iter().flat_map(|a| self.things.iter().map(move |b| (a, b)));
        all.filter(|(a, b)| {
            a.id < b.id
                && !(a.is_static && b.is_static)
                && a.mask & b.layers != 0
                && b.mask & a.layers != 0
        })
    }

    pub fn check_pairs(&self) {
        let bounds = |thing: &Thing<V>| thing.shape.bounds().swept(thing.by);
        let meeting = self.may_pair().filter(|(a, b)| bounds(a).meets(bounds(b)));
        let (grid, expected) =
            (self.grid(), sorted(meeting.map(|(a, b)| (a.id, b.id)), |&pair| pair));
        for room in [expected.len(), 2 * expected.len() + 1] {
            assert_eq!(grid.pairs(&mut vec![(0, 0); room]), Ok(&expected[..]));
        }
        if let Some(too_few) = expected.len().checked_sub(1) {
            assert_eq!(
                grid.pairs(&mut vec![(0, 0); too_few]).unwrap_err().needed(),
                expected.len()
            );
        }
        let kept: Vec<_> = expected.into_iter().filter(|&(a, b)| is_kept(b - a)).collect();
        assert_eq!(
            grid.pairs_where(|a, b| is_kept(b - a), &mut vec![(0, 0); kept.len()]),
            Ok(&kept[..])
        );
    }

    pub fn check_region(&self) {
        let inside = self.wanted().filter(|thing| V::reaches(&thing.shape, self.spots));
        let (grid, expected) = (self.grid(), sorted(inside.map(|thing| thing.id), |&id| id));
        let region = Bounds::new(self.spots[0], self.spots[1]);
        assert_eq!(
            self.search(&grid).in_region(region, &mut vec![0; expected.len()]),
            Ok(&expected[..])
        );
    }

    pub fn check_nearest(&self, k: usize, range: Fx) {
        let (grid, [at, other]) = (self.grid(), self.spots);
        let search = self.search(&grid);
        let all = self
            .wanted()
            .map(|thing| Neighbor { distance: distance(&at, &thing.shape), id: thing.id });
        let all = sorted(all, |near| (near.distance, near.id));
        let just_enough = all.get(k).map_or(Fx::ZERO, |near| near.distance);
        for range in [range, distance(&at, &other), just_enough, just_enough - Fx::STEP, Fx::MAX] {
            let near: Vec<_> = all.iter().copied().filter(|near| near.distance <= range).collect();
            let ids = sorted(near.iter().map(|near| near.id), |&id| id);
            assert_eq!(search.in_radius(at, range, &mut vec![0; near.len()]), Ok(&ids[..]));
            assert_eq!(search.nearest(at, range), near.first().copied());
            assert_eq!(
                search.k_nearest(at, range, &mut vec![Neighbor::default(); k]),
                &near[..k.min(near.len())]
            );
        }
    }

    /// Casts rays, and `shape`, from one spot to the other, from far off through both, and nowhere.
    pub fn check_casts(&self, shape: &V::Shape) {
        let (grid, [p, q]) = (self.grid(), self.spots);
        let search = self.search(&grid);
        let impacts = |cast: &dyn Fn(&V::Shape) -> Sweep<V>| {
            sorted(self.wanted().filter_map(|t| impact(t.id, cast(&t.shape))), |i| {
                (i.hit.time, i.id)
            })
        };
        for (from, by) in
            [(p, q - p), (p - (q - p) * fx!(40), (q - p) * fx!(90)), (q, V::default())]
        {
            let expected = impacts(&|other| ray(from, by, other));
            assert_eq!(
                search.ray_all(from, by, &mut vec![Impact::default(); expected.len()]),
                Ok(&expected[..])
            );
            assert_eq!(search.ray(from, by), expected.first().copied());

            let shape = V::moved(*shape, from);
            let hits = self.wanted().filter(|t| fixcollide::overlaps(&shape, &t.shape));
            let expected = sorted(hits.map(|t| t.id), |&id| id);
            assert_eq!(search.overlapping(&shape, &mut vec![0; expected.len()]), Ok(&expected[..]));

            let expected = impacts(&|other| sweep(&shape, by, other));
            assert_eq!(
                search.sweep_all(&shape, by, &mut vec![Impact::default(); expected.len()]),
                Ok(&expected[..])
            );
            assert_eq!(search.sweep(&shape, by), expected.first().copied());
        }
    }

    pub fn check_meetings(&self) {
        let meet = |(a, b): (&Thing<V>, &Thing<V>)| {
            let Impact { hit, was_overlapping, .. } =
                impact(b.id, sweep_both(&a.shape, a.by, &b.shape, b.by))?;
            (self.is_wanted(a) && self.is_wanted(b)).then_some(Meeting {
                a: a.id,
                b: b.id,
                hit,
                was_overlapping,
            })
        };
        let (grid, expected) =
            (self.grid(), sorted(self.may_pair().filter_map(meet), |m| (m.hit.time, m.a, m.b)));
        let mut buffer = vec![Meeting::default(); expected.len()];
        assert_eq!(
            self.search(&grid).meetings(|id| self.thing(id).by, &mut buffer),
            Ok(&expected[..])
        );
    }
}
