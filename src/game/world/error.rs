//! Why a world refused a call.

use core::fmt;

use crate::Full;

/// Why a call was refused. The [`World`](crate::World) or [`Tracker`](crate::Tracker) is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WorldError {
    /// An id is past the end of the world's storage.
    WorldFull {
        /// The length that would do.
        needed: usize,
    },
    /// The scratch has fewer slots than the world has colliders.
    ScratchFull {
        /// The length that would do.
        needed: usize,
    },
    /// A buffer, or a tracker's storage, is too short.
    BufferFull {
        /// The length that would do.
        needed: usize,
    },
    /// There is no collider to change.
    NoCollider {
        /// The id that was given.
        id: u32,
    },
    /// A collider refers to a compound that the scratch's table does not have.
    NotInTable {
        /// The collider's id.
        id: u32,
    },
}

impl WorldError {
    #[inline]
    pub(super) fn buffer(full: Full) -> Self {
        Self::BufferFull { needed: full.needed() }
    }
}

impl fmt::Display for WorldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WorldFull { needed } => write!(
                f,
                "the world is full: an id is an index into its storage, so use a lesser id or \
                 make that at least {needed} long"
            ),
            Self::ScratchFull { needed } => {
                write!(f, "the scratch is full: give it storage of at least {needed} slots")
            }
            Self::BufferFull { needed } => {
                write!(f, "the buffer is full: make it at least {needed} long")
            }
            Self::NoCollider { id } => write!(f, "the world has no collider with id {id}"),
            Self::NotInTable { id } => write!(
                f,
                "collider {id} refers to a compound past the end of the table: give the scratch \
                 the whole table, by `with_table`"
            ),
        }
    }
}

impl core::error::Error for WorldError {}
