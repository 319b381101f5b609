//! The grid equals brute force, at any cell size and in any order.

use fixcollide::{Bounds, Circle, Entry, Fx, Grid, Neighbor, Slot, Vec2, distance, fx, vec2};
use proptest::prelude::*;

use crate::arbitrary::{Scale, Shape, any_fx, any_vec2, seeded};
use crate::oracle::{Body, hull, point};

#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub id: u32,
    pub shape: Shape,
    pub layers: u32,
    pub mask: u32,
    pub is_static: bool,
    /// Its entry covers this move too.
    pub by: Vec2,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub things: Vec<Thing>,
    pub cell_size: Fx,
    /// Somewhere among the things, or anywhere.
    pub spots: [Vec2; 2],
}

/// Up to `most` things of two sizes, spread out evenly, in a line, in a clump or all over the world.
pub fn any_scene(most: usize) -> impl Strategy<Value = Scene> {
    let spread =
        (prop::sample::select(vec![0, 1, 3, 10, 1000]), prop::sample::select(vec![0, 1, 3, 10]));
    (Scale::any(), Scale::any(), any_vec2(), spread, any::<u32>()).prop_flat_map(
        move |(scale, other, middle, spread, first_id)| {
            let near =
                scale.vec2().prop_map(move |v| middle + Vec2::new(v.x * spread.0, v.y * spread.1));
            let place = prop_oneof![30 => near, 1 => any_vec2()];
            let layers = || prop_oneof![3 => Just(u32::MAX), 2 => 0..4_u32];
            let shape = prop_oneof![6 => scale.shape(), 1 => other.shape()];
            let things = prop::collection::vec(
                (shape, place.clone(), layers(), layers(), prop::bool::weighted(0.3)),
                0..most,
            );
            (things, any_fx(), [place.clone(), place]).prop_map(
                move |(things, cell_size, spots)| {
                    let thing =
                        |(i, (shape, at, layers, mask, is_static)): (u32, (Shape, _, _, _, _))| {
                            let id = first_id
                                ^ i.wrapping_mul(if first_id % 2 == 0 { 37 } else { 0x9e37_79b9 });
                            Thing {
                                id,
                                shape: shape.moved(at),
                                layers,
                                mask,
                                is_static,
                                by: Vec2::ZERO,
                            }
                        };
                    Scene { things: (0..).zip(things).map(thing).collect(), cell_size, spots }
                },
            )
        },
    )
}

impl Scene {
    /// With no slot to spare, and with each part replaced after the other was filled.
    pub fn grid(&self) -> Grid<Vec<Slot>> {
        let entries = |is_static| {
            let own = self.things.iter().filter(move |thing| thing.is_static == is_static);
            own.map(|thing| {
                Entry::new(thing.id, thing.shape.bounds().swept(thing.by))
                    .layers(thing.layers)
                    .mask(thing.mask)
            })
        };
        let mut grid = Grid::new(self.cell_size, vec![Slot::EMPTY; self.things.len()]);
        grid.set_static(entries(true).skip(2)).unwrap();
        grid.set_moving(entries(false)).unwrap();
        grid.set_static(entries(true)).unwrap();
        grid
    }

    pub fn shape(&self, id: u32) -> &Shape {
        &self.thing(id).shape
    }

    pub fn thing(&self, id: u32) -> &Thing {
        self.things.iter().find(|thing| thing.id == id).unwrap()
    }

    pub fn wanted(&self, mask: u32) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| thing.layers & mask != 0 && is_kept(thing.id))
    }

    /// By brute force, lesser id first.
    pub fn may_pair(&self) -> impl Iterator<Item = (&Thing, &Thing)> {
        let all = self.things.iter().flat_map(|a| self.things.iter().map(move |b| (a, b)));
        all.filter(|(a, b)| {
            a.id < b.id
                && !(a.is_static && b.is_static)
                && a.mask & b.layers != 0
                && b.mask & a.layers != 0
        })
    }
}

pub fn is_kept(id: u32) -> bool {
    !id.is_multiple_of(5)
}

