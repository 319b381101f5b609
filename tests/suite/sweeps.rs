use fixcollide::{
    Aabb, Angle, Circle, Dir2, Frac, Fx, Hit, Motion, Obb, Polygon, Pose, Segment, Sweep, Turn,
    Vec2, contact, contains, fx, ray, sweep, sweep_both, sweep_turning, vec2,
};
use proptest::prelude::*;

use crate::arbitrary::{Scale, Shape, any_moving_pair, any_turning_pair, any_vec2, seeded};
use crate::contract::{Judge, is_saturated};
use crate::oracle;
use crate::symmetry::{has_a_mirror_image, moves_freely};

fn mirrored(motion: Motion) -> Motion {
    Motion { by: Vec2::new(-motion.by.x, motion.by.y), turn: -motion.turn }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn sweeps_keep_the_contract(((a, b), moves) in any_moving_pair()) {
        Judge::new(&a, &b).check_sweep(moves);
    }

    #[test]
    fn rays_keep_the_contract(((a, b), [by, _]) in any_moving_pair()) {
        Judge::new(&oracle::origin(&a).into(), &b).check_ray(by);
    }

    #[test]
    fn turning_sweeps_keep_the_contract(((a, b), motions) in any_turning_pair()) {
        Judge::new(&a, &b).check_turning(motions);
    }

    #[test]
    fn after_its_travel_the_next_sweep_does_not_start_overlapping(((a, b), [by, next]) in any_moving_pair()) {
        if let Some(hit) = sweep(&a, by, &b).hit().filter(|hit| moves_freely(&a, hit.travel) && !is_saturated(hit.travel)) {
            prop_assert!(!matches!(sweep(&a.moved(hit.travel), next, &b), Sweep::Overlapping(_)));
        }
    }

    #[test]
    fn sweeps_shift_mirror_and_swap_with_the_scene(((a, b), mut motions) in any_turning_pair(), offset in any_vec2(), is_linear: bool) {
        for motion in motions.iter_mut().filter(|_| is_linear) {
            motion.turn = Turn::ZERO;
        }
        let [p, q] = motions;
        let hit = sweep_turning(&a, p, &b, q).hit();
        // An Aabb of odd width turns about the step that is nearer to (0, 0).
        let has_fixed_origin = is_linear || !matches!((a, b), (Shape::Aabb(_), _) | (_, Shape::Aabb(_)));
        if moves_freely(&a, offset) && moves_freely(&b, offset) && has_fixed_origin {
            let shifted = sweep_turning(&a.moved(offset), p, &b.moved(offset), q).hit();
            let unplaced = |hit: Hit| Hit { point: Vec2::ZERO, ..hit };
            prop_assert_eq!(hit.map(unplaced), shifted.map(unplaced));
            if let Some((hit, shifted)) = hit.zip(shifted).filter(|(p, q)| !is_saturated(p.point) && !is_saturated(q.point)) {
                prop_assert_eq!(hit.point + offset, shifted.point);
            }
        }
        // A tie, which may change the normal, leaves a linear sweep's time as it is.
        if is_linear {
            prop_assert_eq!(hit.map(|hit| hit.time), sweep_turning(&b, q, &a, p).hit().map(|hit| hit.time));
        }
        if is_linear && has_a_mirror_image(&a) && has_a_mirror_image(&b) && p.by.x.min(q.by.x) != Fx::MIN {
            let image = sweep_turning(&a.mirrored(), mirrored(p), &b.mirrored(), mirrored(q)).hit();
            prop_assert_eq!(hit.map(|hit| hit.time), image.map(|hit| hit.time));
        }
    }

    /// The corners are shared by two walls, and the seams by two triangles of a fan.
    #[test]
    fn a_ray_at_a_shared_corner_or_along_a_seam_never_leaks(
        points in Scale::any().prop_flat_map(|scale| prop::collection::vec(scale.vec2(), 6..12)),
        reach in 1..=2,
    ) {
        let inside = points[..3].iter().map(|&p| p / 3).sum();
        let Some(room) = Polygon::<16>::hull(&points).ok().filter(|room| contains(room, inside)) else { return Ok(()) };
        let corners: Vec<Vec2> = room.corners().collect();
        for i in 0..corners.len() {
            let [before, corner, after] = [0, 1, 2].map(|n| corners[(i + n) % corners.len()]);
            let way = corner - inside;
            for neighbour in [before, after] {
                let wall = Segment::new(corner, neighbour).unwrap();
                let tile = Polygon::new([inside, corner, neighbour]).unwrap();
                for outcome in [ray(inside, way * reach, &wall), ray(corner + way, -way * reach, &tile)] {
                    prop_assert!(outcome.hit().is_some_and(|hit| hit.point.is_within(corner, Fx::STEP * 4)));
                }
            }
        }
    }
}

