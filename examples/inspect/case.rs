//! From a line of JSON to placed shapes.

use anyhow::{Context, Result, anyhow, bail, ensure};
use fixcollide::{
    Angle, Bounds, Capsule, Circle, Frac, Fx, MAX_CORNERS, Motion, Obb, Polygon, Pose, Segment,
    Sweep, Turn, Vec2, ray, sweep_turning,
};
use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub type Shape = fixcollide::Shape<MAX_CORNERS>;

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Query {
    Contact,
    Sweep,
    Ray,
}

#[derive(Clone, Copy)]
pub struct Case {
    query: Query,
    /// Where `a` and `b` were placed, which is what they turn about.
    pub origins: [Vec2; 2],
    pub a: Shape,
    pub b: Shape,
    /// Of `a` and of `b`.
    pub motions: [Motion; 2],
}

impl Case {
    pub fn parse(line: &[u8]) -> Result<Self> {
        ensure!(line.trim_ascii().starts_with(b"{"), "a case is one JSON object, on one line");
        let mut json = serde_json::Deserializer::from_slice(line);
        let written: WrittenCase = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| explain(&error.path().to_string(), error.inner()))?;
        json.end().map_err(|error| explain(".", &error))?;
        let WrittenCase { query, a, b, .. } = written;
        let motions = [a.motion().context("a")?, b.motion().context("b")?];
        let is_ray = query == Query::Ray;
        if is_ray {
            ensure!(
                a.deg == 0.0 && motions[0].turn == Turn::ZERO,
                "a: a ray has only `at` and `by`"
            );
            ensure!(
                motions[1] == Motion::STILL,
                "b: a ray's target stays still: remove `by` and `turn`, or use a sweep"
            );
        }
        let origins = [a.at.0, b.at.0];
        Ok(Self {
            query,
            origins,
            a: a.place(is_ray).context("a")?,
            b: b.place(false).context("b")?,
            motions,
        })
    }

    /// The same case with its middle at (0, 0), so that no corner is beyond the edge of the world.
    pub fn centered(self) -> Self {
        let offset = -Bounds::new(self.origins[0], self.origins[1]).center();
        Self {
            a: self.a.moved(offset),
            b: self.b.moved(offset),
            origins: self.origins.map(|origin| origin + offset),
            ..self
        }
    }

    /// Both shapes at a time within the tick.
    pub fn at(&self, time: Frac) -> [Shape; 2] {
        [0, 1].map(|i| {
            let (shape, origin, Motion { by, turn }) =
                ([&self.a, &self.b][i], self.origins[i], self.motions[i]);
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

/// The parser saw one line alone, so its own line number is left out.
fn explain(path: &str, error: &serde_json::Error) -> anyhow::Error {
    let (text, column) = (error.to_string(), error.column());
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    match path {
        "." | "?" => anyhow!("{cause} (column {column})"),
        _ => anyhow!("{path}: {cause} (column {column})"),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a case")]
struct WrittenCase {
    query: Query,
    #[serde(deserialize_with = "object")]
    a: WrittenBody,
    #[serde(deserialize_with = "object")]
    b: WrittenBody,
    #[serde(default, rename = "id")]
    _id: IgnoredAny,
    #[serde(default, rename = "note")]
    _note: IgnoredAny,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBody {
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

/// A derived `Deserialize` would also take an array of the fields' values.
fn object<'de, D: Deserializer<'de>>(deserializer: D) -> Result<WrittenBody, D::Error> {
    struct Object;
    impl<'de> Visitor<'de> for Object {
        type Value = WrittenBody;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(r#"a body, such as {"circle": 1}"#)
        }

        fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<WrittenBody, A::Error> {
            WrittenBody::deserialize(MapAccessDeserializer::new(keys))
        }
    }
    deserializer.deserialize_map(Object)
}

impl WrittenBody {
    fn motion(&self) -> Result<Motion> {
        Ok(Motion { by: self.by.0, turn: Turn::from_degrees_f64(self.turn).context("turn")? })
    }

    fn place(self, is_ray: bool) -> Result<Shape> {
        let corners = |points: Vec<Point>| points.iter().map(|point| point.0).collect::<Vec<_>>();
        let polygon = |points| Polygon::from_slice(&corners(points)).map(Shape::Polygon);
        let hull = |points| Polygon::hull(&corners(points)).map(Shape::Polygon);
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
        let mut given = keys.iter().filter_map(|(key, shape)| Some((key, (*shape)?)));
        let shape = match (given.next(), given.next()) {
            (None, _) if is_ray => Shape::Point(Vec2::ZERO),
            (Some((key, _)), _) if is_ray => {
                bail!("a ray has no shape: remove `{key}`, or use a sweep")
            }
            (Some((key, shape)), None) => shape.context(*key)?,
            (Some((one, _)), Some((two, _))) => {
                bail!("a body has one shape: remove `{one}` or `{two}`")
            }
            (None, _) => {
                bail!("a body needs a shape: add one of {}", keys.map(|(key, _)| key).join(", "))
            }
        };
        Ok(shape.at(Pose::new(self.at.0, Angle::from_degrees_f64(self.deg).context("deg")?)))
    }
}

/// A decimal number, to the nearest step.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Length(Fx);

impl TryFrom<f64> for Length {
    type Error = fixcollide::RangeError;

    fn try_from(units: f64) -> Result<Self, Self::Error> {
        units.try_into().map(Self)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Vec<Length>")]
struct Point(Vec2);

impl TryFrom<Vec<Length>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<Length>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] => Ok(Self(Vec2::new(x.0, y.0))),
            _ => Err(format!("expected two numbers, [x, y], but found {}", numbers.len())),
        }
    }
}
