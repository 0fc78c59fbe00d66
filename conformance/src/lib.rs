//! Replays scenes, which `FORMAT.md` describes, through the safe API alone.
#![forbid(unsafe_code)]

mod building;
mod callbacks;
mod clock;
mod fields;
mod names;
mod output;
mod queries;
mod runner;
mod words;
pub mod workloads;

pub use callbacks::State;
pub use clock::timed;
pub use output::{BodyState, Fnv};
pub use runner::{LineError, Options, Runner, Stepping};
pub use words::Words;
