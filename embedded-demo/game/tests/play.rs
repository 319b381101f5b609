//! Whole games, played on the host.

use std::iter::repeat_n;

use breakout::{Buttons, DEMO_CHECKSUM, DEMO_FRAMES, Event, Game, Light, PATIENCE, Picture};
use fixcollide::{Bounds, checksum, contact, fx, overlaps, vec2};

const LEFT: Buttons = Buttons { left: true, right: false };
const RIGHT: Buttons = Buttons { left: false, right: true };
const BOTH: Buttons = Buttons { left: true, right: true };

fn hold(game: &mut Game, buttons: Buttons, frames: u32) -> Vec<Event> {
    (0..frames).filter_map(|_| game.step(buttons)).collect()
}

/// Self-play, and then a player who presses at random.
fn long_session() -> impl Iterator<Item = Buttons> {
    let random = (0..100_000_u32).map(|frame| checksum(&(frame / 8)));
    let presses = random.map(|bits| Buttons { left: bits & 1 != 0, right: bits & 2 != 0 });
    repeat_n(Buttons::NONE, 100_000).chain(presses)
}

#[test]
fn the_host_reaches_the_checksum_that_qemu_must() {
    let mut game = Game::new();
    hold(&mut game, Buttons::NONE, DEMO_FRAMES);
    assert_eq!(game.checksum(), DEMO_CHECKSUM, "found {:#018x}", game.checksum());
}

#[test]
fn the_demo_has_every_kind_of_collision() {
    let events = hold(&mut Game::new(), Buttons::NONE, DEMO_FRAMES);
    for event in [Event::Batted, Event::Deflected, Event::BrickBroken, Event::Cleared] {
        assert!(events.contains(&event), "no {event:?} in {events:?}");
    }
}

#[test]
fn the_ball_stays_in_the_court_and_out_of_everything_solid() {
    // A lost ball is a frame's flight below the floor.
    let court = Bounds::new(vec2!(0.15, -0.2), vec2!(4.85, 4.85));
    let mut game = Game::new();
    for buttons in long_session() {
        game.step(buttons);
        let ball = game.ball();
        assert!(court.includes(ball.center()), "{ball:?}");
        assert!(game.bricks().all(|brick| !overlaps(&ball, &brick)), "{ball:?}");
        assert_eq!(contact(&ball, &game.spinner()), None);
    }
}

#[test]
fn a_deflected_ball_is_at_the_spinner() {
    let (mut game, mut deflections) = (Game::new(), 0);
    for buttons in long_session() {
        if game.step(buttons) == Some(Event::Deflected) {
            let nearby = game.ball().rounded(fx!(0.002)).unwrap();
            assert!(overlaps(&nearby, &game.spinner()), "{nearby:?}");
            deflections += 1;
        }
    }
    assert!(deflections > 500, "{deflections}");
}

#[test]
fn the_ball_always_comes_back_down() {
    let (mut game, mut frames_aloft) = (Game::new(), 0);
    for buttons in long_session() {
        game.step(buttons);
        frames_aloft = if game.ball().center().y < fx!(1.2) { 0 } else { frames_aloft + 1 };
        assert!(frames_aloft < 1000, "{:?}", game.ball());
    }
}

#[test]
fn a_broken_brick_is_gone_and_scores_a_point() {
    let mut game = Game::new();
    assert!((0..DEMO_FRAMES).any(|_| game.step(Buttons::NONE) == Some(Event::BrickBroken)));
    assert_eq!((game.bricks().count(), game.score()), (9, 1));
}

#[test]
fn the_buttons_move_the_paddle_as_far_as_the_walls() {
    let mut game = Game::new();
    hold(&mut game, LEFT, 30);
    assert_eq!(game.paddle().min().x, fx!(0));
    hold(&mut game, RIGHT, 30);
    assert_eq!(game.paddle().max().x, fx!(5));
}

#[test]
fn the_game_takes_over_when_left_alone_and_gives_way_to_a_press() {
    let mut game = Game::new();
    let stays_put = |game: &mut Game, buttons| {
        let paddle = game.paddle();
        (0..PATIENCE).all(|_| {
            game.step(buttons);
            game.paddle() == paddle
        })
    };
    game.step(LEFT);
    assert!(stays_put(&mut game, Buttons::NONE));
    assert!(!stays_put(&mut game, Buttons::NONE));
    assert!(stays_put(&mut game, BOTH));
}

#[test]
fn the_third_lost_ball_starts_a_new_game() {
    let (mut game, mut lost) = (Game::new(), 0);
    let is_over = (0..10_000).filter_map(|_| game.step(LEFT)).any(|event| {
        lost += u32::from(event == Event::BallLost);
        matches!(event, Event::GameOver { .. })
    });
    assert!(is_over);
    assert_eq!((lost, game.bricks().count(), game.score()), (2, 10, 0));
}

#[test]
fn the_first_picture_shows_bricks_spinner_ball_and_paddle() {
    let [o, d, b] = [Light::Off, Light::Dim, Light::Bright];
    let rows = [[d; 5], [d; 5], [o, o, d, d, o], [o, o, b, o, o], [o, b, b, o, o]];
    assert_eq!(Picture::of(&Game::new()), Picture { rows });
}
