//! One file for each optional crate.

#[cfg(feature = "defmt")]
mod defmt;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
pub mod serde;
#[cfg(feature = "std")]
mod std;
