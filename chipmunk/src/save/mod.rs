//! What users store: the checksum, and with `serde` the file format and its versions.

#[cfg(feature = "serde")]
mod bytes;
mod checksum;
mod difference;
#[cfg(feature = "serde")]
mod envelope;
#[cfg(feature = "serde")]
mod saved_space;
#[cfg(feature = "serde")]
mod state;

pub use self::difference::Difference;
#[cfg(feature = "serde")]
pub use self::saved_space::SavedSpace;
