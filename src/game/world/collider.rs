//! What a world keeps for each id.

use crate::math::Steps;
use crate::shape::Spare;
use crate::{Checksum, Checksummer, Circle, Convex, Pose, Shape, Vec2};

/// The geometry of a [`Collider`], where it is in the world. Every shape converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Form {
    /// A shape of up to 8 corners.
    Shape(Shape),
    /// A compound or a larger polygon, from the [table](crate::Scratch::with_table).
    Table {
        /// Its place in the table.
        index: u32,
        /// Where it is placed.
        pose: Pose,
    },
}

impl<T: Into<Shape>> From<T> for Form {
    #[inline]
    fn from(shape: T) -> Self {
        Self::Shape(shape.into())
    }
}

impl Form {
    /// Most of a crowd are circles, and what is done to one is less work than a call.
    #[inline]
    pub(super) const fn as_circle(&self) -> Option<&Circle> {
        if let Self::Shape(Shape::Circle(circle)) = self { Some(circle) } else { None }
    }

    /// Moves it, and returns how far the edge of the world let it go.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn shift(&mut self, offset: Vec2) -> Vec2 {
        let Self::Shape(Shape::Circle(circle)) = self else { return self.shift_any(offset) };
        let from = circle.center();
        *circle = circle.moved(offset);
        circle.center() - from
    }

    #[inline(never)]
    fn shift_any(&mut self, offset: Vec2) -> Vec2 {
        // The centre of a box of odd width is rounded, so it may not move as far as the box does.
        let anchor = |form: &Self| match form {
            Self::Shape(Shape::Aabb(aabb)) => aabb.min(),
            _ => form.position(),
        };
        let from = anchor(self);
        match self {
            Self::Shape(shape) => *shape = shape.moved(offset),
            Self::Table { pose, .. } => pose.position = Steps::of(offset).from(from).position(),
        }
        anchor(self) - from
    }

    #[inline]
    fn position(&self) -> Vec2 {
        match self {
            Self::Shape(shape) => shape.view().core(&mut Spare::default()).origin,
            Self::Table { pose, .. } => pose.position,
        }
    }
}

/// A shape in a [`World`](crate::World), and how it meets others.
///
/// ```
/// use fixcollide::{Circle, Collider, fx, vec2};
///
/// const PLAYERS: u32 = 1 << 1;
/// let coin = Collider::fixed(Circle::new(vec2!(4, 2), fx!(0.5))?).sensor().mask(PLAYERS);
/// assert_eq!(coin.position(), vec2!(4, 2));
/// # Ok::<(), fixcollide::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Collider {
    /// What it is, and where.
    pub form: Form,
    /// The layers that it is in, a bit each.
    pub layers: u32,
    /// The layers that it pairs with. Two colliders pair if each one's mask accepts the other.
    pub mask: u32,
    /// How hard it is to push in a [crowd](crate::World::separate). With 0, nothing pushes it.
    pub weight: u16,
    /// Whether it is indexed only when a static collider changes, and never paired with another.
    pub is_static: bool,
    /// Whether it only causes events, and stops nothing.
    pub is_sensor: bool,
    /// Whether it stops only a [`Mover`](crate::Mover)'s body that lands on it from above.
    pub is_one_way: bool,
    motion: Vec2,
}

impl Collider {
    /// A solid, moving collider of weight 1, in layer 1, that pairs with every layer.
    #[inline]
    pub fn moving(form: impl Into<Form>) -> Self {
        Self {
            form: form.into(),
            layers: 1,
            mask: u32::MAX,
            weight: 1,
            is_static: false,
            is_sensor: false,
            is_one_way: false,
            motion: Vec2::ZERO,
        }
    }

    /// The same as [`moving`](Self::moving), but static.
    #[inline]
    pub fn fixed(form: impl Into<Form>) -> Self {
        Self { is_static: true, ..Self::moving(form) }
    }

    /// Sets the layers that it is in.
    #[inline]
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the layers that it pairs with.
    #[inline]
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets its weight.
    #[inline]
    pub const fn weight(self, weight: u16) -> Self {
        Self { weight, ..self }
    }

    /// Makes it a sensor.
    #[inline]
    pub const fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// Makes it one-way.
    #[inline]
    pub const fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Its shape's origin: the centre of a circle or a box, and otherwise where it was placed.
    #[inline]
    #[must_use]
    pub fn position(&self) -> Vec2 {
        self.form.position()
    }

    /// How far the last [`World::advance`](crate::World::advance) moved it. Zero if it is static.
    #[inline]
    #[must_use]
    pub const fn motion(&self) -> Vec2 {
        if self.is_static { Vec2::ZERO } else { self.motion }
    }

    /// Moves it by `offset`, exactly, as far as the edge of the world.
    #[inline]
    pub fn move_by(&mut self, offset: Vec2) {
        self.form.shift(offset);
    }

    /// Moves it, and notes how far the edge of the world let it go.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn advance(&mut self, by: Vec2) {
        self.motion = self.form.shift(by);
    }

    /// Where its last motion started, and that motion. It is cut short if the collider has since
    /// been put so near the edge of the world that its start would be outside.
    #[inline]
    pub(super) fn path(&self) -> (Form, Vec2) {
        let mut start = *self;
        start.advance(-self.motion());
        (start.form, -start.motion)
    }

    /// As [`Self::path`], if it is a circle, which need not copy the room for a polygon's corners.
    #[inline]
    pub(super) fn circle_path(&self) -> Option<(Circle, Vec2)> {
        let end = self.form.as_circle()?;
        let start = end.moved(-self.motion());
        Some((start, end.center() - start.center()))
    }

    /// Lets `change` alter it. A static collider has no motion to take up again.
    #[inline]
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.motion = self.motion();
        change(self)
    }

    #[inline]
    pub(super) const fn pairs_with(&self, other: &Self) -> bool {
        (self.mask & other.layers != 0) & (other.mask & self.layers != 0)
    }
}

impl Checksum for Form {
    fn add_to(&self, sum: &mut Checksummer) {
        match self {
            Self::Shape(shape) => (0_u8, shape).add_to(sum),
            Self::Table { index, pose } => (1_u8, index, pose).add_to(sum),
        }
    }
}

impl Checksum for Collider {
    fn add_to(&self, sum: &mut Checksummer) {
        (&self.form, self.layers, self.mask, self.weight).add_to(sum);
        (self.is_static, self.is_sensor, self.is_one_way, self.motion).add_to(sum);
    }
}
