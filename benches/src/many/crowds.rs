//! Rows for all pairs among many moving balls. A frame takes the bounds, brings the structure up to
//! date, and lists the pairs. Only fixcollide also sorts them.

use anyhow::Result;
use fixcollide::{Fx, Grid, Slot};

use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::scatter::{Disc, Scatter, boxes, discs, entries};
use super::trees::{self, MovingBvh, UPKEEP};
use super::{Ball, Point};
use crate::cases::Layout;
use crate::table::{Contender, Dice, Table, contender, ours};

/// A row's name and layout, and how many balls move and stay.
pub type Scene<'a> = (&'a str, Layout, u32, u32);

/// What a peer does with a frame's pairs. It returns how many hits there are.
pub type Finish = fn(&[Disc], &[(u32, u32)]) -> usize;

/// For rows that ask only for the pairs.
pub fn listed(_: &[Disc], pairs: &[(u32, u32)]) -> usize {
    std::hint::black_box(pairs).len()
}

/// `contenders` gives ours and then any peers but parry.
pub fn rows(
    table: &mut Table,
    scenes: &[Scene<'_>],
    finish: Finish,
    contenders: fn(&Crowd) -> Result<Vec<Contender<'_>>>,
) -> Result<()> {
    for &scene @ (row, ..) in scenes {
        if table.wants(row) {
            let crowd = Crowd::new(scene, finish, &mut table.dice())?;
            let mut contenders = contenders(&crowd)?;
            contenders.extend(UPKEEP.map(|upkeep| crowd.parry(upkeep)));
            table.race(row, crowd.frames_a_round, contenders)?;
        }
    }
    Ok(())
}

pub struct Crowd {
    pub fixed: Vec<Ball>,
    frames: Vec<(Vec<Ball>, Vec<Disc>)>,
    /// More than one if a frame is too short for the clock.
    frames_a_round: u32,
    finish: Finish,
}

impl Crowd {
    fn new((_, layout, moving, fixed): Scene<'_>, finish: Finish, dice: &mut Dice) -> Result<Self> {
        let scatter = Scatter::new(layout, moving + fixed, dice);
        let balls = scatter.balls(moving, dice)?;
        let drifts: Vec<Point> = balls.iter().map(|_| scatter.drift(dice)).collect();
        let frame = |time: i32| {
            let balls: Vec<_> =
                balls.iter().zip(&drifts).map(|(b, &v)| b.moved(v * time)).collect();
            let discs = discs(&balls);
            (balls, discs)
        };
        Ok(Self {
            fixed: scatter.balls(fixed, dice)?,
            frames: (0..=16).map(frame).collect(),
            frames_a_round: (1000 / moving).max(1),
            finish,
        })
    }

    /// The balls that move, as they start.
    pub fn moving(&self) -> &[Ball] {
        &self.frames[0].0
    }

    /// The balls drift there and back, so that any number of rounds can run.
    pub fn round(&self, mut find: impl FnMut(&[Ball], &[Disc]) -> usize) -> impl FnMut() -> usize {
        let mut frames = self.frames.iter().chain(self.frames[1..16].iter().rev()).cycle();
        move || {
            let frames = frames.by_ref().take(self.frames_a_round as usize);
            frames.map(|(balls, discs)| find(balls, discs)).sum()
        }
    }

    pub fn by_grid(&self) -> Result<Contender<'_>> {
        let moving = self.moving().len();
        let count = self.fixed.len() + moving;
        let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; count]);
        grid.set_static(entries(moving.try_into()?, &self.fixed))?;
        let mut pairs = vec![(0, 0); 16 * count];
        Ok(ours(self.round(move |balls, _| {
            grid.set_moving(entries(0, balls)).unwrap();
            loop {
                match grid.pairs(&mut pairs) {
                    Ok(pairs) => break pairs.len(),
                    Err(full) => pairs.resize(2 * full.needed(), (0, 0)),
                }
            }
        })))
    }

    pub fn peer<'a>(
        &'a self,
        name: &'static str,
        mut find: impl FnMut(&[Disc], &mut Vec<(u32, u32)>) + 'a,
    ) -> Contender<'a> {
        let mut pairs = Vec::new();
        let frame = move |_: &[Ball], discs: &[Disc]| {
            pairs.clear();
            find(discs, &mut pairs);
            (self.finish)(discs, &pairs)
        };
        contender(name, self.round(frame))
    }

    fn parry(&self, upkeep: u32) -> Contender<'_> {
        let fixed = Bvh::from_iter(BvhBuildStrategy::Binned, boxes(&discs(&self.fixed)));
        let mut moving = MovingBvh::default();
        self.peer("parry", move |frame, pairs| {
            moving.update(boxes(frame), upkeep);
            moving.pairs(pairs);
            trees::pairs_between(&moving.bvh, &fixed, pairs);
        })
    }
}
