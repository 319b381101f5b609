//! Random input that is often degenerate, often tied, and often at the end of the range.

use std::vec;
use std::vec::Vec;

use fixcollide::{Angle, Fx, Motion, Turn, Vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[path = "kinds.rs"]
pub mod kinds;

pub use kinds::Shape;
use kinds::{KINDS, fitted};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn any_bits() -> impl Strategy<Value = i32> + Clone {
    let ends = vec![i32::MIN, -i32::MAX, -65536, -1, 0, 1, 65536, i32::MAX];
    let any_size = (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift);
    prop_oneof![prop::sample::select(ends), any::<i32>(), any_size]
}

pub fn any_fx() -> impl Strategy<Value = Fx> + Clone {
    any_bits().prop_map(Fx::from_bits)
}

pub fn any_vec2() -> impl Strategy<Value = Vec2> + Clone {
    [any_bits(), any_bits()].prop_map(Vec2::from_bits)
}

pub fn any_angle() -> impl Strategy<Value = Angle> + Clone {
    prop_oneof![(0..8_u32).prop_map(|eighths| eighths << 29), any::<u32>()]
        .prop_map(Angle::from_bits)
}

/// How large the numbers of a scene are, and whether they keep to a lattice, where ties abound.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub quarter: i32,
    pub is_lattice: bool,
}

impl Scale {
    pub fn any() -> impl Strategy<Value = Self> + Clone {
        let quarters =
            prop::sample::select(vec![1, 3, 100, 65536, 65536, 1 << 22, 90 << 20, 1 << 27]);
        (quarters, any::<bool>()).prop_map(|(quarter, is_lattice)| Self { quarter, is_lattice })
    }

    pub fn bits(self) -> impl Strategy<Value = i32> + Clone {
        let (unit, most) = if self.is_lattice { (self.quarter, 4) } else { (1, 4 * self.quarter) };
        (-most..=most).prop_map(move |n| n * unit)
    }

    pub fn vec2(self) -> impl Strategy<Value = Vec2> + Clone {
        [self.bits(), self.bits()].prop_map(Vec2::from_bits)
    }

    /// Points on an ellipse, so that many of them are corners.
    fn ring(self) -> impl Strategy<Value = Vec<Vec2>> + Clone {
        (self.vec2(), prop::collection::vec(any_angle(), 3..=16)).prop_map(|(radii, angles)| {
            angles
                .iter()
                .map(|angle| Vec2::new(radii.x * angle.cos(), radii.y * angle.sin()))
                .collect()
        })
    }

    /// A shape around (0, 0).
    pub fn shape(self) -> impl Strategy<Value = Shape> + Clone {
        let points = prop_oneof![2 => prop::collection::vec(self.vec2(), 2..=7), 1 => self.ring()];
        let turn = if self.is_lattice {
            (0..4_u32).prop_map(|n| Angle::from_bits(n << 30)).boxed()
        } else {
            any_angle().boxed()
        };
        (0..KINDS, points, self.bits(), turn).prop_map(|(kind, points, radius, angle)| {
            fitted(kind, points, Fx::from_bits(radius).abs(), angle)
        })
    }
}

/// Two shapes, mostly near each other, anywhere in the world.
pub fn any_pair() -> impl Strategy<Value = (Shape, Shape)> {
    (Scale::any(), prop::option::weighted(0.2, Scale::any())).prop_flat_map(|(scale, other)| {
        let nudge = || prop_oneof![6 => Just(0), 1 => -1..=1];
        let near = (scale.vec2(), [nudge(), nudge()]).prop_map(|(v, n)| v + Vec2::from_bits(n));
        let offset = prop_oneof![1 => Just(Vec2::ZERO), 8 => near];
        let far = prop::option::weighted(0.1, any_vec2());
        let b = prop::option::weighted(0.85, other.unwrap_or(scale).shape());
        (scale.shape(), b, any_vec2(), offset, far).prop_map(|(a, b, place, offset, far)| {
            (a.moved(place), b.unwrap_or(a).moved(far.unwrap_or(place + offset)))
        })
    })
}

/// Two shapes and their moves, which often take one at the other, along it, or just up to it.
pub fn any_moving_pair() -> impl Strategy<Value = ((Shape, Shape), [Vec2; 2])> {
    (any_pair(), Scale::any()).prop_flat_map(|((a, b), scale)| {
        let (from, to) = (a.bounds(), b.bounds());
        let aims = [to.center() - from.center(), to.min() - from.max(), to.max() - from.min(), to.max() - from.max()];
        let way = prop_oneof![3 => prop::sample::select(aims.to_vec()), 3 => scale.vec2(), 1 => any_vec2()];
        let b_by = prop_oneof![2 => Just(Vec2::ZERO), 1 => scale.vec2(), 1 => any_vec2()];
        (way, -1..=3, 0..=2, b_by).prop_map(move |(way, ahead, back, b_by)| {
            ((a.moved(-way * back), b), [way * ahead + b_by, b_by])
        })
    })
}

/// As [`any_moving_pair`], with up to a full turn either way, or a small one, or none for `b`.
pub fn any_turning_pair() -> impl Strategy<Value = ((Shape, Shape), [Motion; 2])> {
    let turn =
        || (-1_i64 << 32..=1 << 32, 0..8).prop_map(|(bits, shift)| Turn::from_bits(bits >> shift));
    (any_moving_pair(), turn(), prop_oneof![Just(Turn::ZERO), turn()]).prop_map(
        |((pair, by), a, b)| (pair, [Motion { by: by[0], turn: a }, Motion { by: by[1], turn: b }]),
    )
}
