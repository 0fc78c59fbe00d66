//! Calling the user's closures from C, and the work that they leave for afterwards.

mod closures;
mod context;
mod deferred;
mod functions;
mod handlers;
mod panic;
mod trampolines;

pub(super) use self::closures::Closures;
pub use self::context::{Context, LockedSpace};
pub use self::deferred::DeferKey;
pub(super) use self::deferred::{Job, Queue};
pub use self::handlers::CollisionHandler;
pub(super) use self::handlers::Listeners;
pub(super) use self::panic::drop_payload;
pub(super) use self::trampolines::{body_trampolines, connect_handler};
