//! A point's path through a rotated box, without a search.
//!
//! Take the box's edges as axes, and let the point be at `x` with velocity `v`. It comes into slab
//! `i` at `(-1 - sign(vᵢ) xᵢ) / |vᵢ|`. Comparing two such times, or one with a time of leaving, needs
//! only `|vᵢ|`, `|vⱼ|` and `(x × v)ₖ`. Times the box's volume, each of those is a triple product.

use super::Cast;
use crate::dim3::query::point::Slabs;
use crate::math::round::ones;
use crate::math::{Steps3, Vec3, Wide3};
use crate::query::Sweep;

impl Cast<'_> {
    /// `None` if the line only grazes the box, or that is flat.
    #[inline(never)]
    pub(super) fn pierce(&self, edges: [Steps3; 3]) -> Option<Sweep<Vec3>> {
        let apart = self.pair.twice_apart();
        let (slabs, moment) = (Slabs::new(edges, apart), Wide3::from(apart).cross(self.motion));
        let rate = |i: usize| slabs.normals[i % 3].wide_dot(self.motion);
        let rates = [rate(0), rate(1), rate(2)];

        let (mut misses, mut grazes, mut is_later) = (false, slabs.volume == 0, [false; 3]);
        for i in 0..3 {
            let (j, k) = ((i + 1) % 3, (i + 2) % 3);
            let (aside, width) = (moment.dot(edges[k]), rates[i].abs() + rates[j].abs());
            misses |= aside.abs() > width;
            grazes |= (aside.abs() == width) & (width > 0);
            let is_flipped = (rates[i] ^ rates[j] ^ slabs.volume) < 0;
            let lead = rates[i].abs() - rates[j].abs() + if is_flipped { aside } else { -aside };
            is_later[i] = (rates[i] != 0) & ((rates[j] == 0) | (lead > 0));
        }
        if misses {
            return Some(Sweep::Clear);
        }
        // If all three tie, none is later than the next.
        let is_last = |i: usize| u8::from(is_later[i % 3] & !is_later[(i + 2) % 3] & !grazes) << i;
        let last = usize::from(ones((is_last(0) | is_last(1) | is_last(2)).into()).next()?);
        let [normal, offset] = slabs.face(last, rates[last % 3] > 0);
        Some(self.by_face(normal, -offset, Steps3::default))
    }
}
