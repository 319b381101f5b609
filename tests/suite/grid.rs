//! The grid equals brute force, at any cell size and in any order.

use std::cell::Cell;

use fixcollide::dim3::Vec3;
use fixcollide::{Bounds, Circle, Entry, Fx, Grid, Impact, Neighbor, Slot, Vec2, fx, vec2};
use proptest::array::uniform;
use proptest::prelude::*;

use crate::arbitrary::{Scale, any_bits, any_fx, seeded};
use crate::scene::{Scene, Space, Thing};

/// Up to `most` things of two sizes, spread out evenly, in a line, in a clump or all over the world.
fn any_scene<V: Space<Bits = [i32; D]>, const D: usize, S: Strategy<Value = V::Shape> + 'static>(
    most: usize,
    shape: fn(Scale) -> S,
) -> impl Strategy<Value = Scene<V>> {
    let anywhere = || uniform(any_bits()).prop_map(V::from_bits);
    let spreads = prop::sample::select(vec![0, 0, 1, 1, 3, 3, 10, 10, 1000]);
    (Scale::any(), Scale::any(), anywhere(), uniform::<_, D>(spreads), any::<u32>()).prop_flat_map(
        move |(scale, other, middle, spread, first_id)| {
            let near = uniform::<_, D>(scale.bits()).prop_map(move |bits| {
                middle + V::from_bits(std::array::from_fn(|i| bits[i].saturating_mul(spread[i])))
            });
            let place = prop_oneof![30 => near, 1 => anywhere()].boxed();
            let layers = || prop_oneof![3 => Just(u32::MAX), 2 => 0..4_u32];
            let shape = prop_oneof![6 => shape(scale), 1 => shape(other)];
            // `None` is static.
            let step = uniform(scale.bits()).prop_map(V::from_bits);
            let by = prop::option::weighted(0.7, prop_oneof![3 => Just(V::default()), 1 => step]);
            let things =
                prop::collection::vec((shape, place.clone(), layers(), layers(), by), 0..most);
            (things, any_fx(), [place.clone(), place], 1..4_u32).prop_map(
                move |(things, cell_size, spots, mask)| {
                    let thing =
                        |(i, (shape, at, layers, mask, by)): (u32, (_, _, _, _, Option<V>))| {
                            let id = first_id
                                ^ i.wrapping_mul(if first_id % 2 == 0 { 37 } else { 0x9e37_79b9 });
                            Thing {
                                id,
                                shape: V::moved(shape, at),
                                layers,
                                mask,
                                is_static: by.is_none(),
                                by: by.unwrap_or_default(),
                            }
                        };
                    Scene { things: (0..).zip(things).map(thing).collect(), cell_size, spots, mask }
                },
            )
        },
    )
}

fn flat(most: usize) -> impl Strategy<Value = Scene<Vec2>> {
    any_scene(most, Scale::shape)
}

