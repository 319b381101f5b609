//! The fuzz targets. Each reads a case from any bytes, and has the property tests' oracle judge it.

#[path = "../../tests/support/clouds.rs"]
mod clouds;
#[path = "../../tests/support/concave.rs"]
#[allow(dead_code, reason = "the fuzzer needs only some of it")]
mod concave;
#[path = "../../tests/support/contract.rs"]
mod contract;
#[path = "../../tests/support/contract3.rs"]
mod contract3;
mod game;
mod input;
#[path = "../../tests/support/kinds.rs"]
mod kinds;
#[path = "../../tests/support/kinds3.rs"]
mod kinds3;
#[path = "../../tests/support/motion.rs"]
mod motion;
#[path = "../../tests/support/motion3.rs"]
mod motion3;
#[path = "../../tests/support/oracle.rs"]
mod oracle;
#[path = "../../tests/support/oracle3.rs"]
mod oracle3;
#[path = "../../tests/support/outlines.rs"]
mod outlines;
#[path = "../../tests/support/world.rs"]
mod referee;
#[path = "../../tests/support/scene.rs"]
mod scene;
#[path = "../../tests/support/walk.rs"]
#[allow(dead_code, reason = "the fuzzer needs only some of it")]
mod walk;

use std::sync::LazyLock;

use fixcollide::{Motion, Vec2};

use contract::Judge;
use input::Input;
use kinds::Shape;
use scene::{Scene, Thing};

/// Prints part of a case if `SHOW_CASE` is set, so that a finding can be kept as a test.
fn shown<T: std::fmt::Debug>(part: T) -> T {
    static IS_SHOWN: LazyLock<bool> = LazyLock::new(|| std::env::var_os("SHOW_CASE").is_some());
    if *IS_SHOWN {
        eprintln!("{part:?}");
    }
    part
}

/// Overlap, contact, manifold, distance and axes.
pub fn sat(bytes: &[u8]) {
    let (a, b) = shown(Input::new(bytes).pair());
    Judge::new(&a, &b).check_all();
}

/// For solids: every query at rest, rays, sweeps, hulls and placing.
pub fn sat3(bytes: &[u8]) {
    let mut input = Input::new(bytes);
    let (kind, (a, b)) = (input.below(8), shown(input.solids()));
    let b_by = input.vec3();
    let aim = (oracle3::origin(&b) - oracle3::origin(&a)) * i32::from(input.below(3));
    let by = shown(aim + input.vec3());
    match kind {
        0..3 => contract3::Judge::new(&a, &b).check_all(),
        3..6 => contract3::Judge::new(&a, &b).check_sweep(shown([by + b_by, b_by])),
        6 => contract3::Judge::new(&oracle3::origin(&a).into(), &b).check_ray(by),
        _ => {
            clouds::check_placing(&a, shown(input.rotation()), by);
            clouds::check_points(&shown(input.cloud(0, 20)));
        }
    }
}

/// Rays, linear sweeps and turning sweeps.
pub fn ccd(bytes: &[u8]) {
    let mut input = Input::new(bytes);
    let (kind, (a, b)) = (input.below(8), input.pair());
    let b_by = input.vec2();
    let aim = (oracle::origin(&b) - oracle::origin(&a)) * i32::from(input.below(3));
    let moves = [aim + input.vec2() + b_by, b_by];
    let ((a, b), motions) = shown(((a, b), moves.map(|by| Motion { by, turn: input.turn() })));
    match kind {
        0 => Judge::new(&a, &b).check_turning(motions),
        1 | 2 => Judge::new(&oracle::origin(&a).into(), &b).check_ray(moves[0] - b_by),
        _ => Judge::new(&a, &b).check_sweep(moves),
    }
}

/// Every query of the grid.
pub fn grid(bytes: &[u8]) {
    let mut input = Input::new(bytes);
    let (query, k, range) = (input.below(5), input.below(40), input.fx());
    let (middle, cast) = (input.anywhere(), input.shape());
    let spots = [(); 2].map(|()| middle + input.vec2());
    let mut scene = Scene {
        things: Vec::new(),
        cell_size: input.fx(),
        spots,
        mask: 1 + u32::from(input.below(3)),
    };
    // Each thing comes as a row of copies, so that few bytes make many entries.
    while !input.is_empty() && scene.things.len() < 200 {
        let (shape, stride, by) =
            (input.shape().moved(middle + input.vec2()), input.vec2(), input.vec2());
        let [layers, mask] = [(); 2].map(|()| !u32::from(input.below(4)));
        let is_static = input.below(3) == 0;
        for copy in 0..=i32::from(input.below(48)) {
            let id = u32::try_from(scene.things.len()).unwrap_or(0).wrapping_mul(0x9e37_79b9);
            let by = if is_static { Vec2::ZERO } else { by };
            scene.things.push(Thing {
                id,
                shape: shape.moved(stride * copy),
                layers,
                mask,
                is_static,
                by,
            });
        }
    }
    match (query, shown(scene)) {
        (0, scene) => scene.check_pairs(),
        (1, scene) => scene.check_region(),
        (2, scene) => scene.check_nearest(k.into(), range),
        (3, scene) => scene.check_casts(&cast),
        (_, scene) => scene.check_meetings(),
    }
}

/// Worlds, the mover on tiles and platforms, compounds and frame data.
pub fn game(bytes: &[u8]) {
    let mut input = Input::new(bytes);
    match input.below(6) {
        0 => game::fight(&mut input),
        1 => game::concave(&mut input),
        2 | 3 => game::mover(&mut input),
        _ => game::world(&mut input),
    }
}

/// Constructors, hulls, placing and loading.
///
/// # Panics
/// If a shape that loads is not valid, or does not come back the same.
pub fn shapes(bytes: &[u8]) {
    let mut input = Input::new(bytes);
    outlines::check_points(&shown(input.points(0)));
    let (shape, angle, scale) = shown((input.shape(), input.angle(), input.scale()));
    outlines::check_placing(&shape, angle, scale);

    // Loading sees the bytes as they are, and a valid shape with one byte changed.
    let mut damaged = postcard::to_allocvec(&shape).unwrap();
    let place = usize::from(input.below(255)) % damaged.len();
    damaged[place] ^= input.below(255);
    for loaded in [bytes, &damaged].into_iter().flat_map(postcard::from_bytes::<Shape>) {
        outlines::assert_valid(&shown(loaded));
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()), Ok(loaded));
        Judge::new(&loaded, &shape).check_all();
    }
}
