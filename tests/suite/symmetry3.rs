//! Shifting a scene of solids changes no bit. Spheres and upright boxes also mirror and swap.

use fixcollide::dim3::{Dir3, Vec3};
use fixcollide::{Frac, Fx, Hit, closest_points, contact, distance, sweep_both};
use proptest::prelude::*;

use crate::arbitrary::seeded;
use crate::arbitrary3::{Shape, any_moving_pair, any_vec3};
use crate::contract3::{is_plain, is_saturated, way};
use crate::oracle3::{Body, Pair, ZERO, origin, point};

/// Everything that the queries say of a pair.
#[derive(Clone, Debug, Default, PartialEq)]
struct Answers {
    lengths: Vec<Fx>,
    time: Option<Frac>,
    normals: Vec<Dir3>,
    moves: Vec<Vec3>,
    points: Vec<Vec3>,
}

fn answers(a: &Shape, b: &Shape, [a_by, b_by]: [Vec3; 2]) -> Answers {
    let mut all = Answers { lengths: vec![distance(a, b)], ..Answers::default() };
    if let Some(hit) = contact(a, b) {
        all.lengths.push(hit.depth);
        (all.normals, all.moves, all.points) = (vec![hit.normal], vec![hit.push], vec![hit.point]);
    } else if let Some(near) = closest_points(a, b) {
        (all.normals, all.points) = (vec![near.normal], vec![near.on_a, near.on_b]);
    }
    if let Some(hit) = sweep_both(a, a_by, b, b_by).hit() {
        all.time = Some(hit.time);
        all.normals.push(hit.normal);
        all.moves.push(hit.travel);
        all.points.push(hit.point);
    }
    all
}

fn is_in_range(answers: &Answers) -> bool {
    !answers.points.iter().any(|&p| is_saturated(p))
}

fn mirror(v: Vec3) -> Vec3 {
    Vec3::new(-v.x, v.y, v.z)
}

/// Whether two axes are equally good ways out, or two faces are met at once.
fn is_tied(a: &Shape, b: &Shape, [a_by, b_by]: [Vec3; 2]) -> bool {
    let faces = [Dir3::X, Dir3::Y, Dir3::Z].map(|axis| [way(axis), way(-axis)]).concat();
    let is_tied_after = |travel, slack: f64| {
        let (a, b) = (Body::of(a).moved(travel), Body::of(b));
        let pair = Pair(&a, &b);
        let bar = slack - pair.gap();
        pair.depths(&faces).into_iter().filter(|&depth| depth < bar).count() > 1
    };
    // The travel of a pair with no volume stops a step short.
    let is_tied_at =
        |hit: Hit<Vec3>| is_saturated(hit.travel) || is_tied_after(point(hit.travel), 1.5);
    is_tied_after(ZERO, 0.001) || sweep_both(a, a_by, b, b_by).hit().is_some_and(is_tied_at)
}

/// Two boxes of odd width around one centre have their middle between two steps, and no side.
fn has_no_side(a: &Shape, b: &Shape) -> bool {
    let middle = |shape| {
        Body::of(shape).corners.iter().map(|c| c[0]).sum::<i128>() * 2
            / i128::try_from(Body::of(shape).corners.len()).unwrap()
    };
    middle(a) == middle(b) && middle(a) % 2 != 0
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn shifting_changes_no_bit(((a, b), moves) in any_moving_pair(), offset in any_vec3()) {
        let moves_freely = |shape: &Shape| Body::of(&shape.moved(offset)).corners == Body::of(shape).moved(point(offset)).corners;
        let (mut before, after) = (answers(&a, &b, moves), answers(&a.moved(offset), &b.moved(offset), moves));
        if moves_freely(&a) && moves_freely(&b) && is_in_range(&before) && is_in_range(&after) {
            before.points = before.points.iter().map(|&p| p + offset).collect();
            prop_assert_eq!(before, after);
        }
    }

    #[test]
    fn mirroring_mirrors_every_bit(((a, b), moves) in any_moving_pair()) {
        let has_an_image = |shape: &Shape| is_plain(shape) && shape.bounds().min().x.min(origin(shape).x) != Fx::MIN;
        if has_an_image(&a) && has_an_image(&b) && moves.iter().all(|by| by.x != Fx::MIN) {
            let (mut before, after) = (answers(&a, &b, moves), answers(&a.mirrored(), &b.mirrored(), moves.map(mirror)));
            prop_assert_eq!((&before.lengths, before.time), (&after.lengths, after.time));
            if !is_tied(&a, &b, moves) && !has_no_side(&a, &b) {
                for v in before.moves.iter_mut().chain(&mut before.points) {
                    *v = mirror(*v);
                }
                for normal in &mut before.normals {
                    let [x, y, z] = normal.to_bits();
                    *normal = Dir3::from_bits([-x, y, z]).unwrap();
                }
                prop_assert_eq!(before, after);
            }
        }
    }

    #[test]
    fn swapping_negates_every_bit_and_moves_a_point_a_step_at_most(((a, b), [a_by, b_by]) in any_moving_pair()) {
        if is_plain(&a) && is_plain(&b) {
            let (mut before, after) = (answers(&a, &b, [a_by, b_by]), answers(&b, &a, [b_by, a_by]));
            prop_assert_eq!((&before.lengths, before.time), (&after.lengths, after.time));
            if !is_tied(&a, &b, [a_by, b_by]) {
                prop_assert_eq!(before.normals.iter().map(|&n| -n).collect::<Vec<_>>(), after.normals);
                prop_assert_eq!(before.moves.iter().map(|&v| -v).collect::<Vec<_>>(), after.moves);
                if contact(&a, &b).is_none() {
                    before.points.swap(0, 1);
                }
                for (&p, &q) in before.points.iter().zip(&after.points) {
                    prop_assert!((p - q).abs().to_bits().iter().all(|&c| c <= 1), "{} is not {}", p, q);
                }
            }
        }
    }
}
