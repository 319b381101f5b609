//! Decomposition, and compounds against their outlines.

use fixcollide::{
    Aabb, Angle, Circle, Compound, Dir2, Frac, Fx, MAX_OUTLINE, Polygon, Pose, Segment, ShapeError,
    Sweep, Vec2, closest_points, contact, contains, decompose, dim3, distance, fx, overlaps, ray,
    sweep, sweep_both, vec2, vec3,
};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::arbitrary::{Scale, Shape, any_angle, any_vec2, seeded};
use crate::concave::{
    Outline, answers, check_answers, check_decomposition, check_normals, cross_over,
};
use crate::oracle::{Body, point};

fn scaled(points: impl IntoIterator<Item = [i32; 2]>, unit: i32) -> Vec<Vec2> {
    points.into_iter().map(|p| Vec2::from_bits(p.map(|c| c * unit))).collect()
}

/// Reversing the stretch between two edges that cross shortens the outline, so this ends.
fn untangled(mut points: Vec<Vec2>) -> Vec<Vec2> {
    let count = points.len();
    let edge = |points: &[Vec2], i: usize| (point(points[i]), point(points[(i + 1) % count]));
    let pairs = (0..count).flat_map(|j| (0..j).map(move |i| (i, j)));
    while let Some((i, j)) =
        pairs.clone().find(|&(i, j)| cross_over(edge(&points, i), edge(&points, j)))
    {
        points[i + 1..=j].reverse();
    }
    points
}

/// Columns that reach up and down from the x axis, with repeated and collinear corners.
fn skyline(columns: &[(i32, i32)]) -> Vec<[i32; 2]> {
    let columns = (-4..).zip(columns).collect::<Vec<_>>();
    let below = columns.iter().flat_map(|&(x, &(down, _))| [[x, -down], [x + 1, -down]]);
    let above = columns.iter().rev().flat_map(|&(x, &(_, up))| [[x + 1, up], [x, up]]);
    below.chain(above).collect()
}

fn comb(teeth: i32) -> Vec<[i32; 2]> {
    let tooth = |i| [[2 * i, 1], [2 * i, 9], [2 * i + 1, 9], [2 * i + 1, 1]];
    let mut outline: Vec<_> = (0..teeth).flat_map(tooth).collect();
    (outline[0][1], outline.last_mut().unwrap()[1]) = (0, 0);
    outline
}

fn spiral(bends: i32) -> Vec<[i32; 2]> {
    let bend = |i: i32, reach: i32| match i % 4 {
        0 => [reach, reach],
        1 => [-reach, reach],
        2 => [-reach, -reach],
        _ => [reach, -reach],
    };
    let outer = (0..bends).map(|i| bend(i, i + 5));
    outer.chain((0..bends).rev().map(|i| bend(i, i + 3))).collect()
}

fn outlines(scale: Scale, most: usize) -> impl Strategy<Value = Vec<Vec2>> {
    let columns = prop::collection::vec((0..=3, 1..=4), 1..=most.min(16) / 2);
    prop_oneof![
        3 => prop::collection::vec(scale.vec2(), 4..=most).prop_map(untangled),
        u32::from(scale.is_lattice) => columns.prop_map(move |columns| scaled(skyline(&columns), scale.quarter)),
    ]
    .prop_filter("it touches itself", |points| Outline::new(points).is_ok())
}

