//! The methods that put a shape in the world, which are the same for every kind and dimension.

/// Gives a shape with a `placed` method the public forms of it. With the path to its origin's
/// field, it also gets `moved` and `mirrored`. It uses the `Pose` and `Placement` that are in scope.
macro_rules! placing {
    ($placed:ty, $Vec:ty, $($origin:ident).+) => {
        placing!($placed, $Vec);

        /// Moved by `offset`, exactly. The origin stops at the edge of the world.
        #[inline]
        #[must_use]
        pub const fn moved(mut self, offset: $Vec) -> Self {
            self.$($origin).+ = Placement::shift(self.$($origin).+, offset);
            self
        }

        /// With every x negated, exactly. Mirror a shape first, and then place it.
        #[inline]
        #[must_use]
        pub const fn mirrored(self) -> Self {
            self.placed(&Placement::MIRROR)
        }
    };
    ($placed:ty, $Vec:ty) => {
        /// Turned about the origin and then moved, as `pose` says.
        ///
        /// Each corner is rounded to a step, so place the original afresh every tick.
        #[inline]
        #[must_use]
        pub const fn at(self, pose: Pose) -> $placed {
            self.placed(&Placement::new(pose))
        }

        /// Scaled about the origin and then placed as by [`at`](Self::at), with one rounding in all.
        /// A negative scale mirrors.
        ///
        /// # Errors
        /// If the result is too large, or has a radius and is scaled unevenly.
        pub fn at_scaled(
            self,
            pose: Pose,
            scale: $Vec,
        ) -> Result<$placed, $crate::ShapeError> {
            Ok(self.placed(&Placement::scaled(pose, scale, &self)?))
        }

        /// The least upright box that holds the shape, cut off at the edge of the world.
        #[inline]
        #[must_use]
        pub fn bounds(&self) -> $crate::Bounds<$Vec> {
            $crate::Convex::bounds(self)
        }
    };
}
pub(crate) use placing;
