//! Saves, ids and definitions in every format that we know games to use.

mod formats;
#[path = "../../../../chipmunk/tests/api/copying/released/mod.rs"]
mod released;
