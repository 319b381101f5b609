use fixcollide::{
    Aabb, Angle, Capsule, Circle, Dir2, Fx, MAX_REACH, Obb, Polygon, Pose, Segment, Vec2,
    closest_points, contact, contains, distance, fx, manifold, overlaps, project, vec2,
};
use proptest::prelude::*;

use crate::arbitrary::{Shape, any_angle, any_pair, seeded};
use crate::contract::{Judge, assert_near};
use crate::oracle::{self, Body, float, point};

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn every_answer_keeps_the_contract((a, b) in any_pair()) {
        Judge::new(&a, &b).check_all();
    }

    #[test]
    fn a_shape_contains_the_points_inside_it((a, b) in any_pair()) {
        let p = oracle::origin(&b);
        prop_assert_eq!(contains(&a, p), Body::at(point(p)).meeting(&Body::of(&a)).depth() > 0);
    }

    #[test]
    fn a_projection_spans_the_shape((shape, _) in any_pair(), angle in any_angle()) {
        let (axis, body) = (Dir2::from_angle(angle), Body::of(&shape));
        let along = |&[x, y]: &[i128; 2]| float(x) * axis.x().to_f64() + float(y) * axis.y().to_f64();
        let all = body.corners.iter().map(along);
        let (min, max) = (all.clone().fold(f64::MAX, f64::min), all.fold(f64::MIN, f64::max));
        let shadow = project(&shape, axis);
        assert_near(shadow.min.to_f64() * 65536.0, min - float(body.radius), 0.01, "min");
        assert_near(shadow.max.to_f64() * 65536.0, max + float(body.radius), 0.01, "max");
    }
}

fn aabb(min: Vec2, max: Vec2) -> Aabb {
    Aabb::new(min, max).unwrap()
}

#[test]
fn the_largest_shapes_at_the_corners_of_the_world() {
    let (r, zero) = (MAX_REACH, Fx::ZERO);
    let diamond =
        [Vec2::new(r, zero), Vec2::new(zero, r), Vec2::new(-r, zero), Vec2::new(zero, -r)];
    let shapes: [Shape; 5] = [
        Circle::new(Vec2::ZERO, r).unwrap().into(),
        Polygon::new(diamond).unwrap().into(),
        Segment::new(diamond[0], diamond[2]).unwrap().into(),
        Obb::new(Pose::IDENTITY, Vec2::new(r - Fx::STEP, Fx::STEP)).unwrap().into(),
        Aabb::from_center(Vec2::ZERO, vec2!(5792, 5792)).unwrap().into(),
    ];
    let ends = [Fx::MIN, Fx::MIN + r * 2, Fx::MAX];
    let corners = ends.into_iter().flat_map(|x| ends.map(|y| Vec2::new(x, y)));
    let poses =
        corners.flat_map(|at| [0, 1 << 29].map(|turn| Pose::new(at, Angle::from_bits(turn))));
    let placed: Vec<Shape> = poses.flat_map(|pose| shapes.map(|shape| shape.at(pose))).collect();
    for a in &placed {
        for b in &placed {
            Judge::new(a, b).check_all();
        }
    }
}

#[test]
fn polygons_of_64_corners() {
    let ring = |radius: Fx| {
        let corners = std::array::from_fn(|i| {
            Dir2::from_angle(Angle::from_bits(u32::try_from(i).unwrap() << 26)) * radius
        });
        fixcollide::Shape::<64>::Polygon(Polygon::new(corners).unwrap())
    };
    for x in 0..12_i16 {
        let pose = Pose::new(Vec2::new(x.into(), fx!(0.3)), Angle::from_degrees(Fx::from(7 * x)));
        Judge::new(&ring(fx!(3)).at(pose), &ring(fx!(5))).check_all();
    }
}

#[test]
fn crossing_segments_overlap_and_touching_ones_do_not() {
    let level = Segment::new(vec2!(-1, 0), vec2!(1, 0)).unwrap();
    assert!(overlaps(&level, &Segment::new(vec2!(0, -1), vec2!(0, 1)).unwrap()));
    for touching in [Segment::new(vec2!(0, 0), vec2!(0, 1)).unwrap(), level] {
        assert!(!overlaps(&level, &touching));
        assert_eq!(distance(&level, &touching), Fx::ZERO);
    }
}

#[test]
fn a_box_inside_a_box_leaves_by_the_nearest_side() {
    let hit = contact(&aabb(vec2!(2, -0.5), vec2!(4, 1.5)), &aabb(vec2!(-5, -5), vec2!(5, 5)));
    assert_eq!(hit.map(|hit| hit.push), Some(vec2!(3, 0)));
}

#[test]
fn a_circle_centred_on_the_end_of_an_upright_segment_leaves_vertically() {
    let post = Segment::new(vec2!(0, 0), vec2!(0, 2)).unwrap();
    for (center, normal) in [(vec2!(0, 2), Dir2::Y), (vec2!(0, 0), Dir2::NEG_Y)] {
        let hit = contact(&Circle::new(center, fx!(1)).unwrap(), &post).unwrap();
        assert_eq!((hit.normal, hit.depth), (normal, fx!(1)));
    }
}

#[test]
fn a_slightly_tilted_box_rests_on_two_corners() {
    let floor = aabb(vec2!(-9, -1), vec2!(9, 0));
    let tilted = |degrees| {
        Obb::new(Pose::new(vec2!(0, 0.9), Angle::from_degrees(degrees)), vec2!(1, 1)).unwrap()
    };
    let resting = manifold(&tilted(fx!(2)), &floor).unwrap();
    let [left, right] = [2, 3].map(|i| tilted(fx!(2)).corners()[i]);
    assert_eq!((resting.first.point.x, resting.first.depth), (left.x, -left.y));
    assert_eq!(resting.second.map(|at| (at.point.x, at.depth)), Some((right.x, -right.y)));
    assert_eq!(manifold(&tilted(fx!(20)), &floor).unwrap().second, None);
}

#[test]
fn a_plank_over_a_ledge_has_its_second_point_at_the_ledge() {
    let plank = Capsule::new(vec2!(-4, 0.25), vec2!(4, 0.26), fx!(0.5)).unwrap();
    let ledge = Polygon::new([vec2!(-9, 0), vec2!(-9, -1), vec2!(1, -1), vec2!(1, 0)]).unwrap();
    let xs: Vec<_> = manifold(&plank, &ledge).unwrap().points().map(|at| at.point.x).collect();
    assert_eq!(xs, [fx!(-4), fx!(1)]);
}

#[test]
fn parallel_faces_are_closest_in_the_middle_of_where_they_face() {
    let near =
        closest_points(&aabb(vec2!(0, 3), vec2!(4, 4)), &aabb(vec2!(2, 0), vec2!(9, 1))).unwrap();
    assert_eq!((near.on_a, near.on_b, near.normal), (vec2!(3, 3), vec2!(3, 1), Dir2::Y));
}

#[test]
fn an_edge_one_step_long_still_ties_with_a_parallel_face() {
    let post = Segment::new(Vec2::ZERO, Vec2::from_bits([0, 1])).unwrap();
    let wall = Polygon::new([vec2!(1, -1), vec2!(1, 1), vec2!(-0.5, 1), vec2!(-0.5, -1)]).unwrap();
    assert!(manifold(&post, &wall).unwrap().second.is_some());
}
