//! What games build on the queries.

mod mover;
mod scenery;
mod tiles;

pub use mover::{MAX_TOUCHES, Moved, Mover, Touch};
pub use scenery::{Either, Obstacle, Scenery, Up};
pub use tiles::{Tile, TileHit, TileMap, TileMapError};
