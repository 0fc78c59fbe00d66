//! The public API, as a user calls it: a module for each topic, in one binary so that it links once.

mod blog;
mod copying;
mod fitness;
mod fixtures;
mod cast;
mod geometry;
mod guard;
mod helpers;
mod math;
mod objects;
mod refusals;
mod sleep;
