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
    with_lanes!(lanes => list(lanes, shape, others, buffer)).sorted(|_, _| {})
}

#[inline(always)]
fn list<'b, V: Vector>(
    lanes: impl Lanes,
    shape: &impl Geometry<V>,
    others: &[impl Geometry<V>],
    buffer: &'b mut [u32],
) -> List<'b, u32> {
    let mut list = List::new(buffer);
    for (start, batch) in (0..=u32::MAX).step_by(BATCH).zip(others.chunks(BATCH)) {
        // The simple pairs' tests have no branch, so the compiler vectorizes this loop from the
        // very code that tests one pair.
        let mut answers = [0; BATCH];
        for (answer, other) in answers.iter_mut().zip(batch) {
            *answer = overlaps(shape, other).into();
        }
        let blocks = answers.as_chunks().0.iter().take(batch.len().div_ceil(LANES));
        for (block, &answers) in blocks.enumerate() {
            let indices = lanes.count_from(start.cast_signed().wrapping_add(word(block * LANES)));
            list.push_flagged(lanes, indices, lanes.at_most(lanes.splat(1), lanes.load(answers)));
        }
    }
    list
}
