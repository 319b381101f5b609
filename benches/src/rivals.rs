//! The broad phases that work only in 2D: broccoli's tree, and Box2D's.

use std::hint::black_box;

use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom::Rect;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;

use crate::box2d;
use crate::cases::Ask;
use crate::dim2::crowds::Crowd;
use crate::dim2::scatter::{Disc, boxes, discs};
use crate::dim2::searches::Scene;
use crate::dim2::trees::square;
use crate::table::Contender;

type Leaf = (Rect<f32>, u32);

#[inline]
fn rect(bounds: Aabb) -> Rect<f32> {
    broccoli::rect(bounds.mins.x, bounds.maxs.x, bounds.mins.y, bounds.maxs.y)
}

fn leaves(discs: &[Disc]) -> impl Iterator<Item = Leaf> {
    boxes(discs).map(|(id, bounds)| (rect(bounds), id.try_into().unwrap()))
}

/// The tree borrows its leaves, which are therefore never freed.
fn lasting_tree(discs: &[Disc]) -> broccoli::Tree<'static, Leaf> {
    broccoli::Tree::new(leaves(discs).collect::<Vec<_>>().leak())
}

/// broccoli builds its tree afresh for each frame.
pub fn pairs(crowd: &Crowd) -> Contender<'_> {
    let mut fixed = (!crowd.fixed.is_empty()).then(|| lasting_tree(&discs(&crowd.fixed)));
    let mut moving = Vec::new();
    crowd.peer("broccoli", move |frame, pairs| {
        moving.clear();
        moving.extend(leaves(frame));
        broccoli::Tree::new(&mut moving).find_colliding_pairs(|a, b| pairs.push((a.1, b.1)));
        if let Some(fixed) = &mut fixed {
            for (mut region, id) in moving.iter().copied() {
                fixed.find_all_intersect_rect(AabbPin::new(&mut region), |_, leaf| {
                    pairs.push((id, leaf.1));
                });
            }
        }
    })
}

pub fn search(scene: &Scene) -> Option<Contender<'_>> {
    let girth = scene.ask.girth().to_f32();
    Some(match scene.ask {
        Ask::Region => near(scene, |at, id| scene.is_in_region(at, id)),
        Ask::Radius | Ask::Overlap => near(scene, |at, id| scene.is_in_radius(at, id)),
        Ask::Nearest => return None,
        Ask::KNearest => k_nearest(scene),
        Ask::Ray | Ask::Sweep => {
            let tree = box2d::Tree::new(boxes(&scene.discs));
            scene.counting("Box2D", move |path| {
                let mut first = None;
                tree.cast(path, girth, |id, until| {
                    let time = scene.time(path, girth, id).filter(|&time| time < until);
                    first = time.map(|_| id).or(first);
                    time
                });
                black_box(first).iter().len()
            })
        }
        Ask::RayAll | Ask::SweepAll => {
            let tree = box2d::Tree::new(boxes(&scene.discs));
            scene.listing("Box2D", move |path, hits| {
                tree.cast(path, girth, |id, _| {
                    hits.extend(scene.time(path, girth, id).map(|time| (time, id)));
                    None
                });
            })
        }
    })
}

fn near<'a>(scene: &'a Scene, passes: impl Fn(Vector, u32) -> bool + 'a) -> Contender<'a> {
    let mut tree = lasting_tree(&scene.discs);
    scene.listing("broccoli", move |(at, _), ids| {
        let mut region = rect(square(at, Ask::REACH.to_f32()));
        tree.find_all_intersect_rect(AabbPin::new(&mut region), |_, leaf| {
            ids.extend(Some(leaf.1).filter(|&id| passes(at, id)));
        });
    })
}

fn k_nearest(scene: &Scene) -> Contender<'_> {
    let mut tree = lasting_tree(&scene.discs);
    scene.counting("broccoli", move |(at, _)| {
        let found = tree.find_knearest_closure(
            [at.x, at.y].into(),
            Ask::K,
            |_, _| None,
            |_, leaf| scene.gap(at, leaf.1),
            |from, x| (from.x - x).abs(),
            |from, y| (from.y - y).abs(),
        );
        found.total_len().min(Ask::K)
    })
}
