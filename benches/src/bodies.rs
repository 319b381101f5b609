//! Random shapes, and the same shapes as each peer wants them.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use fixcollide::{
    Aabb, Angle, Capsule, Circle, Fx, Motion, Obb, Polygon, Pose, Segment, Shape, Turn, Vec2, fx,
    overlaps,
};
use parry2d::math::{Pose as FloatPose, Vector};
use parry2d::shape::SharedShape;
use rand::RngExt;

use crate::box2d;
use crate::cases::Twist;
use crate::table::Dice;

/// Has room for the shape of any row.
pub type AnyShape = Shape<64>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Point,
    Circle,
    Aabb,
    Box,
    Segment,
    Capsule,
    /// Of 8 corners, unless a twist says otherwise.
    Polygon,
    /// Circles, boxes, capsules and polygons.
    Mixed,
}

/// One shape and its pose, for everyone.
pub struct Body {
    pub local: AnyShape,
    pub pose: Pose,
    pub motion: Motion,
    pub parry: (SharedShape, FloatPose),
    pub float_by: Vector,
    box2d: Option<box2d::Body>,
}

impl Body {
    pub fn new(local: &AnyShape, pose: Pose, motion: Motion) -> Result<Self> {
        let rotation = pose.rotation.direction().to_f32();
        let float_pose = FloatPose::new(float(pose.position), rotation[1].atan2(rotation[0]));
        let (corners, radius) = wide_outline(local);
        let shape = match local {
            Shape::Point(_) | Shape::Circle(_) => SharedShape::ball(radius),
            Shape::Segment(_) => SharedShape::segment(corners[0], corners[1]),
            Shape::Capsule(_) => SharedShape::capsule(corners[0], corners[1], radius),
            Shape::Aabb(_) | Shape::Obb(_) => SharedShape::cuboid(corners[0].x, corners[0].y),
            Shape::Polygon(_) if radius > 0.0 => {
                SharedShape::round_convex_polyline(corners.clone(), radius)
                    .context("a flat polygon")?
            }
            Shape::Polygon(_) => SharedShape::convex_polyline_unmodified(corners.clone())
                .context("a flat polygon")?,
        };
        let box2d = (corners.len() <= box2d::MOST_CORNERS)
            .then(|| box2d::Body { shape: box2d::Shape::new(&corners, radius), pose: float_pose });
        let (parry, float_by) = ((shape, float_pose), float(motion.by));
        Ok(Self { local: *local, pose, motion, parry, float_by, box2d })
    }

    pub fn box2d(&self) -> box2d::Body {
        self.box2d.expect("too many corners for Box2D")
    }

    /// Leaves the peers' forms as they are.
    fn scaled(mut self, scale: Fx) -> Result<Self> {
        self.local = self.local.at_scaled(Pose::IDENTITY, Vec2::splat(scale))?;
        self.pose.position *= scale;
        self.motion.by *= scale;
        Ok(self)
    }
}

pub fn float(v: Vec2) -> Vector {
    v.to_f32().into()
}

#[expect(clippy::cast_possible_truncation, reason = "the peers work in f32")]
pub fn radians(turn: Turn) -> f32 {
    turn.to_radians_f64() as f32
}

/// The corners and the radius, in floats.
pub fn outline(shape: &Shape) -> (Vec<Vector>, f32) {
    wide_outline(shape)
}

fn wide_outline<const N: usize>(shape: &Shape<N>) -> (Vec<Vector>, f32) {
    let (corners, radius) = crate::outline::corners_and_radius(shape);
    (corners.into_iter().map(float).collect(), radius.to_f32())
}

/// A shape about one unit in radius, around (0, 0).
pub fn random_shape(kind: Kind, twist: Twist, dice: &mut Dice) -> Result<AnyShape> {
    let [x, y]: [f32; 2] = std::array::from_fn(|_| dice.random_range(0.5..1.5));
    let half = Vec2::try_from([x, y])?;
    let end = Vec2::new(half.x, Fx::ZERO);
    Ok(match kind {
        Kind::Point => Vec2::ZERO.into(),
        Kind::Circle => Circle::new(Vec2::ZERO, half.x)?.into(),
        Kind::Aabb => Aabb::from_center(Vec2::ZERO, half)?.into(),
        Kind::Box => Obb::new(Pose::IDENTITY, half)?.into(),
        Kind::Segment => Segment::new(-end, end)?.into(),
        Kind::Capsule => Capsule::new(-end, end, half.y / 2)?.into(),
        Kind::Polygon => {
            let count = twist.corners(8);
            let corner = |i: u8| {
                let share = (f32::from(i) + dice.random_range(-0.3..0.3)) / f32::from(count);
                let (sin, cos) = (share * TAU).sin_cos();
                Vec2::try_from([x * cos, y * sin])
            };
            let corners = (0..count).map(corner).collect::<Result<Vec<_>, _>>()?;
            let radius = if twist == Twist::Rounded { fx!(0.2) } else { Fx::ZERO };
            Shape::Polygon(Polygon::hull(&corners)?.rounded(radius)?)
        }
        Kind::Mixed => {
            let kinds = [Kind::Circle, Kind::Box, Kind::Capsule, Kind::Polygon];
            random_shape(kinds[dice.random_range(0..kinds.len())], twist, dice)?
        }
    })
}

