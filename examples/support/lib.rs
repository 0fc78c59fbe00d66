//! What the example programs share.

#![forbid(unsafe_code)]

mod keys;
#[cfg(not(target_family = "wasm"))]
mod native;

pub use keys::{Key, Keys};
#[cfg(not(target_family = "wasm"))]
pub use native::*;

/// A colour, as `0xRRGGBB`. A top byte above zero lets that much of the background through.
pub type Rgb = u32;
