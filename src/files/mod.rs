//! The files that the game reads and keeps. On a desktop they are on disk, and in a browser they are in the
//! page's storage, under the same names.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod names;
#[cfg(not(target_family = "wasm"))]
mod whole;

#[cfg(target_family = "wasm")]
pub use browser::*;
pub use names::*;
#[cfg(not(target_family = "wasm"))]
pub use {disk::*, whole::*};