/// An outline, and a shape with its move, which often lies or travels along a seam.
fn scenes(scales: impl Strategy<Value = Scale>) -> impl Strategy<Value = (Vec<Vec2>, Shape, Vec2)> {
    scales.prop_flat_map(|scale| (outlines(scale, 9), Just(scale))).prop_flat_map(
        |(outline, scale)| {
            let corner = || prop::sample::select(outline.clone());
            let small = Scale { quarter: (scale.quarter + 3) / 4, ..scale };
            let anywhere = (prop_oneof![scale.shape(), small.shape()], scale.vec2(), scale.vec2())
                .prop_map(|(shape, place, way)| (shape.moved(place + way), way * -2));
            let in_line = (corner(), corner(), -2..=3, 0..=3, -4..=4).prop_map(
                |(from, to, start, length, by)| {
                    let (half, at) = ((to - from) / 2, |halves| (to - from) / 2 * halves);
                    let segment = Segment::new(Vec2::ZERO, at(length)).unwrap();
                    let shape = if length == 0 { Vec2::ZERO.into() } else { Shape::from(segment) };
                    (shape.moved(from + at(start)), half * by)
                },
            );
            (Just(outline.clone()), prop_oneof![2 => anywhere, 1 => in_line])
                .prop_map(|(outline, (shape, by))| (outline, shape, by))
        },
    )
}

fn scales(is_lattice: impl Strategy<Value = bool>) -> impl Strategy<Value = Scale> {
    (prop::sample::select(vec![1000, 65536, 1 << 24]), is_lattice)
        .prop_map(|(quarter, is_lattice)| Scale { quarter, is_lattice })
}

fn parts_of(outline: &[Vec2]) -> Vec<Polygon> {
    decompose(outline, &mut [Polygon::default(); 64]).unwrap().to_vec()
}

