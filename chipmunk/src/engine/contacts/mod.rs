//! Pairs of shapes that touch: their arbiters, the graph that those form, and their contacts.

pub mod arbiters;
mod graph;
pub mod reading;
pub mod ring;
