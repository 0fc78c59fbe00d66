//! What the example programs share.

#![forbid(unsafe_code)]

mod canvas;

pub use canvas::{Canvas, Rgb};
