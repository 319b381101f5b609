//! A case as it is written: what is the same for flat shapes and for solids.

use std::marker::PhantomData;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fixcollide::{Fx, ShapeError, Vector};
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Query {
    Contact,
    Sweep,
    Ray,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a case", bound = "Body: DeserializeOwned")]
pub struct Written<Body> {
    pub query: Query,
    #[serde(deserialize_with = "object")]
    pub a: Body,
    #[serde(deserialize_with = "object")]
    pub b: Body,
    #[serde(default, rename = "id")]
    _id: IgnoredAny,
    #[serde(default, rename = "note")]
    _note: IgnoredAny,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

impl<Body: DeserializeOwned> Written<Body> {
    pub fn parse(line: &[u8]) -> Result<Self> {
        ensure!(line.trim_ascii().starts_with(b"{"), "a case is one JSON object, on one line");
        let mut json = serde_json::Deserializer::from_slice(line);
        let written = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| explain(&error.path().to_string(), error.inner()))?;
        json.end().map_err(|error| explain(".", &error))?;
        Ok(written)
    }
}

impl Query {
    /// Refuses a ray that turns, or whose target moves.
    pub fn check(self, a_turns: bool, b_moves: bool) -> Result<()> {
        ensure!(self != Self::Ray || !a_turns, "a: a ray has only `at` and `by`");
        ensure!(
            self != Self::Ray || !b_moves,
            "b: a ray's target stays still: remove its motion, or use a sweep"
        );
        Ok(())
    }
}

/// The shape of the one key that was given. A ray has none, and is a point.
pub fn only_shape<V: Vector, Shape: Copy + From<V>, const N: usize>(
    keys: &[(&'static str, Option<Result<Shape, ShapeError>>); N],
    is_ray: bool,
) -> Result<Shape> {
    let mut given = keys.iter().filter_map(|(key, shape)| Some((key, (*shape)?)));
    match (given.next(), given.next()) {
        (None, _) if is_ray => Ok(V::default().into()),
        (Some((key, _)), _) if is_ray => {
            bail!("a ray has no shape: remove `{key}`, or use a sweep")
        }
        (Some((key, shape)), None) => shape.context(*key),
        (Some((one, _)), Some((two, _))) => {
            bail!("a body has one shape: remove `{one}` or `{two}`")
        }
        (None, _) => {
            bail!("a body needs a shape: add one of {}", keys.map(|(key, _)| key).join(", "))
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

/// A derived `Deserialize` would also take an array of the fields' values.
fn object<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    struct Object<T>(PhantomData<T>);
    impl<'de, T: DeserializeOwned> Visitor<'de> for Object<T> {
        type Value = T;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(r#"a body, such as {"circle": 1}"#)
        }

        fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(keys))
        }
    }
    deserializer.deserialize_map(Object(PhantomData))
}

/// A decimal number, to the nearest step.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Length(pub Fx);

impl TryFrom<f64> for Length {
    type Error = fixcollide::RangeError;

    fn try_from(units: f64) -> Result<Self, Self::Error> {
        units.try_into().map(Self)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Vec<Length>", bound = "")]
pub struct Point<V: Vector>(pub V);

impl<V: Vector> TryFrom<Vec<Length>> for Point<V> {
    type Error = String;

    fn try_from(numbers: Vec<Length>) -> Result<Self, String> {
        let (mut bits, found) = (V::default().to_bits(), numbers.len());
        match bits.as_ref().len() {
            wanted if wanted == found => {}
            2 => return Err(format!("expected two numbers, [x, y], but found {found}")),
            _ => return Err(format!("expected three numbers, [x, y, z], but found {found}")),
        }
        for (component, number) in bits.as_mut().iter_mut().zip(numbers) {
            *component = number.0.to_bits();
        }
        Ok(Self(V::from_bits(bits)))
    }
}

pub fn corners<V: Vector>(points: &[Point<V>]) -> Vec<V> {
    points.iter().map(|point| point.0).collect()
}
