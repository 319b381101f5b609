//! Half-spaces.

use parry3d_f64::math::Vector;

/// The points no further than `offset` along the unit vector `normal`.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: Vector,
    pub offset: f64,
}

impl Plane {
    /// The six sides of an upright box.
    pub fn sides(min: Vector, max: Vector) -> impl Iterator<Item = Self> {
        Vector::AXES.into_iter().flat_map(move |axis| {
            [(axis, max), (-axis, min)].map(|(normal, on)| Self { normal, offset: normal.dot(on) })
        })
    }

    /// How far outside `point` is.
    pub fn height(&self, point: Vector) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// The point that is on all three, unless they nearly share a direction.
    pub fn meet(a: &Self, b: &Self, c: &Self) -> Option<Vector> {
        let [bc, ca, ab] = [(b, c), (c, a), (a, b)].map(|(p, q)| p.normal.cross(q.normal));
        let volume = a.normal.dot(bc);
        (volume.abs() > 1e-12).then(|| (bc * a.offset + ca * b.offset + ab * c.offset) / volume)
    }

    /// The part of a convex polygon that is inside.
    pub fn clip(&self, polygon: &[Vector]) -> Vec<Vector> {
        let mut inside = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.height(from), self.height(to));
            if start <= 0.0 {
                inside.push(from);
            }
            if (start <= 0.0) != (end <= 0.0) {
                inside.push(from.lerp(to, start / (start - end)));
            }
        }
        inside
    }
}
