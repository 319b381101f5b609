//! Rows for searches and casts among balls that are already indexed.

use std::cell::RefCell;
use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Fx, Grid, Slot, fx};

use super::parry::math::Vector;
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::scatter::{Disc, Scatter, boxes, discs, entries, stride};
use super::trees::{self, Path, ray_at_disc};
use super::{Ball, Point, float};
use crate::cases::{Ask, Layout, our_search};
use crate::table::{Contender, Dice, Table, contender};

pub const QUERIES: u32 = 10_000;

/// `rival` is any peer but parry.
pub fn grid_row(
    table: &mut Table,
    row: &str,
    (ask, layout, count): (Ask, Layout, u32),
    rival: fn(&Scene) -> Option<Contender<'_>>,
) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let scene = &Scene::new(ask, layout, count, &mut table.dice())?;
    let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; scene.balls.len()]);
    grid.set_static(entries(0, &scene.balls))?;
    let search = grid.search(|id| &scene.balls[id as usize]);
    let mut contenders = vec![our_search!(search, ask, scene.probe, &scene.paths), scene.parry()];
    contenders.extend(rival(scene));
    table.race(row, QUERIES, contenders)
}

/// The peers use inline code for each ball. Their lists are not sorted, and a cast finds only a time.
pub struct Scene {
    pub ask: Ask,
    pub balls: Vec<Ball>,
    pub discs: Vec<Disc>,
    /// What is swept.
    pub probe: Ball,
    /// A search is made at the start of each.
    pub paths: Vec<(Point, Point)>,
    float_paths: Vec<Path>,
}

impl Scene {
    pub fn new(ask: Ask, layout: Layout, count: u32, dice: &mut Dice) -> Result<Self> {
        let scatter = Scatter::new(layout, count, dice);
        let (balls, starts) = (scatter.balls(count, dice)?, scatter.balls(QUERIES, dice)?);
        let path = |start: &Ball| Ok((start.center(), stride(fx!(20), dice)?));
        let paths = starts.iter().map(path).collect::<Result<Vec<_>>>()?;
        let float_paths = paths.iter().map(|&(from, by)| (float(from), float(by))).collect();
        let probe = Ball::new(Point::ZERO, ask.girth())?;
        Ok(Self { ask, discs: discs(&balls), balls, probe, paths, float_paths })
    }

    /// A peer that says how many it `finds` for each path.
    pub fn counting<'a>(
        &'a self,
        name: &'static str,
        mut finds: impl FnMut(Path) -> usize + 'a,
    ) -> Contender<'a> {
        contender(name, move || self.float_paths.iter().map(|&path| finds(path)).sum())
    }

    /// A peer that fills a list for each path.
    pub fn listing<'a, T: 'a>(
        &'a self,
        name: &'static str,
        mut fill: impl FnMut(Path, &mut Vec<T>) + 'a,
    ) -> Contender<'a> {
        let mut list = Vec::new();
        self.counting(name, move |path| {
            list.clear();
            fill(path, &mut list);
            black_box(&list).len()
        })
    }

    #[inline]
    pub fn is_in_region(&self, at: Vector, id: u32) -> bool {
        let (center, radius) = self.discs[id as usize];
        let outside = ((center - at).abs() - Ask::REACH.to_f32()).max(Vector::ZERO);
        outside.length_squared() <= radius * radius
    }

    #[inline]
    pub fn is_in_radius(&self, at: Vector, id: u32) -> bool {
        let (center, radius) = self.discs[id as usize];
        at.distance_squared(center) <= (Ask::REACH.to_f32() + radius).powi(2)
    }

    #[inline]
    pub fn gap(&self, at: Vector, id: u32) -> f32 {
        let (center, radius) = self.discs[id as usize];
        (at.distance(center) - radius).max(0.0)
    }

    #[inline]
    pub fn time(&self, (from, by): Path, girth: f32, id: u32) -> Option<f32> {
        let (center, radius) = self.discs[id as usize];
        ray_at_disc(from, by, (center, radius + girth))
    }

    pub fn parry(&self) -> Contender<'_> {
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, boxes(&self.discs));
        let [reach, range, girth] = [Ask::REACH, Ask::RANGE, self.ask.girth()].map(Fx::to_f32);
        match self.ask {
            Ask::Region => self.listing("parry", move |(at, _), ids| {
                let region = trees::square(at, reach);
                ids.extend(bvh.intersect_aabb(&region).filter(|&id| self.is_in_region(at, id)));
            }),
            Ask::Radius | Ask::Overlap => self.listing("parry", move |(at, _), ids| {
                let region = trees::square(at, reach);
                ids.extend(bvh.intersect_aabb(&region).filter(|&id| self.is_in_radius(at, id)));
            }),
            Ask::Nearest => self.counting("parry", move |(at, _)| {
                black_box(trees::nearest(&bvh, at, range, |id| Some(self.gap(at, id)))).iter().len()
            }),
            Ask::KNearest => self.counting("parry", move |(at, _)| self.k_nearest(&bvh, at, range)),
            Ask::Ray | Ask::Sweep => self.counting("parry", move |path| {
                black_box(trees::cast(&bvh, path, girth, |id| self.time(path, girth, id)))
                    .iter()
                    .len()
            }),
            Ask::RayAll | Ask::SweepAll => self.listing("parry", move |path, hits| {
                let crossed = trees::crossing(path, girth);
                let leaves = bvh.leaves(|node| crossed(node) <= 1.0);
                hits.extend(leaves.filter_map(|id| Some((self.time(path, girth, id)?, id))));
            }),
        }
    }

    /// parry has no such query, so this steers its best-first search by the kth best so far.
    fn k_nearest(&self, bvh: &Bvh, at: Vector, range: f32) -> usize {
        const K: usize = Ask::K;
        let best = RefCell::new([(range * range, u32::MAX); K]);
        let offer = |id, _| {
            let (mut best, square) = (best.borrow_mut(), self.gap(at, id).powi(2));
            let place = best.partition_point(|held| held.0 <= square);
            if place < K {
                best.copy_within(place..K - 1, place + 1);
                best[place] = (square, id);
            }
            Some(best[K - 1].0)
        };
        bvh.find_best(range * range, |node, _| trees::squared_distance(node, at), offer);
        black_box(best.into_inner()).iter().filter(|held| held.1 != u32::MAX).count()
    }
}
