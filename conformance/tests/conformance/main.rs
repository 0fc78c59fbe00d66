//! The safe crate against the oracle's outputs, and against raw calls to C.

mod against_c;
mod command_line;
mod scenes;
