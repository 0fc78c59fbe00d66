//! 2D physics for Bevy, on [`chipmunk`]: smooth motion by default, a platformer controller, and
//! exact rollback.
//!
//! ```
//! use bevy_app::App;
//! use bevy_chipmunk::prelude::*;
//! use bevy_time::{TimePlugin, TimeUpdateStrategy};
//! use bevy_transform::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, TransformPlugin, ChipmunkPlugin::default()));
//! app.world_mut().spawn(Collider::rectangle(500.0, 20.0));
//! let ball = (RigidBody::Dynamic, Collider::circle(15.0), Transform::from_xyz(0.0, 100.0, 0.0));
//! let ball = app.world_mut().spawn(ball).id();
//!
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//! for _ in 0..120 {
//!     app.update();
//! }
//! assert_eq!(app.world().get::<Transform>(ball).unwrap().translation.y.round(), 25.0);
//! ```
//!
//! # A tick
//!
//! 1. Smoothed poses give way to true ones, and [`Prepare`](PhysicsSystems::Prepare) runs, so that
//!    queries see recent spawns.
//! 2. Your game runs in `FixedUpdate`.
//! 3. In `FixedPostUpdate` come the three [`PhysicsSystems`].
//! 4. After the frame's last tick, poses are [smoothed](Smoothing).
//!
//! A write is a value that differs from the one that the plugin last saw or wrote. An entity with
//! a bad value is [reported](PhysicsError), and left out until the value is mended.
//!
//! # Features
//!
//! - `reflect`: the components can be inspected, and stored in scenes.
//! - `debug`: `PhysicsDebugPlugin`, which draws the space with gizmos.
//! - `portable-math`: the same results on every platform, for peers in a rollback game.

mod components;
#[cfg(feature = "debug")]
mod debug;
mod digest;
mod error;
mod events;
mod frame;
mod hooks;
mod ledger;
mod physics;
mod plugin;
mod prepare;
mod query;
mod smoothing;
mod snapshot;
mod step;
mod table;
mod watch;
mod writeback;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}

pub use chipmunk;

pub use self::components::*;
#[cfg(feature = "debug")]
pub use self::debug::PhysicsDebugPlugin;
pub use self::error::PhysicsError;
pub use self::events::{CollisionEnd, CollisionStart, JointBroken};
pub use self::hooks::{CollisionHooks, ContactPair};
pub use self::physics::{Gravity, Physics};
pub use self::plugin::{ChipmunkPlugin, PhysicsSystems};
pub use self::prepare::PreparePhysics;
pub use self::query::{SpatialFilter, SpatialHit, SpatialQuery};
pub use self::smoothing::Smoothing;
pub use self::snapshot::PhysicsSnapshot;

/// All that a game needs. No name in it clashes with Bevy's prelude.
pub mod prelude {
    pub use chipmunk::{ConstraintDef, PlatformerDef, Tile, TileMap};

    #[cfg(feature = "debug")]
    pub use crate::PhysicsDebugPlugin;
    pub use crate::components::*;
    pub use crate::{
        ChipmunkPlugin, CollisionEnd, CollisionHooks, CollisionStart, ContactPair, Gravity,
        JointBroken, Physics, PhysicsError, PhysicsSnapshot, PhysicsSystems, PreparePhysics,
        Smoothing, SpatialFilter, SpatialHit, SpatialQuery,
    };
}
