//! Hitboxes, hurtboxes and pushboxes.

mod pushboxes;
mod spark;

use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::{Mul, Neg};

pub use pushboxes::separate_pushboxes;

use spark::center_of_overlap;

use crate::math::round::ones;
use crate::math::{Fx, Vec2};
use crate::query::{Part, overlaps};
use crate::shape::{Aabb, Convex};
use crate::{Checksum, Checksummer};

/// Which way along x a fighter looks. `facing * forward` turns a speed or a vector right or left.
///
/// ```
/// use fixcollide::{Facing, vec2};
///
/// let facing = Facing::towards(vec2!(5, 0), vec2!(2, 0)).unwrap_or(Facing::Right);
/// assert_eq!(facing * vec2!(3, 1), vec2!(-3, 1));
/// assert_eq!(-facing, Facing::Right);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Facing {
    /// Toward +x, as frame data is drawn.
    #[default]
    Right,
    /// Toward -x.
    Left,
}

impl Facing {
    /// The way that leads from one position to another, unless they have the same x.
    #[must_use]
    pub fn towards(from: Vec2, to: Vec2) -> Option<Self> {
        match to.x.cmp(&from.x) {
            Ordering::Less => Some(Self::Left),
            Ordering::Equal => None,
            Ordering::Greater => Some(Self::Right),
        }
    }

    #[inline]
    fn turn<S: Part<Vector = Vec2>>(self, shape: S) -> S {
        match self {
            Self::Right => shape,
            Self::Left => shape.flipped(),
        }
    }

    #[inline]
    fn place<S: Part<Vector = Vec2>>(self, shape: S, position: Vec2) -> S {
        self.turn(shape).shifted(position)
    }
}

impl Neg for Facing {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}

impl Mul<Fx> for Facing {
    type Output = Fx;

    fn mul(self, forward: Fx) -> Fx {
        match self {
            Self::Right => forward,
            Self::Left => -forward,
        }
    }
}

impl Mul<Vec2> for Facing {
    type Output = Vec2;

    fn mul(self, forward: Vec2) -> Vec2 {
        Vec2::new(self * forward.x, forward.y)
    }
}

/// The boxes of one frame of animation, for a fighter at (0, 0) who faces right.
///
/// They are [`Aabb`]s unless `S` names another shape, or [`Shape`](crate::Shape) for a mixture.
///
/// ```
/// use fixcollide::{Aabb, Facing, FrameData, shape, vec2};
///
/// const BODY: Aabb = shape!(Aabb::new(vec2!(-1, 0), vec2!(1, 6)));
/// const FIST: Aabb = shape!(Aabb::new(vec2!(1, 4), vec2!(4, 5)));
/// const IDLE: FrameData = FrameData { hitboxes: &[], hurtboxes: &[BODY], pushbox: BODY };
/// const JAB: FrameData = FrameData { hitboxes: &[FIST], ..IDLE };
///
/// let attacker = JAB.at(vec2!(10, 0), Facing::Left);
/// let strike = attacker.strikes(IDLE.at(vec2!(6, 0), Facing::Right)).next().unwrap();
/// assert_eq!((strike.hitbox, strike.hurtbox, strike.center), (0, 0, vec2!(6.5, 4.5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FrameData<'a, S = Aabb> {
    /// What strikes.
    pub hitboxes: &'a [S],
    /// What can be struck.
    pub hurtboxes: &'a [S],
    /// What keeps fighters apart.
    pub pushbox: Aabb,
}

impl<'a, S> FrameData<'a, S> {
    /// This frame, mirrored if it faces left, and then moved to `position`. No box is copied.
    #[must_use]
    pub const fn at(self, position: Vec2, facing: Facing) -> Fighter<'a, S> {
        Fighter { frame: self, position, facing }
    }
}

/// [`FrameData`] that has been placed on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fighter<'a, S = Aabb> {
    frame: FrameData<'a, S>,
    position: Vec2,
    facing: Facing,
}