fn aabb(min: Vec2, max: Vec2) -> Aabb {
    Aabb::new(min, max).unwrap()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_points_are_split_exactly_or_refused_by_name(
        points in Scale::any().prop_flat_map(|scale| prop::collection::vec(scale.vec2(), 0..=12)),
    ) {
        check_decomposition::<8>(&points);
        check_decomposition::<8>(&untangled(points));
    }

    #[test]
    fn simple_outlines_are_split_exactly(
        points in scales(prop::bool::weighted(0.2))
            .prop_flat_map(|scale| outlines(scale, if scale.is_lattice { 12 } else { 40 })),
    ) {
        prop_assert!(check_decomposition::<3>(&points).is_some());
        prop_assert!(check_decomposition::<5>(&points).is_some());
        prop_assert!(check_decomposition::<64>(&points).is_some());
    }

    #[test]
    fn a_compound_answers_as_its_outline(
        (points, shape, by) in scenes(Scale::any().prop_map(|s| Scale { quarter: s.quarter.min(1 << 24), ..s })),
    ) {
        check_answers(&check_decomposition::<8>(&points).unwrap(), &shape, by);
    }

    #[test]
    fn no_normal_is_that_of_a_seam((points, shape, by) in scenes(scales(any::<bool>()))) {
        check_normals(&check_decomposition::<8>(&points).unwrap(), &shape, by);
    }

    /// Off a lattice, where ties are rare.
    #[test]
    fn shifting_and_mirroring_change_no_bit(
        (points, shape, by) in scenes(Just(Scale { quarter: 1 << 22, is_lattice: false })),
        angle in any_angle(),
        shift in Scale { quarter: 1 << 28, is_lattice: false }.vec2(),
    ) {
        let parts = parts_of(&points);
        let whole = Compound::new(&parts).unwrap().at(Pose::new(by / 8, angle));
        let flip = |v: Vec2| Vec2::new(-v.x, v.y);
        let turn = |n: Dir2| Dir2::from_bits([-n.to_bits()[0], n.to_bits()[1]]).unwrap();
        let own = answers(&shape, by, &whole);
        let shifted = answers(&shape.moved(shift), by, &whole.moved(shift));
        prop_assert_eq!(shifted, mapped(own, |p| p + shift, |v| v, |n| n));
        let mirrored = answers(&shape.mirrored(), flip(by), &whole.mirrored());
        prop_assert_eq!(mirrored, mapped(own, flip, flip, turn));
    }

    #[test]
    fn turning_opens_no_crack(points in scales(any::<bool>()).prop_flat_map(|s| outlines(s, 12)), angle in any_angle()) {
        let (parts, pose) = (parts_of(&points), Pose::new(vec2!(3, -7), angle));
        let turned = Compound::new(&parts).unwrap().at(pose);
        let turned_outline: Vec<Vec2> = points.iter().map(|&p| pose.to_world(p)).collect();
        let Ok(outline) = Outline::new(&turned_outline) else { return Ok(()) };
        for corners in turned.parts().map(|part| part.corners().collect::<Vec<_>>()) {
            for (&p, &q) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let middle = p + (q - p) / 2;
                let around = Body { corners: vec![point(middle)], radius: 0 };
                let is_deep = [[3, 3], [3, -3], [-3, 3], [-3, -3]]
                    .iter()
                    .all(|&aside| outline.overlaps(&around.moved(aside)));
                prop_assert!(!(is_deep && outline.overlaps(&around)) || contains(&turned, middle));
            }
        }
    }

    /// Parts of every kind, which may overlap or lie apart, up to the edge of the world.
    #[test]
    fn two_compounds_are_parted_and_stopped(
        (a, b, near, by) in Scale::any().prop_flat_map(|scale| {
            let part = (scale.shape(), scale.vec2()).prop_map(|(shape, at)| shape.moved(at));
            let parts = prop::collection::vec(part, 1..=3);
            (parts.clone(), parts, scale.vec2(), prop_oneof![scale.vec2(), any_vec2()])
        }),
        place in prop_oneof![Just(Vec2::ZERO), any_vec2()],
    ) {
        let backward: Vec<Shape> = b.iter().rev().copied().collect();
        let [a, b, backward] = [&a, &b, &backward].map(|parts| Compound::new(parts).unwrap().moved(place));
        let a = a.moved(near);
        prop_assert_eq!(answers(&a, by, &b), answers(&a, by, &backward));
        if let Some(hit) = sweep(&a, by, &b).hit() {
            let moved = a.moved(hit.travel);
            let is_exact = moved.parts().zip(a.parts()).all(|(to, from)| {
                to == from.moved(hit.travel) && to.moved(-hit.travel) == from
            });
            prop_assert!(!is_exact || !overlaps(&moved, &b));
        }
    }

    #[test]
    fn boxes_in_space_answer_as_the_box_that_they_fill(
        at in [-6..=6, -6..=6, -6..=6], size in [0..=2, 0..=2, 0..=2], by in [-9..=9, -9..=9, -9..=9],
    ) {
        let units = |v: [i32; 3]| dim3::Vec3::from_bits(v.map(|c| c << 16));
        let cube = |min, size| dim3::Aabb::new(units(min), units(min) + units(size)).unwrap();
        let eighths: Vec<_> = (0..8).map(|i| cube([i & 1, i >> 1 & 1, i >> 2].map(|c| -4 * c), [4; 3])).collect();
        let (whole, block) = (Compound::new(&eighths).unwrap(), cube([-4; 3], [8; 3]));
        let (probe, by) = (cube(at, size), units(by));
        prop_assert_eq!(distance(&probe, &whole), distance(&probe, &block));
        prop_assert_eq!(contact(&probe, &whole).map(|c| c.depth), contact(&probe, &block).map(|c| c.depth));
        let stop = |outcome| match outcome {
            Sweep::Hit(hit) => Some((hit.time, hit.normal)),
            _ => None,
        };
        prop_assert_eq!(stop(sweep(&probe, by, &whole)), stop(sweep(&probe, by, &block)));
    }
}

fn mapped(
    (gap, mut contact, mut near, mut swept): crate::concave::Answers,
    place: impl Fn(Vec2) -> Vec2,
    offset: impl Fn(Vec2) -> Vec2,
    turn: impl Fn(Dir2) -> Dir2,
) -> crate::concave::Answers {
    if let Some(c) = &mut contact {
        (c.normal, c.push, c.point) = (turn(c.normal), offset(c.push), place(c.point));
    }
    if let Some(n) = &mut near {
        (n.normal, n.on_a, n.on_b) = (turn(n.normal), place(n.on_a), place(n.on_b));
    }
    if let Sweep::Hit(h) | Sweep::Overlapping(h) = &mut swept {
        (h.normal, h.travel, h.point) = (turn(h.normal), offset(h.travel), place(h.point));
    }
    (gap, contact, near, swept)
}

