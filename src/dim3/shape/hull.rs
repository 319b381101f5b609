//! Convex hulls.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::cloud::Cloud;
use super::place::{Placement, REACH, ROUNDS, drawn_in};
use super::{Core, Corners, Span};
use crate::dim3::query::way_to;
use crate::dim3::{Pose, Vec3};
use crate::math::round::{low, narrow};
use crate::math::{Steps3, Wide3};
use crate::shape::placing::placing;
use crate::shape::{Convex, MAX_CORNERS, ShapeError, attempt};

/// The convex hull of up to `N` corners. Its origin is (0, 0, 0) until it is placed or moved.
///
/// It stores 12 bytes a corner, and no faces.
///
/// ```
/// use fixcollide::dim3::Hull;
/// use fixcollide::{contains, shape, vec3};
///
/// const RAMP: Hull<6> = shape!(Hull::new([
///     vec3!(0, 0, 0), vec3!(4, 0, 0), vec3!(4, 2, 0),
///     vec3!(0, 0, 1), vec3!(4, 0, 1), vec3!(4, 2, 1),
/// ]));
/// assert!(contains(&RAMP, vec3!(3, 1, 0.5)));
/// assert!(!contains(&RAMP, vec3!(1, 1, 0.5)));
/// ```
#[derive(Clone, Copy)]
pub struct Hull<const N: usize = 8> {
    /// Laid out as [`Cloud::columns`].
    columns: [[i32; N]; 3],
    origin: Vec3,
    count: u8,
    /// As [`Cloud::bits`].
    bits: u8,
}

impl<const N: usize> Hull<N> {
    /// The hull of these points. All are kept, so one that is repeated or inside costs some time.
    ///
    /// # Errors
    /// If they lie in one plane, or one is further than [`MAX_REACH`](crate::MAX_REACH) from
    /// (0, 0, 0).
    pub const fn new(points: [Vec3; N]) -> Result<Self, ShapeError> {
        attempt!(check(&points));
        Self::keeping(&points)
    }

    /// The hull of any number of points, of which only the corners are kept.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if the hull has more than `N` corners.
    pub fn from_slice(points: &[Vec3]) -> Result<Self, ShapeError> {
        check(points)?;
        // Whichever way a point lies outside the hull so far, the furthest point that way is a new
        // corner. It is not one of those already seen, which are all in the hull.
        let mut hull = Self::keeping(&[furthest(points, Steps3::new(0, -1, 0).into())])?;
        let mut rest = points;
        while let [point, tail @ ..] = rest {
            let is_corner = hull.offsets().any(|corner| corner == *point);
            match if is_corner { None } else { way_to(point.view(), hull.view()) } {
                Some(way) => hull.add(furthest(rest, way))?,
                None => rest = tail,
            }
        }
        Ok(hull)
    }

    /// Where the (0, 0, 0) that it was built around is now.
    #[inline]
    #[must_use]
    pub const fn origin(&self) -> Vec3 {
        self.origin
    }

