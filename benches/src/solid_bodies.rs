//! Random solids, and the same solids as parry wants them.

use anyhow::{Context, Result};
use fixcollide::dim3::{Aabb, Dir3, Hull, Obb, Pose, Rot3, Shape, Sphere, Vec3};
use fixcollide::{Convex, Fx, overlaps};
use parry3d::math::{Pose as FloatPose, Rotation, Vector};
use parry3d::shape::{self as float_shape, Ball, ConvexPolyhedron, Cuboid, SharedShape};
use rand::RngExt;

use crate::bodies::{count, random_pairs};
use crate::cases::Twist;
use crate::table::{Contender, Dice, contender, ours};

pub fn float(v: Vec3) -> Vector {
    v.to_f32().into()
}

/// A type that users pass to the queries.
pub trait Solid: Convex<Vec3> + Copy + 'static {
    /// The type that parry's own routine for it takes.
    type Float: Clone + 'static;

    /// About one unit in radius, around the origin.
    fn random(twist: Twist, dice: &mut Dice) -> Result<(Self, Self::Float)>;
    fn placed(&self, pose: Pose) -> Self;
    fn any(float: &Self::Float) -> &dyn float_shape::Shape;

    fn rotation(dice: &mut Dice) -> Result<Rot3> {
        Ok(Rot3::try_from([0; 4].map(|_| dice.random_range(-1.0..1.0)))?)
    }
}

fn half_extents(dice: &mut Dice) -> Result<Vec3> {
    Ok(Vec3::try_from([0; 3].map(|_| dice.random_range(0.5..1.5_f32)))?)
}

macro_rules! solids {
    ($($type:ty $(where $n:ident)?: $float:ty, |$shape:ident, $pose:ident| $place:expr, { $($rest:tt)* })*) => {$(
        impl$(<const $n: usize>)? Solid for $type {
            type Float = $float;

            #[inline]
            fn placed(&self, $pose: Pose) -> Self {
                let $shape = self;
                $place
            }

            #[inline]
            fn any(float: &$float) -> &dyn float_shape::Shape {
                float
            }

            $($rest)*
        }
    )*};
}

solids! {
    Vec3: Ball, |point, pose| *point + pose.position, {
        fn random(_: Twist, _: &mut Dice) -> Result<(Self, Ball)> {
            Ok((Self::ZERO, Ball::new(0.0)))
        }
    }
    Sphere: Ball, |sphere, pose| sphere.moved(pose.position), {
        fn random(twist: Twist, dice: &mut Dice) -> Result<(Self, Ball)> {
            let radius = half_extents(dice)?.x;
            Ok((Self::new(Vec3::ZERO, radius * twist.scale())?, Ball::new(radius.to_f32())))
        }
    }
    Aabb: Cuboid, |aabb, pose| aabb.moved(pose.position), {
        fn random(twist: Twist, dice: &mut Dice) -> Result<(Self, Cuboid)> {
            let half = half_extents(dice)?;
            Ok((Self::from_center(Vec3::ZERO, half * twist.scale())?, Cuboid::new(float(half))))
        }

        fn rotation(_: &mut Dice) -> Result<Rot3> {
            Ok(Rot3::IDENTITY)
        }
    }
    Obb: Cuboid, |obb, pose| obb.at(pose), {
        fn random(twist: Twist, dice: &mut Dice) -> Result<(Self, Cuboid)> {
            let half = half_extents(dice)?;
            Ok((Self::new(Pose::IDENTITY, half * twist.scale())?, Cuboid::new(float(half))))
        }
    }
    Hull<N> where N: ConvexPolyhedron, |hull, pose| hull.at(pose), {
        fn random(twist: Twist, dice: &mut Dice) -> Result<(Self, ConvexPolyhedron)> {
            let half = half_extents(dice)?;
            let on_surface = |_| {
                let way = Dir3::try_from([0; 3].map(|_| dice.random_range(-1.0..1.0)))?;
                Ok(way * Fx::ONE * half)
            };
            let points = (0..twist.corners(N.try_into()?)).map(on_surface).collect::<Result<Vec<_>>>()?;
            let floats: Vec<_> = points.iter().copied().map(float).collect();
            let theirs = ConvexPolyhedron::from_convex_hull(&floats).context("a flat hull")?;
            let points: Vec<_> = points.iter().map(|&point| point * twist.scale()).collect();
            Ok((Self::from_slice(&points)?, theirs))
        }
    }
}

/// Spheres, boxes and hulls.
impl Solid for Shape<16> {
    type Float = SharedShape;

    fn random(twist: Twist, dice: &mut Dice) -> Result<(Self, SharedShape)> {
        fn mixed(
            (ours, theirs): (impl Into<Shape<16>>, impl float_shape::Shape),
        ) -> (Shape<16>, SharedShape) {
            (ours.into(), SharedShape::new(theirs))
        }
        Ok(match dice.random_range(0..3) {
            0 => mixed(Sphere::random(twist, dice)?),
            1 => mixed(Obb::random(twist, dice)?),
            _ => mixed(Hull::<16>::random(twist, dice)?),
        })
    }