/// The search is bounded, so a shape that is deep in many parts may be sent a longer way.
#[test]
fn a_shorter_push_is_rare_and_only_for_a_shape_that_is_deep_inside() {
    let (mut runner, scenes) = (TestRunner::new(seeded(1)), scenes(scales(any::<bool>())));
    let (mut pushes, mut longer) = (0, 0);
    for _ in 0..3000 {
        let (points, shape, _) = scenes.new_tree(&mut runner).unwrap().current();
        let (outline, parts) = (Outline::new(&points).unwrap(), parts_of(&points));
        let (whole, body) = (Compound::new(&parts).unwrap(), Body::of(&shape));
        let Some(hit) = contact(&shape, &whole) else { continue };
        let shorter = (hit.depth * fx!(0.98) - Fx::from_bits(16)).max(Fx::ZERO);
        let mut ways = (0..64).map(|turn| Dir2::from_angle(Angle::from_bits(turn << 26)) * shorter);
        pushes += 1;
        if ways.any(|push| !outline.overlaps(&body.moved(point(push)))) {
            longer += 1;
            assert!(hit.depth * 10 > (whole.bounds().max() - whole.bounds().min()).length());
        }
    }
    println!("{longer} of {pushes} pushes were longer than need be");
    assert!(pushes > 500 && longer * 100 < pushes);
}

#[test]
fn combs_spirals_and_rings_are_split_up_to_the_limit() {
    let count = |points: &[Vec2]| check_decomposition::<8>(points).unwrap().1.len();
    for size in [2, 3, 10, 128] {
        let teeth = usize::try_from(size).unwrap();
        assert!(count(&scaled(comb(size), 65536)) <= 3 * (teeth - 1));
        assert_eq!(count(&scaled(spiral(2 * size), 1)), 2 * teeth - 1);
    }
    let ring: Vec<Vec2> =
        (0..512).map(|i| Dir2::from_angle(Angle::from_bits(i << 23)) * fx!(8191)).collect();
    assert_eq!(ring.len(), MAX_OUTLINE);
    assert!(count(&ring) < 170);
    assert!(check_decomposition::<8>(&[&ring[..], &ring[..1]].concat()).is_none());
}

#[test]
fn refusals_name_their_cause() {
    let refusal = |points: &[[i32; 2]]| {
        decompose(&scaled(points.to_vec(), 1), &mut [<Polygon>::default(); 8]).unwrap_err()
    };
    assert_eq!(refusal(&[[0, 0], [2, 2], [2, 0], [0, 2]]), ShapeError::SelfCrossing);
    assert_eq!(refusal(&[[0, 0], [4, 0], [4, 4], [2, 0], [0, 4]]), ShapeError::SelfCrossing);
    assert_eq!(refusal(&[[0, 0], [6, 0], [4, 0], [4, 4]]), ShapeError::SelfCrossing);
    assert_eq!(refusal(&[]), ShapeError::NoArea);
    assert_eq!(refusal(&comb(9)), ShapeError::TooManyParts);
    assert_eq!(Compound::<Circle>::new(&[]), Err(ShapeError::NoParts));
    assert!(ShapeError::NotConvex.message().contains("`decompose`"));
    assert!(ShapeError::OutlineTooLong.message().contains(&MAX_OUTLINE.to_string()));
}

/// A floor of two boxes, and on its right a wall of two more.
fn room() -> [Aabb; 4] {
    [
        aabb(vec2!(-8, -4), vec2!(0, 0)),
        aabb(vec2!(0, -4), vec2!(12, 0)),
        aabb(vec2!(8, 0), vec2!(12, 2)),
        aabb(vec2!(8, 2), vec2!(12, 9)),
    ]
}

