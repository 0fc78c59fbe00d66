//! The engine's interface. Each public object holds a raw handle, whose methods are sound with any
//! argument. The rest of the crate adds the checks that only keep results right, and the docs.

mod arbiter;
mod body;
mod closures;
mod constraint;
mod context;
mod hooks;
mod mid_step;
mod probe;
mod reshape;
mod shape;
mod space;
#[cfg(test)]
mod tests;
mod view;
mod world;

pub use self::arbiter::{Arbiter, EditableArbiter};
pub use self::body::Body;
pub use self::constraint::Constraint;
pub use self::context::{Context, LockedSpace};
pub use self::hooks::StepHooks;
pub use self::mid_step::{LastContact, MidStep, SearchRoom};
pub use self::probe::Probe;
pub use self::reshape::Reshape;
pub use self::shape::{RawShape, Shape};
pub(super) use self::space::Inner;
pub use self::space::{Engine, Space};
pub(super) use self::view::{Address, Convert, View, accessors, view};
pub use self::world::{RawWorld, SpaceView};