fn solid(most: usize) -> impl Strategy<Value = Scene<Vec3>> {
    any_scene(most, Scale::solid)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn pairs_equal_brute_force(scene in flat(150)) {
        scene.check_pairs();
    }

    #[test]
    fn pairs_of_moving_things_in_order_of_id_equal_brute_force(mut scene in flat(80), is_layered: bool) {
        scene.things.sort_by_key(|thing| thing.id);
        for thing in &mut scene.things {
            thing.is_static = false;
            if !is_layered {
                (thing.layers, thing.mask) = (1, u32::MAX);
            }
        }
        scene.check_pairs();
    }

    #[test]
    fn a_region_search_equals_brute_force(scene in flat(100)) {
        scene.check_region();
    }

    #[test]
    fn searches_by_distance_equal_brute_force(scene in flat(150), k in 0..50_usize, range in any_fx()) {
        scene.check_nearest(k, range);
    }

    #[test]
    fn casts_equal_brute_force(scene in flat(700), shape in Scale::any().prop_flat_map(Scale::shape)) {
        scene.check_casts(&shape);
    }

    #[test]
    fn meetings_equal_brute_force(scene in flat(60)) {
        scene.check_meetings();
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn pairs_and_meetings_of_solids_equal_brute_force(scene in solid(100)) {
        scene.check_pairs();
        scene.check_meetings();
    }

    #[test]
    fn searches_among_solids_equal_brute_force(scene in solid(100), k in 0..50_usize, range in any_fx()) {
        scene.check_region();
        scene.check_nearest(k, range);
    }

    #[test]
    fn casts_among_solids_equal_brute_force(scene in solid(300), shape in Scale::any().prop_flat_map(Scale::solid)) {
        scene.check_casts(&shape);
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

/// Each of these has its entries filed in another way.
#[test]
fn crowds_in_a_spot_a_line_a_cross_or_clumps_equal_brute_force() {
    let layouts: [fn(i32) -> [i32; 2]; 5] = [
        |i| [i % 3, i % 2],
        |i| [3 * i, 3 * i],
        |i| if i % 2 == 0 { [3 * i, 0] } else { [0, 3 * i] },
        |i| [i % 4 * 900 + i % 23, i % 5 * 900 + i % 29],
        |i| [i * 37 % 401, i * 91 % 397],
    ];
    for (layout, has_two_sizes) in layouts.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let place = |i| Vec2::from_bits(layout(i).map(|eighths| eighths << 13));
        let thing = |i: i32| {
            let radius = if has_two_sizes && i % 7 == 0 { fx!(0.55) } else { fx!(0.4) };
            let shape = Circle::new(place(i), radius).unwrap().into();
            let id = i.cast_unsigned() * 1001;
            Thing { id, shape, layers: 1, mask: 1, is_static: false, by: Vec2::ZERO }
        };
        let things = (0..400).map(thing).collect();
        let scene = Scene { things, cell_size: Fx::ONE, spots: [place(20), place(41)], mask: 1 };
        scene.check_pairs();
        scene.check_region();
        scene.check_nearest(5, fx!(3));
    }
}

#[test]
fn an_entry_whose_bounds_span_the_world_is_still_the_nearest() {
    let mut grid = Grid::new(fx!(1), [Slot::EMPTY; 1]);
    grid.set_static([Entry::new(7, <Bounds>::WORLD)]).unwrap();
    let nearest = grid.search(|_| vec2!(3, 4)).nearest(Vec2::ZERO, fx!(5));
    assert_eq!(nearest, Some(Neighbor { distance: fx!(5), id: 7 }));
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

#[test]
fn a_ray_that_leaves_the_world_still_looks_only_along_its_path() {
    let post = |id: u32| {
        Circle::new(Vec2::try_from([9000 + id % 8, 9000 + id / 8]).unwrap(), fx!(0.1)).unwrap()
    };
    let mut grid = Grid::new(Fx::ONE, [Slot::EMPTY; 64]);
    grid.set_static((0..64).map(|id| Entry::new(id, post(id).bounds()))).unwrap();
    let looks = Cell::new(0);
    let search = grid.search(post).filter(|_| looks.replace(looks.get() + 1) < 64);
    let mut buffer = [Impact::default(); 64];
    let hits = search.ray_all(vec2!(8000, 8000), vec2!(30000, 30000), &mut buffer).unwrap();
    assert_eq!((hits.len(), looks.get()), (8, 8));
}

#[test]
fn the_least_id_wins_where_a_sweep_stops_just_short_of_the_bounds() {
    use fixcollide::dim3::{Aabb, Sphere};
    use fixcollide::vec3;

    let ball = Sphere::new(vec3!(16383.99998, -28671.99997, -20480.00002), fx!(8192)).unwrap();
    let center = vec3!(20480, -16383.99997, -16384.00003);
    let block = Aabb::from_center(center, vec3!(4096, 4095.99997, 4096)).unwrap();
    let mut grid = Grid::new(fx!(1), [Slot::EMPTY; 2]);
    grid.set_moving([1, 0].map(|id| Entry::new(id, block.bounds()))).unwrap();
    let first = grid.search(|_| &block).sweep(&ball, vec3!(-28672, 8192, -20480)).unwrap();
    assert!(!ball.bounds().meets(block.bounds()));
    assert_eq!((first.id, first.hit.time.to_bits()), (0, 0));
}

#[test]
fn the_least_ids_win_in_a_pile_whatever_their_order() {
    let disc = Circle::new(Vec2::ZERO, Fx::ONE).unwrap();
    for stride in [1, u32::MAX, 0x9e37_79b9] {
        let mut ids: Vec<u32> = (1..=200).map(|i| stride.wrapping_mul(i)).collect();
        let mut grid = Grid::new(Fx::ONE, [Slot::EMPTY; 200]);
        grid.set_static(ids.iter().map(|&id| Entry::new(id, disc.bounds()))).unwrap();
        ids.sort_unstable();
        let search = grid.search(|_| disc);
        for from in [Vec2::ZERO, vec2!(3, 0)] {
            let mut buffer = [Neighbor::default(); 3];
            let nearest = search.k_nearest(from, Fx::MAX, &mut buffer).iter().map(|near| near.id);
            assert!(nearest.eq(ids[..3].iter().copied()));
            assert_eq!(search.ray(from, vec2!(-9, 0)).map(|impact| impact.id), Some(ids[0]));
        }
    }
}
