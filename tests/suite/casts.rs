//! Casts through the grid equal brute force.

use std::cell::Cell;

use fixcollide::{
    Circle, Entry, Fx, Grid, Impact, Meeting, Slot, Sweep, Vec2, fx, ray, sweep, sweep_both, vec2,
};
use proptest::prelude::*;

use crate::arbitrary::{Scale, Shape, seeded};
use crate::grid::{Thing, any_scene, is_kept};

fn impacts<'a>(
    things: impl Iterator<Item = &'a Thing>,
    cast: impl Fn(&Shape) -> Sweep,
) -> Vec<Impact> {
    let impact = |thing: &Thing| {
        let outcome = cast(&thing.shape);
        Some(Impact {
            id: thing.id,
            hit: outcome.hit()?,
            was_overlapping: matches!(outcome, Sweep::Overlapping(_)),
        })
    };
    let mut all: Vec<Impact> = things.filter_map(impact).collect();
    all.sort_by_key(|impact| (impact.hit.time, impact.id));
    all
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rays_and_sweeps_equal_brute_force(scene in any_scene(700), shape in Scale::any().prop_flat_map(Scale::shape), mask in 1..4_u32) {
        let (grid, [p, q]) = (scene.grid(), scene.spots);
        let ignored = scene.things.first().map_or(0, |thing| thing.id);
        let search = grid.search(|id| scene.shape(id)).mask(mask).filter(is_kept).ignoring(ignored);
        let wanted = || scene.wanted(mask).filter(|thing| thing.id != ignored);
        for (from, by) in [(p, q - p), (p - (q - p) * 40, (q - p) * 90), (q, Vec2::ZERO)] {
            let expected = impacts(wanted(), |other| ray(from, by, other));
            let mut buffer = vec![Impact::default(); expected.len()];
            prop_assert_eq!(search.ray_all(from, by, &mut buffer), Ok(&expected[..]));
            prop_assert_eq!(search.ray(from, by), expected.first().copied());

            let shape = shape.moved(from);
            let expected = impacts(wanted(), |other| sweep(&shape, by, other));
            let mut buffer = vec![Impact::default(); expected.len()];
            prop_assert_eq!(search.sweep_all(&shape, by, &mut buffer), Ok(&expected[..]));
            prop_assert_eq!(search.sweep(&shape, by), expected.first().copied());
        }
    }

    #[test]
    fn meetings_equal_brute_force(mut scene in any_scene(60), moves in Scale::any().prop_flat_map(|scale| prop::collection::vec(scale.vec2(), 60)), mask in 1..4_u32) {
        for (thing, by) in scene.things.iter_mut().zip(moves).filter(|(thing, _)| !thing.is_static) {
            thing.by = by;
        }
        let is_wanted = |thing: &Thing| thing.layers & mask != 0 && is_kept(thing.id);
        let mut expected = Vec::new();
        for (a, b) in scene.may_pair().filter(|(a, b)| is_wanted(a) && is_wanted(b)) {
            let found = impacts([b].into_iter(), |other| sweep_both(&a.shape, a.by, other, b.by));
            expected.extend(found.iter().map(|&Impact { id, hit, was_overlapping }| Meeting { a: a.id, b: id, hit, was_overlapping }));
        }
        expected.sort_by_key(|meeting| (meeting.hit.time, meeting.a, meeting.b));
        let (grid, mut buffer) = (scene.grid(), vec![Meeting::default(); expected.len()]);
        let search = grid.search(|id| scene.shape(id)).mask(mask).filter(is_kept);
        prop_assert_eq!(search.meetings(|id| scene.thing(id).by, &mut buffer), Ok(&expected[..]));
    }
}

#[test]
fn a_cast_looks_only_at_shapes_along_its_path() {
    const SIDE: u32 = 200;
    let post =
        |id: u32| Circle::new(Vec2::try_from([id % SIDE, id / SIDE]).unwrap(), fx!(0.1)).unwrap();
    let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; 40_000]);
    grid.set_static((0..SIDE * SIDE).map(|id| Entry::new(id, post(id).bounds()))).unwrap();
    let looks = Cell::new(0);
    let search = grid.search(|id| {
        looks.set(looks.get() + 1);
        post(id)
    });

    assert_eq!(
        search.ray(vec2!(-9000, -9000), vec2!(30000, 30000)).map(|impact| impact.id),
        Some(0)
    );
    assert!(looks.take() < 100);
    assert_eq!(
        search
            .ray_all(vec2!(-9000, -9000), vec2!(30000, 30000), &mut [Impact::default(); 200])
            .unwrap()
            .len(),
        200
    );
    assert!(looks.take() < 10 * SIDE);
}