#[test]
fn a_push_leaves_by_the_surface_and_not_by_a_seam() {
    let parts = room();
    let room = Compound::new(&parts).unwrap();
    let push = |shape: Shape| contact(&shape, &room).unwrap().push;
    assert_eq!(push(aabb(vec2!(-0.125, -1), vec2!(0.25, 1)).into()), vec2!(0, 1));
    assert_eq!(push(vec2!(0, -1).into()), vec2!(0, 1));
    assert_eq!(push(Segment::new(vec2!(7, 2), vec2!(9, 2)).unwrap().into()), vec2!(-1, 0));
    assert_eq!(push(Circle::new(vec2!(7.5, 0.75), fx!(1)).unwrap().into()), vec2!(-0.5, 0.25));
    for steps in -400..400 {
        let ball = Circle::new(vec2!(7.25, 2) + Vec2::from_bits([0, steps]), fx!(1)).unwrap();
        assert_eq!(push(ball.into()), vec2!(-0.25, 0));
        assert_eq!(closest_points(&ball.moved(vec2!(-0.5, 0)), &room).unwrap().normal, Dir2::NEG_X);
    }
}

#[test]
fn a_ball_between_two_corners_is_pushed_to_where_it_would_rest_on_them() {
    let teeth = [aabb(vec2!(-99, -99), vec2!(-4, 0)), aabb(vec2!(4, -99), vec2!(99, 0))];
    let teeth = Compound::new(&teeth).unwrap();
    for center in [vec2!(0, 2.5), vec2!(0, 0.5), vec2!(0.25, 1), vec2!(-0.5, -1), vec2!(0, -20)] {
        let push = contact(&Circle::new(center, fx!(5)).unwrap(), &teeth).unwrap().push;
        assert!((center + push).is_within(vec2!(0, 3), Fx::from_bits(4)), "{center}: {push}");
    }
}

#[test]
fn nothing_catches_on_a_seam_or_slips_down_one() {
    let parts = room();
    let room = Compound::new(&parts).unwrap();
    let stop = |outcome: Sweep| outcome.hit().map(|hit| (hit.time, hit.normal));
    let walker = aabb(vec2!(-3, 0), vec2!(-2, 2));
    assert_eq!(sweep(&walker, vec2!(9, 0), &room), Sweep::Clear);
    assert_eq!(sweep(&vec2!(-3, 0), vec2!(9, 0), &room), Sweep::Clear);

    // Its top corner is at the wall's seam, and it jumps while pressing on the wall.
    let jumper = walker.moved(vec2!(10, 0));
    assert_eq!(stop(sweep(&jumper, vec2!(1, 1), &room)), Some((Frac::ZERO, Dir2::NEG_X)));

    let half = Frac::from_bits(1 << 29);
    assert_eq!(stop(sweep(&vec2!(0, 1), vec2!(0, -2), &room)), Some((half, Dir2::Y)));
    assert_eq!(stop(sweep(&vec2!(7, 3), vec2!(2, -2), &room)), Some((half, Dir2::NEG_X)));
    assert_eq!(stop(ray(vec2!(7, 3), vec2!(2, -2), &room)), Some((half, Dir2::NEG_X)));
    let both = sweep_both(&room, vec2!(-1, 5), &vec2!(7, 2), vec2!(1, 5));
    assert_eq!(stop(both), Some((half, Dir2::X)));
}

#[test]
fn the_tip_of_a_notch_has_the_normal_of_one_of_its_sides() {
    let tip = Vec2::ZERO;
    let fan = [vec2!(8, 6), vec2!(-9, 1), vec2!(-9, -1), vec2!(8, -6)];
    let parts: Vec<_> = fan.windows(2).map(|w| Polygon::new([tip, w[0], w[1]]).unwrap()).collect();
    let whole = Compound::new(&parts).unwrap();
    assert!(!contains(&whole, tip));
    assert_eq!(closest_points(&tip, &whole).unwrap().normal * fx!(5), vec2!(3, 4));
    assert_eq!(ray(vec2!(4, 1), vec2!(-8, -2), &whole).hit().unwrap().normal * fx!(5), vec2!(3, 4));
    assert_eq!(
        sweep(&vec2!(4, 1), vec2!(-8, -2), &whole).hit().unwrap().normal * fx!(5),
        vec2!(3, 4)
    );
}

