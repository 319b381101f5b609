//! Logging. Numbers go out as raw bits, since `fixed` would format them on the device through
//! `core::fmt`. Every other type derives its format.

use defmt::{Format, Formatter, write};

use crate::dim3::Hull;
use crate::{Fx, Polygon};

impl Format for Fx {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=i32}/65536", self.to_bits());
    }
}

impl<const N: usize> Format for Polygon<N> {
    fn format(&self, f: Formatter<'_>) {
        let (origin, offsets, radius) = (self.origin(), self.offsets(), self.radius());
        write!(f, "Polygon {{ origin: {}, offsets: {}, radius: {} }}", origin, offsets, radius);
    }
}

impl<const N: usize> Format for Hull<N> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Hull {{ origin: {}, offsets: [", self.origin());
        self.offsets().for_each(|offset| write!(f, "{}, ", offset));
        write!(f, "] }}");
    }
}
