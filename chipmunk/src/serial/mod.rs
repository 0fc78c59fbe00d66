//! How values are written to text formats and read as people type them, and how binary formats
//! stay readable as structs gain fields. `stored` tells how to add one.

#[cfg(feature = "serde")]
pub(crate) mod exact;
#[cfg(feature = "serde")]
pub(crate) mod layout;
#[cfg(feature = "serde")]
mod lists;
#[cfg(feature = "serde")]
pub(crate) mod real;
mod stored;
#[cfg(feature = "serde")]
pub(crate) mod whole;

pub(crate) use stored::stored;
