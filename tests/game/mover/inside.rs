//! Starting inside.

use super::*;

#[test]
fn a_body_gets_out_the_short_way_whatever_the_seams() {
    let level = of_tiles(&[
        "#       ", "#       ", "########", "########", "########", "########", "########",
        "########",
    ]);
    for (start, end) in [
        (vec2!(4.3, 5.7), vec2!(4.3, 6)),
        (vec2!(4, 4.75), vec2!(4, 6)),
        (vec2!(1.25, 5.75), vec2!(1.375, 6)),
        (vec2!(7.2, 2), vec2!(8.375, 2)),
    ] {
        let mut body = crate_at(start);
        assert!(!go(&level, &HERO, &mut body, Vec2::ZERO).is_crushed);
        assert_eq!(feet(&body), end);
    }
    // Sunk in the floor and the wall, each of which has a seam just ahead.
    let mut body = block(vec2!(0.875, 5.875), vec2!(1.9375, 6.9375));
    assert_eq!(go(&level, &HERO, &mut body, Vec2::ZERO).travel, vec2!(0.125, 0.125));
}

#[test]
fn a_body_that_is_buried_under_other_tiles_stays() {
    let outcome = of_tiles(&["###"; 3]).check(&HERO, &crate_at(vec2!(1.5, 1)), GRAVITY);
    assert_eq!((outcome.travel, outcome.is_crushed), (Vec2::ZERO, true));
}

#[test]
fn no_way_out_leads_through_another_wall() {
    let (mut inside, mut freed) = (0, 0);
    for seed in 0..20_000 {
        let mut dice = Dice::new(seed);
        let (level, body) = (dice.level(false), dice.shape(fx!(0.6)).moved(dice.vec2(fx!(5))));
        let start = Solid::moving(&body);
        let outcome = level.check(&dice.mover(level.tiles.up), &body, Vec2::ZERO);
        // Only the way out is straight: a body that then stands may be drawn down.
        let way_out = level.check(&Mover::TOP_DOWN, &body, Vec2::ZERO).travel;
        assert!(!level.is_entered(&start, point(way_out)), "seed {seed}: {body:?} by {way_out}");
        inside += u32::from(!level.is_clear(&start));
        freed += u32::from(!level.is_clear(&start) && !outcome.is_crushed);
    }
    println!("{freed} of {inside} got out");
    assert!(inside > 9000 && freed * 10 > inside * 9);
}

#[test]
fn a_body_that_is_too_tall_for_a_corridor_stays_in_it() {
    let level = of_tiles(&["#########", "         ", "#########"]);
    let outcome = level.check(&HERO, &block(vec2!(4, 1), vec2!(5, 2.5)), vec2!(1, -1));
    assert_eq!((outcome.travel, outcome.is_crushed), (Vec2::ZERO, true));
}
