//! parry's broad phase, and the inline code that goes with it.

use super::parry::bounding_volume::Aabb;
use super::parry::math::Vector;
use super::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace};

/// From where, and by how much.
pub type Path = (Vector, Vector);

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
pub fn crossing((from, by): Path, radius: f32) -> impl Fn(&BvhNode) -> f32 {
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
pub fn cast(bvh: &Bvh, path: Path, radius: f32, time: impl Fn(u32) -> Option<f32>) -> Option<u32> {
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

/// When a ray first comes within `radius` of `center`, within the tick.
#[inline]
pub fn ray_at_disc(from: Vector, by: Vector, (center, radius): (Vector, f32)) -> Option<f32> {
    let to_center = center - from;
    let (ahead, outside) = (to_center.dot(by), to_center.length_squared() - radius * radius);
    let square = ahead * ahead - by.length_squared() * outside;
    if outside < 0.0 {
        return Some(0.0);
    }
    (square >= 0.0 && ahead > 0.0)
        .then(|| (ahead - square.sqrt()) / by.length_squared())
        .filter(|&time| time <= 1.0)
}
