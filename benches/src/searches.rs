//! Rows for searches by place, among 10,000 circles that are already indexed.

use std::hint::black_box;

use anyhow::Result;
use broccoli::aabb::pin::AabbPin;
use fixcollide::{Bounds, Fx, Grid, Neighbor, Slot, Vec2, fx};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use rand::RngExt;

use crate::bodies::float;
use crate::crowds::{Layout, boxes, discs, entries, scatter};
use crate::table::{Contender, Table, contender, ours};
use crate::trees;

const QUERIES: u32 = 10_000;
const REACH: Fx = fx!(4);
const RANGE: Fx = fx!(16);
const K: usize = 8;

type Disc = (Vector, f32);

pub fn rows(table: &mut Table) -> Result<()> {
    let mut dice = table.dice();
    let (circles, side) = scatter(Layout::Uniform, 10_000, &mut dice)?;
    let spot = |_| Vec2::try_from([0, 1].map(|_| dice.random_range(0.0..side)));
    let spots = &(0..QUERIES).map(spot).collect::<Result<Vec<_>, _>>()?;

    let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; circles.len()]);
    grid.set_static(entries(0, &circles))?;
    let search = grid.search(|id| &circles[id as usize]);
    let peers = Peers::new(discs(&circles), spots);
    let (reach, range) = (REACH.to_f32(), RANGE.to_f32());

    let mut ids = [0; 256];
    let in_region = move |at| {
        search.in_region(Bounds::new(at, at).grown(REACH), &mut ids).map(|ids| black_box(ids).len())
    };
    let mut row = vec![ours(each(spots, in_region))];
    row.extend(peers.near(|at, (center, radius)| {
        ((center - at).abs() - reach).max(Vector::ZERO).length_squared() <= radius * radius
    }));
    table.race("region search", QUERIES, row)?;

    let in_radius = move |at| search.in_radius(at, REACH, &mut ids).map(|ids| black_box(ids).len());
    let mut row = vec![ours(each(spots, in_radius))];
    row.extend(
        peers.near(|at, (center, radius)| at.distance_squared(center) <= (reach + radius).powi(2)),
    );
    table.race("radius search", QUERIES, row)?;

    let nearest = |&at: &Vec2| black_box(search.nearest(at, RANGE));
    let theirs = |&at: &Vector| {
        black_box(trees::nearest(&peers.bvh, at, range, |id| Some(peers.gap(at, id))))
    };
    let row = vec![
        ours(|| spots.iter().filter_map(nearest).count()),
        contender("parry", || peers.spots.iter().filter_map(theirs).count()),
    ];
    table.race("nearest", QUERIES, row)?;

    let mut found = [Neighbor::default(); K];
    let row = vec![
        ours(|| {
            spots.iter().map(|&at| black_box(search.k_nearest(at, RANGE, &mut found)).len()).sum()
        }),
        contender("parry", || peers.spots.iter().map(|&at| peers.parry_k_nearest(at, range)).sum()),
        peers.broccoli_k_nearest(),
    ];
    table.race("8 nearest", QUERIES, row)
}

fn each(
    spots: &[Vec2],
    mut query: impl FnMut(Vec2) -> Result<usize, fixcollide::Full>,
) -> impl FnMut() -> usize {
    move || spots.iter().map(|&at| query(at).unwrap()).sum()
}

struct Peers {
    discs: Vec<Disc>,
    spots: Vec<Vector>,
    bvh: Bvh,
}

impl Peers {
    fn new(discs: Vec<Disc>, spots: &[Vec2]) -> Self {
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, boxes(&discs));
        Self { discs, spots: spots.iter().copied().map(float).collect(), bvh }
    }

    fn gap(&self, at: Vector, id: u32) -> f32 {
        let (center, radius) = self.discs[id as usize];
        (at.distance(center) - radius).max(0.0)
    }

    /// Lists, unsorted, the circles around each spot that pass `test`.
    fn near<'a>(&'a self, test: impl Fn(Vector, Disc) -> bool + Copy + 'a) -> [Contender<'a>; 2] {
        let round = move |find: &mut dyn FnMut(Aabb, Vector, &mut Vec<u32>)| {
            let mut ids = Vec::with_capacity(256);
            let count = |&at: &Vector| {
                ids.clear();
                find(trees::square(at, REACH.to_f32()), at, &mut ids);
                black_box(&ids).len()
            };
            self.spots.iter().map(count).sum()
        };
        let passes = move |at, id: u32| test(at, self.discs[id as usize]);
        let mut tree = self.broccoli();
        [
            contender("parry", move || {
                round(&mut |region, at, ids| {
                    ids.extend(self.bvh.intersect_aabb(&region).filter(|&id| passes(at, id)));
                })
            }),
            contender("broccoli", move || {
                round(&mut |region, at, ids| {
                    tree.find_all_intersect_rect(
                        AabbPin::new(&mut trees::rect(region)),
                        |_, leaf| {
                            ids.extend(Some(leaf.1).filter(|&id| passes(at, id)));
                        },
                    );
                })
            }),
        ]
    }

    fn broccoli(&self) -> broccoli::Tree<'static, (broccoli::axgeom::Rect<f32>, u32)> {
        broccoli::Tree::new(trees::leaves(boxes(&self.discs)).collect::<Vec<_>>().leak())
    }

    /// parry has no such query, so this steers its best-first search by the kth best so far.
    fn parry_k_nearest(&self, at: Vector, range: f32) -> usize {
        let best = std::cell::RefCell::new([(range * range, u32::MAX); K]);
        let offer = |id, _| {
            let (mut best, square) = (best.borrow_mut(), self.gap(at, id).powi(2));
            let place = best.partition_point(|held| held.0 <= square);
            if place < K {
                best.copy_within(place..K - 1, place + 1);
                best[place] = (square, id);
            }
            Some(best[K - 1].0)
        };
        self.bvh.find_best(range * range, |node, _| trees::squared_distance(node, at), offer);
        black_box(best.into_inner()).iter().filter(|held| held.1 != u32::MAX).count()
    }

    fn broccoli_k_nearest(&self) -> Contender<'_> {
        let mut tree = self.broccoli();
        let mut query = move |&at: &Vector| {
            let found = tree.find_knearest_closure(
                [at.x, at.y].into(),
                K,
                |_, _| None,
                |_, leaf| self.gap(at, leaf.1),
                |from, x| (from.x - x).abs(),
                |from, y| (from.y - y).abs(),
            );
            found.total_len().min(K)
        };
        contender("broccoli", move || self.spots.iter().map(&mut query).sum())
    }
}
