//! What most games build on top of a space. All of it could be written outside the crate.

mod draw;
mod explosion;
mod fixed_step;
mod platformer;
mod tiles;

pub use self::draw::{DebugDraw, Drawn};
pub use self::explosion::Blast;
pub use self::fixed_step::FixedStep;
pub use self::platformer::{Footing, Platformer, PlatformerDef, PlatformerInput};
pub use self::tiles::{Tile, TileLayer, TileMap};
