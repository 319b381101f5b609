//! From a line of JSON to placed shapes.

use anyhow::{Context, Result, anyhow, bail, ensure};
use fixcollide::{
    Angle, Capsule, Circle, Fx, MAX_CORNERS, Obb, Polygon, Pose, Segment, Turn, Vec2,
};
use serde::Deserialize;
use serde::de::IgnoredAny;

pub type Shape = fixcollide::Shape<MAX_CORNERS>;

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Query {
    Contact,
}

pub struct Case {
    pub query: Query,
    pub a: Shape,
    pub b: Shape,
}

impl Case {
    pub fn parse(line: &[u8]) -> Result<Self> {
        ensure!(line.trim_ascii().starts_with(b"{"), "a case is one JSON object, on one line");
        let mut json = serde_json::Deserializer::from_slice(line);
        let written: WrittenCase = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| explain(&error.path().to_string(), error.inner()))?;
        json.end().map_err(|error| explain(".", &error))?;
        Ok(Self {
            query: written.query,
            a: written.a.place().context("a")?,
            b: written.b.place().context("b")?,
        })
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
    a: WrittenBody,
    b: WrittenBody,
    #[serde(default, rename = "id")]
    _id: IgnoredAny,
    #[serde(default, rename = "note")]
    _note: IgnoredAny,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a body, such as {\"circle\": 1}")]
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
    #[serde(default, rename = "by")]
    _by: Point,
    #[serde(default)]
    turn: f64,
}

impl WrittenBody {
    fn place(self) -> Result<Shape> {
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
            (Some((key, shape)), None) => shape.context(*key)?,
            (Some((one, _)), Some((two, _))) => {
                bail!("a body has one shape: remove `{one}` or `{two}`")
            }
            (None, _) => {
                bail!("a body needs a shape: add one of {}", keys.map(|(key, _)| key).join(", "))
            }
        };
        Turn::from_degrees_f64(self.turn).context("turn")?;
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
