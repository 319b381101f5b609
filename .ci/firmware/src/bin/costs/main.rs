//! Prints the instructions and the stack that each query takes on an emulated Cortex-M, beside
//! parry's and beside plain `f32` code.

#![no_std]
#![no_main]

mod floats;
mod meter;

use fixcollide::{
    Aabb, Angle, Circle, Dir2, Fx, Motion, Obb, Polygon, Pose, Turn, Vec2, checksum,
    closest_points, contact, fx, manifold, overlaps, ray, sweep, sweep_turning,
};
use parry2d::query::details::{
    contact_ball_ball, contact_cuboid_cuboid, intersection_test_ball_ball,
    intersection_test_cuboid_cuboid, intersection_test_support_map_support_map,
};
use parry2d::query::{Ray, RayCast};
use semihosting::println;

use floats::Floats;
use meter::{Meter, Reading};

firmware::report_panics!();

/// One body of each kind, at one pose. The first of a pair moves by `by`.
pub struct Bodies {
    pose: Pose,
    by: Vec2,
    circle: Circle,
    aabb: Aabb,
    obb: Obb,
    octagon: Polygon,
}

impl Bodies {
    /// About one unit in radius, and within `spread` of (0, 0).
    fn new(seed: u32, spread: Fx) -> Self {
        let random = |n: u8| (checksum(&(seed, n)) >> 32) as u32;
        let signed = |n| Vec2::from_bits([n, n + 1].map(|n| random(n).cast_signed() >> 15));
        let (half, pose) =
            (Vec2::ONE + signed(0) / 2, Pose::new(signed(2) * spread, Angle::from_bits(random(4))));
        let ring: [Vec2; 8] = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|i| Dir2::from_angle(Angle::from_bits(i << 29)) * Fx::ONE * half);
        Self {
            pose,
            by: -pose.position * 2,
            circle: Circle::new(pose.position, half.x).unwrap(),
            aabb: Aabb::from_center(pose.position, half).unwrap(),
            obb: Obb::new(pose, half).unwrap(),
            octagon: Polygon::new(ring).unwrap().at(pose),
        }
    }
}

type Query<T> = fn(&T, &T) -> bool;

/// Makes sure that the whole answer is worked out, and says whether there is one.
#[expect(clippy::needless_pass_by_value, reason = "every caller has a temporary")]
fn kept<T>(answer: Option<T>) -> bool {
    firmware::any(&answer).is_some()
}

struct Row(&'static str, Query<Bodies>, Option<Query<Floats>>, Option<Query<Floats>>);

/// About 60% of these pairs overlap.
const AT_REST: &[Row] = &[
    Row(
        "circle overlap",
        |a, b| overlaps(&a.circle, &b.circle),
        Some(|a, b| intersection_test_ball_ball(a.to(b).translation, &a.ball, &b.ball)),
        Some(floats::circles_overlap),
    ),
    Row(
        "circle contact",
        |a, b| kept(contact(&a.circle, &b.circle)),
        Some(|a, b| kept(contact_ball_ball(&a.to(b), &a.ball, &b.ball, 0.0))),
        Some(|a, b| kept(floats::circle_contact(a, b))),
    ),
    Row(
        "AABB contact",
        |a, b| kept(contact(&a.aabb, &b.aabb)),
        None,
        Some(|a, b| kept(floats::aabb_contact(a, b))),
    ),
    Row(
        "rotated box overlap",
        |a, b| overlaps(&a.obb, &b.obb),
        Some(|a, b| intersection_test_cuboid_cuboid(&a.to(b), &a.cuboid, &b.cuboid)),
        None,
    ),
    Row(
        "rotated box contact",
        |a, b| kept(contact(&a.obb, &b.obb)),
        Some(|a, b| kept(contact_cuboid_cuboid(&a.to(b), &a.cuboid, &b.cuboid, 0.0))),
        None,
    ),
    Row(
        "8-gon overlap",
        |a, b| overlaps(&a.octagon, &b.octagon),
        Some(|a, b| intersection_test_support_map_support_map(&a.to(b), &a.octagon, &b.octagon)),
        None,
    ),
    Row(
        "8-gon contact",
        |a, b| kept(contact(&a.octagon, &b.octagon)),
        None,
        Some(|a, b| kept(floats::polygon_contact(a, b))),
    ),
    Row("8-gon manifold", |a, b| kept(manifold(&a.octagon, &b.octagon)), None, None),
    Row("8-gon closest points", |a, b| kept(closest_points(&a.octagon, &b.octagon)), None, None),
];

/// About one pair in ten starts overlapping, and about half of the rest hit.
const MOVING: &[Row] = &[
    Row(
        "ray at a rotated box",
        |a, b| kept(ray(a.pose.position, a.by, &b.obb).hit()),
        Some(|a, b| {
            kept(b.cuboid.cast_ray_and_get_normal(
                &b.pose,
                &Ray::new(a.pose.translation, a.by),
                1.0,
                true,
            ))
        }),
        None,
    ),
    Row(
        "rotated box sweep",
        |a, b| kept(sweep(&a.obb, a.by, &b.obb).hit()),
        Some(|a, b| kept(a.cast(&a.cuboid, b, &b.cuboid))),
        None,
    ),
    Row(
        "8-gon sweep",
        |a, b| kept(sweep(&a.octagon, a.by, &b.octagon).hit()),
        Some(|a, b| kept(a.cast(&a.octagon, b, &b.octagon))),
        None,
    ),
    Row(
        "turning 8-gon sweep",
        |a, b| {
            kept(
                sweep_turning(
                    &a.octagon,
                    Motion { by: a.by, turn: Turn::QUARTER / 2 },
                    &b.octagon,
                    Motion::STILL,
                )
                .hit(),
            )
        },
        None,
        None,
    ),
];

#[cortex_m_rt::entry]
fn main() -> ! {
    const PAIRS: u32 = 200;
    let meter = Meter::new();
    println!("| query | instructions | stack | parry | plain f32 |\n|---|--:|--:|--:|--:|");
    for (rows, spread) in [(AT_REST, fx!(1.8)), (MOVING, fx!(5))] {
        for &Row(name, ours, parry, plain) in rows {
            let mut totals = [Reading::default(); 3];
            for pair in 0..PAIRS {
                let [a, b] = [0, 1].map(|i| Bodies::new(2 * pair + i, spread));
                totals[0].add(meter.read(ours, &a, &b));
                let (a, b) = (Floats::new(&a), Floats::new(&b));
                for (total, peer) in totals[1..].iter_mut().zip([parry, plain]) {
                    total.add(peer.map_or_else(Reading::default, |peer| meter.read(peer, &a, &b)));
                }
            }
            semihosting::print!(
                "| {name} | {} | {} |",
                totals[0].instructions / PAIRS,
                totals[0].stack
            );
            for total in &totals[1..] {
                if total.instructions > 0 {
                    semihosting::print!(" {}", total.instructions / PAIRS);
                    if total.hits != totals[0].hits {
                        semihosting::print!(" (finds {} of {})", total.hits, totals[0].hits);
                    }
                }
                semihosting::print!(" |");
            }
            println!();
        }
    }
    semihosting::process::exit(0)
}
