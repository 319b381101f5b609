//! Rows for casts through 10,000 circles that are already indexed, and for all that meet in a tick.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Angle, Circle, Dir2, Entry, Fx, Grid, Impact, Meeting, Slot, Vec2, fx};
use parry2d::bounding_volume::BoundingVolume;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use rand::RngExt;

use crate::bodies::float;
use crate::box2d::Tree;
use crate::crowds::{Layout, boxes, discs, entries, scatter};
use crate::sweeps::ray_at_disc;
use crate::table::{Dice, Table, contender, ours};
use crate::trees::{self, MovingBvh, UPKEEP};

/// From where, and by how much.
type Path = (Vector, Vector);

/// Times and ids.
type Hits = Vec<(f32, u32)>;

const COUNT: u32 = 10_000;

fn heading(dice: &mut Dice) -> Dir2 {
    Dir2::from_angle(Angle::from_bits(dice.random()))
}

pub fn rows(table: &mut Table) -> Result<()> {
    let mut dice = table.dice();
    let (circles, side) = scatter(Layout::Uniform, COUNT, &mut dice)?;
    let path = |_| {
        Ok((
            Vec2::try_from([0, 1].map(|_| dice.random_range(0.0..side)))?,
            heading(&mut dice) * fx!(20),
        ))
    };
    let paths = &(0..COUNT).map(path).collect::<Result<Vec<_>>>()?;
    let float_paths = &paths.iter().map(|&(from, by)| (float(from), float(by))).collect::<Vec<_>>();

    let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; circles.len()]);
    grid.set_static(entries(0, &circles))?;
    let search = grid.search(|id| &circles[id as usize]);
    let discs = &discs(&circles);
    let (bvh, tree) =
        (&Bvh::from_iter(BvhBuildStrategy::Binned, boxes(discs)), &Tree::new(boxes(discs)));

    // The peers find only a time, with inline code for each circle.
    let time = |(from, by), radius: f32, id: u32| {
        let (center, own) = discs[id as usize];
        ray_at_disc(from, by, (center, own + radius))
    };
    let first = |radius: f32| {
        let count = move |cast: &dyn Fn(Path) -> Option<u32>| {
            float_paths.iter().filter_map(|&p| black_box(cast(p))).count()
        };
        [
            contender("parry", move || {
                count(&|path| trees::cast(bvh, path, radius, |id| time(path, radius, id)))
            }),
            contender("Box2D", move || {
                count(&|path| {
                    let mut first = None;
                    tree.cast(path, radius, |id, until| {
                        let time = time(path, radius, id).filter(|&time| time < until);
                        first = time.map(|_| id).or(first);
                        time
                    });
                    first
                })
            }),
        ]
    };

    let mut row = vec![ours(|| {
        paths.iter().filter_map(|&(from, by)| black_box(search.ray(from, by))).count()
    })];
    row.extend(first(0.0));
    table.race("grid ray, first hit", COUNT, row)?;

    let ball = Circle::new(Vec2::ZERO, fx!(0.25))?;
    let mut row = vec![ours(|| {
        paths
            .iter()
            .filter_map(|&(from, by)| black_box(search.sweep(&ball.moved(from), by)))
            .count()
    })];
    row.extend(first(ball.radius().to_f32()));
    table.race("grid sweep, first hit", COUNT, row)?;

    let mut impacts = [Impact::default(); 64];
    let all = |cast: &dyn Fn(Path, &mut Hits)| {
        let mut hits = Vec::with_capacity(64);
        let count = |&path| {
            hits.clear();
            cast(path, &mut hits);
            black_box(&hits).len()
        };
        float_paths.iter().map(count).sum()
    };
    let row = vec![
        ours(|| {
            paths
                .iter()
                .map(|&(from, by)| black_box(search.ray_all(from, by, &mut impacts)).unwrap().len())
                .sum()
        }),
        contender("parry", || {
            all(&|path, hits| {
                let crossed = trees::crossing(path, 0.0);
                hits.extend(
                    bvh.leaves(|node| crossed(node) <= 1.0)
                        .filter_map(|id| Some((time(path, 0.0, id)?, id))),
                );
            })
        }),
        contender("Box2D", || {
            all(&|path, hits| {
                tree.cast(path, 0.0, |id, _| {
                    hits.extend(time(path, 0.0, id).map(|time| (time, id)));
                    None
                });
            })
        }),
    ];
    table.race("grid ray, all hits", COUNT, row)?;
    meetings(table, &circles, &mut dice)
}

/// Each circle moves half a unit, in turn forward and backward.
fn meetings(table: &mut Table, circles: &[Circle], dice: &mut Dice) -> Result<()> {
    let moves: &Vec<Vec2> = &circles.iter().map(|_| heading(dice) * fx!(0.5)).collect();
    let mut grid = Grid::new(Fx::ONE, vec![Slot::EMPTY; circles.len()]);
    let (mut buffer, mut sign) = (vec![Meeting::default(); 2 * circles.len()], 1);
    let mut row = vec![ours(move || {
        sign = -sign;
        let by = |id: u32| moves[id as usize] * sign;
        grid.set_moving((0..).zip(circles).map(|(id, c)| Entry::new(id, c.bounds().swept(by(id)))))
            .unwrap();
        grid.search(|id| &circles[id as usize]).meetings(by, &mut buffer).unwrap().len()
    })];
    row.extend(UPKEEP.map(|upkeep| {
        let (discs, moves): (_, Vec<Vector>) =
            (discs(circles), moves.iter().copied().map(float).collect());
        let (mut tree, mut pairs, mut sign) = (MovingBvh::default(), Vec::new(), 1.0);
        contender("parry", move || {
            sign = -sign;
            tree.update(
                boxes(&discs)
                    .map(|(i, bounds)| (i, bounds.merged(&bounds.translated(moves[i] * sign)))),
                upkeep,
            );
            pairs.clear();
            tree.pairs(&mut pairs);
            let meet = |&(a, b): &(u32, u32)| {
                let ((from, own), (center, other)) = (discs[a as usize], discs[b as usize]);
                black_box(ray_at_disc(
                    from,
                    (moves[a as usize] - moves[b as usize]) * sign,
                    (center, own + other),
                ))
            };
            pairs.iter().filter_map(meet).count()
        })
    }));
    table.race("grid meetings, 10k", 1, row)
}
