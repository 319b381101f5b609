//! Seams between tiles and between shapes.

use super::*;

#[test]
fn a_flat_floor_of_many_tiles_loses_no_step() {
    let level = of_tiles(&[&"#=".repeat(30), &"#".repeat(60)]);
    let thin = [vec2!(0, 0).into(), Segment::new(vec2!(0, 0), vec2!(0, 1)).unwrap().into()];
    let thin = thin.map(|shape: Shape| shape.moved(vec2!(30, 2.00002)));
    for body in bodies(vec2!(30, 2)).into_iter().chain(thin) {
        for (mover, fall) in [(PLAIN, fx!(-0.05)), (HERO, fx!(-7)), (PLAIN, Fx::ZERO)] {
            for speed in [fx!(0.125), fx!(-0.125), fx!(0.1237), fx!(-0.00002)] {
                let mut body = body;
                for _ in 0..200 {
                    let outcome = go(&level, &mover, &mut body, Vec2::new(speed, fall));
                    assert_eq!(outcome.travel, Vec2::new(speed, Fx::ZERO));
                    assert_eq!((outcome.floor.unwrap().normal, outcome.wall), (Dir2::Y, None));
                }
            }
        }
    }
}

#[test]
fn no_seam_in_a_wall_or_a_ceiling_catches() {
    let shaft = ["###", "# #", "# #", "# #", "# #", "# #", "# #", "# #", "# #", "###"];
    let boxes = (0..10).map(|y| block(vec2!(2, 0), vec2!(3, 1)).moved(vec2!(0, 1) * y));
    for (level, mover) in
        [(of_tiles(&shaft), HERO), (of_shapes(boxes), PLAIN), (of_tiles(&shaft), Mover::TOP_DOWN)]
    {
        for body in bodies(vec2!(1.625, 5)) {
            for by in
                [vec2!(0.5, -0.125), vec2!(0.0625, -0.125), vec2!(0.5, 0.125), vec2!(0.125, 0.125)]
            {
                let mut body = body;
                for _ in 0..20 {
                    let outcome = go(&level, &mover, &mut body, by);
                    assert_eq!(outcome.travel, Vec2::new(Fx::ZERO, by.y), "{body:?}");
                    assert_eq!((outcome.floor, outcome.ceiling), (None, None));
                    assert!(outcome.touches().all(|touch| touch.normal == Dir2::NEG_X));
                }
            }
        }
    }
    let roof = of_tiles(&["########", "        "]);
    for body in bodies(vec2!(1, 0)) {
        let mut body = body.moved(Vec2::new(Fx::ZERO, Fx::ONE - body.bounds().max().y));
        for _ in 0..40 {
            let outcome = go(&roof, &PLAIN, &mut body, vec2!(0.125, 0.25));
            assert_eq!(
                (outcome.travel, outcome.ceiling.unwrap().normal),
                (vec2!(0.125, 0), Dir2::NEG_Y)
            );
        }
    }
}

#[test]
fn a_point_cannot_slip_between_two_tiles() {
    let mut point = Shape::Point(vec2!(1, 3));
    let outcome = go(&of_tiles(&["##"]), &PLAIN, &mut point, vec2!(0, -9));
    assert_eq!((feet(&point).y, outcome.touches().count()), (Fx::ONE + Fx::STEP, 2));
}
