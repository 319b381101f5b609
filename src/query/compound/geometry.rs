//! Sending two convex shapes to the kernel, and any other pair to `union`. The types decide, so
//! in a release build a convex pair compiles to nothing but the kernel's call.

#![expect(clippy::inline_always, reason = "the choice must fold away")]

use super::laid::{Solid, Visit, with_compound, with_convex};
use super::pairs::widen;
use super::{Compound, Part, ball, union};
use crate::math::{Fx, Steps3, Vec2, Vec3};
use crate::query::{ClosestPoints, Contact, Sweep};
use crate::shape::Convex;
use crate::space::{Kernel, Vector};

/// Any [`Convex`] shape, or a [`Compound`]. It cannot be implemented outside this crate.
///
/// ```
/// use fixcollide::{Geometry, Vec2, ray};
///
/// fn can_see(eye: Vec2, target: Vec2, obstacle: &impl Geometry) -> bool {
///     ray(eye, target - eye, obstacle).hit().is_none()
/// }
/// ```
pub trait Geometry<V: Vector = Vec2>: Parts<V> + Sized {
    /// The answer with this as `a`.
    #[doc(hidden)]
    fn ask<Q: Question<V>>(&self, b: &impl Geometry<V>, question: Q) -> Q::Answer;

    /// The answer with this as `b`.
    #[doc(hidden)]
    fn reply<Q: Question<V>>(&self, a: &impl Convex<V>, question: Q) -> Q::Answer;

    /// The answer with this as `b`, where `a` may have several parts.
    #[doc(hidden)]
    fn reply_to_parts<Q: Question<V>>(&self, a: Solid<'_, V>, question: Q) -> Q::Answer;
}

/// A shape as a list of convex parts. It has no public name, which seals [`Geometry`].
pub trait Parts<V: Vector> {
    fn part_count(&self) -> usize;
    /// The centre and the radius of a lone point, circle or sphere.
    fn as_ball(&self) -> Option<(V, Fx)> {
        None
    }
    /// Shows one part, where it is in the world.
    fn with_part(&self, index: usize, visit: Visit<'_, V>);
    /// Shows a compound moved by one offset and then by exactly another, unless the edge of the
    /// world prevents that.
    fn with_moved(&self, offsets: [V; 2], visit: &mut dyn FnMut(&dyn Parts<V>));
}

impl<V: Vector, T: Convex<V>> Parts<V> for T {
    fn part_count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn as_ball(&self) -> Option<(V, Fx)> {
        V::Kernel::as_round(self.view())
    }

    fn with_part(&self, _: usize, visit: Visit<'_, V>) {
        visit(self);
    }

    fn with_moved(&self, _: [V; 2], _: &mut dyn FnMut(&dyn Parts<V>)) {}
}

impl<V: Vector, T: Convex<V>> Geometry<V> for T {
    #[inline(always)]
    fn ask<Q: Question<V>>(&self, b: &impl Geometry<V>, question: Q) -> Q::Answer {
        b.reply(self, question)
    }

    #[inline(always)]
    fn reply<Q: Question<V>>(&self, a: &impl Convex<V>, question: Q) -> Q::Answer {
        if cfg!(debug_assertions) {
            of_any_convex(question, a, self)
        } else {
            question.of_convex(a, self)
        }
    }