    /// The corners in the world. One beyond the edge is clamped to it.
    #[inline]
    #[must_use]
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.offsets().map(|offset| Placement::shift(self.origin, offset))
    }

    placing!(Self, Vec3, origin);

    #[inline]
    pub(crate) fn offsets(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        (0..usize::from(self.count).min(N)).map(|i| self.offset(i))
    }

    #[inline(always)]
    const fn offset(&self, i: usize) -> Vec3 {
        let [x, y, z] = &self.columns;
        Vec3::from_bits([x[i], y[i], z[i]])
    }

    /// With these corners, even if they are flat, as placing can leave those of a thin hull.
    pub(crate) const fn keeping(corners: &[Vec3]) -> Result<Self, ShapeError> {
        const { assert!(N >= 4 && N <= MAX_CORNERS, "a Hull holds from 4 to 64 corners") };
        let [first, ..] = *corners else { return Err(ShapeError::NoPoints) };
        if corners.len() > N {
            return Err(ShapeError::TooManyCorners);
        }
        let (mut columns, mut i) = ([[0; N]; 3], 0);
        while i < N {
            let corner = if i < corners.len() { corners[i] } else { first };
            if !Steps3::of(corner).fits(REACH) {
                return Err(ShapeError::TooLarge);
            }
            [columns[0][i], columns[1][i], columns[2][i]] = corner.to_bits();
            i += 1;
        }
        let count = low(corners.len() as u64).to_le_bytes()[0];
        Ok(Self { columns, origin: Vec3::ZERO, count, bits: bits(&columns) })
    }

    /// For a corner that is within reach.
    fn add(&mut self, corner: Vec3) -> Result<(), ShapeError> {
        for (column, c) in self.columns.iter_mut().zip(corner.to_bits()) {
            *column.get_mut(usize::from(self.count)).ok_or(ShapeError::TooManyCorners)? = c;
        }
        self.count += 1;
        self.bits = self.bits.max(bits(&corner.to_bits().map(|c| [c])));
        Ok(())
    }

    /// The same hull in storage that is at least as large.
    pub(super) fn widened<const M: usize>(self) -> Hull<M> {
        const { assert!(N <= M && M <= MAX_CORNERS, "raise the N of Shape<N>, up to 64") };
        let widen = |column: [i32; N]| core::array::from_fn(|i| column[if i < N { i } else { 0 }]);
        let Self { columns, origin, count, bits } = self;
        Hull { columns: columns.map(widen), origin, count, bits }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) const fn placed(self, placement: &Placement) -> Self {
        let (mut columns, mut i) = ([[0; N]; 3], 0);
        while i < N {
            let Steps3 { x, y, z } = placement.map(self.offset(i));
            [columns[0][i], columns[1][i], columns[2][i]] = [narrow(x), narrow(y), narrow(z)];
            i += 1;
        }
        let origin = placement.origin(self.origin);
        let placed = Self { columns, origin, count: self.count, bits: bits(&columns) };
        if 1 << placed.bits < REACH { placed } else { placed.within_reach() }
    }

    #[cold]
    const fn within_reach(mut self) -> Self {
        let mut i = 0;
        while i < N {
            let (mut corner, mut rounds) = (Steps3::of(self.offset(i)), 0);
            while !corner.fits(REACH) && rounds < ROUNDS {
                (corner, rounds) = (drawn_in(corner), rounds + 1);
            }
            let [x, y, z] = &mut self.columns;
            [x[i], y[i], z[i]] = corner.narrow().to_bits();
            i += 1;
        }
        self
    }
}

/// Refuses points that are too far out, or have no volume.
const fn check(mut points: &[Vec3]) -> Result<(), ShapeError> {
    let ([first, ..], mut span) = (points, Span::Point) else { return Err(ShapeError::NoPoints) };
    while let [point, rest @ ..] = points {
        if !Steps3::of(*point).fits(REACH) {
            return Err(ShapeError::TooLarge);
        }
        (span, points) = (span.with(Steps3::between(*first, *point)), rest);
    }
    if span.is_flat() { Err(ShapeError::NoVolume) } else { Ok(()) }
}

/// The point furthest along `way`. Taking the greatest coordinates of several makes it a corner.
fn furthest(points: &[Vec3], way: Wide3) -> Vec3 {
    let order = |p: &Vec3, q: &Vec3| {
        way.sign_of_dot(Steps3::between(*q, *p)).then_with(|| p.to_bits().cmp(&q.to_bits()))
    };
    // Each component of this is off by under 1, and so each height by under 2^30.
    let rough = Steps3::of(way.roughly(30).narrow());
    let (mut best, mut most, mut next) = (&Vec3::ZERO, i64::MIN, i64::MIN);
    for point in points {
        let height = Steps3::of(*point).dot(rough);
        best = core::hint::select_unpredictable(height > most, point, best);
        (most, next) = (most.max(height), next.max(most.min(height)));
    }
    if most > next + (1 << 31) {
        *best
    } else {
        points.iter().copied().max_by(order).unwrap_or(*best)
    }
}

#[inline(always)]
const fn bits<const N: usize>([x, y, z]: &[[i32; N]; 3]) -> u8 {
    let (mut all, mut i) = (0, 0);
    while i < N {
        all |= x[i].unsigned_abs() | y[i].unsigned_abs() | z[i].unsigned_abs();
        i += 1;
    }
    (u32::BITS - all.leading_zeros()).to_le_bytes()[0]
}

impl<const N: usize> Convex<Vec3> for Hull<N> {
    #[inline(always)]
    fn view(&self) -> Core<'_> {
        let [x, y, z] = &self.columns;
        let cloud = Cloud { columns: [x, y, z], count: self.count.into(), bits: self.bits.into() };
        Core { origin: Steps3::of(self.origin), corners: Corners::Cloud(cloud), radius: 0 }
    }
}

impl<const N: usize> PartialEq for Hull<N> {
    fn eq(&self, other: &Self) -> bool {
        (self.origin, self.count, &self.columns) == (other.origin, other.count, &other.columns)
    }
}

impl<const N: usize> Eq for Hull<N> {}

impl<const N: usize> Hash for Hull<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.origin, self.count, &self.columns).hash(state);
    }
}

impl<const N: usize> fmt::Debug for Hull<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hull")
            .field("origin", &self.origin)
            .field("offsets", &fmt::from_fn(|f| f.debug_list().entries(self.offsets()).finish()))
            .finish_non_exhaustive()
    }
}
