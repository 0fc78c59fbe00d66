//! Calling the user's closures from C, and the work that they leave for afterwards.

mod closures;
mod connecting;
mod lending;
mod panic;
mod queue;
mod routing;
mod trampolines;

pub use self::closures::{Closure, Closures};
pub use self::lending::{Detour, LentHooks, lend_hooks};
pub use self::panic::drop_payload;
pub use self::queue::{Job, Queue, Work};
pub use self::routing::{ANY, Listeners, ascending};
pub use self::trampolines::Trampolines;