#[test]
fn a_point_can_rest_in_the_tip_of_a_narrow_notch() {
    let tip = vec2!(1, -2);
    let parts = parts_of(&[vec2!(4, -1), vec2!(-3, -4), tip, vec2!(-3, -2), vec2!(4, 2)]);
    assert_eq!(sweep(&tip, Vec2::ZERO, &Compound::new(&parts).unwrap()), Sweep::Clear);
}

#[test]
fn a_segment_overlaps_from_its_first_step_into_a_seam() {
    let parts = room();
    let room = Compound::new(&parts).unwrap();
    let needle = Segment::new(vec2!(0, 0), vec2!(0, 3)).unwrap();
    assert!(!overlaps(&needle, &room));
    assert!(overlaps(&needle.moved(Vec2::from_bits([0, -1])), &room));
}

#[test]
fn a_wall_is_not_hidden_by_the_seam_that_carries_on_below_it() {
    let corners = [[1, 0], [4, 0], [3, -1], [4, -3], [-4, -3], [2, -1], [1, -1], [-2, 3], [1, 3]];
    let split = check_decomposition::<8>(&scaled(corners, 65536)).unwrap();
    check_normals(&split, &Shape::from(vec2!(2.5, 0)), vec2!(-3, 0));
}

#[test]
fn a_part_with_no_area_makes_no_seam() {
    let line = Segment::new(vec2!(-3, 0), vec2!(3, 0)).unwrap();
    let parts: [Shape; 2] = [line.into(), aabb(vec2!(-1, 0), vec2!(1, 1)).into()];
    let whole = Compound::new(&parts).unwrap();
    assert!(!overlaps(&line, &whole) && !contains(&whole, Vec2::ZERO));
}

#[test]
fn hulls_in_space_turn_and_mirror_as_one() {
    let spike =
        |tip| dim3::Hull::<4>::new([vec3!(0, 0, 0), vec3!(0, 2, 0), vec3!(0, 0, 2), tip]).unwrap();
    let parts = [spike(vec3!(3, 0, 0)), spike(vec3!(-1, 0, 0))];
    let whole = Compound::new(&parts).unwrap();
    assert!(contains(&whole, vec3!(0, 0.5, 0.5)) && !contains(&whole, vec3!(0, 1, 1)));

    let [yaw, pitch, roll] = [fx!(20), fx!(50), fx!(-70)].map(Angle::from_degrees);
    let pose = dim3::Pose::new(vec3!(5, 1, 2), dim3::Rot3::from_euler(yaw, pitch, roll));
    assert!(whole.at(pose).parts().eq(parts.map(|part| part.at(pose))));
    assert!(whole.mirrored().at(pose).parts().eq(parts.map(|part| part.mirrored().at(pose))));
    assert!(whole.at(pose).mirrored().parts().eq(parts.map(|part| part.at(pose).mirrored())));
}

#[test]
fn a_corner_in_space_pushes_three_ways_and_its_crease_does_not_catch() {
    let slab = |max| dim3::Aabb::new(vec3!(-9, -9, -9), max).unwrap();
    let parts = [vec3!(0, 9, 9), vec3!(9, 0, 9), vec3!(9, 9, 0)].map(slab);
    let corner = Compound::new(&parts).unwrap();
    let ball = dim3::Sphere::new(vec3!(0.5, 0.75, 0.25), fx!(1)).unwrap();
    assert_eq!(contact(&ball, &corner).unwrap().push, vec3!(0.5, 0.25, 0.75));
    assert_eq!(sweep(&vec3!(0, 0, 1), vec3!(0, 0, 5), &corner), Sweep::Clear);
}
