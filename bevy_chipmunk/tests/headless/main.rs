//! The plugin in apps without a window. It is one program, since linking Bevy is slow.

// The examples' games ask for `bevy::prelude`.
extern crate self as bevy;

mod bad_values;
mod bodies;
mod characters;
mod events;
mod examples;
mod game;
mod hierarchy;
mod joints;
mod queries;
mod rollback;
#[cfg(feature = "reflect")]
mod scenes;
mod smoothing;

/// Bevy's prelude, as far as it needs no window, with the plugin's. A name that clashed would not
/// compile.
mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_chipmunk::prelude::*;
    pub use bevy_ecs::entity_disabling::Disabled;
    pub use bevy_ecs::prelude::*;
    pub use bevy_math::prelude::*;
    pub use bevy_time::prelude::*;
    pub use bevy_transform::prelude::*;

    pub use crate::game::*;
}