/// The loop that docs/sweeps.md gives, in a room with corners of 9 and 29 degrees.
#[test]
fn a_ball_bounced_a_million_times_never_leaves_the_room_and_never_sticks() {
    let corners = [vec2!(-300, 0), vec2!(90, -31), vec2!(160, 7), vec2!(90, 30.001)];
    let room = Polygon::new(corners).unwrap();
    let walls: Vec<_> =
        (0..4).map(|i| Segment::new(corners[i], corners[(i + 1) % 4]).unwrap()).collect();
    let mut ball = Circle::new(Vec2::ZERO, fx!(0.25)).unwrap();
    let (mut velocity, mut bounces, mut stalled) = (Vec2::ZERO, 0_u32, 0);
    while bounces < 1_000_000 {
        if bounces % 100 == 0 && stalled == 0 {
            // Every other throw is straight into the sharpest corner.
            let throw = bounces.wrapping_mul(0x9e37_79b9);
            let into_corner = ball.center().direction_to(corners[0]).filter(|_| bounces % 200 == 0);
            let speed = Fx::from_ratio(10_000, (throw >> 27).cast_signed() + 1);
            velocity = into_corner.unwrap_or(Dir2::from_angle(Angle::from_bits(throw))) * speed;
        }
        let hit = walls
            .iter()
            .filter_map(|wall| sweep(&ball, velocity, wall).hit())
            .min_by_key(|hit| hit.time);
        let travel = hit.map_or(velocity, |hit| hit.travel);
        ball = ball.moved(travel);
        if let Some(hit) = hit {
            (velocity, bounces) = (velocity.reflect(hit.normal), bounces + 1);
        }
        stalled = if travel.length() < fx!(0.001) { stalled + 1 } else { 0 };
        assert!(stalled < 100, "it sticks at {ball:?}");
        assert!(contains(&room, ball.center()), "it left at {ball:?}");
        assert!(
            walls
                .iter()
                .all(|wall| contact(&ball, wall).is_none_or(|hit| hit.depth <= Fx::STEP * 4))
        );
    }
}

fn floor() -> Aabb {
    Aabb::new(vec2!(-50, -1), vec2!(50, 0)).unwrap()
}

#[test]
fn a_bullet_that_crosses_the_world_hits_a_wall_one_step_thick() {
    let wall = Aabb::new(vec2!(32000, -1), vec2!(32000.00002, 1)).unwrap();
    let hit =
        sweep_both(&vec2!(-32000, 0), vec2!(32767, 0), &wall, vec2!(-32767, 0)).hit().unwrap();
    assert!(hit.normal == Dir2::NEG_X && hit.point.is_within(Vec2::ZERO, Fx::STEP * 4), "{hit:?}");
}

#[test]
fn a_resting_box_slides_over_seams_and_jumps_but_cannot_sink() {
    let body = Aabb::new(vec2!(0, 0), vec2!(1, 2)).unwrap();
    for tile in (-3..9_i16)
        .map(|x| Aabb::new(vec2!(0, -1), vec2!(1, 0)).unwrap().moved(Vec2::new(x.into(), Fx::ZERO)))
    {
        assert_eq!([vec2!(7, 0), vec2!(1, 3)].map(|by| sweep(&body, by, &tile)), [Sweep::Clear; 2]);
    }
    let hit = sweep(&body, Vec2::new(fx!(7), -Fx::STEP), &floor()).hit().unwrap();
    assert_eq!((hit.time, hit.normal, hit.travel), (Frac::ZERO, Dir2::Y, Vec2::ZERO));
}

