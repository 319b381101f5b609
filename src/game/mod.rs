//! What games build on the queries.

pub(crate) mod compound;
mod fight;

pub use compound::{Compound, Geometry, Part};
pub use fight::{Facing, Fighter, FrameData, Strike, separate_pushboxes};
