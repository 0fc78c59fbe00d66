//! Drawing, a window, and flags. A web page has its own.

mod canvas;
mod flags;
mod keyboard;
mod player;
mod stamp;
mod window;

pub use canvas::Canvas;
pub use flags::{default_screenshot, or_usage, parse_flags};
pub use player::play;
pub use window::Window;
