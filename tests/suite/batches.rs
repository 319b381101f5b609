//! Work on many shapes at once gives what the same work gives one at a time.

use std::sync::atomic::{AtomicU32, Ordering};

use fixcollide::{
    Aabb, Bounds, Circle, Collider, Entry, Geometry, Grid, Job, Scratch, Shape, Slot, Vec2, Vector,
    World, contact, dim3, fx, overlapping, overlaps,
};
use proptest::collection::vec;
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::arbitrary::{Scale, any_vec2, seeded};
use crate::arbitrary3::any_vec3;

fn check<V: Vector>(shape: &impl Geometry<V>, others: &[impl Geometry<V>]) {
    let hits = (0..).zip(others).filter(|(_, other)| overlaps(shape, *other));
    let expected: Vec<u32> = hits.map(|(index, _)| index).collect();
    for room in [expected.len(), expected.len() + 9] {
        assert_eq!(overlapping(shape, others, &mut vec![0; room]), Ok(&expected[..]));
    }
    if let Some(room) = expected.len().checked_sub(1) {
        let full = overlapping(shape, others, &mut vec![0; room]).unwrap_err();
        assert_eq!(full.needed(), expected.len());
    }
}

/// Places and sizes, mostly around one point and some anywhere in the world.
fn cluster<V: Vector, Near, Far>(
    near: fn(Scale) -> Near,
    anywhere: fn() -> Far,
) -> impl Strategy<Value = Vec<(V, V)>>
where
    Near: Strategy<Value = V> + 'static,
    Far: Strategy<Value = V> + 'static,
{
    (Scale::any(), anywhere()).prop_flat_map(move |(scale, middle)| {
        let place = prop_oneof![9 => near(scale).prop_map(move |v| middle + v), 1 => anywhere()];
        vec((place, near(scale)), 1..150)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_batch_of_shapes_equals_single_tests(things in cluster(Scale::vec2, any_vec2)) {
        let circles = things.iter().map(|&(at, size)| Circle::new(at, size.x.abs()).unwrap());
        let boxes = things.iter().filter_map(|&(at, size)| Aabb::new(at, at + size.abs()).ok());
        let (circles, boxes): (Vec<_>, Vec<_>) = (circles.collect(), boxes.collect());
        check(&circles[0], &circles);
        check(&circles[0], &boxes);
        boxes.iter().take(1).for_each(|first| check(first, &boxes));
    }

    #[test]
    fn a_batch_of_contacts_equals_single_ones(things in cluster(Scale::vec2, any_vec2), step in 1..9_u32) {
        let form = |(i, &(at, size)): (u32, &(Vec2, Vec2))| match Aabb::from_center(at, size.abs()) {
            Ok(aabb) if i % 9 == step => Shape::Aabb(aabb),
            _ => Circle::new(at, size.x.abs()).unwrap().into(),
        };
        let shapes: Vec<Shape> = (0..).zip(&things).map(form).collect();
        let world = World::new(shapes.iter().map(|&it| Some(Collider::moving(it))).collect::<Vec<_>>());
        // Some are the same collider twice, and some ids are not in the world.
        let pairs: Vec<_> = (0..200).map(|i| (i / 2, i * step % 50)).collect();
        let expected = pairs.iter().filter_map(|&(a, b)| {
            Some((a, b, contact(shapes.get(a as usize)?, shapes.get(b as usize)?)?))
        });
        let mut scratch = Scratch::new(fx!(1), vec![Slot::EMPTY; shapes.len()]);
        prop_assert!(world.index(&mut scratch).unwrap().contacts(&pairs).eq(expected));
    }

    #[test]
    fn a_batch_of_solids_equals_single_tests(things in cluster(Scale::vec3, any_vec3)) {
        let spheres = things.iter().map(|&(at, size)| dim3::Sphere::new(at, size.x.abs()).unwrap());
        let boxes = things.iter().filter_map(|&(at, size)| dim3::Aabb::new(at, at + size.abs()).ok());
        let (spheres, boxes): (Vec<_>, Vec<_>) = (spheres.collect(), boxes.collect());
        check(&spheres[0], &spheres);
        boxes.iter().take(1).for_each(|first| check(first, &boxes));
    }

    #[test]
    fn a_batch_of_any_kinds_equals_single_tests(
        shapes in Scale::any().prop_flat_map(|scale| vec(scale.shape(), 1..80)),
    ) {
        check(&shapes[0], &shapes);
    }
}

static JOINS: AtomicU32 = AtomicU32::new(0);

fn on_two_threads(a: Job<'_>, b: Job<'_>) {
    JOINS.fetch_add(1, Ordering::Relaxed);
    std::thread::scope(|scope| {
        scope.spawn(a);
        b();
    });
}

/// A job system that is out of order, repeats a job and forgets another.
fn carelessly(_: Job<'_>, b: Job<'_>) {
    b();
    b();
}

#[test]
fn pairs_are_the_same_on_any_number_of_threads() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut entry = |id: u32| {
        let size = [fx!(1), fx!(1), fx!(1), fx!(0.05), fx!(3)][id as usize % 5];
        let spread = if id.is_multiple_of(3) { 8 } else { 7 };
        let corner = Vec2::from_bits([(); 2].map(|()| dice.next_u32().cast_signed() >> spread));
        Entry::new(id, Bounds::new(corner, corner + Vec2::splat(size))).layers(1 + id % 2)
    };
    let mut alone = Grid::new(fx!(1), vec![Slot::EMPTY; 31_000]);
    alone.set_static((30_000..31_000).map(&mut entry)).unwrap();
    alone.set_moving((0..30_000).map(|id| entry(id).mask(1 + id % 3))).unwrap();
    let expected = alone.pairs(&mut vec![(0, 0); 100_000]).unwrap().to_vec();
    assert!(expected.len() > 5000);

    for count in [0, 1, 2, 3, 8, u16::MAX] {
        let grids = [
            alone.clone().with_threads(count, on_two_threads),
            alone.clone().with_threads(count, carelessly),
        ];
        for grid in grids {
            for room in [1, 2, 5].map(|times| times * expected.len()) {
                assert_eq!(grid.pairs(&mut vec![(0, 0); room]), Ok(&expected[..]), "{count}");
            }
            assert_eq!(grid.pairs(&mut [(0, 0); 9]).unwrap_err().needed(), expected.len());
        }
        assert_eq!(JOINS.swap(0, Ordering::Relaxed) > 0, count > 1);
    }
}
