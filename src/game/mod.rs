//! What games build on the queries.

pub(crate) mod compound;
mod fight;
mod mover;
mod scenery;
mod tiles;

pub use compound::{Compound, Geometry, Part};
pub use fight::{Facing, Fighter, FrameData, Strike, separate_pushboxes};
pub use mover::{MAX_TOUCHES, Moved, Mover, Touch};
pub use scenery::{Either, Obstacle, Scenery, Up};
pub use tiles::{Tile, TileHit, TileMap, TileMapError};
