//! Shifting, mirroring or swapping a scene does the same to every bit of every answer.

use fixcollide::{Dir2, Fx, Vec2, closest_points, contact, distance, manifold};
use proptest::prelude::*;

use crate::arbitrary::{Shape, any_pair, any_vec2, seeded};
use crate::contract::{Judge, is_saturated};
use crate::oracle::{Body, origin, point};

/// Everything that the queries say of a pair.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    pub lengths: Vec<Fx>,
    pub normals: Vec<Dir2>,
    pub moves: Vec<Vec2>,
    pub points: Vec<Vec2>,
}

fn answers(a: &Shape, b: &Shape) -> Answers {
    let mut all = Answers { lengths: vec![distance(a, b)], ..Answers::default() };
    if let (Some(hit), Some(manifold)) = (contact(a, b), manifold(a, b)) {
        all.lengths.extend(manifold.points().map(|at| at.depth));
        all.normals = vec![hit.normal, manifold.normal];
        all.moves.push(hit.push);
        all.points.extend(manifold.points().map(|at| at.point).chain([hit.point]));
    } else if let Some(near) = closest_points(a, b) {
        all.normals.push(near.normal);
        all.points = vec![near.on_a, near.on_b];
    }
    all
}

impl Answers {
    /// Two manifold points of one depth are in an order that a mirror may reverse.
    pub fn sorted(mut self) -> Self {
        self.points.sort_by_key(|p| p.to_bits());
        self
    }

    pub fn shifted(mut self, offset: Vec2) -> Self {
        self.points = self.points.iter().map(|&p| p + offset).collect();
        self
    }

    pub fn mirrored(mut self) -> Self {
        for v in self.moves.iter_mut().chain(&mut self.points) {
            v.x = -v.x;
        }
        for normal in &mut self.normals {
            *normal = Dir2::from_bits([-normal.to_bits()[0], normal.to_bits()[1]]).unwrap();
        }
        self
    }

    pub fn swapped(mut self) -> Self {
        self.moves = self.moves.iter().map(|&v| -v).collect();
        self.normals = self.normals.iter().map(|&normal| -normal).collect();
        self
    }

    pub fn is_in_range(&self) -> bool {
        !self.points.iter().any(|&p| is_saturated(p))
    }
}

/// Whether the edge of the world left the move exact.
pub fn moves_freely(shape: &Shape, offset: Vec2) -> bool {
    Body::of(&shape.moved(offset)).corners == Body::of(shape).moved(point(offset)).corners
}

pub fn has_a_mirror_image(shape: &Shape) -> bool {
    shape.bounds().min().x.min(origin(shape).x) != Fx::MIN
}

fn is_tied(a: &Shape, b: &Shape) -> bool {
    Judge::new(a, b).meeting.ways_out().0.len() > 1
}

/// Two boxes of odd width around one centre have their middle between two steps, and no side.
fn is_its_own_mirror_image(a: &Shape, b: &Shape) -> bool {
    let middle = |shape: &Shape| point(shape.bounds().min())[0] + point(shape.bounds().max())[0];
    matches!((a, b), (Shape::Aabb(_), Shape::Aabb(_)))
        && middle(a) == middle(b)
        && middle(a) % 2 != 0
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn shifting_changes_no_bit((a, b) in any_pair(), offset in any_vec2()) {
        let (before, after) = (answers(&a, &b), answers(&a.moved(offset), &b.moved(offset)));
        if moves_freely(&a, offset) && moves_freely(&b, offset) && before.is_in_range() && after.is_in_range() {
            prop_assert_eq!(before.shifted(offset), after);
        }
    }

    #[test]
    fn mirroring_mirrors_every_bit((a, b) in any_pair()) {
        if has_a_mirror_image(&a) && has_a_mirror_image(&b) {
            let (before, after) = (answers(&a, &b), answers(&a.mirrored(), &b.mirrored()));
            prop_assert_eq!(&before.lengths[..1], &after.lengths[..1]);
            if !is_tied(&a, &b) && !is_its_own_mirror_image(&a, &b) {
                prop_assert_eq!(before.mirrored().sorted(), after.sorted());
            }
        }
    }

    #[test]
    fn swapping_negates_every_bit_and_moves_a_point_a_step_at_most((a, b) in any_pair()) {
        let (before, after) = (answers(&a, &b).swapped(), answers(&b, &a));
        prop_assert_eq!(&before.lengths[..1], &after.lengths[..1]);
        if !is_tied(&a, &b) {
            prop_assert_eq!((&before.lengths, &before.normals, &before.moves), (&after.lengths, &after.normals, &after.moves));
            for (these, those) in [(&before, &after), (&after, &before)] {
                let is_close = |p: Vec2, q: Vec2| (p - q).abs().max(Vec2::splat(Fx::STEP)) == Vec2::splat(Fx::STEP);
                prop_assert!(these.points.iter().all(|&p| those.points.iter().any(|&q| is_close(p, q))));
            }
        }
    }
}