#[test]
fn a_ray_down_a_seam_gets_the_normal_of_the_top() {
    let tiles = [vec2!(0, 0), vec2!(1, 0)].map(|at| Aabb::new(at - Vec2::ONE, at).unwrap());
    for tile in tiles {
        assert_eq!(
            ray(vec2!(0, 3), vec2!(0, -9), &tile).hit().map(|hit| (hit.normal, hit.point)),
            Some((Dir2::Y, Vec2::ZERO))
        );
    }
}

#[test]
fn a_body_in_contact_is_free_to_turn_away_but_not_into() {
    let lid = Segment::new(Vec2::ZERO, vec2!(2, 0)).unwrap();
    let turning = |degrees: Fx| Motion { turn: Turn::from_degrees(degrees), ..Motion::STILL };
    assert_eq!(sweep_turning(&lid, turning(fx!(80)), &floor(), Motion::STILL), Sweep::Clear);
    let shut = sweep_turning(&lid, turning(fx!(-1)), &floor(), Motion::STILL);
    assert!(matches!(shut, Sweep::Hit(Hit { time: Frac::ZERO, normal: Dir2::Y, .. })), "{shut:?}");

    let resting = Obb::new(Pose::from_position(vec2!(0, 1)), Vec2::ONE).unwrap();
    assert_eq!(
        sweep_turning(
            &resting,
            Motion { by: vec2!(0, 1), ..turning(fx!(45)) },
            &floor(),
            Motion::STILL
        ),
        Sweep::Clear
    );
}

#[test]
fn a_spin_too_fast_to_follow_is_undecided_and_still_counts_as_a_hit() {
    let blade = Segment::new(vec2!(0, 0), vec2!(0, 1)).unwrap().moved(vec2!(0, 1.001));
    let mut outcomes = [100, 257]
        .map(|turns| {
            sweep_turning(
                &blade,
                Motion { turn: Turn::FULL * turns, ..Motion::STILL },
                &floor(),
                Motion::STILL,
            )
        })
        .into_iter();
    assert!(
        outcomes.all(|outcome| matches!(outcome, Sweep::Undecided(_)) && outcome.hit().is_some())
    );
}

fn steps(x: i32, y: i32) -> Vec2 {
    Vec2::from_bits([x, y])
}

#[test]
fn a_ray_nearly_parallel_to_a_short_capsule_hits_it_where_it_is() {
    let capsule = fixcollide::Capsule::new(Vec2::ZERO, steps(1 << 16, 1), fx!(1)).unwrap();
    let hit = ray(steps((-50 << 16) - 1, 65_486), steps((101 << 16) + 1, 101), &capsule).hit();
    assert!(hit.unwrap().point.is_within(vec2!(0.5, 1), fx!(0.001)), "{hit:?}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_point_a_step_from_a_turning_blade_never_gets_through(
        from in (1..2000, 1..4), by in (-40_000..40_000_i32, 0..20), degrees in 1..60_i16
    ) {
        let blade = Segment::new(vec2!(-3, 0), vec2!(3, 0)).unwrap();
        let swing = Motion { turn: Turn::from_degrees(degrees.into()), ..Motion::STILL };
        // It starts out rising about as fast as the blade below it.
        let (from, by) = (steps(from.0, from.1), steps(by.0, from.0 * i32::from(degrees) / 57 + by.1));
        let ([x, y], (sin, cos)) = ((from + by).to_f64(), swing.turn.to_radians_f64().sin_cos());
        let outcome = sweep_turning(&from, Motion { by, ..Motion::STILL }, &blade, swing);
        prop_assert!(outcome != Sweep::Clear || y * cos - x * sin > -Fx::STEP.to_f64());
    }

    #[test]
    fn after_a_hit_sliding_and_bouncing_are_clear(
        end in (1..1 << 24, -(1 << 24)..1 << 24), speed in 1..1 << 14, press in 1..1 << 20, shift in 0..20
    ) {
        let end = steps(end.0, end.1);
        let wall = fixcollide::Polygon::new([-end * 16, end * 16, -end.perp()]).unwrap();
        let by = end * Fx::from_bits(speed) - steps(0, (press >> shift) + 1);
        prop_assume!(end.cross(by).to_bits() < 0);
        let hit = sweep(&Vec2::ZERO, by, &wall).hit().unwrap();
        for by in [by.slide(hit.normal), by.reflect(hit.normal)] {
            prop_assert_eq!(sweep(&Vec2::ZERO, by, &wall), Sweep::Clear);
        }
    }
}
