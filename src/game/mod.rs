//! What games build on the queries.

mod fight;
mod mover;
mod scenery;
mod tiles;
mod world;

pub use fight::{Facing, Fighter, FrameData, Strike, separate_pushboxes};
pub use mover::{MAX_TOUCHES, Moved, Mover, Touch};
pub use scenery::{Either, Obstacle, Scenery, Up};
pub use tiles::{Tile, TileHit, TileMap, TileMapError};
pub use world::{
    Collider, Event, Form, Scratch, Separation, Table, Tracker, World, WorldError, WorldView,
};
