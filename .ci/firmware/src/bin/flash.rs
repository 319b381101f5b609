//! Calls the queries that its features choose, so that its size shows their cost in flash.

#![no_std]
#![no_main]

firmware::forbid_panics!();

/// A value that the compiler cannot see, for the price of a pointer. The program never runs.
#[cfg(feature = "round-and-upright")]
fn any<T>() -> &'static T {
    unsafe { &*firmware::any(core::ptr::dangling()) }
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    #[cfg(feature = "round-and-upright")]
    {
        use fixcollide::{Aabb, Circle, contact};
        firmware::keep!(
            contact(any::<Circle>(), any::<Circle>()),
            contact(any::<Aabb>(), any::<Aabb>())
        );
    }
    #[cfg(feature = "polygons-and-sweeps")]
    {
        use fixcollide::{Polygon, contact, sweep};
        firmware::keep!(
            contact(any::<Polygon>(), any::<Polygon>()),
            sweep(any::<Polygon>(), *any(), any::<Polygon>())
        );
    }
}
