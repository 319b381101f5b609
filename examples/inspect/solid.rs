//! Cases of solids.

use anyhow::{Context, Result};
use fixcollide::dim3::{Dir3, Hull, Obb, Pose, Rot3, Sphere, Vec3};
use fixcollide::{Angle, MAX_CORNERS, Sweep, ray, sweep_both};
use serde::Deserialize;

use crate::written::{Length, Query, Written, corners, only_shape};

pub type Shape = fixcollide::dim3::Shape<MAX_CORNERS>;
type Point = crate::written::Point<Vec3>;

pub struct Case {
    query: Query,
    #[allow(dead_code, reason = "only the playground draws solids")]
    pub poses: [Pose; 2],
    pub a: Shape,
    pub b: Shape,
    /// Of `a` and of `b`.
    pub moves: [Vec3; 2],
}

impl Case {
    pub fn parse(line: &[u8]) -> Result<Self> {
        let Written::<Body> { query, a, b, .. } = Written::parse(line)?;
        query.check(!a.rot.is_empty(), b.by.0 != Vec3::ZERO)?;
        let moves = [a.by.0, b.by.0];
        let (a, b) = (a.place(query == Query::Ray).context("a")?, b.place(false).context("b")?);
        Ok(Self { query, poses: [a.1, b.1], a: a.0, b: b.0, moves })
    }

    /// `None` if the case asks about shapes at rest.
    pub fn sweep(&self) -> Option<Sweep<Vec3>> {
        let [a_by, b_by] = self.moves;
        match (self.query, &self.a) {
            (Query::Contact, _) => None,
            (Query::Ray, &Shape::Point(from)) => Some(ray(from, a_by, &self.b)),
            _ => Some(sweep_both(&self.a, a_by, &self.b, b_by)),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    sphere: Option<Length>,
    box3: Option<Point>,
    hull3: Option<Vec<Point>>,
    #[serde(default)]
    at: Point,
    #[serde(default)]
    rot: Vec<Rotation>,
    #[serde(default)]
    by: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rotation {
    axis: [f64; 3],
    deg: f64,
}

impl Body {
    fn place(self, is_ray: bool) -> Result<(Shape, Pose)> {
        let keys = [
            ("sphere", self.sphere.map(|r| Sphere::new(Vec3::ZERO, r.0).map(Shape::from))),
            ("box3", self.box3.map(|half| Obb::new(Pose::IDENTITY, half.0).map(Shape::from))),
            (
                "hull3",
                self.hull3.map(|points| Hull::from_slice(&corners(&points)).map(Shape::Hull)),
            ),
        ];
        let mut rotation = Rot3::IDENTITY;
        for (i, Rotation { axis, deg }) in self.rot.into_iter().enumerate() {
            let axis = Dir3::try_from(axis).with_context(|| format!("rot[{i}].axis"))?;
            rotation = Rot3::from_axis_angle(axis, Angle::from_degrees_f64(deg)?) * rotation;
        }
        let pose = Pose::new(self.at.0, rotation);
        Ok((only_shape::<Vec3, _, _>(&keys, is_ray)?.at(pose), pose))
    }
}
