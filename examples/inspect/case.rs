//! From a line of JSON to placed shapes, of whichever dimension it is about.

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::written::Written;
use crate::{flat, solid};

/// In bytes.
pub const LONGEST_LINE: usize = 1 << 20;

pub enum Case {
    Flat(Box<flat::Case>),
    Solid(Box<solid::Case>),
}

/// The keys of a body that tell its dimension.
#[derive(Deserialize)]
struct Keys {
    #[serde(flatten)]
    all: serde_json::Map<String, serde_json::Value>,
}

impl Keys {
    fn first_of(&self, keys: &[&'static str]) -> Option<&'static str> {
        keys.iter().copied().find(|&key| self.all.contains_key(key))
    }
}

impl Case {
    pub fn parse(line: &[u8]) -> Result<Self> {
        const FLAT: [&str; 6] = ["circle", "box", "segment", "capsule", "polygon", "hull"];
        const SOLID: [&str; 3] = ["sphere", "box3", "hull3"];
        let Written::<Keys> { a, b, .. } = Written::parse(line)?;
        let [flat, solid] = [&FLAT[..], &SOLID].map(|keys| a.first_of(keys).or(b.first_of(keys)));
        match (flat, solid) {
            (Some(flat), Some(solid)) => bail!("`{flat}` is 2D and `{solid}` is 3D: use one kind"),
            (_, None) => Ok(Self::Flat(flat::Case::parse(line)?.into())),
            (None, _) => Ok(Self::Solid(solid::Case::parse(line)?.into())),
        }
    }
}
