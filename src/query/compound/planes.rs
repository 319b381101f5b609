//! Planes that a push must get beyond: the nearest few, and where they meet.

use core::num::NonZeroU128;

use super::pairs::{is_planar, narrow};
use crate::math::Steps3;
use crate::math::round::{narrow_wide, saturate_wide, signed_like};
use crate::space::Vector;

/// How many planes are tried together. It bounds both the stack and the time.
pub const PLANES: usize = 16;

/// The step nearest to a corner may be on the wrong side, so planes are tried this far out too.
pub const MARGINS: [i64; 3] = [0, 1, WIDEST];
const WIDEST: i64 = 3;

/// The pushes that go `depth` steps along a normal of up to 2^30.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    pub normal: Steps3,
    pub depth: i64,
}

impl Plane {
    /// Whether the line of two planes is surely over `reach` away, at every margin.
    /// Its squared distance is `(d² + e² - 2de cos) / sin²`, and this needs no division.
    #[inline]
    pub fn meets_beyond(self, other: Self, reach: i64) -> bool {
        /// Covers normals that are not quite of length 1, in Q30.
        const DOUBT: i64 = 64;
        let cos = self.normal.dot(other.normal) >> 30;
        let sin_squared = (1 << 30) - ((cos * cos) >> 30);
        // With 2 steps for the rounding of a push. Cut to 14 bits, no term is over 2^59.
        let lengths = Steps3::new(self.depth, other.depth, reach + 2);
        let cut = lengths.width().saturating_sub(14);
        let Steps3 { x: d, y: e, z: reach } = lengths.map(|length| length >> cut);
        // The most that the cut and a margin can take from the numerator.
        let slip = 4 * (d.abs() + e.abs()) * ((WIDEST >> cut) + 2);
        (d * d + e * e) * ((1 << 30) - DOUBT) - 2 * d * e * cos - (slip << 30)
            > (reach + 1).pow(2) * (sin_squared + DOUBT)
    }
}

/// Where three planes meet, by Cramer's rule.
pub struct Corner {
    /// Their dot products with the depths, over the volume, are the place's components over 2^30.
    rows: [Steps3; 3],
    volume: i128,
    depths: Steps3,
    /// 1 for each plane that a margin moves.
    moving: Steps3,
}

impl Corner {
    /// With no third plane, the place on the line of the two that is nearest.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of<V: Vector>([first, second]: [Plane; 2], third: Option<Plane>) -> Option<Self> {
        let (p, q) = (first.normal, second.normal);
        let Plane { normal: r, depth } = third.unwrap_or_else(|| {
            let along = p.cross(q).map(|c| c / (1 << 30));
            // The less it is, the sooner the division is done.
            let normal = if is_planar::<V>() { Steps3::new(0, 0, along.z.signum()) } else { along };
            Plane { normal, depth: 0 }
        });
        let (qr, rp, pq) = (q.cross(r), r.cross(p), p.cross(q));
        let volume = p.wide_dot(qr);
        (volume != 0).then_some(Self {
            rows: [[qr.x, rp.x, pq.x], [qr.y, rp.y, pq.y], [qr.z, rp.z, pq.z]]
                .map(Steps3::from_array),
            volume,
            depths: Steps3::new(first.depth, second.depth, depth),
            moving: Steps3::new(1, 1, third.is_some().into()),
        })
    }

    /// More steps than there are between its places at any two margins.
    #[inline]
    pub fn drift(&self) -> i64 {
        let rate = Steps3::from_array(self.rows.map(|row| row.dot(self.moving)));
        // A length has at most one bit more than its components. No two pushes are 2^34 apart.
        let bits = rate.width() + 1 + 30 + self.volume.unsigned_abs().leading_zeros();
        (WIDEST << bits.saturating_sub(127).min(34)) + 2
    }

    /// To the nearest step.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn place<V: Vector>(&self, margin: i64) -> V {
        let depths = self.depths + self.moving * margin;
        let divisor = NonZeroU128::new(self.volume.unsigned_abs()).unwrap_or(NonZeroU128::MIN);
        let component = |row: Steps3| {
            // Three times 2^31 of depth, 2^60 of edge and 2^30 of scale.
            let sum = depths.wide_dot(row) << 30;
            let size = (sum.unsigned_abs() + divisor.get() / 2) / divisor;
            signed_like(saturate_wide(size.cast_signed()), narrow_wide((sum ^ self.volume) >> 127))
        };
        let [x, y, z] = self.rows;
        let z = if is_planar::<V>() { 0 } else { component(z) };
        narrow(Steps3::new(component(x), component(y), z))
    }
}

/// The planes that matter soonest, each with the length of push from which it does.
pub struct Nearest {
    planes: heapless::Vec<(Plane, i64), PLANES>,
    /// Every plane that matters before this is kept, and no other. Keeping only some of those that
    /// tie would let the order of the parts decide.
    horizon: i64,
}

impl Nearest {
    pub const NONE: Self = Self { planes: heapless::Vec::new(), horizon: i64::MAX };

    /// Keeps only the planes that matter to a push of up to `reach`.
    pub fn limit(&mut self, reach: i64) {
        self.horizon = self.horizon.min(reach + 1);
        self.planes.retain(|own| own.1 <= reach);
    }

    #[inline]
    pub fn add(&mut self, plane: Plane, from: i64) {
        if from >= self.horizon {
            return;
        }
        if let Some((_, known)) = self.planes.iter_mut().find(|(own, _)| *own == plane) {
            *known = from.min(*known);
            return;
        }
        if self.planes.is_full() {
            self.limit(self.planes.iter().fold(from, |most, own| most.max(own.1)) - 1);
        }
        if from < self.horizon {
            _ = self.planes.push((plane, from));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Plane> {
        self.planes.iter().map(|own| own.0)
    }

    pub fn get(&self, index: u8) -> Option<Plane> {
        self.planes.get(usize::from(index)).map(|own| own.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::arbitrary::{Scale, seeded};
    use crate::math::Vec3;

    fn any_planes() -> impl Strategy<Value = [Plane; 3]> {
        (Scale::any(), Scale::any()).prop_flat_map(|(ways, depths)| {
            prop::array::uniform((ways.vec3(), depths.bits()).prop_map(|(way, depth)| Plane {
                normal: Steps3::of(way).direction().q30(),
                depth: depth.into(),
            }))
        })
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn no_margin_moves_a_corner_by_its_drift([p, q, r] in any_planes()) {
            for corner in [None, Some(r)].into_iter().filter_map(|r| Corner::of::<Vec3>([p, q], r)) {
                let moved = Steps3::between(corner.place(0), corner.place(WIDEST));
                prop_assert!(moved.wide_dot(moved) < i128::from(corner.drift()).pow(2));
            }
        }

        #[test]
        fn planes_never_meet_beyond_a_corner_of_theirs([p, q, r] in any_planes()) {
            for corner in [None, Some(r)].into_iter().filter_map(|r| Corner::of::<Vec3>([p, q], r)) {
                for reach in MARGINS.map(|margin| Steps3::of(corner.place(margin)).length()) {
                    prop_assert!(reach >= i64::from(i32::MAX) || !p.meets_beyond(q, reach));
                }
            }
        }
    }
}
