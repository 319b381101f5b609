//! Rows for many circles. The files of `many` are written for either 2D or 3D, and take their types
//! from here or from `dim3`.

#[path = "many/crowds.rs"]
pub mod crowds;
#[path = "many/meetings.rs"]
pub mod meetings;
#[path = "many/scatter.rs"]
pub mod scatter;
#[path = "many/searches.rs"]
pub mod searches;
#[path = "many/trees.rs"]
pub mod trees;

use anyhow::Result;
use fixcollide::{
    Circle as Ball, Collider, Dir2 as Direction, Fx, Scratch, Slot, Vec2 as Point, World,
    WorldError,
};
use parry2d as parry;

use crate::bodies::float;
use crate::cases::Layout::{Clumped, Diagonal, Line, MixedSizes, Spot, Uniform};
use crate::cases::{Ask, our_search};
use crate::pairs::circle_contact;
use crate::rivals;
use crate::table::{Contender, Table, ours, tally};

const D: usize = 2;

pub fn pair_rows(table: &mut Table) -> Result<()> {
    let scenes = [
        ("all pairs, 16", Uniform, 16, 0),
        ("all pairs, 1k", Uniform, 1_000, 0),
        ("all pairs, 10k", Uniform, 10_000, 0),
        ("all pairs, 100k", Uniform, 100_000, 0),
        ("all pairs, 1M", Uniform, 1_000_000, 0),
        ("all pairs, 10k in dense clumps", Clumped, 10_000, 0),
        ("all pairs, 100k in dense clumps", Clumped, 100_000, 0),
        ("all pairs, 10k of sizes 1:1000", MixedSizes, 10_000, 0),
        ("all pairs, 100k of sizes 1:1000", MixedSizes, 100_000, 0),
        ("all pairs, 100 in one spot", Spot, 100, 0),
        ("all pairs, 1k in one spot", Spot, 1_000, 0),
        ("all pairs, 10k in one line", Line, 10_000, 0),
        ("all pairs, 100k in one line", Line, 100_000, 0),
        ("all pairs, 10k on a diagonal", Diagonal, 10_000, 0),
        ("all pairs, 100k on a diagonal", Diagonal, 100_000, 0),
        ("all pairs, 1k moving and 99k static", Uniform, 1_000, 99_000),
    ];
    crowds::rows(table, &scenes, crowds::listed, |it| Ok(vec![it.by_grid()?, rivals::pairs(it)]))
}

pub fn grid_rows(table: &mut Table) -> Result<()> {
    let varied = [
        ("radius search, in dense clumps", (Ask::Radius, Clumped, 10_000)),
        ("nearest, of 16", (Ask::Nearest, Uniform, 16)),
        ("nearest, of 1M", (Ask::Nearest, Uniform, 1_000_000)),
        ("nearest, of 100 in one spot", (Ask::Nearest, Spot, 100)),
        ("nearest, of 100k in one line", (Ask::Nearest, Line, 100_000)),
        ("nearest, sizes 1:1000", (Ask::Nearest, MixedSizes, 10_000)),
        ("grid ray, first hit, of 1M", (Ask::Ray, Uniform, 1_000_000)),
        ("grid ray, first hit, sizes 1:1000", (Ask::Ray, MixedSizes, 10_000)),
    ];
    let usual = Ask::ALL.map(|(row, ask)| (row, (ask, Uniform, 10_000)));
    for (row, scene) in usual.into_iter().chain(varied) {
        searches::grid_row(table, row, scene, rivals::search)?;
    }
    meetings::row(table, "grid meetings, 10k", meetings::by_grid)
}

pub fn world_rows(table: &mut Table) -> Result<()> {
    let scenes = [
        ("world contacts, 16", Uniform, 16, 0),
        ("world contacts, 10k", Uniform, 10_000, 0),
        ("world contacts, 100k", Uniform, 100_000, 0),
        ("world contacts, 1M", Uniform, 1_000_000, 0),
        ("world contacts, 10k in dense clumps", Clumped, 10_000, 0),
        ("world contacts, 10k of sizes 1:1000", MixedSizes, 10_000, 0),
        ("world contacts, 1k in one spot", Spot, 1_000, 0),
        ("world contacts, 10k in one line", Line, 10_000, 0),
    ];
    crowds::rows(table, &scenes, contacts_in_floats, |it| {
        Ok(vec![contacts_by_world(it), rivals::pairs(it)])
    })?;
    for (name, ask) in Ask::ALL {
        let row = format!("world {}", name.trim_start_matches("grid "));
        if table.wants(&row) {
            let scene = &searches::Scene::new(ask, Uniform, 10_000, &mut table.dice())?;
            let (world, mut scratch) = world_of(&scene.balls, Collider::fixed);
            let ours = our_search!(world.index(&mut scratch)?, ask, scene.probe, &scene.paths);
            let mut contenders = vec![ours, scene.parry()];
            contenders.extend(rivals::search(scene));
            table.race(&row, searches::QUERIES, contenders)?;
        }
    }
    meetings::row(table, "world meetings, 10k", meetings_by_world)
}

fn world_of(
    balls: &[Ball],
    collider: fn(Ball) -> Collider,
) -> (World<Vec<Option<Collider>>>, Scratch<Vec<Slot>>) {
    let world = World::new(balls.iter().map(|&ball| Some(collider(ball))).collect());
    (world, Scratch::new(Fx::ONE, vec![Slot::EMPTY; balls.len()]))
}

fn contacts_in_floats(discs: &[scatter::Disc], pairs: &[(u32, u32)]) -> usize {
    let contact = |&(a, b): &(u32, u32)| circle_contact(discs[a as usize], discs[b as usize]);
    tally(pairs.iter().filter_map(contact))
}

fn contacts_by_world(crowd: &crowds::Crowd) -> Contender<'_> {
    let (mut world, mut scratch) = world_of(crowd.moving(), Collider::moving);
    let mut buffer = Vec::new();
    ours(crowd.round(move |balls, _| {
        world.advance(|id, collider| balls[id as usize].center() - collider.position());
        let view = world.index(&mut scratch).unwrap();
        loop {
            match view.pairs(&mut buffer) {
                Ok(pairs) => break tally(view.contacts(pairs)),
                Err(WorldError::BufferFull { needed }) => buffer.resize(3 * needed, (0, 0)),
                Err(error) => panic!("{error}"),
            }
        }
    }))
}

fn meetings_by_world(ticks: &[meetings::Tick; 2]) -> Contender<'_> {
    let balls = &ticks[0].0;
    let (mut world, mut scratch) = world_of(balls, Collider::moving);
    let (mut buffer, mut ticks) = (vec![(0, 0); 4 * balls.len()], ticks.iter().cycle());
    ours(move || {
        let (_, moves) = ticks.next().unwrap();
        world.advance(|id, _| moves[id as usize]);
        let view = world.index(&mut scratch).unwrap();
        tally(view.meetings(view.pairs(&mut buffer).unwrap()))
    })
}