pub fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn pairs_equal_brute_force(scene in any_scene(150)) {
        let meeting = scene.may_pair().filter(|(a, b)| a.shape.bounds().meets(b.shape.bounds()));
        let expected = sorted(meeting.map(|(a, b)| (a.id, b.id)));
        let grid = scene.grid();
        for room in [expected.len(), 2 * expected.len() + 1] {
            prop_assert_eq!(grid.pairs(&mut vec![(0, 0); room]).map(<[_]>::to_vec), Ok(expected.clone()));
        }
        if let Some(too_few) = expected.len().checked_sub(1) {
            prop_assert_eq!(grid.pairs(&mut vec![(0, 0); too_few]).unwrap_err().needed(), expected.len());
        }
        let kept: Vec<_> = expected.into_iter().filter(|&(a, b)| is_kept(b - a)).collect();
        let mut buffer = vec![(0, 0); kept.len()];
        prop_assert_eq!(grid.pairs_where(|a, b| is_kept(b - a), &mut buffer), Ok(&kept[..]));
    }

    #[test]
    fn a_region_search_equals_brute_force(scene in any_scene(100), mask in 1..4_u32) {
        let [p, q] = scene.spots.map(point);
        let region = Body { corners: hull(vec![p, q, [p[0], q[1]], [q[0], p[1]]]), radius: 0 };
        let inside = scene.wanted(mask).filter(|thing| region.meeting(&Body::of(&thing.shape)).distance() <= 0);
        let expected = sorted(inside.map(|thing| thing.id));
        let (grid, mut buffer) = (scene.grid(), vec![0; expected.len()]);
        let search = grid.search(|id| scene.shape(id)).mask(mask).filter(is_kept);
        prop_assert_eq!(search.in_region(Bounds::new(scene.spots[0], scene.spots[1]), &mut buffer), Ok(&expected[..]));
    }

    #[test]
    fn searches_by_distance_equal_brute_force(scene in any_scene(150), mask in 1..4_u32, other_range in any_fx(), k in 0..50_usize) {
        let (grid, [at, other]) = (scene.grid(), scene.spots);
        let search = grid.search(|id| scene.shape(id)).mask(mask).filter(is_kept);
        let all = sorted(scene.wanted(mask).map(|thing| Neighbor { distance: distance(&at, &thing.shape), id: thing.id }));
        let just_enough = all.get(k).map_or(Fx::ZERO, |near| near.distance);
        for range in [at.distance(other), other_range, just_enough, just_enough - Fx::STEP, Fx::MAX] {
            let near: Vec<_> = all.iter().copied().filter(|near| near.distance <= range).collect();
            let (ids, mut buffer) = (sorted(near.iter().map(|near| near.id)), vec![0; near.len()]);
            prop_assert_eq!(search.in_radius(at, range, &mut buffer), Ok(&ids[..]));
            prop_assert_eq!(search.nearest(at, range), near.first().copied());
            let mut buffer = vec![Neighbor::default(); k];
            prop_assert_eq!(search.k_nearest(at, range, &mut buffer), &near[..k.min(near.len())]);
        }
    }
}

fn discs(count: u32) -> impl Iterator<Item = Entry> {
    (0..count).map(|id| Entry::new(id, Circle::new(Vec2::ZERO, fx!(1)).unwrap().bounds()))
}

#[test]
fn full_storage_says_how_much_is_needed_and_keeps_the_other_part() {
    let mut slots = [Slot::EMPTY; 5];
    let mut grid = Grid::new(fx!(1), &mut slots[..]);
    grid.set_static(discs(2)).unwrap();
    let full = grid.set_moving(discs(9)).unwrap_err();
    assert_eq!(
        (full.needed(), full.to_string().as_str()),
        (11, "the grid is full: give it storage of at least 11 slots")
    );
    assert_eq!(grid.search(|_| Vec2::ZERO).in_region(Bounds::WORLD, &mut [0; 5]), Ok(&[0, 1][..]));

    grid.set_moving(discs(3)).unwrap();
    assert_eq!(grid.set_static(discs(3)).unwrap_err().needed(), 6);
    assert_eq!(grid.pairs(&mut [(0, 0); 3]), Ok(&[(0, 1), (0, 2), (1, 2)][..]));
    let full = grid.search(|_| Vec2::ZERO).in_radius(Vec2::ZERO, fx!(1), &mut [0; 2]).unwrap_err();
    assert_eq!(full.to_string(), "the buffer is full: make it at least 3 long");
}

#[test]
fn a_grid_with_no_storage_is_empty() {
    let mut grid = Grid::new(Fx::MIN, [Slot::EMPTY; 0]);
    assert_eq!(grid.set_moving(discs(1)).unwrap_err().needed(), 1);
    assert_eq!(grid.pairs(&mut []), Ok(&[][..]));
    assert_eq!(grid.search(|_| Vec2::ZERO).nearest(vec2!(0, 0), Fx::MAX), None);
}

#[test]
fn a_large_lattice_pairs_each_square_with_its_neighbours() {
    const SIDE: u32 = 150;
    let square = |id: u32| {
        let corner = Vec2::try_from([id % SIDE, id / SIDE]).unwrap();
        Entry::new(id, Bounds::new(corner, corner + Vec2::ONE))
    };
    let touch = |a: u32, b: u32| b < SIDE * SIDE && (a % SIDE).abs_diff(b % SIDE) <= 1;
    let neighbours = |a| [1, SIDE - 1, SIDE, SIDE + 1].map(|step| (a, a + step));
    let expected: Vec<_> =
        (0..SIDE * SIDE).flat_map(neighbours).filter(|&(a, b)| touch(a, b)).collect();
    for cell_size in [Fx::STEP, fx!(1), fx!(1000)] {
        let mut grid = Grid::new(cell_size, vec![Slot::EMPTY; 30_000]);
        grid.set_moving((0..SIDE * SIDE).rev().map(square)).unwrap();
        assert_eq!(grid.pairs(&mut vec![(0, 0); 200_000]), Ok(&expected[..]));
    }
}

#[test]
fn an_entry_whose_bounds_span_the_world_is_still_the_nearest() {
    let mut grid = Grid::new(fx!(1), [Slot::EMPTY; 1]);
    grid.set_static([Entry::new(7, Bounds::WORLD)]).unwrap();
    let nearest = grid.search(|_| vec2!(3, 4)).nearest(Vec2::ZERO, fx!(5));
    assert_eq!(nearest, Some(Neighbor { distance: fx!(5), id: 7 }));
}