    fn reply_to_parts<Q: Question<V>>(&self, a: Solid<'_, V>, question: Q) -> Q::Answer {
        with_convex(self, |b| question.of_parts(a, b))
    }
}

/// One copy of a query for all types of shape. With a copy at each call, a debug build takes
/// minutes to compile.
#[inline(never)]
pub fn of_any_convex<V: Vector, Q: Question<V>>(
    question: Q,
    a: &dyn Convex<V>,
    b: &dyn Convex<V>,
) -> Q::Answer {
    question.of_convex(&a, &b)
}

/// One implementation for any vector would overlap with those above.
macro_rules! compounds {
    ($($Vec:ty),*) => {$(
        impl<P: Part<Vector = $Vec>> Parts<$Vec> for Compound<'_, P> {
            fn part_count(&self) -> usize {
                self.parts.len()
            }

            fn with_part(&self, index: usize, visit: Visit<'_, $Vec>) {
                if let Some(part) = self.parts.get(index) {
                    visit(&self.place(part));
                }
            }

            fn with_moved(&self, [first, offset]: [$Vec; 2], visit: &mut dyn FnMut(&dyn Parts<$Vec>)) {
                let start = self.moved(first);
                let moved = start.moved(offset);
                let is_exact = |part| {
                    let (from, to) = (start.place(part), moved.place(part));
                    from.shifted(offset) == to && to.shifted(-offset) == from
                };
                if self.parts.iter().all(is_exact) {
                    visit(&moved);
                }
            }
        }

        impl<P: Part<Vector = $Vec>> Geometry<$Vec> for Compound<'_, P> {
            fn ask<Q: Question<$Vec>>(&self, b: &impl Geometry<$Vec>, question: Q) -> Q::Answer {
                b.as_ball()
                    .and_then(|it| ball::answer::<P, Q>(self, it, |part| b.reply(part, question)))
                    .unwrap_or_else(|| with_compound(self, |a| b.reply_to_parts(a, question)))
            }

            fn reply<Q: Question<$Vec>>(&self, a: &impl Convex<$Vec>, question: Q) -> Q::Answer {
                a.as_ball()
                    .and_then(|it| ball::answer::<P, Q>(self, it, |part| part.reply(a, question)))
                    .unwrap_or_else(|| with_convex(a, |a| self.reply_to_parts(a, question)))
            }

            fn reply_to_parts<Q: Question<$Vec>>(&self, a: Solid<'_, $Vec>, question: Q) -> Q::Answer {
                with_compound(self, |b| question.of_parts(a, b))
            }
        }
    )*};
}
compounds!(Vec2, Vec3);

/// A query, for either kind of pair.
pub trait Question<V: Vector>: Copy {
    type Answer;

    /// The answer for any shapes that are apart, if they all have the same one.
    const IF_APART: Option<Self::Answer> = None;
    /// The answer for any shapes that overlap, if they all have the same one.
    const IF_OVERLAPPING: Option<Self::Answer> = None;

    fn of_convex(self, a: &impl Convex<V>, b: &impl Convex<V>) -> Self::Answer;
    fn of_parts(self, a: Solid<'_, V>, b: Solid<'_, V>) -> Self::Answer;
}

macro_rules! questions {
    ($($Question:ident: $query:ident -> $Answer:ty, $apart:expr, $overlapping:expr;)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $Question;

        impl<V: Vector> Question<V> for $Question {
            type Answer = $Answer;

            const IF_APART: Option<$Answer> = $apart;
            const IF_OVERLAPPING: Option<$Answer> = $overlapping;

            #[inline(always)]
            fn of_convex(self, a: &impl Convex<V>, b: &impl Convex<V>) -> $Answer {
                V::Kernel::$query(a, b)
            }

            fn of_parts(self, a: Solid<'_, V>, b: Solid<'_, V>) -> $Answer {
                union::$query(a, b)
            }
        }
    )*};
}

questions! {
    Whether: overlaps -> bool, Some(false), Some(true);
    HowDeep: contact -> Option<Contact<V>>, Some(None), None;
    HowFar: distance -> i64, None, Some(0);
    WhereNearest: closest_points -> Option<ClosestPoints<V>>, None, Some(None);
}

/// A sweep of shapes that move by `moves`, as `[a, b]`.
#[derive(Clone, Copy)]
pub struct When<V> {
    pub moves: [V; 2],
    pub is_ray: bool,
}

impl<V: Vector> When<V> {
    /// Of `a`, relative to `b`.
    pub fn motion(self) -> Steps3 {
        widen(self.moves[0]) - widen(self.moves[1])
    }
}

impl<V: Vector> Question<V> for When<V> {
    type Answer = Sweep<V>;

    #[inline(always)]
    fn of_convex(self, a: &impl Convex<V>, b: &impl Convex<V>) -> Sweep<V> {
        V::Kernel::cast(a.view(), b.view(), self.moves, self.is_ray)
    }

    fn of_parts(self, a: Solid<'_, V>, b: Solid<'_, V>) -> Sweep<V> {
        union::cast(a, b, self)
    }
}
