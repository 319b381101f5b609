//! Rows for one shape against each of a slice.

use std::array;
use std::hint::black_box;

use anyhow::Result;
use fixcollide::{Aabb, Circle, Fx, Geometry, Vec2, Vector, dim3, fx, overlapping};

use crate::dice::Dice;
use crate::table::{Table, contender, ours};

const SHAPES: usize = 512;

pub fn rows(table: &mut Table) -> Result<()> {
    // Shapes are scattered this far from the middle along each axis.
    for (scene, spread) in [("crowded", fx!(1.75)), ("sparse", fx!(18))] {
        let name = |shapes| format!("batch of {shapes}, {scene}");
        let circle = |center, radius| Circle::new(center, radius).unwrap();
        race(table, &name("circles"), spread, circle, ball, balls_overlap)?;
        let aabb = |center, half| Aabb::from_center(center, Vec2::splat(half)).unwrap();
        race(table, &name("AABBs"), spread, aabb, square, squares_overlap)?;
        let sphere = |center, radius| dim3::Sphere::new(center, radius).unwrap();
        race(table, &name("spheres"), spread.min(fx!(7)), sphere, ball, balls_overlap)?;
        let aabb = |center, half| dim3::Aabb::from_center(center, dim3::Vec3::splat(half)).unwrap();
        race(table, &name("3D AABBs"), spread.min(fx!(7)), aabb, square, squares_overlap)?;
    }
    Ok(())
}

type Ball<const D: usize> = ([f32; D], f32);
type Square<const D: usize> = [[f32; D]; 2];

fn ball<const D: usize>(center: [f32; D], radius: f32) -> Ball<D> {
    (center, radius)
}

fn square<const D: usize>(center: [f32; D], half: f32) -> Square<D> {
    [center.map(|at| at - half), center.map(|at| at + half)]
}

fn balls_overlap<const D: usize>(a: &Ball<D>, b: &Ball<D>) -> bool {
    let squares: [f32; D] = array::from_fn(|d| (a.0[d] - b.0[d]).powi(2));
    squares.iter().sum::<f32>() < (a.1 + b.1).powi(2)
}

#[expect(clippy::needless_bitwise_bool, reason = "a branch would slow the peer")]
fn squares_overlap<const D: usize>([min, max]: &Square<D>, other: &Square<D>) -> bool {
    (0..D).fold(true, |all, d| all & (min[d] < other[1][d]) & (other[0][d] < max[d]))
}

/// Each shape against all of them. Floats are tried in three kinds of loop.
fn race<V: Vector<Bits = [i32; D]>, T: Geometry<V>, F, const D: usize>(
    table: &mut Table,
    row: &str,
    spread: Fx,
    fixed: impl Fn(V, Fx) -> T,
    float: impl Fn([f32; D], f32) -> F,
    overlap: impl Fn(&F, &F) -> bool + Copy,
) -> Result<()> {
    let mut dice = Dice::new(table.seed());
    let both = |_| {
        let (center, size) = (dice.offset::<V>(spread), fx!(1) + dice.offset::<Vec2>(fx!(0.5)).x);
        let floats = center.to_bits().map(|steps| Fx::from_bits(steps).to_f32());
        (fixed(center, size), float(floats, size.to_f32()))
    };
    let (shapes, floats): (Vec<_>, Vec<_>) = (0..SHAPES).map(both).unzip();
    let branching = |own: &F, others: &[F], list: &mut [u32; SHAPES]| {
        let hits = (0..).zip(others).filter(|(_, other)| overlap(own, other));
        list.iter_mut().zip(hits).map(|(place, (index, _))| *place = index).count()
    };
    let branchless = |own: &F, others: &[F], list: &mut [u32; SHAPES]| {
        listed(others.iter().map(|other| overlap(own, other)), list)
    };
    let in_two_passes = |own: &F, others: &[F], list: &mut [u32; SHAPES]| {
        let mut answers = [0; SHAPES];
        answers.iter_mut().zip(others).for_each(|(is, other)| *is = u32::from(overlap(own, other)));
        listed(answers.iter().map(|&answer| answer != 0), list)
    };
    let batch = |own: &T, others: &[T], list: &mut [u32; SHAPES]| {
        overlapping(own, others, list).map_or(0, <[_]>::len)
    };
    let contenders = vec![
        ours(|| each(&shapes, batch)),
        contender("inline f32", || each(&floats, branching)),
        contender("inline f32", || each(&floats, branchless)),
        contender("inline f32", || each(&floats, in_two_passes)),
    ];
    table.race(row, (SHAPES * SHAPES).try_into()?, contenders)
}

fn each<T>(shapes: &[T], find: impl Fn(&T, &[T], &mut [u32; SHAPES]) -> usize) -> usize {
    let mut list = [0; SHAPES];
    shapes.iter().map(|own| find(own, black_box(shapes), black_box(&mut list))).sum()
}

fn listed(answers: impl Iterator<Item = bool>, list: &mut [u32; SHAPES]) -> usize {
    (0..).zip(answers).fold(0, |count, (index, is_hit)| {
        list[count % SHAPES] = index;
        count + usize::from(is_hit)
    })
}
