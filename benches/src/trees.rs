//! The peers' broad phases, behind one interface.

use broccoli::axgeom::Rect;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace};

/// A parry tree that follows moving boxes, as rapier keeps its own.
#[derive(Default)]
pub struct MovingBvh {
    pub bvh: Bvh,
    workspace: BvhWorkspace,
    updates: u32,
}

/// How often a [`MovingBvh`] mends its shape. Which is best depends on the scene, so rows try both.
pub const UPKEEP: [u32; 2] = [1, 8];

impl MovingBvh {
    pub fn update(&mut self, boxes: impl Iterator<Item = (usize, Aabb)>, upkeep: u32) {
        if self.bvh.is_empty() {
            self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, boxes);
        } else {
            for (id, bounds) in boxes {
                self.bvh.insert_or_update_partially(bounds, id.try_into().unwrap(), 0.0);
            }
        }
        self.updates += 1;
        if self.updates.is_multiple_of(upkeep) {
            self.bvh.optimize_incremental(&mut self.workspace);
        }
        self.bvh.refit(&mut self.workspace);
    }

    pub fn pairs(&mut self, pairs: &mut Vec<(u32, u32)>) {
        self.bvh.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
            pairs.push((a, b));
        });
    }
}

pub fn pairs_between(a: &Bvh, b: &Bvh, pairs: &mut Vec<(u32, u32)>) {
    if !a.is_empty() && !b.is_empty() {
        pairs.extend(a.leaf_pairs(b, BvhNode::intersects));
    }
}

/// The leaf whose surface is nearest to `point`, within `range`.
#[inline]
pub fn nearest(
    bvh: &Bvh,
    point: Vector,
    range: f32,
    measure: impl Fn(u32) -> Option<f32>,
) -> Option<u32> {
    // Squared distances spare the tree a root at every node.
    let to_node = |node: &BvhNode, _| squared_distance(node, point);
    bvh.find_best(range * range, to_node, |id, _| measure(id).map(|d| d * d)).map(|best| best.0)
}

/// When a box of half width `radius` on the path reaches a node, or infinity. With the reciprocal
/// taken once, this is quicker than parry's own test.
#[inline]
pub fn crossing((from, by): (Vector, Vector), radius: f32) -> impl Fn(&BvhNode) -> f32 {
    let rate = by.recip();
    move |node| {
        let (low, high) =
            ((node.mins() - radius - from) * rate, (node.maxs() + radius - from) * rate);
        let (enters, leaves) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
        if enters <= leaves { enters } else { f32::INFINITY }
    }
}

/// The leaf with the earliest `time`, within the tick.
#[inline]
pub fn cast(
    bvh: &Bvh,
    path: (Vector, Vector),
    radius: f32,
    time: impl Fn(u32) -> Option<f32>,
) -> Option<u32> {
    let crossed = crossing(path, radius);
    bvh.find_best(1.0, |node, _| crossed(node), |id, _| time(id)).map(|first| first.0)
}

#[inline]
pub fn squared_distance(node: &BvhNode, point: Vector) -> f32 {
    (node.mins() - point).max(point - node.maxs()).max(Vector::ZERO).length_squared()
}

#[inline]
pub fn square(center: Vector, reach: f32) -> Aabb {
    Aabb::from_half_extents(center, Vector::splat(reach))
}

#[inline]
pub fn rect(bounds: Aabb) -> Rect<f32> {
    broccoli::rect(bounds.mins.x, bounds.maxs.x, bounds.mins.y, bounds.maxs.y)
}

/// What broccoli builds its tree of, afresh for each frame.
pub fn leaves(
    boxes: impl Iterator<Item = (usize, Aabb)>,
) -> impl Iterator<Item = (Rect<f32>, u32)> {
    boxes.map(|(id, bounds)| (rect(bounds), id.try_into().unwrap()))
}
