//! Rows for arithmetic, beside libm in f32 and the fixed crate. Each fills an array from another, so
//! the compiler may vectorise any contender.

use std::hint::black_box;

use anyhow::Result;
use fixcollide::dim3::{Rot3, Vec3};
use fixcollide::{Angle, Fx, Rot2, Vec2, fx};
use fixed::types::I16F16;
use parry3d::math::Rotation;

use crate::bodies::float;
use crate::dice::Dice;
use crate::table::{Contender, Table, contender};

const COUNT: u32 = 32_768;

/// Only this many answers are judged, so that judging takes no time to speak of.
const SAMPLE: usize = 256;

const OURS: &str = "fixcollide";

/// A contender that turns each input into its own `form` beforehand, and is timed on the `work`.
fn each<T: Copy, In: Copy + 'static, Out: 'static>(
    name: &'static str,
    inputs: &[T],
    form: impl Fn(T) -> In,
    work: impl Fn(In) -> Out + 'static,
    is_hit: impl Fn(&Out) -> bool + 'static,
) -> Contender<'static> {
    let (inputs, mut answers): (Vec<In>, _) =
        (inputs.iter().copied().map(form).collect(), Vec::new());
    contender(name, move || {
        answers.clear();
        answers.extend(black_box(&inputs).iter().map(|&input| work(input)));
        black_box(&answers)[..SAMPLE].iter().filter(|answer| is_hit(answer)).count()
    })
}

/// Races on inputs that `draw` makes.
fn row<T, const N: usize>(
    table: &mut Table,
    row: &str,
    draw: fn(&mut Dice) -> T,
    contenders: fn(&[T]) -> [Contender<'static>; N],
) -> Result<()> {
    if !table.wants(row) {
        return Ok(());
    }
    let mut dice = Dice::new(table.seed());
    let inputs: Vec<T> = (0..COUNT).map(|_| draw(&mut dice)).collect();
    table.race(row, COUNT, contenders(&inputs).into())
}

/// No part is near zero or over 100, so that the fixed crate's operators cannot overflow.
fn plane(dice: &mut Dice) -> Vec2 {
    let Vec2 { x, y } = dice.offset(fx!(99));
    let [x, y] = [x, y].map(|part| part + if part < Fx::ZERO { -Fx::ONE } else { Fx::ONE });
    Vec2::new(x, y)
}

fn space(dice: &mut Dice) -> Vec3 {
    dice.offset(fx!(100))
}

fn rotation(dice: &mut Dice) -> Rot3 {
    Rot3::from_euler(dice.angle(), dice.angle(), dice.angle())
}

fn same<T>(input: T) -> T {
    input
}

fn bare(v: Vec2) -> [I16F16; 2] {
    [v.x.into(), v.y.into()]
}

fn quaternion(rotation: Rot3) -> Rotation {
    Rotation::from_array(rotation.to_f32())
}

#[expect(clippy::cast_possible_truncation, reason = "the peers work in f32")]
fn radians(angle: Angle) -> f32 {
    angle.to_radians_f64() as f32
}

pub fn rows(table: &mut Table) -> Result<()> {
    scalars(table)?;
    vectors(table)?;
    rotations(table)
}

fn scalars(table: &mut Table) -> Result<()> {
    row(table, "math multiply", plane, |all| {
        [
            each(OURS, all, same, |v| v.x * v.y, |&it| it > fx!(500)),
            each("fixed", all, bare, |[x, y]| x * y, |&it| it > 500),
        ]
    })?;
    row(table, "math divide", plane, |all| {
        [
            each(OURS, all, same, |v| v.x / v.y, |&it| it > Fx::ONE),
            each("fixed", all, bare, |[x, y]| x / y, |&it| it > 1),
        ]
    })?;
    row(
        table,
        "math square root",
        |dice| plane(dice).x.abs(),
        |all| {
            [
                each(OURS, all, same, Fx::sqrt, |&it| it > fx!(7)),
                each("fixed", all, I16F16::from, I16F16::sqrt, |&it| it > 7),
                each("libm", all, Fx::to_f32, libm::sqrtf, |&it| it > 7.0),
            ]
        },
    )?;
    row(table, "math sine and cosine", Dice::angle, |all| {
        [
            each(OURS, all, same, Angle::sin_cos, |(sin, cos)| sin > cos),
            each("libm", all, radians, libm::sincosf, |(sin, cos)| sin > cos),
        ]
    })?;
    row(table, "math atan2", plane, |all| {
        [
            each(OURS, all, same, Vec2::angle, |it| it.to_bits() < 1 << 29),
            each(
                "libm",
                all,
                Vec2::to_f32,
                |[x, y]| libm::atan2f(y, x),
                |it| (0.0..std::f32::consts::FRAC_PI_4).contains(it),
            ),
        ]
    })
}

fn vectors(table: &mut Table) -> Result<()> {
    fn length<const D: usize>(v: [f32; D]) -> f32 {
        libm::sqrtf(v.iter().map(|part| part * part).sum())
    }
    fn normalize<const D: usize>(v: [f32; D]) -> Option<[f32; D]> {
        let scale = length(v).recip();
        scale.is_finite().then(|| v.map(|part| part * scale))
    }
    row(table, "math length", plane, |all| {
        [
            each(OURS, all, same, Vec2::length, |&it| it > fx!(80)),
            each("fixed", all, bare, |[x, y]| x.hypot(y), |&it| it > 80),
            each("libm", all, Vec2::to_f32, length, |&it| it > 80.0),
        ]
    })?;
    row(table, "math normalize", plane, |all| {
        [
            each(OURS, all, same, Vec2::normalize, |it| it.is_some_and(|it| it.to_f32()[0] > 0.5)),
            each("libm", all, Vec2::to_f32, normalize, |it| it.is_some_and(|it| it[0] > 0.5)),
        ]
    })?;
    row(table, "math 3D normalize", space, |all| {
        [
            each(OURS, all, same, Vec3::normalize, |it| it.is_some_and(|it| it.to_f32()[0] > 0.5)),
            each("libm", all, Vec3::to_f32, normalize, |it| it.is_some_and(|it| it[0] > 0.5)),
        ]
    })
}

fn rotations(table: &mut Table) -> Result<()> {
    row(
        table,
        "math rotate",
        |dice| (dice.angle(), plane(dice)),
        |all| {
            [
                each(
                    OURS,
                    all,
                    |(by, v)| (Rot2::from_angle(by), v),
                    |(by, v)| by * v,
                    |it| it.x > it.y,
                ),
                each(
                    "parry",
                    all,
                    |(by, v)| (parry2d::math::Rot2::new(radians(by)), float(v)),
                    |(by, v)| by * v,
                    |it| it.x > it.y,
                ),
            ]
        },
    )?;
    row(
        table,
        "math 3D rotate",
        |dice| (rotation(dice), space(dice)),
        |all| {
            [
                each(OURS, all, same, |(by, v)| by * v, |it| it.x > it.y),
                each(
                    "parry",
                    all,
                    |(by, v)| (quaternion(by), crate::solid_bodies::float(v)),
                    |(by, v)| by * v,
                    |it| it.x > it.y,
                ),
            ]
        },
    )?;
    row(
        table,
        "math 3D compose rotations",
        |dice| [rotation(dice), rotation(dice)],
        |all| {
            [
                each(OURS, all, same, |[a, b]| a * b, |it| it.to_f32()[0].abs() > 0.5),
                each(
                    "parry",
                    all,
                    |both| both.map(quaternion),
                    |[a, b]| (a * b).normalize(),
                    |it| it.x.abs() > 0.5,
                ),
            ]
        },
    )
}
