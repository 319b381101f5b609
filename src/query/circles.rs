//! The contacts of many pairs of circles at once.
//!
//! It is the arithmetic of [`Contact`] for one pair, in a loop with no branch, which the compiler
//! vectorizes. A rare pair that would need a branch is left for the caller to ask about singly.

use fearless_simd::{Level, dispatch};

use super::contact::Contact;
use super::rounding::{Bodies, Spot};
use crate::math::{Dir2, Fx, Root, Steps, Vec2};
use crate::shape::Circle;

/// How many pairs make a batch: one for each bit of a word.
pub const PAIRS: usize = 64;

/// How many pairs the widest vectors hold.
const BLOCK: usize = 16;

/// Fewer pairs than this are solved sooner singly.
pub const FEWEST: usize = BLOCK / 2;

type Column = [i32; PAIRS];

/// The x, y and radius of each first circle, and of each second one.
pub struct Circles([[Column; 3]; 2]);

/// What is known of each pair.
pub struct Contacts {
    /// Zero if they do not overlap, and negative if that is left to the caller.
    depth: Column,
    normal: [Column; 2],
    push: [Column; 2],
    point: [Column; 2],
}

impl Circles {
    /// Radii below zero give a depth below zero, so a pair that is never set is left to the caller.
    pub const NONE: Self = Self([[[-1; PAIRS]; 3]; 2]);

    #[inline(always)]
    pub fn set(&mut self, i: usize, pair: [&Circle; 2]) {
        for ([x, y, radius], circle) in self.0.iter_mut().zip(pair) {
            [x[i % PAIRS], y[i % PAIRS]] = circle.center().to_bits();
            radius[i % PAIRS] = circle.radius().to_bits();
        }
    }

    /// Solves at least `len` pairs, and returns a bit for each that is not known to be apart.
    #[inline(never)]
    pub fn contacts(&self, len: usize, out: &mut Contacts) -> u64 {
        dispatch!(Level::new(), _ => self.solve_all(len, out))
    }

    #[inline(always)]
    fn solve_all(&self, len: usize, out: &mut Contacts) -> u64 {
        for i in 0..len.next_multiple_of(BLOCK).min(PAIRS) {
            self.solve(i, out);
        }
        (0..PAIRS).fold(0, |bits, i| bits | u64::from(out.depth[i] != 0) << i)
    }

    #[inline(always)]
    fn solve(&self, i: usize, out: &mut Contacts) {
        let [a, b] = &self.0;
        let (on_a, on_b) = (
            Steps::new(a[0][i].into(), a[1][i].into()),
            Steps::new(b[0][i].into(), b[1][i].into()),
        );
        let bodies =
            Bodies { twice_centers: [on_a * 2, on_b * 2], radii: [a[2][i].into(), b[2][i].into()] };
        let (apart, reach) = (on_a - on_b, bodies.radius());
        let (is_hit, is_tie) = (apart.is_under(reach), apart.is_zero());

        // The others get a harmless offset, and their answers are thrown away.
        let apart = apart * i64::from(is_hit);
        let length = Root::of(apart.dot(apart).cast_unsigned().max(1));
        let (floor, is_sure) = length.likely_floor();
        let (normal, floor) =
            if is_tie { (Dir2::Y, 0) } else { (Dir2::along(apart, length), floor) };
        let contact = Contact::new(&bodies, normal, reach - floor, Spot::between(on_a, on_b));

        let depth = contact.depth.to_bits() * i32::from(is_hit);
        out.depth[i] = if is_sure { depth } else { -1 };
        [out.normal[0][i], out.normal[1][i]] = contact.normal.to_bits();
        [out.push[0][i], out.push[1][i]] = contact.push.to_bits();
        [out.point[0][i], out.point[1][i]] = contact.point.to_bits();
    }
}

impl Contacts {
    #[inline]
    pub const fn new() -> Self {
        const ZERO: Column = [0; PAIRS];
        Self { depth: ZERO, normal: [ZERO; 2], push: [ZERO; 2], point: [ZERO; 2] }
    }

    /// The contact of a pair, if it has one that is known.
    #[inline(always)]
    pub fn get(&self, i: usize) -> Option<Contact> {
        let (depth, both) =
            (self.depth[i % PAIRS], |[x, y]: &[Column; 2]| [x[i % PAIRS], y[i % PAIRS]]);
        let [x, y] = both(&self.normal);
        (depth > 0).then(|| Contact {
            normal: Dir2::raw(x.into(), y.into()),
            depth: Fx::from_bits(depth),
            push: Vec2::from_bits(both(&self.push)),
            point: Vec2::from_bits(both(&self.point)),
        })
    }
}
