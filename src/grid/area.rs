//! Finding the entries in a region or a ball, and which of them are surely in it.

use super::entry::Region;
use super::lanes::{LANES, with_lanes};
use super::measures::Measures;
use super::scope::{SLACK, Scope};

const ROOM: usize = if LANES > 1 { 64 } else { 4 };

type Queue = [i32; ROOM + LANES];

/// Where a search looks.
#[derive(Clone, Copy)]
pub struct Area<const D: usize> {
    /// What is wanted meets this.
    pub bounds: Region<D>,
    /// What is inside this, and inside any ball, is wanted whatever its shape.
    pub solid: Region<D>,
    /// A centre and a radius that what is wanted meets too.
    pub ball: Option<([i32; D], i32)>,
}

/// Takes the ids of entries that are surely wanted, and those of some that may be.
pub type Taker<'a> = &'a mut dyn FnMut(&[u32], &[u32]);

impl<const D: usize> Scope<'_, D> {
    /// Gives `taker` each entry whose bounds meet `area`, once. It may be given others that are
    /// near its ball, but only as doubtful.
    #[inline(never)]
    pub fn within(&self, area: &Area<D>, taker: Taker<'_>) {
        with_lanes!(lanes => self.sift(lanes, area, taker));
    }

    #[inline(always)]
    fn sift<L: Measures>(&self, lanes: L, area: &Area<D>, taker: Taker<'_>) {
        let (mut queues, mut lens) = ([[0; ROOM + LANES]; 2], [0; 2]);
        let mut flush = |[sure, doubtful]: &[Queue; 2], lens: [usize; 2]| {
            let [sure, doubtful] = [sure.get(..lens[0]), doubtful.get(..lens[1])]
                .map(|ids| bytemuck::must_cast_slice(ids.unwrap_or_default()));
            taker(sure, doubtful);
        };
        self.each_level(
            lanes,
            #[inline(always)]
            |reader| {
                let Some(cells) = reader.cells_meeting(&area.bounds) else { return };
                reader.read(
                    &cells,
                    #[inline(always)]
                    |block, flags| {
                        let mut near = block.meeting(&area.bounds, flags);
                        let mut sure = block.inside(&area.solid, near);
                        if let Some((center, radius)) = area.ball {
                            let [nearest, furthest] = block.offsets(center);
                            let outer = lanes.splat(radius.saturating_add(SLACK));
                            let inner = lanes.splat(radius.min(1 << 30) - SLACK);
                            near = near & lanes.at_most(lanes.length_below(nearest), outer);
                            sure = sure & lanes.at_most(lanes.length_above(furthest), inner);
                        }
                        lens[0] += enqueue(lanes, &mut queues[0], lens[0], block.ids(), sure);
                        lens[1] +=
                            enqueue(lanes, &mut queues[1], lens[1], block.ids(), near & !sure);
                        if lens[0] | lens[1] >= ROOM {
                            core::hint::cold_path();
                            flush(&queues, core::mem::take(&mut lens));
                        }
                    },
                );
            },
        );
        flush(&queues, lens);
    }
}

/// Writes the flagged ids after the first `len`, and returns how many they are.
#[inline(always)]
fn enqueue<L: Measures>(
    lanes: L,
    queue: &mut Queue,
    len: usize,
    ids: L::Words,
    flags: L::Flags,
) -> usize {
    queue[len % ROOM..].first_chunk_mut().map_or(
        0,
        #[inline(always)]
        |room| lanes.keep(ids, flags, room),
    )
}
