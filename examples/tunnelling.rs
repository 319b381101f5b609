//! One scene, run twice: testing for overlap after each move, and sweeping each move.

use fixcollide::{
    Angle, Circle, Dir2, Fx, Motion, Pose, Segment, ShapeError, Turn, Vec2, contact, fx, overlaps,
    shape, sweep, sweep_turning, vec2,
};

const TICKS: u16 = 1000;

const BALL: Circle = shape!(Circle::new(Vec2::ZERO, fx!(0.25)));
/// A box whose walls have no thickness at all.
const CORNERS: [Vec2; 4] = [vec2!(-10, -6), vec2!(10, -6), vec2!(10, 6), vec2!(-10, 6)];
const THROW: Vec2 = vec2!(37, 23);

const BLADE: Segment = shape!(Segment::new(vec2!(0, 0), vec2!(3, 0)));
const SWING: Turn = Turn::from_degrees(fx!(100));

/// How often the ball leaves the box. It is put back each time.
fn ball_escapes(is_swept: bool) -> Result<u32, ShapeError> {
    let mut walls = Vec::new();
    for (i, &corner) in CORNERS.iter().enumerate() {
        walls.push(Segment::new(corner, CORNERS[(i + 1) % 4])?);
    }
    let (mut ball, mut velocity, mut escapes) = (BALL, THROW, 0);
    for _ in 0..TICKS {
        if is_swept {
            let hits = walls.iter().filter_map(|wall| sweep(&ball, velocity, wall).hit());
            let first = hits.min_by_key(|hit| hit.time);
            ball = ball.moved(first.map_or(velocity, |hit| hit.travel));
            velocity = first.map_or(velocity, |hit| velocity.reflect(hit.normal));
        } else {
            ball = ball.moved(velocity);
            if let Some(hit) = walls.iter().find_map(|wall| contact(&ball, wall)) {
                (ball, velocity) = (ball.moved(hit.push), velocity.reflect(hit.normal));
            }
        }
        if ball.center().abs().max(CORNERS[2]) != CORNERS[2] {
            (ball, escapes) = (BALL, escapes + 1);
        }
    }
    Ok(escapes)
}

/// How many flies get away. On each tick there is one somewhere in the arc that the blade swings.
fn fly_escapes(is_swept: bool) -> Result<u32, ShapeError> {
    let (mut angle, mut escapes) = (Angle::ZERO, 0);
    for tick in 0..TICKS {
        let share = Fx::from_ratio(tick.into(), TICKS.into());
        let fly = Circle::new(Dir2::from_angle(angle + SWING * share) * fx!(2), fx!(0.02))?;
        let blade = |angle| BLADE.at(Pose::new(Vec2::ZERO, angle));
        let is_hit = if is_swept {
            let swing = Motion { turn: SWING, ..Motion::STILL };
            sweep_turning(&blade(angle), swing, &fly, Motion::STILL).hit().is_some()
        } else {
            overlaps(&blade(angle + SWING), &fly)
        };
        escapes += u32::from(!is_hit);
        angle += SWING;
    }
    Ok(escapes)
}

fn main() -> Result<(), ShapeError> {
    println!("escapes in {TICKS} ticks     without sweeps   with sweeps");
    println!("fast ball in a thin box   {:14}   {:11}", ball_escapes(false)?, ball_escapes(true)?);
    println!("flies at a spinning blade {:14}   {:11}", fly_escapes(false)?, fly_escapes(true)?);
    Ok(())
}
