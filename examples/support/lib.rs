//! What the example programs share: drawing, a window, and flags.

#![forbid(unsafe_code)]

mod canvas;
mod flags;
mod keyboard;
mod player;
mod stamp;
mod window;

pub use canvas::{Canvas, Rgb};
pub use flags::{default_screenshot, or_usage, parse_flags};
pub use player::{Keys, play};
pub use window::Window;
