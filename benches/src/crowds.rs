//! Rows for all pairs among many moving circles. A round is one frame: take the bounds, bring the
//! structure up to date, and list the pairs. Only fixcollide also sorts them.

use anyhow::Result;
use broccoli::aabb::pin::AabbPin;
use fixcollide::{Circle, Entry, Fx, Grid, Slot, Vec2};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use rand::RngExt;

use crate::bodies::float;
use crate::table::{Contender, Dice, Table, contender, ours};
use crate::trees::{self, MovingBvh, UPKEEP};

pub fn rows(table: &mut Table) -> Result<()> {
    let scenes = [
        ("all pairs, 1k", Layout::Uniform, 1_000, 0),
        ("all pairs, 10k", Layout::Uniform, 10_000, 0),
        ("all pairs, 100k", Layout::Uniform, 100_000, 0),
        ("all pairs, 10k in dense clumps", Layout::Clumped, 10_000, 0),
        ("all pairs, 10k of sizes 1:1000", Layout::MixedSizes, 10_000, 0),
        ("all pairs, 1k moving and 99k static", Layout::Uniform, 100_000, 99_000),
    ];
    for (row, layout, count, fixed) in scenes {
        if table.wants(row) {
            let crowd = Crowd::new(layout, count, fixed, &mut table.dice())?;
            let mut contenders = vec![crowd.ours()?, crowd.broccoli()];
            contenders.extend(UPKEEP.map(|upkeep| crowd.parry(upkeep)));
            table.race(row, 1, contenders)?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// Radius 0.3 to 0.5, with a unit to every four square units.
    Uniform,
    /// Twenty clumps, each sixteen times as dense, far apart.
    Clumped,
    /// Radius 0.05 to 50, small ones commonest.
    MixedSizes,
}

/// Circles about one unit across, and the side of the square that they are in.
pub fn scatter(layout: Layout, count: u32, dice: &mut Dice) -> Result<(Vec<Circle>, f64)> {
    let side = 2.0 * f64::from(count).sqrt();
    let clumps: Vec<[f64; 2]> =
        (0..20).map(|_| [0, 1].map(|_| dice.random_range(0.0..20.0 * side))).collect();
    let circle = |i: u32| {
        let spot: [f64; 2] = [0, 1].map(|_| dice.random_range(0.0..side));
        let (center, radius) = match layout {
            Layout::Uniform => (spot, dice.random_range(0.3..0.5)),
            Layout::Clumped => {
                let clump = clumps[i as usize % clumps.len()];
                ([0, 1].map(|d| clump[d] + spot[d] / 320_f64.sqrt()), dice.random_range(0.3..0.5))
            }
            Layout::MixedSizes => {
                (spot.map(|v| 4.0 * v), 0.05 * 1000_f64.powf(dice.random::<f64>().powi(8)))
            }
        };
        Ok(Circle::new(center.try_into()?, radius.try_into()?)?)
    };
    Ok(((0..count).map(circle).collect::<Result<_>>()?, side))
}

pub fn discs(circles: &[Circle]) -> Vec<(Vector, f32)> {
    circles.iter().map(|circle| (float(circle.center()), circle.radius().to_f32())).collect()
}

pub fn boxes(discs: &[(Vector, f32)]) -> impl Iterator<Item = (usize, Aabb)> {
    discs.iter().map(|&(center, radius)| trees::square(center, radius)).enumerate()
}

pub fn entries(first_id: u32, circles: &[Circle]) -> impl Iterator<Item = Entry> {
    (first_id..).zip(circles).map(|(id, circle)| Entry::new(id, circle.bounds()))
}

struct Crowd {
    fixed: Vec<Circle>,
    /// The moving circles as they drift there and back, so that any number of rounds can run.
    frames: Vec<Vec<Circle>>,
}

impl Crowd {
    fn new(layout: Layout, count: u32, fixed: usize, dice: &mut Dice) -> Result<Self> {
        let mut circles = scatter(layout, count, dice)?.0;
        let moving = circles.split_off(fixed);
        let velocity = |_| Vec2::from_bits([0, 1].map(|_| dice.random_range(-6500..=6500)));
        let velocities: Vec<Vec2> = moving.iter().map(velocity).collect();
        let frame =
            |time| moving.iter().zip(&velocities).map(|(c, &v)| c.moved(v * time)).collect();
        Ok(Self { fixed: circles, frames: (0..16).chain((1..=16).rev()).map(frame).collect() })
    }

    fn ours(&self) -> Result<Contender<'_>> {
        let count = self.fixed.len() + self.frames[0].len();
        let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; count]);
        grid.set_static(entries(self.frames[0].len().try_into()?, &self.fixed))?;
        let (mut frames, mut pairs) = (self.frames.iter().cycle(), vec![(0, 0); 16 * count]);
        Ok(ours(move || {
            grid.set_moving(entries(0, frames.next().unwrap())).unwrap();
            grid.pairs(&mut pairs).unwrap().len()
        }))
    }

    /// Runs `find` on the next frame each round.
    fn float_round(
        &self,
        mut find: impl FnMut(&[(Vector, f32)], &mut Vec<(u32, u32)>),
    ) -> impl FnMut() -> usize {
        let frames: Vec<_> = self.frames.iter().map(|frame| discs(frame)).collect();
        let (mut order, mut pairs) = ((0..frames.len()).cycle(), Vec::new());
        move || {
            pairs.clear();
            find(&frames[order.next().unwrap()], &mut pairs);
            std::hint::black_box(&pairs).len()
        }
    }

    fn parry(&self, upkeep: u32) -> Contender<'_> {
        let fixed = Bvh::from_iter(BvhBuildStrategy::Binned, boxes(&discs(&self.fixed)));
        let mut moving = MovingBvh::default();
        contender(
            "parry",
            self.float_round(move |frame, pairs| {
                moving.update(boxes(frame), upkeep);
                moving.pairs(pairs);
                trees::pairs_between(&moving.bvh, &fixed, pairs);
            }),
        )
    }

    fn broccoli(&self) -> Contender<'_> {
        let leaves: Vec<_> = trees::leaves(boxes(&discs(&self.fixed))).collect();
        let mut fixed = (!leaves.is_empty()).then(|| broccoli::Tree::new(leaves.leak()));
        let mut moving = Vec::new();
        contender(
            "broccoli",
            self.float_round(move |frame, pairs| {
                moving.clear();
                moving.extend(trees::leaves(boxes(frame)));
                let mut tree = broccoli::Tree::new(&mut moving);
                tree.find_colliding_pairs(|a, b| pairs.push((a.1, b.1)));
                if let Some(fixed) = &mut fixed {
                    for (mut region, id) in moving.iter().copied() {
                        fixed.find_all_intersect_rect(AabbPin::new(&mut region), |_, leaf| {
                            pairs.push((id, leaf.1));
                        });
                    }
                }
            }),
        )
    }
}
