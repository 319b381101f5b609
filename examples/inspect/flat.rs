//! Cases of 2D shapes.

use anyhow::{Context, Result};
use fixcollide::{
    Angle, Bounds, Capsule, Circle, Frac, MAX_CORNERS, Motion, Obb, Polygon, Pose, Segment, Sweep,
    Turn, Vec2, ray, sweep_turning,
};
use serde::Deserialize;

use crate::written::{Length, Query, Written, corners, only_shape};

pub type Shape = fixcollide::Shape<MAX_CORNERS>;
type Point = crate::written::Point<Vec2>;

#[derive(Clone, Copy)]
pub struct Case {
    query: Query,
    /// Where `a` and `b` were placed, which is what they turn about.
    pub poses: [Pose; 2],
    pub a: Shape,
    pub b: Shape,
    /// Of `a` and of `b`.
    pub motions: [Motion; 2],
}

impl Case {
    pub fn parse(line: &[u8]) -> Result<Self> {
        let Written::<Body> { query, a, b, .. } = Written::parse(line)?;
        let motions = [a.motion().context("a")?, b.motion().context("b")?];
        query.check(a.deg != 0.0 || motions[0].turn != Turn::ZERO, motions[1] != Motion::STILL)?;
        let (a, b) = (a.place(query == Query::Ray).context("a")?, b.place(false).context("b")?);
        Ok(Self { query, poses: [a.1, b.1], a: a.0, b: b.0, motions })
    }

    /// The same case with its middle at (0, 0), so that no corner is beyond the edge of the world.
    pub fn centered(self) -> Self {
        let offset = -Bounds::new(self.poses[0].position, self.poses[1].position).center();
        Self {
            a: self.a.moved(offset),
            b: self.b.moved(offset),
            poses: self.poses.map(|pose| Pose { position: pose.position + offset, ..pose }),
            ..self
        }
    }

    /// Both shapes at a time within the tick.
    pub fn at(&self, time: Frac) -> [Shape; 2] {
        [0, 1].map(|i| {
            let (shape, origin, Motion { by, turn }) =
                ([&self.a, &self.b][i], self.poses[i].position, self.motions[i]);
            shape.moved(-origin).at(Pose::new(origin + by * time, Angle::ZERO + turn * time))
        })
    }

    pub fn is_turning(&self) -> bool {
        self.motions.iter().any(|motion| motion.turn != Turn::ZERO)
    }

    /// `None` if the case asks about shapes at rest.
    pub fn sweep(&self) -> Option<Sweep> {
        let [of_a, of_b] = self.motions;
        match (self.query, &self.a) {
            (Query::Contact, _) => None,
            (Query::Ray, &Shape::Point(from)) => Some(ray(from, of_a.by, &self.b)),
            _ => Some(sweep_turning(&self.a, of_a, &self.b, of_b)),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    circle: Option<Length>,
    #[serde(rename = "box")]
    half_extents: Option<Point>,
    segment: Option<(Point, Point)>,
    capsule: Option<(Point, Point, Length)>,
    polygon: Option<Vec<Point>>,
    hull: Option<Vec<Point>>,
    #[serde(default)]
    at: Point,
    #[serde(default)]
    deg: f64,
    #[serde(default)]
    by: Point,
    #[serde(default)]
    turn: f64,
}

impl Body {
    fn motion(&self) -> Result<Motion> {
        Ok(Motion { by: self.by.0, turn: Turn::from_degrees_f64(self.turn).context("turn")? })
    }

    fn place(self, is_ray: bool) -> Result<(Shape, Pose)> {
        let polygon = |points: Vec<_>| Polygon::from_slice(&corners(&points)).map(Shape::Polygon);
        let hull = |points: Vec<_>| Polygon::hull(&corners(&points)).map(Shape::Polygon);
        let keys = [
            ("circle", self.circle.map(|r| Circle::new(Vec2::ZERO, r.0).map(Shape::from))),
            (
                "box",
                self.half_extents.map(|half| Obb::new(Pose::IDENTITY, half.0).map(Shape::from)),
            ),
            ("segment", self.segment.map(|(p, q)| Segment::new(p.0, q.0).map(Shape::from))),
            ("capsule", self.capsule.map(|(p, q, r)| Capsule::new(p.0, q.0, r.0).map(Shape::from))),
            ("polygon", self.polygon.map(polygon)),
            ("hull", self.hull.map(hull)),
        ];
        let pose = Pose::new(self.at.0, Angle::from_degrees_f64(self.deg).context("deg")?);
        Ok((only_shape::<Vec2, _, _>(&keys, is_ray)?.at(pose), pose))
    }
}