    #[inline]
    fn placed(&self, pose: Pose) -> Self {
        self.at(pose)
    }

    #[inline]
    fn any(float: &SharedShape) -> &dyn float_shape::Shape {
        &**float
    }
}

/// A shape, where it is, and how it moves: through the middle of the scene.
pub struct Body<Shape, Pose, Vector> {
    pub shape: Shape,
    pub pose: Pose,
    pub by: Vector,
}

pub type Ours<T> = Body<T, Pose, Vec3>;
pub type Theirs<T> = Body<<T as Solid>::Float, FloatPose, Vector>;

pub struct Side<T: Solid> {
    pub ours: Vec<Ours<T>>,
    pub theirs: Vec<Theirs<T>>,
}

impl<T: Solid> Side<T> {
    fn random(twist: Twist, dice: &mut Dice) -> Result<Self> {
        let mut side = Self { ours: Vec::new(), theirs: Vec::new() };
        for _ in 0..crate::bodies::Scene::BODIES {
            let (ours, theirs) = T::random(twist, dice)?;
            let place = Vec3::try_from([0; 3].map(|_| dice.random_range(-1.0..1.0_f32)))?;
            side.ours.push(Body {
                shape: ours,
                pose: Pose::new(place, T::rotation(dice)?),
                by: place,
            });
            side.theirs.push(Body { shape: theirs, pose: FloatPose::IDENTITY, by: Vector::ZERO });
        }
        Ok(side)
    }

    /// Until the last spreading, `by` holds the place in a scene of size 1.
    fn spread(&mut self, spread: Fx, scale: Fx, is_last: bool) {
        for (ours, theirs) in self.ours.iter_mut().zip(&mut self.theirs) {
            let position = ours.by * spread;
            ours.pose.position = position * scale;
            ours.by = if is_last { -ours.pose.position * 2 } else { ours.by };
            let rotation = Rotation::from_array(ours.pose.rotation.to_f32());
            theirs.pose = FloatPose::from_parts(float(position), rotation);
            theirs.by = float(-position * 2);
        }
    }

    #[inline]
    fn place(&self, placed: &mut Vec<(T, Vec3)>) {
        placed.clear();
        placed.extend(self.ours.iter().map(|body| (body.shape.placed(body.pose), body.by)));
    }
}

/// Random pairs from two sets of solids.
pub struct Scene<A: Solid, B: Solid> {
    pub a: Side<A>,
    pub b: Side<B>,
    pairs: Vec<(u16, u16)>,
}

pub const PAIRS: u32 = 32_768;
pub const FEWER_PAIRS: u32 = 2048;

impl<A: Solid, B: Solid> Scene<A, B> {
    /// Spreads the bodies out until `percent` of the pairs overlap.
    pub fn new(percent: usize, twist: Twist, dice: &mut Dice) -> Result<Self> {
        let (a, b) = (Side::random(twist, dice)?, Side::random(twist, dice)?);
        let mut scene = Self { a, b, pairs: random_pairs(PAIRS, dice) };
        let (mut tight, mut loose) = (Fx::ZERO, Fx::from(16_u8));
        for round in (0..12).rev() {
            let spread = (tight + loose) / 2;
            scene.a.spread(spread, twist.scale(), round == 0);
            scene.b.spread(spread, twist.scale(), round == 0);
            let hits = scene.round(|a, _, b| overlaps(a, b))();
            *(if 100 * hits >= twist.percent(percent) * scene.pairs.len() {
                &mut tight
            } else {
                &mut loose
            }) = spread;
        }
        Ok(scene)
    }

    /// For rows that are slow.
    pub fn with_fewer_pairs(mut self) -> Self {
        self.pairs.truncate(FEWER_PAIRS as usize);
        self
    }

    /// Places every shape afresh, as a game does each tick, and then tests the pairs.
    fn round(&self, mut test: impl FnMut(&A, Vec3, &B) -> bool) -> impl FnMut() -> usize {
        let (mut a, mut b) = (Vec::new(), Vec::new());
        move || {
            self.a.place(&mut a);
            self.b.place(&mut b);
            count(&self.pairs, &a, &b, |(a, by), (b, _)| test(a, *by, b))
        }
    }

    pub fn ours<'a>(&'a self, test: impl FnMut(&A, Vec3, &B) -> bool + 'a) -> Contender<'a> {
        ours(self.round(test))
    }

    /// For a test that does its own placing.
    pub fn unplaced<'a>(
        &'a self,
        mut test: impl FnMut(&Ours<A>, &Ours<B>) -> bool + 'a,
    ) -> Contender<'a> {
        ours(move || count(&self.pairs, &self.a.ours, &self.b.ours, &mut test))
    }

    pub fn peer<'a>(
        &'a self,
        name: &'static str,
        mut test: impl FnMut(&Theirs<A>, &Theirs<B>) -> bool + 'a,
    ) -> Contender<'a> {
        contender(name, move || count(&self.pairs, &self.a.theirs, &self.b.theirs, &mut test))
    }
}
