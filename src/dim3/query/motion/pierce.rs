//! A point's path through a rotated box, without a search.
//!
//! Take the box's edges as axes, and let the point be at `x` with velocity `v`. It comes into slab
//! `i` at `(-1 - sign(vᵢ) xᵢ) / |vᵢ|`. Comparing two such times, or one with a time of leaving, needs
//! only `|vᵢ|`, `|vⱼ|` and `(x × v)ₖ`. Times the box's volume, each of those is a triple product.

use core::hint::select_unpredictable;

use super::Cast;
use crate::IS_BARE_METAL;
use crate::dim3::query::point::Slabs;
use crate::dim3::query::volume::Volume;
use crate::math::round::ones;
use crate::math::{Steps3, Vec3};
use crate::query::Sweep;

impl Cast<'_> {
    /// Whether a sphere's line surely misses the box, as seen across the motion and some edge.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn passes_wide(&self, [u, v, w]: [Steps3; 3]) -> bool {
        let (apart, diameter) = (self.pair.twice_apart(), i128::from(2 * self.pair.radius()));
        let parts = |edge: Steps3, [p, q]: [Steps3; 2]| {
            // At most 2^31.8 times 2^30.
            let axis = self.motion.cross(edge);
            let width =
                i128::of(axis, p) + i128::of(axis, q) + diameter * i128::from(axis.taxicab());
            i128::of(axis, apart) > width
        };
        self.motion.is_position() && parts(u, [v, w]) | parts(v, [w, u]) | parts(w, [u, v])
    }

    /// A line that only grazes the box, or a box that is flat, is left to the general path.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn pierce(&self, edges @ [u, v, w]: [Steps3; 3]) -> Sweep<Vec3> {
        let apart = self.pair.twice_apart();
        let of_edges = u.width().max(v.width()).max(w.width());
        let bits = of_edges + apart.width().max(of_edges) + self.motion.width().max(of_edges);
        // A triple product is at most 4 times that of the longest components, and three are added.
        if !IS_BARE_METAL && bits <= 59 {
            self.pierce_in::<i64>(edges, apart)
        } else {
            self.pierce_widely(edges, apart)
        }
    }

    #[inline(never)]
    pub(super) fn pierce_widely(self, edges: [Steps3; 3], apart: Steps3) -> Sweep<Vec3> {
        self.pierce_in::<i128>(edges, apart)
    }

    #[inline(always)]
    fn pierce_in<T: Volume>(&self, edges: [Steps3; 3], apart: Steps3) -> Sweep<Vec3> {
        let (slabs, zero) = (Slabs::<T>::new(edges, apart), T::default());
        let rate = |i: usize| T::dot(slabs.normals[i % 3], self.motion);
        let (rates, asides) = ([rate(0), rate(1), rate(2)], T::across(apart, self.motion, edges));
        // For slab `i` and the next, by how much their stretches of the line overlap.
        let width = |i: usize| rates[i % 3].abs() + rates[(i + 1) % 3].abs();
        let spare = |i: usize| width(i) - asides[(i + 2) % 3].abs();
        if (spare(0) | spare(1) | spare(2)) < zero {
            return Sweep::Clear;
        }
        let (mut grazes, mut is_later) = (slabs.volume == zero, [false; 3]);
        for i in 0..3 {
            let (j, aside) = ((i + 1) % 3, asides[(i + 2) % 3]);
            grazes |= (spare(i) == zero) & (width(i) > zero);
            let is_flipped = (rates[i] ^ rates[j] ^ slabs.volume) < zero;
            let lead =
                rates[i].abs() - rates[j].abs() + select_unpredictable(is_flipped, aside, -aside);
            is_later[i] = (rates[i] != zero) & ((rates[j] == zero) | (lead > zero));
        }
        // If all three tie, none is later than the next.
        let is_last = |i: usize| u8::from(is_later[i % 3] & !is_later[(i + 2) % 3] & !grazes) << i;
        let Some(last) =
            ones((is_last(0) | is_last(1) | is_last(2)).into()).next().map(usize::from)
        else {
            return self.follow();
        };
        let [normal, offset] = slabs.face(last, rates[last % 3] > zero);
        self.by_face(normal, -offset, Steps3::default)
    }
}
