use fixcollide::dim3::{Aabb, Dir3, Hull, Obb, Pose, Sphere, Vec3};
use fixcollide::{Fx, Sweep, fx, ray, sweep, vec3};
use proptest::prelude::*;

use crate::arbitrary::seeded;
use crate::arbitrary3::{Shape, any_moving_pair, any_rotation};
use crate::contract3::Judge;
use crate::oracle3::origin;
use crate::queries3::{any_large_hull, degrees, giants_at_the_ends};

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_sweep_keeps_the_contract(((a, b), moves) in any_moving_pair()) {
        Judge::new(&a, &b).check_sweep(moves);
    }

    #[test]
    fn every_ray_keeps_the_contract(((a, b), [a_by, b_by]) in any_moving_pair()) {
        Judge::new(&origin(&a).into(), &b).check_ray(a_by - b_by);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn hulls_of_64_corners_sweep_by_the_contract(a in any_large_hull(), b in any_large_hull(), turn in any_rotation()) {
        let away = turn * vec3!(15000, 0, 0);
        Judge::new(&a.moved(away), &b).check_sweep([-away, Vec3::ZERO]);
    }
}

#[test]
fn of_faces_that_are_met_at_once_the_vertical_wins_and_then_the_greater_x() {
    let block = Aabb::from_center(Vec3::ZERO, Vec3::ONE).unwrap();
    let cases = [
        (vec3!(5, 5, 5), Dir3::Y),
        (vec3!(5, -5, 5), Dir3::NEG_Y),
        (vec3!(5, 0, 5), Dir3::X),
        (vec3!(-5, 0, 5), Dir3::Z),
        (vec3!(-5, 0, -5), Dir3::NEG_Z),
    ];
    for (from, normal) in cases {
        let outcomes = [ray(from, -from, &block), sweep(&block.moved(from), -from, &block)];
        assert_eq!(outcomes.map(|outcome| outcome.hit().unwrap().normal), [normal; 2]);
    }
}

#[test]
fn the_largest_solids_cross_the_whole_world() {
    let (placed, far) = (giants_at_the_ends(), Vec3::splat(Fx::MAX));
    for a in &placed[..10] {
        for b in &placed[20..] {
            Judge::new(a, b).check_sweep([far, Vec3::splat(Fx::MIN)]);
        }
    }
}

#[test]
fn a_large_ball_that_glances_off_an_edge_hits_a_point_on_that_edge() {
    let wall = Aabb::new(vec3!(-9, -9, -9), vec3!(0, 0, 9)).unwrap().into();
    // The path runs along (-4, 3), and is just under 50 units from the edge at (30, 40).
    for (dip, back) in (1..8).flat_map(|dip| [10, 100, 1000].map(|back| (dip, back))) {
        let by = Vec3::from_bits([-4 * back, 3 * back, 0]);
        let center = vec3!(30, 40, 0) - Vec3::from_bits([0, dip, 0]) - by;
        let ball: Shape = Sphere::new(center, fx!(50)).unwrap().into();
        Judge::new(&ball, &wall).check_sweep([by * 2, Vec3::ZERO]);
    }
}

#[test]
fn sticks_that_meet_as_they_come_back_over_the_edge_of_the_world() {
    let stick = |at| Obb::new(Pose::new(at, degrees(0, 0, 45)), vec3!(100, 0, 0)).unwrap();
    let post = Obb::new(Pose::from_position(vec3!(32767, 80, 0)), vec3!(100, 0, 0)).unwrap();
    let moves = [vec3!(-500, -20, 0), vec3!(-500, 0, 0)];
    assert!(sweep(&post, vec3!(0, -20, 0), &stick(vec3!(32767, 0, 0))).hit().is_some());
    Judge::<8>::new(&post.into(), &stick(vec3!(32767, 0, 0)).into()).check_sweep(moves);
}

/// Two tiles that share a slanted seam. Their tops are the plane `y = slope * x`.
fn tiles(slope: Fx) -> [Hull; 2] {
    [fx!(-8), fx!(8)].map(|end| {
        let top = [(end, fx!(-4)), (end, fx!(4)), (fx!(-1), fx!(-4)), (fx!(1), fx!(4))];
        let top = top.map(|(x, z)| Vec3::new(x, slope * x, z));
        Hull::from_slice(&[top, top.map(|corner| corner - vec3!(0, 1, 0))].concat()).unwrap()
    })
}

#[test]
fn a_box_or_a_sphere_slides_across_the_seam_of_two_hulls() {
    let above = vec3!(-5, 6, 0.3);
    let sliders: [Shape; 3] = [
        Aabb::from_center(above, vec3!(0.5, 1, 0.5)).unwrap().into(),
        Obb::new(Pose::new(above, degrees(20, 30, 40)), vec3!(0.5, 1, 0.5)).unwrap().into(),
        Sphere::new(above, fx!(0.7)).unwrap().into(),
    ];
    for slope in [fx!(0), fx!(0.25), fx!(-0.375)] {
        let floor = tiles(slope);
        for slider in sliders {
            let landing = sweep(&slider, vec3!(0, -20, 0), &floor[0]).hit().unwrap();
            let landed = slider.moved(landing.travel);
            for by in [Vec3::new(fx!(8), slope * 8, fx!(1)), vec3!(9, -5, -1).slide(landing.normal)]
            {
                assert_eq!(floor.map(|tile| sweep(&landed, by, &tile)), [Sweep::Clear; 2]);
            }
        }
    }
}

#[test]
fn a_ray_does_not_leak_between_two_hulls() {
    for slope in [fx!(0), fx!(0.25)] {
        for along in -15..=15 {
            let x = fx!(0.0625) * along;
            let on_seam = Vec3::new(x, slope * x, x * 4);
            // Each way is in the plane of the seam.
            for by in [vec3!(0, -3, 0), vec3!(0.25, -7, 1), vec3!(-1, -0.5, -4)] {
                for tile in &tiles(slope) {
                    let hit = ray(on_seam - by, by * 2, tile).hit().unwrap();
                    assert!(hit.point.is_within(on_seam, Fx::STEP * 64), "{hit:?}");
                }
            }
        }
    }
}
