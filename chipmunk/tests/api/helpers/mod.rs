//! Debug drawing, the fixed time step, tiles and the platformer controller.

mod draw;
mod explosion;
mod fixed_step;
mod platformer;
mod tiles;