impl<S: Part<Vector = Vec2>> Fighter<'_, S> {
    /// The hitboxes, where they are on the stage.
    #[must_use]
    pub fn hitboxes(self) -> impl ExactSizeIterator<Item = S> + Clone {
        self.frame.hitboxes.iter().map(move |&shape| self.facing.place(shape, self.position))
    }

    /// The hurtboxes, where they are on the stage.
    #[must_use]
    pub fn hurtboxes(self) -> impl ExactSizeIterator<Item = S> + Clone {
        self.frame.hurtboxes.iter().map(move |&shape| self.facing.place(shape, self.position))
    }

    /// The pushbox, where it is on the stage.
    #[must_use]
    pub fn pushbox(self) -> Aabb {
        // Mirroring a box is less work than a branch that goes either way.
        let pushbox = self.frame.pushbox;
        select_unpredictable(self.facing == Facing::Left, pushbox.mirrored(), pushbox)
            .moved(self.position)
    }

    /// Each overlap of one of these hitboxes with a hurtbox of `defender`, ordered by hitbox and
    /// then by hurtbox. Touching is not a strike.
    pub fn strikes<T: Part<Vector = Vec2>>(
        self,
        defender: Fighter<'_, T>,
    ) -> impl Iterator<Item = Strike> + Clone {
        // Seen from the attacker, a scene and its mirror image are the same scene, ties included.
        let seen = Fighter {
            frame: defender.frame,
            position: self.facing * (defender.position - self.position),
            facing: if defender.facing == self.facing { Facing::Right } else { Facing::Left },
        };
        (0..=u32::MAX).zip(self.frame.hitboxes).flat_map(move |(hitbox, hit)| {
            // Placing one hitbox among the hurtboxes is less work than placing each of them.
            let among = seen.facing.turn(hit.shifted(-seen.position));
            overlapped(among, seen.frame.hurtboxes).filter_map(move |(hurtbox, &hurt)| {
                let center = center_of_overlap(hit, &seen.facing.place(hurt, seen.position))?;
                Some(Strike { hitbox, hurtbox, center: self.position + self.facing * center })
            })
        })
    }
}

/// Those of `all` that `shape` overlaps, each after its index. Noting 64 at a time as bits leaves
/// no branch for each to mispredict.
#[inline]
fn overlapped<T: Convex>(
    shape: impl Convex + Copy,
    all: &[T],
) -> impl Iterator<Item = (u32, &T)> + Clone {
    // `chunks` would link a panic path for its division.
    let group =
        move |n: u32| Some((n, all.get(64 * n as usize..).filter(|rest| !rest.is_empty())?));
    (0..=u32::MAX >> 6).map_while(group).flat_map(move |(group, rest)| {
        let some = rest.get(..64).unwrap_or(rest);
        let bits = some.iter().rfold(0, |bits, it| 2 * bits + u64::from(overlaps(&shape, it)));
        ones(bits).filter_map(move |i| Some((64 * group + u32::from(i), some.get(usize::from(i))?)))
    })
}

/// A hitbox that overlaps a hurtbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strike {
    /// Its index in the attacker's [`hitboxes`](FrameData::hitboxes).
    pub hitbox: u32,
    /// Its index in the defender's [`hurtboxes`](FrameData::hurtboxes).
    pub hurtbox: u32,
    /// Where to draw the spark: halfway across the overlap, and halfway up it there. It is rounded
    /// toward the attacker's position.
    pub center: Vec2,
}

impl Checksum for Facing {
    fn add_to(&self, sum: &mut Checksummer) {
        (*self == Self::Left).add_to(sum);
    }
}

impl Checksum for Strike {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.hitbox, self.hurtbox, self.center).add_to(sum);
    }
}

impl<S: Checksum> Checksum for FrameData<'_, S> {
    fn add_to(&self, sum: &mut Checksummer) {
        (self.hitboxes, self.hurtboxes, self.pushbox).add_to(sum);
    }
}

impl<S: Checksum> Checksum for Fighter<'_, S> {
    fn add_to(&self, sum: &mut Checksummer) {
        (&self.frame, self.position, self.facing).add_to(sum);
    }
}
