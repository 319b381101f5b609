//! A queue between the scans and whatever takes their finds.
//!
//! Acting on each find at once would cost a mispredicted branch for nearly every run. Queueing
//! takes no branch, and the finds are then handled in one steady loop.

use super::lanes::{LANES, Lanes};

const ROOM: usize = if LANES > 1 { 64 } else { 4 };

/// Takes the indices of pairs of entries: of one that was tested in a lane, and of the one that
/// all lanes were tested against.
pub type Taker<'a> = &'a mut dyn FnMut(&[i32], &[i32]);

/// The arrays of a [`Finds`], apart so that its count can stay in a register.
pub type Queue = [[i32; ROOM + LANES]; 2];
pub const EMPTY_QUEUE: Queue = [[0; ROOM + LANES]; 2];

pub struct Finds<'a> {
    queue: &'a mut Queue,
    len: usize,
    taker: Taker<'a>,
}

impl<'a> Finds<'a> {
    #[inline(always)]
    pub fn new(queue: &'a mut Queue, taker: Taker<'a>) -> Self {
        Self { queue, len: 0, taker }
    }

    /// Notes that entry `single` met each flagged one of `indices`.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, lanes: L, indices: L::Words, flags: L::Flags, single: i32) {
        let (at, [in_lanes, singles]) = (self.len % ROOM, &mut *self.queue);
        if let (Some(in_lanes), Some(singles)) =
            (in_lanes[at..].first_chunk_mut(), singles[at..].first_chunk_mut())
        {
            *singles = [single; LANES];
            self.len += lanes.keep(indices, flags, in_lanes);
        }
        if self.len >= ROOM {
            core::hint::cold_path();
            self.flush();
        }
    }

    #[inline(always)]
    pub fn flush(&mut self) {
        let ([in_lanes, singles], len) = (&*self.queue, self.len.min(ROOM + LANES));
        if len > 0 {
            (self.taker)(&in_lanes[..len], &singles[..len]);
        }
        self.len = 0;
    }
}