/// Random pairs from two sets of bodies.
pub struct Scene {
    pub a: Vec<Body>,
    pub b: Vec<Body>,
    pairs: Vec<(u16, u16)>,
}

impl Scene {
    pub const BODIES: u16 = 256;
    pub const PAIRS: u32 = 131_072;
    pub const FEWER_PAIRS: u32 = 16_384;

    /// Spreads the bodies out until `percent` of the pairs overlap.
    pub fn new(kinds: [Kind; 2], percent: usize, twist: Twist, dice: &mut Dice) -> Result<Self> {
        let mut drafts = Vec::new();
        for kind in kinds.into_iter().flat_map(|kind| [kind; Self::BODIES as usize]) {
            let place = Vec2::try_from([0, 1].map(|_| dice.random_range(-1.0..1.0_f32)))?;
            let angle =
                if kind == Kind::Aabb { Angle::ZERO } else { Angle::from_bits(dice.random()) };
            drafts.push((random_shape(kind, twist, dice)?, place, angle));
        }
        let pose = |&(_, place, angle): &(AnyShape, Vec2, Angle), spread: Fx| {
            Pose::new(place * spread, angle)
        };
        let is_slow = twist.corners(8) > 16;
        let pairs = random_pairs(if is_slow { Self::FEWER_PAIRS } else { Self::PAIRS }, dice);

        let (mut tight, mut loose) = (Fx::ZERO, Fx::from(64_u8));
        for _ in 0..16 {
            let spread = (tight + loose) / 2;
            let placed: Vec<_> =
                drafts.iter().map(|draft| draft.0.at(pose(draft, spread))).collect();
            let (a, b) = placed.split_at(Self::BODIES.into());
            let hits = count(&pairs[..10_000], a, b, overlaps);
            *(if hits >= 100 * twist.percent(percent) { &mut tight } else { &mut loose }) = spread;
        }
        let body = |(i, draft): (usize, &(AnyShape, Vec2, Angle))| {
            let pose = pose(draft, tight);
            let by = match (i < usize::from(Self::BODIES), twist) {
                (true, _) => -pose.position * 2,
                (false, Twist::BothMoving) => pose.position.perp(),
                (false, _) => Vec2::ZERO,
            };
            let turn = Turn::from_bits(dice.random_range(-1 << 29..1 << 29));
            Body::new(&draft.0, pose, Motion { by, turn })?.scaled(twist.scale())
        };
        let mut a = drafts.iter().enumerate().map(body).collect::<Result<Vec<_>>>()?;
        let b = a.split_off(Self::BODIES.into());
        Ok(Self { a, b, pairs })
    }

    /// The contender that `make` gives, if Box2D can hold these shapes.
    pub fn if_box2d<T>(&self, make: impl FnOnce() -> T) -> Option<T> {
        self.a.iter().chain(&self.b).all(|body| body.box2d.is_some()).then(make)
    }

    pub fn len(&self) -> u32 {
        self.pairs.len().try_into().unwrap()
    }

    /// For rows that are slow.
    pub fn with_fewer_pairs(mut self) -> Self {
        self.pairs.truncate(Self::FEWER_PAIRS as usize);
        self
    }

    /// How many pairs pass `test`, given each side's bodies in any form.
    #[inline]
    pub fn count<A, B>(&self, a: &[A], b: &[B], test: impl FnMut(&A, &B) -> bool) -> usize {
        count(&self.pairs, a, b, test)
    }

    /// A round over the pairs, with the bodies converted beforehand into tight arrays.
    pub fn round<A, B>(
        &self,
        forms: (impl Fn(&Body) -> A, impl Fn(&Body) -> B),
        mut test: impl FnMut(&A, &B) -> bool,
    ) -> impl FnMut() -> usize {
        let a: Vec<A> = self.a.iter().map(forms.0).collect();
        let b: Vec<B> = self.b.iter().map(forms.1).collect();
        move || self.count(&a, &b, &mut test)
    }
}

pub fn random_pairs(count: u32, dice: &mut Dice) -> Vec<(u16, u16)> {
    let mut pick = || dice.random_range(0..Scene::BODIES);
    (0..count).map(|_| (pick(), pick())).collect()
}

#[inline]
pub fn count<A, B>(
    pairs: &[(u16, u16)],
    a: &[A],
    b: &[B],
    mut test: impl FnMut(&A, &B) -> bool,
) -> usize {
    let (pairs, a, b) = std::hint::black_box((pairs, a, b));
    pairs.iter().map(|&(i, j)| usize::from(test(&a[usize::from(i)], &b[usize::from(j)]))).sum()
}
