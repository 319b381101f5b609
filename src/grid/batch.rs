//! One shape against each of a slice, for when that is asked too seldom to repay a grid.

use super::build::word;
use super::lanes::{LANES, Lanes, with_lanes};
use super::results::{Full, List};
use crate::query::{Geometry, overlaps};
use crate::space::Vector;

/// How many shapes are tested before any is listed.
const BATCH: usize = LANES * LANES;

/// The indices, in order, of those of `others` that `shape` [`overlaps`].
///
/// Where both types are points, circles, spheres or upright boxes, several are tested at once with
/// vector instructions. Indices end at `u32::MAX`, and so does the search.
///
/// ```
/// use fixcollide::{Circle, fx, overlapping, vec2};
///
/// let units = [vec2!(0, 0), vec2!(9, 0), vec2!(2, 1)].map(|at| Circle::new(at, fx!(1)).unwrap());
/// let blast = Circle::new(vec2!(1, 0), fx!(3))?;
/// assert_eq!(overlapping(&blast, &units, &mut [0; 3])?, [0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `buffer` is too short for them.
pub fn overlapping<'b, V: Vector>(
    shape: &impl Geometry<V>,
    others: &[impl Geometry<V>],
    buffer: &'b mut [u32],
) -> Result<&'b [u32], Full> {
    with_lanes!(lanes => list(lanes, shape, others, buffer)).finished()
}

#[inline(always)]
fn list<'b, V: Vector>(
    lanes: impl Lanes,
    shape: &impl Geometry<V>,
    others: &[impl Geometry<V>],
    buffer: &'b mut [u32],
) -> List<'b, u32> {
    let mut list = List::new(buffer);
    let (mut first, mut answers) = (0_i32, [0; BATCH]);
    for batch in others.chunks(BATCH).take((u32::MAX as usize / BATCH).saturating_add(1)) {
        if batch.len() < BATCH {
            answers = [0; BATCH];
        }
        // The simple pairs' tests have no branch, so the compiler vectorizes this loop from the
        // very code that tests one pair.
        for (answer, other) in answers.iter_mut().zip(batch) {
            *answer = -i32::from(overlaps(shape, other));
        }
        if let Some(room) = list.room::<BATCH>() {
            let count = indices(lanes, first, &answers, bytemuck::must_cast_mut(room));
            list.take_in(count);
        } else {
            let mut found = [0; BATCH];
            let count = indices(lanes, first, &answers, &mut found);
            list.extend(found.iter().take(count).map(|index| (index.cast_unsigned(), true)));
        }
        first = first.wrapping_add(word(BATCH));
    }
    list
}

/// Starts `out` with the indices of the negative answers, counting from `first`, and counts them.
#[inline(always)]
fn indices(lanes: impl Lanes, first: i32, answers: &[i32; BATCH], out: &mut [i32; BATCH]) -> usize {
    let mut count = 0;
    for (block, &answers) in answers.as_chunks().0.iter().enumerate() {
        let is_hit = lanes.at_most(lanes.load(answers), lanes.splat(-1));
        if let Some(out) = out.get_mut(count..).and_then(<[_]>::first_chunk_mut) {
            count +=
                lanes.keep(lanes.count_from(first.wrapping_add(word(block * LANES))), is_hit, out);
        }
    }
    count
}
