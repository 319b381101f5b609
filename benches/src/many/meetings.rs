//! Rows for all that meet in a tick, among 10,000 balls that each move half a unit, there and back.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Entry, Fx, Grid, Meeting, Slot, fx};

use super::parry::bounding_volume::BoundingVolume;
use super::scatter::{Scatter, boxes, discs, stride};
use super::trees::{MovingBvh, UPKEEP, ray_at_disc};
use super::{Ball, Point, float};
use crate::cases::Layout;
use crate::table::{Contender, Table, contender, ours};

const COUNT: u32 = 10_000;

/// Where each ball starts, and its move.
pub type Tick = (Vec<Ball>, Vec<Point>);

pub fn row(table: &mut Table, row: &str, ours: fn(&[Tick; 2]) -> Contender<'_>) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let dice = &mut table.dice();
    let balls = Scatter::new(Layout::Uniform, COUNT, dice).balls(COUNT, dice)?;
    let moves = balls.iter().map(|_| stride(fx!(0.5), dice)).collect::<Result<Vec<_>>>()?;
    let back = balls.iter().zip(&moves).map(|(ball, &by)| (ball.moved(by), -by)).unzip();
    let ticks = &[(balls, moves), back];
    let mut contenders = vec![ours(ticks)];
    contenders.extend(UPKEEP.map(|upkeep| parry(ticks, upkeep)));
    table.race(row, 1, contenders)
}

pub fn by_grid(ticks: &[Tick; 2]) -> Contender<'_> {
    let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; COUNT as usize]);
    let (mut buffer, mut ticks) =
        (vec![Meeting::default(); 2 * COUNT as usize], ticks.iter().cycle());
    ours(move || {
        let (balls, moves) = ticks.next().unwrap();
        let by = |id: u32| moves[id as usize];
        let entries =
            (0..).zip(balls).map(|(id, ball)| Entry::new(id, ball.bounds().swept(by(id))));
        grid.set_moving(entries).unwrap();
        grid.search(|id| &balls[id as usize]).meetings(by, &mut buffer).unwrap().len()
    })
}

fn parry(ticks: &[Tick; 2], upkeep: u32) -> Contender<'static> {
    let mut ticks = ticks
        .each_ref()
        .map(|(balls, moves)| (discs(balls), moves.iter().copied().map(float).collect::<Vec<_>>()));
    let (mut tree, mut pairs) = (MovingBvh::default(), Vec::new());
    contender("parry", move || {
        let (discs, moves) = &ticks[0];
        let swept = boxes(discs).map(|(i, start)| (i, start.merged(&start.translated(moves[i]))));
        tree.update(swept, upkeep);
        pairs.clear();
        tree.pairs(&mut pairs);
        let meet = |&(a, b): &(u32, u32)| {
            let (a, b) = (a as usize, b as usize);
            let ((from, own), (center, other)) = (discs[a], discs[b]);
            black_box(ray_at_disc(from, moves[a] - moves[b], (center, own + other)))
        };
        let count = pairs.iter().filter_map(meet).count();
        ticks.reverse();
        count
    })
}
