//! What the example programs share: drawing, a window, and flags.

#![forbid(unsafe_code)]

mod canvas;
mod flags;
mod player;
mod window;

pub use canvas::{Canvas, Rgb};
pub use flags::{default_screenshot, parse_flags};
pub use player::{Keys, play};
pub use window::Window;
