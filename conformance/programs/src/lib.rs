//! Random programs over the whole safe API.
//!
//! A [`Program`] is decoded from bytes, so seeded tests and the fuzzers in `fuzz/` drive the same
//! code. It is compared with a twin that takes [`Liberties`], or with raw C.

mod call;
mod choose;
mod defs;
mod dice;
mod drowsy;
mod history;
mod load;
mod observe;
mod panics;
mod perform;
mod program;
mod query;
mod raw;
mod scripts;
mod setters;
mod state;
#[cfg(test)]
mod tests;
mod twin;

pub use dice::Dialect;
pub use load::load_and_use;
pub use program::Program;
pub use twin::Liberties;
